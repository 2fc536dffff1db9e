"""Every route and action, against every kind of visitor."""

import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tablee.app import GAMES
from tablee.errors import BadInput, Forbidden, Unauthorized
from tablee.table.acting.requests import requests_of
from tablee.web.app import routers
from tests.support import hear, live_screen
from tests.visitors import ANYONE, API, GM, HOST, PAGE, SEATS

# Links that are themselves the credential are open to whoever holds them.
WHO_GETS_IN = {
    **dict.fromkeys(["GET /", "GET /health", "GET /docs", "GET /openapi.json", "GET /api/v1/openapi.json"], ANYONE),
    **dict.fromkeys(
        ["GET /static/css/all.css", "GET /design", "GET /odds", "GET /odds/{game}", "GET /language/{language}"], ANYONE
    ),
    "GET /gm/{token}": frozenset(),
    "GET /host/{token}": HOST,
    **dict.fromkeys(["GET /join/{invite}", "POST /join/{invite}", f"POST {API}/seats"], frozenset()),
    **dict.fromkeys(["POST /tables", "POST /demos", "POST /imports", "POST /phones", f"POST {PAGE}/gm"], HOST),
    **dict.fromkeys([f"GET {PAGE}", f"GET {API}", f"GET {API}/journal", f"GET {API}/actions"], SEATS),
    **dict.fromkeys([f"POST {API}/actions", f"POST {API}/odds", f"POST {PAGE}/live"], SEATS),
    **dict.fromkeys([f"GET {API}/export", f"POST {API}/gm-link"], GM),
    **dict.fromkeys([f"GET {PAGE}/trial", f"POST {PAGE}/trial", f"POST {API}/trial"], GM),
    **dict.fromkeys([f"GET {API}/pack", f"POST {API}/pack", f"POST {API}/characters"], GM),
    **dict.fromkeys([f"GET {PAGE}/dialog/discord", f"POST {PAGE}/dialog/discord/code"], SEATS),
    f"POST {PAGE}/dialog/discord/unlink/{{member}}": SEATS,
    f"POST {PAGE}/dialog/discord/unbind": GM,
    f"POST {PAGE}/dialog/deputy/{{seat}}": GM,
    f"GET {API}/characters/{{character:path}}": SEATS,
    **dict.fromkeys([f"GET {API}/search", f"GET {API}/rules", f"GET {API}/why/{{root}}"], SEATS),
    **dict.fromkeys([f"GET {PAGE}/favourites", f"POST {PAGE}/dialog/favourites"], SEATS),
    **dict.fromkeys((f"GET {PAGE}/dialog/{name}" for name in ("hits", "entry", "shortcuts")), SEATS),
    **dict.fromkeys((f"GET {PAGE}/dialog/{name}" for name in ("rules", "rule/{id}", "why/{root}")), SEATS),
    **dict.fromkeys([f"GET {PAGE}/recap", f"GET {API}/recap", f"GET {API}/recap.md"], SEATS),
    **dict.fromkeys([f"GET {PAGE}/print", f"GET {API}/sheet.pdf"], SEATS),
    **dict.fromkeys([f"GET {PAGE}/dialog/handout/{{id}}", f"GET {PAGE}/dialog/picture/{{id}}"], SEATS),
    f"GET {PAGE}/dialog/pictures": GM,
    **dict.fromkeys([f"GET {PAGE}/dialog/television", f"POST {PAGE}/dialog/television"], GM),
    f"POST {API}/pictures": GM,
    f"GET {API}/pictures/{{picture}}": SEATS,
    **dict.fromkeys([f"GET {PAGE}/dialog/manage", f"PATCH {API}", f"DELETE {API}", f"POST {API}/undelete"], GM),
    **dict.fromkeys((f"POST {PAGE}/{verb}" for verb in ("rename", "delete", "undelete")), GM | HOST),
    f"POST {PAGE}/erase": HOST,
    "POST /api/v1/imports": frozenset(),
    "GET /tv/{code}": frozenset(),
    **dict.fromkeys(
        (f"GET {PAGE}/dialog/{name}" for name in ("menu", "files", "game/{name}", "action/{name}", "edit/{id}")), SEATS
    ),
    **dict.fromkeys((f"GET {PAGE}/dialog/{name}" for name in ("invite", "access", "assign/{id}")), GM),
}
for listing in sorted(Path(__file__).parents[1].glob("features/*/access.py")):
    WHO_GETS_IN |= runpy.run_path(str(listing))["WHO_GETS_IN"]


