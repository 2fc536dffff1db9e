import re
from datetime import UTC, datetime, timedelta

import pytest


@pytest.fixture
def three_evenings(party, monkeypatch):
    table = party("ttgc")
    for evening in (1, 2, 3):
        at = (datetime.now(UTC) + timedelta(days=evening)).isoformat()
        monkeypatch.setattr("tablee.table.state.ledger.now", lambda at=at: at)
        table.ana.act("roll", expression="1d6")
        for line in range(20):
            table.ana.act("say", text=f"evening{evening} line{line}")
    return table


def said(html):
    return re.findall(r'class="said">([^<]*)', html)


def test_the_api_pages_backwards_and_searches(three_evenings, server):
    client, path = server.client(three_evenings.bob.token), f"/api/v1/tables/{three_evenings.links.table}/journal"

    def entries(**asked):
        return client.get(path, params=asked).json()["entries"]

    whole = entries()
    assert entries(before=whole[5]["seq"]) == whole[:5]
    assert entries(before=10**30) == whole
    assert entries(before=0) == entries(before=1) == entries(after=10**30, q="line3") == []
    assert entries(q="LINE3") == [entry for entry in whole if entry["text"].endswith("line3")]
    assert entries(q="line3", before=entries(q="line3")[1]["seq"]) == entries(q="evening1 line3")
    assert entries(q="  ") == whole


def test_the_screen_filters_by_evening_and_turns_its_pages(three_evenings, server):
    client, path = server.client(three_evenings.bob.token), f"/t/{three_evenings.links.table}/dialog/memory"
    evenings = {
        name: value for value, name in re.findall(r'value="([\d-]+)" data-date[^>]*>([^<]*)', client.get(path).text)
    }
    assert list(evenings) == ["Evening 3", "Evening 2", "Evening 1"]
    second = client.get(f"{path}/cards", params={"evening": evenings["Evening 2"]}).text
    assert said(second) == [f"evening2 line{line}" for line in range(20)]
    assert "data-memory" not in second
    assert said(client.get(f"{path}/cards", params={"evening": evenings["Evening 1"], "q": "line7"}).text) == [
        "evening1 line7"
    ]
    read, where = [], {}
    while where is not None:
        html = client.get(f"{path}/cards", params=where).text
        read[:0] = said(html)
        older = re.search(r'"before": (\d+)', html)
        where = older and {"before": older[1]}
    assert read == [f"evening{evening} line{line}" for evening in (1, 2, 3) for line in range(20)]


def test_the_search_box_leads_to_an_entry_among_its_neighbours(three_evenings, server):
    client, path = server.client(three_evenings.bob.token), f"/t/{three_evenings.links.table}/dialog"
    (root,) = re.findall(r"memory\?around=(\d+)", client.get(f"{path}/hits", params={"q": "evening2 line9"}).text)
    html = client.get(f"{path}/memory/cards", params={"around": root, "context": True}).text
    assert said(html)[:5] == [f"evening2 line{line}" for line in range(6, 11)]


def test_the_search_box_has_the_library_for_the_gm_and_nobody_under_fog_for_a_player(party, server):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.gm.act("random_table", name="Spectres du marais", rows=[{"text": "Un feu follet"}], folder="Acte 1")
    table.gm.act("prepare_scene", name="Le bal des spectres")
    table.gm.act("character", name="Spectre", npc=True, hidden=True)
    table.gm.act("gm_notes", document="Spectre", text="Craint le sel")
    table.gm.act("blank_map", name="Crypte", columns=20, rows=20)
    table.gm.act("fog", map="Crypte", mode="manual")
    for name, x in (("Léa", 0), ("Spectre", 15)):
        table.gm.act("token", character=name, map="Crypte", x=x, y=0)
    table.gm.act("show_map", map="Crypte")
    table.gm.act("edit", document="Spectre", values={"hidden": False})

    def titles(seat, typed):
        hits = server.client(seat.token).get(f"/api/v1/tables/{table.links.table}/search", params={"q": typed}).json()
        return {hit["title"] for hit in hits["hits"] if hit["kind"] in ("thing", "character")}

    assert titles(table.gm, "spectre") == {"Spectre", "Spectres du marais", "Le bal des spectres"}
    assert (titles(table.gm, "follet"), titles(table.gm, "craint sel")) == ({"Spectres du marais"}, {"Spectre"})
    assert [titles(table.ana, typed) for typed in ("spectre", "follet", "craint")] == [set()] * 3
