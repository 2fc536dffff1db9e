"""Real play: each game's fight on a server, with one GM and five players on sockets. Linux only.

`bench_load.py fight`, `page` or `tables` runs one part.
"""

import argparse
import asyncio
import ctypes
import io
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

from fights import Fight, Request
from long_campaign import write_repeated
from websockets.asyncio.client import ClientConnection, connect

from tablee.app import GAMES
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.host import Host, Location

FEW, MANY = 10, 300
"""In NPCs."""
PERIOD = 5
"""Seconds between two actions of a table."""
SETTLING = 0.02
"""Seconds for a push that has reached the GM to reach the players too."""
OPENINGS = 15


class Server(NamedTuple):
    address: str
    clock: int

    def cpu(self) -> float:
        """Milliseconds that all its threads have used so far."""
        return time.clock_gettime(self.clock) * 1000

    async def send(self, path: str, token: str, payload: object = None) -> bytes:
        body = b"" if payload is None else json.dumps(payload).encode()
        reader, writer = await asyncio.open_connection(*self.address.split(":"))
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: {self.address}\r\nConnection: close\r\n"
            f"Authorization: Bearer {token}\r\nIdempotency-Key: {time.time_ns()}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        reply = await reader.read()
        writer.close()
        if not reply.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path} refused {payload}: {reply.decode()}")
        return reply


