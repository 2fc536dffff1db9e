"""Which names and addresses the server answers at, and what other systems would do to it."""

import asyncio
import errno
import mimetypes
import socket
import subprocess
import sys
from contextlib import ExitStack

import ifaddr
import pytest
import uvicorn.loops.asyncio
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tablee.errors import Unavailable
from tablee.web.server import adapters, network
from tablee.web.server.network import Network
from tablee.web.server.serving import Server
from tests.support import LiveServer, ServerProcess, client_for, free_port, hear, live_screen

MAC = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.168.86.1       UGScIg                en0
default            link#19            UCSIg           bridge100      !
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """Itinéraires actifs :\r
Destination réseau    Masque réseau  Adr. passerelle   Adr. interface Métrique\r
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.20     35\r
          0.0.0.0          0.0.0.0      192.168.0.1      192.168.0.2      5\r
        127.0.0.0        255.0.0.0         On-link         127.0.0.1    331\r
Itinéraires persistants :\r
          0.0.0.0          0.0.0.0     192.168.56.9  Par défaut\r
"""
LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t010010AC\t0003\t0\t0\t100\t00000000\t0\t0\t0
lxdbr0\t0005A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""


def no_socket(*_, **__):
    raise AssertionError("a socket was opened")


@pytest.mark.parametrize(
    ("system", "table", "in_order"),
    [
        ("darwin", MAC, {"en0": "192.168.86.20", "bridge100": "192.168.64.1", "utun4": "100.64.0.2"}),
        ("win32", WINDOWS, {"Intel Wi-Fi": "10.0.0.20", "Ethernet 2": "192.168.56.1", "TAP-Windows": "192.168.0.2"}),
        ("linux", LINUX, {"eth0": "172.16.0.9", "wlan0": "10.0.0.7", "lxdbr0": "192.168.5.1"}),
        ("darwin", None, {"en0": "192.168.86.20", "en5": "10.1.1.1", "bridge100": "192.168.64.1"}),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_vpn_s(monkeypatch, system, table, in_order):
    def run(command, **_):
        assert command == {"darwin": ["netstat", "-rn", "-f", "inet"], "win32": ["route", "print", "-4"]}[system]
        if table is None:
            raise FileNotFoundError
        return subprocess.CompletedProcess(command, 0, table.encode("cp850"))

    named = {"lo": "127.0.0.1", "idle": "169.254.3.3"} | dict(reversed(in_order.items()))
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    with monkeypatch.context() as patch:
        patch.setattr(ifaddr, "get_adapters", lambda: found)
        patch.setattr(subprocess, "run", run)
        patch.setattr(adapters.Path, "read_text", lambda *_: table)
        patch.setattr(adapters.default_routes, "__defaults__", (system,))
        patch.setattr(socket, "socket", no_socket)
        assert adapters.lan_addresses() == list(in_order.values())


@pytest.mark.parametrize("busy", [{"10.0.0.1"}, {"10.0.0.1", "10.0.0.2"}])
def test_phones_are_let_in_on_the_addresses_that_open(monkeypatch, busy):
    def create_server(address, **_):
        if address[0] in busy:
            raise OSError(errno.EADDRINUSE, "busy")
        return socket.socket()

    with Network("127.0.0.1", 0) as listening:
        monkeypatch.setattr(network, "lan_addresses", lambda: ["10.0.0.1", "10.0.0.2"])
        monkeypatch.setattr(socket, "create_server", create_server)
        if len(busy) == 2:
            with pytest.raises(Unavailable, match=r"déjà pris"):
                listening.let_phones_in()
            assert (listening.phone_urls(), listening.answers_to("laptop.local")) == ([], False)
        else:
            assert [len(listening.let_phones_in()) for _ in range(2)] == [1, 0]
            assert listening.phone_urls() == [listening.own_url.replace("127.0.0.1", "10.0.0.2")]
            assert listening.answers_to("laptop.local")


def test_on_loopback_a_name_that_nobody_declared_reaches_nothing(server, party):
    table = party("ttgc")
    actions, said = f"/api/v1/tables/{table.links.table}/actions", {"action": "say", "text": "Rebound"}
    for name in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "[", "a..b"):
        stranger = server.client(table.gm.token, Host=name, Origin=f"http://{name}")
        replies = [stranger.get(path) for path in ("/", "/health", "/static/js/table.js")]
        replies.append(stranger.post(actions, json=said))
        assert {(each.status_code, each.json()["code"]) for each in replies} == {(403, "web.error.unknown_host")}
    assert "--allow-host" in server.client(Host="other.example", Accept="text/html").get("/").text
    with socket.create_connection(("127.0.0.1", server.port)) as wire, pytest.raises(InvalidStatus):
        connect(f"ws://other.example/t/{table.links.table}/live", sock=wire, proxy=None)
    assert "Rebound" not in table.gm.text
    for name in ("localhost", "LocalHost.:80", "127.0.0.1", "[::1]:4266"):
        assert server.client(Host=name).get("/health").status_code == 200


def test_the_public_address_and_allowed_names_are_declared(tmp_path):
    declared = ("--public-url", "https://Game.example.org", "--allow-host", "tablée.test", "--allow-host", "upstream")
    with ServerProcess(tmp_path, *declared, port=free_port()) as server:
        names = ("game.example.org", "xn--table-esa.test:8080", "upstream", "example.org")
        with client_for(f"http://127.0.0.1:{server.port}") as client:
            assert [client.get("/health", headers={"Host": name}).status_code for name in names] == [200, 200, 200, 403]


def test_windows_registry_does_not_decide_what_a_script_is(host):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    with LiveServer(host) as server:
        files = ("js/table.js", "games/sixieme/style.css", "games/sixieme/emblem.svg")
        types = [server.client().get(f"/static/{file}").headers["content-type"].partition(";")[0] for file in files]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]


def test_on_windows_too_the_loop_is_the_selector(host, monkeypatch):
    with Network("127.0.0.1", 0) as listening:
        config = Server(host, listening, None, print).config
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(asyncio, "ProactorEventLoop", "the loop that drops its listener", raising=False)
        by_default, ours = uvicorn.loops.asyncio.asyncio_loop_factory(), config.get_loop_factory()
    assert (by_default, ours) == ("the loop that drops its listener", asyncio.SelectorEventLoop)


def test_connections_past_the_limit_are_told_so_and_the_others_play_on(host, party, monkeypatch, caplog):
    monkeypatch.setattr("tablee.web.server.serving.MOST_CONNECTIONS", 3)
    table = party("ttgc")
    with LiveServer(host) as server, ExitStack() as opened:
        screens = [opened.enter_context(live_screen(server.url, table.links.table, table.ana.token)) for _ in range(3)]
        burst = [opened.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(20)]
        for wire in burst:
            told = wire.makefile("rb").read().decode()
            assert (told[:12], "holds 3 connections at once" in told) == ("HTTP/1.1 503", True)
        screens[0].send("{}")
        table.gm.act("say", text="Still here")
        hear(screens[0], "Still here")
        screens[1].close()
        assert server.client().get("/health").status_code == 200
    assert caplog.text.count("Windows") == 1
