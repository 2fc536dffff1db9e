"""Opening and acting on a table of 100,000 entries, against one of 1,000."""

import tempfile
from functools import partial
from pathlib import Path

from long_campaign import write_repeated
from timing import best_times

from tablee.app import GAMES
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.host import Host, Location
from tablee.web.ui.screen import Viewpoint, render

ROLL = {"action": "ttgc.test", "character": "Hero", "stats": ["force"]}


def table_of(folder, length):
    """Two hundred real rolls, repeated until the journal is long enough."""
    location = Location.of(folder)
    with Host(location) as host:
        session = host.session(host.create("Seed", GAMES["ttgc"]).table)
        first = session.act({"action": "character", "name": "Hero"})
        for _ in range(200):
            session.act(ROLL)
        write_repeated(session, first, length, file := Path(folder, "long.json"))
        with file.open("rb") as opened, read_campaign(opened, location) as archive:
            host.keeper.rename(host.keeper.adopt(archive).table, "Long")
    return location


def open_and_draw(location):
    with Host(location) as host, host.session("Long").look() as sight:
        render(sight, Viewpoint(), "fr")


def act_and_undo(session):
    session.act({"action": "undo", "entry": session.act(ROLL)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        locations = table_of(one, 100_000), table_of(other, 1_000)
        opening = best_times(*(partial(open_and_draw, each) for each in locations), loops=5)
        with Host(locations[0]) as long, Host(locations[1]) as short:
            acting = best_times(*(partial(act_and_undo, host.session("Long")) for host in (long, short)), loops=30)
    print(f"\n{'A long journal':20}{'100,000':>12}{'1,000':>12}{'ratio':>9}{'aim':>6}")
    for name, (slow, fast) in (("open and draw", opening), ("act and undo", acting)):
        missed = "  MISSED" * (slow > 1.5 * fast)
        print(f"{name:20}{slow * 1000:9.1f} ms{fast * 1000:9.1f} ms{slow / fast:8.2f}×  1.5×{missed}")
