"""A table's documents at one instant, parsed and projected once for every reader and writer."""

import threading
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from tablee.engine.documents import Document, SeatId
from tablee.engine.maps.documents import Map
from tablee.engine.maps.fog import Outlook
from tablee.engine.overlay import Overlay
from tablee.engine.play import State
from tablee.engine.read_tracking import Indexed, all_of
from tablee.locales import Text
from tablee.store.records import Campaign, Records, Revision, StoredEntry
from tablee.table.state.documents import Flow, FormerSeat, Prompt, seats_in
from tablee.table.views.projection import Seen, project

REMEMBERED_TABLES = 1_000
FARTHEST_BEHIND = 500
"""Documents written since a seat last looked, past which its view is made afresh."""


class Names(dict[SeatId, Text]):
    """Lists those at the table, and still names those who have left it."""

    def __init__(self, state: State) -> None:
        super().__init__({id: seat.title for id, seat in seats_in(state).items()})
        self._former = {each.seat: each.name for each in all_of(state, FormerSeat)}

    def __missing__(self, seat: SeatId) -> Text:
        return self._former.get(seat, "?")


class Snapshot:
    """Shared between threads, so nothing in it is changed once given out."""

    def __init__(self, state: Indexed) -> None:
        self.state = state
        self._seen: dict[SeatId, tuple[Seen, frozenset[str]]] = {}
        """Each seat's latest, and the ids written since."""
        self._outlooks: dict[str, Outlook] = {}

    def after(self, writes: Mapping[str, Document | None]) -> "Snapshot":
        later = Snapshot(self.state.changed(writes))
        added = [id for id in writes if id not in self.state]
        for seat, (seen, written) in self._seen.copy().items():
            # One that comes back goes to the end, which a seat that has not seen it leave would miss.
            if len(written) <= FARTHEST_BEHIND and written.isdisjoint(added):
                later._seen[seat] = seen, written.union(writes)
        return later

    @cached_property
    def names(self) -> Names:
        return Names(self.state)

    @cached_property
    def waiting(self) -> dict[int, tuple[Flow, Prompt]]:
        """By the action's first entry."""
        return {flow.root: (flow, flow.prompt) for flow in self.state.all(Flow) if flow.prompt}

    def outlook(self, map: Map) -> Outlook:
        if map.id not in self._outlooks:
            self._outlooks[map.id] = Outlook(Overlay(self.state), map)
        return self._outlooks[map.id]

    def seen_by(self, seat: SeatId) -> Seen:
        seen, written = self._seen.get(seat) or (project(self.state, seat), frozenset())
        if written:
            seen = seen.after(self.state, written)
        self._seen[seat] = seen, frozenset()
        return seen


class _Kept(NamedTuple):
    head: int | None
    """Marks the journal's last entry. Its time is in it, so no other process's or restored journal shares it."""
    marks: dict[str, int]
    snapshot: Snapshot


_NOTHING = _Kept(None, {}, Snapshot(Indexed({})))
_kept: dict[str, _Kept] = {}
_lock = threading.Lock()


def _keep(table: str, kept: _Kept) -> None:
    with _lock:
        _kept.pop(table, None)
        _kept[table] = kept
        if len(_kept) > REMEMBERED_TABLES:
            del _kept[next(iter(_kept))]


def snapshot_at(records: Records, campaign: Campaign, parse: Callable[[Revision], Document | None]) -> Snapshot:
    """Documents are read only when the journal has moved, and parsed only when they have changed."""
    last = records.entry(campaign.id, campaign.seq)
    head, kept = _head(last) if last else None, _kept.get(campaign.id, _NOTHING)
    if head is None or head != kept.head:
        rows = records.documents(campaign.id)
        marks, snapshot = {row.id: _mark(row) for row in rows}, kept.snapshot
        writes = {row.id: parse(row) for row in rows if marks[row.id] != kept.marks.get(row.id)}
        if writes := writes | dict.fromkeys(kept.marks.keys() - marks.keys()):
            snapshot = snapshot.after(writes)
        if list(snapshot.state) != list(marks):
            snapshot = Snapshot(Indexed({id: snapshot.state[id] for id in marks}))
        _keep(campaign.id, kept := _Kept(head, marks, snapshot))
    return kept.snapshot


def follow(table: str, entry: StoredEntry, revisions: list[Revision], before: Snapshot, after: Snapshot) -> None:
    """Spare readers what the writer knows. If its entry is never committed, nobody will find it at the head."""
    kept = _kept.get(table, _NOTHING)
    # Only the database knows where a document that comes back belongs.
    if kept.snapshot is before and all(each.position is None or each.id in before.state for each in revisions):
        marks = kept.marks | {revision.id: _mark(revision) for revision in revisions}
        for gone in (revision.id for revision in revisions if revision.body is None):
            del marks[gone]
        _keep(table, _Kept(_head(entry), marks, after))


def _mark(revision: Revision) -> int:
    return hash((revision.id, revision.kind, revision.version, revision.body))


def _head(entry: StoredEntry) -> int:
    return hash((entry.seq, entry.body))
