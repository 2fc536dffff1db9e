"""Stats and karma's bounds ("Statistiques de base", "Karma")."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablee.engine.model import Model, Term
from tablee.locales import Message, msg

KARMA_LIMIT = 10
KARMA_DIE_FROM = 5
LOWEST_STAT = 20
MOST = 1_000_000

# Wider than the book allows, so that the GM can set anything sensible; `out_of_bounds` holds the book's bounds.
Score = Annotated[int, Field(ge=0, le=200)]
Reserve = Annotated[int, Field(ge=0, le=MOST)]
Small = Annotated[int, Field(ge=0, le=100)]
Shift = Annotated[int, Field(ge=-200, le=200)]
Karma = Annotated[int, Field(ge=-KARMA_LIMIT, le=KARMA_LIMIT)]


class Stat(Term, prefix="ttgc.stat"):
    FORCE = "force"
    ESPRIT = "esprit"
    CHARISME = "charisme"
    AGILITE = "agilite"
    PRECISION = "precision"
    CHANCE = "chance"


OLD_STATS = (Stat.FORCE, Stat.ESPRIT, Stat.CHARISME, Stat.AGILITE)
NEW_STATS = (Stat.PRECISION, Stat.CHANCE)
"""Those that edition 4 added."""

StatList = Annotated[tuple[Stat, ...], Field(max_length=2 * len(Stat))]


class Stats(Model, domain="ttgc"):
    force: Score = 50
    esprit: Score = 50
    charisme: Score = 50
    agilite: Score = 50
    precision: Score = 50
    chance: Score = 50

    def of(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score


def karma_die_sign(karma: int) -> int:
    """Good karma takes a d10 off the score, bad karma adds one."""
    if karma >= KARMA_DIE_FROM:
        return -1
    if karma <= -KARMA_DIE_FROM:
        return 1
    return 0


def karma_as_felt(karma: int) -> int:
    """The karma nearest to 0 that bears on a d100 as this one does."""
    return karma if abs(karma) == KARMA_LIMIT else -karma_die_sign(karma) * KARMA_DIE_FROM


def stat_cap(level: int) -> int:
    return 85 if level >= 3 else 80


def out_of_bounds(stats: Stats, level: int, *, edition_3: bool = False) -> Iterator[Message]:
    cap = stat_cap(1 if edition_3 else level)
    for stat in Stat:
        score = stats.of(stat)
        if not LOWEST_STAT <= score <= cap:
            yield msg("ttgc.stat_out_of_bounds", stat=stat.label, score=score, cap=cap, level=level)


def newly_out_of_bounds(before: Stats, after: Stats, level: int) -> Iterator[Message]:
    standing = set(out_of_bounds(before, level))
    return (fault for fault in out_of_bounds(after, level) if fault not in standing)


def points_moved(before: Stats, after: Stats) -> tuple[int, int]:
    """How many points were taken from some stats, and how many given to others."""
    shifts = [after.of(stat) - before.of(stat) for stat in Stat]
    return -sum(min(shift, 0) for shift in shifts), sum(max(shift, 0) for shift in shifts)


def bad_moves(before: Stats, after: Stats, allowed: int, level: int) -> Iterator[Message]:
    taken, given = points_moved(before, after)
    if taken > allowed:
        yield msg("ttgc.refused.too_many_moved", taken=taken, allowed=allowed)
    if taken != given:
        yield msg("ttgc.refused.total_changed", taken=taken, given=given)
    yield from newly_out_of_bounds(before, after, level)
