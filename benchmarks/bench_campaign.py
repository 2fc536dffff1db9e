"""A year of play against a new table, in CPU time: `bench_campaign.py [GAME…]`.

Each action is timed with what it pushes to the GM's screen and to four players'.
"""

import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from dungeons import dungeon
from long_campaign import write_repeated

from tablee.app import GAMES
from tablee.features.exchange.spreadsheets.grids import write_grid
from tablee.features.exchange.spreadsheets.reading import read_spreadsheet
from tablee.features.maps.bringing import bring_map
from tablee.features.maps.map_files import LiningUp, read_map
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.files.delivery import deliver
from tablee.table.host import Host, Location
from tablee.table.recall.searching import Query
from tablee.web.live.pushes import Shown
from tablee.web.ui.screen import CardCache, Viewpoint, render

YEAR = {"npcs": 300, "pages": 500, "scenes": 60, "maps": 30, "items": 1_000, "entries": 100_000}
NEW = {"npcs": 10, "pages": 4, "scenes": 2, "maps": 2, "items": 2, "entries": 0}
"""Just what the two scenes that are opened need."""
PLAYERS = ("Ana", "Bob", "Chloé", "Driss")
ITEMS = {"ttgc": "item", "scholar": "weapon", "sixieme": "item"}
TALK = ("Le phare est éteint", "On fouille la cale", "Qui a la clé du port ?", "Je surveille la porte")
ROUNDS = 15


def _import(session, folder, game, section, names, **cells):
    rows = [
        ["name", "folder", *cells],
        *([name, f"{section}/{n % 10}", *cells.values()] for n, name in enumerate(names)),
    ]
    (file := folder / "rows.csv").write_bytes(write_grid(rows, section, "csv"))
    deliver(session, read_spreadsheet(file, game, section))


def _prepare(gm, folder, game, size):
    _import(gm, folder, game, "foe", (f"PNJ {n}" for n in range(size["npcs"])))
    _import(gm, folder, game, ITEMS[game], (f"Objet {n}" for n in range(size["items"])))
    for n in range(size["pages"]):
        text = f"Voir [[Page {n // 2}]] et [[PNJ {n % 10}]].\n\n> [!mj]\n> Un secret.\n\n" + "Le vent tombe. " * 100
        gm.act({"action": "handout", "name": f"Page {n}", "text": text, "folder": f"Acte {n % 5}/Lieux"})
    map = read_map(dungeon(48, 27, pixels=8), LiningUp())
    for n in range(size["maps"]):
        bring_map(gm, map, f"Carte {n}", folder=f"Acte {n % 5}/Cartes")
    for n in range(size["scenes"]):
        cast = [f"PNJ {5 * n + place}" for place in range(5)]
        scene = {"name": f"Scène {n}", "description": "La nuit tombe.", "map": f"Carte {n % size['maps']}"}
        gm.act({"action": "prepare_scene", **scene, "cast": cast, "handouts": [f"Page {n}"], "folder": f"Acte {n % 5}"})


def table_of(host, folder, game, size):
    """Gives its id. An evening of talk and dice is repeated until the journal is long enough."""
    links = host.create("Seed", GAMES[game])
    gm = host.session(links.table)
    players = [host.authenticate(links.table, host.join(links.invite, name)) for name in PLAYERS]
    for player, name in zip(players, PLAYERS, strict=True):
        player.act({"action": "character", "name": f"Héros de {name}"})
    _prepare(gm, folder, game, size)
    set_up = gm.act({"action": "open_scene", "scene": "Scène 0"})
    for player, text in zip(players * 10, TALK * 10, strict=True):
        player.act({"action": "say", "text": text})
        player.act({"action": "roll", "expression": "2d6", "secret": player is players[0]})
    if not size["entries"]:
        return links.table
    write_repeated(gm, set_up, size["entries"], file := folder / "long.json")
    with file.open("rb") as opened, read_campaign(opened, host.location) as archive:
        return host.keeper.adopt(archive).table


class Evening:
    def __init__(self, host, table):
        self.gm = host.session(table)
        self.screens = [(seat, Shown()) for seat in (self.gm, *(host.session(table, name) for name in PLAYERS))]
        self.turns = count(1)
        self.push()

    def push(self):
        cards = CardCache()
        for seat, shown in self.screens:
            with seat.look() as sight:
                shown.update(sight, Viewpoint(), "fr", cards)

    def act(self, **action):
        self.gm.act(action)
        self.push()

    def open_the_page(self):
        with self.gm.look() as sight:
            render(sight, Viewpoint(), "fr")

    def open_a_scene(self):
        self.act(action="open_scene", scene=f"Scène {next(self.turns) % 2}")

    def save_a_page(self):
        self.act(action="write_text", document="Page 3", text=f"Voir [[Page 2]], {next(self.turns)} fois.")

    def say(self):
        self.act(action="say", text="Vous entendez des pas")

    def search(self, words):
        with self.screens[2][0].recall(searching=True) as recall:
            recall.page(Query(words))


def medians(*jobs):
    """They take turns, so that a busy machine slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for taken, job in zip(times, jobs, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return list(map(statistics.median, times))


def rows_of(year, new):
    for name in ("open_the_page", "open_a_scene", "save_a_page"):
        yield name.replace("_", " "), *medians(getattr(year, name), getattr(new, name)), 1.5
    for name, words in (("common words", "cle port"), ("a word never said", "dragon")):
        yield f"search {name}, against a chat line", *medians(lambda words=words: year.search(words), year.say), 20


if __name__ == "__main__":
    met = True
    for game in sys.argv[1:] or GAMES:
        with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as host:
            evenings = [Evening(host, table_of(host, Path(folder), game, size)) for size in (YEAR, NEW)]
            print(f"\n{game:48}{'a year':>12}{'new':>12}{'ratio':>9}{'aim':>6}")
            for name, slow, fast, aim in rows_of(*evenings):
                met &= slow <= aim * fast
                figures = f"{slow * 1000:9.1f} ms{fast * 1000:9.1f} ms{slow / fast:8.2f}×{aim:5}×"
                print(f"{name:48}{figures}{'  MISSED' * (slow > aim * fast)}", flush=True)
    sys.exit(not met)
