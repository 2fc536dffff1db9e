"""The GM's walls, doors and lights."""

import pytest

from tablee.errors import BadInput, Conflict
from tablee.table.state.filing import folder_of, path_of
from tests.features.maps.cellar import view


def line(*ends):
    return dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True))


@pytest.fixture
def gm(party):
    gm = party("ttgc").gm
    gm.act("blank_map", name="Cellar", columns=12, rows=6, folder="Acte 1/Caves")
    gm.act("walls", map="Cellar", draw=[line(5, 0, 5, 6), line(5, 2, 9, 2)])
    return gm


def test_a_door_is_cut_into_its_wall_and_one_undo_mends_it(gm):
    gm.act("draw_door", map="Cellar", line=line(5.1, 3, 5, 2))
    assert view(gm).walls == ((5, 0, 5, 2), (5.1, 3, 5, 6), (5, 2, 9, 2))
    gm.act("undo", preparation=True)
    assert (view(gm).walls, view(gm).doors) == (((5, 0, 5, 6), (5, 2, 9, 2)), ())


def test_a_wall_is_moved_whichever_way_round_it_is_named_and_only_once(gm):
    move = {"map": "Cellar", "erase": [line(9, 2, 5, 2)], "draw": [line(5, 3, 13, 3)]}
    gm.act("walls", **move)
    assert view(gm).walls == ((5, 0, 5, 6), (5, 3, 12, 3))
    with pytest.raises(Conflict):
        gm.act("walls", **move)


@pytest.mark.parametrize("wall", [(1, 1, 1, 1), (1, 1, "nan", 1), (1, 1, 900, 1)])
def test_a_wall_that_is_nowhere_is_refused(gm, wall):
    with pytest.raises(BadInput):
        gm.act("walls", map="Cellar", draw=[line(*wall)])


def test_a_light_is_placed_moved_and_put_out(gm):
    gm.act("map_light", map="Cellar", x=1.5, y=1.5, radius=3)
    gm.act("map_light", map="Cellar", x=1.5, y=1.5, radius=4, to_x=7, to_y=4)
    assert [(light.x, light.y, light.radius) for light in view(gm).lights] == [(7, 4, 4)]
    gm.act("map_light", map="Cellar", x=7, y=4, radius=0)
    assert view(gm).lights == ()


def test_a_blank_map_shrinks_only_around_its_tokens(gm):
    gm.act("character", name="Alba")
    gm.act("token", map="Cellar", character="Alba", x=9, y=1, size=2)
    with pytest.raises(BadInput):
        gm.act("edit_map", map="Cellar", columns=10)
    gm.act("edit_map", map="Cellar", columns=11, scale=2)
    assert (view(gm).map.columns, view(gm).map.scale) == (11, 2)


def test_a_map_is_filed_and_drawing_on_it_is_preparation(gm):
    with gm.session.look() as sight:
        assert path_of(sight.documents, folder_of(sight.documents, view(gm).map.id)) == "Acte 1/Caves"
    assert "Cellar" not in gm.text
