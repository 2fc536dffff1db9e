"""Renaming, the bin, and one table for one request, on both databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text
from websockets.exceptions import ConnectionClosed

from tablee.app import GAMES
from tablee.errors import BadInput, NotFound, Unauthorized
from tablee.features.handouts import pictures
from tablee.store.backups import reason_of
from tablee.store.database import copy_rows, migrate
from tablee.store.schema import metadata
from tablee.store.sqlite import plainly
from tablee.table.files.imaging import prepare
from tablee.table.host import Host
from tests.drawings import drawing
from tests.store.test_transfer import counts
from tests.support import DRAGON, Seated, exported, hear, live_screen
from tests.table.test_frozen import facts_of, released


def test_a_renamed_table_goes_by_its_new_name_and_its_gm_can_read_the_old_one(party, host):
    table = party("ttgc")
    assert host.keeper.rename(table.links.table, f"  {DRAGON} ") == DRAGON
    host.keeper.rename(table.links.table, DRAGON)
    assert (host.session("coeur d'elan").table, table.ana.view["name"]) == (table.links.table, DRAGON)
    assert (table.gm.text.count(f"“Friday” is now called “{DRAGON}”"), "Friday" in table.ana.text) == (1, False)
    with pytest.raises(NotFound):
        host.session("Friday")


@pytest.mark.parametrize("name", ["", " \n", "a" * 81])
def test_a_bad_name_changes_nothing(party, host, name):
    with pytest.raises(BadInput):
        host.keeper.rename(party("ttgc").links.table, name)
    assert [table.name for table in host.tables()] == ["Friday"]


def test_a_table_comes_out_of_the_bin_as_it_went_in_with_its_links(party, host):
    table, other = party("ttgc"), party("ttgc")
    table.ana.act("character", name="Léa")
    before = exported(table.gm.session)
    host.keeper.delete(table.links.table)
    assert ([each.id for each in host.tables()], host.keeper.binned("friday").id) == (
        [other.links.table],
        table.links.table,
    )
    for refused in (lambda: table.ana.act("say", text="Hello"), lambda: host.keeper.delete(table.links.table)):
        with pytest.raises(NotFound):
            refused()
    with pytest.raises(Unauthorized):
        host.join(table.links.invite, "Eve")
    host.keeper.undelete(table.links.table)
    assert exported(host.authenticate(table.links.table, table.gm.token)) == before
    assert host.join(table.links.invite, "Eve")
    with pytest.raises(NotFound, match=r"bin|corbeille"):
        host.keeper.undelete(table.links.table)


@pytest.mark.parametrize("from_another_process", [False, True])
def test_open_screens_close_when_their_table_goes_to_the_bin(party, host, server, from_another_process):
    table = party("ttgc")
    with live_screen(server.url, table.links.table, table.ana.token) as screen, Host(host.location) as other:
        screen.send("{}")
        hear(screen, "Bob")
        (other if from_another_process else host).keeper.delete(table.links.table)
        with pytest.raises(ConnectionClosed) as closed:
            hear(screen, "never")
    assert closed.value.rcvd.code == 4401


def test_only_a_table_in_the_bin_can_be_erased_and_a_backup_still_holds_it(party, host, location):
    other = party("ttgc")
    before, kept = counts(host), exported(other.gm.session)
    table = party("ttgc")
    table.gm.session.act({"action": "character", "name": "Léa"}, "key")
    pictures.set_picture(table.gm.session, "Léa", prepare(drawing()))
    with pytest.raises(NotFound):
        host.keeper.erase(table.links.table)
    host.keeper.delete(table.links.table)
    host.keeper.erase(table.links.table)
    assert (counts(host), exported(other.gm.session)) == (before, kept)
    location.restore()
    host.keeper.undelete(table.links.table)
    assert table.gm["Léa"]["name"] == "Léa"


def test_one_request_sent_to_two_writers_at_once_makes_one_table(host):
    with Host(host.location) as other, ThreadPoolExecutor(6) as threads:
        made = list(threads.map(lambda each: each.demo(GAMES["sixieme"], "fr", "request"), [host, other] * 3))
    (table,) = host.tables()
    assert {host.authenticate(table.id, links.gm_token).seat for links in made} == {"gm"}
    host.keeper.delete(table.id)
    assert host.demo(GAMES["sixieme"], "fr", "request").table != table.id


def test_a_database_of_schema_0003_gets_its_bin_and_loses_nothing(location, tmp_path):
    facts, old = facts_of("ttgc"), location.file if location.url is None else tmp_path / "old"
    old.write_bytes(released("ttgc.sqlite3"))
    with closing(sqlite3.connect(old)) as connection:
        assert connection.execute("SELECT version_num FROM alembic_version").fetchall() == [("0003",)]
        stored = [
            connection.execute(f"SELECT count(*) FROM {each.name}").fetchone()[0] for each in metadata.sorted_tables
        ]
    if location.url:
        with closing(location.open()) as database, database.transaction(writing=True) as target, plainly(old) as source:
            target.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
            migrate(target, "0003")
            copy_rows(source, target)
    with Host(location) as host:
        assert (counts(host), host.keeper.bin()) == (stored, [])
        assert list(map(reason_of, host.database.backups.all())) == ["migration"]
        host.keeper.delete(facts["table"])
        location.restore()
        gm = Seated(host.authenticate(facts["table"], next(iter(facts["tokens"].values()))), None)
        assert [entry["seq"] for entry in gm.journal] == facts["entries"]
