"""The pictures of the automatic backups: one file each, named by its hash, however many backups hold it."""

import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from time import time

from tablee.store.drafts import Drafts

FOLDER = "pictures"
_LIST = ".txt"
_UNFINISHED_SECONDS = 24 * 3600
"""A list is written before its backup, which another process may still be packing."""


def _has_table(connection: sqlite3.Connection, name: str) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone() is not None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _found(digest: str, folders: Sequence[Path]) -> bytes | None:
    for folder in folders if digest.isalnum() else ():
        with suppress(OSError):
            data = (folder / digest).read_bytes()
            if _digest(data) == digest:
                return data
    return None


@dataclass(frozen=True)
class SharedPictures:
    folder: Path
    drafts: Drafts

    def _write(self, name: str, data: bytes) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with self.drafts.replacing(self.folder / name) as file:
            file.write(data)

    def take_from(self, copy: Path, backup: str) -> None:
        """Leave only their hashes in a copy of the database. A file that has been damaged since is written again."""
        with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            stored = connection.execute("SELECT campaign, id, data FROM pictures")
            hashes = [(campaign, id, _digest(data)) for campaign, id, data in stored]
            if not hashes:
                return
            self._write(backup + _LIST, "\n".join(digest for _, _, digest in hashes).encode())
            for campaign, id, digest in hashes:
                if _found(digest, [self.folder]) is None:
                    query = "SELECT data FROM pictures WHERE campaign = ? AND id = ?"
                    self._write(digest, connection.execute(query, (campaign, id)).fetchone()[0])
            # The copy is a draft, which a crash may spoil.
            connection.executescript(
                "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA secure_delete=OFF;"
                "DELETE FROM pictures; CREATE TABLE pictures_apart (campaign TEXT, id TEXT, digest TEXT)"
            )
            connection.executemany("INSERT INTO pictures_apart VALUES (?, ?, ?)", hashes)
            connection.execute("VACUUM")

    def put_back(self, copy: Path, backup: Path) -> int:
        """From beside the backup, which may have been copied from elsewhere. Gives how many were not found."""
        lost = 0
        with closing(sqlite3.connect(copy)) as connection, connection:
            if not _has_table(connection, "pictures_apart"):
                return lost
            for campaign, id, digest in connection.execute("SELECT * FROM pictures_apart").fetchall():
                data = _found(digest, [backup.with_name(FOLDER), self.folder])
                if data is None:
                    lost += 1
                else:
                    connection.execute(
                        "INSERT INTO pictures (campaign, id, data) VALUES (?, ?, ?)", (campaign, id, data)
                    )
            connection.execute("DROP TABLE pictures_apart")
        return lost

    def forget(self, backups: Iterable[Path]) -> None:
        """Once these backups are gone, so are the pictures that no other holds."""
        for backup in backups:
            (self.folder / (backup.name + _LIST)).unlink(missing_ok=True)
        needed: set[str] = set()
        for listing in list(self.folder.glob(f"*{_LIST}")):
            if self.folder.with_name(listing.stem).exists() or listing.stat().st_mtime > time() - _UNFINISHED_SECONDS:
                needed.update(listing.read_text().split())
            else:
                listing.unlink(missing_ok=True)
        for file in list(self.folder.glob("*")):
            if file.name.isalnum() and file.name not in needed:
                file.unlink(missing_ok=True)
