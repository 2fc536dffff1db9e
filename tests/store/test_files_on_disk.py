"""What Tablée writes is private to its user, and what a killed process was writing does not stay."""

import os
import subprocess
import sys

import pytest

from tablee.app import GAMES, main
from tablee.table.host import Host, Location
from tablee.web.server.auto_backup import back_up

KILLED_AT_ITS_LAST_WRITE = """
import os, sys
from tablee.app import main
os.fsync = lambda _: os.kill(os.getpid(), 9)
main()
"""


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def data(tmp_path):
    """A folder that was already there, open to all."""
    before = os.umask(0o022)
    (folder := tmp_path / "data").mkdir()
    yield folder
    os.umask(before)


def modes(folder):
    return {oct(path.stat().st_mode & 0o777) for path in folder.rglob("*")}


def test_every_file_is_private_from_the_start(data, tmp_path):
    with Host(Location.of(data)) as host:
        host.gm_links(host.demo(GAMES["sixieme"], "fr").table, renew=True)
        name = host.tables()[0].name
        back_up(host)
        (data / "earlier.json").touch()
        for command in (["export", name, data / "earlier.json"], ["recap", name, data / "recap.md"], ["backup"]):
            assert main([*map(str, command), "--data", str(data)]) == 0
        assert {"tablee.sqlite3-wal", "tablee-revoked.txt"} < {file.name for file in data.iterdir()}
        assert modes(data) == {"0o600", "0o700"}


def test_files_that_were_open_to_all_become_private(data):
    with Host(Location.of(data)) as running:
        back_up(running)
        (data / "tablee-damaged-2026-01-01_000000.000.sqlite3").touch()
        (data / "tablee-backups" / "2026-01-01_000000.000-auto.sqlite3").touch()
        for path in data.rglob("*"):
            path.chmod(0o755 if path.is_dir() else 0o644)
        with Host(Location.of(data)):
            assert modes(data) == {"0o600", "0o700"}


@pytest.mark.parametrize("command", ["backup", "export"])
@pytest.mark.parametrize("then", ["backup", "start"])
def test_a_killed_command_s_draft_goes_at_the_next_backup_or_start(party, host, tmp_path, command, then):
    def drafts():
        return [path for path in tmp_path.rglob("*") if ".part" in path.name or "draft" in path.name]

    party("ttgc")
    back_up(host)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (earlier := elsewhere / "friday.json").write_text("earlier")
    words = ["backup"] if command == "backup" else ["export", "Friday", earlier]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_ITS_LAST_WRITE, *words, "--data", tmp_path])
    assert (killed.returncode, any(path.suffix == ".part" for path in drafts())) == (-9, True)
    if then == "start":
        back_up(host)
    else:
        host.database.back_up("manual")
    assert (drafts(), earlier.read_text()) == ([], "earlier")


def test_a_draft_in_use_stays_and_those_of_the_last_release_go(host, tmp_path):
    backups = host.database.backups
    back_up(host)
    for suffix in ("part", "part-journal"):
        (backups.folder / f"2026-01-01_000000.000-manual.4266.{suffix}").touch()
    with backups.drafts.replacing(tmp_path / "export.json") as draft:
        backups.sweep()
        draft.write(b"whole")
    assert ((tmp_path / "export.json").read_text(), list(backups.folder.iterdir())) == ("whole", backups.all())


def test_an_export_never_replaces_a_database_or_a_backup(party, host, tmp_path, capsys):
    party("ttgc")
    for target in (host.location.file, host.database.back_up("manual"), tmp_path):
        assert main(["export", "Friday", str(target), "--data", str(tmp_path), "--lang", "en"]) == 2
        assert "is a folder or a database" in capsys.readouterr().err
