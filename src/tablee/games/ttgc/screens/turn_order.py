"""The fight and its turns, for one seat."""

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.combat.fight import Fight, Slot
from tablee.table.views.sight import Sight


def fight_of(sight: Sight) -> Fight | None:
    return sight.result_of(_fight_of)


def _fight_of(sight: Sight) -> Fight | None:
    fight = sight.documents.get("fight")
    if not isinstance(fight, Fight):
        return None
    # A player's excerpt is already down to those present.
    return fight.among(sight.all(Character)) if sight.is_gm else fight


def turns(sight: Sight, fight: Fight) -> list[tuple[Slot, Glance]]:
    outlined = ((slot, sight.outline(slot.character)) for slot in fight.slots)
    return [(slot, who) for slot, who in outlined if who]
