import re
from pathlib import Path

import pytest

from tablee.app import GAMES
from tablee.errors import Forbidden, TableeError

PACK = """game = "ttgc"

[[race]]
name = "Élémentaire d’eau"
base_karma = -2
limits = [{ on_stat = "agilite", at_least = 40 }]

[[gene]]
name = "Abysses"
parents = ["Écailles"]

[[gene]]
name = "Écailles"
"""


def without_ids(documents):
    names = {document.id: getattr(document, "name", document.id) for document in documents.values()}
    return lambda thing: re.sub(r"[0-9a-f]{10}", lambda id: names.get(id[0], id[0]), thing.model_dump_json())


def shelved(session):
    with session.look() as sight:
        spelt = without_ids(sight.documents)
        return [spelt(thing) for shelf in sight.game.shelves for thing in shelf.items(sight.documents)]


@pytest.mark.parametrize("game", GAMES)
def test_a_demo_s_content_comes_back_equal_at_another_table(host, party, game):
    demo, table = host.session(host.demo(GAMES[game], "fr").table), party(game)
    if game == "scholar":
        demo.act({"action": "invent", "own_skill": {"name": "Jonglerie"}, "own_race": {"name": "Gnome", "scale": 2}})
        demo.act({"action": "invent", "own_gimmick": {"name": "Veinard", "roll_kind": "dodge"}})
        demo.act({"action": "foes", "name": "Gorille", "keep": True})
    pack = demo.export_pack()[1].encode()
    for _ in range(2):
        table.gm.session.import_pack(pack)
        assert shelved(table.gm.session) == shelved(demo) != []


@pytest.mark.parametrize(
    "saved",
    [
        PACK.encode(),
        PACK.replace("\n", "\r\n").encode("utf-8-sig"),
        PACK.replace("\n", "\r").encode(),
        PACK.replace(" = ", "\u00a0= ").encode(),
        (PACK + "\n[[gene]]\n\n").encode(),
        PACK.replace('["Écailles"]', '" ECAILLES "').replace('"agilite"', '"Agilité"').encode(),
        PACK.replace("[[race]]", '["Racé"]').replace("name =", "Name =").replace('"ttgc"', '"TtGC"').encode(),
    ],
)
def test_a_pack_reads_the_same_however_it_is_saved(party, saved):
    table = party("ttgc")
    table.gm.session.import_pack(saved)
    race = table.ana["Élémentaire d’eau"]
    assert (race["base_karma"], race["limits"][0]["on_stat"]) == (-2, "agilite")
    assert table.gm["Abysses"]["parents"] == [table.gm["Écailles"]["id"]]
    assert table.gm.text.endswith("Content imported: 3 things")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (PACK.encode("cp1252"), "Line 4: this file is not UTF-8. In your editor, choose “Save as”"),
        (PACK.encode("utf-16"), "not UTF-8"),
        (PACK.encode("utf-16-le"), "not UTF-8"),
        (PACK[:-3].encode(), "truncated"),
        (PACK.replace('"Abysses"', "“Abysses”").encode(), "Line 9: this is not TOML"),
        (f"```toml\n{PACK}```".encode(), "Line 1: remove the ``` lines"),
        (PACK.replace("ttgc", "scholar").encode(), "for the game “scholar”"),
        (PACK.replace('game = "ttgc"', "").encode(), 'starts with the line game = "ttgc"'),
        (f"version = 2\n{PACK}".encode(), "newer version"),
        (PACK.replace("[[race]]", "[[dragon]]").encode(), "no section “dragon”"),
        (PACK.replace("-2", "-20").encode(), "[[race]] 1, Élémentaire d’eau: “"),
        (PACK.replace("base_karma", "karma").encode(), "no field “karma”"),
        (PACK.replace('["Écailles"]', '["Plumes"]').encode(), "[[gene]] 1, Abysses: Nothing is called “Plumes”"),
        (PACK.replace("Abysses", "ecailles").encode(), "[[gene]] 2, Écailles: “Écailles” appears twice"),
        (b'game = "ttgc"\nrace = 3', "[[race]] 1"),
        (b'game = "ttgc"', "nothing to add"),
        pytest.param(PACK.encode() + b" " * 2_000_000, "Line 12: this part is over 2 MB", id="large"),
    ],
)
def test_a_bad_pack_names_the_place_and_cause_and_changes_nothing(party, saved, cause):
    table = party("ttgc")
    before = table.gm.view, table.gm.journal
    with pytest.raises(TableeError) as refused:
        table.gm.session.import_pack(saved)
    assert cause in refused.value.text("en")
    assert (table.gm.view, table.gm.journal) == before


def test_the_manual_s_pack_imports_and_is_undone_in_one_go(party):
    table, page = party("ttgc"), (Path(__file__).parents[3] / "docs" / "files.md").read_text("utf-8")
    before = table.gm.view
    table.gm.session.import_pack(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode())
    assert table.gm["Abysses"]["parents"] == [table.gm["Branchies"]["id"]]
    table.gm.act("undo")
    assert table.gm.view == before


@pytest.mark.parametrize("game", GAMES)
def test_each_character_of_a_demo_moves_to_an_empty_table(host, party, server, game):
    demo, table = host.session(host.demo(GAMES[game], "fr").table), party(game)
    with demo.look() as sight:
        sheets = {sheet.name: without_ids(sight.documents)(sheet) for sheet in sight.of_kind("character")}
    for name in sheets:
        table.gm.session.import_character(demo.export_character(name)[1].encode())
    with table.gm.session.look() as sight:
        assert {sheet.name: without_ids(sight.documents)(sheet) for sheet in sight.of_kind("character")} == sheets
    assert next(iter(sheets)) in server.client(table.gm.token).get(f"/t/{table.links.table}").text


def test_a_character_is_exported_by_its_player_and_imported_by_the_gm_of_the_same_game(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    file = table.ana.session.export_character("lea")[1].encode()
    with pytest.raises(Forbidden):
        table.bob.session.export_character("lea")
    with pytest.raises(Forbidden):
        table.ana.session.import_character(file)
    with pytest.raises(TableeError, match="ttgc"):
        party("scholar").gm.session.import_character(file)
