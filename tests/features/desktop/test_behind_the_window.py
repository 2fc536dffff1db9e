"""What the window rests on. The window itself is tried in the built app, under `tests/app/`."""

import socket

import httpx
import pytest

from tablee.app import GAMES
from tablee.features.desktop.background import Background
from tablee.features.desktop.instance import Instance
from tablee.table.host import Host
from tests.app.desktop import eventually


def test_a_second_start_wakes_the_first_once_and_a_later_one_is_first_again(tmp_path):
    with Instance(tmp_path) as first, Instance(tmp_path) as second:
        assert (first.is_first, second.is_first, first.was_woken()) == (True, False, False)
        second.wake_the_first()
        assert [first.was_woken(), first.was_woken()] == [True, False]
    with Instance(tmp_path) as later:
        assert later.is_first


def started(server, **options):
    server.start(**options)
    return eventually(lambda: server.state)


def test_a_busy_port_is_said_plainly(location):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        trouble = started(Background(location, taken.getsockname()[1], "fr"))
    assert (trouble.message.key, trouble.port_busy) == ("desktop.port_busy", True)


@pytest.mark.slow
def test_a_damaged_database_offers_the_backup_made_on_quitting(location):
    server = Background(location, 0, "fr")
    started(server)
    with Host(location) as host:
        host.create("Vendredi", GAMES["ttgc"])
    server.stop()
    location.file.write_bytes(b"scribbles" * 1000)
    server = Background(location, 0, "fr")
    running = started(server, restoring=started(server).backup)
    try:
        link = running.host_link()
        assert running.host_link() == link
        assert "Vendredi" in httpx.Client(follow_redirects=True, trust_env=False, timeout=60).get(link).text
    finally:
        server.stop()
