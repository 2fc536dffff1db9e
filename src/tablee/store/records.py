"""Every query, within one transaction."""

import time
from collections.abc import Collection

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    and_,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from tablee.store.discord import DiscordRecords
from tablee.store.history import History
from tablee.store.host_tokens import HostTokens
from tablee.store.pictures import Pictures
from tablee.store.rows import Campaign, Change, Credential, Revision, StoredEntry
from tablee.store.schema import campaigns, credentials, documents, entries, replies, revisions
from tablee.store.search import TextIndex
from tablee.store.shelf import Shelf, Status

__all__ = ["Campaign", "Change", "Credential", "Records", "Revision", "StoredEntry"]

POSITIONS_PER_ENTRY = 1_000


_REVISION = [revisions.c[name] for name in Revision._fields]


def _by(table: Table, *names: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == bindparam(f"the_{name}") for name in names]


_IS_OPEN = campaigns.c.status == Status.OPEN.value
_CAMPAIGNS = select(*(campaigns.c[name] for name in Campaign._fields)).where(_IS_OPEN)
_CAMPAIGN = _CAMPAIGNS.where(*_by(campaigns, "id"))
_ENTRIES = select(*(entries.c[name] for name in StoredEntry._fields)).where(*_by(entries, "campaign"))
_THREADS = _ENTRIES.where(entries.c.root.in_(bindparam("roots", expanding=True)), entries.c.seq >= bindparam("the_seq"))
_PAGE = _ENTRIES.where(~entries.c.silent).limit(bindparam("most"))
_AFTER = _PAGE.where(entries.c.seq > bindparam("the_seq")).order_by(entries.c.seq)
_BEFORE = _PAGE.where(entries.c.seq < bindparam("the_seq")).order_by(entries.c.seq.desc())

_LOCKED_CAMPAIGN = _CAMPAIGN.with_for_update(key_share=True)
_ADVANCE = update(campaigns).where(*_by(campaigns, "id"))
_CREDENTIAL = (
    select(*(credentials.c[name] for name in Credential._fields))
    .join(campaigns)
    .where(*_by(credentials, "hash"), _IS_OPEN)
)
_SEATS = (
    select(credentials.c.hash, credentials.c.seat)
    .join(campaigns)
    .where(*_by(credentials, "campaign"), credentials.c.request.is_(None), _IS_OPEN)
)
_REPLY = select(replies.c.seq).where(*_by(replies, "campaign", "seat", "key"))
_DOCUMENTS = (
    select(*(documents.c[name] for name in Revision._fields))
    .where(*_by(documents, "campaign"))
    .order_by(documents.c.position, documents.c.id)
)
_TAKE_DOCUMENT = (
    delete(documents).where(*_by(documents, "campaign", "id")).returning(documents.c.seq, documents.c.position)
)
_ENTRY = _ENTRIES.where(*_by(entries, "seq"))
_NUMBERED = _ENTRIES.where(entries.c.seq.in_(bindparam("seqs", expanding=True)))
_SINCE = _ENTRIES.where(entries.c.seq > bindparam("the_seq")).order_by(entries.c.seq)


