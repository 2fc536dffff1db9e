"""Walking, doors and fog, as the seats meet them."""

import pytest

from tablee.engine.maps.layout import cover
from tablee.engine.overlay import Overlay
from tablee.errors import BadInput, Conflict, Forbidden, NotFound, Refusal
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.session import Session
from tests.features.maps.cellar import bring, door_of, places, set_up, squares, universal_vtt, view
from tests.support import Seated, exported, imported

HALL = {(x, y) for x in range(5) for y in range(6)}


@pytest.fixture
def table(party):
    return set_up(party("sixieme"))


def television(table):
    return Seated(Session(table.host.database, None, table.links.table, ONLOOKER), None)


def knows_the_ghoul(seat):
    return "Ghoul" in str(seat.view) + seat.text


def open_up(table):
    table.ana.act("token", character="Alba", x=4, y=2)
    return table.ana.act("door", door=door_of(table), state="open")


def test_a_map_does_not_exist_for_players_until_it_is_shown_and_after_it_is_put_away(party):
    table = party("sixieme")
    id = bring(table)
    for name in ("Cellar", id):
        with pytest.raises(NotFound):
            view(table.ana, name)
    table.gm.act("show_map", map="cellar")
    assert view(table.ana).map.columns == 12
    table.gm.act("hide_map")
    with pytest.raises(NotFound):
        view(table.ana)
    assert "Cellar" not in table.ana.text


def test_the_party_sees_its_room_and_nothing_behind_the_door(table):
    for seat in (table.ana, television(table)):
        assert squares(view(seat).known) == HALL
        assert places(seat) == {"Alba": (1, 1), "Basile": (1, 3)}
    assert not knows_the_ghoul(table.ana)


def test_opening_the_door_shows_the_foe_and_undoing_takes_it_back(table):
    open_up(table)
    assert places(table.bob)["Ghoul"] == (8, 2)
    assert (11, 2) in squares(view(table.bob).in_sight)
    assert (5, 5) not in squares(view(table.bob).known)
    table.gm.act("undo")
    assert squares(view(table.ana).known) == HALL
    assert not knows_the_ghoul(table.ana)


def test_what_is_out_of_sight_is_remembered_without_tokens_and_with_doors_as_they_were(table):
    open_up(table)
    for name, y in (("Alba", 0), ("Basile", 5)):
        table.gm.act("token", character=name, x=1, y=y)
    table.gm.act("walls", draw=[{"x1": 3, "y1": 0, "x2": 3, "y2": 6}])
    table.gm.act("door", door=door_of(table), state="locked")
    seen = view(table.ana)
    assert (8, 2) in squares(seen.known) - squares(seen.in_sight)
    assert [door.state for door in seen.doors] == ["open"]
    assert "Ghoul" not in places(table.ana)
    table.gm.act("forget_map")
    assert (squares(view(table.ana).known), view(table.ana).doors) == ({(x, y) for x, y in HALL if x < 3}, ())


def test_one_player_s_move_does_not_block_the_undoing_of_another_s(table):
    open_up(table)
    first = table.ana.act("token", character="Alba", x=6, y=0)
    table.bob.act("token", character="Basile", x=3, y=5)
    assert (5, 5) in squares(view(table.bob).known)
    table.gm.act("undo", entry=first)
    assert places(table.gm) == {"Alba": (4, 2), "Basile": (3, 5), "Ghoul": (8, 2)}
    assert (5, 5) not in squares(view(table.bob).known)


def test_steps_and_doors_make_no_card(table):
    with table.gm.session.look() as sight:
        before = sight.cards(5)
    open_up(table)
    table.gm.act("undo")
    with table.gm.session.look() as sight:
        assert sight.cards(5) == before


def test_walking_opens_no_door_and_crosses_no_wall(table):
    with pytest.raises(Refusal):
        table.ana.act("token", character="Alba", x=6, y=2)
    with pytest.raises(Refusal):
        table.ana.act("token", character="Alba", x=1, y=3)
    with pytest.raises(BadInput):
        table.ana.act("token", character="Alba", x=12, y=0)
    with pytest.raises(Forbidden):
        table.ana.act("token", character="Basile", x=2, y=2)
    table.gm.act("token", character="Alba", x=6, y=2, walk=True, force=True)
    assert places(table.gm)["Alba"] == (6, 2)


