"""The GM seeing as a player, and the television."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from tablee.app import GAMES
from tests.drawings import drawing
from tests.support import hear, live_screen


def seated(party, game="ttgc"):
    table = party(game)
    table.id = table.links.table
    table.as_ana, table.tv = f"{table.id}~{table.ana.session.seat}", f"{table.id}~onlooker"
    return table


def television(server, table):
    """A browser that has followed the GM's link."""
    reply = server.client(table.gm.token).post(f"/t/{table.id}/dialog/television")
    screen = server.client()
    screen.link = re.search("/tv/[a-z-]+", reply.text)[0]
    screen.get(screen.link)
    return screen


def keep_secrets(table):
    table.gm.act("say", text="SECRET aside", secret=True)
    table.bob.act("say", text="SECRET whisper", secret=True)
    table.bob.act("notes", text="SECRET notes")
    table.gm.act("handout", name="SECRET plan")
    table.gm.act("handout", name="SECRET letter")
    table.gm.act("show_handout", handout="SECRET letter", to=["Bob"])


def first_news(socket):
    socket.send("{}")
    return socket.recv(60)


def between(html, start, end):
    return html[html.index(start) : html.index(end)]


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_sees_exactly_the_player_s_screen(server, host, game):
    links = host.demo(GAMES[game], "en")
    token = host.join(links.invite, "Ana")
    ana = host.authenticate(links.table, token)
    with ana.look() as sight:
        offered = next(each for each in sight.outlines("character") if each.offered)
    ana.act({"action": "claim", "character": offered.id})
    ana.act({"action": "say", "text": "Psst", "secret": True})
    host.session(links.table).act({"action": "say", "text": "Aside", "secret": True})
    own = server.client(token).get(f"/t/{links.table}").text
    borrowed = server.client(links.gm_token).get(f"/t/{links.table}~{ana.seat}").text.replace(f"~{ana.seat}", "")
    for start, end in (('<section id="scene"', "<textarea hidden"), ('<section id="sheet"', "</main>")):
        assert between(borrowed, start, end) == between(own, start, end)
    assert ("Psst" in borrowed, "Aside" in borrowed, "What Ana sees" in borrowed) == (True, False, True)


def test_borrowed_eyes_follow_the_table_without_the_player_s_notes(server, party):
    table = seated(party)
    table.ana.act("notes", text="SECRET diary")
    keep_secrets(table)
    gm = server.client(table.gm.token)
    with live_screen(server.url, table.as_ana, table.gm.token) as screen:
        screen.send("{}")
        heard = hear(screen, "Bob")
        table.ana.act("notes", text="SECRET diary, continued")
        table.gm.act("show_handout", handout="SECRET plan", to=["Bob"])
        table.ana.act("say", text="For the GM", secret=True)
        heard += screen.recv(60)
    assert "For the GM" in heard
    assert "SECRET" not in heard + gm.get(f"/t/{table.as_ana}").text + gm.get(f"/api/v1/tables/{table.as_ana}").text


def test_borrowed_eyes_find_no_notes_by_search_or_in_the_recap(server, party):
    table = seated(party)
    table.ana.act("notes", text="A SECRET diary")
    keep_secrets(table)
    gm, ana = server.client(table.gm.token), server.client(table.ana.token)
    assert "SECRET" in ana.get(f"/api/v1/tables/{table.id}/search?q=diary").text
    for route in ("search?q=diary", "search?q=plan", "recap", "recap.md", "journal"):
        reply = gm.get(f"/api/v1/tables/{table.as_ana}/{route}")
        assert (reply.status_code, "SECRET" in reply.text) == (200, False), route


def test_borrowed_eyes_do_nothing(server, party):
    table = seated(party)
    table.ana.act("character", name="Léa")
    gm, before = server.client(table.gm.token), table.gm.journal
    for screen in (table.as_ana, table.tv):
        said = gm.post(f"/api/v1/tables/{screen}/actions", json={"action": "say", "text": "Boo"})
        drawn = gm.post(f"/api/v1/tables/{screen}/pictures?of=Léa", content=drawing())
        assert [reply.json()["code"] for reply in (said, drawn)] == ["web.see_as.only_looking"] * 2
    assert table.gm.journal == before


