import html
import json
import re
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tablee.app import GAMES
from tablee.table.host import Host
from tests.support import live_screen

HTML = {"Accept": "text/html"}


def listen(server, table, seat, **options):
    return live_screen(server.url, table.links.table, seat.token, **options)


def test_a_link_s_token_moves_into_a_cookie_that_scripts_cannot_read(server, party):
    links = party("ttgc").links
    response = server.client().get(links.gm_path)
    assert response.headers["location"] == f"/t/{links.table}"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_only_the_host_creates_and_lists_tables(server, party):
    table = party("ttgc")
    stranger = server.client(**HTML)
    assert "Friday" not in stranger.get("/").text
    for path in ("/tables", "/demos", "/phones", f"/t/{table.links.table}/gm"):
        assert stranger.post(path, data={"name": "Mine", "game": "ttgc"}).status_code == 403
    assert stranger.get(f"/host/{table.gm.token}").status_code == 401
    assert "Friday" in stranger.get(f"/host/{server.host.host_token()}", follow_redirects=True).text


def test_pages_follow_the_browser_s_language_until_switched(server):
    client = server.client(**{"Accept-Language": "de, en-GB;q=0.8, fr;q=0.5"})
    assert '<html lang="en"' in client.get("/").text
    switched = client.get("/language/fr", params={"back": "//other.test"})
    assert switched.headers["location"] == "/other.test"
    assert '<html lang="fr"' in client.get("/").text


def dialogs_in(page):
    return set(map(html.unescape, re.findall(r'data-open="([^"]+)"', page)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_dialog_of_a_demo_opens(server, game, language):
    links = server.host.demo(GAMES[game], language)
    client = server.client(links.gm_token, **{"Accept-Language": language})
    page = client.get(f"/t/{links.table}").text
    opened = set(re.findall(r'<template id="dialog-([^"]+)"', page))
    pending = dialogs_in(page) - opened
    while pending:
        opened.add(name := pending.pop())
        response = client.get(f"/t/{links.table}/dialog/{name}")
        assert response.status_code == 200, name
        pending |= dialogs_in(response.text) - opened
    assert {"menu", "invite"} < opened
    assert {f"action/{game}.character", "game/character"} & opened


def test_a_player_opens_none_of_the_gm_s_dialogs(server, party):
    table = party("ttgc")
    table.gm.act("character", name="Wolf", npc=True)
    wolf, client = table.gm["Wolf"]["id"], server.client(table.ana.token)
    names = ["invite", f"edit/{wolf}", f"assign/{wolf}", "edit/settings", "action/remove"]
    assert [client.get(f"/t/{table.links.table}/dialog/{name}").status_code for name in names] == [
        403,
        404,
        403,
        404,
        403,
    ]


def test_users_text_stays_text(server, party):
    table = party("scholar")
    markup = "<img src=x>'\""
    player = table.join(markup)
    player.act("character", name=markup, concept=markup)
    player.act("say", text=markup)
    player.act("notes", text="</textarea>" + markup)
    for path in ("", f"/dialog/edit/{player.view['documents'][-2]['id']}"):
        text = server.client(player.token).get(f"/t/{table.links.table}{path}").text
        assert "&lt;img src=x&gt;" in text
        assert "<img src=x>" not in text


def test_the_socket_follows_another_process_and_is_silent_on_secrets(server, party):
    table = party("ttgc")
    with listen(server, table, table.ana) as screen, Host(server.host.location) as elsewhere:
        screen.send("{}")
        assert "sheet" in json.loads(screen.recv(30))["regions"]
        elsewhere.session("Friday").act({"action": "say", "text": "Plotting", "secret": True})
        elsewhere.session("Friday").act({"action": "say", "text": "Welcome"})
        news = screen.recv(30)
    assert "Welcome" in news
    assert "Plotting" not in news


def test_the_socket_refuses_another_site_and_another_table_s_seat(server, party):
    table = party("ttgc")
    with pytest.raises(InvalidStatus), listen(server, table, table.ana, origin="http://other.test"):
        pass
    with listen(server, table, party("ttgc").gm) as screen, pytest.raises(ConnectionClosed, match="4401"):
        screen.recv(30)


def test_letting_phones_in_needs_no_restart(server, party, monkeypatch):
    # A second loopback address stands for the laptop's Wi-Fi one.
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has no second loopback address")
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    table = party("ttgc")
    link = f"http://127.0.0.2:{server.port}{table.links.invite_path}"
    with pytest.raises(httpx.ConnectError):
        server.client().get(link)
    laptop = server.client(table.gm.token)
    laptop.get(f"/host/{server.host.host_token()}")
    assert "Let phones in" in laptop.get(f"/t/{table.links.table}/dialog/invite").text
    for _ in range(2):
        assert laptop.post("/phones").status_code == 303
    invite = laptop.get(f"/t/{table.links.table}/dialog/invite").text
    assert link in invite
    assert 'class="segno"' in invite
    assert "Take a seat" in server.client().get(link).text
