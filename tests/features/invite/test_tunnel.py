"""The tunnel, with a stand-in for cloudflared."""

import json
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tablee.app import main
from tablee.web.server.limits import RateLimit
from tests.features.invite.cloud import eventually, is_alive
from tests.support import LiveServer, ServerProcess, client_for, exported, free_port, hear, imported, live_screen
from tests.visitors import GM, HOST
from tests.web.test_access import WHO_GETS_IN


class Laptop:
    """The host's browser, at a table of which they are the GM."""

    def __init__(self, server, table):
        self.server, self.table = server, table
        self.page, self.api = f"/t/{table.links.table}", f"/api/v1/tables/{table.links.table}"
        self.client = server.client(table.gm.token)
        self.client.get(f"/host/{server.host.host_token()}")

    def press(self, verb, until=None):
        reply = self.client.post(f"{self.page}/dialog/invite/{verb}")
        if until:
            self.wait(until)
        return reply

    def wait(self, state):
        eventually(lambda: self.server.tunnel.state == state)

    @property
    def dialog(self):
        return self.client.get(f"{self.page}/dialog/invite").text

    @property
    def knocks(self):
        return [each for each in self.table.gm.view["documents"] if each["kind"] == "knock"]


@pytest.fixture
def laptop(cloud, server, party):
    return Laptop(server, party("ttgc"))


@pytest.fixture
def shared(cloud, laptop):
    cloud.start_the_edge()
    laptop.press("open", "open")
    return laptop


def far_screen(cloud, table, token):
    wire = socket.create_connection(("127.0.0.1", cloud.port))
    headers = {"Authorization": f"Bearer {token}"}
    address = f"wss://{cloud.name}/t/{table}/live"
    return connect(address, sock=wire, ssl=cloud.trust, origin=cloud.url, additional_headers=headers, proxy=None)


def test_it_is_off_until_the_host_who_is_the_gm_opens_it_having_read_what_it_implies(cloud, laptop, server, host):
    for words in ("no guarantee", "Cloudflare can read", "changes each time", "Open the distant link"):
        assert words in laptop.dialog
    gm_alone = server.client(laptop.table.gm.token)
    host_as_player = server.client(laptop.table.ana.token, Cookie=f"tablee_host={host.host_token()}")
    assert "Only the host" in gm_alone.get(f"{laptop.page}/dialog/invite").text
    for client in (gm_alone, host_as_player):
        assert client.post(f"{laptop.page}/dialog/invite/open").status_code == 403
    assert (server.tunnel.state, cloud.starts) == ("closed", [])


def test_one_press_opens_it_and_another_closes_it(cloud, laptop, server, monkeypatch):
    monkeypatch.setenv("TUNNEL_HOSTNAME", "elsewhere.example")
    monkeypatch.setenv("PGPASSWORD", "hunter2")
    laptop.press("open")
    laptop.press("open", "open")
    assert cloud.url + laptop.table.links.invite_path in laptop.dialog
    (start,) = cloud.starts
    assert not {"TUNNEL_HOSTNAME", "PGPASSWORD"} & set(start["environment"])
    options = start["arguments"]
    assert "ingress" not in Path(options[options.index("--config") + 1]).read_text()
    assert options[options.index("--metrics") + 1].startswith("127.0.0.1:")
    second_listener = options[options.index("--url") + 1]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+", second_listener)
    assert second_listener != server.url

    with client_for(second_listener) as client:
        names = (cloud.name, "other.example", "localhost", "127.0.0.1")
        assert [client.get("/health", headers={"Host": name}).status_code for name in names] == [200, 403, 403, 403]
        assert cloud.url not in laptop.press("close").text
        assert client.get("/health", headers={"Host": cloud.name}).json()["code"] == "web.error.not_shared"
    eventually(lambda: not is_alive(start["pid"]))
    laptop.press("open", "open")
    assert len(cloud.starts) == 2


