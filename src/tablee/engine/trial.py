"""A trial: one fight played many times, and what came of it."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from tablee.dice.faces import drawing_from
from tablee.engine.documents import Sheet
from tablee.engine.model import Term
from tablee.engine.play import State, find
from tablee.engine.presence import bring_on
from tablee.engine.sandbox import Sandbox
from tablee.engine.tactics import Fate, Plan, Tactics
from tablee.locales import Message

MOST_ROUNDS = 100
MOST_STEPS = 3_000
"""Bounds one fight's cost, however many take part."""
_Z_95 = 1.96


class Ending(Term, prefix="table.ending"):
    VICTORY = "victory"
    UNFINISHED = "unfinished"
    WIPEOUT = "wipeout"
    """Both sides fell together."""
    DEFEAT = "defeat"


class Bout(NamedTuple):
    ending: Ending
    rounds: int
    fates: tuple[Fate, ...]
    """The party's, then the foes'."""


@dataclass(frozen=True)
class Trial:
    """It holds all that it needs, so it can be sent to another process. Both sides of `plan` are ids."""

    tactics: type[Tactics[Any, Any]]
    plan: Plan
    state: State

    @property
    def party(self) -> list[Sheet]:
        return [find(self.state, Sheet, id) for id in self.plan.party or ()]

    @property
    def foes(self) -> list[Sheet]:
        return [find(self.state, Sheet, id) for id in self.plan.foes or ()]

    @property
    def assumptions(self) -> Iterator[Message]:
        return self.tactics.assumptions(self.state, self.plan)

    def fight(self, number: int) -> Bout:
        """Each fight has dice of its own, so a result does not depend on how the work was shared out."""
        play = Sandbox(self.state, drawing_from(random.Random(f"{self.plan.seed}/{number}")))
        sheets = [*self.party, *self.foes]
        for sheet in sheets:
            if sheet.veiled or not sheet.listed:
                bring_on(play, sheet)
        tactics = self.tactics(play, self.plan, sheets)
        tactics.open()
        first = last = tactics.round
        for _ in range(MOST_STEPS):
            ending = _ending(tactics)
            if ending is not Ending.UNFINISHED or tactics.round - first >= MOST_ROUNDS:
                break
            last = tactics.round
            tactics.step()
        else:
            ending = _ending(tactics)
        return Bout(ending, last - first + 1, tuple(tactics.fate(sheet.id) for sheet in sheets))


def _ending(tactics: Tactics[Any, Any]) -> Ending:
    party, foes = (any(tactics.able(tactics.sheet(id)) for id in side) for side in (tactics.party, tactics.foes))
    if party:
        return Ending.UNFINISHED if foes else Ending.VICTORY
    return Ending.DEFEAT if foes else Ending.WIPEOUT


def wilson(seen: int, tries: int) -> tuple[float, float]:
    """Wilson's 95 % interval, which stays honest at 0 % and 100 %."""
    square = _Z_95**2
    middle = (seen + square / 2) / (tries + square)
    reach = _Z_95 * sqrt(seen * (tries - seen) / tries + square / 4) / (tries + square)
    return (middle - reach if seen else 0.0), (middle + reach if seen < tries else 1.0)


@dataclass
class Tally:
    """The fights played so far. Its figures need at least one."""

    trial: Trial
    played: int = 0
    over: bool = False
    """No more will be played."""
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """Of the fights that ended."""
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    losses: Counter[int] = field(default_factory=Counter)
    """Fights, by how many of the party fell."""

    def add(self, bouts: Iterable[Bout]) -> None:
        party, foes = self.trial.plan.party or (), self.trial.plan.foes or ()
        for ending, rounds, fates in bouts:
            self.played += 1
            self.endings[ending] += 1
            if ending is not Ending.UNFINISHED:
                self.lengths[rounds] += 1
            self.fates.update(zip((*party, *foes), fates, strict=True))
            self.losses[sum(fate is not Fate.STANDING for fate in fates[: len(party)])] += 1

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.played)

    @property
    def chance(self) -> Fraction:
        return self.share(self.endings[Ending.VICTORY])

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.endings[Ending.VICTORY], self.played)

    def falls(self, id: str) -> Fraction:
        return 1 - self.share(self.fates[id, Fate.STANDING])

    def length_at(self, percentile: int) -> int | None:
        """The rounds within which that many in a hundred finished fights ended."""
        reached, finished = 0, self.lengths.total()
        for rounds in sorted(self.lengths):
            reached += self.lengths[rounds]
            if 100 * reached >= percentile * finished:
                return rounds
        return None
