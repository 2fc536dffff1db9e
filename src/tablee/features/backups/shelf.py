"""The backups of a data folder, as the host chooses among them."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tablee.errors import BadInput, NotFound, Unavailable
from tablee.store.backups import AUTOMATIC, REPLACED, reason_of
from tablee.store.contents import Held, tables_in, tables_of
from tablee.store.location import Location, Restored
from tablee.table.host import Host

MANUAL = "manual"
_REASONS = (AUTOMATIC, MANUAL, REPLACED, "migration")
_one_restore_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Backup:
    file: Path
    size: int
    written: float

    @classmethod
    def of(cls, file: Path) -> "Backup":
        facts = file.stat()
        return cls(file, facts.st_size, facts.st_mtime)

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def made(self) -> datetime:
        """By its name, since copying a file changes its date."""
        try:
            made = datetime.strptime(self.name.partition(".")[0], "%Y-%m-%d_%H%M%S").replace(tzinfo=UTC)
        except ValueError:
            made = datetime.fromtimestamp(self.written, UTC)
        return made.astimezone()

    @property
    def days_ago(self) -> int:
        return (date.today() - self.made.date()).days

    @property
    def reason(self) -> str:
        return reason_of(self.file) if reason_of(self.file) in _REASONS else "copied"


class Fate(NamedTuple):
    """What a restore would do to a table."""

    name: str
    game: str
    change: str


def listed(host: Host) -> list[Backup]:
    """Newest first."""
    found = []
    for file in host.database.backups.all():
        # An hourly backup may let an old one go meanwhile.
        with suppress(FileNotFoundError):
            found.append(Backup.of(file))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def named(host: Host, name: str) -> Backup:
    """Only ever one of the list, so that a name is never a path."""
    for backup in listed(host):
        if backup.name == name:
            return backup
    raise NotFound("backups.gone")


@lru_cache(maxsize=256)
def contents(backup: Backup) -> tuple[Held, ...] | None:
    """None if it is damaged."""
    return tables_in(backup.file)


def _change(now: Held | None, then: Held) -> str:
    if then.binned:
        return "binned"
    if now is None or now.binned:
        return "returns"
    return "same" if now.head == then.head else "rewound"


def fates(host: Host, then: tuple[Held, ...]) -> list[Fate]:
    """Those that stay in the bin are left out."""
    with host.database.transaction(writing=False) as connection:
        today = {table.id: table for table in tables_of(connection)}
    found = []
    for table in then:
        now = today.pop(table.id, None)
        if not table.binned or (now and not now.binned):
            found.append(Fate((now or table).name, table.game, _change(now, table)))
    return [Fate(table.name, table.game, "vanishes") for table in today.values()] + found


def make(host: Host) -> Path:
    host.keeper.sweep()
    return host.database.back_up(MANUAL)


@lru_cache(maxsize=16)
def _restored(location: Location, file: Path, key: str) -> Restored:
    return location.restore(file)


def restore(host: Host, backup: Backup, key: str) -> Restored:
    """Once for each `key`: the second of two clicks would offer to undo nothing."""
    try:
        with _one_restore_at_a_time:
            # A restore sets a damaged file aside, and this server would go on writing to it.
            host.database.check()
            return _restored(host.location, backup.file, key)
    except BadInput:
        raise BadInput("backups.damaged") from None
    except Unavailable as error:
        if error.key in ("table.error.damaged", "table.error.damaged_no_backup"):
            raise Unavailable("backups.restart_first") from error
        raise
