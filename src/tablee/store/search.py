"""The full-text index: FTS5 on SQLite, and GIN on PostgreSQL. It is given terms, and knows no language.

Each database has its own shape of it, so it is not in the schema. No copy takes it along: it is filled again.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sqlalchemy import Connection, column, delete, insert, inspect, select, table, text

from tablee.store.schema import documents

Wanted: TypeAlias = Sequence[Collection[str]]
"""One term of each group. A term is letters and digits; a final `*` makes it the start of one."""

_AN_ENTRY = ""
"""In place of a document's id."""
_ROWS_AT_ONCE = 500


class Progress(NamedTuple):
    """How far a campaign is indexed, as numbers of entries."""

    entries: int = 0
    documents: int = 0
    messages: str = ""
    """The keys of those that its entries use, between spaces."""


_terms = table("search_terms", *map(column, ("id", "campaign", "document", "seq", "terms")))
_progress = table("search_progress", *map(column, ("campaign", *Progress._fields)))
_PROGRESS = text("SELECT entries, documents, messages FROM search_progress WHERE campaign = :campaign")

_LAST_ROW = (
    "coalesce((SELECT id FROM search_terms WHERE campaign = :campaign AND document = '' AND seq {}"
    " ORDER BY seq DESC LIMIT 1), 0)"
)
# A campaign's entries are indexed in order, so FTS5 can walk its own row numbers and stop early.
_SQLITE_ENTRIES = (
    "SELECT seq FROM search_text CROSS JOIN search_terms ON id = search_text.rowid"
    " WHERE search_text MATCH :wanted AND campaign = :campaign AND document = ''"
    f" AND search_text.rowid > {_LAST_ROW.format('<= :after')} AND search_text.rowid <= {_LAST_ROW.format('< :before')}"
    " ORDER BY search_text.rowid {} LIMIT :most"
)
_SQLITE_DOCUMENTS = (
    "SELECT document FROM search_text CROSS JOIN search_terms ON id = search_text.rowid"
    " WHERE search_text MATCH :wanted AND campaign = :campaign AND document <> ''"
)
_POSTGRESQL = "FROM search_terms WHERE terms @@ CAST(:wanted AS tsquery) AND campaign = :campaign"
_POSTGRESQL_ENTRIES = (
    f"SELECT seq {_POSTGRESQL} AND document = '' AND seq > :after AND seq < :before ORDER BY seq {{}} LIMIT :most"
)
_POSTGRESQL_DOCUMENTS = f"SELECT document {_POSTGRESQL} AND document > ''"


def is_of_the_index(name: str) -> bool:
    return name.startswith("search_")


def empty_the_index(connection: Connection) -> None:
    if inspect(connection).has_table(_terms.name):
        connection.execute(delete(_terms))
        connection.execute(delete(_progress))


@dataclass(frozen=True)
class TextIndex:
    connection: Connection
    campaign: str

    def progress(self) -> Progress:
        return Progress(*self.connection.execute(_PROGRESS, {"campaign": self.campaign}).first() or ())

    def advance(self, progress: Progress) -> None:
        self.connection.execute(delete(_progress).filter_by(campaign=self.campaign))
        self.connection.execute(insert(_progress), {"campaign": self.campaign, **progress._asdict()})

    def _add(self, rows: Sequence[tuple[str, int, Sequence[str]]]) -> None:
        added = [
            {"campaign": self.campaign, "document": document, "seq": seq, "terms": " ".join(terms)}
            for document, seq, terms in rows
        ]
        if added:
            self.connection.execute(insert(_terms), added)

    def add_entries(self, terms: Mapping[int, Sequence[str]]) -> None:
        """Oldest first."""
        self._add([(_AN_ENTRY, seq, each) for seq, each in terms.items()])

    def put_documents(self, terms: Mapping[tuple[str, int], Sequence[str]]) -> None:
        """By id, and the entry that wrote it."""
        replaced = _terms.c.document.in_([id for id, _ in terms])
        self.connection.execute(delete(_terms).filter_by(campaign=self.campaign).where(replaced))
        self._add([(id, seq, each) for (id, seq), each in terms.items()])

    def documents_behind(self, kinds: Collection[str], after: int, most: int) -> list[tuple[str, int]]:
        """Those written since an entry that are not indexed as they now are, with the entry that wrote each."""
        indexed = select(_terms.c.id).where(
            _terms.c.campaign == self.campaign, _terms.c.document == documents.c.id, _terms.c.seq == documents.c.seq
        )
        written = select(documents.c.id, documents.c.seq).filter_by(campaign=self.campaign)
        query = written.where(documents.c.seq > after, documents.c.kind.in_(kinds), ~indexed.exists()).limit(most)
        return [(id, seq) for id, seq in self.connection.execute(query)]

    @property
    def _is_sqlite(self) -> bool:
        return self.connection.dialect.name == "sqlite"

    def _values(self, wanted: Wanted) -> dict[str, object]:
        every, either, start = (" AND ", " OR ", "*") if self._is_sqlite else (" & ", " | ", ":*")
        query = every.join(f"({either.join(sorted(group))})" for group in wanted)
        return {"campaign": self.campaign, "wanted": query.replace("*", start)}

    def entries(self, wanted: Wanted, among: range, most: int, *, latest_first: bool) -> list[int]:
        query = (_SQLITE_ENTRIES if self._is_sqlite else _POSTGRESQL_ENTRIES).format("DESC" if latest_first else "ASC")
        bounds = {"after": among.start - 1, "before": among.stop, "most": most}
        return list(self.connection.scalars(text(query), self._values(wanted) | bounds))

    def documents(self, wanted: Wanted) -> set[str]:
        query = _SQLITE_DOCUMENTS if self._is_sqlite else _POSTGRESQL_DOCUMENTS
        return set(self.connection.scalars(text(query), self._values(wanted)))

    def erase_some(self) -> bool:
        """False once nothing is left."""
        self.connection.execute(delete(_progress).filter_by(campaign=self.campaign))
        some = select(_terms.c.id).filter_by(campaign=self.campaign).limit(_ROWS_AT_ONCE).correlate(None)
        return bool(self.connection.execute(delete(_terms).where(_terms.c.id.in_(some))).rowcount)
