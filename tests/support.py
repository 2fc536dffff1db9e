"""What tests share: loaded dice, a seated party, and real servers."""

import io
import json
import random
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tablee.app import GAMES
from tablee.cli.discord import discord_bot
from tablee.dice import faces_of
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.views import as_json
from tablee.web.server.network import Network
from tablee.web.server.serving import Server

SITE = "table.test"
"""The made-up name by which browsers reach a test's server."""
DRAGON = "Cœur d’Élan 🐉"


class Dice:
    """The server's dice: those loaded first, then seeded ones."""

    def __init__(self):
        self._loaded = []
        self._source = random.Random(0)

    def load(self, *faces):
        self._loaded[:] = faces

    def seed(self, seed):
        self._source.seed(seed)

    def __call__(self, sides, count):
        faces = tuple(
            self._loaded.pop(0) if self._loaded else self._source.choice(faces_of(sides)) for _ in range(count)
        )
        assert all(face in faces_of(sides) for face in faces), f"{faces} loaded for a d{sides}"
        return faces


class Seated:
    def __init__(self, session, token):
        self.session = session
        self.token = token

    def act(self, action, /, **fields):
        return self.session.act({"action": action, **fields})

    def answer(self, choice=None, **fields):
        """Answer the newest question put to this seat."""
        return self.act("answer", question=self.questions[-1]["question"], choice=choice, **fields)

    def odds(self, action, /, **fields):
        with self.session.look() as sight:
            odds = sight.odds({"action": action, **fields})
        return {outcome.key: chance for outcome, chance in odds.outcomes.items()}

    @property
    def view(self):
        with self.session.look() as sight:
            return as_json.view(sight, "en")

    @property
    def questions(self):
        return self.view["questions"]

    @property
    def journal(self):
        return list(as_json.whole_journal(self.session, 0, "en"))

    @property
    def text(self):
        """The whole journal, which must read in French too."""
        list(as_json.whole_journal(self.session, 0, "fr"))
        return "\n".join(entry["text"] for entry in self.journal)

    def __getitem__(self, name):
        (found,) = (each for each in self.view["documents"] if name in (each["id"], each.get("name")))
        return found


class Party:
    def __init__(self, host, game, settings, links=None):
        self.host = host
        self.links = links or host.create("Friday", GAMES[game], settings)
        self.gm = self._seated(self.links.gm_token)
        self.ana = self.join("Ana")
        self.bob = self.join("Bob")

    def _seated(self, token):
        return Seated(self.host.authenticate(self.links.table, token), token)

    def join(self, name):
        return self._seated(self.host.join(self.links.invite, name))


def exported(session):
    session.export_campaign(file := io.BytesIO())
    return file.getvalue()


def imported(host, data):
    with read_campaign(io.BytesIO(data), host.location) as archive:
        return host.keeper.adopt(archive)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def client_for(url, token=None, **options):
    headers = {"Accept-Language": "en"} | ({"Authorization": f"Bearer {token}"} if token else {})
    return httpx.Client(
        **{"base_url": url, "headers": headers, "trust_env": False, "verify": False, "timeout": 60} | options
    )


def live_screen(url, table, token, **options):
    address = f"{url.replace('http', 'ws')}/t/{table}/live"
    return connect(address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None, **options)


def hear(screen, words):
    """Wait for a push that holds these words."""
    while words not in (news := screen.recv(60)):
        pass
    return news


class LiveServer:
    """The real server, on loopback, in a thread so that it shares the test's dice."""

    def __init__(self, host, names=(SITE,)):
        self.host = host
        self.network = Network("127.0.0.1", 0, names=names)
        self.url = self.network.own_url
        self.port = int(self.url.rpartition(":")[2])
        self._ready = threading.Event()
        self._beside = ExitStack()
        self.bot = self._beside.enter_context(discord_bot(host, "en"))
        self._server = Server(host, self.network, self.bot, self._ready.set)
        self.tunnel = self._server.tunnel
        self._thread = threading.Thread(target=self._server.run, args=([self.network.socket],), daemon=True)
        self._clients = []

    def __enter__(self):
        self._thread.start()
        assert self._ready.wait(30)
        return self

    def __exit__(self, *exception):
        for client in self._clients:
            client.close()
        self._server.should_exit = True
        self._thread.join()
        self._beside.close()
        self.network.__exit__()

    def client(self, token=None, **headers):
        self._clients.append(client_for(self.url, token))
        self._clients[-1].headers.update(headers)
        return self._clients[-1]


class ServerProcess:
    """`tablee serve` as its own process, which a test can kill and start again on the same port."""

    def __init__(self, data, *options, port=0, **popen):
        self._command = [sys.executable, "-m", "tablee", "serve", "--no-browser", "--json", "--data", data, *options]
        self._popen = popen
        self.port = port

    def __enter__(self):
        command = [*self._command, "--port", str(self.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._popen)
        started = json.loads(self._process.stdout.readline())
        self.url, self.host_link, self.share = started["url"], started["host_link"], started["share"]
        self.port = self.port or int(self.url.rpartition(":")[2])
        return self

    @property
    def pid(self):
        return self._process.pid

    def __exit__(self, *exception):
        self._process.kill()
        self._process.communicate()

    def stop(self, signal):
        """Its exit status, and what it wrote to `stderr=subprocess.PIPE`."""
        self._process.send_signal(signal)
        return self._process.wait(60), self._process.stderr.read()

    def restart(self):
        self.__exit__()
        self.__enter__()
