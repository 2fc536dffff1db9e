import json

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound, Overtaken
from tablee.table.views.reader import digest_of
from tests.drawings import drawing
from tests.features.handouts.reading import get, words

SECRETS = "Venez.\n\n> [!secret] Un\n> Le pont %%miné%%\n\n> [!MJ]-\n> Le meunier"


@pytest.fixture
def table(party):
    table = party("scholar")
    table.gm.act("handout", name="Lettre", text="Venez.")
    return table


def test_typing_in_a_private_page_is_preparation(table):
    table.gm.act("say", text="Bonsoir")
    before = table.gm.journal
    table.gm.act("write_text", document="Lettre", text="Fuyez.", seen="Venez.")
    assert (table.gm["Lettre"]["text"], table.gm.journal) == ("Fuyez.", before)
    with pytest.raises(Overtaken):
        table.gm.act("write_text", document="Lettre", text="Restez.", seen="Venez.")
    table.gm.act("undo")
    assert table.gm["Lettre"]["text"] == "Fuyez."
    table.gm.act("undo", preparation=True)
    assert table.gm["Lettre"]["text"] == "Venez."


@pytest.mark.parametrize(("document", "field"), [("Lettre", "text"), ("scene", "description")])
def test_typing_in_what_players_read_waits_until_it_is_published(table, document, field):
    table.gm.act("show_handout", handout="Lettre")
    text, before = {"document": document, "field": field}, (table.ana.view, table.ana.journal)
    table.gm.act("write_text", text="Le traître", **text)
    table.gm.act("publish", discard=True, **text)
    table.gm.act("write_text", text="Fuy", seen=table.gm[document][field], **text)
    table.gm.act("write_text", text="Fuyez.", seen="Fuy", **text)
    assert (table.ana.view, table.ana.journal) == before
    table.gm.act("publish", **text)
    assert table.ana[document][field] == "Fuyez."
    with pytest.raises(Conflict):
        table.gm.act("publish", **text)
    table.gm.act("undo")
    assert table.ana.view == before[0]
    table.gm.act("publish", **text)
    assert table.ana[document][field] == "Fuyez."


def test_a_page_whose_only_reader_has_left_is_private_again(table):
    table.gm.act("show_handout", handout="Lettre", to=["Bob"])
    table.gm.act("dismiss", seat="Bob")
    table.gm.act("write_text", document="Lettre", text="Fuyez.")
    assert table.gm["Lettre"]["text"] == "Fuyez."


def test_one_secret_is_revealed_and_a_second_tap_reveals_no_other(table, server):
    table.gm.act("write_text", document="Lettre", text=SECRETS)
    table.gm.act("show_handout", handout="Lettre")
    table.gm.act("write_text", document="Lettre", text=f"> [!secret] Neuf\n\n{SECRETS}")
    tap = {"document": "Lettre", "number": 1, "digest": digest_of("> [!secret] Un\n> Le pont %%miné%%")}
    table.gm.act("reveal_secret", **tap)
    with pytest.raises(Conflict):
        table.gm.act("reveal_secret", **tap)
    assert words(get(server, table.ana, "Lettre").json()["html"]) == "Venez. UnLe pont"
    table.gm.act("publish", document="Lettre")
    assert words(get(server, table.ana, "Lettre").json()["html"]) == "Venez. UnLe pont"
    table.gm.act("undo")
    table.gm.act("undo")
    assert table.ana["Lettre"]["text"] == "Venez."


@pytest.mark.parametrize("action", ["write_text", "publish", "reveal_secret"])
def test_a_reader_changes_nothing_and_learns_of_nothing_hidden(table, action):
    with pytest.raises(NotFound):
        table.ana.act(action, document=table.gm["Lettre"]["id"])
    table.gm.act("show_handout", handout="Lettre")
    for text in ({"document": "Lettre"}, {"document": "scene", "field": "description"}):
        with pytest.raises(Forbidden):
            table.ana.act(action, **text)
    with pytest.raises(BadInput):
        table.gm.act(action, document="Lettre", field="shown")


def test_a_player_s_page_is_theirs_alone_behind_every_door(table, server):
    before = [(seat.view, seat.journal) for seat in (table.gm, table.bob)]
    entry = table.ana.act("handout", name="Soupçons", text="Le MJ ment. [[Lettre]]")
    table.ana.act("write_text", document="Soupçons", text="Le MJ ment toujours. [[Lettre]]")
    assert [(seat.view, seat.journal) for seat in (table.gm, table.bob)] == before
    assert get(server, table.ana, "Soupçons").json()["links"] == []
    assert get(server, table.gm, "Lettre").json()["backlinks"] == []
    id, ana, gm = table.ana["Soupçons"]["id"], table.ana.session.seat, server.client(table.gm.token)
    for eyes in (table.links.table, f"{table.links.table}~{ana}"):
        api = f"/api/v1/tables/{eyes}"
        for door in (api, f"{api}/search?q=toujours", f"{api}/home.html", f"/t/{eyes}", f"/t/{eyes}/names?q=s"):
            assert "Soupçons" not in gm.get(door).text, door
        assert {gm.get(door).status_code for door in (f"{api}/pages/{id}", f"/t/{eyes}/dialog/handout/{id}")} == {404}
    for action in ("show_handout", "remove_handout"):
        with pytest.raises(NotFound):
            table.gm.act(action, handout=id)
    with pytest.raises(Conflict):
        table.gm.act("undo", entry=entry)


def test_a_player_shows_a_page_and_takes_it_back(table):
    def readers():
        return [name for name in ("gm", "bob") if "Un plan" in json.dumps(getattr(table, name).view)]

    table.ana.act("handout", name="Idée", text="Un plan %%risqué%%")
    table.ana.act("show_handout", handout="Idée", to=["gm"])
    assert readers() == ["gm"]
    table.ana.act("show_handout", handout="Idée")
    assert (readers(), table.bob["Idée"]["text"]) == (["gm", "bob"], "Un plan")
    assert table.bob.journal[-1]["text"] == "Ana shows “Idée” to the whole table"
    for seat in (table.bob, table.gm):
        with pytest.raises(Forbidden):
            seat.act("handout", handout="Idée", name="À moi")
    table.ana.act("write_text", document="Idée", text="Brouillon")
    assert "Brouillon" not in json.dumps([table.gm.view, table.bob.view])
    table.ana.act("hide_handout", handout="Idée")
    assert (readers(), table.bob.journal[-1]["text"]) == ([], "Ana shows a page, since taken back")
    table.ana.act("remove_handout", handout="Idée")
    assert {each["kind"] for each in table.ana.view["documents"]}.isdisjoint({"handout", "text_draft"})


def test_a_player_has_no_folders_and_brings_pictures_only_for_their_page(table, server):
    with pytest.raises(Forbidden):
        table.ana.act("handout", name="Carte", folder="Acte 1")
    table.ana.act("handout", name="Carte")
    table.gm.act("show_handout", handout="Lettre")
    path = f"/api/v1/tables/{table.links.table}/pictures"
    ana, bob = (server.client(seat.token) for seat in (table.ana, table.bob))
    assert ana.post(path, params={"page": table.ana["Lettre"]["id"]}, content=drawing()).status_code == 403
    picture = ana.post(path, params={"page": table.ana["Carte"]["id"]}, content=drawing()).json()["picture"]
    table.ana.act("write_text", document="Carte", text=f"![](picture:{picture})")
    table.gm.act("forget_pictures")
    assert [client.get(f"{path}/{picture}").status_code for client in (ana, bob)] == [200, 404]
