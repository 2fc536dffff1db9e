"""Whose turn it is, which fighter is in hand, and who is on which side."""

from collections.abc import Sequence
from typing import Any

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight
from tablee.games.ttgc.rules.scenes import Encounter
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.screens.turn_order import turns
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight

FATIGUE_WORTH_FOCUSING = 4


def playing(sight: Sight, fight: Fight) -> list[Glance]:
    return list({who.id: who for slot, who in turns(sight, fight) if slot in fight.now}.values())


def is_my_turn(sight: Sight, fight: Fight) -> bool:
    return not sight.is_gm and any(who.owner == sight.seat for who in playing(sight, fight))


def whose_turn(fight: Fight, names: Sequence[str], *, mine: bool = False) -> Message:
    if not names:
        return msg("ttgc.screen.gm_turn")
    if fight.now[0].group == EVERYONE:
        return msg("ttgc.screen.free_order")
    if mine:
        return msg("ttgc.screen.your_turn")
    return msg("ttgc.screen.turn_of", names=", ".join(names))


def turnless(sight: Sight, fight: Fight) -> list[Glance]:
    """The unconscious stay in the fight."""
    with_a_turn = {slot.character for slot in fight.slots}
    return [who for who in sight.outlines("character") if fight.fighter(who.id) and who.id not in with_a_turn]


def playable(sight: Sight, fight: Fight) -> list[str]:
    return [fighter.character for fighter in fight.fighters if fighter.character in sight.documents]


def in_hand(sight: Sight, fight: Fight, picked: str) -> str | None:
    """A fighter stays in hand for one turn; then whoever plays is. `picked` is the turn and the id, joined by `|`."""
    turn, _, held = picked.partition("|")
    mine = playable(sight, fight)
    if turn == fight.turn and held in mine:
        return held
    due = [slot.character for slot in fight.now if slot.character in mine]
    return next(iter(due + mine), None)


def efforts(hero: Hero, fight: Fight) -> dict[str, Stat]:
    """The actions on offer besides a technique, each with the stat that it tests."""
    sheet, offered = hero.sheet, {}
    fighter = fight.fighter(sheet.id)
    if hero.on(Addon.GRID) and fighter and not fighter.halted:
        offered["sprint"] = Stat.AGILITE
    if hero.on(Addon.ENDURANCE) and max(sheet.fp, sheet.fm) >= FATIGUE_WORTH_FOCUSING:
        offered["concentrate"] = Stat.ESPRIT
    return offered


def ready_to_fight(sight: Sight) -> list[str]:
    """Those whom a new fight is offered for: not the fallen, nor those whom the fog hides from every player."""
    return [sheet.id for sheet in sight.all(Character) if not sheet.down and sheet.in_sight_of != ()]


def side_of(encounter: Encounter, id: str) -> str:
    if id in encounter.bystanders:
        return "bystanders"
    return "allies" if id in encounter.allies else "foes"


def change_of_side(encounter: Encounter, cast: Sequence[str], id: str, side: str) -> dict[str, Any]:
    sides = {each: side_of(encounter, each) for each in cast} | {id: side}
    values = {name: [each for each in cast if sides[each] == name] for name in ("allies", "bystanders")}
    return {"action": "edit", "document": encounter.id, "values": values}
