"""A tally as strips: each way that a fight can end takes its share of the width."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from tablee.engine.tactics import Fate
from tablee.engine.trial import Ending, Tally


@dataclass(frozen=True)
class Segment:
    outcome: Ending | Fate
    start: Fraction
    share: Fraction


def _side_by_side(tally: Tally, counts: Iterable[tuple[Ending | Fate, int]]) -> list[Segment]:
    segments, before = [], 0
    for outcome, count in counts:
        if count:
            segments.append(Segment(outcome, tally.share(before), tally.share(count)))
        before += count
    return segments


def endings(tally: Tally) -> list[Segment]:
    return _side_by_side(tally, ((ending, tally.endings[ending]) for ending in Ending))


def ways_to_fall(tally: Tally) -> list[Fate]:
    """The worst first."""
    return [fate for fate in reversed(tally.trial.tactics.fates) if fate is not Fate.STANDING]


def falls(tally: Tally, id: str) -> list[Segment]:
    return _side_by_side(tally, ((fate, tally.fates[id, fate]) for fate in ways_to_fall(tally)))


def worse_falls(tally: Tally, id: str) -> list[Segment]:
    """Those beyond the mildest way to fall, the worst last."""
    mildest = ways_to_fall(tally)[-1]
    return [segment for segment in reversed(falls(tally, id)) if segment.outcome is not mildest]
