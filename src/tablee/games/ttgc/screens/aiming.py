"""Who can be aimed at, and with what."""

from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import Glance
from tablee.engine.overlay import Overlay
from tablee.errors import NotFound
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import DOWN
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.combat import attack
from tablee.games.ttgc.rules.combat.fight import turn_obstacle
from tablee.games.ttgc.rules.combat.places import gap, out_of_reach, within_area
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.screens.turn_order import fight_of
from tablee.locales import Message, Text, is_known, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Chance, Screen, Viewpoint


def technique_keyed(hero: Hero, key: str) -> Technique:
    return next((each for each in hero.usable if each.key == key), attack.PLAIN_ATTACK)


def name_of(technique: Technique) -> Text:
    return msg("ttgc.screen.plain_attack") if technique.key == attack.PLAIN_ATTACK.key else technique.name


def in_short(obstacle: Message) -> Message:
    """For a button with room for three words."""
    key = f"ttgc.short.{obstacle.key.rpartition('.')[2]}"
    return Message(key, obstacle.args) if is_known(key) else obstacle


def hindrance(sight: Sight, hero: Hero) -> Message | None:
    """Why it cannot act at all just now."""
    fight, sheet = fight_of(sight), hero.sheet
    late = turn_obstacle(sheet, fight) if fight and fight.fighter(sheet.id) and not sheet.openings else None
    return hero.helpless or late


def targets(sight: Sight, hero: Hero, technique: Technique) -> list[tuple[Glance, int | None]]:
    """Each with its distance; the likeliest first."""
    fight, me, table = fight_of(sight), hero.sheet, Overlay(sight.documents)
    fighting = fight if fight and fight.fighter(me.id) else None
    known = (each for each in sight.outlines("character") if not fighting or fighting.fighter(each.id))
    listed = [(each, gap(table, hero, each.id)) for each in known if each.id != me.id or not technique.hostile]
    return sorted(
        listed, key=lambda pair: ((pair[0].npc == me.npc) == technique.hostile, pair[0].condition == DOWN, pair[1] or 0)
    )


def barred(sight: Sight, hero: Hero, target: str, technique: Technique, reach: int | None) -> Message | None:
    """Why the map puts a target out of reach, in a few words."""
    measured = reach is not None or technique.hostile
    obstacle = out_of_reach(Overlay(sight.documents), hero, target, "", reach) if measured else None
    if obstacle is None:
        return None
    return msg("ttgc.screen.walled_off" if obstacle.key == "ttgc.refused.walled_off" else "ttgc.screen.too_far")


def bystanders(sight: Sight, hero: Hero, technique: Technique, target: str) -> list[Glance]:
    """Who else its area would catch, of those whom this seat sees."""
    if not (technique.area and hero.on(Addon.GRID)):
        return []
    spared = (target, hero.sheet.id) if technique.hostile else (target,)
    others = {each.id: each for each in sight.outlines("character") if each.id not in spared}
    return [others[id] for id in within_area(Overlay(sight.documents), others, (target,), technique.area)]


@dataclass(frozen=True)
class Strike:
    technique: Technique
    payload: dict[str, Any]
    obstacle: Message | None
    chance: Chance | None
    bystanders: list[Glance]


@dataclass(frozen=True)
class Aim:
    target: Glance
    distance: int | None
    strikes: list[Strike]


def aim(sight: Sight, hero: Hero, id: str) -> Aim:
    """Attacks for the other side and help for one's own; what can be used comes first."""
    target = next((each for each in sight.outlines("character") if each.id == id), None)
    if target is None:
        raise NotFound("table.error.gone")
    distance, screen = gap(Overlay(sight.documents), hero, id), Screen(sight, Viewpoint())
    hostile = target.npc != hero.sheet.npc or any(opening.against == id for opening in hero.sheet.openings)

    def strike(technique: Technique) -> Strike:
        key = "" if technique is attack.PLAIN_ATTACK else technique.key
        payload = {"action": "ttgc.use", "character": hero.sheet.id, "technique": key, "targets": [id]}
        obstacle = next(attack.obstacles(hero, technique), barred(sight, hero, id, technique, technique.reach))
        chance = None if obstacle else screen.chance_of(payload)
        return Strike(technique, payload, obstacle, chance, bystanders(sight, hero, technique, id))

    strikes = (strike(each) for each in (*hero.usable, attack.PLAIN_ATTACK) if each.hostile == hostile)
    return Aim(target, distance, sorted(strikes, key=lambda each: each.obstacle is not None))
