"""Pins, templates, pings, and dropping people on a map."""

import json

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tests.features.maps import cellar
from tests.features.scenes.stagehand import all_received, cards, drawn, listed, of_kind
from tests.support import hear, live_screen


@pytest.fixture
def table(party):
    return cellar.set_up(party("sixieme"))


def pinned(seat):
    return [pin.square for pins in of_kind(seat, "map_pins") for pin in pins.pins]


def open_the_door(table):
    table.ana.act("token", character="Alba", x=4, y=2)
    table.ana.act("door", door=cellar.door_of(table), state="open")


def test_a_player_gets_a_pin_once_they_may_read_its_page_and_know_its_place(table):
    for name, x in {"Well": 2, "Tomb": 9}.items():
        table.gm.act("handout", name=name, text="…")
        table.gm.act("map_pin", document=name, x=x, y=2)
    assert pinned(table.gm) == [(2, 2), (9, 2)]
    assert of_kind(table.ana, "map_pins") == []

    table.gm.act("show_handout", handout="Tomb")
    assert of_kind(table.ana, "map_pins") == []
    table.gm.act("show_handout", handout="Well", to=["Ana"])
    assert (pinned(table.ana), pinned(table.bob)) == ([(2, 2)], [])
    open_the_door(table)
    assert (pinned(table.ana), pinned(table.bob)) == ([(2, 2), (9, 2)], [(9, 2)])
    table.gm.act("hide_map")
    assert pinned(table.ana) == []


def test_a_pin_to_a_scene_changes_nothing_that_a_player_gets(table):
    table.gm.act("prepare_scene", name="Ambush")
    before = all_received(table.ana)
    table.gm.act("map_pin", document="Ambush", x=2, y=2)
    assert all_received(table.ana) == before


def test_a_square_holds_one_pin_which_can_be_removed_and_brought_back(table):
    for name in ("Well", "Tomb"):
        table.gm.act("handout", name=name, text="…")
        table.gm.act("put_on_map", documents=[name], x=2, y=2)
    assert [pin["target"] for pin in table.gm[f"pins-{table.gm['Cellar']['id']}"]["pins"]] == [table.gm["Tomb"]["id"]]
    table.gm.act("remove_map_pin", x=2, y=2)
    with pytest.raises(NotFound):
        table.gm.act("remove_map_pin", x=2, y=2)
    table.gm.act("undo")
    assert pinned(table.gm) == [(2, 2)]
    with pytest.raises(BadInput):
        table.gm.act("map_pin", document="Well", x=12, y=0)
    with pytest.raises(Forbidden):
        table.ana.act("map_pin", document="Alba", x=1, y=1)


def test_a_template_is_seen_by_those_who_know_where_it_starts_and_makes_no_card(table):
    count = len(cards(table.gm))
    table.ana.act("area", shape="cone", x=1.5, y=1.5, to_x=4.5, to_y=5.5)
    table.gm.act("area", shape="square", x=9, y=2, to_x=11, to_y=3)
    assert [(area.shape, area.reach) for area in of_kind(table.bob, "map_area")] == [("cone", 5)]
    assert len(cards(table.gm)) == count
    open_the_door(table)
    assert [area.reach for area in of_kind(table.bob, "map_area")] == [5, 2]


def test_a_template_is_removed_by_whoever_laid_it_or_the_gm(table):
    for seat in (table.ana, table.gm):
        table.ana.act("area", x=1, y=1, to_x=3, to_y=1)
        (area,) = of_kind(table.bob, "map_area")
        with pytest.raises(Forbidden):
            table.bob.act("remove_area", area=area.id)
        seat.act("remove_area", area=area.id)
        assert of_kind(table.gm, "map_area") == []


def test_templates_have_a_size_and_a_limit(table):
    with pytest.raises(BadInput):
        table.ana.act("area", x=1, y=1, to_x=1, to_y=1)
    for _ in range(12):
        table.ana.act("area", x=1, y=1, to_x=2, to_y=1)
    with pytest.raises(BadInput):
        table.ana.act("area", x=1, y=1, to_x=2, to_y=1)
    table.bob.act("area", x=1, y=1, to_x=2, to_y=1)
    assert len(of_kind(table.gm, "map_area")) == 13


def test_people_dropped_together_stay_on_their_side_of_the_wall(table):
    table.gm.act("put_on_map", documents=["Alba", "Basile"], x=4, y=0)
    assert cellar.places(table.ana) == {"Alba": (4, 0), "Basile": (3, 0)}


def test_a_model_dropped_on_a_shown_map_gives_copies_that_are_known_only_once_seen(table):
    table.gm.act("foe", name="Rat", as_model=True)
    table.gm.act("put_on_map", documents=["Rat"], x=3, y=3)
    table.gm.act("put_on_map", documents=["Rat"], x=10, y=4)
    assert cellar.places(table.gm).items() >= {"Rat 1": (3, 3), "Rat 2": (10, 4)}.items()
    assert "Rat 1" in listed(table.ana)
    assert "Rat 2" not in all_received(table.ana)
    table.gm.act("undo")
    assert "Rat 2" not in listed(table.gm)


def test_those_placed_in_advance_wait_until_they_are_brought_on(table):
    table.gm.act("blank_map", name="Attic")
    table.gm.act("foe", name="Owl", in_library=True)
    table.gm.act("put_on_map", map="Attic", documents=["Owl"], x=3, y=3)
    table.gm.act("show_map", map="Attic")
    assert cellar.places(table.ana, "Attic") == {}
    table.gm.act("put_on_map", documents=["Alba", "Basile"], x=0, y=0)
    assert "1 token placed in advance is off stage" in drawn(table.gm, "en")
    table.gm.act("put_on_map", documents=["Owl"])
    assert cellar.places(table.ana, "Attic")["Owl"] == (3, 3)


def test_the_dead_are_not_placed(table):
    table.gm.act("presence", character="Basile", presence="dead")
    with pytest.raises(Conflict):
        table.gm.act("put_on_map", documents=["Basile"], x=0, y=0)


def test_a_ping_reaches_those_who_have_the_map_and_is_stored_nowhere(server, table):
    table.gm.act("blank_map", name="Attic")
    shown, prepared = (table.gm[name]["id"] for name in ("Cellar", "Attic"))
    seq, path = table.gm.act("say", text="Look"), f"/t/{table.links.table}/ping"
    with live_screen(server.url, table.links.table, table.bob.token) as screen:
        screen.send("{}")
        hear(screen, "regions")
        assert server.client(table.gm.token).post(path, json={"map": prepared, "x": 1, "y": 1}).status_code == 204
        ana = server.client(table.ana.token)
        assert ana.post(path, json={"map": prepared, "x": 1, "y": 1}).status_code == 404
        ana.post(path, json={"map": shown, "x": 2.5, "y": 3})
        heard = json.loads(hear(screen, "signals"))
    assert heard == {"signals": [{"ping": shown, "x": 2.5, "y": 3, "name": "Ana", "leads": False}]}
    assert table.gm.act("say", text="Here") == seq + 1
    assert any(ana.post(path, json={"map": shown, "x": 1, "y": 1}).status_code == 429 for _ in range(100))