def test_every_route_lets_in_only_those_it_should(server, party, host, monkeypatch):
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", list)
    routes = {
        f"{method} {route.path}"
        for router in routers()
        for route in router.routes
        for method in getattr(route, "methods", ())
    }
    assert routes == WHO_GETS_IN.keys()
    table = party("ttgc")
    tokens = {"gm": table.gm.token, "player": table.ana.token, "other gm": party("ttgc").gm.token, "stranger": "guess"}
    tokens["television"] = host.television_token(table.links.table)
    cookies = {who: f"tablee_{table.links.table}={token}; tablee_host={token}" for who, token in tokens.items()}
    cookies["host"] = f"tablee_host={host.host_token()}"
    for route, allowed in WHO_GETS_IN.items():
        method, path = route.split()
        path = re.sub(r"{[\w:]+}", "guess", path.replace("{table}", table.links.table))
        body = {"json": {"invite": "guess", "name": "Eve"}} if method in ("POST", "PATCH") else {}
        replies = {}
        for who, cookie in cookies.items():
            replies[who] = server.client(Cookie=cookie).request(method, path, **body)
            for binned in host.keeper.bin():
                host.keeper.undelete(binned.id)
        assert {who for who, reply in replies.items() if reply.status_code not in (401, 403)} == allowed, route
        assert 500 not in {reply.status_code for reply in replies.values()}, route
        if method == "POST":
            assert server.client(Cookie=cookies["gm"], Origin="http://other.test").post(path).status_code == 403


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_refused_to_outsiders_and_the_gm_s_to_players(server, party, game):
    table = party(game)
    path, before = API.format(table=table.links.table) + "/actions", table.gm.journal
    player, outsiders = server.client(table.ana.token), [server.client(), server.client(party(game).gm.token)]
    for name, kind in requests_of(GAMES[game]).items():
        assert [client.post(path, json={"action": name}).status_code for client in outsiders] == [401, 401]
        refusal = player.post(path, json={"action": name, "nonsense": 1}).status_code
        assert refusal == (403 if kind.gm_only else 422), name
    assert table.gm.journal == before


def test_a_renewed_invite_replaces_the_old_one(party, host):
    table = party("ttgc")
    table.gm.act("renew_invite")
    with pytest.raises(Unauthorized):
        table.join("Eve")
    assert host.join(table.gm.view["invite"], "Zoé")
    assert table.ana.act("say", text="Still here")


def test_a_lost_phone_is_shut_out_at_once_and_its_player_comes_back(server, party, host):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    with live_screen(server.url, table.links.table, table.ana.token) as screen:
        screen.send("{}")
        hear(screen, "Léa")
        table.gm.act("sign_out", seat="Ana")
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(screen, "never sent")
    token = host.knock(table.links.invite, table.ana.session.seat)
    (knock,) = (each for each in table.gm.view["documents"] if each["kind"] == "knock")
    table.gm.act("admit", knock=knock["id"])
    assert "Léa" in server.client(token).get(f"/t/{table.links.table}").text


def test_a_removed_seat_leaves_its_characters_to_the_gm_and_its_name_in_the_journal(server, party, host):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("say", text="Goodbye")
    table.ana.act("test", character="Léa", stats=["force"], real_dice=True)
    table.gm.act("dismiss", seat="Ana")
    with pytest.raises(Unauthorized):
        table.ana.act("say", text="Hello?")
    assert server.client(table.gm.token).get(f"/t/{table.links.table}").status_code == 200
    table.gm.answer(dice=[42])
    assert (table.gm["Léa"]["owner"], table.gm["Léa"]["karma"]) == ("gm", -2)
    assert "Ana: Goodbye" in table.bob.text
    with pytest.raises(BadInput):
        table.gm.act("dismiss", seat="gm")
    with pytest.raises(Forbidden):
        table.bob.act("dismiss", seat="Bob")


def test_renewing_the_gm_link_keeps_this_browser_and_no_other(server, party, host):
    table = party("ttgc")
    browser, path = server.client(), API.format(table=table.links.table)
    browser.get(table.links.gm_path)
    second = browser.post(f"{path}/gm-link").json()["gm_token"]
    assert server.client(second).get(path).json()["seat"] == "gm"
    browser.post(f"{path}/gm-link", params={"renew": True})
    assert [
        client.get(path).status_code for client in (browser, server.client(second), server.client(table.gm.token))
    ] == [200, 401, 401]


def test_renewing_the_host_link_cancels_earlier_ones_and_no_seat(party, host):
    table, old = party("ttgc"), host.host_token()
    assert (host.is_host(host.host_token(renew=True)), host.is_host(old)) == (True, False)
    assert host.authenticate(table.links.table, table.gm.token)


def test_a_seat_opens_only_so_many_screens(server, party, monkeypatch):
    monkeypatch.setattr("tablee.web.live.routes.SCREENS_PER_SEAT", 1)
    table = party("ttgc")
    with live_screen(server.url, table.links.table, table.ana.token) as first:
        first.send("{}")
        hear(first, "Bob")
        with live_screen(server.url, table.links.table, table.ana.token) as second:
            second.send("{}")
            with pytest.raises(ConnectionClosed, match="4429"):
                second.recv(60)


def test_a_table_s_costly_odds_and_deaf_screen_hold_up_no_other(server, party):
    busy, quiet = party("ttgc"), party("ttgc")
    costly = {"action": "roll", "expression": "1500d6"}
    asker = server.client(busy.ana.token)
    with (
        ThreadPoolExecutor(8) as threads,
        live_screen(server.url, busy.links.table, busy.bob.token, max_queue=1) as deaf,
    ):
        deaf.send("{}")
        queued = [
            threads.submit(asker.post, API.format(table=busy.links.table) + "/odds", json=costly) for _ in range(3)
        ]
        with live_screen(server.url, quiet.links.table, quiet.bob.token) as screen:
            screen.send("{}")
            action = {"action": "say", "text": "Undisturbed"}
            server.client(quiet.ana.token).post(API.format(table=quiet.links.table) + "/actions", json=action)
            hear(screen, "Undisturbed")
        assert not all(request.done() for request in queued)
    assert {request.result().status_code for request in queued} == {200}
