"""The board ("Règle de déplacement")."""

from itertools import product
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Outcome, Rolling, Target
from tablee.engine.documents import Document
from tablee.engine.model import Bookkeeping
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Shift, Stat
from tablee.games.ttgc.rules.combat.fight import (
    Fight,
    Fighter,
    Square,
    edit_fighter,
    fight_for,
    fight_of,
    sheets_in,
    spend_action,
)
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.rolls.checks import Situations, Trial, check
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.locales import Message, msg

LARGEST_BOARD = 26
PACES = {Result.SUCCESS: 4, Result.CRITICAL_SUCCESS: 5, Result.SUPER_CRITICAL_SUCCESS: 6}

Coordinate = Annotated[int, Field(ge=0, lt=LARGEST_BOARD)]
Side = Annotated[int, Field(ge=4, le=LARGEST_BOARD)]


class Ground(Document, domain="ttgc"):
    """The board's size and walls between two fights: they stay, as its background does."""

    kind = "ground"

    id: str = "ground"
    width: Annotated[int, Bookkeeping()] = 8
    height: Annotated[int, Bookkeeping()] = 8
    walls: Annotated[tuple[Square, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("ttgc.addon.grid")


def last_ground(play: Play) -> Ground:
    return next(iter(play.all(Ground)), Ground())


def keep_ground(play: Play, fight: Fight) -> None:
    ground = Ground(width=fight.width, height=fight.height, walls=fight.walls)
    if ground != last_ground(play):
        play.add(ground)


def square_name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def gap(hero: Hero, fight: Fight | None, target: str) -> int | None:
    if not (fight and hero.on(Addon.GRID)):
        return None
    one, other = fight.fighter(hero.sheet.id), fight.fighter(target)
    return distance(one.heading or one.square, other.square) if one and other else None


def require_reach(play: Play, hero: Hero, target: str, reach: int) -> None:
    squares = gap(hero, fight_of(play), target) or 0
    if squares > reach:
        play.forbid(msg("ttgc.refused.range", name=play.get(Character, target).name, distance=squares, reach=reach))


def open_ground(fight: Fight, square: Square) -> bool:
    return 0 <= square[0] < fight.width and 0 <= square[1] < fight.height and square not in fight.walls


def vacant(fight: Fight, square: Square) -> bool:
    return open_ground(fight, square) and all(each.square != square or each.left for each in fight.fighters)


def moves_left(hero: Hero, fighter: Fighter) -> int:
    return 0 if fighter.halted or hero.helpless else max(0, -(-hero.move * fighter.pace // 2) - fighter.walked)


def reachable(fight: Fight, start: Square, steps: int) -> dict[Square, int]:
    """Each free square within reach and its cost. Walls bar the way; other fighters can be passed."""
    costs, edge = {start: 0}, [start]
    ground = set(product(range(fight.width), range(fight.height))).difference(fight.walls)
    free = ground - {each.square for each in fight.fighters if not each.left}
    for cost in range(1, min(steps, fight.width * fight.height) + 1):
        around = (square for x, y in edge for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        edge = [square for square in dict.fromkeys(around) if square not in costs and square in ground]
        if not edge:
            break
        costs |= dict.fromkeys(edge, cost)
    return {square: cost for square, cost in costs.items() if square in free}


def starting_square(fight: Fight, sheet: Character) -> Square:
    """The party lines up at the bottom and its foes at the top, from the middle outward."""
    columns = sorted(range(fight.width), key=lambda x: abs(2 * x - fight.width + 1))
    rows = [*range(1, fight.height), 0]
    if sheet.hidden:
        rows = [0, *rows]
    squares = ((x, y if sheet.npc else fight.height - 1 - y) for y in rows for x in columns)
    return next((square for square in squares if vacant(fight, square)), (0, 0))


def put(play: Play, sheet: Character, square: Square) -> None:
    edit_fighter(play, sheet.id, lambda now: now.edited(square=square))


def push(play: Play, sheet: Character, away_from: Square, squares: int) -> None:
    """Recul, along the longer axis, until something is in the way. A negative one pulls."""
    fight = fight_for(play, sheet)
    fighter = fight.fighter(sheet.id) if fight else None
    if not (fight and fighter and squares) or fighter.square == away_from:
        return
    x, y = fighter.square
    dx, dy = x - away_from[0], y - away_from[1]
    sign = 1 if (squares > 0) == ((dx if abs(dx) >= abs(dy) else dy) > 0) else -1
    dx, dy = (sign, 0) if abs(dx) >= abs(dy) else (0, sign)
    for _ in range(abs(squares)):
        if vacant(fight, (x + dx, y + dy)):
            x, y = x + dx, y + dy
    put(play, sheet, (x, y))
    tell_about(
        play, sheet, Role.CHANGE, "ttgc.grid.pushed", count=distance(fighter.square, (x, y)), square=square_name((x, y))
    )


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
        cost = reachable(fight, fighter.square, LARGEST_BOARD**2).get(square)
        if cost is None:
            raise BadInput("ttgc.refused.square", square=square_name(square))
        if hero.helpless:
            play.forbid(hero.helpless)
        elif not fight.playing(sheet.id):
            play.forbid(msg("ttgc.refused.not_turn", name=sheet.name))
        elif fighter.halted:
            play.forbid(msg("ttgc.refused.moved_twice"))
        elif cost > moves_left(hero, fighter):
            play.forbid(msg("ttgc.refused.too_far", cost=cost, left=moves_left(hero, fighter)))
        if fight.simultaneous and fight.playing(sheet.id):
            edit_fighter(play, sheet.id, lambda now: now.edited(heading=square))
            tell_about(play, sheet, Role.TITLE, "ttgc.sealed.title")
            return
        edit_fighter(play, sheet.id, lambda now: now.edited(square=square, walked=now.walked + cost))
        tell_about(play, sheet, Role.TITLE, "ttgc.grid.moves", square=square_name(square), count=cost)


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


class Arrange(Action):
    """Resize the board, put a `character` on a square or, with none, raise or clear a wall there."""

    action = "ttgc.board"
    gm_only = True
    in_menu = False

    character: Target | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    width: Side | None = None
    height: Side | None = None
    clear_walls: bool = False

    def run(self, play: Play) -> None:
        fight = fight_of(play)
        if fight is None:
            raise Conflict("ttgc.refused.no_fight")
        if self.clear_walls:
            fight = play.change(fight, lambda now: now.edited(walls=()))[1]
            tell(play, Role.TITLE, "ttgc.grid.walls_cleared")
        fight = fight.edited(width=self.width or fight.width, height=self.height or fight.height)
        standing = fight.among(sheets_in(play, fight))
        if not all(open_ground(fight, each.square) for each in standing.fighters):
            raise BadInput("ttgc.refused.board_too_small")
        play.change(fight, lambda now: now.edited(width=fight.width, height=fight.height))
        if self.x is None or self.y is None:
            if self.width or self.height or not self.clear_walls:
                tell(play, Role.TITLE, "ttgc.grid.resized", width=fight.width, height=fight.height)
            return
        square = (self.x, self.y)
        if not (vacant(standing, square) or (square in fight.walls and not self.character)):
            raise BadInput("ttgc.refused.square", square=square_name(square))
        if self.character:
            sheet = play.get(Character, self.character)
            if not fight.fighter(sheet.id):
                raise Conflict("ttgc.refused.not_fighting", name=sheet.name)
            put(play, sheet, square)
            tell_about(play, sheet, Role.TITLE, "ttgc.grid.placed", square=square_name(square))
        else:
            play.change(fight, lambda now: now.edited(walls=tuple(sorted(set(now.walls) ^ {square}))))
            tell(play, Role.TITLE, "ttgc.grid.wall", square=square_name(square), to=())
