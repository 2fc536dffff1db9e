"""The names that a character has gone by, since the journal tells of it by the name that it had."""

from collections.abc import Iterator
from functools import cache

from tablee.engine.documents import Someone
from tablee.table.state.ledger import Ledger


def names_of(id: str, ledger: Ledger) -> set[str]:
    """Those that this seat could know it by. Names seldom change, so its revisions are bisected."""
    table, seqs = ledger.campaign.id, ledger.records.entries_changing(ledger.campaign.id, id)

    @cache
    def name_at(index: int) -> str:
        changes = (change for change in ledger.records.changes(table, [seqs[index]]) if change.after.id == id)
        then = ledger.document(next(changes).after)
        return then.name if isinstance(then, Someone) and then.known_to(ledger.seat) else ""

    def between(first: int, last: int) -> Iterator[str]:
        if name_at(first) == name_at(last) or last - first <= 1:
            yield from (name_at(first), name_at(last))
        else:
            yield from between(first, middle := (first + last) // 2)
            yield from between(middle, last)

    return set(between(0, len(seqs) - 1)) - {""}
