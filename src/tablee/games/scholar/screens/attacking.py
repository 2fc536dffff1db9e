"""What the forms of an attack and of a volley show, as they are set."""

from collections.abc import Mapping
from typing import Any

from tablee.engine.documents import GM
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import BURST_DICE, Arm
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.fights.volleys import ready
from tablee.games.scholar.rules.witnesses import (
    in_view,
)
from tablee.games.scholar.screens.seen import fight, living
from tablee.games.scholar.screens.typed import number
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight


def arm_chosen(sheet: Character, form: Mapping[str, Any]) -> Arm:
    return next((arm for arm in sheet.arsenal if arm.key == form.get("weapon")), sheet.held)


def worth_taking(sheet: Character, arm: Arm) -> bool:
    """Whether having it in hand changes anything before it is used: parries, or the order of play."""
    return arm.key != sheet.held.key and (arm.stats.melee or arm.stats.initiative != sheet.held.stats.initiative)


def bursts(cadence: int) -> list[int]:
    return [die for die in (*BURST_DICE, 12) if die <= cadence]


def badges(form: Mapping[str, Any]) -> list[Message]:
    """The options that stay set in the folded menu."""
    in_force = {
        "scholar.field.modifier": form.get("modifier", "0") != "0",
        "table.field.real_dice": form.get("real_dice"),
        "scholar.field.darkness": number(form.get("darkness"), 0),
        "scholar.field.intent": form.get("intent", "harm") != "harm",
        "scholar.field.circumstances": form.get("circumstances"),
        "scholar.field.engaged": number(form.get("engaged"), 0),
        "scholar.field.set_aside": number(form.get("set_aside"), 0),
        "scholar.screen.speed": form.get("own_speed") or form.get("target_speed"),
    }
    return [msg(key) for key, value in in_force.items() if value]


def _joins_in(sheet: Character, fight: Fight) -> bool:
    fighter = fight.fighter(sheet.id)
    if not fighter or sheet.id in fight.done or not ready(sheet, fight):
        return False
    if sheet.id == fight.current:
        return True
    if not in_view(sheet) or sheet.owner != GM:
        return False
    current = fight.fighter(fight.current)
    return not (current and current.squad) or fighter.squad == current.squad


def shooters(sight: Sight) -> list[Character]:
    """The PNJ who is playing, and those of its squad who can still fire. With no squad, all the GM's who can."""
    under_way = fight(sight)
    return [each for each in living(sight) if each.npc and under_way and _joins_in(each, under_way)]