def test_a_way_is_planned_on_what_is_known_and_stops_at_the_first_real_wall(table):
    table.gm.act("walls", erase=[{"x1": 5, "y1": 2, "x2": 5, "y2": 0}])
    table.gm.act("fog", dark=True)
    table.gm.act("forget_map")
    table.gm.act("token", character="Basile", x=0, y=5)
    with table.bob.session.look() as sight:
        assert sight.ground("Basile").route((8, 5)).squares == tuple((x, 5) for x in range(9))
    table.bob.act("token", character="Basile", x=8, y=5)
    assert places(table.bob)["Basile"] == (4, 5)
    assert "stops at an obstacle, after 4 squares" in table.bob.text


def test_a_diagonal_step_cuts_no_corner(table):
    open_up(table)
    table.gm.act("token", character="Alba", x=4, y=1)
    with table.ana.session.look() as sight:
        assert sight.ground("Alba").route((5, 2)).squares == ((4, 1), (4, 2), (5, 2))


def test_a_player_opens_only_an_unlocked_door_beside_them(table):
    door = door_of(table)
    with pytest.raises(Refusal):
        table.ana.act("door", door=door, state="open")
    table.ana.act("token", character="Alba", x=4, y=1)
    with pytest.raises(Forbidden):
        table.ana.act("door", door=door, state="locked")
    table.gm.act("door", door=door, state="locked")
    assert view(table.ana).doors[0].state == "closed"
    with pytest.raises(Refusal) as refused:
        table.ana.act("door", door=door, state="open")
    assert refused.value.key == "table.map.door_locked"


def test_a_secret_door_is_a_wall_until_it_is_opened(table):
    door = door_of(table)
    table.gm.act("door", door=door, secret=True)
    table.ana.act("token", character="Alba", x=4, y=2)
    assert view(table.ana).doors == ()
    refusals = []
    for id in (door, "0123456789"):
        with pytest.raises(NotFound) as refused:
            table.ana.act("door", door=id, state="open")
        refusals.append(refused.value.message)
    assert refusals[0] == refusals[1]
    table.gm.act("door", door=door, state="open")
    assert [each.state for each in view(table.ana).doors] == ["open"]


def test_a_window_is_seen_through_and_not_crossed(table):
    table.gm.act("door", door=door_of(table), window=True)
    table.ana.act("token", character="Alba", x=4, y=2)
    assert "Ghoul" in places(table.ana)
    with pytest.raises(Refusal):
        table.ana.act("token", character="Alba", x=5, y=2)


def test_in_the_dark_one_sees_by_lights_and_by_one_s_own_eyes(table):
    table.gm.act("remove_token", character="Basile")
    open_up(table)
    table.gm.act("fog", dark=True)
    assert squares(view(table.ana).in_sight) >= {(3, 2), (4, 1), (5, 2)}
    assert "Ghoul" not in places(table.ana)
    for action, fields in (
        ("map_light", {"x": 9, "y": 2.5, "radius": 1}),
        ("token", {"character": "Alba", "vision": 4}),
        ("token", {"character": "Ghoul", "light": 1}),
    ):
        table.gm.act(action, **fields)
        assert "Ghoul" in places(table.ana), fields
        table.gm.act("undo")
        assert "Ghoul" not in places(table.ana), fields


def test_separated_players_each_see_their_own_and_the_television_what_both_do(table):
    table.gm.act("fog", shared=False)
    table.gm.act("token", character="Alba", x=10, y=4)
    assert places(table.ana) == {"Ghoul": (8, 2), "Alba": (10, 4)}
    assert places(table.bob) == {"Basile": (1, 3)}
    assert not knows_the_ghoul(table.bob)
    assert squares(view(table.bob).known) == squares(view(television(table)).known) == HALL
    assert places(television(table)) == {}


def test_fog_painted_by_hand(table):
    corners = [{"x": x, "y": y} for x, y in ((7, 1), (10, 1), (10, 3), (7, 3))]
    table.gm.act("fog", mode="manual")
    assert (squares(view(table.ana).known), "Alba" in places(table.ana)) == (set(), True)
    table.gm.act("paint_fog", brush="reveal", points=corners)
    assert squares(view(table.ana).known) == {(x, y) for x in (7, 8, 9) for y in (1, 2)}
    assert "Ghoul" in places(table.ana)
    table.gm.act("paint_fog", brush="conceal", points=[{"x": 8.5, "y": 0}, {"x": 8.5, "y": 5}], radius=0.5)
    assert squares(view(table.ana).known) == {(x, y) for x in (7, 9) for y in (1, 2)}
    assert "Ghoul" not in places(table.ana)


