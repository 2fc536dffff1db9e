"""A table's rolls while another table tries a fight, against the same rolls with the server at rest."""

import json
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import httpx
from bench_load import serving

from tablee.app import GAMES
from tablee.table.host import Host, Location

ROLLS = 60
PAUSE = 0.06
AIM = 1.5


def client_for(address, links):
    headers = {"Authorization": f"Bearer {links.gm_token}"}
    return httpx.Client(
        base_url=f"http://{address}/api/v1/tables/{links.table}", headers=headers, timeout=60, trust_env=False
    )


def delays(client):
    for _ in range(ROLLS):
        start = time.perf_counter()
        client.post("/actions", json={"action": "roll", "expression": "1d20"}).raise_for_status()
        yield time.perf_counter() - start
        time.sleep(PAUSE)


def try_until(address, links, begun, enough):
    with client_for(address, links) as client, client.stream("POST", "/trial", json={"fights": 10_000}) as reply:
        for line in reply.iter_lines():
            assert not json.loads(line)["over"]
            begun.set()
            if enough.is_set():
                return


def main():
    with tempfile.TemporaryDirectory() as data:
        with Host(Location.of(Path(data))) as host:
            live, tried = (host.demo(GAMES[game], "fr") for game in ("sixieme", "ttgc"))
        calm, busy = [], []
        with serving(data) as (address, _), client_for(address, live) as client:
            for _ in range(3):
                calm += delays(client)
                begun, enough = threading.Event(), threading.Event()
                trial = threading.Thread(target=try_until, args=(address, tried, begun, enough))
                trial.start()
                assert begun.wait(60)
                busy += delays(client)
                enough.set()
                trial.join()
                time.sleep(1)
    ratio = statistics.median(busy) / statistics.median(calm)
    print(f"\nA roll's median delay during a trial: {ratio:.2f}× that at rest (aim: {AIM}× at most)")
    return ratio <= AIM


if __name__ == "__main__":
    sys.exit(not main())
