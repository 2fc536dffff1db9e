"""Carry a board that was stored before maps over to a map, with fog off.

The old documents stay as they are, so that the entries which wrote them can still be undone. `Board` remembers what
was last carried over, and whatever an undo changes in them is carried over again.
"""

from typing import Annotated

from tablee.engine.documents import Document
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Map, Token
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.tokens import parts_of
from tablee.engine.model import Bookkeeping
from tablee.engine.overlay import Overlay
from tablee.engine.play import Finder, Play, State
from tablee.games.ttgc.rules.combat.board import Board, blank_board, board_of, clear_away, set_blocks
from tablee.games.ttgc.rules.combat.fight import Fight
from tablee.games.ttgc.rules.settings import Addon, Rules
from tablee.locales import Message, msg

STRETCHED = 64
"""The pixels that a square gets of a background."""


class Ground(Document, domain="ttgc"):
    """The board's size and walls between two fights."""

    kind = "ground"

    id: str = "ground"
    width: Annotated[int, Bookkeeping()] = 8
    height: Annotated[int, Bookkeeping()] = 8
    walls: Annotated[tuple[Square, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("ttgc.addon.grid")


def _as_stored(table: Finder) -> Board:
    """What `Board` will say once all is carried over."""
    board, fight, ground = board_of(table), table.find(Fight, "fight"), table.find(Ground, "ground")
    background, rules = table.find(Document, "picture-fight"), table.find(Rules, "settings")
    stored: dict[str, object] = {"old_picture": min(background.pictures) if background else "", "old_squares": None}
    if fight and fight.before_maps and rules and rules.on(Addon.GRID):
        squares = {each.character: each.square for each in fight.fighters if each.square and not each.left}
        stored["old_squares"] = tuple((dict(board.old_squares or ()) | squares).items())
        stored |= {"old_size": (fight.width, fight.height), "old_walls": fight.walls}
    elif ground and not board.map:
        stored |= {"old_size": (ground.width, ground.height), "old_walls": ground.walls}
    return board.model_copy(update=stored)


def is_outdated(state: State) -> bool:
    table = Overlay(state)
    return _as_stored(table) != board_of(table)


def _reshaped(play: Play, map: Map, was: Board, now: Board) -> Map:
    if now.old_size != was.old_size:
        tokens = parts_of(play, Token, map.id) if was.old_squares is not None else []
        columns = max([now.old_size[0], *(token.x + token.size for token in tokens)])
        rows = max([now.old_size[1], *(token.y + token.size for token in tokens)])
        map = map.edited(columns=columns, rows=rows, edition=map.edition + 1)
    if now.old_picture != was.old_picture:
        map = map.edited(picture=now.old_picture, pixels=STRETCHED if now.old_picture else 0, edition=map.edition + 1)
    map = play.add(map)
    gone, new = set(was.old_walls) - set(now.old_walls), set(now.old_walls) - set(was.old_walls)
    set_blocks(play, map, set(walls_of(play, map.id).blocks) - gone | new)
    return map


def catch_up(play: Play) -> None:
    was, now = board_of(play), _as_stored(play)
    if play.find(Map, was.map) is None:
        was = Board()
    map = _reshaped(play, blank_board(play), was, now)
    if now.old_squares is None and was.old_squares is not None:
        clear_away(play, map)
    elif now.old_squares is not None:
        if was.old_squares is None:
            map = moving.show(play, map, also=True)
        for id, square in now.old_squares:
            if (id, square) not in (was.old_squares or ()) and map.holds(square) and play.find(Document, id):
                moving.put(play, id, map, square)
    play.add(now.edited(map=map.id))
