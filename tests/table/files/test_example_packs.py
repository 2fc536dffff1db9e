"""The manual's packs import, and show all that a pack can hold."""

import tomllib
from pathlib import Path

import pytest

from tablee.app import GAMES
from tablee.engine.fields import describe
from tests.table.files.test_packs_and_characters import shelved


def example(game):
    return (Path(__file__).parents[3] / "docs" / "packs" / f"{game}.toml").read_bytes()


def declared(fields):
    """A group's members count once, wherever that group is used."""
    for field in fields:
        if not (field.reference and field.reference.kind == "seat"):
            yield field.name
            yield from (f"{field.name}.{name}" for name in declared(field.members))


def written(rows):
    for row in rows if isinstance(rows, list) else [rows]:
        for key, value in row.items() if isinstance(row, dict) else ():
            yield key
            yield from (f"{key}.{name}" for name in written(value))


@pytest.mark.parametrize("game", GAMES)
def test_an_example_shows_every_section_and_field(game):
    pack = tomllib.loads(example(game).decode())
    members = {path for rows in pack.values() for path in written(rows) if "." in path}
    for shelf in GAMES[game].shelves:
        assert set(declared(describe(shelf.model))) - set(written(pack[shelf.name])) - members == set(), shelf.name


@pytest.mark.parametrize(
    ("game", "things", "name"), [("ttgc", 15, "Lame de fond+"), ("scholar", 9, "Gnome"), ("sixieme", 3, "Équipage")]
)
def test_an_example_imports_goes_round_and_is_undone_in_one_go(party, game, things, name):
    first, second = party(game), party(game)
    before = first.gm.view
    first.gm.session.import_pack(example(game))
    assert first.gm.text.endswith(f"Content imported: {things} things")
    assert name in str(first.ana.view)
    second.gm.session.import_pack(first.gm.session.export_pack()[1].encode())
    assert shelved(second.gm.session) == shelved(first.gm.session)
    first.gm.act("undo")
    assert first.gm.view == before