@contextmanager
def serving(folder: str) -> Iterator[Server]:
    command = [sys.executable, "-m", "tablee", "serve", "--port", "0", "--no-browser", "--json", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            clock = ctypes.c_int()
            ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
            yield Server(json.loads(process.stdout.readline())["url"].removeprefix("http://"), clock.value)
        finally:
            process.terminate()


class Table:
    """The GM and two players look at the fight's page, where the game has one, and the others at their sheet."""

    def __init__(self, server: Server, fight: Fight) -> None:
        self.server, self.fight = server, fight
        self.requests = fight.requests()
        self.bytes_sent = 0
        self._last_push = 0.0
        self._gm_has_news = asyncio.Event()

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        url = f"ws://{self.server.address}/t/{self.fight.table}/live"
        async with AsyncExitStack() as stack:
            for number, (seat, token) in enumerate(self.fight.tokens.items()):
                headers = {"Authorization": f"Bearer {token}"}
                opening = connect(url, additional_headers=headers, proxy=None, max_size=None, close_timeout=0)
                screen = await stack.enter_async_context(opening)
                await screen.send(json.dumps({"picks": {"page": "fight" if number < 3 else ""}}))
                await screen.recv()
                stack.callback(asyncio.create_task(self._listen(seat, screen)).cancel)
            yield

    async def _listen(self, seat: str, screen: ClientConnection) -> None:
        while True:
            push = await screen.recv(decode=False)
            if push != b"{}":
                self.bytes_sent += len(push)
                self._last_push = time.perf_counter()
                if seat == "gm":
                    self._gm_has_news.set()

    async def act(self, request: Request) -> float:
        """Milliseconds from the tap to the last screen."""
        self._gm_has_news.clear()
        start = time.perf_counter()
        path = f"/api/v1/tables/{self.fight.table}/actions"
        await self.server.send(path, self.fight.tokens[request.seat], request.payload)
        await asyncio.wait_for(self._gm_has_news.wait(), 60)
        await asyncio.sleep(SETTLING)
        return (self._last_push - start) * 1000


def bytes_stored(fight: Fight) -> int:
    fight.host.session(fight.table).export_campaign(export := io.BytesIO())
    return len(export.getvalue())


def verdict(ratio: float, aim: float) -> str:
    return f"{ratio:5.2f}×" + (" MISSED" if ratio > aim else "       ")


class Cost(NamedTuple):
    cpu: float
    sent: float
    stored: float


async def fight_costs(server: Server, fights: list[Fight], turns: int) -> list[dict[str, Cost]]:
    """A request's mean cost at each table. They take turns, and the first only fills the caches."""
    tables = [Table(server, fight) for fight in fights]
    costs: list[dict[str, list[Cost]]] = [defaultdict(list) for _ in tables]
    async with AsyncExitStack() as stack:
        for table in tables:
            await stack.enter_async_context(table.connected())
        for turn in range(1 + turns):
            for table, measured in zip(tables, costs, strict=True):
                stored = bytes_stored(table.fight)
                for request in table.fight.requests(1):
                    before = Cost(server.cpu(), table.bytes_sent, stored)
                    await table.act(request)
                    after = Cost(server.cpu(), table.bytes_sent, stored := bytes_stored(table.fight))
                    if turn and request.measure:
                        measured[request.measure].append(Cost(*(b - a for a, b in zip(before, after, strict=True))))
    return [
        {name: Cost(*map(statistics.mean, zip(*each, strict=True))) for name, each in measured.items()}
        for measured in costs
    ]


def fight_part(host: Host, server: Server, options: argparse.Namespace) -> None:
    print(f"\nA request of a fight, with {FEW} then {MANY} NPCs (aim 1.25×), and against a chat line (aim 5×)")
    print(f"{'':16}{'CPU, ms':^28}{'sent, kB':^28}{'stored, kB':^28}against chat")
    for game in options.games:
        fights = [Fight(host, game, npcs) for npcs in (FEW, MANY)]
        few, many = asyncio.run(fight_costs(server, fights, options.turns))
        for name, cost in few.items():
            pairs = zip(cost, many[name], (1, 1000, 1000), strict=True)
            cells = "".join(f"{a / unit:7.1f}{b / unit:7.1f} {verdict(b / a, 1.25)}" for a, b, unit in pairs)
            print(f"{game + ' ' + name:16}{cells}{verdict(cost.cpu / few['say'].cpu, 5)}")


def lengthened(fight: Fight, entries: int) -> tuple[str, str]:
    """The id and the GM's token of a copy of a table, in which one turn has been played again and again."""
    gm = fight.host.session(fight.table)
    with gm.look() as sight:
        set_up = sight.seq
    for request in fight.requests(1):
        fight.host.session(fight.table, request.seat).act(request.payload)
    for _ in range(20):
        gm.act({"action": "roll", "expression": "1d20"})
    with tempfile.TemporaryDirectory() as folder:
        write_repeated(gm, set_up, max(entries, set_up + 1), file := Path(folder, "long.json"))
        with file.open("rb") as opened, read_campaign(opened, Location.of(folder)) as archive:
            links = fight.host.keeper.adopt(archive)
    return links.table, links.gm_token


async def opening_costs(server: Server, pages: list[tuple[str, str]]) -> list[float]:
    costs: list[list[float]] = [[] for _ in pages]
    for _ in range(OPENINGS):
        for (table, token), measured in zip(pages, costs, strict=True):
            before = server.cpu()
            await server.send(f"/t/{table}", token)
            measured.append(server.cpu() - before)
    return [statistics.median(measured) for measured in costs]


def page_part(host: Host, server: Server, options: argparse.Namespace) -> None:
    print(f"\nThe GM's page, in ms of CPU: a new demo, then {MANY} NPCs and {options.entries:,} entries (aim 1.5×)")
    for game in options.games:
        pages = [lengthened(Fight(host, game, 0), 0), lengthened(Fight(host, game, MANY), options.entries)]
        new, old = asyncio.run(opening_costs(server, pages))
        print(f"{game:16}{new:7.1f}{old:7.1f} {verdict(old / new, 1.5)}")


async def delays_of(table: Table, offset: float, period: float, actions: int) -> list[float]:
    start, delays = time.perf_counter() + offset, []
    for number in range(actions):
        await asyncio.sleep(start + number * period - time.perf_counter())
        delays.append(await table.act(next(table.requests)))
    return delays


async def p95s(server: Server, fights: list[Fight], actions: int) -> tuple[float, float]:
    """With one table playing at a time, then with all of them."""
    tables = [Table(server, fight) for fight in fights]
    async with AsyncExitStack() as stack:
        for table in tables:
            await stack.enter_async_context(table.connected())
        # The first few requests only fill the caches.
        alone = []
        for table in tables[: 2 * len(GAMES)]:
            alone += (await delays_of(table, 0, 0, 4 * actions))[actions:]
        runs = (delays_of(table, PERIOD * n / len(tables), PERIOD, actions) for n, table in enumerate(tables))
        together = [delay for run in await asyncio.gather(*runs) for delay in run]
    return statistics.quantiles(alone, n=20)[-1], statistics.quantiles(together, n=20)[-1]


def tables_part(host: Host, server: Server, options: argparse.Namespace) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    fights = [Fight(host, options.games[n % len(options.games)], FEW) for n in range(options.tables)]
    alone, together = asyncio.run(p95s(server, fights, options.turns))
    print(
        f"\nTap to last screen at p95, in ms: one table, then {options.tables} with an action each {PERIOD} s (aim 2×)"
    )
    print(f"{'':16}{alone:7.1f}{together:7.1f} {verdict(together / alone, 2)}")


def main() -> None:
    parts = {"fight": fight_part, "page": page_part, "tables": tables_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(parts))
    parser.add_argument("--games", nargs="+", choices=list(GAMES), default=list(GAMES))
    parser.add_argument("--turns", type=int, default=8, help="also the actions of each of many tables")
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--tables", type=int, default=50)
    options = parser.parse_args()
    for name in [options.part] if options.part else parts:
        with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as host, serving(folder) as server:
            parts[name](host, server, options)


if __name__ == "__main__":
    main()
