"""What the screens of a fight or a chase offer: hands, distances, and who rides what."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablee.engine.documents import Glance
from tablee.games.scholar.rules.catalogue import SKILLS, Pace, label
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Item
from tablee.games.scholar.rules.fights.battle_map import CONTACT, apart
from tablee.games.scholar.rules.fights.hands import best_shield, blades_of, second_weapon, shield_on_arm
from tablee.games.scholar.rules.fights.movement import at_most, distance_to, field_of, ground_left, may_move, walk_left
from tablee.games.scholar.rules.travel.vehicles import RIDES, garage
from tablee.games.scholar.screens import seen
from tablee.locales import Language, Message, Text, msg, translate
from tablee.table.views.sight import Sight


def grips(sheet: Character) -> list[tuple[Message, dict[str, Any]]]:
    """The other ways to fill the off hand, each with the fields of its declaration."""
    blades, second = blades_of(sheet), second_weapon(sheet)
    first = sheet.held if sheet.held in blades else next(iter(blades), None)
    offered: list[tuple[Message, dict[str, Any]]] = [
        (msg("scholar.screen.pair_with", weapon=arm.label), {"second_weapon": arm.key})
        for arm in blades
        if arm not in (first, second)
    ]
    if second:
        offered.append((msg("scholar.screen.one_weapon"), {"two_weapons": False}))
    if shield_on_arm(sheet):
        offered.append((msg("scholar.screen.sling"), {"shield": False}))
    elif best_shield(sheet) and (second or sheet.stance.slung):
        offered.append((msg("scholar.screen.raise_shield"), {"shield": True}))
    return offered


def placed(sight: Sight, sheet: Character, people: Sequence[Glance]) -> list[tuple[str, Text]]:
    """Those whose distance is known, so that a move can change it."""
    distances = ((who, distance_to(seen.table_of(sight), sheet, who.id, seen.fight(sight))) for who in people)
    return [
        (who.id, msg("scholar.qualified", what=who.name, detail=msg("scholar.move.metres", metres=metres)))
        for who, metres in distances
        if metres is not None
    ]


def beyond_reach(sight: Sight, sheet: Character, arm: Arm, who: Glance) -> bool:
    fight = seen.fight(sight)
    if not (arm.stats.melee and fight and fight.fighter(sheet.id)):
        return False
    table = seen.table_of(sight)
    if (map := field_of(table, sheet, fight)) and (between := apart(table, sheet.id, who.id)):
        return between.to_contact > ground_left(sheet, map)
    return (distance_to(seen.table_of(sight), sheet, who.id, fight) or 0) > CONTACT + walk_left(sheet, fight)


def gaps(sight: Sight, sheet: Character, arm: Arm, foes: Sequence[Glance]) -> list[tuple[Glance, dict[str, Any]]]:
    """A run towards each group of foes that a blow cannot reach. It is flat out when that gives nothing up."""
    fight, stance = seen.fight(sight), sheet.stance
    if not may_move(sheet, fight) or stance.acted >= stance.actions:
        return []
    groups: dict[int | None, Glance] = {}
    for who in (who for who in foes if beyond_reach(sight, sheet, arm, who)):
        groups.setdefault(distance_to(seen.table_of(sight), sheet, who.id, fight), who)
    pace = at_most(sheet, Pace.MAXIMUM if stance.fresh and stance.actions + stance.defences == 1 else Pace.FAST)
    order = {"action": "scholar.move", "character": sheet.id, "pace": pace.value}
    return [(who, order | {"target": who.id}) for who in groups.values()]


def own_rides(sheet: Character) -> list[tuple[str, Text]]:
    rides: list[tuple[str, Text]] = []
    for thing, sample, _ in garage(sheet):
        name = sheet.name_of(thing)
        if not isinstance(thing, Item):
            name = msg("scholar.screen.ride_from", ride=label("ride", sample), good=name)
        rides.append((f"{sample}@{thing.id}", name))
    return rides


def sample_rides(sight: Sight, sheet: Character) -> list[str]:
    """The era's, but for those that it owns."""
    owned, rules = {sample for _, sample, _ in garage(sheet)}, seen.rules_in(sight)
    return [key for key, ride in RIDES.items() if key not in owned and rules.offers(SKILLS[ride.skill].era)]


def era_rides(sight: Sight, chosen: str | None) -> list[tuple[str, Message]]:
    rules = seen.rules_in(sight)
    return [
        (key, label("ride", key))
        for key, ride in RIDES.items()
        if key == chosen or rules.offers(SKILLS[ride.skill].era)
    ]


def ride_names(language: Language) -> dict[str, str]:
    return {key: translate(label("ride", key), language) for key in RIDES}


def chase_order(fields: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """The set-up form as an action. A role is `flee`, `pursue`, or the driver whose passenger one is."""
    rows = [row for row in fields.get("rows", ()) if isinstance(row, dict)]
    entrants = []
    for row in (row for row in rows if row.get("role") in ("flee", "pursue")):
        ride, _, belonging = str(row.get("ride", "")).partition("@")
        mount: dict[str, str | None] = {"vehicle": ride or None}
        if ride in names:
            number = belonging.partition("#")[2]
            mount = {"sample": ride, "belonging": belonging, "vehicle_name": f"{names[ride]} {number}"}
        riders = [other.get("character") for other in rows if other.get("role") == row.get("character")]
        entrants.append(
            {"character": row.get("character"), "fleeing": row["role"] == "flee", "passengers": riders, **mount}
        )
    return {name: value for name, value in fields.items() if name != "rows"} | {
        "action": "scholar.chase",
        "entrants": entrants,
    }
