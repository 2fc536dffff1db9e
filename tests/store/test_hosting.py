"""Several processes on one database, and one behind a TLS proxy."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tablee.errors import Unavailable
from tablee.table.host import Host, Location
from tests.support import LiveServer, ServerProcess, client_for, free_port, hear, live_screen

HOSTING_PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"
only_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def say(url, table, text):
    with client_for(url, table.ana.token) as client:
        return client.post(f"/api/v1/tables/{table.links.table}/actions", json={"action": "say", "text": text})


@only_postgres
def test_two_processes_keep_each_other_s_screens_live_through_a_database_restart(
    party, tmp_path, serve_options, postgres
):
    table = party("ttgc")
    with (
        ServerProcess(tmp_path, *serve_options) as first,
        ServerProcess(tmp_path, *serve_options) as second,
        live_screen(second.url, table.links.table, table.bob.token) as screen,
    ):
        screen.send("{}")
        say(first.url, table, "Before the outage")
        hear(screen, "Before the outage")
        postgres.stop()
        try:
            refused = say(first.url, table, "During the outage")
        finally:
            postgres.start()
        assert refused.status_code == 503
        assert "hunter2" not in refused.text
        assert say(first.url, table, "After the outage").status_code == 200
        assert "During" not in hear(screen, "After the outage")


@only_postgres
@pytest.mark.parametrize("broken", ["notifications", "polling"])
def test_a_screen_follows_by_notification_and_catches_up_without(party, host, monkeypatch, broken):
    if broken == "notifications":
        monkeypatch.setattr("tablee.store.postgres.PostgresDatabase.listen", lambda *_: None)
    else:
        monkeypatch.setattr("tablee.web.live.hub.Hub._poll", lambda _: asyncio.sleep(0))
    table = party("ttgc")
    with LiveServer(host) as server, live_screen(server.url, table.links.table, table.bob.token) as screen:
        screen.send("{}")
        hear(screen, "Bob")
        heard = ""
        # The listener connects in the background, so the first notification may come too early.
        for _ in range(60):
            table.ana.act("say", text="Anyone there")
            with suppress(TimeoutError):
                heard = screen.recv(0.5)
                break
    assert "Anyone there" in heard


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://tablee:hunter2@127.0.0.1:{closed.getsockname()[1]}/games"
        with pytest.raises(Unavailable, match="games") as refused:
            Host(Location.of(tmp_path, url))
    assert "hunter2" not in str(refused.value)


@pytest.fixture
def nginx(tmp_path):
    """Starts nginx on loopback with the manual's own configuration. Gives a TLS context that trusts it."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (program and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    running = []

    def start(port, upstream):
        key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
        request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
        site = re.search(r"```nginx\n(.*?)```", HOSTING_PAGE.read_text("utf-8"), re.DOTALL)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":4266", f":{upstream}")
        site = re.sub(r"/etc/\S*privkey.pem", str(key), re.sub(r"/etc/\S*fullchain.pem", str(certificate), site))
        folders = "".join(
            f"{name}_temp_path {tmp_path};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {folders} {site} }}"
        )
        running.append(subprocess.Popen([program, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "nginx.log"]))
        while running[0].poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return ssl.create_default_context(cafile=certificate)
            time.sleep(0.05)
        pytest.fail((tmp_path / "nginx.log").read_text())

    yield start
    for process in running:
        process.kill()
        process.wait()


@pytest.mark.parametrize("database_url", [None])
def test_behind_nginx_links_cookies_and_sockets_use_the_public_address(party, tmp_path, nginx):
    table, port = party("ttgc"), free_port()
    public = f"https://127.0.0.1:{port}"
    with (
        (tmp_path / "server.log").open("w") as log,
        ServerProcess(tmp_path, "--public-url", public, port=free_port(), stderr=log) as server,
    ):
        trust = nginx(port, server.port)
        assert server.host_link.startswith(public)
        with (
            client_for(public, verify=trust) as gm,
            live_screen(public, table.links.table, table.ana.token, ssl=trust, origin=public) as screen,
        ):
            assert "Secure" in gm.get(table.links.gm_path).headers["set-cookie"]
            assert public + table.links.invite_path in gm.get(f"/t/{table.links.table}/dialog/invite").text
            screen.send("{}")
            action = {"action": "say", "text": "Over TLS"}
            gm.post(
                f"/api/v1/tables/{table.links.table}/actions", json=action, headers={"Origin": public}
            ).raise_for_status()
            hear(screen, "Over TLS")
            gm.get(table.links.gm_path + "/wrong")
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert not any(token in logs for token in (table.gm.token, table.ana.token, server.host_link.rpartition("/")[2]))
