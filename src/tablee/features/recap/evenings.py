"""Find the evenings in a journal. Only what everyone saw counts, so all seats have the same ones."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import takewhile

from tablee.table.seats.view_as import ONLOOKER
from tablee.table.state.journal import Entry, entry_from
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import notes_for

PAUSE = timedelta(hours=4)


@dataclass(frozen=True)
class Evening:
    number: int
    start: datetime
    end: datetime


def stands(entry: Entry) -> bool:
    """An undo and what it undid cancel out."""
    return not (entry.undone or entry.undoes)


def _is_open(entry: Entry) -> bool:
    return stands(entry) and bool(notes_for(entry, ONLOOKER))


def _time(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.at)


class Timeline:
    """It bisects the journal, so a campaign costs a few reads an evening, however long they were."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.entry = cache(self._entry)

    def _entry(self, seq: int) -> Entry:
        stored = self._ledger.records.entry(self._ledger.campaign.id, seq)
        assert stored
        return entry_from(stored)

    def _count_before(self, moment: datetime) -> int:
        return bisect_left(range(1, self._ledger.seq + 1), moment, key=lambda seq: _time(self.entry(seq)))

    def _soon_after(self, entry: Entry) -> Entry | None:
        """The latest open entry that follows this one without a pause."""
        following = range(self._count_before(_time(entry) + PAUSE), entry.seq, -1)
        return next(filter(_is_open, map(self.entry, following)), None)

    def _has_dice(self, first: Entry, last: Entry) -> bool:
        entries = takewhile(lambda entry: entry.seq <= last.seq, self._ledger.onward(first.seq - 1))
        return any(note.dice for entry in filter(stands, entries) for note in notes_for(entry, ONLOOKER))

    def evenings(self) -> Iterator[Evening]:
        """A stretch without dice is someone joining or the GM tidying up, and no evening."""
        number, after = 0, 0
        while first := next(filter(_is_open, self._ledger.onward(after)), None):
            last = first
            while later := self._soon_after(last):
                last = later
            after = last.seq
            if self._has_dice(first, last):
                number += 1
                yield Evening(number, _time(first), max(_time(first), _time(last)))

    def entries_of(self, evening: Evening) -> range:
        """With half a pause on either side, for the secrets that open or close it."""
        return range(self._count_before(evening.start - PAUSE / 2) + 1, self._count_before(evening.end + PAUSE / 2) + 1)
