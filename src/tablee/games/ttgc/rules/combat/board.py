"""The map that a fight is played on: the one shown, or else a blank board that stays from one fight to the next."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Target
from tablee.engine.documents import GM_ONLY, Document
from tablee.engine.maps import moving
from tablee.engine.maps.documents import LONGEST_SIDE, Coordinate, Map, Token, Walls, token_id, walls_id
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.tokens import map_of, parts_of, shown_maps, standing_on, token_of
from tablee.engine.model import Bookkeeping
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.combat.fight import Fight, fight_of, sheets_named
from tablee.games.ttgc.rules.combat.places import spread, square_name, taken_squares, tell_where
from tablee.locales import Message, msg, translate

FIRST_SIDE = 8
Side = Annotated[int, Field(ge=4, le=LONGEST_SIDE)]


class Board(Document, domain="ttgc"):
    """Names the blank board. Its other fields are what was last carried over from before maps (`old_board.py`)."""

    kind = "board"

    id: str = "board"
    map: Annotated[str, Bookkeeping()] = ""
    old_size: Annotated[Square, Bookkeeping()] = (FIRST_SIDE, FIRST_SIDE)
    old_walls: Annotated[tuple[Square, ...], Bookkeeping()] = ()
    old_picture: Annotated[str, Bookkeeping()] = ""
    old_squares: Annotated[tuple[tuple[str, Square], ...] | None, Bookkeeping()] = None
    """None unless a fight from before maps is under way."""

    @property
    def title(self) -> Message:
        return msg("ttgc.addon.grid")


def board_of(table: Finder) -> Board:
    return table.find(Board, "board") or Board()


def blank_board(play: Play, name: str = "") -> Map:
    """It is made anew if the GM has deleted it."""
    board = board_of(play)
    map = play.find(Map, board.map)
    if map is None:
        name = name or translate(msg("ttgc.grid.board"), "fr")
        map = play.add(Map(name=name, columns=FIRST_SIDE, rows=FIRST_SIDE))
        play.add(Walls(id=walls_id(map.id), map=map.id))
        play.add(board.edited(map=map.id))
    return map


def set_blocks(play: Play, map: Map, blocks: Iterable[Square]) -> None:
    walls = play.find(Walls, walls_id(map.id)) or Walls(id=walls_id(map.id), map=map.id)
    play.add(walls.edited(blocks=tuple(sorted(each for each in blocks if map.holds(each)))))


def laid_out_for(table: Finder, fight: Fight) -> Map | None:
    """The blank board, if it was brought out for this fight."""
    return table.find(Map, board_of(table).map if fight.before_maps else fight.board)


def arena(play: Play) -> Map:
    """The map of the fight under way: that of most of its fighters, the one shown, or the blank board."""
    fight = play.get(Fight, "fight")
    maps = [map for each in fight.fighters if not each.left and (map := map_of(play, each.character))]
    if found := max(maps, key=maps.count, default=None) or next(iter(shown_maps(play)), None):
        return found
    map = moving.show(play, blank_board(play))
    play.change(fight, lambda now: now.edited(board=map.id))
    return map


def clear_away(play: Play, map: Map | None) -> None:
    """Its size, walls and picture stay for the next fight."""
    if map:
        moving.put_away(play, map)
        for token in parts_of(play, Token, map.id):
            play.remove(token)
    if (board := board_of(play)).old_squares is not None:
        play.add(board.edited(old_squares=None))


def _lined_up(map: Map, sheet: Character) -> Iterator[Square]:
    """The party at the bottom and its foes at the top, from the middle outward."""
    columns = sorted(range(map.columns), key=lambda x: abs(2 * x - map.columns + 1))
    rows = [*([0] if sheet.veiled else []), *range(1, map.rows), 0]
    return ((x, y if sheet.npc else map.rows - 1 - y) for y in rows for x in columns)


def starting_square(table: Finder, map: Map, sheet: Character) -> Square:
    """On an open floor each side has its end. Among walls, that could be within the rock: they join the others."""
    walls = walls_of(table, map.id)
    seen = [(token, who) for token, who in standing_on(table, map) if who.id != sheet.id and not who.veiled]
    beside = min(seen, key=lambda pair: isinstance(pair[1], Character) and pair[1].npc != sheet.npc, default=None)
    if beside and walls.segments:
        squares = (square for square, _, _ in spread(table, map, beside[0].square))
    else:
        squares = (square for square in _lined_up(map, sheet))
    taken = taken_squares(table, map, sheet).union(walls.blocks)
    return next((square for square in squares if square not in taken), (0, 0))


def line_up(play: Play, ids: Iterable[str]) -> None:
    """Give a token to each of these fighters who has none."""
    if unplaced := [sheet for sheet in sheets_named(play, ids) if not token_of(play, sheet.id)]:
        map = arena(play)
        for sheet in unplaced:
            if not token_of(play, sheet.id):
                moving.put(play, sheet.id, map, starting_square(play, map, sheet), size=1)


def step_off(play: Play, fight: Fight, id: str) -> None:
    """Whoever leaves a fight leaves its blank board. On any other map they are still somewhere."""
    map = laid_out_for(play, fight)
    if map and (token := play.find(Token, token_id(map.id, id))):
        play.remove(token)


class Arrange(Action):
    """Resize the fight's map, put a `character` on a square or, with none, raise or clear a wall there."""

    action = "ttgc.board"
    gm_only = True
    in_menu = False

    character: Target | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    width: Side | None = None
    height: Side | None = None
    clear_walls: bool = False
    """Those that fill a square. Drawn ones stay."""

    def run(self, play: Play) -> None:
        fight = fight_of(play)
        if fight is None:
            raise Conflict("ttgc.refused.no_fight")
        if not shown_maps(play):
            line_up(play, (each.character for each in fight.fighters if not each.left))
        map = arena(play)
        if self.clear_walls:
            set_blocks(play, map, ())
            tell(play, Role.TITLE, "ttgc.grid.walls_cleared")
        map = self._resized(play, map)
        if self.x is None or self.y is None:
            if self.width or self.height or not self.clear_walls:
                tell(play, Role.TITLE, "ttgc.grid.resized", width=map.columns, height=map.rows)
            return
        square, blocks = (self.x, self.y), set(walls_of(play, map.id).blocks)
        stood_on = any(square in token.squares() for token, _ in standing_on(play, map))
        if stood_on or not map.holds(square) or (self.character and square in blocks):
            raise BadInput("ttgc.refused.square", square=square_name(square))
        if self.character is None:
            set_blocks(play, map, blocks ^ {square})
            tell(play, Role.TITLE, "ttgc.grid.wall", square=square_name(square), to=GM_ONLY)
        elif fight.fighter(self.character):
            moving.put(play, self.character, map, square)
            tell_where(play, self.character, Role.TITLE, "ttgc.grid.placed", square=square_name(square))
        else:
            raise Conflict("ttgc.refused.not_fighting", name=play.get(Character, self.character).name)

    def _resized(self, play: Play, map: Map) -> Map:
        resized = map.edited(columns=self.width or map.columns, rows=self.height or map.rows)
        if resized == map:
            return map
        if map.picture and map.id != board_of(play).map:
            raise BadInput("table.map.sized_by_picture")
        if not all(resized.holds(token.square, token.size) for token in parts_of(play, Token, map.id)):
            raise BadInput("ttgc.refused.board_too_small")
        # Its picture is stretched anew.
        return play.add(resized.edited(edition=map.edition + bool(map.picture)))
