"""Search the journal and the pages as one seat.

The index only proposes. What it proposes is read as the seat reads it, and kept if it still matches, so no secret,
aside or word taken back decides what is found, or in what order.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from tablee.engine.model import SOMEONE, Reference
from tablee.engine.notes import Role, explain
from tablee.errors import BadInput
from tablee.locales import LANGUAGES, Text, translate
from tablee.store.search import Wanted
from tablee.table.recall import terms
from tablee.table.recall.characters import names_of
from tablee.table.recall.terms import is_among, leaves_of, sought_in, words_in
from tablee.table.seats.permissions import look_up
from tablee.table.state.journal import Entry, entry_from
from tablee.table.state.ledger import Ledger
from tablee.table.views.sight import PAGE, Card, Sight

LONGEST_QUERY = 200
FOUND_A_PAGE = 30
MOST_CANDIDATES = 2_000
"""Asked of the index at once."""


@dataclass(frozen=True)
class Query:
    words: str = ""
    character: str = ""
    after: int | None = None
    before: int | None = None

    def __post_init__(self) -> None:
        if len(self.words) > LONGEST_QUERY:
            raise BadInput("table.error.query_too_long", limit=LONGEST_QUERY)

    @property
    def is_a_search(self) -> bool:
        return bool(self.words.strip() or self.character)


def _words_of(name: Text) -> set[str]:
    return {word for language in LANGUAGES for word in words_in(translate(name, language))}


def _says(card: Card, sought: list[str]) -> bool:
    """In either language."""
    speaker = (card.author, card.speaker.by) if card.of(Role.SPEECH) else (card.speaker.by,)
    for language in LANGUAGES:
        if sought:
            words = words_in(" ".join([explain(card.notes, language), *(translate(it, language) for it in speaker)]))
            sought = [word for word in sought if not is_among(word, words)]
    return not sought


def _tells_of(card: Card, names: set[str]) -> bool:
    shown = words_in(explain(card.notes, "fr"))
    named = (leaf for note in card.notes for leaf in leaves_of(note) if isinstance(leaf, str) and leaf in names)
    speaks = bool(card.of(Role.SPEECH)) and card.author in names
    return speaks or any(words_in(name) <= shown for name in named)


class Recall:
    def __init__(self, ledger: Ledger, sight: Sight) -> None:
        self.sight = sight
        self.ledger = ledger
        self._table = ledger.campaign.id
        self._index = ledger.records.index(self._table)

    def page(self, query: Query) -> list[Card]:
        """Oldest first: the first entries `after` one or, failing that, the last ones."""
        latest_first = query.after is None or query.before is not None
        size = FOUND_A_PAGE if query.is_a_search else PAGE
        return sorted(islice(self.steps(query, latest_first=latest_first), size), key=lambda card: card.seq)

    def steps(self, query: Query, *, latest_first: bool = True) -> Iterator[Card]:
        end = self.ledger.seq + 1
        among = range(min(query.after or 0, end) + 1, end if query.before is None else min(query.before, end))
        if not query.is_a_search:
            entries = self.ledger.backward(among.stop) if latest_first else self.ledger.onward(among.start - 1)
            return self.sight.steps(takewhile(lambda entry: entry.seq in among, entries))
        sought, names = sought_in(query.words), self._names(query.character)
        if not (sought or names):
            return iter(())
        steps = self.sight.steps(self._proposed(self._wanted(sought, names), among, latest_first=latest_first))
        return (step for step in steps if _says(step, sought) and (not names or _tells_of(step, names)))

    def _names(self, character: str) -> set[str]:
        return names_of(look_up(character, Reference(SOMEONE), self.ledger), self.ledger) if character else set()

    def _wanted(self, sought: list[str], names: set[str]) -> Wanted:
        messages = self._index.progress().messages
        seats = {seat: _words_of(name) for seat, name in self.sight.seats.items()}
        groups = [
            terms.for_a_word(word, messages, (seat for seat, name in seats.items() if is_among(word, name)))
            for word in sought
        ]
        return terms.for_a_seat(self._table, self.sight.seat, [*groups, terms.for_names(names)] if names else groups)

    def _proposed(self, wanted: Wanted, among: range, *, latest_first: bool) -> Iterator[Entry]:
        most = FOUND_A_PAGE + 2
        while among:
            seqs = self._index.entries(wanted, among, most, latest_first=latest_first)
            stored = self.ledger.records.entries_numbered(self._table, seqs)
            yield from map(entry_from, sorted(stored, reverse=latest_first))
            if len(seqs) < most:
                return
            among = range(among.start, seqs[-1]) if latest_first else range(seqs[-1] + 1, among.stop)
            most = min(4 * most, MOST_CANDIDATES)

    def documents(self, words: Iterable[str]) -> list[str]:
        """Those that this seat reads, and that may hold these words. Some may only do so in what it does not read."""
        found = self._index.documents(terms.for_texts(self._table, words))
        return [id for id in self.sight.documents if id in found] if found else []
