import re

import pytest

from tablee.web.ui.prose import html_of
from tests.drawings import drawing, opened

ID = "0123456789abcdef0123"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Oui**\r\nnon", "<p><strong>Oui</strong><br>\nnon</p>"),
        ("[//]: # (the butler)", "<p>[//]: # (the butler)</p>"),
        ("[Indice]: cave", "<p>[Indice]: cave</p>"),
        ("# Titre", '<h3 data-anchor="titre">Titre</h3>'),
        ("Quoi ?", "<p>Quoi\u00a0?</p>"),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        (f'![a"b](picture:{ID})', f'<img src="/api/v1/tables/t/pictures/{ID}" alt="a&quot;b">'),
        ("![Map](https://example.org/m.png)", 'rel="noopener noreferrer">Map</a>'),
        ("|a|\n|-:|\n|1|", '<td class="right">1</td>'),
    ],
)
def test_markdown_is_drawn_and_markup_stays_text(text, html):
    assert html in html_of(text, "t", "fr")


@pytest.mark.parametrize(
    "address",
    ["https://example.org/a.png", "//example.org/a", "/language/en", "data:image/png;base64,AA", "picture:../x"],
)
def test_a_handout_loads_no_picture_but_the_table_s_own(address):
    text = (
        f"![]({address}) [![a]({address})](https://example.org) ![![a]({address})]({address}) ![a][r]\n\n[r]: {address}"
    )
    assert "<img" not in html_of(text, "t", "fr")


@pytest.fixture
def table(party, server):
    table = party("ttgc")
    table.api, table.page = f"/api/v1/tables/{table.links.table}", f"/t/{table.links.table}"
    for seat in (table.gm, table.ana):
        seat.client = server.client(seat.token)
    return table


def answer(reply):
    return reply.status_code, reply.text, {name: value for name, value in reply.headers.items() if name != "date"}


def test_a_prepared_scene_has_a_picture_that_no_player_gets(table):
    table.gm.act("prepare_scene", name="Le gué")
    picture = table.gm.client.post(f"{table.api}/pictures", params={"of": "le gue"}, content=drawing()).json()[
        "picture"
    ]
    assert "open this scene" in table.gm.client.get(f"{table.page}/dialog/picture/{table.gm['Le gué']['id']}").text
    assert table.ana.client.get(f"{table.api}/pictures/{picture}").status_code == 404
    table.gm.act("remove_picture", document="Le gué")
    assert picture not in str(table.gm.view)


def test_what_is_hidden_gets_the_answer_of_what_does_not_exist(table):
    gm, ana = table.gm.client, table.ana.client
    id = gm.post(f"{table.api}/pictures", content=drawing()).json()["picture"]
    table.gm.act("handout", name="Treasure", text=f"![](picture:{id})")
    table.gm.act("character", name="Ghost", npc=True, hidden=True)
    gm.post(f"{table.api}/pictures", params={"of": "Ghost"}, content=drawing())
    hidden = {
        f"{table.api}/pictures/": id,
        f"{table.page}/dialog/handout/": table.gm["Treasure"]["id"],
        f"{table.page}/dialog/picture/": table.gm["Ghost"]["id"],
    }
    cached = {"If-None-Match": f'"{id}"'}
    for path, real in hidden.items():
        assert answer(ana.get(path + real, headers=cached)) == answer(ana.get(path + ID))
        assert (ana.get(path + real).status_code, gm.get(path + real).status_code) == (404, 200)
    assert re.search(f"Treasure|{id}", ana.get(table.page).text + ana.get(table.api).text) is None

    table.gm.act("show_handout", handout="Treasure")
    path = f"{table.api}/pictures/{id}"
    assert (ana.get(path).headers["content-type"], ana.get(path, headers=cached).status_code) == ("image/webp", 304)
    assert [opened(ana.get(path, params={"small": small}).content).size for small in (0, 1)] == [(60, 40), (128, 128)]
    assert gm.get(f"{table.api}/pictures/%00é").status_code == 404


def test_an_upload_is_bounded_acts_once_and_says_why_it_is_refused(table):
    table.ana.act("character", name="Léa")
    ana, path = table.ana.client, f"{table.api}/pictures?of=lea"
    first, again = (
        ana.post(path, content=drawing(size=(900, 1800)), headers={"Idempotency-Key": "k"}).json() for _ in range(2)
    )
    assert first == again
    assert opened(ana.get(f"{table.api}/pictures/{first['picture']}").content).size == (320, 640)
    before = table.gm.journal
    assert "not a JPEG" in ana.post(path, content=b"%PDF-1.7").json()["detail"]
    assert ana.post(path, content=bytes(20_000_001)).status_code == 413
    assert table.gm.journal == before
