"""One campaign inside one transaction: its documents now, its journal, and the way to add to both."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from tablee.engine.documents import Document, SeatId, dump, load
from tablee.engine.live import Live, Pausing
from tablee.engine.maps.looking import look_around, may_change_sight
from tablee.engine.read_tracking import Indexed
from tablee.errors import BadInput, NotFound, Unavailable
from tablee.store.records import Records, Revision
from tablee.table.state.deputies import deputy_in, rights_of, signature
from tablee.table.state.documents import Flow, kinds_of
from tablee.table.state.games import GAMES
from tablee.table.state.handover import set_aside
from tablee.table.state.journal import Entry, entry_from
from tablee.table.state.links import keep_links
from tablee.table.state.snapshots import follow, snapshot_at
from tablee.table.views.projection import Seen

MAX_DOCUMENTS = 20_000
ROOM_FOR_ROLLS = 1_000
"""What a roll adds is never refused, since its die has fallen. Past this many more, none starts."""
_BATCH = 50
_OF_THE_WHOLE_ACTION = ("root", "sender", "signed", "voice", "secrecy", "to", "undoable")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def new_id() -> str:
    # Random, since counting would tell a player how many hidden things exist.
    return secrets.token_hex(5)


class Ledger:
    def __init__(self, records: Records, campaign_id: str, seat: SeatId) -> None:
        found = records.campaign(campaign_id)
        if found is None:
            raise NotFound("table.error.no_table", name=campaign_id[:40])
        self.records = records
        self.campaign = found
        self.seat, self.deputy = rights_of(seat), deputy_in(seat)
        self.seq = self.campaign.seq
        self.game = GAMES[self.campaign.game]
        self._kinds = kinds_of(self.game)
        self.snapshot = snapshot_at(records, found, self.document)
        self._threads: dict[int, list[Entry]] = {}
        self._pages: dict[int, list[Entry]] = {}
        self._past: dict[int, dict[str, Document]] = {}
        self._news: dict[int, list[Entry]] = {}

    @property
    def state(self) -> Indexed:
        return self.snapshot.state

    @property
    def seen(self) -> Seen:
        return self.snapshot.seen_by(self.deputy or self.seat)

    def state_at(self, seq: int) -> dict[str, Document]:
        """The documents just after an entry, as rules read them: waiting actions are left as they are now."""
        if seq not in self._past:
            replaced = self.records.replaced_since(self.campaign.id, seq, but=Flow.kind)
            state = dict(self.state)
            for revision in replaced:
                if document := self.document(revision):
                    state[revision.id] = document
                else:
                    state.pop(revision.id, None)
            if state.keys() - self.state.keys():
                places = self.records.positions(self.campaign.id) | {old.id: old.position or 0 for old in replaced}
                state = dict(sorted(state.items(), key=lambda item: (places[item[0]], item[0])))
            self._past[seq] = Indexed(state)
        return self._past[seq]

    def seen_from(self, seat: SeatId) -> "Ledger":
        """For another reader, sharing all that has been read."""
        other = copy(self)
        other.seat, other.deputy = rights_of(seat), deputy_in(seat)
        return other

    def document(self, revision: Revision) -> Document | None:
        if revision.kind not in self._kinds:
            raise Unavailable("table.error.newer_data")
        return None if revision.body is None else load(self._kinds[revision.kind], revision.version, revision.body)

    def _apply(self, revisions: list[Revision]) -> None:
        if revisions:
            self.snapshot = self.snapshot.after({revision.id: self.document(revision) for revision in revisions})

    def revisions(self, writes: Mapping[str, Document | None]) -> list[Revision]:
        """Those writes that change something."""
        changed = ((id, new or self.state[id], new) for id, new in writes.items() if new != self.state.get(id))
        return [Revision(id, old.kind, old.version, dump(new) if new else None) for id, old, new in changed]

    def record(
        self, action: str, revisions: Iterable[Revision] = (), *, follows: Entry | None = None, **facts: Any
    ) -> Entry:
        """Append an entry. `follows` is the first entry of the action that this one continues."""
        self.seq += 1
        self._threads.clear()
        thread = {"root": self.seq, "sender": self.seat, "signed": signature(self.state, self.deputy)}
        if follows:
            thread = {name: getattr(follows, name) for name in _OF_THE_WHOLE_ACTION}
        entry = Entry(seq=self.seq, at=now(), action=action, seat=self.seat, **thread | facts)
        revisions = list(revisions)
        before = self.snapshot
        self._apply(revisions)
        if not entry.undoes:
            entry, revisions = self._with_asides_set_aside(entry, revisions, before.state)
            revisions = self._with_links_kept(revisions, before.state)
        revisions = self._with_sight_kept_current(revisions, before.state)
        if "preparing" not in facts and not (entry.throws or follows) and self._all_backstage(revisions, before.state):
            entry = entry.edited(preparing=True)
        if entry.preparing:
            entry = entry.edited(notes=tuple(replace(note, audience=(self.seat,)) for note in entry.notes))
        if not (entry.throws or follows) and len(self.state) > max(len(before.state), MAX_DOCUMENTS):
            raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
        self.records.append(self.campaign.id, stored := entry.stored(), revisions)
        follow(self.campaign.id, stored, revisions, before, self.snapshot)
        return entry

    def _all_backstage(self, revisions: list[Revision], before: Mapping[str, Document]) -> bool:
        touched = ((state.get(each.id), state) for each in revisions for state in (before, self.state))
        return bool(revisions) and all(document.backstage(state) for document, state in touched if document)

    def latest_preparation(self) -> Entry | None:
        """This seat's, among those that can be undone."""
        before, mine = self.seq + 1, (self.seat, signature(self.state, self.deputy))
        while batch := self.records.preparations_before(self.campaign.id, before, _BATCH):
            for entry in map(entry_from, batch):
                if (entry.sender, entry.signed) == mine and entry.undoable and not entry.undoes:
                    return entry
            before = batch[-1].seq
        return None

    def _with_asides_set_aside(
        self, entry: Entry, revisions: list[Revision], before: Mapping[str, Document]
    ) -> tuple[Entry, list[Revision]]:
        writes, notes = set_aside((each.id for each in revisions), before, self.state, self.seat, new_id)
        if not writes:
            return entry, revisions
        return entry.edited(notes=(*entry.notes, *notes)), self._followed_by(revisions, writes)

    def _with_links_kept(self, revisions: list[Revision], before: Indexed) -> list[Revision]:
        writes = keep_links([each.id for each in revisions], before, self.snapshot.state)
        return self._followed_by(revisions, writes) if writes else revisions

    def _with_sight_kept_current(self, revisions: list[Revision], before: Mapping[str, Document]) -> list[Revision]:
        if not any(may_change_sight(before.get(each.id), self.state.get(each.id)) for each in revisions):
            return revisions
        return self._followed_by(revisions, Live(self.state, Pausing()).run(look_around).writes)

    def _followed_by(self, revisions: list[Revision], writes: Mapping[str, Document | None]) -> list[Revision]:
        self._apply(more := self.revisions(writes))
        last_of_each = {each.id: each for each in revisions}
        for revision in more:
            earlier = last_of_each.get(revision.id)
            last_of_each[revision.id] = revision._replace(position=earlier.position) if earlier else revision
        return list(last_of_each.values())

    def thread(self, seq: int) -> list[Entry]:
        """Every entry of the action that an entry belongs to."""
        stored = self.records.entry(self.campaign.id, seq)
        if stored is None:
            raise NotFound("table.error.no_entry")
        return self.threads([stored.root])[stored.root]

    def threads(self, roots: Iterable[int]) -> dict[int, list[Entry]]:
        roots = list(roots)
        if unread := [root for root in roots if root not in self._threads]:
            self._threads |= {root: [] for root in unread}
            for stored in self.records.entries_of(self.campaign.id, unread):
                self._threads[stored.root].append(entry_from(stored))
        return {root: self._threads[root] for root in roots}

    def news(self, after: int) -> list[Entry] | None:
        """Every entry after one, silent ones too. None if there are many, or a restore has moved the journal back."""
        if not 0 <= self.seq - after <= _BATCH:
            return None
        if after not in self._news:
            stored = self.records.entries_since(self.campaign.id, after) if after < self.seq else []
            news = self._news[after] = list(map(entry_from, stored))
            for root in (entry.root for entry in news if entry.root == entry.seq):
                self._threads[root] = [entry for entry in news if entry.root == root]
        return self._news[after]

    def onward(self, after: int) -> Iterator[Entry]:
        while batch := self.records.entries_after(self.campaign.id, after, _BATCH):
            yield from map(entry_from, batch)
            after = batch[-1].seq

    def backward(self, before: int | None = None) -> Iterator[Entry]:
        before = self.seq + 1 if before is None else min(before, self.seq + 1)
        while before > 1:
            if before not in self._pages:
                stored = self.records.entries_before(self.campaign.id, before, _BATCH)
                self._pages[before] = list(map(entry_from, stored))
            yield from (page := self._pages[before])
            before = page[-1].seq if len(page) == _BATCH else 0
