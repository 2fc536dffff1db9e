"""What one map may hold, whether it comes in a file or is drawn."""

from collections.abc import Sequence
from math import dist

from tablee.engine.maps.documents import MOST_DOORS, MOST_SEGMENTS
from tablee.engine.maps.geometry import Segment
from tablee.errors import BadInput

MOST_WALL = 100_000
"""Squares of wall in all: more than every side of every square of the largest map."""


def check_walls(segments: Sequence[Segment]) -> None:
    if len(segments) > MOST_SEGMENTS:
        raise BadInput("table.map.too_many_walls", limit=MOST_SEGMENTS)
    if sum(dist(segment[:2], segment[2:]) for segment in segments) > MOST_WALL:
        raise BadInput("table.map.too_much_wall", limit=MOST_WALL)


def check_doors(count: int) -> None:
    if count > MOST_DOORS:
        raise BadInput("table.map.too_many_doors", limit=MOST_DOORS)
