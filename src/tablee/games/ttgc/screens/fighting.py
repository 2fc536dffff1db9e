"""Whose turn it is, which token is in hand, and what a tap on another one does."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.screens.board import Cell, turns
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
    """A token stays in hand for one turn; then whoever plays is. `picked` is the turn and the id, joined by `|`."""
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


@dataclass(frozen=True)
class Tap:
    takes: str | None
    aims_at: str | None


def tap(sight: Sight, fight: Fight, cell: Cell, hero: Hero | None, mode: str) -> Tap:
    """A token is taken in hand, unless it is someone else's, or faces a fighter who can act: then it is aimed at."""
    held = hero.sheet.id if hero else None
    mine = [token.who.id for token in cell.tokens if token.who.id in sight.documents]
    takes = next((id for id in mine if id != held), held if mine else None)
    if hero is None or held in mine:
        return Tap(takes, None)
    target = cell.tokens[0].who
    can_act = not mode and (fight.free_slot(hero.sheet.id) or hero.sheet.openings)
    aimed = not mine or (can_act and target.npc != hero.sheet.npc)
    return Tap(takes, target.id if aimed else None)
