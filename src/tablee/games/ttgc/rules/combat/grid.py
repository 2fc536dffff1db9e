"""Walking and sprinting in a fight ("Règle de déplacement")."""

from tablee.engine.actions import Action, Outcome, Rolling
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Coordinate, Map, Token
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.paths import Ground, Route
from tablee.engine.maps.rules import MapRules
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, lore_of, refreshed
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Shift, Stat
from tablee.games.ttgc.rules.combat.fight import (
    Fight,
    Fighter,
    aware_of,
    edit_fighter,
    fight_for,
    fight_of,
    go_ahead,
    spend_action,
)
from tablee.games.ttgc.rules.combat.places import column_name, distance, square_name, tell_where
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.rolls.checks import Situations, Trial, check
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.settings import Addon, Rules, require
from tablee.locales import Text, msg

PACES = {Result.SUCCESS: 4, Result.CRITICAL_SUCCESS: 5, Result.SUPER_CRITICAL_SUCCESS: 6}


def moves_left(hero: Hero, fighter: Fighter) -> int:
    return 0 if fighter.halted or hero.helpless else max(0, -(-hero.move * fighter.pace // 2) - fighter.walked)


def advance(play: Play, id: str, route: Route, role: Role) -> Route:
    """Walk, and tell those who see them arrive. How far they came would say where they were hiding."""
    was_unseen = play.get(Character, id).veiled
    walked = moving.walk(play, id, route)
    key = "ttgc.grid.placed" if was_unseen else "ttgc.grid.moves"
    tell_where(play, id, role, key, square=square_name(walked.end), count=walked.steps)
    if walked.end != route.end:
        tell_where(play, id, Role.CHANGE, "ttgc.grid.stopped")
    return walked


def _on_board(play: Play, hero: Hero) -> tuple[Fight, Fighter]:
    require(play, hero.rules, Addon.GRID)
    fight = fight_for(play, hero.sheet)
    fighter = fight.fighter(hero.sheet.id) if fight else None
    if not (fight and fighter):
        raise Conflict("ttgc.refused.not_fighting", name=hero.sheet.name)
    return fight, fighter


class Move(CombatDeed):
    """`x` and `y` count from 0, from the top left."""

    action = "ttgc.move"

    x: Coordinate
    y: Coordinate

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet, square = hero.sheet, (self.x, self.y)
        fight, fighter = _on_board(play, hero)
        route = Ground(play, sheet.id, play.seat, diagonals=False).route(square)
        if route is None or not route.steps:
            raise BadInput("ttgc.refused.square", square=square_name(square))
        if hero.helpless:
            play.forbid(hero.helpless)
        elif not fight.playing(sheet.id):
            play.forbid(msg("ttgc.refused.not_turn", name=sheet.name))
        elif fighter.halted:
            play.forbid(msg("ttgc.refused.moved_twice"))
        elif route.steps > moves_left(hero, fighter):
            play.forbid(msg("ttgc.refused.too_far", cost=route.steps, left=moves_left(hero, fighter)))
        if fight.playing(sheet.id):
            go_ahead(play, sheet.id)
        if fight.simultaneous and fight.playing(sheet.id):
            edit_fighter(play, sheet.id, lambda now: now.edited(heading=square, planned=route.steps))
            tell_about(play, sheet, Role.TITLE, "ttgc.sealed.title")
            return
        walked = advance(play, sheet.id, route, Role.TITLE)
        edit_fighter(play, sheet.id, lambda now: now.edited(walked=now.walked + walked.steps))


class Sprint(CombatDeed, Rolling):
    action = "ttgc.sprint"

    modifier: Shift = 0
    situations: Situations = ()

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        _, fighter = _on_board(play, hero)
        spend_action(play, hero)
        if fighter.halted:
            play.forbid(msg("ttgc.refused.moved_twice"))
        # A sprint lengthens the move: it is not the action that ends one.
        edit_fighter(play, sheet.id, lambda now: now.edited(halted=False))
        tell_about(play, sheet, Role.TITLE, "ttgc.grid.sprints")
        hero = refreshed(play, hero)
        result = check(play, hero, Trial((Stat.AGILITE,), modifier=self.modifier, situations=self.situations))
        running = fighter.edited(pace=max(fighter.pace, PACES.get(result, 2)), halted=False)
        edit_fighter(play, sheet.id, lambda now: now.edited(pace=running.pace))
        confide(play, sheet, Role.CHANGE, "ttgc.grid.may_run", count=moves_left(hero, running))
        if result.tier < Result.FAILURE.tier:
            confide(play, sheet, Role.REMINDER, "ttgc.reminder.sprint")
        return result.outcome


def _due(table: Finder, fight: Fight, sheet: Character | None = None) -> frozenset[str]:
    """Whose turn it is, for this sheet if one is given. A player's copy of the fight is sorted out already."""

    def counts(id: str) -> bool:
        other = table.find(Character, id)
        return other is None or not (other.unconscious or (sheet and not aware_of(sheet, other)))

    slots = tuple(slot for slot in fight.slots if not slot.done and counts(slot.character))
    return frozenset(slot.character for slot in slots if slot.group == slots[0].group)


def _hero_in_fight(table: Finder, character: str) -> tuple[Hero, Fight, Fighter] | None:
    rules, sheet, fight = table.find(Rules, "settings"), table.find(Character, character), fight_of(table)
    fighter = fight.fighter(character) if fight else None
    if not (rules and rules.on(Addon.GRID) and sheet and fight and fighter):
        return None
    return Hero(sheet, rules, lore_of(table)), fight, fighter


class OnTheGrid(MapRules):
    """Outside a fight, or without the grid rule, anyone walks freely."""

    diagonals = False

    def move(self, table: Finder, character: str, to: Square) -> Action | None:
        return Move(character=character, x=to[0], y=to[1]) if _hero_in_fight(table, character) else None

    def allowance(self, table: Finder, character: str) -> float | None:
        found = _hero_in_fight(table, character)
        if found is None:
            return None
        hero, fight, fighter = found
        return moves_left(hero, fighter) if character in _due(table, fight, hero.sheet) else 0

    def apart(self, one: Token, other: Token, map: Map) -> Text | None:
        return msg("ttgc.grid.apart", count=distance(one, other))

    def column_name(self, x: int) -> str:
        return column_name(x)

    def playing(self, table: Finder) -> frozenset[str]:
        fight = fight_of(table)
        return _due(table, fight) if fight else frozenset()

    def states(self, table: Finder, character: str) -> tuple[Text, ...]:
        sheet, rules = table.find(Character, character), table.find(Rules, "settings")
        if not (sheet and rules):
            return ()
        hero = Hero(sheet, rules)
        stance = (hero.posture_label,) if hero.stance else ()
        return (*stance, msg("ttgc.backlash.name")) if sheet.backlash else stance
