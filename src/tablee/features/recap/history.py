"""Documents as a reader first saw them during an evening, and as they last did."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from tablee.engine.documents import Document, Glance, SeatId
from tablee.engine.play import State
from tablee.features.recap.evenings import Timeline, stands
from tablee.store.records import Change, Revision
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import project

_BATCH = 200


@dataclass(frozen=True)
class Sighting:
    thing: Document | Glance
    known: State
    """All that the reader could read at that moment."""


def _changes(ledger: Ledger, seqs: range) -> Iterator[Change]:
    for start in range(0, len(seqs), _BATCH):
        yield from ledger.records.changes(ledger.campaign.id, list(seqs[start : start + _BATCH]))


def _put(state: dict[str, Document], ledger: Ledger, revision: Revision) -> None:
    if document := ledger.document(revision):
        state[revision.id] = document
    else:
        state.pop(revision.id, None)


def _state_before(ledger: Ledger, timeline: Timeline, seq: int) -> dict[str, Document]:
    """A document was what the next action to stand found it to be, or else what it is now."""
    state, rewound = dict(ledger.state), set()
    for change in _changes(ledger, range(seq, ledger.seq + 1)):
        if change.before.id not in rewound and stands(timeline.entry(change.seq)):
            rewound.add(change.before.id)
            _put(state, ledger, change.before)
    return state


def _sightings(state: State, reader: SeatId, watched: Callable[[Document], bool]) -> dict[str, Sighting]:
    projected = project(state, reader)
    known, glances = projected.documents, projected.glances
    seen: dict[str, Document | Glance] = {**glances, **known}
    return {id: Sighting(thing, known) for id, thing in seen.items() if watched(state[id])}


def first_and_last(
    ledger: Ledger, timeline: Timeline, seqs: range, reader: SeatId, watched: Callable[[Document], bool]
) -> list[tuple[Sighting, Sighting]]:
    """One that is created, shown or handed over starts from that moment; one that goes ends as it went."""
    state = _state_before(ledger, timeline, seqs.start)
    last = _sightings(state, reader, watched)
    first = dict(last)
    for seq, changes in groupby(_changes(ledger, seqs), lambda change: change.seq):
        if stands(timeline.entry(seq)):
            for change in changes:
                _put(state, ledger, change.after)
            for id, sighting in _sightings(state, reader, watched).items():
                if id not in first or type(first[id].thing) is not type(sighting.thing):
                    first[id] = sighting
                last[id] = sighting
    return [(first[id], last[id]) for id in first]
