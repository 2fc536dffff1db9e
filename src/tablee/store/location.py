"""Where a host's data is: open it, or put a backup in its place."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from tablee.errors import BadInput, NotFound, Unavailable
from tablee.store.backups import REPLACED, Backups, is_sound, stamp, unpack
from tablee.store.database import Database, copy_rows, migrate, schema_of
from tablee.store.links import carry_links, cut_links
from tablee.store.sqlite import PARTS, SqliteDatabase, backups_of, plainly


@dataclass(frozen=True)
class Restored:
    backup: Path
    replaced: Path | None
    """Where what was there before has been kept."""
    lost_pictures: int = 0
    """Those of an automatic backup that were not beside it."""


@dataclass(frozen=True)
class Location:
    file: Path
    """The SQLite file. With a `url`, its folder holds the backups."""
    url: URL | None = None

    @classmethod
    def of(cls, data: str | Path | None = None, database: str | None = None) -> "Location":
        folder = os.path.expanduser(data or platformdirs.user_data_dir("tablee", appauthor=False))  # noqa: PTH111
        file = Path(folder) / "tablee.sqlite3"
        if database is None:
            return cls(file)
        try:
            url = make_url(database.strip())
        except (ArgumentError, ValueError):
            raise BadInput("table.error.database_url") from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            return cls(file, url)
        if data or url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
            raise BadInput("table.error.database_url")
        return cls(Path(url.database or ""))

    def open(self, *, anew: bool = False) -> Database:
        if self.url is None:
            return SqliteDatabase(self.file, anew=anew)
        if find_spec("psycopg") is None:
            raise Unavailable("table.error.no_postgres")
        from tablee.store.postgres import PostgresDatabase

        return PostgresDatabase(self.url, self.backups)

    @property
    def backups(self) -> Backups:
        if self.url is None:
            return backups_of(self.file)
        name = re.sub(r"\W+", "-", f"{self.url.host or 'local'} {self.url.database}")
        return Backups(self.file.with_name(f"{name}-backups"))

    def restore(self, backup: Path | None = None) -> Restored:
        """Replace every table with a backup's, by default the last good one. What it replaces is kept."""
        backup = backup or self.backups.last_good()
        if backup is None:
            raise NotFound("table.error.no_backup")
        try:
            with self.backups.drafts.folder() as folder:
                copy = folder / "copy"
                if not unpack(backup, copy):
                    raise BadInput("table.error.not_a_backup", file=str(backup))
                lost = self.backups.pictures.put_back(copy, backup)
                return Restored(backup, self._replace_with(copy), lost)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            cause = str(error.orig if isinstance(error, DBAPIError) else error)
            raise Unavailable("table.error.storage", file=str(backup), cause=cause) from error

    def _replace_with(self, copy: Path) -> Path | None:
        """Gives where what was there has been kept."""
        with plainly(copy, writing=True) as source:
            schema_of(source)
            migrate(source)
            cut_links(source, self.backups.revoked.digests())
        broken = self.url is None and not is_sound(self.file)
        replaced = self._set_aside() if broken else None
        with closing(self.open(anew=True)) as database:
            if not broken:
                replaced = database.back_up(REPLACED)
            with plainly(copy, writing=True) as source, database.transaction(writing=True, patient=True) as target:
                carry_links(target, source)
                copy_rows(source, target)
            # The last good backup must be of what is here now, or the next restore would lose it.
            with suppress(Unavailable):
                database.back_up_if_changed()
        return replaced

    def _set_aside(self) -> Path | None:
        kept = self.file.with_name(f"{self.file.stem}-damaged-{stamp()}.sqlite3")
        for suffix in PARTS:
            part = Path(f"{self.file}{suffix}")
            if part.exists():
                part.rename(f"{kept}{suffix}")
        return kept if kept.exists() else None
