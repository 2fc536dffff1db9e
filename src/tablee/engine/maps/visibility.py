"""What can be seen from a point.

Each quarter of the view is worked out on its own. There, a direction is a slope from −1 to 1, and the nearness of a
wall (one over its depth) is linear in the slope. So the view is the upper envelope of straight pieces, which crossing
and touching walls do not upset.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from tablee.engine.maps.geometry import CELL, Point, Segment, SegmentIndex
from tablee.engine.maps.masks import Mask, polygon

_OVERLAP = 1e-9
"""Walls are widened and brought forward by this much, so that rounding opens no slit and shows nothing on a wall."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class _Envelope:
    """Piece `n` runs from `slopes[n]` to `slopes[n + 1]`, with a nearness of `base + rise × slope`."""

    def __init__(self, farthest: float) -> None:
        self.slopes = [-1.0, 1.0]
        self.lines = [(1 / farthest, 0.0)]

    def _pieces(self, low: float, high: float) -> range:
        return range(bisect_right(self.slopes, low) - 1, min(bisect_left(self.slopes, high), len(self.lines)))

    def reaches(self, low: float, high: float, depth: float) -> bool:
        """Whether the view goes as deep somewhere between two slopes."""
        for index in self._pieces(low, high):
            base, rise = self.lines[index]
            slope = max(low, self.slopes[index]) if rise > 0 else min(high, self.slopes[index + 1])
            if (base + rise * slope) * depth <= 1:
                return True
        return False

    def add(self, low: float, high: float, base: float, rise: float) -> None:
        for index in reversed(self._pieces(low, high)):
            start, end = max(low, self.slopes[index]), min(high, self.slopes[index + 1])
            old_base, old_rise = self.lines[index]
            lead_at_start = base - old_base + (rise - old_rise) * start
            lead_at_end = base - old_base + (rise - old_rise) * end
            if lead_at_start <= 0 and lead_at_end <= 0:
                continue
            if lead_at_start * lead_at_end < 0:
                meeting = start + (end - start) * lead_at_start / (lead_at_start - lead_at_end)
                start, end = (start, meeting) if lead_at_start > 0 else (meeting, end)
            self._replace(index, start, end, (base, rise))

    def _replace(self, index: int, start: float, end: float, line: tuple[float, float]) -> None:
        if end < self.slopes[index + 1]:
            self.slopes.insert(index + 1, end)
            self.lines.insert(index + 1, self.lines[index])
        if start > self.slopes[index]:
            self.slopes.insert(index + 1, start)
            self.lines.insert(index + 1, line)
            index += 1
        self.lines[index] = line
        if self.lines[index + 1 : index + 2] == [line]:
            del self.slopes[index + 1], self.lines[index + 1]


class _Quarter:
    """Depth runs along `ahead`, one of the four axes, and `aside` a quarter turn from it."""

    def __init__(self, eye: Point, ahead: tuple[int, int], box: Box) -> None:
        self._eye, self._ahead = eye, ahead
        left, top, right, bottom = box
        corners = [self._turned(x, y) for x, y in ((left, top), (right, bottom))]
        self._farthest = max(depth for depth, _ in corners)
        self._envelope = _Envelope(self._farthest)
        for _, aside in corners:
            self._add_turned(0, aside, self._farthest, aside)

    def _turned(self, x: float, y: float) -> Point:
        (dx, dy), x, y = self._ahead, x - self._eye[0], y - self._eye[1]
        return x * dx + y * dy, y * dx - x * dy

    def _on_map(self, depth: float, aside: float) -> Point:
        dx, dy = self._ahead
        return self._eye[0] + depth * dx - aside * dy, self._eye[1] + depth * dy + aside * dx

    def _add_turned(self, depth1: float, aside1: float, depth2: float, aside2: float) -> None:
        spread = depth1 * aside2 - depth2 * aside1
        if spread < 0:
            depth1, aside1, depth2, aside2, spread = depth2, aside2, depth1, aside1, -spread
        if spread == 0 or (depth1 <= 0 and depth2 <= 0):
            return
        low = max(-1.0, aside1 / depth1 - _OVERLAP) if depth1 > 0 else -1.0
        high = min(1.0, aside2 / depth2 + _OVERLAP) if depth2 > 0 else 1.0
        if low < high:
            scale = (1 + _OVERLAP) / spread
            self._envelope.add(low, high, (aside2 - aside1) * scale, (depth1 - depth2) * scale)

    def _walls_by_depth(self, walls: SegmentIndex) -> Iterator[Segment]:
        """A rank of cells at a time, passing over those that the walls so far have hidden."""
        (dx, dy), (column, row) = self._ahead, (floor(along / CELL) for along in self._eye)
        own_depth, own_aside = self._turned((column + 0.5) * CELL, (row + 0.5) * CELL)
        for rank in range(int(self._farthest / CELL) + 2):
            far = own_depth + (rank + 0.5) * CELL
            near = max(far - CELL, _OVERLAP)
            if not self._envelope.reaches(-1, 1, near):
                return
            for file in range(-rank - 1, rank + 2):
                if found := walls.in_cell((column + rank * dx - file * dy, row + rank * dy + file * dx)):
                    left = own_aside + (file - 0.5) * CELL
                    low, high = min(left / near, left / far), max((left + CELL) / near, (left + CELL) / far)
                    if low < 1 and high > -1 and self._envelope.reaches(max(low, -1), min(high, 1), near):
                        yield from found

    def corners(self, walls: SegmentIndex) -> Iterator[Point]:
        added: set[Segment] = set()
        for wall in self._walls_by_depth(walls):
            if wall not in added:
                added.add(wall)
                self._add_turned(*self._turned(wall[0], wall[1]), *self._turned(wall[2], wall[3]))
        slopes = self._envelope.slopes
        for index, (base, rise) in enumerate(self._envelope.lines):
            for slope in slopes[index : index + 2]:
                depth = 1 / (base + rise * slope)
                yield self._on_map(depth, depth * slope)


def seen_from(eye: Point, walls: SegmentIndex, box: Box) -> Mask:
    """The bits of a box whose centres no wall hides. An eye outside it sees nothing."""
    if not (box.left < eye[0] < box.right and box.top < eye[1] < box.bottom):
        return Mask()
    quarters = (_Quarter(eye, ahead, box) for ahead in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    return polygon([corner for quarter in quarters for corner in quarter.corners(walls)])
