"""Two edits of one value: the later is refused with all that it needs to keep either or both."""

import pytest


@pytest.fixture
def table(party):
    return party("ttgc")


@pytest.fixture
def send(server, table):
    client = server.client(table.gm.token)
    return lambda action, **fields: client.post(
        f"/api/v1/tables/{table.links.table}/actions", json={"action": action, **fields}
    ).json()


def test_notes_come_back_whole(table, send):
    table.gm.act("notes", text="Une longue histoire. " * 50 + "Fin")
    refusal = send("notes", text="Autre chose", seen="")
    assert refusal["clash"]["current"] == "Une longue histoire. " * 50 + "Fin"
    assert (refusal["clash"]["label"], refusal["retry_with"]) == ("My notes", {"seen": None})


def test_an_edit_names_the_path_of_the_figure_that_moved(table, send):
    table.gm.act("character", name="Léa", stats={"force": 60})
    refusal = send("edit", document="Léa", values={"stats.force": 70}, seen={"stats.force": 50})
    assert refusal["clash"] == {"field": "stats.force", "label": "Strength", "current": 60, "is_text": False}


def test_the_same_change_made_twice_is_no_clash(table, send):
    table.gm.act("edit", document="scene", values={"heading": "La cave"})
    values = {"heading": "La cave", "description": "Il fait noir."}
    assert "seq" in send("edit", document="scene", values=values, seen={"heading": "", "description": ""})
    assert table.ana["scene"]["description"] == "Il fait noir."


def test_a_handout_s_title_clashes_only_if_both_changed_it(table, send):
    table.gm.act("handout", name="Billet", text="Venez.")
    read_earlier = {"handout": "Billet", "seen": "Venez.", "seen_name": "Lettre"}
    assert send("handout", name="Missive", text="Venez.", **read_earlier)["clash"]["current"] == "Billet"
    send("handout", name="Lettre", text="Fuyez.", **read_earlier)
    assert table.gm["Billet"]["text"] == "Fuyez."