def test_nothing_of_the_host_s_is_reachable_through_it(cloud, shared, host, party):
    other = host.keeper.rename(party("scholar").links.table, "The other campaign")
    link, cookie = host.host_token(), shared.client.cookies["tablee_host"]
    stolen = f"tablee_host={cookie}; tablee_{shared.table.links.table}={shared.table.gm.token}"
    far = cloud.visitor(Cookie=stolen)
    assert other in shared.client.get("/").text
    assert other not in far.get("/").text
    assert "/backups" not in far.get("/").text

    routes = [route for route, allowed in WHO_GETS_IN.items() if allowed == HOST]
    routes += [f"POST {shared.page}/dialog/invite/{verb}" for verb in ("phones", "open", "close")]
    assert {"GET /backups", "POST /cloudflared", "POST /imports", "GET /host/{token}", "GET /discord"} < set(routes)
    for route in routes:
        method, path = route.format(table=shared.table.links.table, token=link).split()
        reply = far.request(method, path)
        assert (reply.status_code, reply.json()["code"]) == (403, "web.error.host_from_afar"), route
    host_alone = cloud.visitor(Cookie=f"tablee_host={cookie}")
    for route in (route for route, allowed in WHO_GETS_IN.items() if allowed == GM | HOST):
        assert host_alone.request(*route.format(table=shared.table.links.table).split()).status_code == 401, route
    assert cloud.visitor(link).post("/api/v1/imports", content=exported(shared.table.gm.session)).status_code == 403
    assert (len(host.tables()), shared.server.tunnel.state) == (2, "open")


def test_a_newcomer_from_outside_knocks_and_then_gets_pushes(cloud, shared, host):
    table, zoe = shared.table, cloud.visitor()
    form = {"name": "Zoé", "key": "k" * 32}
    for _ in range(2):
        seated = zoe.post(table.links.invite_path, data=form, headers={"Origin": cloud.url})
    assert "Secure" in seated.headers["set-cookie"]
    token = seated.headers["set-cookie"].partition("=")[2].partition(";")[0]
    zoe.headers["Cookie"] = f"tablee_{table.links.table}={token}"
    (knock,) = shared.knocks
    assert knock["code"] in zoe.get(table.links.invite_path, follow_redirects=True).text
    assert (zoe.get(shared.api).status_code, "Zoé" in json.dumps(table.ana.view, ensure_ascii=False)) == (401, False)

    table.gm.act("admit", knock=knock["id"])
    assert "Zoé joins the table" in table.ana.text
    assert imported(host, exported(table.gm.session))
    with far_screen(cloud, table.links.table, token) as screen:
        screen.send("{}")
        table.gm.act("say", text="Can you hear us")
        hear(screen, "Can you hear us")
        shared.press("close")
        with pytest.raises(ConnectionClosed):
            hear(screen, "never sent")


def test_a_program_knocks_too_and_one_turned_away_leaves_no_seat(cloud, shared):
    asking = {"invite": shared.table.links.invite, "name": "Eve"}
    joined = cloud.visitor().post(f"{shared.api}/seats", json=asking).json()
    (knock,) = shared.knocks
    shared.table.gm.act("admit", knock=knock["id"], allow=False)
    assert (joined["code"], cloud.visitor(joined["token"]).get(shared.api).status_code) == (knock["code"], 401)
    assert "Eve" not in shared.table.gm.text
    assert cloud.visitor().post(f"{shared.api}/seats", json=asking | {"name": "ana"}).status_code == 409
    assert shared.server.client().post(f"{shared.api}/seats", json=asking).json().keys() == {"token"}


def test_only_so_many_newcomers_wait_and_one_name_is_one_seat(laptop, host):
    invite, table = laptop.table.links.invite, laptop.table.links.table
    first, *_ = (host.join(invite, f"Guest {number}", knocking=True) for number in range(11))
    twice = [host.join(invite, name, knocking=True) for name in ("Zoé", "zoe")]
    assert (len(laptop.knocks), host.credential(first)) == (12, None)
    for knock in laptop.knocks[-2:]:
        laptop.table.gm.act("admit", knock=knock["id"])
    assert len({host.authenticate(table, token).seat for token in twice}) == 1


def test_phones_on_the_wi_fi_keep_their_link_and_a_distant_gm_is_not_told_it(cloud, shared, monkeypatch):
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    near = f"http://127.0.0.2:{shared.server.port}{shared.table.links.invite_path}"
    assert near in shared.press("phones").text
    assert cloud.url in shared.dialog
    from_afar = cloud.visitor(shared.table.gm.token).get(f"{shared.page}/dialog/invite").text
    assert (cloud.url in from_afar, "127.0.0.2" in from_afar) == (True, False)
    shared.server.client().post(near, data={"name": "Cléo"})
    assert "Cléo joins the table" in shared.table.gm.text


