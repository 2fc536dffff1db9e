"""Campaigns as wholes: their names, the bin, and those that are on their way in or out."""

import hashlib
import time
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, and_, delete, func, select, tuple_, update

from tablee.store.schema import OPEN, campaigns, credentials, documents, entries, pictures, replies, revisions
from tablee.store.search import TextIndex

_ROWS_AT_ONCE = {documents: 200, replies: 500, revisions: 100, entries: 500, pictures: 5}


class Status(StrEnum):
    """Every other query knows only the open ones."""

    OPEN = OPEN
    BINNED = "binned"
    ARRIVING = "arriving"
    """Its import is not finished."""
    LEAVING = "leaving"
    """Its rows are being erased."""


class Shelved(NamedTuple):
    id: str
    name: str
    game: str
    since: int
    """When it got its status, in seconds."""


@dataclass(frozen=True)
class Shelf:
    connection: Connection
    moved: dict[str, int]

    def having(self, status: Status) -> list[Shelved]:
        """The latest first."""
        query = select(*(campaigns.c[name] for name in Shelved._fields)).filter_by(status=status)
        return list(map(Shelved._make, self.connection.execute(query.order_by(campaigns.c.since.desc(), "created"))))

    def move(self, id: str, old: Status, new: Status) -> bool:
        """False if it did not have the old status."""
        change = update(campaigns).filter_by(id=id, status=old).values(status=new, since=int(time.time()))
        found = bool(self.connection.execute(change).rowcount)
        if found and old is Status.OPEN:
            self.moved[id] = 0
        return found

    def rename(self, id: str, name: str) -> None:
        self.connection.execute(update(campaigns).filter_by(id=id).values(name=name))

    def made_by(self, request: str | None) -> str | None:
        """The open campaign that a request has already made. Its twins wait for this transaction to end."""
        if request is None:
            return None
        if self.connection.dialect.name == "postgresql":
            self.connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(request))))
        made: str | None = self.connection.scalar(select(campaigns.c.id).filter_by(made_by=request, status=OPEN))
        return made

    def binned_for(self, hash: str) -> tuple[str, str] | None:
        """The campaign in the bin, and the seat, that a credential used to open."""
        query = select(credentials.c.campaign, credentials.c.seat).join(campaigns)
        row = self.connection.execute(query.where(credentials.c.hash == hash, campaigns.c.status == Status.BINNED))
        return next(((campaign, seat) for campaign, seat in row), None)

    def erase_some(self, id: str) -> bool:
        """A few rows of a leaving campaign, so that other writers wait little. False once none is left."""
        if not self.connection.scalar(select(campaigns.c.id).filter_by(id=id, status=Status.LEAVING)):
            return False
        if TextIndex(self.connection, id).erase_some():
            return True
        for table, most in _ROWS_AT_ONCE.items():
            key = table.primary_key.columns
            some = select(*key).filter_by(campaign=id).limit(most).correlate(None)
            if self.connection.execute(delete(table).where(tuple_(*key).in_(some))).rowcount:
                return True
        self.connection.execute(delete(credentials).filter_by(campaign=id))
        self.connection.execute(delete(campaigns).filter_by(id=id))
        return False

    def mark(self) -> str:
        """It changes whenever a table does. An entry's body holds its time, which tells restored journals apart."""
        last = and_(entries.c.campaign == campaigns.c.id, entries.c.seq == campaigns.c.seq)
        query = select(campaigns.c.id, campaigns.c.status, entries.c.seq, entries.c.body).join(entries, last)
        rows = self.connection.execute(query.where(campaigns.c.status.in_((Status.OPEN, Status.BINNED))))
        return hashlib.sha256(repr(sorted(map(tuple, rows))).encode()).hexdigest()[:10]
