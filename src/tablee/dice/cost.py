"""What working out a distribution would cost, found by running the same steps on its outline alone.

Costs are in microseconds of an ordinary laptop, roughly. They also pick between algorithms.
"""

from collections.abc import Callable
from math import inf, log2
from typing import Any, NamedTuple

from tablee.dice.tree import Band
from tablee.errors import BadInput

BUDGET = 800_000
MAX_TOTALS = 250_000
MAX_BITS = 14_000
"""Python will not print a whole number much longer than this."""

_STEP = 20
_DIGIT = 30


class Outline(NamedTuple):
    low: int
    high: int
    size: int
    bits: float
    """Of the number of equally likely ways."""
    uniform: bool = False

    @property
    def span(self) -> int:
        return self.high - self.low + 1


def _outline(low: int, high: int, size: int, bits: float) -> Outline:
    return Outline(low, high, max(1, min(size, high - low + 1)), bits)


def _multiplying(first: float, second: float) -> float:
    small, large = first / _DIGIT + 1, second / _DIGIT + 1
    if small > large:
        small, large = large, small
    return float(0.1 + large * (small * 0.0015 if small < 70 else small**0.585 * 0.011))


def by_pairs(first: Outline, second: Outline) -> float:
    return first.size * second.size * (0.15 + _multiplying(first.bits, second.bits))


def by_packing(first: Outline, second: Outline) -> float:
    if first.span + second.span > 4 * MAX_TOTALS:
        return inf
    bits = first.bits + second.bits + 8
    return 5 + (first.span + second.span) * (0.6 + bits / 1_000) + _multiplying(first.span * bits, second.span * bits)


def by_recurrence(die: Outline, count: int) -> float:
    if die.span * count > 4 * MAX_TOTALS:
        return inf
    terms = 2 if die.uniform else die.span + 3
    return die.span * count * terms * (0.1 + _multiplying(die.bits, die.bits * count))


def suits_recurrence(die: Outline) -> bool:
    """So plainly that weighing the other way would cost more than it could save."""
    return die.uniform or die.high - die.low < 8


def summed(first: Outline, second: Outline) -> Outline:
    return _outline(
        first.low + second.low, first.high + second.high, first.size * second.size, first.bits + second.bits
    )


def by_doubling(die: Outline, count: int) -> tuple[float, Outline]:
    if count == 1:
        return 0, die
    cost, half = by_doubling(die, count // 2)
    for other in [half, die][: 1 + count % 2]:
        if half.size > MAX_TOTALS:
            return inf, half
        cost += min(by_pairs(half, other), by_packing(half, other))
        half = summed(half, other)
    return cost, half


class Forecast:
    """The same operations as `Exact`. It raises as soon as they would go over the budget."""

    def __init__(self, budget: float = BUDGET) -> None:
        self._left = budget

    def _spend(self, cost: float, result: Outline) -> Outline:
        self._left -= _STEP + cost + min(result.size, MAX_TOTALS) * (0.15 + result.bits / 10_000)
        if self._left < 0 or result.size > MAX_TOTALS or result.bits > MAX_BITS:
            raise BadInput("dice.odds_too_costly")
        return result

    def uniform(self, values: range) -> Outline:
        return self._spend(0, Outline(values[0], values[-1], len(values), log2(len(values)), uniform=True))

    def split(self, die: Outline, band: Band) -> tuple[Outline, Outline]:
        low, high = int(max(die.low, band.low)), int(min(die.high, band.high))
        inside = _outline(low, high, die.size, die.bits) if low <= high else _outline(die.low, die.low, 1, die.bits)
        return self._spend(die.size * 0.2, inside), die._replace(uniform=False)

    def certain(self, part: Outline) -> Outline:
        return part

    def mapped(self, die: Outline, change: Callable[[int], int], ends: tuple[int, int] | None = None) -> Outline:
        low, high = ends or sorted((change(die.low), change(die.high)))
        return self._spend(die.size * 0.6, _outline(low, high, die.size, die.bits))

    def either(self, first: Outline, second: Outline) -> Outline:
        low, high = min(first.low, second.low), max(first.high, second.high)
        size, bits = first.size + second.size, max(first.bits, second.bits)
        return self._spend(size * _multiplying(bits, bits / 2), _outline(low, high, size, bits))

    def added(self, first: Outline, second: Outline) -> Outline:
        return self._spend(min(by_pairs(first, second), by_packing(first, second)), summed(first, second))

    def repeated(self, die: Outline, count: int) -> Outline:
        if count == 1:
            return die
        doubling, result = (inf, die) if suits_recurrence(die) else by_doubling(die, count)
        if doubling == inf:
            result = _outline(die.low * count, die.high * count, die.span * count, die.bits * count)
        return self._spend(min(doubling, by_recurrence(die, count)), result)

    def combined(self, first: Outline, second: Outline, operation: Callable[[int, int], int]) -> Outline:
        others = [value for value in (second.low, second.high, -1, 1) if value and second.low <= value <= second.high]
        corners = [operation(one, other) for one in (first.low, first.high) for other in others]
        if second.low <= 0 <= second.high:
            corners.append(0)
        digits = _multiplying(*(max(-each.low, each.high).bit_length() for each in (first, second)))
        result = _outline(min(corners), max(corners), first.size * second.size, first.bits + second.bits)
        return self._spend(by_pairs(first, second) + first.size * second.size * digits, result)

    def best(
        self, die: Outline, count: int, kept: int, highest: bool, score: Callable[[int], int], ends: tuple[int, int]
    ) -> Outline:
        span, bits = ends[1] - ends[0] + 1, die.bits * count
        if span * kept > MAX_TOTALS:
            return self._spend(inf, die)
        packed = span * kept * (bits + 8)
        step = 2 + 6 * _multiplying(bits, bits) + packed / 12_000
        if kept > 1:
            step += _multiplying(span * (bits + 8), packed) / 4
        return self._spend(die.size * kept * step, _outline(ends[0] * kept, ends[1] * kept, span * kept, bits))

    def pools(self, pools: Outline, change: Callable[[Any], Any], most: int, length: int) -> Outline:
        size = min(pools.size, most)
        return self._spend(pools.size * (1 + length * 0.1), Outline(0, size, size, pools.bits))

    def joined(
        self, first: Outline, second: Outline, join: Callable[[Any, Any], Any], most: int, length: int
    ) -> Outline:
        size = min(first.size * second.size, most)
        cost = by_pairs(first, second) + first.size * second.size * (0.5 + length * 0.02)
        return self._spend(cost, Outline(0, size, size, first.bits + second.bits))

    def scored(self, pools: Outline, score: Callable[[Any], int], ends: tuple[int, int], length: int) -> Outline:
        return self._spend(pools.size * (1 + length * 0.1), _outline(*ends, pools.size, pools.bits))

    def finish(self, totals: Outline) -> None:
        """Reducing each probability to its lowest terms, and printing it."""
        width = max(-totals.low, totals.high).bit_length()
        each = 2.5 + totals.bits / 150 + (totals.bits**2 + width**2) / 250_000
        self._spend(totals.size * each, totals)
