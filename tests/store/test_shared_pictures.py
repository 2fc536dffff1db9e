import random
import shutil
from itertools import count

import pytest
from PIL import Image

from tablee.features.handouts import pictures
from tablee.store import backups, rotation
from tablee.table.files.imaging import prepare
from tablee.table.host import Host, Location
from tests.drawings import saved

NOISE = prepare(saved(Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000))))


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    pictures.set_picture(table.gm.session, "Léa", NOISE)
    return table


def backed_up(table):
    table.ana.act("say", text="More")
    table.host.database.back_up_if_changed()
    return table.host.database.backups.all()[0]


def portrait_after_restoring(backup, table, folder):
    """On another computer."""
    elsewhere = Location.of(folder / "elsewhere")
    lost = elsewhere.restore(backup).lost_pictures
    with Host(elsewhere) as host:
        return pictures.portrait(host.session(table.links.table), table.gm["Léa"]["id"]), lost


def test_automatic_backups_keep_a_picture_once_and_each_restores_it(table, location, tmp_path):
    first, *_ = (backed_up(table) for _ in range(6))
    stored = sum(file.stat().st_size for file in location.backups.folder.rglob("*") if file.is_file())
    assert len(NOISE) < stored < 2 * len(NOISE)
    copy = shutil.copytree(location.backups.folder, tmp_path / "usb")
    assert portrait_after_restoring(copy / first.name, table, tmp_path) == (NOISE, 0)


def test_a_backup_that_was_asked_for_is_whole_alone(table, tmp_path):
    alone = tmp_path / "alone.gz"
    shutil.copy(table.host.database.back_up("manual"), alone)
    assert portrait_after_restoring(alone, table, tmp_path) == (NOISE, 0)


def test_an_automatic_backup_without_its_pictures_restores_the_rest_and_says_so(table, tmp_path):
    shutil.copy(backed_up(table), tmp_path / "alone.gz")
    assert portrait_after_restoring(tmp_path / "alone.gz", table, tmp_path) == (None, 1)


def test_the_next_backup_mends_a_damaged_picture(table, location, tmp_path):
    first = backed_up(table)
    (file,) = (each for each in location.backups.pictures.folder.iterdir() if not each.suffix)
    file.write_bytes(NOISE[:100])
    backed_up(table)
    assert portrait_after_restoring(first, table, tmp_path) == (NOISE, 0)


def test_a_picture_goes_with_the_last_backup_that_holds_it(table, location, monkeypatch):
    monkeypatch.setattr(backups, "stamp", (f"2026-01-01_{hour:02}" for hour in count()).__next__)
    for name, kept in {"KEPT_LATEST": 2, "KEPT_HOURS": 1, "KEPT_DAYS": 1}.items():
        monkeypatch.setattr(rotation, name, kept)
    backed_up(table)
    table.gm.act("remove_picture", document="Léa")
    table.gm.act("forget_pictures")
    backed_up(table)
    assert len(list(location.backups.pictures.folder.iterdir())) == 2
    backed_up(table)
    assert list(location.backups.pictures.folder.iterdir()) == []
