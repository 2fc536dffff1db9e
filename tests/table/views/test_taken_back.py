"""What is undone or edited away leaves the players' journal, through every door."""

import gzip
from pathlib import Path

import pytest

from tablee.app import GAMES
from tablee.table.seats.view_as import ONLOOKER, address
from tablee.web.ui.screen import Viewpoint
from tests.open_page import OpenPage
from tests.support import Seated, imported

WORDS = "Le traître est le meunier"

TOLD = {
    "said": lambda gm: gm.act("say", text=WORDS),
    "typed in the chat": lambda gm: gm.act("chat", text=WORDS),
    "whispered, then revealed": lambda gm: gm.act("reveal", entry=gm.act("say", text=WORDS, secret=True)),
    "the scene": lambda gm: gm.act("edit", document="scene", values={"heading": WORDS, "description": WORDS}),
    "a handout": lambda gm: (gm.act("handout", name=WORDS, text=WORDS), gm.act("show_handout", handout=WORDS))[1],
    "a newcomer": lambda gm: gm.act("character", name=WORDS, npc=True),
    "a hidden one, shown": lambda gm: (
        gm.act("character", name=WORDS, npc=True, hidden=True),
        gm.act("edit", document=WORDS, values={"hidden": False}),
    )[1],
}


def every_door(server, table, seat, root):
    """All that a player and the television can fetch."""
    id, player = table.links.table, server.client(seat.token)
    api = ["", "/journal", "/recap", "/recap.md", "/search?q=traître", f"/why/{root}"]
    pages = [f"/t/{id}", f"/t/{id}/recap", f"/t/{id}/dialog/why/{root}", f"/t/{address(id, ONLOOKER)}"]
    return "".join(player.get(path).text for path in (*pages, *(f"/api/v1/tables/{id}{route}" for route in api)))


@pytest.mark.parametrize("game", GAMES)
def test_undone_words_reach_no_door_even_for_a_later_player(server, party, game):
    table = party(game)
    for how, tell in TOLD.items():
        entry = tell(table.gm)
        assert "meunier" in every_door(server, table, table.ana, entry), how
        table.gm.act("undo", entry=entry)
        assert "meunier" not in every_door(server, table, table.ana, entry), how
        if how == "a handout":
            table.gm.act("remove_handout", handout=WORDS)
    assert "meunier" not in every_door(server, table, table.join("Zoé"), entry)
    assert f"Undone: {WORDS}" in table.gm.text


def test_an_open_page_loses_the_card_and_gets_it_back_when_it_is_restored(party):
    table, page = party("ttgc"), OpenPage(Viewpoint())

    def shown():
        with table.ana.session.look() as sight:
            page.catch_up(sight)
        return "".join([*page.cards.values(), *page.regions.values()]).count("meunier")

    said = table.gm.act("say", text=WORDS)
    assert shown() == 2
    undo = table.gm.act("undo")
    assert (shown(), table.ana.journal[-1]["text"]) == (0, "Undone: an action")
    table.gm.act("undo", entry=undo)
    assert (shown(), table.ana.journal[-1]["text"]) == (2, "Restored: an action")
    table.gm.act("undo", entry=said)
    assert shown() == 0


def test_an_undone_roll_and_an_undone_figure_stay_struck_through(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    start = table.ana.act("roll", expression="1d20", real_dice=True)
    table.ana.answer(dice=[17])
    table.gm.act("undo")
    table.gm.act("karma", character="Léa", shift=2)
    table.gm.act("undo")
    lines = [(each["text"].splitlines()[-1], each["undone"]) for each in table.ana.journal if each["seq"] >= start]
    assert lines[:3] == [("Ana rolls 1d20", True), ("Total: 17", True), ("Undone: Ana rolls 1d20", False)]
    assert [undone for _, undone in lines[3:]] == [True, False]
    assert lines[-1][0] == "Undone: Léa’s karma: +2"


def test_undoing_several_actions_names_only_the_rolls(party):
    table = party("ttgc")
    first = table.gm.act("character", name=WORDS)
    renaming = table.gm.act("edit", document=WORDS, values={"name": "Tom"})
    later = table.gm.act("test", character="Tom", stats=["force"], dice=[42])
    table.gm.act("undo", entry=first, including=[renaming, later])
    assert table.ana.journal[-1]["text"].splitlines() == ["Undone: an action", "Undone: Tom tests Strength"]


def test_players_learn_only_that_the_scene_changed(party):
    table = party("sixieme")
    for text in ("Un piège sous le tapis", "Un tapis"):
        table.gm.act("edit", document="scene", values={"description": text})
    assert table.ana.journal[-1]["text"] == "The GM edits “Scene”\n“Description” has changed"
    assert "piège" not in table.ana.text
    assert table.gm.journal[-1]["text"].endswith("Description: Un piège sous le tapis → Un tapis")


def test_a_text_erased_from_a_sheet_is_gone_for_its_player_who_still_reads_figures_and_their_own_edits(party):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.gm.act("edit", document="Léa", values={"history": WORDS})
    table.gm.act("edit", document="Léa", values={"history": "", "willpower": 1})
    assert "meunier" not in table.ana.text
    assert "3 → 1" in table.ana.journal[-1]["text"]
    table.ana.act("edit", document="Léa", values={"concept": "Pilote"})
    assert table.ana.journal[-1]["text"].endswith("— → Pilote")


def test_a_sheet_s_new_player_does_not_read_what_it_was_before(party):
    table = party("ttgc")
    table.gm.act("character", name="Sosie", hidden=True, stats={"force": 77})
    table.gm.act("edit", document="Sosie", values={"owner": "Ana", "hidden": False, "stats.force": 50})
    assert "77" not in table.ana.text
    assert "77 → 50" in table.gm.text


def test_an_edit_names_what_a_list_refers_to(host):
    links = host.demo(GAMES["ttgc"], "fr")
    gm = Seated(host.session(links.table), None)
    ana = Seated(host.authenticate(links.table, host.join(links.invite, "Ana")), None)
    gm.act("assign", character="Maëlle", seat="Ana")
    gm.act("edit", document="Maëlle", values={"talents": ["Pied léger"]})
    assert [seat.journal[-1]["text"].rpartition(" → ")[2] for seat in (gm, ana)] == ["Pied léger"] * 2


def test_an_undo_and_a_scene_edit_that_release_944cf5a_stored_are_read_the_same_way(host):
    """Made by that release: the GM says the words and undoes them, then sets a trap in the scene and erases it."""
    data = gzip.decompress(Path(__file__).with_name("taken_back_944cf5a.json.gz").read_bytes())
    table = imported(host, data).table
    gm, ana = (Seated(host.session(table, seat), None) for seat in ("gm", "Ana"))
    assert [gm.text.count(word) for word in ("meunier", "piège")] == [2, 2]
    assert [ana.text.count(word) for word in ("meunier", "piège")] == [0, 0]
    assert "Undone: Ana rolls 1d20" in ana.text
