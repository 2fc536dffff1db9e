import gzip
import random
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tablee.app import main
from tablee.errors import BadInput, Unavailable
from tablee.store import backups, rotation
from tablee.store.database import migrate
from tablee.table.host import Host
from tablee.web.server.auto_backup import back_up
from tests.support import Seated

only_sqlite = pytest.mark.parametrize("database_url", [None])


def test_a_restore_brings_back_tables_and_seats_and_keeps_what_it_replaces(party, host, location):
    table = party("ttgc")
    table.ana.act("say", text="Before")
    host.database.back_up_if_changed()
    host.database.back_up_if_changed()
    assert len(host.database.backups.all()) == 1
    table.ana.act("say", text="After")
    restored = location.restore()
    assert table.ana.text.endswith("Before")
    location.restore(restored.replaced)
    assert table.ana.text.endswith("After")


def test_a_backup_is_taken_before_any_migration(party, host, location, monkeypatch):
    party("ttgc")
    host.database.close()

    def next_migration(connection, schema=""):
        if not schema:
            raise ZeroDivisionError
        migrate(connection, schema)

    for module in ("sqlite", "postgres"):
        monkeypatch.setattr(f"tablee.store.{module}.SCHEMA", "9999")
        monkeypatch.setattr(f"tablee.store.{module}.migrate", next_migration)
    with pytest.raises(ZeroDivisionError):
        Host(location)
    monkeypatch.undo()
    (backup,) = host.database.backups.all()
    assert backups.reason_of(backup) == "migration"
    (copy := location.file.with_name("copy.sqlite3")).write_bytes(gzip.decompress(backup.read_bytes()))
    with Host(copy) as saved:
        assert [table.name for table in saved.tables()] == ["Friday"]


@only_sqlite
def test_rotation_keeps_the_latest_twelve_one_a_day_and_all_those_asked_for(host, monkeypatch):
    times = [f"2026-01-{day:02}_{hour:02}" for day in (1, 2) for hour in range(14)]
    monkeypatch.setattr(backups, "stamp", iter(["2025-12-31_00", *times]).__next__)
    host.database.back_up("manual")
    for _ in times:
        host.database.back_up("auto")
    kept = [f"{file.name[:13]}-{backups.reason_of(file)}" for file in reversed(host.database.backups.all())]
    assert kept == ["2025-12-31_00-manual", "2026-01-01_13-auto", *(f"{time}-auto" for time in times[-12:])]


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "deleted": lambda file: file.unlink(),
    "overwritten": lambda file: file.write_text("my shopping list" * 100),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:9_000]),
    "holed": lambda file: file.write_bytes((data := file.read_bytes())[:-8_192] + bytes(4_096) + data[-4_096:]),
}


@only_sqlite
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_kept_and_named_and_the_last_good_backup_offered(party, host, location, capsys, damage):
    table = party("ttgc")
    good = host.database.back_up("auto")
    host.database.back_up("auto").write_text("a bad backup")
    host.database.close()
    DAMAGE[damage](location.file)
    remains = location.file.exists() and location.file.read_bytes()
    options = ["--data", str(location.file.parent), "--lang", "en"]
    assert main(["serve", "--port", "0", "--no-browser", *options]) == 1
    complaint = capsys.readouterr().err
    assert f"{location.file} is damaged" in complaint
    assert f"Last good backup: {good}" in complaint
    assert main(["restore", *options]) == 0
    kept = [file.read_bytes() for file in location.file.parent.glob("*damaged*.sqlite3")]
    assert kept == ([] if remains is False else [remains])
    with Host(location) as repaired:
        assert "Bob joins" in Seated(repaired.authenticate(table.links.table, table.ana.token), None).text


@only_sqlite
def test_what_is_no_backup_restores_nothing(party, location, tmp_path):
    table = party("ttgc")
    (tmp_path / "notes.txt").write_text("my shopping list")
    for name in ("notes.txt", "absent"):
        with pytest.raises(BadInput):
            location.restore(tmp_path / name)
    assert "Bob joins" in table.ana.text


@only_sqlite
def test_a_backup_that_cannot_be_written_says_so(host):
    host.database.backups.folder.touch()
    with pytest.raises(Unavailable, match=r"backup|sauvegarde"):
        host.database.back_up("auto")


def test_a_restore_revives_no_revoked_link(party, host, location):
    table = party("ttgc")
    host.database.back_up("manual")
    table.gm.act("sign_out", seat="Ana")
    table.gm.act("renew_invite")
    renewed = host.gm_links(table.links.table, renew=True)
    location.restore()
    alive = [
        bool(host.credential(token)) for token in (table.ana.token, table.gm.token, table.bob.token, renewed.gm_token)
    ]
    assert alive == [False, False, True, True]
    assert host.tables()[0].invite == renewed.invite


def start(location):
    with Host(location) as started:
        started.host_token()
        back_up(started)


