"""An attack's odds, from the rule's own figures."""

from dataclasses import replace
from fractions import Fraction

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM, SeatId
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import State, find
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.aftermath import (
    fading,
    knock_out,
)
from tablee.games.scholar.rules.fights.attack_setup import Declared, Setup
from tablee.games.scholar.rules.fights.defences import usual_guard
from tablee.games.scholar.rules.fights.movement import (
    run_dice,
)
from tablee.games.scholar.rules.fights.order import fight_of
from tablee.games.scholar.rules.fights.salvos import Salvo, odds_to_hit, odds_to_wound
from tablee.games.scholar.rules.rolls.checks import bonus_dice, prepared
from tablee.games.scholar.rules.rolls.group_odds import Hail
from tablee.locales import msg

SHORT = Outcome("short", msg("scholar.attack.short"), -1, success=False)


def _odds_in_reach(attack: Declared, setup: Setup, state: State, seat: SeatId) -> Odds[Outcome | None]:
    ids, stats, blow = attack.aimed_at(setup.arm), setup.arm.stats, setup.blow
    if stats.area:
        ids = (attack.target, *(id for id, _ in setup.blasted))
    targets = tuple(sheet for id in ids if isinstance(sheet := state.get(id), Character))
    if attack.knocks_out(setup.arm):
        target = find(state, Character, attack.target)
        return odds_of(lambda play: knock_out(play, setup.attacker, target, blow), state)
    if setup.vehicle:
        return odds_to_hit(setup.to_hit.bare, Salvo())
    # Going further would give away a target's dodge, armour and Constitution. On a map, only the GM knows
    # everyone whom a blast reaches.
    if len(targets) < len(ids) or (stats.area and setup.line.mapped and seat != GM):
        return odds_to_hit(setup.to_hit.bare, attack.salvo(setup))
    defenders = attack.defences(setup, targets, prepared(fight_of, state, seat))
    guards = tuple(usual_guard(defences).attempt.bare for defences, _ in defenders if defences)
    if not stats.area:
        hails = tuple(Hail.on(target, blow) for target in targets)
        return odds_to_wound(setup.to_hit.bare, guards, attack.salvo(setup), hails)
    hails = tuple(
        Hail.on(target, *fading(blow, dict(setup.blasted).get(target.id, 0), stats.area, stats.shards))
        for target in targets
    )
    return odds_to_wound(setup.to_hit.bare, guards, None, hails)


def odds_of_attack(attack: Declared, state: State, seat: SeatId) -> Odds[Outcome | None]:
    """Without the rule's notes and writes: a sheet shows one for each target."""
    setup = prepared(attack.set_up, state, seat)
    odds = _odds_in_reach(attack, setup, state, seat)
    if not attack.runs_in(setup):
        return odds
    dice, needed = tuple(run_dice(setup.attacker, 1)), setup.gap - setup.before_dice
    arrives = odds_of(lambda play: play.stage(bonus_dice, dice)).chance(lambda metres: metres >= needed)
    outcomes: dict[Outcome | None, Fraction] = {key: arrives * each for key, each in odds.outcomes.items()}
    return replace(odds, outcomes=outcomes | {SHORT: 1 - arrives})
