"""Put a token on a map, walk it, and take it off."""

from typing import Annotated

from tablee.dice import Draw
from tablee.engine.actions import Action
from tablee.engine.documents import GM, GM_ONLY, Someone
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Coordinate, Map, Radius, Size, Token, token_id
from tablee.engine.maps.paths import LONGEST_WALK, Ground
from tablee.engine.maps.tokens import token_of
from tablee.engine.model import SOMEONE, GmOnly, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.features.maps.map_actions import MapAction, MapName, map_meant
from tablee.locales import msg
from tablee.table.acting import running
from tablee.table.acting.commands import Command
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger

Walker = Annotated[str, Reference(SOMEONE, controlled=True)]


def _map_for(play: Play, character: str, named: str | None) -> Map:
    """Where two maps are shown, the one that they are on."""
    token = None if named else token_of(play, character)
    return map_meant(play, token.map if token else named)


class _Walk(Action):
    action = "token"
    quiet = True

    character: str
    x: int
    y: int
    diagonals: bool

    def run(self, play: Play) -> None:
        ground, end = Ground(play, self.character, play.seat, diagonals=self.diagonals), (self.x, self.y)
        name = play.get(Someone, self.character).name
        if not ground.map.holds(end, ground.token.size):
            raise BadInput("table.map.outside", columns=ground.map.columns, rows=ground.map.rows)
        route = ground.route(end)
        if route is None:
            play.forbid(msg("table.map.no_way", limit=LONGEST_WALK) if ground.is_free(end) else msg("table.map.taken"))
            moving.put(play, self.character, ground.map, end)
            tell(play, Role.TITLE, "table.map.placed", to=GM_ONLY, name=name)
            return
        walked = moving.walk(play, self.character, route)
        key = "table.map.walks" if walked.end == end else "table.map.stopped"
        tell(play, Role.TITLE, key, to=(play.seat,), name=name, count=walked.steps)


class _Place(MapAction):
    action = "token"

    character: str
    square: tuple[int, int] | None
    traits: tuple[tuple[str, bool | int | float], ...]

    def run(self, play: Play) -> None:
        map = _map_for(play, self.character, self.map)
        token = play.find(Token, token_id(map.id, self.character))
        square = self.square or (token.square if token else None)
        if square is None:
            raise Conflict("table.map.no_token")
        moving.put(play, self.character, map, square, **dict(self.traits))
        tell(play, Role.TITLE, "table.map.placed", to=GM_ONLY, name=play.get(Someone, self.character).name)


class MoveToken(Command):
    """The GM puts anyone anywhere or, with `walk`, has them walk there. A player walks their own.

    In a fight, a walk is the game's own move. The other fields set a token up, with or without `x` and `y`.
    """

    action = "token"

    character: Walker
    x: Coordinate | None = None
    y: Coordinate | None = None
    map: MapName | None = None
    walk: bool = False
    size: Annotated[Size | None, GmOnly()] = None
    hidden: Annotated[bool | None, GmOnly()] = None
    vision: Annotated[Radius | None, GmOnly()] = None
    light: Annotated[Radius | None, GmOnly()] = None
    force: Annotated[bool, GmOnly()] = False

    def _meant(self, ledger: Ledger) -> Action:
        square = None if self.x is None or self.y is None else (self.x, self.y)
        traits = self.model_dump(include={"size", "hidden", "vision", "light"}, exclude_none=True)
        walking = self.walk or ledger.seat != GM
        if square is None and (walking or not traits or (self.x, self.y) != (None, None)):
            raise BadInput("table.map.no_square")
        if square is None or not walking:
            return _Place(character=self.character, map=self.map, square=square, traits=tuple(traits.items()))
        table, rules = Overlay(ledger.state), ledger.game.on_map
        token = token_of(table, self.character)
        if token is None or self.map not in (None, token.map):
            raise Conflict("table.map.no_token")
        free = _Walk(character=self.character, x=square[0], y=square[1], diagonals=rules.diagonals)
        return (rules.move(table, self.character, square) or free).edited(force=self.force)

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        return running.start(ledger, self._meant(ledger), draw)


class RemoveToken(MapAction):
    """Take someone's token off a map."""

    action = "remove_token"

    character: Annotated[str, Reference(SOMEONE)]

    def run(self, play: Play) -> None:
        token = play.find(Token, token_id(_map_for(play, self.character, self.map).id, self.character))
        if token is None:
            raise Conflict("table.map.no_token")
        play.remove(token)
        tell(play, Role.TITLE, "table.map.token_removed", to=GM_ONLY, name=play.get(Someone, self.character).name)
