"""Searching 100,000 entries and 500 pages, against one line of chat; and what indexing adds to an action."""

import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

from long_campaign import write_repeated
from timing import best_times

from tablee.app import GAMES
from tablee.features.search.results import hits
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.host import Host, Location
from tablee.table.recall.searching import Query
from tablee.table.views import as_json
from tablee.web.ui.screen import Screen, Viewpoint

ENTRIES, PAGES, AIM = 100_000, 500, 20
ROLL = {"action": "ttgc.test", "character": "Léa", "stats": ["force"]}
CHAT = {"action": "say", "text": "Nous repartons à l’aube par la route du nord."}
SEARCHES = {
    "said once, long ago": Query("licorne"),
    "said 25,000 times": Query("dragon"),
    "only in 12,500 secrets": Query("traître"),
    "a result, in English": Query("success Léa"),
    "a character": Query(character="Léa"),
    "never said": Query("introuvable"),
}


def sentence(source, words):
    return " ".join("".join(source.choices("abcdefghilmnoprstuv", k=source.randint(3, 9))) for _ in range(words))


def year_of_play(host, folder):
    source, links = random.Random(0), host.create("Seed", GAMES["ttgc"])
    gm, ana = host.session(links.table), host.authenticate(links.table, host.join(links.invite, "Ana"))
    ana.act({"action": "character", "name": "Léa"})
    for number in range(PAGES):
        gm.act({"action": "handout", "name": f"Page {number}", "text": f"Un dragon. {sentence(source, 300)}"})
    first = ana.act({"action": "say", "text": "J’ai vu une licorne"})
    for _ in range(25):
        gm.act({"action": "say", "text": f"Le traître {sentence(source, 8)}", "secret": True})
        for text in ("Un dragon", "Les dragons", "Rien"):
            ana.act({"action": "say", "text": f"{text} {sentence(source, 8)}"})
        for _ in range(4):
            ana.act(ROLL)
    write_repeated(gm, first, ENTRIES, file := Path(folder, "long.json"))
    with file.open("rb") as opened, read_campaign(opened, host.location) as archive:
        return host.keeper.adopt(archive).table


def in_the_journal(session, query):
    with session.recall() as recall:
        return [as_json.entry(card, "fr") for card in recall.page(query)]


def in_the_box(session, typed):
    with session.recall(documents=True) as recall:
        return hits(recall, Screen(recall.sight, Viewpoint()), typed, "fr")


def without_indexing(session, action):
    with patch("tablee.table.recall.indexing.keep_pace", lambda _: None):
        for _ in range(32):
            session.act(action)


def with_indexing(session, action):
    for _ in range(32):
        session.act(action)


def measure(host, table):
    """By the wall clock, since a chat line waits for the disk."""
    timed, met = partial(best_times, clock=time.perf_counter), True
    seats = {"GM": host.session(table), "player": host.session(table, "Ana")}
    chat = partial(seats["player"].act, CHAT)
    jobs = {name: partial(in_the_journal, query=query) for name, query in SEARCHES.items()}
    jobs["the search box"] = partial(in_the_box, typed="dragon")
    print(f"\n{'Search':36}{'search':>12}{'chat line':>12}{'ratio':>9}{'aim':>6}")
    for name, job in jobs.items():
        for seat, session in seats.items():
            search, line = timed(partial(job, session), chat, loops=5)
            met &= search <= AIM * line
            missed = "  MISSED" * (search > AIM * line)
            print(f"{name:28}{seat:8}{search * 1000:9.2f} ms{line * 1000:9.2f} ms{search / line:8.1f}×{AIM:5}×{missed}")
    for name, action in (("a chat line", CHAT), ("a roll", ROLL)):
        sides = (partial(side, seats["player"], action) for side in (with_indexing, without_indexing))
        indexed, bare = timed(*sides, prepare=partial(in_the_journal, seats["GM"], Query("x")))
        print(f"Indexing makes {name} cost {indexed / bare:.2f}×")
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as host:
        sys.exit(0 if measure(host, year_of_play(host, folder)) else 1)
