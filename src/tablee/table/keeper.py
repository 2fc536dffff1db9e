"""Tables as wholes: bring one in from a file, rename it, put it in the bin, take it out, erase it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from tablee.engine.documents import GM
from tablee.engine.fields import read
from tablee.engine.model import Model, Name
from tablee.engine.notes import Note, Role
from tablee.errors import BadInput, NotFound, Unavailable
from tablee.locales import msg
from tablee.names import matching
from tablee.store.database import Database
from tablee.store.links import new_invite
from tablee.store.records import Campaign, Records
from tablee.store.shelf import Shelved, Status
from tablee.table.files.campaign_reading import Archive, Batch
from tablee.table.recall import indexing
from tablee.table.seats.tokens import Links, hashed, links_to
from tablee.table.state.deputies import rights_of
from tablee.table.state.ledger import Ledger, new_id, now

T = TypeVar("T")
Listed = TypeVar("Listed", Campaign, Shelved)

ABANDONED_SECONDS = 600
"""An import that has written nothing for this long was killed."""


class Naming(Model):
    name: Name


def table_named(typed: str, tables: Sequence[Listed], missing: str = "table.error.no_table") -> Listed:
    """By id, or else by name."""
    found = [table for table in tables if table.id == typed] or matching(typed, tables, lambda table: table.name)
    if not found:
        raise NotFound(missing, name=typed[:80])
    if len(found) > 1:
        raise BadInput("table.error.ambiguous", name=typed[:80], ids=tuple(table.id for table in found))
    return found[0]


def _not_binned(table: str) -> NotFound:
    return NotFound("table.error.not_in_bin", name=table[:80])


def _store(table: str, batch: Batch, records: Records) -> None:
    if not records.shelf().move(table, Status.ARRIVING, Status.ARRIVING):
        raise Unavailable("table.error.import_interrupted")
    records.history(table).extend(batch.steps)
    if batch.steps:
        indexing.index_entries(records, table, batch.steps[-1][0].seq, len(batch.steps))
    for id, data in batch.pictures.items():
        records.pictures(table).add(id, data)


@dataclass(frozen=True)
class Keeper:
    database: Database

    def _write_in_turn(self, job: Callable[[Records], T]) -> T:
        """One of many writes. Pausing for as long as it took lets in the writers of other processes."""
        start = time.monotonic()
        result = self.database.write(job)
        time.sleep(time.monotonic() - start)
        return result

    def made_by(self, request: str | None) -> Links | None:
        """The table that this request has already made."""

        def job(records: Records) -> Links | None:
            table = records.shelf().made_by(request)
            return links_to(records, table) if table else None

        return self.database.write(job) if request else None

    def adopt(self, archive: Archive, request: str | None = None) -> Links:
        """A new table, which nobody sees until it is whole. The same `request` makes only one."""
        campaign = Campaign(new_id(), archive.name, archive.game, new_invite(), now(), archive.entries)

        def open_it(records: Records) -> Links:
            if earlier := records.shelf().made_by(request):
                return links_to(records, earlier)
            if not records.shelf().move(campaign.id, Status.ARRIVING, Status.OPEN):
                raise Unavailable("table.error.import_interrupted")
            return links_to(records, campaign.id)

        self.database.write(lambda records: records.add_campaign(campaign, request, Status.ARRIVING))
        try:
            for batch in archive.batches():
                self._write_in_turn(partial(_store, campaign.id, batch))
            return self.database.write(open_it)
        finally:
            # If the database refuses this too, a later sweep does it.
            with suppress(Unavailable):
                self._erase(campaign.id, Status.ARRIVING)

    def rename(self, table: str, name: str) -> str:
        """Gives the name as it is kept."""
        name = read(Naming, {"name": name}).name

        def job(records: Records) -> None:
            ledger = Ledger(records, table, GM)
            if name != ledger.campaign.name:
                records.shelf().rename(table, name)
                note = Note(msg("table.renamed_table", old=ledger.campaign.name, name=name), Role.TITLE, audience=())
                ledger.record("rename_table", notes=[note], undoable=False)

        self.database.write(job, table)
        return name

    def delete(self, table: str) -> None:
        """Into the bin, where it answers as if it did not exist, and keeps everything, its links too."""
        if not self.database.write(lambda records: records.shelf().move(table, Status.OPEN, Status.BINNED), table):
            raise NotFound("table.error.no_table", name=table[:80])

    def bin(self) -> list[Shelved]:
        """The last deleted first."""
        with self.database.read() as records:
            return records.shelf().having(Status.BINNED)

    def binned(self, typed: str) -> Shelved:
        return table_named(typed, self.bin(), "table.error.not_in_bin")

    def was_gm(self, table: str, token: str | None) -> bool:
        """Whether a token is that of the GM of a table in the bin."""
        with self.database.read() as records:
            found = records.shelf().binned_for(hashed(token)) if token else None
        return found is not None and (found[0], rights_of(found[1])) == (table, GM)

    def undelete(self, table: str) -> None:
        if not self.database.write(lambda records: records.shelf().move(table, Status.BINNED, Status.OPEN)):
            raise _not_binned(table)

    def erase(self, table: str) -> None:
        """Out of the bin for good. A backup is made first, which ages out like any other."""
        if table not in (each.id for each in self.bin()):
            raise _not_binned(table)
        self.database.back_up_if_changed()
        if not self._erase(table, Status.BINNED):
            raise _not_binned(table)

    def _erase(self, table: str, status: Status) -> bool:
        if not self.database.write(lambda records: records.shelf().move(table, status, Status.LEAVING)):
            return False
        while self._write_in_turn(lambda records: records.shelf().erase_some(table)):
            pass
        return True

    def index(self) -> None:
        """Fill the search index of the tables that lack much of it, as they do after an upgrade or a restore."""
        with self.database.read() as records:
            lags = {each.id: each.seq - records.index(each.id).progress().entries for each in records.campaigns()}
        for table in (id for id, lag in lags.items() if lag > indexing.ENTRIES_AT_ONCE):
            # A table may be deleted meanwhile.
            with suppress(NotFound):
                indexing.catch_up(self.database, table, documents=True)

    def sweep(self) -> None:
        """Clear away what killed processes left: drafts, and tables half imported or half erased."""
        self.database.backups.sweep()
        for status in (Status.ARRIVING, Status.LEAVING):
            with self.database.read() as records:
                unfinished = records.shelf().having(status)
            for table in unfinished:
                if table.since < time.time() - ABANDONED_SECONDS:
                    self._erase(table.id, status)
