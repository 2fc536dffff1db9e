import json

import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Conflict, Forbidden, NotFound, Overtaken, TableeError
from tablee.web.ui.screen import Viewpoint
from tests.open_page import OpenPage
from tests.support import Seated


@pytest.fixture
def table(party):
    table = party("sixieme")
    table.gm.act("handout", name="Lettre d’Élise", text="Meet me at **dawn**")
    return table


def readers(table, *others):
    seats = (table.ana, table.bob, *others)
    return [seat[seat.session.seat]["name"] for seat in seats if "dawn" in json.dumps(seat.view)]


def refusal(seat, action, **fields):
    with pytest.raises(TableeError) as refused:
        seat.act(action, **fields)
    return type(refused.value), refused.value.text("en")


def test_players_learn_nothing_of_a_handout_that_is_not_shown(party):
    table = party("sixieme")
    before = table.ana.view, table.ana.journal
    guess = refusal(table.ana, "remove_picture", document="Lettre")
    table.gm.act("handout", name="Lettre", text="dawn")
    table.gm.act("show_handout", handout="Lettre", to=["Bob"])
    table.gm.act("handout", handout="Lettre", name="Lettre", text="dusk")
    assert (table.ana.view, table.ana.journal) == before
    assert refusal(table.ana, "remove_picture", document="Lettre") == guess
    table.gm.act("hide_handout", handout="Lettre")
    table.gm.act("undo", entry=table.gm.act("remove_handout", handout="Lettre"))
    assert (table.ana.view, table.ana.journal) == before


def test_one_shown_to_two_players_tells_neither_of_the_other(table):
    zoe = table.join("Zoé")
    entry = table.gm.act("show_handout", handout="  lettre d'elise ", to=["ana", "ZOE", "Ana"])
    assert readers(table, zoe) == ["Ana", "Zoé"]
    assert table.ana["Lettre d’Élise"]["shown"] == [{"seat": table.ana.session.seat, "entry": entry}]
    assert table.ana.journal[-1]["text"] == "The GM shows “Lettre d’Élise” to Ana"


def test_one_shown_to_everyone_reaches_those_who_join_later(table):
    table.gm.act("show_handout", handout="Lettre d’Élise")
    assert readers(table, table.join("Zoé")) == ["Ana", "Bob", "Zoé"]


def test_taking_it_back_from_one_leaves_it_with_the_others_who_notice_nothing_new(table):
    entry = table.gm.act("show_handout", handout="Lettre d’Élise")
    table.gm.act("hide_handout", handout="Lettre d’Élise", to=["Ana"])
    assert readers(table) == ["Bob"]
    assert (table.bob["Lettre d’Élise"]["shown"][0]["entry"], table.bob.journal[-1]["seq"]) == (entry, entry)
    with pytest.raises(Conflict):
        table.gm.act("hide_handout", handout="Lettre d’Élise", to=["Ana"])


def test_showing_rewriting_and_deleting_are_undone(table):
    table.gm.act("show_handout", handout="Lettre d’Élise")
    table.gm.act("handout", handout="Lettre d’Élise", name="Billet", text="Never mind")
    table.gm.act("remove_handout", handout="Billet")
    table.gm.act("undo")
    assert table.ana["Billet"]["text"] == "Never mind"
    table.gm.act("undo")
    assert readers(table) == ["Ana", "Bob"]
    table.gm.act("undo")
    assert readers(table) == []


def test_a_second_device_does_not_overwrite_the_first(table):
    edit = {"handout": "Lettre d’Élise", "name": "Lettre d’Élise", "seen": "Meet me at **dawn**"}
    table.gm.act("handout", text="Laptop", **edit)
    with pytest.raises(Overtaken):
        table.gm.act("handout", text="Phone", **edit)
    assert table.gm["Lettre d’Élise"]["text"] == "Laptop"


@pytest.mark.parametrize(
    ("action", "fields", "error"),
    [
        ("show_handout", {"to": []}, BadInput),
        ("show_handout", {"to": ["gm"]}, BadInput),
        ("show_handout", {"to": ["Ana", "Nobody"]}, NotFound),
        ("handout", {"name": " "}, BadInput),
        ("handout", {"name": "Long", "text": "x" * 50_001}, BadInput),
        ("handout", {"name": "Map", "text": f"![](picture:{'0' * 20})"}, BadInput),
    ],
)
def test_bad_input_shows_nothing_and_changes_nothing(table, action, fields, error):
    before = table.gm.view
    with pytest.raises(error):
        table.gm.act(action, handout="Lettre d’Élise", **fields)
    assert table.gm.view == before


def test_a_reader_cannot_pass_it_on(table):
    table.gm.act("show_handout", handout="Lettre d’Élise", to=["Ana"])
    with pytest.raises(Forbidden):
        table.ana.act("show_handout", handout="Lettre d’Élise")


@pytest.mark.parametrize("game", GAMES)
def test_each_demo_has_a_handout_for_all_and_others_kept_back(host, game):
    links = host.demo(GAMES[game], "fr")
    host.join(links.invite, "Ana")
    views = (Seated(host.session(links.table, seat), None).view for seat in ("gm", "Ana"))
    written, read = ([each for each in view["documents"] if each["kind"] == "handout"] for view in views)
    assert (len(written) > 1, len(read)) == (True, 1)


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\v"])
def test_a_line_ends_however_another_program_ends_it(table, ending):
    table.gm.act("handout", name="Verse", text=f"One{ending}Two{ending}")
    assert table.gm["Verse"]["text"] == "One\nTwo"


def test_its_title_is_in_a_journal_only_while_that_seat_has_it(table):
    gone, page = "The GM shows a handout, since taken back", OpenPage(Viewpoint())

    def on_ana_s_open_page():
        with table.ana.session.look() as sight:
            page.catch_up(sight)
        return "".join([*page.cards.values(), *page.regions.values()])

    table.gm.act("show_handout", handout="Lettre d’Élise", to=["Ana"])
    table.gm.act("show_handout", handout="Lettre d’Élise")
    assert "Élise" in on_ana_s_open_page()
    table.gm.act("hide_handout", handout="Lettre d’Élise", to=["Ana"])
    assert [entry["text"] for entry in table.ana.journal[-2:]] == [gone, gone]
    assert "Élise" not in on_ana_s_open_page() + table.join("Zoé").text
    assert "The GM shows “Lettre d’Élise” to the whole table" in table.bob.text
    table.gm.act("handout", handout="Lettre d’Élise", name="Billet")
    assert ("Élise" in table.bob.text, "The GM shows “Billet”" in table.bob.text) == (False, True)
    table.gm.act("remove_handout", handout="Billet")
    assert "Billet" not in table.bob.text
    assert "The GM shows “Lettre d’Élise” to Ana" in table.gm.text
