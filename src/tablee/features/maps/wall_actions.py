"""Draw and erase a map's walls, solid squares and lights."""

from typing import Annotated

from pydantic import Field

from tablee.engine.documents import GM_ONLY
from tablee.engine.maps.documents import (
    MOST_LIGHTS,
    Along,
    Coordinate,
    Light,
    Lights,
    Map,
    Radius,
    Walls,
    lights_id,
    walls_id,
)
from tablee.engine.maps.geometry import Segment, Square, clipped, sides_of
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.looking import before_redrawing
from tablee.engine.model import Model
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.features.maps.limits import check_walls
from tablee.features.maps.map_actions import MapAction, map_meant

MOST_AT_ONCE = 2_000


class Stretch(Model):
    x1: Along
    y1: Along
    x2: Along
    y2: Along

    def on(self, map: Map) -> Segment:
        segment = clipped((self.x1, self.y1, self.x2, self.y2), map.columns, map.rows)
        if segment is None:
            raise BadInput("table.map.no_length")
        return segment

    @property
    def either_way(self) -> set[Segment]:
        return {(self.x1, self.y1, self.x2, self.y2), (self.x2, self.y2, self.x1, self.y1)}


class GridSquare(Model):
    x: Coordinate
    y: Coordinate

    def on(self, map: Map) -> Square:
        if not map.holds((self.x, self.y)):
            raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
        return self.x, self.y


Stretches = Annotated[tuple[Stretch, ...], Field(max_length=MOST_AT_ONCE)]
GridSquares = Annotated[tuple[GridSquare, ...], Field(max_length=MOST_AT_ONCE)]


class DrawWalls(MapAction):
    """`erase` some walls and `draw` others, which together move one. `fill` and `hollow` do so for solid squares."""

    action = "walls"

    draw: Stretches = ()
    erase: Stretches = ()
    fill: GridSquares = ()
    hollow: GridSquares = ()

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        walls = walls_of(play, map.id)
        present = set(walls.segments)
        if any(present.isdisjoint(stretch.either_way) for stretch in self.erase):
            raise Conflict("table.map.no_wall")
        erased = {segment for stretch in self.erase for segment in stretch.either_way}
        kept = (segment for segment in walls.segments if segment not in erased)
        segments = tuple(dict.fromkeys((*kept, *(stretch.on(map) for stretch in self.draw))))
        check_walls(segments)
        blocks = {*walls.blocks, *(place.on(map) for place in self.fill)} - {
            (place.x, place.y) for place in self.hollow
        }
        sides = (side for block in blocks ^ set(walls.blocks) for side in sides_of(block))
        before_redrawing(play, map, (*(present ^ set(segments)), *sides))
        play.add(Walls(id=walls_id(map.id), map=map.id, segments=segments, blocks=tuple(sorted(blocks))))
        tell(play, Role.TITLE, "table.map.walls_drawn", to=GM_ONLY, name=map.name)


class SetLight(MapAction):
    """Put a light at a point, in place of any there. A `radius` of 0 takes it away; `to_x` and `to_y` move it."""

    action = "map_light"

    x: Along
    y: Along
    radius: Radius
    to_x: Along | None = None
    to_y: Along | None = None

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        before = play.find(Lights, lights_id(map.id))
        lights = [light for light in (before.lights if before else ()) if (light.x, light.y) != (self.x, self.y)]
        if self.radius:
            x, y = self.x if self.to_x is None else self.to_x, self.y if self.to_y is None else self.to_y
            if not (0 <= x < map.columns and 0 <= y < map.rows):
                raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
            lights.append(Light(x=x, y=y, radius=self.radius))
        if len(lights) > MOST_LIGHTS:
            raise BadInput("table.map.too_many_lights", limit=MOST_LIGHTS)
        play.add(Lights(id=lights_id(map.id), map=map.id, lights=tuple(lights)))
        tell(play, Role.TITLE, "table.map.lights_set", to=GM_ONLY, name=map.name)
