"""The distribution of one group of dice with its modifiers.

The steps run twice: on outlines, to know their cost, then on weights.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, comb, log
from typing import Any, TypeAlias

from tablee.dice.cost import MAX_TOTALS, Forecast
from tablee.dice.faces import faces_of
from tablee.dice.tree import Clamp, Dice, Explode, Keep, Modifier, Reroll
from tablee.dice.weights import Exact

Algebra: TypeAlias = Exact | Forecast
_Pool: TypeAlias = tuple[int, ...]
_Step: TypeAlias = tuple[Modifier, int]
"""A modifier and, for an explosion, the most dice that it may add to one die."""


def cut_explosions(dice: Dice, allowance: float) -> tuple[list[_Step], Fraction]:
    """Each explosion's depth, so that one is cut short less often than `allowance`; and how often that is."""
    steps: list[_Step] = []
    error, present, untouched = Fraction(0), Fraction(dice.number), True
    for modifier in dice.modifiers:
        depth = 0
        if isinstance(modifier, Explode):
            again = Fraction(*dice.again(modifier.band))
            # Past another modifier, any share of the dice may set it off.
            set_off = present * again if untouched else present
            depth = max(1, ceil(log(allowance / set_off) / log(again))) if again and set_off else 1
            error += set_off * again**depth if depth < 100 else Fraction(allowance)
            if not modifier.compounds:
                present += set_off / (1 - again)
        untouched = False
        steps.append((modifier, depth))
    return steps, error


def _multisets(values: int, length: int) -> int:
    """How many pools hold at most `length` of so many values, or at least more than can be handled."""
    return comb(values + length, min(values, length, 64))


