"""Area templates: shapes laid on a map for all to see. No rule reads them."""

from collections.abc import Mapping
from math import atan2, degrees, hypot
from typing import Annotated, Self

from tablee.engine.actions import Action
from tablee.engine.documents import GM, Document, SeatId
from tablee.engine.maps.documents import Along, MapPart
from tablee.engine.maps.geometry import Point
from tablee.engine.model import Reference, Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.features.map_screen.known import known_area
from tablee.features.maps.map_actions import MapName, map_meant

MOST_AREAS = 12
"""Of one seat, on one map."""


class AreaShape(Term, prefix="table.area"):
    CIRCLE = "circle"
    CONE = "cone"
    LINE = "line"
    SQUARE = "square"


class Area(MapPart):
    kind = "map_area"

    shape: AreaShape
    start: tuple[Along, Along]
    """A circle's or a square's middle, a cone's tip."""
    end: tuple[Along, Along]
    seat: SeatId = GM

    @property
    def holder(self) -> SeatId:
        return self.seat

    @property
    def reach(self) -> float:
        """From its start to its edge, in squares."""
        across, down = self._offset
        return max(abs(across), abs(down)) if self.shape is AreaShape.SQUARE else hypot(across, down)

    @property
    def degrees(self) -> float:
        across, down = self._offset
        return 0 if self.shape is AreaShape.SQUARE else degrees(atan2(down, across))

    @property
    def _offset(self) -> Point:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    def unplayed(self) -> Self | None:
        return self if self.seat == GM else None

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """One that starts where they have never looked would say that something happens there."""
        known = known_area(state, seat, self.map)
        return self if any(point in known for point in _around(self.start)) else None


def _around(point: Point) -> list[Point]:
    """It often starts on a corner, which may be a wall's or the map's."""
    return [(point[0] + across, point[1] + down) for across in (-0.1, 0.1) for down in (-0.1, 0.1)]


class LayArea(Action):
    """Lay a template from `x`, `y` out to `to_x`, `to_y`, in squares and their fractions."""

    action = "area"
    quiet = True
    in_menu = False

    map: MapName | None = None
    shape: AreaShape = AreaShape.CIRCLE
    x: Along
    y: Along
    to_x: Along
    to_y: Along

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        area = Area(map=map.id, shape=self.shape, start=(self.x, self.y), end=(self.to_x, self.to_y), seat=play.seat)
        if not (0 <= self.x <= map.columns and 0 <= self.y <= map.rows):
            raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
        if not area.reach:
            raise BadInput("table.area.empty")
        if sum(other.map == map.id and other.seat == play.seat for other in play.all(Area)) >= MOST_AREAS:
            raise BadInput("table.area.too_many", limit=MOST_AREAS)
        play.add(area)
        tell(play, Role.TITLE, "table.area.laid", to=(play.seat,), shape=self.shape.label)


class RemoveArea(Action):
    """Take away one of the sender's templates. The GM takes away anyone's."""

    action = "remove_area"
    quiet = True
    in_menu = False

    area: Annotated[str, Reference(Area.kind, controlled=True)]

    def run(self, play: Play) -> None:
        area = play.get(Area, self.area)
        play.remove(area)
        tell(play, Role.TITLE, "table.area.removed", to=(play.seat,), shape=area.shape.label)
