"""A host link is printed where others may read it later, so it lapses. The browser that opened it stays in."""

import sqlite3
import time
from contextlib import closing
from hashlib import sha256

import pytest

from tablee.table.host import Host
from tests.table.test_frozen import released

DAY = 24 * 3600


@pytest.fixture
def days_later(monkeypatch):
    start = int(time.time())
    return lambda days: monkeypatch.setattr("tablee.table.seats.host_access._now", lambda: start + round(days * DAY))


def is_host(client):
    return "Create the table" in client.get("/").text


def test_the_next_start_cancels_earlier_links_used_or_not_but_signs_nobody_out(server, host):
    laptop = server.client()
    unused, used = host.host_token(), host.host_token()
    laptop.get(f"/host/{used}")
    newest = host.host_token()
    for old in (unused, used):
        assert "has lapsed" in server.client().get(f"/host/{old}").text
        assert not is_host(server.client(Cookie=f"tablee_host={old}"))
    assert (laptop.get(f"/host/{used}").status_code, is_host(laptop), host.is_host(newest)) == (303, True, True)
    host.host_token(renew=True)
    assert not is_host(laptop)


def test_a_link_lasts_a_day_however_it_is_used(server, host, days_later):
    link = host.host_token()
    days_later(0.9)
    assert is_host(server.client(Cookie=f"tablee_host={link}"))
    days_later(1.1)
    assert server.client().get(f"/host/{link}").status_code == 401


def test_a_browser_stays_in_for_as_long_as_it_comes_back(server, host, days_later):
    laptop = server.client()
    laptop.get(f"/host/{host.host_token()}")
    for day, expected in ((399, True), (798, True), (1_199, False)):
        days_later(day)
        assert is_host(laptop) == expected


def test_the_last_release_s_tokens_lapse_in_a_month_unless_a_browser_uses_them(location, days_later):
    location.file.write_bytes(released("ttgc.sqlite3"))
    with closing(sqlite3.connect(location.file)) as connection, connection:
        for token in (b"used", b"unused"):
            connection.execute("INSERT INTO credentials (hash) VALUES (?)", (sha256(token).hexdigest(),))
    with Host(location) as host:
        host.host_token()
        days_later(29)
        host.access.note_visit("used")
        days_later(31)
        assert (host.is_host("used"), host.is_host("unused")) == (True, False)