def test_only_the_gm_borrows_a_player_s_eyes(server, party, host):
    table = seated(party)
    tv = host.television_token(table.id)
    refused = [(table.as_ana, token) for token in (table.bob.token, table.ana.token, tv, party("ttgc").gm.token)]
    refused += [(f"{table.id}~gm", token) for token in (table.ana.token, tv)]
    refused += [(f"{table.id}~{eyes}", table.gm.token) for eyes in ("nobody", "gm")]
    refused += [(table.id, tv), (f"{table.id}~", tv), (table.tv, "guess"), (table.tv, table.links.invite)]
    for screen, token in refused:
        assert server.client(token).get(f"/t/{screen}").status_code == 401, screen
        with live_screen(server.url, screen, token) as socket, pytest.raises(ConnectionClosed, match="4401"):
            first_news(socket)


@pytest.mark.parametrize("game", GAMES)
def test_the_television_shows_what_is_public_and_nothing_else_even_in_the_gm_s_browser(server, party, game):
    table = seated(party, game)
    keep_secrets(table)
    table.gm.act("foe" if game == "sixieme" else "character", name="SECRET foe", hidden=True)
    table.gm.act("handout", name="Poster", text="Wanted, **alive**")
    table.gm.act("show_handout", handout="Poster")
    table.ana.act("say", text="Hello all")
    for browser in (television(server, table), server.client(table.gm.token), server.client(table.bob.token)):
        page = browser.get(f"/t/{table.tv}").text
        assert "Hello all" in page
        assert "Wanted, <strong>alive</strong>" in page
        assert re.search(f"SECRET|data-send|<form|{table.links.invite}", page) is None


def test_a_television_fetches_public_pictures_and_no_other_page(server, party):
    table = seated(party)
    table.gm.act("character", name="Ghost", npc=True, hidden=True)
    gm, screen = server.client(table.gm.token), television(server, table)
    hidden, public = (
        gm.post(f"/api/v1/tables/{table.id}/pictures", params={"of": of}, content=drawing(colour)).json()["picture"]
        for of, colour in (("Ghost", "red"), ("scene", "blue"))
    )
    api = f"/api/v1/tables/{table.tv}"
    paths = (
        f"{api}/pictures/{public}",
        f"{api}/pictures/{hidden}",
        api,
        f"/t/{table.tv}/dialog/menu",
        f"/t/{table.id}",
    )
    assert [screen.get(path).status_code for path in paths] == [200, 404, 403, 403, 401]


def test_a_television_s_link_is_read_as_it_is_typed_and_leaves_a_seat_alone(server, party):
    table = seated(party)
    code = television(server, table).link.removeprefix("/tv/")
    for typed in (code.upper(), code.replace("-", ""), code.replace("-", " ") + " "):
        browser = server.client()
        browser.get(table.links.gm_path)
        assert browser.get(f"/tv/{typed}").headers["location"] == f"/t/{table.tv}"
        assert browser.get(f"/api/v1/tables/{table.id}").json()["seat"] == "gm"
    for wrong in (code[:-1], table.gm.token, "-"):
        assert "mistyped" in server.client().get(f"/tv/{wrong}").json()["detail"]


def test_a_phone_that_lost_its_seat_can_be_a_television(server, party):
    table, phone = seated(party), server.client()
    phone.get(f"/gm/{table.ana.token}")
    table.gm.act("dismiss", seat="Ana")
    assert phone.get(television(server, table).link, follow_redirects=True).status_code == 200


def test_a_new_link_cuts_off_the_last_television_at_once(server, party, host):
    table = seated(party)
    with live_screen(server.url, table.tv, host.television_token(table.id)) as screen:
        screen.send("{}")
        assert "stage" in hear(screen, "Bob")
        new = television(server, table)
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(screen, "never sent")
    assert new.get(f"/t/{table.tv}").status_code == 200
