"""How long one table waits for its rolls while another does each slow thing, against a server at rest."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO

import httpx
from dungeons import dungeon
from PIL import Image

from tablee.app import GAMES
from tablee.table.host import Host, Links, Location

TESTS = 3_000
SECONDS = 3
BETWEEN_ROLLS = 0.06
MOST_SLOWDOWN = 2
"""Of the median wait."""

Chore = Callable[[httpx.Client], httpx.Response]


def tables_in(folder: str) -> tuple[Links, Links]:
    with Host(Location.of(folder)) as host:
        busy, quiet = (host.create(name, GAMES["ttgc"]) for name in ("Busy", "Quiet"))
        session = host.session(busy.table)
        session.act({"action": "character", "name": "Bloc"})
        for _ in range(TESTS):
            session.act({"action": "test", "character": "Bloc", "stats": ["force"], "dice": [35]})
    return busy, quiet


@contextmanager
def server(folder: str) -> Iterator[str]:
    command = [sys.executable, "-m", "tablee", "serve", "--no-browser", "--json", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


def client_of(url: str, links: Links) -> httpx.Client:
    headers = {"Authorization": f"Bearer {links.gm_token}"}
    return httpx.Client(base_url=f"{url}/api/v1/tables/{links.table}", headers=headers, timeout=120, trust_env=False)


def chores(character: bytes) -> dict[str, Chore]:
    photo = BytesIO()
    Image.frombytes("L", (4_000, 3_000), random.Random(0).randbytes(12_000_000)).save(photo, "JPEG")
    things = (f'[[talent]]\nname = "T{number}"\ndescription = "{"mot " * 250}"\n' for number in range(500))
    pack = 'game = "ttgc"\n' + "".join(things)
    map_file = dungeon(48, 27)
    return {
        "Recap of 3,000 tests": lambda table: table.get("/recap"),
        "PDF": lambda table: table.get("/sheet.pdf?character=Bloc"),
        "Photo": lambda table: table.post("/pictures?of=scene", content=photo.getvalue()),
        "Map of 48 × 27 in": lambda table: table.post("/maps?name=Dungeon", content=map_file),
        "Character in": lambda table: table.post("/characters", content=character),
        "Pack of 500 talents in": lambda table: table.post("/pack", content=pack),
        "The same pack out": lambda table: table.get("/pack"),
    }


def waits(table: httpx.Client) -> list[float]:
    found, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        start = time.monotonic()
        table.post("/actions", json={"action": "roll", "expression": "1d20"}).raise_for_status()
        found.append(time.monotonic() - start)
        time.sleep(BETWEEN_ROLLS)
    return found


@contextmanager
def repeating(chore: Chore, table: httpx.Client) -> Iterator[None]:
    """As fast as the seat's allowance lets it."""
    over = threading.Event()

    def repeat() -> None:
        while not over.wait(0.2):
            chore(table)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def main() -> bool:
    met = True
    with tempfile.TemporaryDirectory() as folder:
        links = tables_in(folder)
        with server(folder) as url, client_of(url, links[0]) as busy, client_of(url, links[1]) as quiet:
            print(f"\n{'A roll waits, in ms':26}{'at rest':>9}{'median':>9}{'longest':>9}{'ratio':>8}")
            for name, chore in chores(busy.get("/characters/Bloc").content).items():
                chore(busy).raise_for_status()
                at_rest = statistics.median(waits(quiet))
                with repeating(chore, busy):
                    meanwhile = waits(quiet)
                median = statistics.median(meanwhile)
                within = median / at_rest <= MOST_SLOWDOWN
                met &= within
                figures = "".join(f"{1_000 * each:9.1f}" for each in (at_rest, median, max(meanwhile)))
                print(f"{name:26}{figures}{median / at_rest:7.1f}×{'' if within else '  MISSED'}", flush=True)
    return met


if __name__ == "__main__":
    sys.exit(not main())
