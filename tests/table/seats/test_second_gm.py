import pytest
from websockets.exceptions import ConnectionClosed

from tablee.app import GAMES
from tablee.errors import Conflict, Forbidden, Unauthorized
from tests.support import Seated, exported, hear, imported, live_screen


def seat_lea(table):
    table.gm.act("invite_gm", name="Léa")
    token = table.host.gm_links(table.links.table, deputy="lea").gm_token
    return Seated(table.host.authenticate(table.links.table, token), token)


def notes(seat):
    return [each["text"] for each in seat.view["documents"] if each["kind"] == "notebook"]


@pytest.mark.parametrize("game", GAMES)
def test_a_second_gm_sees_and_does_what_the_gm_does_under_their_own_name(party, game):
    table = party(game)
    lea = seat_lea(table)
    table.gm.act("handout", name="Plot", text="The mayor did it")
    table.ana.act("say", text="psst", to=["Bob"])
    assert (lea["Plot"]["text"], lea.journal) == ("The mayor did it", table.gm.journal)
    lea.act("say", text="Hello")
    lea.act("roll", expression="1d1")
    said, rolled = table.ana.journal[-2:]
    assert (said["text"], rolled["text"].splitlines()[0], rolled["author"]) == ("Léa: Hello", "Léa rolls 1d1", "Léa")
    lea.act("undo")
    assert table.gm.journal[-2]["undone"]
    assert [seat["name"] for seat in table.ana.view["seats"]] == ["GM", "Ana", "Bob"]


def test_each_gm_has_their_own_notes_and_undoes_their_own_preparation(party):
    table = party("ttgc")
    lea = seat_lea(table)
    table.gm.act("notes", text="mine")
    lea.act("notes", text="hers", seen="")
    assert (notes(table.gm), notes(lea), notes(table.ana)) == (["mine"], ["hers"], [])
    lea.act("handout", name="Hers")
    table.gm.act("handout", name="Mine")
    lea.act("undo", preparation=True)
    assert [each["name"] for each in lea.view["documents"] if each["kind"] == "handout"] == ["Mine"]


def test_no_gm_borrows_another_s_eyes_but_both_borrow_a_player_s(party):
    table = party("ttgc")
    lea, id = seat_lea(table), table.links.table
    assert table.host.authenticate(id, lea.token, table.ana.session.seat).borrowed
    for token, eyes in ((lea.token, "gm"), (table.gm.token, lea.session.deputy), (table.ana.token, lea.session.deputy)):
        with pytest.raises(Unauthorized):
            table.host.authenticate(id, token, eyes)


def test_removing_a_second_gm_cuts_every_link_that_they_could_make(party, server):
    table = party("ttgc")
    lea, path = seat_lea(table), f"/api/v1/tables/{table.links.table}"
    another = server.client(lea.token).post(f"{path}/gm-link").json()["gm_token"]
    lea.act("say", text="Goodbye")
    with live_screen(server.url, table.links.table, another) as screen:
        screen.send("{}")
        hear(screen, "Goodbye")
        table.gm.act("dismiss_gm", seat="Léa")
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(screen, "never sent")
    statuses = [server.client(token).get(path).status_code for token in (lea.token, another, table.gm.token)]
    assert statuses == [401, 401, 200]
    assert "Léa: Goodbye" in table.ana.text


def test_renewing_one_gm_s_link_leaves_the_other_s(party, server):
    table = party("ttgc")
    lea, path = seat_lea(table), f"/api/v1/tables/{table.links.table}"
    renewed = server.client(table.gm.token).post(f"{path}/gm-link?seat=Léa&renew=true").json()["gm_token"]
    again = server.client(renewed).post(f"{path}/gm-link?renew=true").json()["gm_token"]
    statuses = [server.client(token).get(path).status_code for token in (lea.token, renewed, again, table.gm.token)]
    assert statuses == [401, 401, 200, 200]


def test_a_name_is_one_person_s_and_only_a_gm_invites(party):
    table = party("ttgc")
    seat_lea(table)
    for name in ("ana", "LEA", "MJ"):
        with pytest.raises(Conflict):
            table.gm.act("invite_gm", name=name)
    with pytest.raises(Conflict):
        table.join("Lea")
    with pytest.raises(Forbidden):
        table.ana.act("invite_gm", name="Eve")


def test_an_export_keeps_the_seat_and_its_notes(party, host):
    table = party("ttgc")
    seat_lea(table).act("notes", text="hers")
    copy = imported(host, exported(table.gm.session))
    assert notes(Seated(host.session(copy.table, "Léa"), None)) == ["hers"]
