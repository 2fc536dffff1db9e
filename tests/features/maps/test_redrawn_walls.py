"""Walls that the GM redraws in a place that players remember, and no longer see."""

import pytest

from tablee.engine.maps.paths import Ground
from tablee.engine.overlay import Overlay
from tests.features.maps.cellar import view


def line(*ends):
    return dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True))


PARTITION, SCREEN, NEW_WALL = line(6, 0, 6, 6), line(2, 0, 2, 1), line(4, 0, 4, 4)


@pytest.fixture
def table(party):
    """Alba has seen the west room, and now stands in the east one."""
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    table.gm.act("blank_map", name="Cellar", columns=12, rows=6)
    table.gm.act("walls", map="Cellar", draw=[PARTITION, SCREEN], fill=[{"x": 0, "y": 5}])
    table.gm.act("fog", map="Cellar", mode="sight")
    table.gm.act("token", map="Cellar", character="Alba", x=3, y=2)
    table.gm.act("show_map", map="Cellar")
    table.gm.act("token", character="Alba", x=9, y=2)
    return table


def plan(seat):
    return view(seat).walls, view(seat).blocks


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("walls", {"draw": [NEW_WALL]}),
        ("walls", {"erase": [SCREEN]}),
        ("walls", {"fill": [{"x": 4, "y": 4}]}),
        ("walls", {"hollow": [{"x": 0, "y": 5}]}),
        ("draw_door", {"line": NEW_WALL}),
        ("draw_door", {"line": NEW_WALL, "secret": True}),
    ],
)
def test_nothing_changes_on_a_players_map_until_they_come_back(table, action, fields):
    before = view(table.ana)
    table.gm.act(action, map="Cellar", **fields)
    assert view(table.ana) == before
    table.gm.act("token", character="Alba", x=3, y=2)
    assert (*plan(table.ana), view(table.ana).doors) != (before.walls, before.blocks, before.doors)


def test_coming_back_shows_the_new_wall_and_not_the_erased_one(table):
    table.gm.act("walls", draw=[NEW_WALL], erase=[SCREEN])
    table.gm.act("token", character="Alba", x=3, y=2)
    assert {wall for wall in view(table.ana).walls if wall[0] in (2, 4)} == {(4, 0, 4, 4)}


def test_a_wall_drawn_in_sight_shows_at_once(table):
    table.gm.act("walls", draw=[line(11, 2, 11, 3)])
    assert (11, 2, 11, 3) in view(table.ana).walls


def test_a_second_change_an_undo_and_a_map_put_away_tell_nothing_either(table):
    before = plan(table.ana)
    table.gm.act("walls", draw=[NEW_WALL])
    table.gm.act("walls", erase=[SCREEN])
    assert plan(table.ana) == before
    table.gm.act("undo")
    table.gm.act("undo")
    assert plan(table.ana) == before
    table.gm.act("hide_map")
    table.gm.act("walls", map="Cellar", draw=[NEW_WALL])
    table.gm.act("show_map", map="Cellar")
    assert plan(table.ana) == before


def test_a_way_is_planned_on_the_walls_that_are_remembered(table):
    table.gm.act("walls", draw=[NEW_WALL], erase=[SCREEN])
    alba = table.gm["Alba"]["id"]
    with table.gm.session.look() as sight:
        ground = Ground(Overlay(sight._ledger.snapshot.state), alba, table.ana.session.seat, diagonals=False)
    assert ground.may_step((3, 2), (4, 2))
    assert not ground.may_step((1, 0), (2, 0))
