"""Drop things on a map: people get a token, and anything else a pin."""

from typing import Annotated

from pydantic import Field

from tablee.engine.documents import GM_ONLY, Document, Presence, Someone
from tablee.engine.maps import moving
from tablee.engine.maps.documents import MOST_TOKENS, Coordinate, Map, Token, token_id
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.looking import look_around
from tablee.engine.model import ANYTHING, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import announce, bring_on
from tablee.errors import BadInput, Conflict
from tablee.features.map_screen.pins import pin
from tablee.features.maps.map_actions import MapAction, map_meant


class PutOnMap(MapAction):
    """Give people tokens on the free squares nearest to `x`, `y`, or pin one other thing there.

    On a map that is shown, those in the library enter the scene. With no square, they enter where they were placed.
    """

    action = "put_on_map"

    documents: Annotated[tuple[Annotated[str, Reference(ANYTHING)], ...], Field(min_length=1, max_length=MOST_TOKENS)]
    x: Coordinate | None = None
    y: Coordinate | None = None

    @property
    def _square(self) -> Square | None:
        return None if self.x is None or self.y is None else (self.x, self.y)

    def _place(self, play: Play, map: Map, who: Someone) -> None:
        token = play.find(Token, token_id(map.id, who.id))
        if self._square is None and token is None:
            raise BadInput("table.map.no_square")
        if self._square and not (token and token.square == self._square):
            moving.put(play, who.id, map, moving.free_square_near(play, map, self._square))

    def run(self, play: Play) -> None:
        map, things = map_meant(play, self.map), [play.get(Document, id) for id in dict.fromkeys(self.documents)]
        people = [thing for thing in things if isinstance(thing, Someone)]
        if people != things:
            if len(things) > 1 or self._square is None:
                raise BadInput("table.pin.one_at_a_time")
            pin(play, map, self._square, things[0].id)
            return
        for who in people:
            if who.presence not in (Presence.ON_STAGE, Presence.OFF_STAGE):
                raise Conflict("table.map.out_of_play", name=who.name, presence=who.presence.label)
            self._place(play, map, who)
        names = tuple(who.name for who in people)
        tell(play, Role.TITLE, "table.map.put_on", to=GM_ONLY, names=names)
        entering = [who for who in people if map.shown and not who.listed]
        for who in entering:
            bring_on(play, who)
        look_around(play)
        announce(play, [play.get(Someone, who.id) for who in entering])
