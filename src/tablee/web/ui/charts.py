"""Charts as numbers ready to draw, on a field 100 wide and 100 high."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tablee.locales import Text

_CEILINGS = [Fraction(n, 1_000) for n in (4, 8, 20, 40, 60, 80, 120, 160, 200, 240, 320, 400, 600, 800, 1_000)]
_TICKS = 6


@dataclass(frozen=True)
class Series:
    label: Text
    style: str
    values: Sequence[Fraction]


@dataclass(frozen=True)
class Chart:
    """Lines, or else bars stacked to 100 %, over the same columns."""

    columns: Sequence[str]
    series: Sequence[Series]
    stacked: bool = False

    @property
    def ceiling(self) -> Fraction:
        top = 1 if self.stacked else max(value for series in self.series for value in series.values)
        return next(ceiling for ceiling in _CEILINGS if ceiling >= top)

    @property
    def levels(self) -> list[Fraction]:
        return [self.ceiling * quarter / 4 for quarter in range(5)]

    @property
    def width(self) -> float:
        return 100 / len(self.columns)

    def x(self, column: int) -> float:
        return round((column + 0.5) * self.width, 2)

    def y(self, value: Fraction) -> float:
        return round(float(100 - 100 * value / self.ceiling), 2)

    @property
    def ticks(self) -> Mapping[float, str]:
        longest = max(map(len, self.columns))
        if longest <= 3:
            most = _TICKS * 2
        elif longest <= 5:
            most = _TICKS
        else:
            most = 3
        step = -(-len(self.columns) // most)
        return {self.x(column): self.columns[column] for column in range(0, len(self.columns), step)}

    def points(self, series: Series) -> str:
        return " ".join(f"{self.x(column)},{self.y(value)}" for column, value in enumerate(series.values))

    def bars(self, index: int) -> list[tuple[float, float, float]]:
        """A stacked series' left, top and height in each column."""
        below = (
            sum((each.values[column] for each in self.series[:index]), Fraction(0))
            for column in range(len(self.columns))
        )
        return [
            (round(column * self.width, 2), self.y(floor + value), round(float(100 * value), 2))
            for column, (floor, value) in enumerate(zip(below, self.series[index].values, strict=True))
        ]
