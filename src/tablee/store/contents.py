"""Which tables a database or a backup holds, whatever its schema."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from tablee.errors import Unavailable
from tablee.store.backups import Backups, unpack
from tablee.store.shelf import Status
from tablee.store.sqlite import plainly

_TABLES = text(
    "SELECT campaigns.*, entries.body FROM campaigns JOIN entries"
    " ON entries.campaign = campaigns.id AND entries.seq = campaigns.seq ORDER BY campaigns.created"
)


class Held(NamedTuple):
    id: str
    name: str
    game: str
    binned: bool
    head: int
    """Marks the last entry of its journal."""


def tables_of(connection: Connection) -> tuple[Held, ...]:
    held = []
    for row in connection.execute(_TABLES).mappings():
        # The first schemas had no bin.
        status = row.get("status", Status.OPEN)
        if status in (Status.OPEN, Status.BINNED):
            head = hash((row["seq"], row["body"]))
            held.append(Held(row["id"], row["name"], row["game"], status == Status.BINNED, head))
    return tuple(held)


def tables_in(backup: Path) -> tuple[Held, ...] | None:
    """None if it is damaged. It has to be unpacked whole."""
    try:
        with Backups(backup.parent).drafts.folder() as folder:
            if not unpack(backup, folder / "copy"):
                return None
            with plainly(folder / "copy") as connection:
                return tables_of(connection)
    except DBAPIError:
        return None
    except (OSError, sqlite3.Error) as error:
        raise Unavailable("table.error.storage", file=str(backup), cause=str(error)) from error
