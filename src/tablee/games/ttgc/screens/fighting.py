"""Whose turn it is, what is left of it, and who is on which side."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import DOWN, Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight, Slot
from tablee.games.ttgc.rules.combat.grid import moves_left
from tablee.games.ttgc.rules.scenes import Encounter
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.screens.turn_order import fight_of, turns
from tablee.locales import Message, msg
from tablee.plugin.awaited import Awaited
from tablee.table.views.sight import Sight
from tablee.web.ui.order import Order, Turn

FATIGUE_WORTH_FOCUSING = 4


def playing(sight: Sight, fight: Fight) -> list[Glance]:
    return list({who.id: who for slot, who in turns(sight, fight) if slot in fight.now}.values())


def whose_turn(fight: Fight, names: Sequence[str], *, mine: bool = False, acted: bool = False) -> Message:
    if not names:
        return msg("ttgc.screen.gm_turn")
    if fight.now[0].group == EVERYONE:
        return msg("ttgc.screen.free_order")
    if mine:
        return msg("ttgc.screen.acted" if acted else "ttgc.screen.your_turn")
    return msg("ttgc.screen.plays", names=", ".join(names), count=len(names))


def turnless(sight: Sight, fight: Fight) -> list[Glance]:
    """The unconscious stay in the fight."""
    with_a_turn = {slot.character for slot in fight.slots}
    return [who for who in sight.outlines("character") if fight.fighter(who.id) and who.id not in with_a_turn]


def order_of_play(sight: Sight) -> Order | None:
    fight = fight_of(sight)
    if fight is None:
        return None

    def line(slot: Slot, who: Glance) -> Turn:
        if slot.group == EVERYONE:
            return Turn(who, "done" if slot.spent or slot.done else "")
        rank = slot.position if who.id in sight.documents else None
        return Turn(who, "done" if slot.done else "now" if slot in fight.now else "", rank)

    lines = (*starmap(line, turns(sight, fight)), *(Turn(who, "down") for who in turnless(sight, fight)))
    return Order(msg("ttgc.round", round=fight.round), lines, fight.turn, msg("ttgc.means.place"))


def awaited(sight: Sight) -> Iterator[Awaited]:
    """With no turn order, or once an action is sealed, nobody waits for whoever has acted."""
    fight = fight_of(sight)
    if fight is None:
        return
    together = len(fight.now) > 1 or any(slot.group == EVERYONE for slot in fight.now)
    for who in playing(sight, fight):
        if fight.free_slot(who.id) or not together:
            why = msg("ttgc.screen.turn_of", names=who.name)
            yield Awaited(who.owner, f"turn-{fight.turn}-{who.id}", msg("ttgc.screen.your_turn"), why)


class Left(NamedTuple):
    """Of a turn."""

    actions: int
    squares: int

    @property
    def text(self) -> Message:
        key = ("both" if self.squares else "action") if self.actions else ("move" if self.squares else "nothing")
        return msg(f"ttgc.left.{key}", actions=self.actions, squares=self.squares)


def left_to(hero: Hero, fight: Fight) -> Left:
    id, fighter = hero.sheet.id, fight.fighter(hero.sheet.id)
    free = sum(slot.character == id and not slot.spent for slot in fight.now) + len(hero.sheet.openings)
    squares = moves_left(hero, fighter) if fighter and hero.on(Addon.GRID) else 0
    return Left(0 if hero.helpless else free, squares)


def outsiders(sight: Sight, fight: Fight) -> list[Glance]:
    return [who for who in sight.outlines("character") if not fight.fighter(who.id)]


def has_fallen_foes(sight: Sight, fight: Fight) -> bool:
    return any(who.npc for who in turnless(sight, fight) if who.condition == DOWN)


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
