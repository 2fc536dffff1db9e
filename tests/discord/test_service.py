"""Starting, stopping and staying connected."""

import os
import queue
import signal
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import pairwise

import discord
import pytest
import yarl

from tablee.cli.discord import discord_bot
from tablee.discord import service
from tablee.discord.resources import Resources
from tablee.locales import translate
from tablee.table.channel.doorway import Doorway, Visitor
from tablee.table.host import Host, Location
from tests.discord.gateway import TOKEN, Gateway
from tests.store.conftest import database_url, postgres  # noqa: F401
from tests.support import ServerProcess, client_for

CONNECTED = "Discord: Tablée is connected."


@pytest.fixture(autouse=True)
def gateway(monkeypatch):
    with Gateway() as running:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{running.address}/api")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{running.address}/"))
        yield running


@pytest.fixture
def start(host, gateway, monkeypatch):
    """Starts a bot that waits for next to nothing. Gives what it reports, and the way to stop it."""
    monkeypatch.setattr(service, "FIRST_PAUSE", 0.05)

    def started():
        reports, stop = queue.Queue(), running.enter_context(ExitStack())
        resources = Resources(host, None, None, lambda said: reports.put(translate(said, "en")))
        stop.enter_context(service.Service(resources, TOKEN).running())
        return reports, stop.close

    with ExitStack() as running:
        yield started


class BotProcess(ServerProcess):
    """`tablee serve`, with a token, and with the loopback gateway for Discord."""

    def __init__(self, data, gateway, token):
        super().__init__(data, "--lang", "en", env=os.environ | {"TABLEE_DISCORD_TOKEN": token}, stderr=subprocess.PIPE)
        program = gateway.redirection + "from tablee.app import main\nmain()"
        self._command[:3] = [sys.executable, "-c", program]

    def report(self):
        return self._process.stderr.readline().strip()


def test_among_several_servers_one_runs_the_bot_and_relays_for_all(tmp_path, party, host, gateway):
    table, doorway = party("ttgc"), Doorway(host)
    doorway.bind(Visitor("5", "Gaëlle", "6", "friday"), doorway.code(table.gm.session), "en")
    with BotProcess(tmp_path, gateway, f'"{TOKEN}" ') as first:
        assert first.report() == CONNECTED
        with BotProcess(tmp_path, gateway, TOKEN) as second, client_for(second.url, table.ana.token) as ana:
            assert "another process runs the bot" in second.report()
            roll = {"action": "roll", "expression": "1d20", "dice": [17]}
            ana.post(f"/api/v1/tables/{table.links.table}/actions", json=roll).raise_for_status()
            assert gateway.posts.get(timeout=60)["embeds"][0]["title"] == "Total: 17"
        assert first.stop(signal.SIGINT) == (0, "")
    assert doorway.lease("the next server")
    # Guilds, which is not a privileged intent, and no other.
    assert [identity["intents"] for identity in gateway.identities] == [1]
    assert gateway.posts.empty()


def test_a_bad_token_is_one_line_and_the_web_table_runs(tmp_path, gateway):
    with BotProcess(tmp_path, gateway, "the-wrong-token") as server, client_for(server.url) as client:
        report = server.report()
        assert client.get("/health").status_code == 200
    assert report.startswith("Discord refuses the token in TABLEE_DISCORD_TOKEN.")
    assert ("the-wrong-token" in report, len(gateway.sign_ins)) == (False, 1)


@pytest.mark.parametrize(("token", "words"), [(" ", ""), (TOKEN, "discord.py is missing")])
def test_without_a_token_or_the_extra_nothing_starts(host, gateway, monkeypatch, capsys, token, words):
    monkeypatch.setenv("TABLEE_DISCORD_TOKEN", token)
    monkeypatch.setattr("tablee.discord.switch.find_spec", lambda name: None)
    with discord_bot(host, "en"):
        said = capsys.readouterr().err
    assert (words in said, bool(said), gateway.sign_ins) == (True, bool(words), [])


def test_an_outage_at_the_start_is_said_once_and_each_pause_doubles(start, gateway):
    gateway.down = True
    reports, _ = start()
    assert "Discord cannot be reached" in reports.get(timeout=60)
    while len(gateway.sign_ins) < 5:
        time.sleep(0.01)
    gateway.down = False
    assert reports.get(timeout=60) == CONNECTED
    pauses = [after - before for before, after in pairwise(gateway.sign_ins)]
    assert all(pause >= 0.05 * 2**rank for rank, pause in enumerate(pauses))


def test_a_connection_that_stays_down_is_said_once_and_comes_back(start, gateway, party, host, monkeypatch):
    reports, _ = start()
    assert reports.get(timeout=60) == CONNECTED
    monkeypatch.setattr(service, "GRACE_SECONDS", 0)
    gateway.down = True
    gateway.hang_up(4000)
    assert "Discord cannot be reached" in reports.get(timeout=60)
    gateway.down = False
    assert reports.get(timeout=120) == CONNECTED


@pytest.mark.parametrize(("in_certifi", "words"), [(True, CONNECTED), (False, "its certificate is not trusted")])
def test_a_python_with_no_root_certificate_trusts_those_of_certifi(start, tmp_path, monkeypatch, in_certifi, words):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=gateway -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    if in_certifi:
        monkeypatch.setattr("certifi.where", lambda: str(certificate))
    with Gateway(tls) as secure:
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://{secure.address}/api")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"wss://{secure.address}/"))
        reports, stop = start()
        assert words in reports.get(timeout=60)
        stop()


def test_a_token_revoked_while_connected_stops_the_bot(start, gateway):
    reports, _ = start()
    assert reports.get(timeout=60) == CONNECTED
    gateway.hang_up(4004)
    assert "refuses the token" in reports.get(timeout=60)


def test_when_the_bot_s_process_stops_another_takes_over(start, gateway, monkeypatch):
    first, stop = start()
    assert first.get(timeout=60) == CONNECTED
    monkeypatch.setattr(service, "RENEW_SECONDS", 0.2)
    second, _ = start()
    assert "another process" in second.get(timeout=60)
    assert len(gateway.identities) == 1
    stop()
    assert second.get(timeout=60) == CONNECTED


def test_the_lease_of_a_process_that_died_lapses_after_thirty_seconds(tmp_path, database_url, monkeypatch):  # noqa: F811
    def at(second, holder):
        monkeypatch.setattr("tablee.table.channel.doorway._now", lambda: 1_000 + second)
        return Doorway(host).lease(holder)

    with Host(Location.of(tmp_path, database_url)) as host:
        held = [at(0, "first"), at(5, "second"), at(10, "first"), at(39, "second"), at(40, "second"), at(41, "first")]
    assert held == [True, False, True, False, True, False]
