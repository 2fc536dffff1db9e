"""Saving and opening a page among 500, against among 5; importing 500 pages, against 50."""

import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from timing import best_times

from tablee.app import GAMES
from tablee.features.handouts.vaults import read_vault
from tablee.table.files.bundles import open_bundle, write_folder
from tablee.table.files.delivery import deliver
from tablee.table.host import Host, Location
from tablee.web.ui.screen import Viewpoint, draw_region

PARAGRAPH = "Le **vent** se lève sur la rade, et les barques rentrent une à une. " * 8
EDITIONS = count()


def text_of(number, pages):
    links = " ".join(f"[[Page {(number + step) % pages}]]" for step in (1, 2, 3))
    return f"---\ntags: [lieu]\n---\n{PARAGRAPH}\n\n{links} [[À écrire]]\n\n> [!secret]\n> {PARAGRAPH}"


def vault_of(folder, pages):
    files = ((f"Acte {number // 25}/Page {number}.md", text_of(number, pages).encode()) for number in range(pages))
    write_folder(files, path := Path(folder, f"vault-{pages}"))
    return path


def imported(host, path):
    session = host.session(host.create("Pages", GAMES["ttgc"]).table)
    with open_bundle(path) as bundle:
        deliver(session, read_vault(bundle))
    return session


def first_page(session):
    with session.look() as sight:
        return sight.of_kind("handout")[0]


def open_page(session, page):
    with session.look() as sight:
        assert "rade" in draw_region("sheet", sight, Viewpoint(picks={"open": page.id}), "fr")


def save_page(session, page):
    """With the redrawing that its author waits for."""
    session.act({"action": "write_text", "document": page.id, "text": f"{page.text} {next(EDITIONS)}"})
    open_page(session, page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as host:
        vaults = {pages: vault_of(folder, pages) for pages in (5, 50, 500)}
        tables = [(session := imported(host, vaults[pages]), first_page(session)) for pages in (500, 5)]
        rows = [
            ("open, 500 : 5", *best_times(*(partial(open_page, *table) for table in tables), loops=20), 1.5),
            ("save, 500 : 5", *best_times(*(partial(save_page, *table) for table in tables), loops=20), 1.5),
            ("import, 500 : 50", *best_times(*(partial(imported, host, vaults[n]) for n in (500, 50)), rounds=3), 12),
        ]
    print(f"\n{'Pages':20}{'many':>12}{'few':>12}{'ratio':>9}{'aim':>6}")
    for name, many, few, aim in rows:
        missed = "  MISSED" * (many > aim * few)
        print(f"{name:20}{many * 1000:9.1f} ms{few * 1000:9.1f} ms{many / few:8.2f}×{aim:5}×{missed}")
    sys.exit(any(many > aim * few for _, many, few, aim in rows))
