"""Drop things on a map: people get a token, and anything else a pin."""

from typing import Annotated

from pydantic import Field

from tablee.engine.documents import GM_ONLY, Document, Presence, Someone
from tablee.engine.maps import moving
from tablee.engine.maps.documents import MOST_TOKENS, Coordinate, Map, Token, token_id
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.tokens import standing_on
from tablee.engine.model import ANYTHING, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import bring_on, open_scene_id
from tablee.errors import BadInput, Conflict
from tablee.features.cast.copying import copies_of
from tablee.features.map_screen.pins import pin
from tablee.features.maps.map_actions import MapAction, map_meant


def _in_person(play: Play, map: Map, who: Someone) -> Someone:
    """A model gives a numbered copy, which belongs to the scene being played or else to the map being prepared."""
    if who.presence is Presence.MODEL:
        around = (other for other in play.all(Someone) if not other.hidden) if map.shown else ()
        taken = {other.name for other in (*around, *(placed for _, placed in standing_on(play, map)))}
        return copies_of(play, who, 1, taken, extra_of=open_scene_id(play) if map.shown else map.id)[0]
    if who.presence not in (Presence.ON_STAGE, Presence.OFF_STAGE):
        raise Conflict("table.map.out_of_play", name=who.name, presence=who.presence.label)
    return who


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

    def _place(self, play: Play, map: Map, who: Someone) -> Someone:
        token = play.find(Token, token_id(map.id, who.id))
        if self._square is None and token is None:
            raise BadInput("table.map.no_square")
        if self._square and not (token and token.square == self._square):
            moving.put(play, who.id, map, moving.free_square_near(play, map, self._square))
        # The table looks around before anyone is told, so those who enter out of sight stay unknown.
        return bring_on(play, who) if map.shown and not who.listed else who

    def run(self, play: Play) -> None:
        map, things = map_meant(play, self.map), [play.get(Document, id) for id in dict.fromkeys(self.documents)]
        people = [thing for thing in things if isinstance(thing, Someone)]
        if people != things:
            if len(things) > 1 or self._square is None:
                raise BadInput("table.pin.one_at_a_time")
            pin(play, map, self._square, things[0].id)
            return
        placed = [self._place(play, map, _in_person(play, map, who)) for who in people]
        tell(play, Role.TITLE, "table.map.put_on", to=GM_ONLY, names=tuple(who.name for who in placed))
