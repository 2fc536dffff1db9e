import signal
import subprocess

import pytest

from tablee.app import GAMES
from tablee.table.host import Host
from tests.support import ServerProcess, client_for, live_screen

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "a service manager"])
def test_a_stopped_server_ends_quietly_and_leaves_the_campaign_in_one_file(tmp_path, location, stop):
    with Host(location) as host:
        links = host.create("Friday", GAMES["ttgc"])
    with (
        ServerProcess(tmp_path, stderr=subprocess.PIPE) as server,
        client_for(server.url, links.gm_token) as client,
        live_screen(server.url, links.table, links.gm_token),
    ):
        for route in ("odds", "actions"):
            roll = {"action": "roll", "expression": "2d6"}
            assert client.post(f"/api/v1/tables/{links.table}/{route}", json=roll).is_success
        assert server.stop(stop) == (0, "")
    assert not list(tmp_path.glob("*-wal"))
