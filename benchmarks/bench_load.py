"""Many tables on loopback, against a floor. Linux only: it reads the server's memory in /proc.

Each table has a GM and five players, all on sockets. Its action is a player's d100 test, which sometimes moves karma.
"""

import asyncio
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

from websockets.asyncio.client import connect

from tablee.app import GAMES
from tablee.table.host import Host, Location

TABLES = int(sys.argv[1]) if len(sys.argv) > 1 else 500
PLAYERS = 5
PERIOD = 5
STEADY_SECONDS = 30
SATURATED_SECONDS = 10
IN_FLIGHT = 32
ACTION = json.dumps({"action": "ttgc.test", "character": "Hero", "stats": ["force"]})


def seat_everyone(folder):
    tables = {}
    with Host(Location.of(folder)) as host:
        for _ in range(TABLES):
            links = host.create("Load", GAMES["ttgc"])
            tokens = [host.join(links.invite, f"Player {number}") for number in range(PLAYERS)]
            for token in tokens:
                host.authenticate(links.table, token).act({"action": "character", "name": "Hero"})
            tables[links.table] = [links.gm_token, *tokens]
    return tables


class Table:
    def __init__(self, address, id, tokens):
        self.address, self.id, self.tokens = address, id, tokens
        self.turn, self.sizes, self.screens = 0, [], []

    async def open(self, stack):
        for token in self.tokens:
            headers = {"Authorization": f"Bearer {token}"}
            url = f"ws://{self.address}/t/{self.id}/live"
            screen = await stack.enter_async_context(
                connect(
                    url,
                    additional_headers=headers,
                    compression=None,
                    proxy=None,
                    ping_interval=None,
                    open_timeout=120,
                    close_timeout=0,
                )
            )
            await screen.send("{}")
            await screen.recv()
            self.screens.append(screen)

    async def act(self):
        """Seconds from sending an action to its card reaching the last screen."""
        self.turn += 1
        start = time.perf_counter()
        reader, writer = await asyncio.open_connection(*self.address.split(":"))
        writer.write(
            f"POST /api/v1/tables/{self.id}/actions HTTP/1.1\r\nHost: {self.address}\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.tokens[1 + self.turn % PLAYERS]}\r\nIdempotency-Key: {self.turn}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(ACTION)}\r\n\r\n{ACTION}".encode()
        )
        seq = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])["seq"]
        writer.close()
        for screen in self.screens:
            while f'"card-{seq}"' not in (news := await screen.recv()):
                pass
            self.sizes.append(len(news))
        return time.perf_counter() - start


async def steadily(table, offset):
    """The first round fills the caches, as the start of an evening does, and is not counted."""
    start, delays = time.perf_counter() + offset, []
    for round_ in range(1 + STEADY_SECONDS // PERIOD):
        await asyncio.sleep(start + round_ * PERIOD - time.perf_counter())
        delays.append(await table.act())
    return delays[1:]


async def flat_out(tables):
    end, done = time.perf_counter() + SATURATED_SECONDS, 0
    while time.perf_counter() < end:
        await tables[done % len(tables)].act()
        done += 1
    return done


async def measure(address, pid, seats):
    tables = [Table(address, id, tokens) for id, tokens in seats.items()]
    async with AsyncExitStack() as stack:
        for table in tables:
            await table.open(stack)
        runs = await asyncio.gather(*(steadily(table, PERIOD * n / len(tables)) for n, table in enumerate(tables)))
        cuts = statistics.quantiles([delay * 1000 for run in runs for delay in run], n=100)
        memory = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
        lanes = min(IN_FLIGHT, len(tables))
        done = await asyncio.gather(*(flat_out(tables[lane::lanes]) for lane in range(lanes)))
    size = statistics.mean(size for table in tables for size in table.sizes)
    return {
        "p50, ms": cuts[49],
        "p99, ms": cuts[98],
        "actions a second": sum(done) / SATURATED_SECONDS,
        "memory, MB": memory,
    }, size


@contextmanager
def serving(*arguments):
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield json.loads(process.stdout.readline())["url"].removeprefix("http://"), process.pid
        finally:
            process.terminate()


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        seats = seat_everyone(folder)
        with serving("-m", "tablee", "serve", "--port", "0", "--no-browser", "--json", "--data", folder) as server:
            ours, size = asyncio.run(measure(*server, seats))
    print(f"\n{TABLES} tables of {PLAYERS + 1} seats, {size / 1000:.1f} kB a push")
    for kind in ("FastAPI", "bare"):
        with serving(Path(__file__).with_name("floor_server.py"), str(round(size)), kind) as server:
            floor, _ = asyncio.run(measure(*server, seats))
        print(f"{kind + ' floor':20}{'Tablée':>10}{'floor':>10}{'ratio':>9}{'aim':>6}")
        for (name, value), aim in zip(ours.items(), (5, 5, 8, 1.5), strict=True):
            ratio = floor[name] / value if name.startswith("actions") else value / floor[name]
            print(f"{name:20}{value:10.1f}{floor[name]:10.1f}{ratio:8.2f}×{aim:5}×{'  MISSED' * (ratio > aim)}")


if __name__ == "__main__":
    main()
