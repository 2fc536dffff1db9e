"""Walls as someone knows them: as they are where they last looked, and as they were in a place redrawn since."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from math import ceil, floor

from tablee.engine.maps.geometry import CELL, Segment, SegmentIndex, Square, sides_of
from tablee.engine.maps.layout import touches
from tablee.engine.maps.masks import BITS, CHUNK_SQUARES, Mask


@dataclass(frozen=True)
class Impression:
    """An area, and the walls and solid squares that were there when it was last seen."""

    area: Mask
    walls: SegmentIndex
    blocks: Iterable[Square]

    def shows(self, wall: Segment) -> bool:
        """At its middle."""
        return touches(self.area, wall, _middle(wall), self.walls)

    @property
    def seen_blocks(self) -> set[Square]:
        return {block for block in self.blocks if any(map(self.shows, sides_of(block)))}


def _middle(segment: Segment) -> tuple[float, float]:
    return (segment[0] + segment[2]) / 2, (segment[1] + segment[3]) / 2


def _pieces(wall: Segment, chunk: Square) -> Iterator[Segment]:
    """Cut at each bit along one axis, so that where they fall says nothing of the wall's ends."""
    across = int(abs(wall[3] - wall[1]) > abs(wall[2] - wall[0]))
    first, past = chunk[across] * CHUNK_SQUARES * BITS - 1, (chunk[across] + 1) * CHUNK_SQUARES * BITS + 1
    start, end = sorted(((wall[across], wall[1 - across]), (wall[2 + across], wall[3 - across])))
    slope = (end[1] - start[1]) / (end[0] - start[0])
    for bit in range(max(first, floor(start[0] * BITS)), min(past, ceil(end[0] * BITS))):
        ends = (max(start[0], bit / BITS), min(end[0], (bit + 1) / BITS))
        (a1, b1), (a2, b2) = ((along, round(start[1] + slope * (along - start[0]), 2)) for along in ends)
        yield (a1, b1, a2, b2) if across == 0 else (b1, a1, b2, a2)


def _near(walls: SegmentIndex, chunk: Square) -> set[Segment]:
    cells = CHUNK_SQUARES // CELL
    columns, rows = (range(at * cells - 1, (at + 1) * cells + 1) for at in chunk)
    return {wall for cell in product(columns, rows) for wall in walls.in_cell(cell) if wall[:2] != wall[2:]}


@lru_cache(maxsize=256)
def seen_in_chunk(chunk: Square, *impressions: tuple[SegmentIndex, int]) -> dict[Segment, list[Segment]]:
    """Each wall that is seen, with its stretches. These run on across impressions, or a seam would tell of a change."""
    seen_from: dict[Segment, list[tuple[Mask, SegmentIndex]]] = {}
    for walls, bits in impressions:
        for wall in _near(walls, chunk):
            seen_from.setdefault(wall, []).append((Mask({chunk: bits}), walls))
    stretches: dict[Segment, list[Segment]] = {}
    for wall in seen_from:

        def is_seen(piece: Segment, wall: Segment = wall) -> bool:
            return any(touches(area, wall, _middle(piece), walls) for area, walls in seen_from[wall])

        for shown, pieces in groupby(_pieces(wall, chunk), is_seen):
            if shown:
                run = list(pieces)
                stretches.setdefault(wall, []).append((*run[0][:2], *run[-1][2:]))
    return stretches


def seen_stretches(impressions: Iterable[Impression]) -> set[Segment]:
    by_chunk: dict[Square, list[tuple[SegmentIndex, int]]] = {}
    for impression in impressions:
        for chunk, bits in impression.area.chunks.items():
            by_chunk.setdefault(chunk, []).append((impression.walls, bits))
    seen = (seen_in_chunk(chunk, *within) for chunk, within in by_chunk.items())
    return {stretch for walls in seen for stretches in walls.values() for stretch in stretches}
