"""Areas of a map, at 8 × 8 bits a square. They are kept by chunks, so that an area costs its size, not the map's."""

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, floor, hypot, sqrt

from tablee.engine.maps.geometry import Point, Segment, Square

BITS = 8
"""Along one side of a square."""
CHUNK_SQUARES = 16
CHUNK_BITS = CHUNK_SQUARES * BITS
_ROW_BYTES = CHUNK_BITS // 8
_CHUNK_BYTES = CHUNK_BITS * _ROW_BYTES
_WHOLE_ROW = (1 << CHUNK_BITS) - 1


@dataclass(frozen=True)
class Mask:
    """A chunk is one integer: its rows from the top, each with its leftmost bit lowest. None is empty."""

    chunks: Mapping[Square, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.chunks)

    def __or__(self, other: "Mask") -> "Mask":
        return union((self, other))

    def __and__(self, other: "Mask") -> "Mask":
        return Mask({at: both for at, bits in self.chunks.items() if (both := bits & other.chunks.get(at, 0))})

    def __sub__(self, other: "Mask") -> "Mask":
        return Mask({at: left for at, bits in self.chunks.items() if (left := bits & ~other.chunks.get(at, 0))})

    def __contains__(self, point: Point) -> bool:
        (column, x), (row, y) = (divmod(floor(along * BITS), CHUNK_BITS) for along in point)
        return bool(self.chunks.get((column, row), 0) >> (y * CHUNK_BITS + x) & 1)


def union(masks: Iterable[Mask]) -> Mask:
    chunks: dict[Square, int] = {}
    for mask in masks:
        for at, bits in mask.chunks.items():
            chunks[at] = chunks.get(at, 0) | bits
    return Mask(chunks)


def bit_centre(point: Point) -> Point:
    return (floor(point[0] * BITS) + 0.5) / BITS, (floor(point[1] * BITS) + 0.5) / BITS


def rows_of(chunk: int) -> list[int]:
    data = chunk.to_bytes(_CHUNK_BYTES, "little")
    return [int.from_bytes(data[at : at + _ROW_BYTES], "little") for at in range(0, _CHUNK_BYTES, _ROW_BYTES)]


def _from_runs(runs: Iterable[tuple[int, float, float]]) -> Mask:
    """Each run is a row of bits, and the stretch of it whose centres are in the area."""
    rows: dict[int, int] = defaultdict(int)
    for y, left, right in runs:
        first, past = max(0, ceil(left * BITS - 0.5)), ceil(right * BITS - 0.5)
        if y >= 0 and past > first:
            rows[y] |= (1 << past) - (1 << first)
    chunks: dict[Square, bytearray] = defaultdict(lambda: bytearray(_CHUNK_BYTES))
    for y, bits in rows.items():
        row, at = y // CHUNK_BITS, y % CHUNK_BITS * _ROW_BYTES
        for column in range(ceil(bits.bit_length() / CHUNK_BITS)):
            if part := bits >> (column * CHUNK_BITS) & _WHOLE_ROW:
                chunks[column, row][at : at + _ROW_BYTES] = part.to_bytes(_ROW_BYTES, "little")
    return Mask({at: int.from_bytes(data, "little") for at, data in chunks.items()})


def _rows_between(top: float, bottom: float) -> range:
    return range(ceil(top * BITS - 0.5), ceil(bottom * BITS - 0.5))


def polygon(corners: Sequence[Point]) -> Mask:
    """The bits whose centres are inside."""
    edges: dict[int, list[float]] = defaultdict(list)
    for (x1, y1), (x2, y2) in zip(corners, (*corners[1:], *corners[:1]), strict=True):
        if y1 != y2:
            slope = (x2 - x1) / (y2 - y1)
            for y in _rows_between(min(y1, y2), max(y1, y2)):
                edges[y].append(x1 + slope * ((y + 0.5) / BITS - y1))

    def runs() -> Iterator[tuple[int, float, float]]:
        for y, xs in edges.items():
            xs.sort()
            yield from ((y, left, right) for left, right in zip(xs[::2], xs[1::2], strict=True))

    return _from_runs(runs())


def disc(middle: Point, radius: float) -> Mask:
    x, y = middle
    heights = ((row, (row + 0.5) / BITS - y) for row in _rows_between(y - radius, y + radius))
    widths = ((row, sqrt(max(0, radius**2 - height**2))) for row, height in heights)
    return _from_runs((row, x - width, x + width) for row, width in widths)


@lru_cache(maxsize=32)
def whole(columns: int, rows: int) -> Mask:
    return polygon([(0, 0), (columns, 0), (columns, rows), (0, rows)])


def packed(chunk: int) -> str:
    """As it is stored."""
    return base64.b64encode(zlib.compress(chunk.to_bytes(_CHUNK_BYTES, "little"), 9)).decode() if chunk else ""


def unpacked(text: str) -> int:
    """Raises ValueError on what is no chunk, however much it would inflate to."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), _CHUNK_BYTES)
    except zlib.error as error:
        raise ValueError("not a chunk") from error
    return int.from_bytes(data, "little")


def chunk_at(x: float, y: float) -> Square:
    return int(max(0, x)) // CHUNK_SQUARES, int(max(0, y)) // CHUNK_SQUARES


def chunks_around(middle: Point, radius: float) -> list[Square]:
    (left, top), (right, bottom) = (chunk_at(middle[0] + way, middle[1] + way) for way in (-radius, radius))
    return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]


def chunks_near(line: Segment) -> list[Square]:
    x1, y1, x2, y2 = line
    return chunks_around(((x1 + x2) / 2, (y1 + y2) / 2), hypot(x2 - x1, y2 - y1) / 2 + 1)