def test_rates_count_by_the_forwarded_address_on_the_second_listener_alone(cloud, host, party, monkeypatch):
    counted, table = [], party("ttgc")
    monkeypatch.setattr(RateLimit, "spend", lambda _, *key, **__: counted.append(key[-1]))
    cloud.start_the_edge()
    with LiveServer(host, names=()) as server:
        Laptop(server, table).press("open", "open")
        claim = {"X-Forwarded-For": "127.0.0.9"}
        clients = (
            cloud.visitor(address="127.0.0.2"),
            cloud.visitor(address="127.0.0.3", **claim),
            server.client(**claim),
        )
        for client in clients:
            client.post(table.links.invite_path, data={"name": "Ana"})
    assert counted == ["127.0.0.2", "127.0.0.3", "127.0.0.1"]


def test_when_it_drops_the_table_plays_on_and_the_gm_alone_is_told(cloud, laptop, server):
    table = laptop.table
    laptop.press("open", "open")
    with (
        live_screen(server.url, table.links.table, table.gm.token) as gm,
        live_screen(server.url, table.links.table, table.ana.token) as ana,
    ):
        for screen in (gm, ana):
            screen.send("{}")
        hear(gm, '"tunnel":"open"')
        (cloud.folder / "down").touch()
        hear(gm, '"tunnel":"interrupted"')
        (cloud.folder / "down").unlink()
        hear(gm, '"tunnel":"open"')
        cloud.crash()
        hear(gm, '"tunnel":"lost"')
        table.bob.act("say", text="Still playing")
        while "Still playing" not in (news := ana.recv(60)):
            assert "tunnel" not in news
    assert "has dropped" in laptop.client.get(f"{laptop.page}/tunnel").text
    assert (cloud.url in laptop.dialog, len(cloud.starts)) == (False, 1)


@pytest.mark.parametrize("trouble", ["refused", "down"])
def test_one_that_never_opens_says_so_and_leaves_nothing_running(cloud, laptop, monkeypatch, trouble):
    (cloud.folder / trouble).touch()
    monkeypatch.setattr("tablee.web.sharing.tunnel.OPENING_SECONDS", 60 if trouble == "refused" else 1)
    laptop.press("open", "failed")
    assert "could not open" in laptop.dialog
    eventually(lambda: not any(is_alive(start["pid"]) for start in cloud.starts))


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_serve_share_prints_the_address_and_its_child_ends_with_it(cloud, tmp_path, host, stop):
    with ServerProcess(tmp_path, "--share", stderr=subprocess.PIPE) as server:
        assert (server.share, is_alive(cloud.starts[0]["pid"])) == (cloud.url, True)
        server.stop(stop)
    eventually(lambda: not is_alive(cloud.starts[0]["pid"]))


@pytest.mark.slow
def test_serve_share_with_no_cloudflared_says_so_and_serves(cloud, tmp_path, host):
    cloud.program.unlink()
    with ServerProcess(tmp_path, "--share", "--lang", "en", stderr=subprocess.PIPE) as server:
        with client_for(server.url) as client:
            assert (server.share, client.get("/health").status_code) == (None, 200)
        assert "needs cloudflared" in server.stop(signal.SIGINT)[1]


@pytest.mark.slow
def test_a_tunnel_of_one_s_own_leads_to_the_second_listener_too(cloud, tmp_path, party):
    table = party("ttgc")
    cloud.start_the_edge()
    with ServerProcess(tmp_path, "--share-url", cloud.url, "--share-port", str(cloud.relay)) as server:
        dialog = cloud.visitor(table.gm.token).get(f"/t/{table.links.table}/dialog/invite").text
        assert (cloud.url + table.links.invite_path in dialog, "Cloudflare" in dialog) == (True, False)
        assert cloud.visitor().get(server.host_link.removeprefix(server.url)).status_code == 403
    assert cloud.starts == []


@pytest.mark.parametrize(
    ("options", "words"),
    [("--share --share-url https://a.example", "either"), ("--share-url http://a.example", "https://")],
)
def test_a_wrong_way_to_share_is_refused(cloud, tmp_path, host, capsys, options, words):
    assert main(["serve", "--lang", "en", "--data", str(tmp_path), "--port", str(free_port()), *options.split()])
    assert words in capsys.readouterr().err
