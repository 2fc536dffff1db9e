"""Read dice notation. An error points at the spot, and says what to write instead."""

import re
import unicodedata
from functools import lru_cache
from math import inf
from typing import NamedTuple

from tablee.dice.faces import FUDGE, die_name, faces_of
from tablee.dice.tree import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_REPEATS,
    MAX_SIDES,
    Band,
    Brackets,
    Chain,
    Clamp,
    Count,
    Dice,
    Explode,
    Expression,
    Keep,
    Labelled,
    Modifier,
    Negative,
    Node,
    Reroll,
)
from tablee.errors import BadInput
from tablee.locales import Argument, Message, msg

_TOKEN = re.compile(r"\d+|\[[^\[\]]*\]|#|[<>=]=|!!|k[hl]|d[hl]|d[ée]s?|r[or]|min|max|cs|\S", re.IGNORECASE)
_SPELLINGS = {
    **dict.fromkeys(("dé", "dés", "de", "des"), "d"),
    **dict.fromkeys("x×", "*"),
    **dict.fromkeys("−–", "-"),
    "÷": "/",
    "≥": ">=",
    "≤": "<=",
    "==": "=",
    "k": "kh",
}
_COMPARISONS = ("<", "<=", ">", ">=", "=")
_KEEPS = {"kh": (True, False), "kl": (False, False), "dl": (True, True), "dh": (False, True)}
_MODIFIERS = frozenset({*_KEEPS, "!", "!!", "e", "ro", "rr", "r", "min", "max", "cs", "d"})
_END = ""
_AROUND = 15


