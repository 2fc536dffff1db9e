"""A map's walls and doors as they stand: what they hide, and where they bar the way."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import ceil, hypot

from tablee.engine.maps import masks
from tablee.engine.maps.documents import Door, DoorState, Map, Token, Walls, walls_id
from tablee.engine.maps.geometry import Point, Segment, SegmentIndex, Square, centre, sides_of
from tablee.engine.maps.masks import BITS, Mask, bit_centre
from tablee.engine.maps.tokens import together
from tablee.engine.maps.visibility import Box, seen_from
from tablee.engine.model import derived
from tablee.engine.play import Finder

_NO_WALLS = Walls(map="")
_SAMPLES = (1.5 / BITS, 3.5 / BITS, 6.5 / BITS)
"""Across a square, the centres of three bits: a body is looked at in nine places."""


def touches(area: Mask, wall: Segment, point: Point, walls: SegmentIndex) -> bool:
    """Whether a wall is seen at one of its points: a bit beside it is in the area, with no other wall between."""
    across, down = wall[3] - wall[1], wall[0] - wall[2]
    reach = 0.9 / BITS / (hypot(across, down) or 1)
    for side in (reach, -reach):
        beside = bit_centre((point[0] + across * side, point[1] + down * side))
        # It stops short of the point, where a wall that meets this one hides nothing.
        short = (point[0] + (beside[0] - point[0]) / 100, point[1] + (beside[1] - point[1]) / 100)
        if beside in area and not walls.bars(beside, short):
            return True
    return False


def _points_along(line: Segment) -> Iterator[Point]:
    x1, y1, x2, y2 = line
    count = max(1, ceil(hypot(x2 - x1, y2 - y1) * 4))
    for index in range(count):
        along = (index + 0.5) / count
        yield x1 + (x2 - x1) * along, y1 + (y2 - y1) * along


class Layout:
    """It never changes, so it remembers what it has worked out."""

    def __init__(self, fixed: SegmentIndex, blocks: frozenset[Square], box: Box, doors: tuple[Door, ...]) -> None:
        self.doors = doors
        self.blocks = blocks
        self.walls = SegmentIndex((door.line for door in doors if door.secret), over=fixed)
        """Secret doors among them."""
        self.opaque = SegmentIndex((door.line for door in doors if door.blocks_sight), over=fixed)
        self.solid = SegmentIndex((door.line for door in doors if door.state is not DoorState.OPEN), over=fixed)
        self._box = box
        self.seen_from = lru_cache(maxsize=64)(self._seen_from)
        self.lit_by = lru_cache(maxsize=256)(self._lit_by)
        self._doors_seen_from = lru_cache(maxsize=256)(self._doors_beside)
        self._cover = lru_cache(maxsize=5_000)(self._hidden_share)
        self.body = lru_cache(maxsize=1_000)(self._body)
        self.bars_step = lru_cache(maxsize=20_000)(partial(bars_step, self.solid))

    def _seen_from(self, eye: Point) -> Mask:
        return seen_from(eye, self.opaque, self._box)

    def _lit_by(self, source: Point, radius: float) -> Mask:
        (x, y), (left, top, right, bottom) = source, self._box
        box = Box(max(left, x - radius), max(top, y - radius), min(right, x + radius), min(bottom, y + radius))
        return seen_from(source, self.opaque, box) & masks.disc(source, radius)

    def _body(self, square: Square, size: int) -> tuple[Point, ...]:
        """Where a token can be seen. A part of its square that lies behind a wall is no part of it."""
        points = ((square[0] + across * size, square[1] + down * size) for across in _SAMPLES for down in _SAMPLES)
        middle = centre(square, size)
        return tuple(point for point in points if not self.opaque.bars(middle, point)) or (middle,)

    @cached_property
    def _doors_by_chunk(self) -> dict[Square, list[Door]]:
        by_chunk: dict[Square, list[Door]] = {}
        for door in (door for door in self.doors if not door.secret):
            for chunk in masks.chunks_near(door.line):
                by_chunk.setdefault(chunk, []).append(door)
        return by_chunk

    def shows_door(self, area: Mask, door: Door) -> bool:
        return any(touches(area, door.line, point, self.walls) for point in _points_along(door.line))

    def _doors_beside(self, chunk: Square, bits: int) -> list[Door]:
        return [door for door in self._doors_by_chunk.get(chunk, ()) if self.shows_door(Mask({chunk: bits}), door)]

    def doors_in(self, area: Mask) -> list[Door]:
        """Those that are not secret, and are seen from somewhere in it."""
        return list({door.id: door for chunk in area.chunks.items() for door in self._doors_seen_from(*chunk)}.values())

    def _hidden_share(self, eye: Point, square: Square, size: int) -> Fraction:
        body = self.body(square, size)
        return Fraction(sum(self.opaque.bars(eye, point) for point in body), len(body))

    def cover(self, viewer: Token, target: Token) -> Fraction:
        return self._cover(centre(viewer.square, viewer.size), target.square, target.size)


def step_crossings(walls: SegmentIndex, start: Square, end: Square) -> Iterator[tuple[Segment, Point]]:
    """A diagonal step cuts no corner, so it is also stopped by a wall that it only touches."""
    yield from walls.crossings(centre(start), centre(end))
    if start[0] != end[0] and start[1] != end[1]:
        yield from walls.crossings((start[0] + 0.5, start[1] + 0.5), (end[0] + 0.5, end[1] + 0.5))


def bars_step(walls: SegmentIndex, start: Square, end: Square) -> bool:
    return next(step_crossings(walls, start, end), None) is not None


class _Layouts:
    """Those of one set of walls, which are too many to index again at each turn of a door."""

    def __init__(self, walls: Walls) -> None:
        self._fixed = SegmentIndex((*walls.segments, *(side for block in walls.blocks for side in sides_of(block))))
        self._blocks = frozenset(walls.blocks)
        self._recent: list[tuple[Box, tuple[Door, ...], Layout]] = []

    def with_doors(self, map: Map, campaign_doors: tuple[Door, ...]) -> Layout:
        """Doors are compared, which is quick while they are the same objects, rather than hashed."""
        box, recent = Box(0, 0, map.columns, map.rows), self._recent
        layout = next((layout for *basis, layout in recent if basis == [box, campaign_doors]), None)
        if layout is None:
            doors = tuple(door for door in campaign_doors if door.map == map.id)
            same = (layout for other, _, layout in recent if (other, layout.doors) == (box, doors))
            layout = next(same, None) or Layout(self._fixed, self._blocks, box, doors)
            self._recent = [(box, campaign_doors, layout), *recent[:2]]
        return layout


@derived
def _layouts(walls: Walls) -> _Layouts:
    return _Layouts(walls)


def walls_of(table: Finder, map: str) -> Walls:
    return table.find(Walls, walls_id(map)) or _NO_WALLS


def layout_of(table: Finder, map: Map) -> Layout:
    """In a player's odds and rehearsals it is bare, since they are given no walls."""
    return _layouts(walls_of(table, map.id)).with_doors(map, table.all(Door))


def as_percent(share: Fraction) -> int:
    return round(share * 100)


def cover(table: Finder, viewer: str, target: str) -> int | None:
    """How much of a target the walls hide, in percent, if both are on the same map. A player's odds get it too."""
    tokens = together(table, viewer, target)
    map = table.find(Map, tokens[0].map) if tokens else None
    if not (tokens and map):
        return None
    answers = walls_of(table, map.id).cover
    if answers is None:
        return as_percent(layout_of(table, map).cover(*tokens))
    return next((each.percent for each in answers if (each.viewer, each.target) == (viewer, target)), 0)


def walled_off(table: Finder, map: Map, one: Square, other: Square) -> bool:
    """Whether a wall, or a closed door or window, lies between the centres of two squares."""
    return layout_of(table, map).solid.bars(centre(one), centre(other))