def test_restarts_with_nothing_played_take_no_backup(party, host, location):
    table = party("ttgc")
    table.gm.act("character", name="Léa")
    start(location)
    table.gm.act("remove", document="Léa")
    for _ in range(13):
        start(location)
    _, before_the_removal = host.database.backups.all()
    location.restore(before_the_removal)
    assert table.gm["Léa"]["name"] == "Léa"


@only_sqlite
def test_restarts_with_a_little_played_keep_the_backup_from_before_them(party, host, location, monkeypatch):
    monkeypatch.setattr(backups, "stamp", (f"2026-01-01_20{minute:02}00.000" for minute in range(20)).__next__)
    table = party("ttgc")
    for _ in range(20):
        start(location)
        table.ana.act("say", text="Again")
    assert [int(file.name[13:15]) for file in reversed(host.database.backups.all())] == [0, *range(8, 20)]


@only_sqlite
def test_a_spoilt_backup_does_not_stand_for_a_new_one(party, host, location):
    party("ttgc")
    start(location)
    (spoilt,) = host.database.backups.all()
    spoilt.write_bytes(spoilt.read_bytes()[:-9])
    start(location)
    assert host.database.backups.last_good() not in (None, spoilt)


def test_a_second_restore_gives_what_the_first_did(party, host, location):
    table = party("ttgc")
    table.ana.act("say", text="Before")
    host.database.back_up("manual")
    table.ana.act("say", text="After")
    replaced = location.restore().replaced
    location.restore()
    assert table.ana.text.endswith("Before")
    location.restore(replaced)
    location.restore()
    assert table.ana.text.endswith("After")


def test_a_backup_is_gzipped_and_an_uncompressed_one_restores_too(party, host, location):
    table = party("ttgc")
    for _ in range(30):
        table.ana.act("say", text="Before. " * 400)
    packed = host.database.back_up("manual")
    plain = packed.with_suffix("")
    plain.write_bytes(gzip.decompress(packed.read_bytes()))
    assert packed.stat().st_size < plain.stat().st_size / 10
    packed.unlink()
    table.ana.act("say", text="After")
    assert location.restore().backup == plain
    assert table.ana.text.endswith("Before.")


def test_backups_that_do_not_shrink_are_thinned_to_four_databases_and_still_span_weeks(tmp_path, monkeypatch):
    monkeypatch.setattr(rotation, "LEAST_ROOM", 0)
    first = datetime(2026, 1, 1)
    for hour in range(0, 25 * 24, 2):
        (tmp_path / f"{first + timedelta(hours=hour):%Y-%m-%d_%H%M%S}-auto.sqlite3.gz").write_bytes(bytes(50))
        for file in rotation.outdated(sorted(tmp_path.iterdir(), reverse=True), database_size=100):
            file.unlink()
    times = sorted((datetime.strptime(file.name[:13], "%Y-%m-%d_%H") for file in tmp_path.iterdir()), reverse=True)
    hours = [(times[0] - time) / timedelta(hours=1) for time in times]
    assert (len(hours), times[0]) == (8, datetime(2026, 1, 25, 22))
    assert (hours[1] <= 6, hours[-1] >= 24 * 24) == (True, True)


def test_a_file_on_a_network_share_is_judged_by_its_content(tmp_path, empty_database, monkeypatch):
    """Windows gives such a path a URI with a host in it, which SQLite refuses."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path}")
    assert (backups.is_sound(empty_database), backups.is_sound(tmp_path / "absent")) == (True, False)
    assert list(tmp_path.iterdir()) == []


@only_sqlite
def test_every_connection_that_writes_asks_macos_to_reach_the_disk(location, monkeypatch):
    asked, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            if self.total_changes:
                asked.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", lambda *words, **options: connect(*words, **options, factory=Watched))
    start(location)
    location.restore()
    assert (len(asked) >= 3, set(asked)) == (True, {1})


@only_sqlite
def test_on_macos_a_backup_goes_past_the_drive_s_cache(host, monkeypatch):
    calls = []
    monkeypatch.setattr("tablee.store.private.sys", type("Mac", (), {"platform": "darwin"}))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda _, command: calls.append(command))
    host.database.back_up("manual")
    assert calls == [51]


@only_sqlite
def test_a_restore_after_the_database_is_lost_revives_no_revoked_link_either(party, host, location):
    table = party("ttgc")
    hosts = host.host_token()
    host.database.back_up("manual")
    table.gm.act("sign_out", seat="Ana")
    table.gm.act("renew_invite")
    host.gm_links(table.links.table, renew=True)
    host.host_token(renew=True)
    host.database.close()
    location.file.write_bytes(random.Random(0).randbytes(9_000))
    location.restore()
    with Host(location) as repaired:
        alive = [bool(repaired.credential(token)) for token in (table.ana.token, table.gm.token, table.bob.token)]
        assert (alive, repaired.is_host(hosts)) == ([False, False, True], False)
        assert repaired.tables()[0].invite != table.links.invite