class NotationError(BadInput):
    """`position` is the index of the character at fault."""

    def __init__(self, source: str, position: int, key: str, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.position = position
        before = ("…" if position > _AROUND else "") + source[max(0, position - _AROUND) : position]
        after = source[position : position + _AROUND] + ("…" if len(source) > position + _AROUND else "")
        self.message = msg("dice.at", problem=self.message, spot=_printable(f"{before}▸{after}"))


def _printable(text: str) -> str:
    return "".join(c if unicodedata.category(c) not in ("Cc", "Cs", "Zl", "Zp") else " " for c in text)


class _Selector(NamedTuple):
    text: str
    band: Band


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._words: list[str] = _TOKEN.findall(text)
        self._tokens = [_SPELLINGS.get(word, word) for word in map(str.lower, self._words)]
        self._tokens.append(_END)
        self._at = 0
        self._groups: list[Dice] = []
        self._rolled = 0.0
        self._repeats = 1

    def _position(self, index: int) -> int:
        starts = [match.start() for match in _TOKEN.finditer(self._text)]
        return starts[index] if index < len(starts) else len(self._text)

    def _error(self, key: str, at: int | None = None, /, **args: Argument) -> NotationError:
        return NotationError(self._text, self._position(self._at if at is None else at), key, **args)

    def _number(self) -> int | None:
        token = self._tokens[self._at]
        if not token.isdecimal():
            return None
        self._at += 1
        return int(token)

    def expression(self) -> Expression:
        tokens = self._tokens
        if tokens[0].isdecimal() and tokens[1] == "#":
            self._repeats, self._at = int(tokens[0]), 2
            if not 1 <= self._repeats <= MAX_REPEATS:
                raise self._error("dice.bad_repeats", 0, limit=MAX_REPEATS)
        body = self._sum(0)
        if tokens[self._at] == _END:
            return Expression(body, tuple(self._groups), "", 0, self._repeats)
        comparison, comment = "", ""
        against: Node = 0
        if tokens[self._at] in _COMPARISONS:
            comparison = self._comparison()
            against = self._sum(0)
        if tokens[self._at] == "#":
            comment = _printable(self._text[self._position(self._at) + 1 :]).strip()
        elif tokens[self._at] != _END:
            raise self._leftover()
        hints = _hints(body, comparison, against)
        return Expression(body, tuple(self._groups), comparison, against, self._repeats, comment, hints)

    def _comparison(self) -> str:
        comparison, following = self._tokens[self._at : self._at + 2]
        if comparison == "=" and following in ("<", ">"):
            raise self._error("dice.reversed_comparison", fix=f"{following}=")
        self._at += 1
        return comparison

    def _leftover(self) -> NotationError:
        token = self._tokens[self._at]
        if token.isdecimal() or token in ("(", "d"):
            return self._error("dice.no_operator")
        if token in _COMPARISONS:
            return self._error("dice.misplaced_comparison")
        if token in (",", "."):
            return self._error("dice.not_whole")
        keys = {")": "dice.unopened", "[": "dice.unclosed_label"}
        return self._error(keys.get(token, "dice.trailing_text"))

    def _sum(self, depth: int) -> Node:
        first, rest = self._product(depth), []
        while (sign := self._tokens[self._at]) in ("+", "-"):
            self._at += 1
            rest.append((sign, self._product(depth)))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self, depth: int) -> Node:
        first, rest = self._term(depth), []
        while (sign := self._tokens[self._at]) in ("*", "/"):
            self._at += 1
            if self._words[self._at - 1] in "xX" and self._tokens[self._at] in (_END, *_COMPARISONS):
                raise self._error("dice.x_multiplies", self._at - 1)
            start, term = self._at, self._term(depth)
            if sign == "/" and term == 0:
                raise self._error("dice.division_by_zero", start)
            rest.append((sign, term))
        return Chain(first, tuple(rest)) if rest else first

    def _term(self, depth: int) -> Node:
        tokens, negative = self._tokens, False
        while tokens[self._at] in ("+", "-"):
            negative ^= tokens[self._at] == "-"
            self._at += 1
        start, number = self._at, self._number()
        node: Node
        if tokens[self._at] == "d":
            node = self._dice(1 if number is None else number, start)
        elif number is not None:
            node = number
        elif tokens[start] == "(":
            node = self._brackets(depth)
        else:
            raise self._error("dice.unfinished" if tokens[start] == _END else "dice.unreadable")
        label = tokens[self._at]
        if len(label) > 1 and label[0] == "[":
            node = Labelled(node, _printable(self._words[self._at][1:-1]).strip())
            self._at += 1
        return Negative(node) if negative else node

    def _brackets(self, depth: int) -> Brackets:
        opening = self._at
        if depth == MAX_DEPTH:
            raise self._error("dice.too_deep", limit=MAX_DEPTH)
        self._at += 1
        inner = self._sum(depth + 1)
        if self._tokens[self._at] != ")":
            raise self._error("dice.unclosed", opening) if self._tokens[self._at] in (_END, "#") else self._leftover()
        self._at += 1
        return Brackets(inner)

    def _dice(self, number: int, start: int) -> Dice:
        self._at += 1
        sides = {"%": 100, "f": FUDGE}.get(self._tokens[self._at])
        if sides is not None:
            self._at += 1
        elif (sides := self._number()) is None:
            raise self._error("dice.no_sides")
        elif not 1 <= sides <= MAX_SIDES:
            raise self._error("dice.bad_sides", self._at - 1, limit=MAX_SIDES)
        dice = Dice(number, sides)
        self._rolled += min(number, MAX_DICE + 1)
        if self._tokens[self._at] in _MODIFIERS and number <= MAX_DICE:
            dice = self._modified(dice)
            if number * sides > MAX_DICE // 100 or len(dice.modifiers) > 1:
                self._rolled += sum(extra for _, _, extra in dice.workload())
        if not self._rolled * self._repeats <= MAX_DICE:
            raise self._error("dice.too_many_dice", start, limit=MAX_DICE)
        self._groups.append(dice)
        return dice

    def _modified(self, dice: Dice) -> Dice:
        modifiers: list[Modifier] = []
        while (name := self._tokens[self._at]) in _MODIFIERS:
            start = self._at
            self._at += 1
            if name == "cs":
                successes = Count(*self._selector(name))
                if self._tokens[self._at] in _MODIFIERS:
                    raise self._error("dice.count_last")
                return Dice(dice.number, dice.sides, tuple(modifiers), successes)
            modifier = self._modifier(name, dice, start)
            if isinstance(modifier, Explode) or (isinstance(modifier, Reroll) and not modifier.once):
                hits, faces = dice.again(modifier.band)
                if hits == faces:
                    raise self._error("dice.endless", start, modifier=modifier.text, sides=die_name(dice.sides))
            modifiers.append(modifier)
        return Dice(dice.number, dice.sides, tuple(modifiers))

    def _modifier(self, name: str, dice: Dice, start: int) -> Modifier:
        if name in _KEEPS:
            number = self._number()
            highest, drops = _KEEPS[name]
            return Keep(f"{name}{1 if number is None else number}", highest, 1 if number is None else number, drops)
        if name in ("!", "!!"):
            face = self._number()
            if face is not None:
                raise self._error("dice.trigger_after_bang", start, face=face)
            top = faces_of(dice.sides)[-1]
            return Explode(name, Band(top, top), name == "!!")
        if name == "e":
            return Explode(*self._selector(name), compounds=False)
        if name in ("ro", "rr"):
            return Reroll(*self._selector(name), once=name == "ro")
        if name in ("min", "max"):
            bound = self._signed(name)
            return Clamp(f"{name}{bound}", Band(bound, inf) if name == "min" else Band(-inf, bound))
        following = self._tokens[self._at]
        if name == "r":
            target = self._selector("").text if following.isdecimal() or following in _COMPARISONS else "1"
            raise self._error("dice.bare_reroll", start, target=target)
        raise self._error("dice.bare_drop" if following.isdecimal() else "dice.trailing_text", start, number=following)

    def _signed(self, name: str) -> int:
        negative = self._tokens[self._at] == "-"
        self._at += negative
        number = self._number()
        if number is None:
            raise self._error("dice.no_number", modifier=name)
        return -number if negative else number

    def _selector(self, name: str) -> _Selector:
        comparison = self._comparison() if self._tokens[self._at] in _COMPARISONS else "="
        name += comparison.removeprefix("=")
        number = self._signed(name)
        return _Selector(f"{name}{number}", Band.of(comparison, number))


def _hints(body: Node, comparison: str, against: Node) -> tuple[Message, ...]:
    """Where other rollers would read a final comparison as being about each die."""
    if not (comparison and isinstance(body, Dice) and isinstance(against, int)) or body.successes:
        return ()
    if against not in faces_of(body.sides):
        return ()
    test = f"{comparison}{against}"
    shrinks = any(isinstance(modifier, Keep | Clamp) for modifier in body.modifiers)
    if body.number > 1 and body.sides != FUDGE and not shrinks and body.number >= against + (comparison != ">="):
        key = "dice.hint.always" if ">" in comparison else "dice.hint.never"
        return (msg(key, fix=f"{body}cs{test}"),)
    if body.modifiers and body.modifiers[-1].text == "!" and ">" in comparison:
        return (msg("dice.hint.trigger", fix=f"{str(body).removesuffix('!')}e{test}"),)
    return ()


@lru_cache(maxsize=1_024)
def _read(text: str) -> Expression:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\ufeff", " ").replace("\u200b", " ")
    if not text or text.isspace():
        raise BadInput("dice.empty")
    return _Reader(text).expression()


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise BadInput("dice.too_long", limit=MAX_LENGTH)
    return _read(text)


forget_expressions = _read.cache_clear
