"""A folder of backups. Each is a SQLite database, gzipped, whichever kind it was taken from.

The automatic ones share their pictures. The others hold their own, so that each can be carried away alone.
"""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from tablee.errors import Unavailable
from tablee.store.drafts import Drafts
from tablee.store.private import make_private, open_private
from tablee.store.revoked import Revoked
from tablee.store.rotation import outdated
from tablee.store.shared_pictures import FOLDER, SharedPictures

AUTOMATIC = "auto"
REPLACED = "restore"
"""The reason of a backup that keeps what a restore replaced."""
_CHUNK = 1 << 20
_QUICK_LEVEL = 4
_BAD_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)
_GZIP_SIGNATURE = b"\x1f\x8b"


def is_sound(file: Path) -> bool:
    """Whether every page of a SQLite file reads, and Tablée wrote it."""
    # Opened by its plain path, which would create it: SQLite refuses the URI of a network share.
    if not file.is_file():
        return False
    try:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("SELECT version_num FROM alembic_version")
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError:
        return False


def unpack(backup: Path, copy: Path) -> bool:
    """Copy out the database of a backup, gzipped or not. False if it is no sound one."""
    if not backup.is_file():
        return False
    with backup.open("rb") as source, open_private(copy) as target:
        gzipped = source.read(len(_GZIP_SIGNATURE)) == _GZIP_SIGNATURE
        source.seek(0)
        try:
            shutil.copyfileobj(gzip.GzipFile(fileobj=source) if gzipped else source, target, _CHUNK)
        except _BAD_GZIP:
            return False
    return is_sound(copy)


def _is_whole(backup: Path) -> bool:
    """Its pages were checked before it was gzipped, so gzip's checksum is enough."""
    if backup.suffix != ".gz":
        return is_sound(backup)
    try:
        with gzip.open(backup) as content:
            return sum(map(len, iter(lambda: content.read(_CHUNK), b""))) > 0
    except (OSError, *_BAD_GZIP):
        return False


def stamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d_%H%M%S.%f")[:-3]


def reason_of(backup: Path) -> str:
    return backup.name.partition(".sqlite3")[0].rpartition("-")[2]


class Backups:
    """Each is named by its time, a mark of what it holds, and its reason."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.drafts = Drafts(folder.parent)
        self.pictures = SharedPictures(folder / FOLDER, self.drafts)
        self.revoked = Revoked(folder.with_name(folder.name.removesuffix("backups") + "revoked.txt"))

    def all(self) -> list[Path]:
        """Newest first."""
        return sorted([*self.folder.glob("*.sqlite3.gz"), *self.folder.glob("*.sqlite3")], reverse=True)

    def last_good(self) -> Path | None:
        """Never what a restore replaced, or a second restore would undo the first."""
        return next((file for file in self.all() if reason_of(file) != REPLACED and _is_whole(file)), None)

    def holds(self, mark: str) -> bool:
        """Whether the last good backup is of the tables that have this mark."""
        last = self.last_good()
        return last is not None and f"-{mark}-" in last.name

    def make_private(self) -> None:
        if self.folder.is_dir():
            make_private(self.folder, *self.all())

    def sweep(self) -> None:
        self.drafts.sweep()
        # Earlier releases left their drafts among the backups.
        for draft in self.folder.glob("[0-9]*.part*"):
            with suppress(OSError):
                draft.unlink()

    def add(self, reason: str, mark: str, save: Callable[[Path], None]) -> Path:
        """A backup gets its name only once it is whole and checked, so a bad one never pushes out a good one."""
        file = self.folder / f"{stamp()}-{mark}-{reason}.sqlite3.gz"
        self.sweep()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.drafts.folder() as folder:
                copy = folder / "copy"
                save(copy)
                if reason == AUTOMATIC:
                    self.pictures.take_from(copy, file.name)
                if not is_sound(copy):
                    raise sqlite3.DatabaseError("quick_check")
                self._pack(copy, file)
                size = copy.stat().st_size
            gone = outdated([each for each in self.all() if reason_of(each) == AUTOMATIC], size)
            for old in gone:
                old.unlink(missing_ok=True)
            self.pictures.forget(gone)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable("table.error.backup", folder=str(self.folder), cause=str(error)) from error
        return file

    def _pack(self, copy: Path, file: Path) -> None:
        with (
            copy.open("rb") as source,
            self.drafts.replacing(file) as target,
            gzip.GzipFile(file.name, "wb", _QUICK_LEVEL, target) as packed,
        ):
            shutil.copyfileobj(source, packed, _CHUNK)
