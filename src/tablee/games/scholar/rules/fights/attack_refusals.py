"""Why an attack cannot be made. All of it is checked before any die."""

from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import BURST_DICE, Trait
from tablee.games.scholar.rules.fights.attack_setup import Declared, Setup
from tablee.games.scholar.rules.fights.movement import (
    require_legs,
    require_room_to_move,
    run_dice,
)
from tablee.games.scholar.rules.fights.order import Fight, fight_of
from tablee.games.scholar.rules.fights.situation import (
    Circumstance,
    buckshot_damage,
    heed_the_map,
    line_to,
    two_handed,
    walled_in,
)
from tablee.games.scholar.rules.travel.vehicles import Zone
from tablee.locales import msg


def unaware(target: Character, attacker: Character, fight: Fight | None) -> bool:
    """From "Surprise". Of someone who is not fighting, the table is the judge."""
    fighter = fight and fight.fighter(target.id)
    unseen = attacker.hidden or attacker.under("sneaking") or not attacker.known_to(target.owner)
    return bool(not fighter or unseen or not target.able or (fighter.surprised and target.stance.fresh))


def refuse_the_impossible(attack: Declared, play: Play, setup: Setup, target: Character) -> None:
    attacker, arm, stats = setup.attacker, setup.arm, setup.arm.stats
    rounds, knocks = attacker.rounds(arm), attack.has(Circumstance.KNOCK_OUT)
    buckshot = stats.buckshot and attack.has(Circumstance.BUCKSHOT)
    fired = attacker.stance.fired.count(arm.key) if setup.fight else 0
    longest_run = setup.before_dice + sum(each.die for each in run_dice(attacker, 1))
    refused = {
        "jammed": attacker.magazine(arm).jam,
        "empty": rounds is not None and rounds < (attack.burst or attack.barrels),
        "too_big": stats.scale > attacker.size + two_handed(attacker, arm, attack),
        "no_burst": attack.burst and (attack.burst > stats.cadence or attack.burst not in (*BURST_DICE, 12)),
        "one_barrel": attack.barrels > 1 and (attack.burst or not arm.has(Trait.BARRELS)),
        "too_fast": stats.shots and fired >= stats.shots,
        "too_far": buckshot and buckshot_damage(setup.line.distance) is None,
        "no_charge": attack.charges(setup) and attacker.stance.defended,
        "out_of_reach": stats.melee and setup.fight and target.stance.disengaged,
        "not_in_contact": setup.gap > longest_run if attack.runs_in(setup) else not setup.within_a_walk,
        "no_vehicle": attack.has(Circumstance.AT_VEHICLE) and not setup.vehicle,
        "guns_destroyed": setup.mounted_on and setup.mounted_on.destroyed(Zone.WEAPONS),
        "melee_only": not stats.melee and (knocks or attack.feint or attack.heavy),
        "not_surprised": knocks and (setup.vehicle or not unaware(target, attacker, fight_of(play))),
        "no_roll_to_trade": knocks and (attack.feint or attack.heavy),
    }
    about_it = {
        "name": attacker.name,
        "weapon": arm.label,
        "target": target.name,
        "metres": setup.line.distance or 0,
    }
    for reason in (reason for reason, holds in refused.items() if holds):
        on_map = setup.map and reason == "not_in_contact"
        play.forbid(msg("scholar.map.too_far_to_strike" if on_map else f"scholar.refused.{reason}", **about_it))
    if attack.charges(setup):
        require_legs(play, attacker, Pace.FAST)


def refuse_by_the_map(attack: Declared, play: Play, setup: Setup, targets: tuple[Character, ...]) -> None:
    heed_the_map(play, setup.line, attack)
    if setup.arm.stats.melee:
        if setup.map and setup.gap:
            require_room_to_move(play, setup.attacker, setup.fight)
        near = setup.within_a_walk or attack.runs_in(setup)
        if setup.map and near and not attack.way_in(play, setup):
            key = "no_straight_line" if attack.runs_in(setup) else "no_way_in"
            play.forbid(msg(f"scholar.map.{key}", name=setup.attacker.name, target=targets[0].name))
        return
    for target in targets:
        if walled_in(line_to(play, setup.attacker, target.id, target.size, setup.fight, attack), attack):
            play.forbid(msg("scholar.map.no_line", name=setup.attacker.name, target=target.name))
