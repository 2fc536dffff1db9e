"""How a player's dice fell, as numbers ready to draw on a field 100 wide and 100 high."""

from dataclasses import dataclass

from tablee.table.views.as_json import Json

MOST_LABELS = 12
MARGIN = 0.12
"""On each side of a bar, as a share of its column."""


@dataclass(frozen=True)
class Column:
    count: int
    label: str
    """Empty where the axis would be crowded."""
    left: float
    width: float
    height: float
    fair_height: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bar_left(self) -> float:
        return self.left + self.width * MARGIN

    @property
    def bar_width(self) -> float:
        return self.width * (1 - 2 * MARGIN)


def _label(series: Json, index: int) -> str:
    bars, place = series["bars"], index + 1
    low, _, high = str(bars[index]["faces"]).partition("–")
    if high:
        return f"≤{high}" if series["sides"] <= 100 or place == len(bars) else ""
    return low if len(bars) <= MOST_LABELS or place == 1 or place % 5 == 0 else ""


def histogram(series: Json) -> list[Column]:
    bars = series["bars"]
    top = max(*(bar["count"] for bar in bars), bars[0]["expected"])
    width = 100 / len(bars)
    return [
        Column(
            count=bar["count"],
            label=_label(series, index),
            left=index * width,
            width=width,
            height=100 * bar["count"] / top,
            fair_height=100 * bar["expected"] / top,
        )
        for index, bar in enumerate(bars)
    ]
