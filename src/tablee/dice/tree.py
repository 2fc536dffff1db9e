"""A parsed expression. `str()` of any node is how it was read."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple, TypeAlias

from tablee.dice.faces import die_name, faces_of
from tablee.locales import Message

MAX_LENGTH = 1_000
MAX_DEPTH = 32
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 100


class Band(NamedTuple):
    """The values from `low` to `high`. Every comparison with a number is one."""

    low: float
    high: float

    @classmethod
    def of(cls, comparison: str, number: int) -> "Band":
        low = {">": number + 1, ">=": number, "=": number}.get(comparison, -inf)
        high = {"<": number - 1, "<=": number, "=": number}.get(comparison, inf)
        return cls(low, high)

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def among(self, values: range) -> range:
        return range(int(max(values.start, self.low)), int(min(values.stop - 1, self.high)) + 1)


class Keep(NamedTuple):
    text: str
    highest: bool
    """Which end stays: `dl1` keeps the highest."""
    dice: int
    drops: bool
    """Whether `dice` counts those that go, rather than those that stay."""

    def staying(self, present: int) -> int:
        return max(0, present - self.dice) if self.drops else min(present, self.dice)


class Explode(NamedTuple):
    text: str
    band: Band
    compounds: bool


class Reroll(NamedTuple):
    text: str
    band: Band
    once: bool


class Clamp(NamedTuple):
    text: str
    band: Band

    def __call__(self, value: int) -> int:
        return int(max(self.band.low, min(self.band.high, value)))


class Count(NamedTuple):
    text: str
    band: Band


Modifier: TypeAlias = Keep | Explode | Reroll | Clamp


class Dice(NamedTuple):
    number: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()
    successes: Count | None = None

    def again(self, band: Band) -> tuple[int, int]:
        """How many faces fall in a band, and how many there are."""
        faces = faces_of(self.sides)
        return len(band.among(faces)), len(faces)

    def workload(self) -> Iterator[tuple[Modifier, float, float]]:
        """For each modifier, about how many dice reach it and how many more it rolls."""
        present = float(self.number)
        for modifier in self.modifiers:
            extra = 0.0
            if isinstance(modifier, Explode | Reroll):
                hits, faces = self.again(modifier.band)
                once = isinstance(modifier, Reroll) and modifier.once
                extra = present * hits / (faces if once else faces - hits)
            yield modifier, present, extra
            if isinstance(modifier, Explode) and not modifier.compounds:
                present += extra
            elif isinstance(modifier, Keep) and not modifier.drops:
                present = min(present, modifier.dice)

    def __str__(self) -> str:
        texts = [modifier.text for modifier in (*self.modifiers, self.successes) if modifier]
        # Two single explosions in a row must not read back as a compounding one.
        spaced = (
            f" {text}" if text[0] == "!" and last[-1:] == "!" else text
            for last, text in zip(["", *texts], texts, strict=False)
        )
        return f"{self.number}d{die_name(self.sides)}{''.join(spaced)}"


class Chain(NamedTuple):
    """Operations of equal precedence, left to right. It is flat, so that length never becomes depth."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Negative(NamedTuple):
    inner: "Node"


class Brackets(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


Node: TypeAlias = int | Dice | Chain | Negative | Brackets | Labelled


def spell(node: Node, dice: Callable[[Dice], str] = str, space: str = "") -> str:
    """Write a node out, left to right, with each group of dice as `dice` gives it."""
    match node:
        case Dice():
            return dice(node)
        case Chain(first, rest):
            start = spell(first, dice, space)
            return start + "".join(f"{space}{sign}{space}{spell(term, dice, space)}" for sign, term in rest)
        case Negative(inner):
            return f"-{spell(inner, dice, space)}"
        case Brackets(inner):
            return f"({spell(inner, dice, space)})"
        case Labelled(inner, label):
            return f"{spell(inner, dice, space)}{space}[{label}]"
    return str(node)


class Expression(NamedTuple):
    body: Node
    groups: tuple[Dice, ...]
    """Every group of dice, left to right."""
    comparison: str = ""
    against: Node = 0
    repeats: int = 1
    comment: str = ""
    hints: tuple[Message, ...] = ()

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 or (self.comment and isinstance(self.body, int)) else ""
        test = f"{self.comparison}{spell(self.against)}" if self.comparison else ""
        return f"{repeats}{spell(self.body)}{test}" + (f" # {self.comment}" if self.comment else "")
