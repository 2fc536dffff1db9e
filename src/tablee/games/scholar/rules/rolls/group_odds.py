"""Odds that take more than one test: several hits on one body, or several people trying at once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from tablee.engine.actions import Outcome
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play
from tablee.games.scholar.rules.character.conditions import Severity, Wound, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.damage import Blow, Body, deal_damage
from tablee.games.scholar.rules.health.wounds import dazing, deadly_malus
from tablee.games.scholar.rules.rolls.checks import Attempt, odds_for
from tablee.locales import msg

_SCRATCH = Wound(severity=Severity.SUPERFICIAL)


@dataclass(frozen=True)
class Hail:
    """Hits on one body, in numbers alone, so that equal ones share their odds."""

    blow: Blow
    body: Body
    hits: int = 1
    steps: int = 0
    room: int = 4
    """The further malus that kills, and so drops the remaining hits."""
    scratched: bool = False
    """A superficial wound is waiting for its pair."""

    @classmethod
    def on(cls, target: Character, blow: Blow, hits: int = 1, *, armoured: bool = True) -> "Hail":
        scratches = sum(wound.severity is Severity.SUPERFICIAL for wound in target.wounds)
        body = replace(Body.of(target, armoured=armoured), audience=None)
        room = deadly_malus(target) - wound_malus(target.wounds)
        return cls(blow.bare, body, hits, 0, room, bool(scratches % 2))


def one_hit(play: Play, blow: Blow, body: Body, steps: int) -> tuple[Wound, ...]:
    wound = deal_damage(play, blow, body, steps)
    if wound is None:
        return ()
    placeless = Wound(severity=wound.severity)
    return dazing(placeless) if blow.stuns else (placeless,)


def _worst_degree(play: Play, hails: tuple[Hail, ...]) -> int:
    if not hails:
        return -1
    hail, others = hails[0], hails[1:]
    if not hail.hits:
        return play.stage(_worst_degree, others)
    taken = play.stage(one_hit, hail.blow, hail.body, hail.steps)
    degree = taken[0].severity.degree if taken else -1
    if degree == Severity.MORTAL.degree:
        return degree
    room = hail.room - wound_malus((_SCRATCH, *taken) if hail.scratched else taken)
    if room > 0 and hail.hits > 1:
        scratched = hail.scratched != (taken == (_SCRATCH,))
        others = (replace(hail, hits=hail.hits - 1, room=room, scratched=scratched), *others)
    return max(degree, play.stage(_worst_degree, others))


def worst_wound(play: Play, *hails: Hail) -> Wound | None:
    """The worst of what `batter` would record, for odds alone."""
    degree = play.stage(_worst_degree, hails)
    return Wound(severity=list(Severity)[degree]) if degree >= 0 else None


@lru_cache(maxsize=512)
def wound_odds(hail: Hail, outcome: Callable[[Wound | None], Outcome]) -> Odds[Outcome | None]:
    return odds_of(lambda play: outcome(worst_wound(play, hail)))


def successes_among(attempts: Iterable[Attempt]) -> Odds[Outcome | None]:
    """How many of several separate tests succeed."""
    counts = [Fraction(1)]
    for attempt in attempts:
        chance = odds_for(attempt).chance(lambda outcome: bool(outcome and outcome.success))
        pairs = zip([*counts, Fraction(0)], [Fraction(0), *counts], strict=True)
        counts = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    said = (msg("scholar.odds.out_of", passed=count, count=len(counts) - 1) for count in range(len(counts)))
    return Odds({Outcome(str(count), text, count, bool(count)): counts[count] for count, text in enumerate(said)})
