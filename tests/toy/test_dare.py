"""A fourth game, which nothing under `src/` knows of, gets the whole table."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import tablee
from tablee.app import GAMES, PROGRAM, main
from tests.discord.simulator import Server
from tests.support import Seated, exported, imported


@pytest.fixture
def table(party):
    table = party("dare")
    table.ana.act("character", name="Léa")
    return table


def test_it_rolls_with_odds_and_undoes(table, dice):
    assert table.ana.odds("test", character="Léa") == {"won": Fraction(4, 6), "lost": Fraction(2, 6)}
    dice.load(5)
    table.ana.act("test", character="Léa")
    assert table.bob.journal[-1]["text"] == "Léa dares\nIt takes 4 or less\nDare lost\nNerve: 4 → 3"
    assert table.ana.odds("test", character="Léa")["won"] == Fraction(1, 2)
    table.gm.act("undo")
    assert table.ana["Léa"]["nerve"] == 4


def test_its_sheet_is_on_screen_with_its_chance_and_other_processes_know_it(server, table):
    client, api = server.client(table.ana.token), f"/api/v1/tables/{table.links.table}"
    assert re.search(r"Nerve</dt><dd>4<.*Dare.*67%", client.get(f"/t/{table.links.table}").text, re.DOTALL)
    assert client.get("/static/games/dare/emblem.svg").status_code == 200
    assert client.post(f"{api}/odds", json={"action": "test", "character": "Léa"}).json()["chance"] == "2/3"
    seq = table.ana.act("test", character="Léa", dice=[6])
    assert "at or under nerve" in client.get(f"{api}/why/{seq}").text
    assert "Nerve" in client.get(f"{api}/recap.md").text
    assert "Nerve" in client.get(f"/t/{table.links.table}/print?character=Léa").text
    assert "Daring" in client.get(f"{api}/search?q=daring").text


def test_it_is_exported_and_comes_back(table, host):
    table.ana.act("test", character="Léa", dice=[6])
    copy = Seated(host.session(imported(host, exported(table.gm.session)).table), None)
    assert (copy["Léa"]["nerve"], copy.journal) == (3, table.gm.journal)


def test_it_plays_on_discord(host):
    with Server(host) as guild:
        guild.open("dare", demo=True).ana.slash("action", action="claim", options="character=Zoé")
        guild.ana.slash("test", what="dare", dice="2")
        guild.wait()
        assert guild.card.embeds[0].title == "Dare met"
        assert "Nerve 4" in guild.ana.slash("sheet").text


def test_the_command_line_offers_it(tmp_path, capsys):
    assert main(["new", "Pool", "--game", "Chiche", "--data", str(tmp_path)]) == 0
    assert main(["actions", "Pool", "--data", str(tmp_path)]) == 0
    assert "dare.test" in capsys.readouterr().out


def test_a_new_kind_of_document_is_invisible_to_players(host):
    links = host.demo(GAMES["dare"], "en")
    gm, ana = (host.authenticate(links.table, token) for token in (links.gm_token, host.join(links.invite, "Ana")))
    assert ["the-plot" in str(Seated(seat, None).view) for seat in (gm, ana)] == [True, False]


def test_no_shared_file_names_a_game():
    source, keys = Path(tablee.__file__).parent, "|".join(game.key for game in PROGRAM.games)
    files = (
        path
        for path in source.rglob("*.*")
        if path.suffix not in (".pyc", ".webp") and source / "games" not in path.parents
    )
    assert [path.name for path in files if re.search(keys, path.read_text("utf-8"))] == ["app.py"]
