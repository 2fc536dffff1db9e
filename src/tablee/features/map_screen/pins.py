"""Pins: places of a map that lead to a page, a scene or anything else with a name."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.documents import GM_ONLY, Document, SeatId
from tablee.engine.maps.documents import Coordinate, Map, MapPart
from tablee.engine.maps.geometry import Square, centre
from tablee.engine.model import ANYTHING, Model, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, NotFound
from tablee.features.map_screen.known import known_area
from tablee.features.maps.map_actions import MapAction, map_meant
from tablee.table.views.projection import sees_all_of

MOST_PINS = 500


class Pin(Model):
    x: Coordinate
    y: Coordinate
    target: str

    @property
    def square(self) -> Square:
        return self.x, self.y


def _knows_of(seat: SeatId, id: str, state: Mapping[str, Document]) -> bool:
    target = state.get(id)
    return bool(target and (sees_all_of(target, seat) or target.glance_for(seat) or target.excerpt(seat, state)))


class Pins(MapPart):
    """All those of a map, at most one a square."""

    kind = "map_pins"

    pins: Annotated[tuple[Pin, ...], Field(max_length=MOST_PINS)] = ()

    def but(self, square: Square) -> tuple[Pin, ...]:
        return tuple(pin for pin in self.pins if pin.square != square)

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """Those whose target and place this seat both knows."""
        allowed = [pin for pin in self.pins if _knows_of(seat, pin.target, state)]
        if not allowed:
            return None
        known = known_area(state, seat, self.map)
        pins = tuple(pin for pin in allowed if centre(pin.square) in known)
        return type(self)(id=self.id, map=self.map, pins=pins) if pins else None


def pins_id(map: str) -> str:
    return f"pins-{map}"


def _pins_of(play: Play, map: str) -> Pins:
    return play.find(Pins, pins_id(map)) or Pins(id=pins_id(map), map=map)


def pin(play: Play, map: Map, square: Square, target: str) -> None:
    """In place of what was pinned there."""
    if not map.holds(square):
        raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
    pins = _pins_of(play, map.id)
    play.add(pins.edited(pins=(*pins.but(square), Pin(x=square[0], y=square[1], target=target))))
    tell(play, Role.TITLE, "table.pin.put", to=GM_ONLY, name=map.name)


class PutPin(MapAction):
    """Pin a page, a scene or another thing to a square, in place of what was pinned there."""

    action = "map_pin"

    document: Annotated[str, Reference(ANYTHING)]
    x: Coordinate
    y: Coordinate

    def run(self, play: Play) -> None:
        pin(play, map_meant(play, self.map), (self.x, self.y), self.document)


class RemovePin(MapAction):
    """Take the pin off a square."""

    action = "remove_map_pin"

    x: Coordinate
    y: Coordinate

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        pins = _pins_of(play, map.id)
        kept = pins.but((self.x, self.y))
        if kept == pins.pins:
            raise NotFound("table.error.gone")
        play.add(pins.edited(pins=kept))
        tell(play, Role.TITLE, "table.pin.removed", to=GM_ONLY, name=map.name)
