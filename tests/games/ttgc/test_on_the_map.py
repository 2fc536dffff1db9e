"""The fight's grid is the map ("Règle de déplacement")."""

import pytest

from tablee.app import GAMES
from tablee.engine.overlay import Overlay
from tablee.errors import BadInput, Refusal
from tablee.features.handouts.pictures import set_picture
from tablee.games.ttgc.rules.combat.places import square_name
from tablee.table.files import imaging
from tests.drawings import drawing
from tests.games.ttgc.dungeon import dungeon, lurking, open_door


@pytest.fixture
def lit(table):
    t = dungeon(table("grid", "turn_order"), fog="off")
    lurking(t, "Goule", 5, 2, agilite=20, pv=200)
    t.do("fight")
    return t


def allowance(t, seat, name):
    with seat.session.look() as sight:
        return GAMES["ttgc"].on_map.allowance(Overlay(sight.documents), t.gm[name]["id"])


def test_columns_are_lettered_past_z():
    assert [square_name((x, 0)) for x in (0, 25, 26, 27, 199)] == ["A1", "Z1", "AA1", "AB1", "GR1"]


def test_a_step_crosses_no_wall_and_no_closed_door(lit):
    lit.place("Léa", 4, 1)
    with pytest.raises(BadInput):
        lit.ana.act("move", character="Léa", x=5, y=1)
    open_door(lit)
    assert "Léa moves to F2 (3 squares)" in lit.do("move", "Léa", by=lit.ana, x=5, y=1)


def test_dragging_a_token_in_a_fight_is_the_game_s_move(lit):
    assert [allowance(lit, lit.ana, "Léa"), allowance(lit, lit.bob, "Tom")] == [4, 0]
    with pytest.raises(Refusal) as out_of_turn:
        lit.bob.act("token", character="Tom", x=2, y=4)
    assert out_of_turn.value.key == "ttgc.refused.not_turn"
    assert "Léa moves to C2 (2 squares)" in lit.do("token", "Léa", by=lit.ana, x=2, y=1)
    assert allowance(lit, lit.ana, "Léa") == 2
    lit.gm.act("undo")
    assert (lit.square("Léa"), allowance(lit, lit.ana, "Léa")) == ((1, 2), 4)
    lit.do("end_fight")
    lit.bob.act("token", character="Tom", x=4, y=0)
    assert (lit.square("Tom"), allowance(lit, lit.bob, "Tom"), lit.map().map.name) == ((4, 0), None, "Donjon")


def test_no_blow_goes_through_a_closed_door_unless_the_gm_says_so(lit):
    lit.place("Léa", 4, 2)
    blow = {"targets": ["Goule"], "amount": "10"}
    assert lit.refusal("use", "Léa", by=lit.ana, **blow) == "walled_off"
    lit.do("use", "Léa", force=True, roll=[30], **blow)
    lit.gm.act("undo")
    open_door(lit)
    lit.do("use", "Léa", by=lit.ana, roll=[30], **blow)
    assert lit.read("Goule", "pv") == 190


def test_an_area_stops_at_a_wall_and_so_does_a_recul(lit):
    lit.do("foes", name="Rat", agilite=10, pv=50)
    lit.teach("Léa", "Souffle", amount="10", reach=9, area=2, knockback=3)
    lit.place("Rat", 3, 2)
    lit.ana.act("use", character="Léa", technique="Souffle", targets=["Rat"])
    assert (lit.read("Rat", "pv"), lit.read("Goule", "pv"), lit.square("Rat")) == (40, 200, (4, 2))


def test_reach_is_counted_from_the_nearest_square_of_a_large_foe(lit):
    lit.gm.act("token", character="Goule", x=2, y=0, size=3)
    lit.do("use", "Léa", by=lit.ana, targets=["Goule"], amount="10", roll=[30])
    assert lit.read("Goule", "pv") == 190


def test_a_newcomer_among_walls_comes_in_beside_their_side(lit):
    lit.do("foes", name="Rat", agilite=10)
    assert lit.square("Rat") == (6, 2)


def test_with_no_map_a_fight_brings_out_a_blank_one_and_puts_it_away(table):
    t = table("grid")
    t.hero("Léa")
    t.do("foes", name="Loup")
    t.do("fight")
    assert (t.map(t.ana).map.columns, t.map(t.ana).map.fog, t.square("Léa"), t.square("Loup")) == (
        8,
        "off",
        (3, 6),
        (3, 1),
    )
    t.do("leave", "Loup")
    assert len(t.map().tokens) == 1
    t.do("end_fight")
    assert t.map() is None
    t.gm.act("undo")
    assert t.square("Léa") == (3, 6)


def test_the_grid_rule_turned_on_in_mid_fight_places_the_fighters(table):
    t = table()
    t.hero("Léa")
    t.do("fight")
    assert t.map() is None
    t.do("rules", options=["grid"])
    assert t.square("Léa") == (3, 6)


def test_a_sealed_move_stops_where_its_squares_run_out_if_its_way_has_closed(table):
    t = dungeon(table("grid", "turn_order"), fog="off")
    t.set("Tom", agilite=70)
    t.do("fight", ties="simultaneous")
    t.do("move", "Léa", by=t.ana, x=4, y=2)
    t.gm.act("walls", draw=[{"x1": 3, "y1": 0, "x2": 3, "y2": 4}])
    t.do("board", character="Tom", x=0, y=0)
    t.next()
    assert t.square("Léa") == (3, 4)


def test_a_fight_s_picture_is_its_map_s(table):
    t = table("grid")
    t.hero("Léa")
    t.do("fight")
    set_picture(t.gm.session, "fight", imaging.prepare(drawing()))
    assert (t.map().map.pixels, bool(t.map().map.picture), "picture-fight" in str(t.ana.view)) == (64, True, False)
    t.gm.act("remove_picture", document="fight")
    assert t.map().map.picture == ""
