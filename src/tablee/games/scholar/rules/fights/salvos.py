"""How many hits an attack makes, on whom, and its odds ("Le tir en rafale", "Explosions")."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Part, Role, Spot, shown
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play
from tablee.games.scholar.rules.fights.combat import HIT, MISS, after_defence
from tablee.games.scholar.rules.fights.damage import MARGIN_PER_STEP
from tablee.games.scholar.rules.health.wounds import outcome_of
from tablee.games.scholar.rules.rolls.checks import PASS_MARK, Attempt, Mark, foresee
from tablee.games.scholar.rules.rolls.group_odds import Hail, worst_wound
from tablee.locales import msg


def burst_hits(face: int, margin: int, recoil: int, rounds: int) -> int:
    return max(1, min(rounds, -((recoil - face - margin) // 2)))


def spread(hits: int, targets: int, spacing: int) -> list[int]:
    """Each full 2 m between neighbours costs a hit; the rest are dealt in turn, the first target keeping one."""
    left = max(1, hits - (targets - 1) * (spacing // 2))
    return [(left + targets - 1 - index) // targets for index in range(targets)]


@dataclass(frozen=True)
class Salvo:
    """What leaves the weapon: a `burst` with its cadence die, or else a shot from each barrel."""

    burst: int = 0
    barrels: int = 1
    recoil: int = 0
    set_aside: int = 0
    targets: int = 1
    spacing: int = 0
    wasted: int = 0
    """The hits lost between targets, where a map gives each gap in place of one `spacing`."""


def count_hits(
    play: Play, salvo: Salvo, margin: int, by: SeatId = GM, audience: Audience = None, told: Audience = None
) -> tuple[tuple[int, ...], int]:
    """Each target's hits, and the steps of margin on each. `told` are those who see every target."""
    steps = margin // MARGIN_PER_STEP
    if not salvo.burst:
        return (salvo.barrels,) * salvo.targets, steps
    steps = min(steps, salvo.set_aside)
    margin -= steps * MARGIN_PER_STEP
    (face,) = play.roll(msg("scholar.die.cadence"), salvo.burst, by=by)
    hits = burst_hits(face, margin, salvo.recoil, salvo.burst)
    parts = (
        Part(msg("scholar.die.cadence"), face),
        Part(msg("scholar.damage.margin"), margin),
        *([Part(msg("scholar.burst.recoil"), -salvo.recoil)] if salvo.recoil else []),
    )
    caption = msg("scholar.burst.landed", hits=hits, rounds=salvo.burst)
    play.say(Note(caption, audience=audience, dice=shown(salvo.burst, (face,)), parts=parts, spot=Spot.THROW))
    tell(play, Role.DETAIL, "scholar.burst.hits", to=audience, hits=hits, rounds=salvo.burst)
    shares = tuple(spread(hits - salvo.wasted, salvo.targets, salvo.spacing))
    if salvo.targets > 1:
        tell(play, Role.DETAIL, "scholar.burst.spread", to=told, lost=hits - sum(shares), shares=shares)
    return shares, steps


def _best_defence(play: Play, guards: tuple[Attempt, ...]) -> int:
    if not guards:
        return PASS_MARK - 1
    return max(play.stage(foresee, guards[0]).total, play.stage(_best_defence, guards[1:]))


def _margin_left(play: Play, to_hit: Attempt, guards: tuple[Attempt, ...]) -> int | None:
    hit = play.stage(foresee, to_hit)
    if hit.succeeded:
        hit = after_defence(hit, Mark(0, play.stage(_best_defence, guards)))
    return hit.margin if hit.succeeded else None


def hits_of(
    play: Play, to_hit: Attempt, guards: tuple[Attempt, ...], salvo: Salvo
) -> tuple[tuple[int, ...], int] | None:
    margin = play.stage(_margin_left, to_hit, guards)
    return None if margin is None else count_hits(play, salvo, margin)


@lru_cache(maxsize=512)
def odds_to_hit(to_hit: Attempt, salvo: Salvo) -> Odds[Outcome | None]:
    """Before any defence, and so from the attacker's own figures."""

    def outcome(play: Play) -> Outcome:
        landed = play.stage(hits_of, to_hit, (), salvo)
        if landed is None:
            return MISS
        count = sum(landed[0])
        return Outcome(str(count), msg("scholar.odds.bullets", count=count), count, True) if salvo.burst else HIT

    return odds_of(outcome)


@lru_cache(maxsize=512)
def odds_to_wound(
    to_hit: Attempt, guards: tuple[Attempt, ...], salvo: Salvo | None, hails: tuple[Hail, ...]
) -> Odds[Outcome | None]:
    """The worst wound among the targets. With no `salvo` it is a blast, whose hits the margin does not change."""

    def outcome(play: Play) -> Outcome:
        if salvo is None:
            missed = play.stage(_margin_left, to_hit, guards) is None
            return MISS if missed else outcome_of(worst_wound(play, *hails))
        landed = play.stage(hits_of, to_hit, guards, salvo)
        if landed is None:
            return MISS
        shared = (replace(hail, hits=hits, steps=landed[1]) for hail, hits in zip(hails, landed[0], strict=True))
        return outcome_of(worst_wound(play, *shared))

    return odds_of(outcome)
