"""What the GM does to someone out of sight, or to a map that nobody has entered, reaches no player."""

import pytest

from tests.features.maps import cellar


@pytest.fixture
def table(party):
    opened = cellar.set_up(party("sixieme"))
    opened.gm.act("character", name="Witch", npc=True, hidden=True)
    opened.gm.act("token", character="Witch", x=9, y=4)
    opened.gm.act("edit", document="Witch", values={"hidden": False})
    return opened


@pytest.mark.parametrize(("action", "field"), [("remove", "document"), ("assign", "character")])
def test_removing_or_assigning_them_is_told_only_once_they_are_seen(table, action, field):
    table.gm.act(action, **{field: "Witch"})
    table.gm.act("undo")
    assert "Witch" not in table.ana.text
    table.gm.act("token", character="Witch", x=2, y=2)
    table.gm.act(action, **{field: "Witch"})
    assert "Witch" in table.ana.text


def test_one_who_is_given_to_a_player_joins_the_party(table):
    table.gm.act("assign", character="Witch", seat="Bob")
    assert "Bob plays Witch" in table.ana.text


@pytest.mark.parametrize(("entry", "places"), [({}, {}), ({"x": 7, "y": 2}, {"Alba": (7, 2)})])
def test_a_scene_with_no_entry_square_shows_no_corner_of_its_map(party, entry, places):
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    cellar.bring(table)
    table.gm.act("prepare_scene", name="Below", map="Cellar", **entry)
    table.gm.act("open_scene", scene="Below")
    assert cellar.places(table.ana) == places
    assert bool(cellar.squares(cellar.view(table.ana).known)) == bool(places)


def test_a_secret_door_opened_behind_the_party_s_back_is_still_a_wall_to_it(party):
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    table.gm.act("blank_map", name="Cellar", columns=12, rows=6)
    table.gm.act("walls", map="Cellar", draw=[{"x1": x, "y1": 0, "x2": x, "y2": 6} for x in (3, 8)])
    table.gm.act("draw_door", map="Cellar", line={"x1": 8, "y1": 2, "x2": 8, "y2": 3}, secret=True)
    table.gm.act("fog", map="Cellar", mode="sight")
    table.gm.act("show_map", map="Cellar")
    for x in (6, 1):
        table.gm.act("token", character="Alba", x=x, y=2)

    def known():
        with table.ana.session.look() as sight:
            return sight.map_named("Cellar"), sight.ground("Alba").may_step((7, 2), (8, 2))

    before = known()
    table.gm.act("door", door=cellar.door_of(table), state="open")
    assert known() == before
    table.gm.act("token", character="Alba", x=6, y=2)
    assert known()[1]
