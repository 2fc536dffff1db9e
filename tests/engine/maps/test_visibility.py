"""Sight, against a plain test of every wall in exact arithmetic."""

import random
from fractions import Fraction

import pytest

from tablee.engine.maps import masks
from tablee.engine.maps.geometry import SegmentIndex, centre, clipped
from tablee.engine.maps.visibility import Box, seen_from

UNIT = 2_000_000
"""Every coordinate here is a whole number of these."""


def exact(*values):
    return [round(Fraction(str(round(value, 6))) * UNIT) for value in values]


def side(ax, ay, bx, by, x, y):
    turn = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return (turn > 0) - (turn < 0)


def hides(wall, eye, point):
    """Touching counts."""
    ends, sights = (
        (side(*eye, *point, *wall[:2]), side(*eye, *point, *wall[2:])),
        (side(*wall, *eye), side(*wall, *point)),
    )
    return ends[0] != ends[1] and sights[0] != sights[1]


def disagreements(eye, walls, columns, rows):
    seen = seen_from(eye, SegmentIndex(walls), Box(0, 0, columns, rows))
    exact_eye, exact_walls = exact(*eye), [exact(*wall) for wall in walls]
    bits = ((x, y) for x in range(columns * 8) for y in range(rows * 8))
    return [
        (x, y)
        for x, y in bits
        if (((x + 0.5) / 8, (y + 0.5) / 8) in seen)
        == any(hides(wall, exact_eye, ((2 * x + 1) * UNIT // 16, (2 * y + 1) * UNIT // 16)) for wall in exact_walls)
    ]


def random_walls(chance, columns, rows):
    """On the grid, where they touch and share corners, and off it, where they cross. Some have no length."""
    walls = []
    for _ in range(chance.randint(1, 14)):
        digits = chance.choice((0, 0, 3))
        x, y = round(chance.uniform(0, columns), digits), round(chance.uniform(0, rows), digits)
        for _ in range(chance.randint(1, 3)):
            end = round(x + chance.uniform(-3, 3), digits), round(y + chance.uniform(-3, 3), digits)
            end = (x, y) if chance.random() < 0.1 else end
            walls.append((x, y, *end))
            x, y = end
    return walls


@pytest.mark.parametrize("seed", range(24))
def test_every_bit_is_seen_exactly_when_no_wall_lies_between(seed):
    chance = random.Random(seed)
    columns, rows = chance.choice(((9, 7), (18, 4), (3, 18)))
    eye = centre((chance.randrange(columns - 1), chance.randrange(rows - 1)), chance.choice((1, 1, 2)))
    assert disagreements(eye, random_walls(chance, columns, rows), columns, rows) == []


ROOM = [(2, 2, 5, 2), (5, 2, 5, 5), (5, 5, 2, 5), (2, 5, 2, 2)]


@pytest.mark.parametrize(
    "walls",
    [
        [],
        ROOM,
        [(4, 4, 4, 6), (4, 4, 6, 4)],
        [(4, 2, 4, 4), (4, 4, 2, 4), (4, 4, 6, 6)],
        [(0, 0, 7, 7)],
        [(3.5, 0, 3.5, 3), (4, 4, 4, 4)],
        [(1, 5, 6, 5), (3, 5, 4, 5), (6, 5, 1, 5)],
    ],
    ids=["none", "room", "corner", "three meet", "through the centre", "edge on", "overlapping"],
)
def test_corners_and_walls_in_line_with_the_eye(walls):
    assert disagreements(centre((3, 3)), walls, 7, 7) == []


def test_a_closed_room_shows_its_nine_squares_and_no_more():
    seen = seen_from(centre((3, 3)), SegmentIndex(ROOM), Box(0, 0, 200, 200))
    assert [bits.bit_count() for bits in seen.chunks.values()] == [9 * 64]


def test_a_chunk_is_stored_and_read_back():
    (bits,) = masks.disc((8, 8), 5).chunks.values()
    assert masks.unpacked(masks.packed(bits)) == bits
    assert bits.bit_count() == pytest.approx(3.1416 * 25 * 64, rel=0.01)
    with pytest.raises(ValueError, match="not a chunk"):
        masks.unpacked("AAAA")


def test_a_wall_is_cut_at_the_picture_s_edge():
    assert clipped((-2, 1, 2, 3), 10, 10) == (0, 2, 2, 3)
    assert clipped((10, -5, 10, 20), 10, 10) == (10, 0, 10, 10)
    assert [clipped(wall, 10, 10) for wall in ((11, 0, 11, 5), (-1, 1, 1, -1), (3, 3, 3, 3))] == [None] * 3
