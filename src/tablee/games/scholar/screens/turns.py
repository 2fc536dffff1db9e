"""The order of play, as one seat sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tablee.engine.documents import Glance, Sheet
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fight, Runner, rank
from tablee.games.scholar.screens import seen
from tablee.locales import msg
from tablee.plugin.awaited import Awaited
from tablee.table.views.sight import Sight
from tablee.web.ui.order import Order, Turn
from tablee.web.ui.screen import Screen


@dataclass(frozen=True)
class Place:
    """One line of the order of play. The rank is for those who may read the sheet."""

    who: Glance
    sheet: Character | None
    rank: int | None


def lineup(sight: Sight, fight: Fight) -> list[Place]:
    known = {each.id: each for each in sight.outlines("character")}
    # A player's copy of the fight is already in order.
    fighters = [each for each, _ in fight.ordered(sight.documents)] if sight.is_gm else fight.fighters
    places = []
    for fighter in (each for each in fighters if each.character in known):
        sheet = sight.documents.get(fighter.character)
        sheet = sheet if isinstance(sheet, Character) else None
        places.append(Place(known[fighter.character], sheet, rank(fighter, sheet) if sheet else None))
    return places


def playing(sight: Sight, fight: Fight) -> Place | None:
    """None when it is someone whom this seat does not know of."""
    return next((place for place in lineup(sight, fight) if place.who.id == fight.current), None)


def turn_state(fight: Fight, who: Glance) -> Literal["now", "done", "down", ""]:
    if who.down:
        return "down"
    if who.id == fight.current:
        return "now"
    return "done" if who.id in fight.done else ""


def order_of_play(sight: Sight) -> Order | None:
    fight = seen.fight(sight)
    if fight is None:
        return None
    turns = []
    for place in lineup(sight, fight):
        state = turn_state(fight, place.who)
        waits = not state and place.who.id in fight.delayed
        turns.append(Turn(place.who, state, place.rank, msg("scholar.screen.waits") if waits else ""))
    title = msg("scholar.order.chase" if fight.runners else "scholar.order.fight", tour=fight.tour)
    return Order(title, tuple(turns), f"{fight.tour}-{fight.current}", msg("scholar.means.rank"))


def up_next(sight: Sight, fight: Fight) -> Glance | None:
    """As far as this seat can tell. None when the tour ends first."""
    waiting = (place.who for place in lineup(sight, fight) if not turn_state(fight, place.who))
    return min(waiting, key=lambda who: (who.id not in fight.eager, who.id in fight.delayed), default=None)


def awaited(sight: Sight) -> Iterator[Awaited]:
    fight = seen.fight(sight)
    who = sight.outline(fight.current) if fight and fight.current else None
    if fight and who:
        # One who delays is called again when the turn comes back.
        key = f"turn-{fight.tour}-{who.id}-{who.id in fight.delayed}"
        yield Awaited(who.owner, key, msg("scholar.turn.yours"), msg("scholar.turn.whose", name=who.name))


def runner_of(fight: Fight, id: str) -> Runner | None:
    return next((runner for runner in fight.runners if runner.character == id), None)


def may_delay(fight: Fight, sheet: Character) -> bool:
    """Once a tour, and before doing anything."""
    runner = runner_of(fight, sheet.id)
    moved = runner is not None and runner.moved_in == fight.tour
    return sheet.id not in fight.delayed and sheet.stance.fresh and not moved


def may_step_in(screen: Screen, fight: Fight) -> list[Sheet]:
    """This seat's own characters who kept their turn for later."""
    waiting = set(fight.delayed) - {fight.current, *fight.done, *fight.eager}
    return [sheet for sheet in screen.sheets if sheet.owner == screen.sight.seat and sheet.id in waiting]


def bystanders(sight: Sight, fight: Fight | None) -> list[Character]:
    fighting = {fighter.character for fighter in fight.fighters} if fight else set()
    return [sheet for sheet in seen.living(sight) if sheet.id not in fighting]
