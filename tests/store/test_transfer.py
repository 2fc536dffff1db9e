"""A campaign goes out and comes back a little at a time, on both databases."""

import io
import json
import tracemalloc

import pytest
from sqlalchemy import func, select

from tablee.errors import Unavailable
from tablee.store import schema
from tablee.table import keeper
from tablee.table.files import campaign_reading
from tablee.table.files.campaign_reading import read_campaign
from tests.random_play import RandomTable
from tests.support import exported, imported
from tests.table.test_frozen import released

HISTORY = (schema.entries, schema.revisions, schema.documents)


def rows(host, table):
    with host.database.transaction(writing=False) as connection:
        found = (connection.execute(select(each).filter_by(campaign=table)) for each in HISTORY)
        return [sorted((tuple(row[1:]) for row in result), key=lambda row: row[:2]) for result in found]


def counts(host):
    with host.database.transaction(writing=False) as connection:
        return [connection.scalar(select(func.count()).select_from(each)) for each in schema.metadata.sorted_tables]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(campaign_reading, "BATCH_ENTRIES", 3)


@pytest.fixture
def played(host):
    table = RandomTable(host, "ttgc")
    table.act("gm", {"action": "character", "name": "Léa"})
    for pv in range(1, 5):
        table.act("gm", {"action": "edit", "document": "Léa", "values": {"pv": pv}})
    table.undo(table.act("gm", {"action": "remove", "document": "Léa"}))
    table.act("gm", {"action": "test", "character": "Léa", "stats": ["force"], "real_dice": True})
    return table


@pytest.mark.usefixtures("small_batches")
def test_every_row_comes_back_with_its_number_place_and_predecessor(host, played):
    assert rows(host, imported(host, exported(played.session())).table) == rows(host, played.table)


def spied(monkeypatch, after_each_batch):
    batches = campaign_reading.Archive.batches

    def watched(archive):
        for batch in batches(archive):
            yield batch
            after_each_batch()

    monkeypatch.setattr(campaign_reading.Archive, "batches", watched)


@pytest.mark.usefixtures("small_batches")
def test_others_play_during_an_import_and_see_nothing_of_it_until_it_is_whole(host, played, monkeypatch):
    data, entries, seen = exported(played.session()), played.seq, []

    def meanwhile():
        played.act("Ana", {"action": "say", "text": "Meanwhile"})
        host.keeper.sweep()
        seen.append(len(host.tables()))

    spied(monkeypatch, meanwhile)
    imported(host, data)
    assert (len(seen) >= entries / 3, set(seen), len(host.tables())) == (True, {1}, 2)


def test_an_export_is_of_one_instant_and_holds_no_writer_up(played):
    before = exported(played.session())

    class Interrupted(io.BytesIO):
        def write(self, data):
            played.undo(played.act("gm", {"action": "say", "text": "Meanwhile"}))
            return super().write(data)

    played.session().export_campaign(file := Interrupted())
    assert file.getvalue() == before


@pytest.mark.usefixtures("small_batches")
def test_an_import_that_the_disk_stops_leaves_no_row(host, played, monkeypatch):
    data, before = exported(played.session()), counts(host)

    def refuse():
        raise OSError(28, "No space left on device")

    spied(monkeypatch, refuse)
    with pytest.raises(Unavailable, match="No space left"):
        imported(host, data)
    assert counts(host) == before


@pytest.mark.usefixtures("small_batches")
def test_the_rows_of_a_killed_import_are_swept(host, played, monkeypatch):
    data, before = exported(played.session()), counts(host)
    with monkeypatch.context() as killed:
        spied(killed, lambda: 1 / 0)
        killed.setattr(keeper.Keeper, "_erase", lambda *_: None)
        with pytest.raises(ZeroDivisionError):
            imported(host, data)
    assert (len(host.tables()), counts(host) == before) == (1, False)
    monkeypatch.setattr(keeper, "ABANDONED_SECONDS", -1)
    host.keeper.sweep()
    assert counts(host) == before


def test_the_same_request_imports_once(host, played):
    with read_campaign(io.BytesIO(exported(played.session())), host.location) as archive:
        first = host.keeper.adopt(archive, "request")
        before = counts(host)
        assert host.keeper.adopt(archive, "request").table == first.table
    grown = [
        table.name
        for table, *sizes in zip(schema.metadata.sorted_tables, before, counts(host), strict=True)
        if len(set(sizes)) > 1
    ]
    assert grown == ["credentials"]


class Counted:
    def __init__(self):
        self.size = 0

    def write(self, data):
        self.size += len(data)


def test_an_old_export_full_of_tapes_goes_in_and_out_in_memory_that_does_not_follow_its_size(host, tmp_path):
    campaign = json.loads(released("ttgc.json"))
    journal = campaign["journal"]
    (waiting,) = (write for write in journal[-1]["writes"] if write["kind"] == "flow")
    waiting["body"]["tape"].append({"what": "all", "value": json.dumps([["character", 1, '{"é": 1}']] * 5_000)})
    for seq in range(len(journal) + 1, 150):
        # Each is another text, as real ones are, so that no cache can hold them as one.
        write = waiting | {"body": waiting["body"] | {"fields": waiting["body"]["fields"] + " " * seq}}
        journal.append({"entry": journal[-1]["entry"] | {"seq": seq}, "writes": [write]})
    file = tmp_path / "old.json"
    file.write_text(json.dumps(campaign | {"entries": len(journal)}))
    imported(host, released("ttgc.json"))
    tracemalloc.start()
    try:
        with file.open("rb") as opened, read_campaign(opened, host.location) as archive:
            table = host.keeper.adopt(archive).table
        host.session(table).export_campaign(out := Counted())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert out.size > 35_000_000
    assert peak < out.size / 2
