"""Whose dice the journal shows, and how they fell against fair ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter

from tablee import dice
from tablee.engine.documents import GM, SeatId
from tablee.engine.live import Throw
from tablee.engine.notes import Note
from tablee.errors import BadInput

MOST_BARS = 20
BARS_OF_A_LARGE_DIE = 10
MOST_TOTALS = 30_000
"""Past this, the exact odds of a sum would slow the page."""


def _run_from(start: int, throws: Sequence[Throw], shown: list[tuple[int, int]]) -> tuple[int, range]:
    """How many of these dice the throws give in order from `start`, and which throws those are."""
    count, end = 0, start
    while end < len(throws):
        faces = [(throws[end].sides, face) for face in throws[end].faces]
        if shown[count : count + len(faces)] != faces:
            break
        count, end = count + len(faces), end + 1
    return count, range(start, end)


def rollers(notes: Iterable[Note], throws: Iterable[Throw]) -> Iterator[list[Throw]]:
    """The throws that each note shows. A throw knows who made it, but only a note knows who may see it."""
    left = [throw for throw in throws if throw.faces]
    for note in notes:
        shown, found = [(die.sides, die.face) for die in note.dice], []
        while shown and left:
            # The longest run, or a die that no note draws could pass for the first of a pair.
            count, run = max((_run_from(start, left, shown) for start in range(len(left))), key=itemgetter(0))
            if not count:
                break
            found += left[run.start : run.stop]
            del left[run.start : run.stop], shown[:count]
        yield found


def roller(throws: Sequence[Throw]) -> SeatId:
    return throws[0].by if throws else GM


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    count: int
    expected: Fraction


@dataclass(frozen=True)
class Series:
    """One player's dice of one kind."""

    sides: int
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def total(self) -> int:
        return sum(face * count for face, count in self.faces.items())

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total, self.count)

    @property
    def expected(self) -> Fraction:
        possible = dice.faces_of(self.sides)
        return Fraction(possible[0] + possible[-1], 2)

    @property
    def bars(self) -> list[Bar]:
        possible = dice.faces_of(self.sides)
        width = 1 if len(possible) <= MOST_BARS else -(-len(possible) // BARS_OF_A_LARGE_DIE)
        spans = (possible[start : start + width] for start in range(0, len(possible), width))
        return [
            Bar(
                span[0],
                span[-1],
                sum(count for face, count in self.faces.items() if face in span),
                Fraction(self.count * len(span), len(possible)),
            )
            for span in spans
        ]

    @property
    def chances(self) -> tuple[Fraction, Fraction] | None:
        """That as many fair dice total less, and more."""
        if self.count * self.sides > MOST_TOTALS:
            return None
        try:
            odds = dice.odds(f"{self.count}d{self.sides or 'F'}")
        except BadInput:
            return None
        total = self.total
        lower = sum((chance for other, chance in odds.items() if other < total), Fraction(0))
        return lower, 1 - lower - odds[total]