def test_under_line_of_sight_the_gm_still_hides_an_area(table):
    table.gm.act("paint_fog", brush="conceal", points=[{"x": x, "y": y} for x, y in ((3, 0), (6, 0), (6, 6), (3, 6))])
    assert (squares(view(table.ana).known), view(table.ana).doors) == ({(x, y) for x, y in HALL if x < 3}, ())
    table.gm.act("paint_fog", brush="clear")
    assert squares(view(table.ana).known) == HALL


def test_without_fog_all_is_seen_but_a_hidden_token(table):
    table.gm.act("fog", mode="off")
    assert len(squares(view(table.ana).in_sight)) == 72
    assert "Ghoul" in places(table.ana)
    table.gm.act("token", character="Ghoul", hidden=True)
    assert "Ghoul" not in str(table.ana.view) + str(places(table.ana))
    table.gm.act("token", character="Alba", x=7, y=2)
    table.ana.act("token", character="Alba", x=8, y=2)
    assert places(table.ana)["Alba"] == (8, 2)
    with pytest.raises(Conflict):
        table.gm.act("paint_fog", brush="reveal")


@pytest.mark.parametrize(("action", "fields"), [("hide_map", {}), ("remove_token", {"character": "Ghoul"})])
def test_taking_the_map_or_the_token_away_reveals_nobody(table, action, fields):
    table.gm.act(action, **fields)
    assert not knows_the_ghoul(table.ana)


def test_a_split_party_is_on_two_maps(table):
    table.gm.act("blank_map", name="Yard", columns=6, rows=6)
    table.gm.act("show_map", map="Yard", also=True)
    table.gm.act("token", character="Basile", x=2, y=2, map="Yard")
    table.ana.act("token", character="Alba", x=2, y=1)
    table.bob.act("token", character="Basile", x=4, y=4)
    assert (places(table.ana), places(table.ana, "Yard")) == ({"Alba": (2, 1)}, {"Basile": (4, 4)})


def test_a_blank_map_sends_only_the_stretches_of_wall_that_were_seen(party):
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    table.gm.act("blank_map", name="Cellar", columns=12, rows=6)
    walls = [(3, 0, 3, 6), (0, 2, 12, 2), (3, 1, 9, 0)]
    table.gm.act("walls", map="Cellar", draw=[dict(zip(("x1", "y1", "x2", "y2"), wall, strict=True)) for wall in walls])
    table.gm.act("walls", map="Cellar", fill=[{"x": 0, "y": 5}, {"x": 8, "y": 5}])
    table.gm.act("fog", map="Cellar", mode="sight")
    table.gm.act("token", character="Alba", x=1, y=3, map="Cellar")
    table.gm.act("show_map", map="Cellar")
    seen = view(table.ana)
    assert {(0, 2, 3, 2), (3, 2, 3, 6)} <= set(seen.walls)
    assert all(x1 <= 3 >= x2 and y1 >= 2 <= y2 for x1, y1, x2, y2 in seen.walls)
    assert seen.blocks == ((0, 5),)


def test_a_player_s_documents_give_the_same_cover_as_the_walls(party):
    """The wall's end is level with the target's middle: it hides the two lower of three rows of samples."""
    table = set_up(party("sixieme"), universal_vtt(walls=[(6, 2.3, 6, 6)], doors=()), ghoul=(6, 2))
    table.gm.act("token", character="Alba", x=0, y=2)
    ids = [table.gm[name]["id"] for name in ("Alba", "Ghoul")]
    for seat in (table.gm, table.ana):
        with seat.session.look() as sight:
            assert cover(Overlay(sight.documents), *ids) == 67
            assert seat is table.gm or sight.of_kind("walls")[0].segments == ()


def test_an_exported_campaign_keeps_the_map_as_it_was_left(table):
    open_up(table)
    copy = imported(table.host, exported(table.gm.session))
    again = Seated(table.host.session(copy.table, "Ana"), None)
    assert view(again) == view(table.ana)