class Records:
    def __init__(self, connection: Connection, *, locking: bool = False) -> None:
        """With `locking`, reading one campaign holds off its other writers until this transaction ends."""
        self._execute = connection.execute
        self._connection = connection
        self._locking = locking
        self.moved: dict[str, int] = {}
        """The newest entry of each campaign written to; 0 for one that has gone."""
        self.revoked: list[str] = []
        """The links that were cut."""

    def shelf(self) -> Shelf:
        return Shelf(self._connection, self.moved)

    def history(self, campaign: str) -> History:
        return History(self._connection, campaign)

    def index(self, campaign: str) -> TextIndex:
        return TextIndex(self._connection, campaign)

    def host_tokens(self) -> HostTokens:
        return HostTokens(self._connection, self.revoked)

    def discord(self) -> DiscordRecords:
        return DiscordRecords(self._connection, self.revoked)

    def pictures(self, campaign: str) -> Pictures:
        return Pictures(self._connection, campaign)

    def campaign(self, id: str) -> Campaign | None:
        row = self._execute(_LOCKED_CAMPAIGN if self._locking else _CAMPAIGN, {"the_id": id}).first()
        return Campaign(*row) if row else None

    def campaigns(self, **equal: str) -> list[Campaign]:
        return [Campaign(*row) for row in self._execute(_CAMPAIGNS.filter_by(**equal).order_by("created"))]

    def set_invite(self, campaign: str, invite: str) -> None:
        self.revoked.extend(self._connection.scalars(select(campaigns.c.invite).filter_by(id=campaign)))
        self._execute(update(campaigns).filter_by(id=campaign).values(invite=invite))

    def revoke(self, campaign: str | None, seat: str | None) -> None:
        gone = delete(credentials).filter_by(campaign=campaign, seat=seat)
        self.revoked.extend(self._connection.scalars(gone.returning(credentials.c.hash)))

    def latest(self, ids: Collection[str]) -> dict[str, int]:
        """0 for a campaign that has gone."""
        rows = self._execute(select(campaigns.c.id, campaigns.c.seq).where(campaigns.c.id.in_(ids), _IS_OPEN))
        return dict.fromkeys(ids, 0) | {row.id: row.seq for row in rows}

    def add_campaign(self, campaign: Campaign, request: str | None = None, status: Status = Status.OPEN) -> None:
        shelved = {"made_by": request, "status": status.value, "since": int(time.time())}
        self._execute(insert(campaigns), campaign._asdict() | shelved)

    def credential(self, hash: str) -> Credential | None:
        row = self._execute(_CREDENTIAL, {"the_hash": hash}).first()
        return Credential(*row) if row else None

    def seats_by_hash(self, campaign: str) -> dict[str, str]:
        return {row.hash: row.seat for row in self._execute(_SEATS, {"the_campaign": campaign})}

    def add_credential(self, credential: Credential) -> None:
        self._execute(insert(credentials), credential._asdict())

    def settle_request(self, campaign: str, request: str, *, granted: bool) -> None:
        change = update(credentials).values(request=None) if granted else delete(credentials)
        self._execute(change.filter_by(campaign=campaign, request=request))

    def reply(self, campaign: str, seat: str, key: str) -> int | None:
        row = self._execute(_REPLY, {"the_campaign": campaign, "the_seat": seat, "the_key": key}).first()
        return int(row.seq) if row else None

    def add_reply(self, campaign: str, seat: str, key: str, seq: int) -> None:
        self._execute(insert(replies), {"campaign": campaign, "seat": seat, "key": key, "seq": seq})

    def documents(self, campaign: str) -> list[Revision]:
        return list(map(Revision._make, self._execute(_DOCUMENTS, {"the_campaign": campaign}).all()))

    def append(self, campaign: str, entry: StoredEntry, written: list[Revision]) -> None:
        """Add a journal entry together with the revisions it makes."""
        self._execute(insert(entries), {"campaign": campaign, **entry._asdict()})
        self._execute(_ADVANCE, {"the_id": campaign, "seq": entry.seq})
        self.moved[campaign] = entry.seq
        for index, revision in enumerate(written):
            current = self._execute(_TAKE_DOCUMENT, {"the_campaign": campaign, "the_id": revision.id}).all()
            previous, position = current[0] if current else (None, entry.seq * POSITIONS_PER_ENTRY + index)
            placed = revision._replace(position=revision.position or position)
            row = {"campaign": campaign, **placed._asdict(), "seq": entry.seq}
            self._execute(insert(revisions), {**row, "previous": previous})
            if revision.body is not None:
                self._execute(insert(documents), row)

    def _entries(self, query: Executable, campaign: str, **values: object) -> list[StoredEntry]:
        return list(map(StoredEntry._make, self._execute(query, {"the_campaign": campaign, **values}).all()))

    def entries_after(self, campaign: str, seq: int, limit: int) -> list[StoredEntry]:
        return self._entries(_AFTER, campaign, the_seq=seq, most=limit)

    def entries_since(self, campaign: str, seq: int) -> list[StoredEntry]:
        """Silent ones too."""
        return self._entries(_SINCE, campaign, the_seq=seq)

    def entries_before(self, campaign: str, seq: int, limit: int) -> list[StoredEntry]:
        """Newest first."""
        return self._entries(_BEFORE, campaign, the_seq=seq, most=limit)

    def preparations_before(self, campaign: str, seq: int, limit: int) -> list[StoredEntry]:
        """Those that are not undone, newest first."""
        prepared = (entries.c.silent, ~entries.c.undone, entries.c.body.contains('"preparing":true'))
        query = _ENTRIES.where(*prepared, entries.c.seq < seq).order_by(entries.c.seq.desc()).limit(limit)
        return self._entries(query, campaign)

    def entry(self, campaign: str, seq: int) -> StoredEntry | None:
        return next(iter(self._entries(_ENTRY, campaign, the_seq=seq)), None)

    def entries_numbered(self, campaign: str, seqs: Collection[int]) -> list[StoredEntry]:
        return self._entries(_NUMBERED, campaign, seqs=list(seqs))

    def entries_of(self, campaign: str, roots: Collection[int]) -> list[StoredEntry]:
        # Sorted here, and bounded below: otherwise SQLite would rather walk the whole journal.
        return sorted(self._entries(_THREADS, campaign, roots=list(roots), the_seq=min(roots)))

    def mark_undone(self, campaign: str, roots: Collection[int], *, undone: bool) -> None:
        self._execute(
            update(entries)
            .where(entries.c.campaign == campaign, entries.c.root.in_(roots), entries.c.seq >= min(roots))
            .values(undone=undone)
        )

    def changes(self, campaign: str, seqs: Collection[int]) -> list[Change]:
        """What those entries did to documents, oldest first."""
        old = revisions.alias()
        replaced = and_(old.c.campaign == campaign, old.c.id == revisions.c.id, old.c.seq == revisions.c.previous)
        query = (
            select(revisions.c.seq, old.c.version, old.c.body, *_REVISION)
            .select_from(revisions.outerjoin(old, replaced))
            .where(revisions.c.campaign == campaign, revisions.c.seq.in_(seqs))
        )
        found = []
        for seq, version, body, *columns in self._execute(query):
            after = Revision(*columns)
            found.append(Change(seq, after._replace(version=version or after.version, body=body), after))
        return sorted(found, key=lambda change: change.seq)

    def entries_changing(self, campaign: str, id: str) -> list[int]:
        """The numbers of those that wrote a document, oldest first."""
        query = select(revisions.c.seq).filter_by(campaign=campaign, id=id).order_by(revisions.c.seq)
        return list(self._connection.scalars(query).all())

    def replaced_since(self, campaign: str, seq: int, *, but: str) -> list[Revision]:
        """Each document changed after an entry, as it was then: with no body if it did not exist. `but` is a kind."""
        old = revisions.alias()
        replaced = and_(old.c.campaign == campaign, old.c.id == revisions.c.id, old.c.seq == revisions.c.previous)
        query = (
            select(revisions.c.id, revisions.c.kind, old.c.version, old.c.body, old.c.position)
            .select_from(revisions.outerjoin(old, replaced))
            .where(revisions.c.campaign == campaign, revisions.c.seq > seq, revisions.c.kind != but)
            .where(func.coalesce(revisions.c.previous, 0) <= seq)
            .order_by(revisions.c.seq.desc())
        )
        # A document removed and brought back has several rows, of which the oldest comes last.
        return list({row.id: Revision(*row) for row in self._execute(query)}.values())

    def positions(self, campaign: str) -> dict[str, int]:
        rows = self._execute(select(documents.c.id, documents.c.position).filter_by(campaign=campaign))
        return {row.id: row.position for row in rows}

    def roots_touching(self, campaign: str, id: str, after: int) -> set[int]:
        """The actions, not undone, that changed a document after an entry."""
        touching = select(revisions.c.seq).where(
            revisions.c.campaign == campaign, revisions.c.id == id, revisions.c.seq > after
        )
        query = _ENTRIES.where(~entries.c.undone, entries.c.seq.in_(touching))
        return {entry.root for entry in self._entries(query, campaign)}
