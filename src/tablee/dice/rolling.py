"""Roll an expression. The total is worked out at once, and its text only if someone reads it."""

import operator
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from tablee.dice.faces import Draw, GivenDice, drawing_from, system_dice
from tablee.dice.notation import parse
from tablee.dice.tree import MAX_DICE, Chain, Dice, Explode, Expression, Keep, Negative, Node, Reroll, spell
from tablee.errors import BadInput
from tablee.locales import Language, system_language, translate

SHOWN_DICE = 30
LONGEST_WORKING = 600

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}

Mark: TypeAlias = Literal["dropped", "rerolled", "exploded", "clamped", "success"]


class Die(NamedTuple):
    """One die of a result. `value` is its `face` unless it was clamped or compounded."""

    sides: int
    face: int
    value: int
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        text = f"{self.face}→{self.value}" if self.value != self.face else str(self.face)
        for mark, sign in (("exploded", "!"), ("rerolled", "↻"), ("success", "✓")):
            if mark in self.marks:
                text += sign
        return f"({text})" if "dropped" in self.marks else text


class _Pool:
    """A group of dice as its modifiers act on it. `live` indexes those that still count."""

    __slots__ = ("exploded", "faces", "live", "rerolled", "values")

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces = faces
        self.values = list(faces)
        self.live = list(range(len(faces)))
        self.exploded: list[int] = []
        self.rerolled: list[int] = []

    def extend(self, faces: tuple[int, ...]) -> range:
        start = len(self.values)
        self.faces += faces
        self.values += faces
        return range(start, start + len(faces))

    def dice(self, group: Dice) -> Iterator[Die]:
        live, exploded, rerolled = set(self.live), set(self.exploded), set(self.rerolled)
        for index, (face, value) in enumerate(zip(self.faces, self.values, strict=True)):
            applies: dict[Mark, bool] = {
                "dropped": index not in live and index not in rerolled,
                "rerolled": index in rerolled,
                "exploded": index in exploded,
                "clamped": value != face and index not in exploded,
                "success": index in live and group.successes is not None and group.successes.band.holds(value),
            }
            yield Die(group.sides, face, value, tuple(mark for mark, holds in applies.items() if holds))


