"""Points and segments, and an index that finds the segments near a place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import floor
from typing import TypeAlias

Square: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[float, float, float, float]

CELL = 4
"""The side of an index's cells, in squares."""
_SLACK = 1e-9


def centre(square: Point, size: int = 1) -> Point:
    """A hair off the true centre, so that it lies on no wall and in line with no corner."""
    return square[0] + size / 2 + 0.000_131, square[1] + size / 2 + 0.000_293


def crossing(start: Point, end: Point, wall: Segment) -> Point | None:
    """Where the way from `start` to `end` meets a wall. Touching counts; a wall seen edge on does not."""
    (x, y), (x1, y1, x2, y2) = start, wall
    way_x, way_y, wall_x, wall_y = end[0] - x, end[1] - y, x2 - x1, y2 - y1
    slant = way_x * wall_y - way_y * wall_x
    if slant == 0:
        return None
    along_way = ((x1 - x) * wall_y - (y1 - y) * wall_x) / slant
    along_wall = ((x1 - x) * way_y - (y1 - y) * way_x) / slant
    if -_SLACK <= along_way <= 1 + _SLACK and -_SLACK <= along_wall <= 1 + _SLACK:
        return x + along_way * way_x, y + along_way * way_y
    return None


def distance_to(point: Point, segment: Segment) -> float:
    (x, y), (x1, y1, x2, y2) = point, segment
    dx, dy = x2 - x1, y2 - y1
    along = min(1, max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy))) if dx or dy else 0
    return abs(complex(x - x1 - along * dx, y - y1 - along * dy))


def clipped(segment: Segment, width: float, height: float) -> Segment | None:
    """The part of it within a rectangle at the origin. None if that has no length."""
    x, y, dx, dy = segment[0], segment[1], segment[2] - segment[0], segment[3] - segment[1]
    enters, leaves = 0.0, 1.0
    for start, way, side in ((x, dx, width), (y, dy, height)):
        if way:
            near, far = sorted((-start / way, (side - start) / way))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not 0 <= start <= side:
            return None
    first, last = ((round(x + dx * along, 3), round(y + dy * along, 3)) for along in (enters, leaves))
    return (*first, *last) if enters < leaves and first != last else None


def sides_of(square: Square) -> tuple[Segment, ...]:
    x, y = square
    return (x, y, x + 1, y), (x + 1, y, x + 1, y + 1), (x, y + 1, x + 1, y + 1), (x, y, x, y + 1)


def _cells_between(low: float, high: float) -> range:
    return range(floor((min(low, high) - _SLACK) / CELL), floor((max(low, high) + _SLACK) / CELL) + 1)


def _cells_along(segment: Segment) -> Iterator[Square]:
    x1, y1, x2, y2 = segment
    for column in _cells_between(x1, x2):
        enters, leaves = y1, y2
        if x1 != x2:
            slope = (y2 - y1) / (x2 - x1)
            enters = y1 + slope * (max(min(x1, x2), column * CELL) - x1)
            leaves = y1 + slope * (min(max(x1, x2), (column + 1) * CELL) - x1)
        yield from ((column, row) for row in _cells_between(enters, leaves))


class SegmentIndex:
    """Segments by the cells that they pass through. It may be laid `over` another, which is then not copied."""

    def __init__(self, segments: Iterable[Segment], over: "SegmentIndex | None" = None) -> None:
        cells: dict[Square, list[Segment]] = defaultdict(list)
        for segment in segments:
            for cell in _cells_along(segment):
                cells[cell].append(segment)
        self._cells = dict(cells)
        self._under = over

    def in_cell(self, cell: Square) -> list[Segment]:
        own = self._cells.get(cell, [])
        return own + self._under.in_cell(cell) if self._under else own

    def crossings(self, start: Point, end: Point) -> Iterator[tuple[Segment, Point]]:
        """A segment may come more than once."""
        for cell in _cells_along((*start, *end)):
            for segment in self.in_cell(cell):
                if point := crossing(start, end, segment):
                    yield segment, point

    def bars(self, start: Point, end: Point) -> bool:
        return next(self.crossings(start, end), None) is not None
