"""Following a table by HTTP, where sockets hang."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablee.table.seats.view_as import ONLOOKER, address
from tests.support import LiveServer, client_for, live_screen


class Poller:
    def __init__(self, server, table, token, screen="one"):
        self.client, self.path, self.screen, self.got = server.client(token), f"/t/{table}/live", screen, 0

    def ask(self, **viewpoint):
        return self.client.post(self.path, params={"screen": self.screen, "got": self.got}, json=viewpoint)

    def next(self, **viewpoint):
        news = self.ask(**viewpoint).json()
        self.got += bool(news)
        return news


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    return table


def test_it_gets_the_very_pushes_that_a_socket_gets(server, table):
    poller = Poller(server, table.links.table, table.ana.token)
    poller.client.headers["Accept-Language"] = "fr"
    with live_screen(server.url, table.links.table, table.ana.token) as socket:
        socket.send("{}")
        assert poller.next() == json.loads(socket.recv(60))
        table.bob.act("say", text="Bonsoir")
        assert poller.next() == json.loads(socket.recv(60))
        table.gm.act("karma", character="Léa", shift=2)
        assert poller.next() == json.loads(socket.recv(60))
        socket.send('{"cards": 1}')
        assert poller.next(cards=1) == json.loads(socket.recv(60))


def test_after_a_lost_push_it_gets_everything_again(server, table):
    poller = Poller(server, table.links.table, table.ana.token)
    poller.next()
    table.bob.act("say", text="Bonsoir")
    assert "sheet" not in poller.ask().json()["regions"]
    again = poller.next()
    assert ("Léa" in again["regions"]["sheet"], "Bonsoir" in str(again["cards"])) == (True, True)


def test_another_seat_s_secret_brings_only_the_heartbeat(server, table, monkeypatch):
    poller = Poller(server, table.links.table, table.ana.token)
    poller.next()
    monkeypatch.setattr("tablee.web.live.tabs.HEARTBEAT_SECONDS", 0.5)
    table.bob.act("say", text="Je vole la bague", secret=True)
    assert poller.next() == {}


def test_naming_another_s_screen_gives_only_one_s_own_sight(server, table):
    table.gm.act("say", text="Le meunier", secret=True)
    assert "meunier" in str(Poller(server, table.links.table, table.gm.token).next())
    ana = Poller(server, table.links.table, table.ana.token)
    ana.got = 1
    assert "meunier" not in str(ana.next())


def test_it_lets_in_those_whom_a_socket_would(server, table, party):
    id, television = table.links.table, server.host.television_token(table.links.table)
    tries = [
        (id, None, 401),
        (id, party("ttgc").gm.token, 401),
        (id, television, 401),
        (address(id, ONLOOKER), television, 200),
        (address(id, table.ana.session.seat), table.gm.token, 200),
        (address(id, table.ana.session.seat), table.bob.token, 401),
    ]
    assert [Poller(server, at, token).ask().status_code for at, token, _ in tries] == [code for *_, code in tries]


def test_bad_and_excessive_requests_are_refused_and_an_abandoned_screen_lapses(server, table, monkeypatch):
    monkeypatch.setattr("tablee.web.live.routes.SCREENS_PER_SEAT", 1)
    first, second = (Poller(server, table.links.table, table.ana.token, name) for name in ("one", "two"))
    assert [first.ask(cards=0).status_code, first.ask(picks={"a": "b" * 32_000}).status_code] == [422, 413]
    first.next()
    assert second.ask().json()["code"] == "web.error.too_many_screens"
    monkeypatch.setattr("tablee.web.live.polls.LAPSE_SECONDS", 0.1)
    first.ask()
    assert second.next()["order"]


def test_a_server_that_stops_answers_the_waiting_request(host, table):
    server = LiveServer(host)
    with ThreadPoolExecutor() as threads, client_for(server.url, table.ana.token) as client:
        with server:
            poller = Poller(server, table.links.table, table.ana.token)
            poller.client = client
            poller.next()
            waiting = threads.submit(poller.ask)
            time.sleep(1)
        assert waiting.result().json()["code"] == "web.error.follow_again"
