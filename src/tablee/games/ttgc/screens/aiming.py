"""Who can be aimed at, and with what."""

from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import Glance
from tablee.errors import NotFound
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import DOWN
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.combat import attack
from tablee.games.ttgc.rules.combat.fight import turn_obstacle
from tablee.games.ttgc.rules.combat.grid import gap
from tablee.games.ttgc.screens.board import fight_of
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Chance, Screen, Viewpoint


def technique_keyed(hero: Hero, key: str) -> Technique:
    return next((each for each in hero.usable if each.key == key), attack.PLAIN_ATTACK)


def hindrance(sight: Sight, hero: Hero) -> Message | None:
    """Why it cannot act at all just now."""
    fight, sheet = fight_of(sight), hero.sheet
    late = turn_obstacle(sheet, fight) if fight and fight.fighter(sheet.id) and not sheet.openings else None
    return hero.helpless or late


def targets(sight: Sight, hero: Hero, technique: Technique) -> list[tuple[Glance, int | None]]:
    """Each with its distance; the likeliest first."""
    fight, me = fight_of(sight), hero.sheet
    fighting = fight if fight and fight.fighter(me.id) else None
    known = (each for each in sight.outlines("character") if not fighting or fighting.fighter(each.id))
    listed = [(each, gap(hero, fight, each.id)) for each in known if each.id != me.id or not technique.hostile]
    return sorted(
        listed, key=lambda pair: ((pair[0].npc == me.npc) == technique.hostile, pair[0].condition == DOWN, pair[1] or 0)
    )


@dataclass(frozen=True)
class Strike:
    technique: Technique
    payload: dict[str, Any]
    obstacle: Message | None
    chance: Chance | None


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
    distance, screen = gap(hero, fight_of(sight), id), Screen(sight, Viewpoint())
    hostile = target.npc != hero.sheet.npc or any(opening.against == id for opening in hero.sheet.openings)

    def strike(technique: Technique) -> Strike:
        key = "" if technique is attack.PLAIN_ATTACK else technique.key
        payload = {"action": "ttgc.use", "character": hero.sheet.id, "technique": key, "targets": [id]}
        far = distance is not None and technique.reach is not None and distance > technique.reach
        obstacle = next(attack.obstacles(hero, technique), msg("ttgc.screen.too_far") if far else None)
        return Strike(technique, payload, obstacle, None if obstacle else screen.chance_of(payload))

    strikes = (strike(each) for each in (*hero.usable, attack.PLAIN_ATTACK) if each.hostile == hostile)
    return Aim(target, distance, sorted(strikes, key=lambda each: each.obstacle is not None))
