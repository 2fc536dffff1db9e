"""A campaign of 100,000 entries goes out and back, by the command line and through a server where others play.

Memory is each process's peak resident size, from Linux's /proc; a server's includes its workers'.
An argument gives another number of entries.
"""

import filecmp
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx
from fights import Fight
from long_campaign import write_repeated

from tablee.app import GAMES
from tablee.table.host import Host, Links, Location

ENTRIES = int(sys.argv[1]) if sys.argv[1:] else 100_000
TURNS = 40
MOST_MEGABYTES = 300
MOST_SLOWING = 2
"""Of another table's median wait."""
_COMMAND_THEN_STATUS = "from tablee.app import main; assert not main(); print(open('/proc/self/status').read())"


def megabytes(status: str) -> float:
    return sum(int(peak) for peak in re.findall(r"VmHWM:\s*(\d+) kB", status)) * 1024 / 1e6


def command(*words: str | Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", _COMMAND_THEN_STATUS, *words], text=True)
    return time.perf_counter() - start, megabytes(output)


def server_megabytes(pid: int) -> float:
    statuses = []
    for file in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            statuses.append(file.read_text())
    return sum(megabytes(status) for status in statuses if re.search(rf"^P?Pid:\s*{pid}$", status, re.MULTILINE))


def play_an_evening(folder: Path, file: Path) -> None:
    with Host(Location.of(folder)) as host:
        fight = Fight(host, "ttgc", npcs=10)
        set_up = host.table(fight.table).seq
        for request in fight.requests(TURNS):
            host.session(fight.table, request.seat).act(request.payload)
        write_repeated(host.session(fight.table), set_up, ENTRIES, file)


def client(url: str, token: str) -> httpx.Client:
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=None, trust_env=False)


def download(url: str, links: Links, file: Path) -> None:
    with (
        client(url, links.gm_token) as gm,
        gm.stream("GET", f"/api/v1/tables/{links.table}/export", headers={"Accept-Encoding": "identity"}) as reply,
        file.open("wb") as saved,
    ):
        saved.writelines(reply.raise_for_status().iter_bytes())


def upload(url: str, token: str, file: Path) -> None:
    with client(url, token) as host, file.open("rb") as content:
        host.post("/api/v1/imports", content=content).raise_for_status()


def waits_during(work: Callable[[], None], url: str, links: Links) -> tuple[float, list[float]]:
    """Its seconds, and those of each roll that another table makes meanwhile."""
    waits, roll = [], {"action": "roll", "expression": "2d6"}
    with client(url, links.gm_token) as gm, ThreadPoolExecutor(1) as thread:
        start, working = time.perf_counter(), thread.submit(work)
        while not working.done():
            sent = time.perf_counter()
            gm.post(f"/api/v1/tables/{links.table}/actions", json=roll).raise_for_status()
            waits.append(time.perf_counter() - sent)
            time.sleep(0.06)
        working.result()
    return time.perf_counter() - start, waits


def show(name: str, seconds: float, memory: float, waits: list[float] | None = None, at_rest: float = 0) -> bool:
    line, met = f"{name:16}{seconds:8.1f} s{memory:7.0f} MB", memory < MOST_MEGABYTES
    if waits:
        median = statistics.median(waits)
        line += f"{median * 1000:8.1f} ms{median / at_rest:7.2f}×{max(waits) * 1000:8.0f} ms"
        met &= median < MOST_SLOWING * at_rest
    print(line + "  MISSED" * (not met), flush=True)
    return met


def through_a_server(data: Path, file: Path) -> list[bool]:
    with Host(Location.of(data)) as host:
        long, other = host.gm_links(host.tables()[0].id), host.create("Other", GAMES["scholar"])
    serve = [sys.executable, "-m", "tablee", "serve", "--no-browser", "--json", "--port", "0", "--data", str(data)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            started = json.loads(server.stdout.readline())
            url, token = started["url"], started["host_link"].rpartition("/")[2]
            at_rest = statistics.median(waits_during(partial(time.sleep, 5), url, other)[1])
            met = []
            for work in (partial(download, url, long, file), partial(upload, url, token, file)):
                seconds, waits = waits_during(work, url, other)
                met.append(show(work.func.__name__, seconds, server_megabytes(server.pid), waits, at_rest))
            return met
        finally:
            server.terminate()


def main(folder: Path) -> bool:
    made, out, again = (folder / f"{name}.json" for name in ("made", "out", "again"))
    play_an_evening(folder / "evening", made)
    print(f"\nA campaign of {ENTRIES:,} entries, {made.stat().st_size / 1e6:.0f} MB; aims: ", end="")
    print(f"{MOST_MEGABYTES} MB, and {MOST_SLOWING}× another table's wait at rest")
    print(f"{'':16}{'time':>10}{'memory':>10}{'wait':>11}{'ratio':>8}{'worst':>11}")
    met = [show("tablee import", *command("import", made, "--data", folder / "data"))]
    with Host(Location.of(folder / "data")) as host:
        (table,) = host.tables()
    met.append(show("tablee export", *command("export", table.id, out, "--data", folder / "data")))
    met += through_a_server(folder / "data", folder / "downloaded.json")
    with Host(Location.of(folder / "data")) as host, again.open("wb") as file:
        host.session(host.tables()[-1].id).export_campaign(file)
    assert filecmp.cmp(out, again, shallow=False), "the campaign did not come back the same"
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
