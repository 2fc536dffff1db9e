"""The parts of a map, as the `d` of SVG paths."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from tablee.engine.maps.geometry import Segment, Square
from tablee.engine.maps.masks import BITS, CHUNK_BITS, Mask, rows_of


def _runs(row: int) -> set[tuple[int, int]]:
    return {run.span() for run in re.finditer("1+", f"{row:b}"[::-1])}


@lru_cache(maxsize=1024)
def _chunk_path(chunk: Square, bits: int) -> str:
    """Rectangles that do not overlap, each as tall as its run repeats."""
    left, top = (at * CHUNK_BITS for at in chunk)
    began: dict[tuple[int, int], int] = {}
    rectangles = []
    for y, row in enumerate([*rows_of(bits), 0]):
        runs = _runs(row)
        for first, past in sorted(began.keys() - runs):
            start = began.pop((first, past))
            rectangles.append(f"M{left + first} {top + start}h{past - first}v{y - start}h{first - past}z")
        began |= dict.fromkeys(runs - began.keys(), y)
    return "".join(rectangles)


def mask_path(mask: Mask) -> str:
    """In bits, not squares."""
    return "".join(_chunk_path(chunk, bits) for chunk, bits in sorted(mask.chunks.items()))


@lru_cache(maxsize=1024)
def _chunk_bounds(chunk: Square, bits: int) -> tuple[int, int, int, int]:
    left, top = (at * CHUNK_BITS for at in chunk)
    rows = {y: row for y, row in enumerate(rows_of(bits)) if row}
    columns = reduce(or_, rows.values())
    first = (columns & -columns).bit_length() - 1
    return left + first, top + min(rows), left + columns.bit_length(), top + max(rows) + 1


def bounds(mask: Mask) -> tuple[float, ...]:
    """Left, top, width and height, in squares. Nothing for an empty one."""
    if not mask:
        return ()
    lefts, tops, rights, bottoms = zip(*(_chunk_bounds(*chunk) for chunk in mask.chunks.items()), strict=True)
    left, top = min(lefts), min(tops)
    return tuple(bits / BITS for bits in (left, top, max(rights) - left, max(bottoms) - top))


@lru_cache(maxsize=16)
def segments_path(segments: tuple[Segment, ...]) -> str:
    return "".join("M{:g} {:g} {:g} {:g}".format(*segment) for segment in segments)


def squares_path(squares: Iterable[Square]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in squares)
