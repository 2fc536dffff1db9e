"""Documents as a reader first saw them during an evening, and as they last did."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from tablee.engine.documents import Document, Glance, SeatId
from tablee.engine.indexed import Indexed
from tablee.engine.play import State
from tablee.features.recap.evenings import Timeline, stands
from tablee.store.records import Change
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import Seen, project

_BATCH = 200


@dataclass(frozen=True)
class Sighting:
    thing: Document | Glance
    known: State
    """All that the reader could read at that moment."""


def _changes(ledger: Ledger, seqs: range) -> Iterator[Change]:
    for start in range(0, len(seqs), _BATCH):
        yield from ledger.records.changes(ledger.campaign.id, list(seqs[start : start + _BATCH]))


class History:
    """Asked for the latest evenings first, it goes back through the journal once for them all."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.timeline = Timeline(ledger)
        self._state, self._before = ledger.state, ledger.seq + 1

    def _state_before(self, seq: int) -> Indexed:
        """A document was what the next action to stand found it to be, or else what it is now."""
        assert seq <= self._before
        rewound: dict[str, Document | None] = {}
        for change in _changes(self._ledger, range(seq, self._before)):
            if change.before.id not in rewound and stands(self.timeline.entry(change.seq)):
                rewound[change.before.id] = self._ledger.document(change.before)
        self._state, self._before = self._state.changed(rewound), seq
        return self._state

    def _moments(self, seqs: range, reader: SeatId) -> Iterator[tuple[Seen, Mapping[str, Document | None]]]:
        """What the reader saw as the evening began and after each entry, with what had just been written."""
        state = self._state_before(seqs.start)
        seen = project(state, reader)
        yield seen, state
        for seq, changes in groupby(_changes(self._ledger, seqs), lambda change: change.seq):
            if stands(self.timeline.entry(seq)):
                writes = {change.after.id: self._ledger.document(change.after) for change in changes}
                state = state.changed(writes)
                yield (seen := seen.after(state, writes)), writes

    def first_and_last(
        self, seqs: range, reader: SeatId, watched: Callable[[Document], bool]
    ) -> list[tuple[Sighting, Sighting]]:
        """One that is created, shown or handed over starts from that moment; one that goes ends as it went."""
        first: dict[str, Sighting] = {}
        last: dict[str, Sighting] = {}
        ids: dict[str, None] = {}
        for seen, writes in self._moments(seqs, reader):
            for id, document in writes.items():
                if document and watched(document):
                    ids[id] = None
                else:
                    ids.pop(id, None)
            for id in ids:
                if thing := seen.documents.get(id) or seen.glances.get(id):
                    last[id] = Sighting(thing, seen.documents)
                    if id not in first or type(first[id].thing) is not type(thing):
                        first[id] = last[id]
        return [(first[id], last[id]) for id in first]
