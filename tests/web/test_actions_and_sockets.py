"""The two ways in that play repeats: actions and sockets."""

import pytest
from websockets.exceptions import InvalidStatus

from tablee.table.host import Host
from tests.support import hear, live_screen

HELLO = b'{"action": "say", "text": "Hello"}'


def post(server, table, content_type):
    client = server.client(table.ana.token, **{"Content-Type": content_type})
    return client.post(f"/api/v1/tables/{table.links.table}/actions", content=HELLO)


def test_json_acts_with_or_without_a_charset_and_plain_text_does_not(server, party):
    table = party("ttgc")
    bare, with_charset, refused = (
        post(server, table, kind) for kind in ("application/json", "application/json; charset=utf-8", "text/plain")
    )
    assert with_charset.json() == {"seq": bare.json()["seq"] + 1}
    assert set(bare.headers) == set(with_charset.headers)
    assert (refused.status_code, table.gm.text.count("Hello")) == (422, 2)


def test_a_fault_is_a_problem_document_that_tells_nothing_of_it(server, party, monkeypatch):
    def fail(*arguments):
        raise RuntimeError("internal detail")

    monkeypatch.setattr(Host, "submit", fail)
    reply = post(server, party("ttgc"), "application/json")
    assert (reply.status_code, reply.headers["content-type"]) == (500, "application/problem+json")
    assert "internal detail" not in reply.text


def test_a_socket_to_any_other_path_is_refused(server, party):
    table = party("ttgc")
    with pytest.raises(InvalidStatus, match="403"):
        live_screen(server.url, f"{table.links.table}/more", table.ana.token).close()


def test_a_silent_socket_beats_again_and_again_and_still_brings_news(server, party, monkeypatch):
    monkeypatch.setattr("tablee.web.live.tabs.HEARTBEAT_SECONDS", 0.05)
    table = party("ttgc")
    with live_screen(server.url, table.links.table, table.ana.token) as screen:
        screen.send("{}")
        hear(screen, "regions")
        assert [screen.recv(60), screen.recv(60)] == ["{}", "{}"]
        table.gm.act("say", text="Hello")
        hear(screen, "Hello")