class Group:
    def __init__(self, algebra: Algebra, dice: Dice, steps: list[_Step]) -> None:
        self._algebra: Any = algebra
        self._dice = dice
        self._steps = steps
        self._faces = faces_of(dice.sides)
        self._raw = algebra.uniform(self._faces)

    def totals(self) -> Any:
        number, steps = self._dice.number, self._steps
        keeps = [index for index, (modifier, _) in enumerate(steps) if isinstance(modifier, Keep)]
        if not number:
            return self._algebra.uniform(range(1))
        if not keeps:
            return self._algebra.repeated(self._alone(self._raw, steps, self._scored, self._algebra.added), number)
        before, after = steps[: keeps[0]], [modifier for modifier, _ in steps[keeps[0] :]]
        ends = {modifier.highest for modifier in after if isinstance(modifier, Keep)}
        if len(ends) > 1 or any(map(_adds_dice, before)) or not all(isinstance(m, Keep | Clamp) for m in after):
            return self._by_pools(before, steps[keeps[0] :])
        return self._best(before, after, ends.pop())

    def _scored(self, die: Any) -> Any:
        successes = self._dice.successes
        return self._algebra.mapped(die, lambda value: int(successes.band.holds(value)), (0, 1)) if successes else die

    def _chain(
        self, modifier: Explode, depth: int, finish: Callable[[Any], Any], join: Callable[[Any, Any], Any]
    ) -> Any:
        """The dice that an explosion adds. The last one allowed does not explode."""
        again, stop = map(finish, self._algebra.split(self._raw, modifier.band))
        chain = finish(self._raw)
        for _ in range(depth - 1):
            chain = self._algebra.either(stop, join(again, chain))
        return chain

    def _replacement(self, modifier: Reroll) -> Any:
        return self._raw if modifier.once else self._algebra.certain(self._algebra.split(self._raw, modifier.band)[1])

    def _alone(
        self, die: Any, steps: Sequence[_Step], finish: Callable[[Any], Any], join: Callable[[Any, Any], Any]
    ) -> Any:
        """What one die comes to, with those it brings, under modifiers that look at each die alone."""
        algebra = self._algebra
        for index, (modifier, depth) in enumerate(steps):
            if isinstance(modifier, Clamp):
                die = algebra.mapped(die, modifier)
                continue
            assert not isinstance(modifier, Keep)
            hit, missed = algebra.split(die, modifier.band)
            if isinstance(modifier, Reroll):
                die = algebra.either(
                    missed, algebra.added(algebra.mapped(hit, lambda _: 0), self._replacement(modifier))
                )
            elif modifier.compounds:
                die = algebra.either(
                    missed, algebra.added(hit, self._chain(modifier, depth, lambda part: part, algebra.added))
                )
            else:

                def later(part: Any, rest: Sequence[_Step] = steps[index + 1 :]) -> Any:
                    return self._alone(part, rest, finish, join)

                return algebra.either(later(missed), join(later(hit), self._chain(modifier, depth, later, join)))
        return finish(die)

    def _ends(self, steps: Sequence[_Step]) -> tuple[int, int]:
        """Bounds on a die's value, at any time during these steps."""
        low, high = self._faces[0], self._faces[-1]
        for modifier, depth in steps:
            if isinstance(modifier, Clamp):
                low, high = min(low, modifier(low)), max(high, modifier(high))
            elif isinstance(modifier, Explode) and modifier.compounds:
                high = max(high, self._faces[-1] * (depth + 1))
        return low, high

    def _best(self, before: Sequence[_Step], after: Sequence[Modifier], highest: bool) -> Any:
        kept, successes = self._dice.number, self._dice.successes
        clamps = [modifier for modifier in after if isinstance(modifier, Clamp)]
        for modifier in after:
            kept = modifier.staying(kept) if isinstance(modifier, Keep) else kept
        if not kept:
            return self._algebra.uniform(range(1))

        def score(value: int) -> int:
            for clamp in clamps:
                value = clamp(value)
            return int(successes.band.holds(value)) if successes else value

        low, high = self._ends(before)
        die = self._alone(self._raw, before, lambda part: part, self._algebra.added)
        ends = (0, 1) if successes else (score(low), score(high))
        return self._algebra.best(die, self._dice.number, kept, highest, score, ends)

    def _by_pools(self, before: Sequence[_Step], after: Sequence[_Step]) -> Any:
        """The general and slow way: follow every pool of values that can occur."""
        algebra, number = self._algebra, self._dice.number
        low, high = self._ends(self._steps)
        values, longest = high - low + 1, number
        for step in filter(_adds_dice, before):
            longest *= step[1] + 1
        most = _multisets(values, longest)
        if (
            before
            and isinstance(last := before[-1][0], Explode)
            and sum(map(_adds_dice, before)) == 1
            and not last.compounds
        ):
            most = min(
                most,
                _multisets(values, number)
                * _multisets(len(last.band.among(range(low, min(high, low + MAX_TOTALS) + 1))), longest),
            )
        first = after[0][0]
        assert isinstance(first, Keep)
        if not first.drops:
            # Dice beyond those kept never come back, so they can go at once.
            longest = min(longest, first.dice)
            most = min(most, _multisets(values, longest))

        def join(one: Any, other: Any) -> Any:
            trim = _merged if first.drops else lambda a, b: _kept(_merged(a, b), first)
            return algebra.joined(one, other, trim, most, longest)

        pools = single = self._alone(self._raw, before, self._as_pools, join)
        for _ in range(number - 1):
            pools = join(pools, single)
        for modifier, depth in after:
            if isinstance(modifier, Keep):
                longest = modifier.staying(longest)
            if not longest:
                return algebra.uniform(range(1))
            longer = longest * (depth + 1) if _adds_dice((modifier, depth)) else longest
            pools = self._on_pools(pools, modifier, depth, longest, _multisets(values, longer))
            longest = longer
        if successes := self._dice.successes:
            return algebra.scored(pools, lambda pool: sum(map(successes.band.holds, pool)), (0, longest), longest)
        return algebra.scored(pools, sum, (min(0, low * longest), max(0, high * longest)), longest)

    def _as_pools(self, die: Any) -> Any:
        return self._algebra.pools(die, lambda value: (value,), MAX_TOTALS + 1, 1)

    def _on_pools(self, pools: Any, modifier: Modifier, depth: int, longest: int, most: int) -> Any:
        algebra = self._algebra
        if isinstance(modifier, Keep):
            return algebra.pools(pools, lambda pool: _kept(pool, modifier), most, longest)
        if isinstance(modifier, Clamp):
            return algebra.pools(pools, lambda pool: tuple(modifier(value) for value in pool), most, longest * 5)

        def join(one: Any, other: Any) -> Any:
            return algebra.joined(one, other, _merged, most, longest * (depth + 1))

        if isinstance(modifier, Reroll):
            each = self._as_pools(self._replacement(modifier))
        elif modifier.compounds:
            chain = self._chain(modifier, depth, lambda part: part, algebra.added)
            each = self._as_pools(algebra.mapped(chain, self._faces[-1].__add__))
        else:
            each = self._chain(modifier, depth, self._as_pools, join)
        stays = _adds_dice((modifier, depth))

        def with_hits(hits: int) -> Any:
            def others(pool: _Pool) -> _Pool | None:
                missed = tuple(value for value in pool if not modifier.band.holds(value))
                if len(pool) - len(missed) != hits:
                    return None
                return pool if stays else missed

            return algebra.pools(pools, others, most, longest * 2)

        result = with_hits(longest)
        for hits in reversed(range(longest)):
            result = algebra.pools(algebra.either(with_hits(hits), join(result, each)), tuple, most, 1)
        return result


def _adds_dice(step: _Step) -> bool:
    return isinstance(step[0], Explode) and not step[0].compounds


def _merged(first: _Pool, second: _Pool) -> _Pool:
    return tuple(sorted(first + second))


def _kept(pool: _Pool, keep: Keep) -> _Pool:
    staying = keep.staying(len(pool))
    return pool[len(pool) - staying :] if keep.highest else pool[:staying]
