"""What a tap on a token offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import Glance
from tablee.engine.maps.documents import Token
from tablee.engine.maps.tokens import shown_maps
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm
from tablee.games.scholar.rules.fights import battle_map
from tablee.games.scholar.rules.fights.movement import at_most, field_of, ground_left, locked_with, may_move, run_dice
from tablee.games.scholar.rules.fights.situation import Circumstance, Conditions, line_to, map_reading, reach_of
from tablee.games.scholar.rules.fights.volleys import largest_burst
from tablee.games.scholar.rules.units import decimal
from tablee.games.scholar.screens.seen import fight, table_of
from tablee.locales import Message, Text, msg
from tablee.table.views.sight import Sight

MOST_OFFERED = 4


@dataclass(frozen=True)
class Offer:
    fields: dict[str, Any]
    label: Text
    notes: tuple[Text, ...] = ()


def is_placed(sight: Sight, sheet: Character) -> bool:
    return field_of(table_of(sight), sheet, fight(sight)) is not None


def all_placed(sight: Sight, people: Iterable[Glance]) -> bool:
    return all(battle_map.on_battle_map(table_of(sight), who.id) for who in people)


def battle_map_shown(sight: Sight) -> bool:
    return any(map.scale <= battle_map.LARGEST_SQUARE for map in shown_maps(table_of(sight)))


def in_squares(sight: Sight, metres: int) -> float:
    return round(metres / next((map.scale for map in shown_maps(table_of(sight))), 1), 2)


def given_cover(sight: Sight, token: Token) -> Cover | None:
    return battle_map.shelter_of(table_of(sight), token)


def reading(sight: Sight, actor: Character, who: Glance) -> list[Message]:
    """Range and cover, for the first weapon that shoots."""
    line = line_to(table_of(sight), actor, who.id, actor.size, fight(sight), Conditions())
    if line.mapped and line.mapped.screened == battle_map.WHOLLY:
        return [msg("scholar.map.out_of_line")]
    gun = next((arm for arm in (actor.held, *actor.arsenal) if not arm.stats.melee), None)
    return list(map_reading(line, Conditions(), reach_of(actor, gun) if gun else None))


def _near(sight: Sight, who: Glance, metres: int) -> tuple[str, ...]:
    """Those in view within that distance of someone, whatever the walls."""
    table = table_of(sight)
    placed = battle_map.on_battle_map(table, who.id)
    others = ((each, battle_map.on_battle_map(table, each.id)) for each in sight.outlines(Character.kind))
    return tuple(
        each.name
        for each, at in others
        if placed and at and each.id != who.id and at[1] == placed[1]
        if battle_map.metres_apart(placed[0], at[0], at[1]) <= metres
    )


def _with_arm(sight: Sight, actor: Character, arm: Arm, who: Glance) -> list[Offer]:
    order = {"action": "scholar.attack", "character": actor.id, "target": who.id, "weapon": arm.key}
    table, under_way, stats, rounds = table_of(sight), fight(sight), arm.stats, actor.rounds(arm)
    between, map = battle_map.apart(table, actor.id, who.id), field_of(table, actor, under_way)
    if stats.melee:
        fighting = under_way and under_way.fighter(actor.id)
        short = between.to_contact - ground_left(actor, map) if between and map and fighting else 0
        if short <= 0:
            return [Offer(order, arm.label)]
        may_charge = may_move(actor, under_way) and short <= sum(die.die for die in run_dice(actor, 1))
        charge = Circumstance.CHARGE
        return [Offer(order | {"circumstances": [charge.value]}, arm.label, (charge.label,))] if may_charge else []
    if actor.magazine(arm).jam or (between and between.screened == battle_map.WHOLLY):
        return []
    if rounds == 0:
        reload = {"action": "scholar.reload", "character": actor.id, "weapon": arm.key}
        return [Offer(reload, arm.label, (msg("scholar.action.reload"),))]
    notes: tuple[Text, ...] = (f"{rounds}/{stats.capacity}",) if rounds else ()
    if names := stats.area and _near(sight, who, stats.area * stats.shards):
        notes += (msg("scholar.map.also_caught", names=names),)
    offers = [Offer(order, arm.label, notes)]
    if arm == actor.held and (die := largest_burst(actor, stats.cadence)):
        offers.append(Offer(order | {"burst": die}, arm.label, (msg("scholar.screen.burst", die=die),)))
    return offers


def attacks(sight: Sight, actor: Character, who: Glance) -> list[Offer]:
    """The weapon in hand first. A second of the same kind adds nothing."""
    arms = {arm.carried.edited(id=""): arm for arm in reversed((actor.held, *actor.arsenal))}
    ordered = sorted(arms.values(), key=lambda arm: (arm != actor.held, actor.arsenal.index(arm)))
    offers = [offer for arm in ordered for offer in _with_arm(sight, actor, arm, who)]
    if actor.level("projectile"):
        cast = {"action": "scholar.cast", "character": actor.id, "target": who.id, "spell": "projectile"}
        offers.insert(min(1, len(offers)), Offer(cast, msg("scholar.skill.projectile")))
    return offers[:MOST_OFFERED]


def ground(sight: Sight, sheet: Character) -> Message | None:
    """What is left of its move, on its turn."""
    under_way = fight(sight)
    map = field_of(table_of(sight), sheet, under_way) if under_way and under_way.fighter(sheet.id) else None
    if not (map and under_way and sheet.able) or under_way.current != sheet.id:
        return None
    left = ground_left(sheet, map)
    return msg("scholar.map.left", metres=decimal(left)) if left >= map.scale else msg("scholar.map.none_left")


def runs(sheet: Character) -> list[Offer]:
    """The faster paces that its tour still allows. Each is aimed at a square."""
    stance = sheet.stance
    if stance.moved or stance.acted >= stance.actions:
        return []
    paces = [Pace.FAST, Pace.MAXIMUM] if stance.fresh else [Pace.FAST]
    return [
        Offer(
            {"action": "scholar.move", "character": sheet.id, "pace": pace.value},
            msg("scholar.map.run_to" if pace is Pace.FAST else "scholar.map.sprint_to"),
            (
                f"+{pace.dice}d{sheet.speed_die} m",
                msg("scholar.map.takes_action" if pace is Pace.FAST else "scholar.map.takes_tour"),
            ),
        )
        for pace in paces
        if at_most(sheet, pace) is pace
    ]


def break_off(sight: Sight, sheet: Character) -> Offer | None:
    """Against those whom it is in melee with."""
    known = (sight.outline(id) for id in locked_with(table_of(sight), sheet, fight(sight)))
    foes = [who for who in known if who and not who.down]
    order = {"action": "scholar.disengage", "character": sheet.id, "foes": [who.id for who in foes]}
    return Offer(order, msg("scholar.screen.break_off"), tuple(who.name for who in foes)) if foes else None
