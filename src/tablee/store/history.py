"""A campaign's whole past, read or written a little at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Connection, delete, insert, select

from tablee.store.rows import Revision, StoredEntry
from tablee.store.schema import documents, entries, revisions

Step: TypeAlias = tuple[StoredEntry, list[Revision]]
"""An entry, and the revisions that it made."""

_ROWS_AT_ONCE = 20
"""Few, since an old revision can weigh megabytes."""


@dataclass(frozen=True)
class History:
    connection: Connection
    campaign: str

    def __iter__(self) -> Iterator[Step]:
        """Oldest first."""
        journal = select(*(entries.c[name] for name in StoredEntry._fields)).filter_by(campaign=self.campaign)
        writes = select(revisions.c.seq, *(revisions.c[name] for name in Revision._fields))
        writes = writes.filter_by(campaign=self.campaign)
        streamed = {"yield_per": _ROWS_AT_ONCE}
        with (
            self.connection.execute(journal.order_by(entries.c.seq), execution_options=streamed) as entry_rows,
            self.connection.execute(writes.order_by(revisions.c.seq), execution_options=streamed) as result,
        ):
            revision_rows = iter(result)
            row = next(revision_rows, None)
            for entry in map(StoredEntry._make, entry_rows):
                written = []
                while row is not None and row[0] == entry.seq:
                    written.append(Revision(*row[1:]))
                    row = next(revision_rows, None)
                yield entry, sorted(written, key=lambda revision: (revision.position, revision.id))

    def extend(self, steps: Sequence[Step]) -> None:
        """Add the next entries of an arriving campaign, with their numbers and positions."""
        key = {"campaign": self.campaign}
        touched = {revision.id for _, written in steps for revision in written}
        replaced = delete(documents).filter_by(**key).where(documents.c.id.in_(touched))
        latest = {
            row.id: row.seq for row in self.connection.execute(replaced.returning(documents.c.id, documents.c.seq))
        }
        current: dict[str, dict[str, Any]] = {}
        rows = []
        for entry, written in steps:
            for revision in written:
                row = {**key, **revision._asdict(), "seq": entry.seq}
                rows.append(row | {"previous": latest.pop(revision.id, None)})
                current.pop(revision.id, None)
                if revision.body is not None:
                    current[revision.id], latest[revision.id] = row, entry.seq
        journal = [{**key, **entry._asdict()} for entry, _ in steps]
        for table, added in ((entries, journal), (revisions, rows), (documents, list(current.values()))):
            if added:
                self.connection.execute(insert(table), added)