class Roll:
    """A rolled expression. `str()` gives its working, such as `4d6kh3: [5, 3, (1), 6] = 14`.

    For `6#4d6kh3`, `repeats` holds the six rolls, `total` is their sum, and `success` needs them all.
    """

    __slots__ = ("_against", "_draw", "_expression", "_left", "_thrown", "repeats", "success", "total")

    total: int
    success: bool | None
    """None unless the expression ends in a comparison."""
    repeats: "tuple[Roll, ...]"

    def __init__(self, expression: Expression, draw: Draw, left: int = MAX_DICE) -> None:
        self._expression = expression
        self._draw = draw
        self._left = left
        self._thrown: list[tuple[int, ...] | _Pool] = []
        self.success = None
        self.repeats = ()
        if expression.repeats > 1:
            self._repeat()
            return
        self.total = self._value(expression.body)
        if expression.comparison:
            self._against = self._value(expression.against)
            self.success = COMPARE[expression.comparison](self.total, self._against)

    def _repeat(self) -> None:
        once = self._expression._replace(repeats=1, comment="")
        for _ in range(self._expression.repeats):
            self.repeats += (Roll(once, self._draw, self._left),)
            self._left = self.repeats[-1]._left
        self.total = sum(each.total for each in self.repeats)
        self.success = all(each.success for each in self.repeats) if once.comparison else None

    def _value(self, node: Node) -> int:
        if type(node) is Dice:
            number, sides, modifiers, successes = node
            self._left -= number
            faces = self._draw(sides, number) if number else ()
            if modifiers or successes:
                return self._modified(node, faces)
            self._thrown.append(faces)
            return sum(faces)
        if type(node) is Chain:
            value = self._value(node.first)
            for sign, term in node.rest:
                other = term if type(term) is int else self._value(term)
                if sign == "+":
                    value += other
                elif sign == "-":
                    value -= other
                else:
                    value = value * other if sign == "*" else divided(value, other)
            return value
        if isinstance(node, int):
            return node
        inner = self._value(node[0])
        return -inner if type(node) is Negative else inner

    def _more(self, sides: int, count: int) -> tuple[int, ...]:
        self._left -= count
        if self._left < 0:
            raise BadInput("dice.too_many_dice", limit=MAX_DICE)
        return self._draw(sides, count)

    def _modified(self, dice: Dice, faces: tuple[int, ...]) -> int:
        pool = _Pool(faces)
        self._thrown.append(pool)
        values = pool.values
        for modifier in dice.modifiers:
            if isinstance(modifier, Keep):
                pool.live.sort(key=values.__getitem__, reverse=modifier.highest)
                del pool.live[modifier.staying(len(pool.live)) :]
            elif isinstance(modifier, Explode):
                self._explode(pool, modifier, dice.sides)
            elif isinstance(modifier, Reroll):
                self._reroll(pool, modifier, dice.sides)
            else:
                for index in pool.live:
                    values[index] = modifier(values[index])
        if dice.successes:
            return sum(map(dice.successes.band.holds, map(values.__getitem__, pool.live)))
        return sum(values) if len(pool.live) == len(values) else sum(map(values.__getitem__, pool.live))

    def _explode(self, pool: _Pool, modifier: Explode, sides: int) -> None:
        low, high = modifier.band
        values = pool.values
        fresh: Iterable[int] = pool.live
        while hits := [index for index in fresh if low <= values[index] <= high]:
            pool.exploded += hits
            if modifier.compounds:
                for index in sorted(hits):
                    face = values[index]
                    while low <= face <= high:
                        (face,) = self._more(sides, 1)
                        values[index] += face
                return
            fresh = pool.extend(self._more(sides, len(hits)))
            pool.live += fresh

    def _reroll(self, pool: _Pool, modifier: Reroll, sides: int) -> None:
        low, high = modifier.band
        fresh: Iterable[int] = pool.live
        settled: list[int] = []
        while hits := [index for index in fresh if low <= pool.values[index] <= high]:
            settled += [index for index in fresh if not low <= pool.values[index] <= high]
            pool.rerolled += hits
            fresh = pool.extend(self._more(sides, len(hits)))
            if modifier.once:
                break
        pool.live = [*settled, *fresh]

    def _groups(self) -> Iterator[list[Die]]:
        for group, thrown in zip(self._expression.groups, self._thrown, strict=False):
            if isinstance(thrown, _Pool):
                yield list(thrown.dice(group))
            else:
                yield [Die(group.sides, face, face) for face in thrown]

    @property
    def expression(self) -> str:
        """How the expression was read."""
        return str(self._expression)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die, group by group. Those added by a modifier follow their group's first throw."""
        own = (die for group in self._groups() for die in group)
        return (*own, *(die for each in self.repeats for die in each.dice))

    def hints(self, lang: Language | None = None) -> list[str]:
        """Warnings that the expression may not mean what was intended."""
        return [translate(hint, lang or system_language()) for hint in self._expression.hints]

    @property
    def working(self) -> str:
        """Each die and the arithmetic, shortened to fit a chat message."""
        if self.repeats:
            lines = [each.working for each in self.repeats]
            if sum(map(len, lines)) <= LONGEST_WORKING:
                return "\n".join(lines)
            return _shortened(", ".join(f"{each.total}{each._verdict}" for each in self.repeats))
        groups = self._groups()

        def listed(_: Dice) -> str:
            dice = next(groups)
            more = [f"… +{len(dice) - SHOWN_DICE}"] if len(dice) > SHOWN_DICE else []
            return f"[{', '.join([*map(str, dice[:SHOWN_DICE]), *more])}]"

        text = f"{_shortened(spell(self._expression.body, listed, ' '))} = {self.total}"
        if self.success is None:
            return text
        against = _shortened(spell(self._expression.against, listed, " "))
        if not isinstance(self._expression.against, int):
            against += f" = {self._against}"
        return f"{text} {self._expression.comparison} {against}{self._verdict}"

    @property
    def _verdict(self) -> str:
        if self.success is None:
            return ""
        return " ✓" if self.success else " ✗"

    def __str__(self) -> str:
        return f"{self.expression}:{chr(10) if self.repeats else ' '}{self.working}"

    def __repr__(self) -> str:
        return f"<Roll {self}>"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_WORKING else text[:LONGEST_WORKING] + "…"


def divided(value: int, divisor: int) -> int:
    if not divisor:
        raise BadInput("dice.division_by_zero")
    return value // divisor


def evaluate(expression: Expression, draw: Draw) -> Roll:
    return Roll(expression, draw)


def roll(expression: str, *, dice: Iterable[int] | None = None, rng: random.Random | None = None) -> Roll:
    """Roll an expression such as `4d6kh3`, with the system's random source or else `rng`.

    `dice` gives real faces instead, in the order they are drawn.
    """
    if dice is None:
        return Roll(parse(expression), drawing_from(rng) if rng else system_dice)
    given = GivenDice(dice)
    result = Roll(parse(expression), given)
    given.check_all_used()
    return result
