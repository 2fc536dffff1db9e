"""Importing 1,000 rows of a spreadsheet, against 100."""

import tempfile
import time
from itertools import count
from pathlib import Path

from tablee.app import GAMES
from tablee.features.exchange.spreadsheets.grids import write_grid
from tablee.features.exchange.spreadsheets.reading import read_spreadsheet
from tablee.table.files.delivery import deliver
from tablee.table.host import Host, Location

AIM = 12
ROUNDS = 5
SECTIONS = {
    ("scholar", "weapon"): {"damage": 6, "reach": 10, "melee": "oui"},
    ("ttgc", "skill"): {"amount": "2d10+5", "stats": "Force, Esprit", "description": "Une vague jaillit du sol."},
    ("ttgc", "foe"): {"pv": 80, "weapon": "Morsure", "amount": "2d10", "folder": "Bêtes", "notes": "Il boite."},
    ("scholar", "foe"): {"score": 4, "weapon": "couteau"},
    ("sixieme", "foe"): {"niveau": "Amateur"},
}
_tables = count()


def time_to_import(host, file, game, section):
    session = host.session(host.create(f"Table {next(_tables)}", GAMES[game]).table)
    start = time.process_time()
    deliver(session, read_spreadsheet(file, game, section))
    return time.process_time() - start


def best_time(host, folder, game, section, rows):
    cells = SECTIONS[game, section]
    grid = [["name", *cells], *([f"Chose {number}", *cells.values()] for number in range(rows))]
    (file := folder / "rows.xlsx").write_bytes(write_grid(grid, section, "xlsx"))
    return min(time_to_import(host, file, game, section) for _ in range(ROUNDS))


if __name__ == "__main__":
    print(f"\n{'A spreadsheet':20}{'1,000 rows':>12}{'100 rows':>12}{'ratio':>9}{'aim':>6}")
    met = True
    with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as host:
        for game, section in SECTIONS:
            many, few = (best_time(host, Path(folder), game, section, rows) for rows in (1_000, 100))
            met &= many <= AIM * few
            figures = f"{many * 1000:9.1f} ms{few * 1000:9.1f} ms{many / few:8.1f}×{AIM:5}×"
            print(f"{f'{game} {section}':20}{figures}{'  MISSED' * (many > AIM * few)}", flush=True)
    raise SystemExit(not met)
