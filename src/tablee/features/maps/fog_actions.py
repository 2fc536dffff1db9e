"""Choose a map's fog, paint it by hand, and wipe what the party remembers."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import GM_ONLY
from tablee.engine.maps import masks
from tablee.engine.maps.documents import Along, Fog, Memory, PaintedFog, painted_fog_id
from tablee.engine.maps.geometry import Point
from tablee.engine.maps.masks import Mask
from tablee.engine.maps.tokens import parts_of
from tablee.engine.model import Model, Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.features.maps.map_actions import MapAction, map_meant

MOST_POINTS = 1_000
LONGEST_OUTLINE = 5_000
"""Squares, along a stroke or around an area."""
WIDEST_BRUSH = 10


class SetFog(MapAction):
    """Set a map's fog `mode`, whether it is `dark`, and whether the party's sight is `shared`."""

    action = "fog"

    mode: Fog | None = None
    dark: bool | None = None
    shared: bool | None = None

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        changes = self.model_dump(include={"dark", "shared"}, exclude_none=True)
        map = play.add(map.edited(fog=self.mode or map.fog, **changes))
        tell(play, Role.TITLE, "table.map.fog_set", to=GM_ONLY, name=map.name, mode=map.fog.label)


class Brush(Term, prefix="table.brush"):
    REVEAL = "reveal"
    CONCEAL = "conceal"
    CLEAR = "clear"


class Spot(Model):
    x: Along
    y: Along


def _stroke(points: list[Point], radius: float) -> Iterator[Mask]:
    yield from (masks.disc(point, radius) for point in points)
    for (x1, y1), (x2, y2) in pairwise(points):
        if length := dist((x1, y1), (x2, y2)):
            dx, dy = (y2 - y1) * radius / length, (x1 - x2) * radius / length
            yield masks.polygon([(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)])


class PaintFog(MapAction):
    """`reveal` or `conceal` an area whatever the walls say, or `clear` both from it.

    The area is the polygon of `points`; with a `radius`, a stroke through them; with no points, the whole map.
    """

    action = "paint_fog"

    brush: Brush
    points: Annotated[tuple[Spot, ...], Field(max_length=MOST_POINTS)] = ()
    radius: Annotated[float, Field(ge=0, le=WIDEST_BRUSH)] = 0

    def _area(self, whole: Mask) -> Mask:
        points = [(spot.x, spot.y) for spot in self.points]
        if not points:
            return whole
        if sum(dist(*ends) for ends in pairwise(points)) > LONGEST_OUTLINE:
            raise BadInput("table.map.stroke_too_long", limit=LONGEST_OUTLINE)
        return whole & (masks.union(_stroke(points, self.radius)) if self.radius else masks.polygon(points))

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        if map.fog is Fog.OFF:
            raise Conflict("table.map.no_fog")
        for chunk, area in self._area(masks.whole(map.columns, map.rows)).chunks.items():
            id = painted_fog_id(map.id, chunk)
            painted = play.find(PaintedFog, id) or PaintedFog(id=id, map=map.id, chunk=chunk)
            revealed, concealed = (each.chunks.get(chunk, 0) & ~area for each in painted.areas)
            if self.brush is Brush.REVEAL:
                revealed |= area
            # Under a fog painted by hand, all that is not revealed is hidden already.
            if self.brush is Brush.CONCEAL and map.fog is Fog.SIGHT:
                concealed |= area
            after = painted.edited(revealed=masks.packed(revealed), concealed=masks.packed(concealed))
            if after != painted:
                play.add(after)
        tell(play, Role.TITLE, "table.map.fog_painted", to=GM_ONLY, name=map.name)


class ForgetMap(MapAction):
    """Wipe what everyone remembers of a map. They keep what is in sight."""

    action = "forget_map"

    def run(self, play: Play) -> None:
        map = map_meant(play, self.map)
        for memory in parts_of(play, Memory, map.id):
            play.remove(memory)
        tell(play, Role.TITLE, "table.map.forgotten", to=GM_ONLY, name=map.name)
