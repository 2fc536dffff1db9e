"""One page of the whole journal, as actions rather than as their steps."""

from dataclasses import dataclass, replace
from itertools import islice

from tablee.table.recall.searching import Query, Recall
from tablee.table.views.sight import Card

CARDS_A_PAGE = 30
CARDS_BEFORE = 3
"""Shown above the one that is read in its context."""


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    """Oldest first."""
    older: int | None
    """The entry that the page before this one ends before, if there is one."""
    newer: int | None


def _steps(recall: Recall, query: Query, most: int, *, latest_first: bool) -> list[Card]:
    """An action is found by any of its steps, and otherwise listed where it began."""
    steps = recall.steps(query, latest_first=latest_first)
    listed = (step for step in steps if step.has_card and (query.is_a_search or step.seq == step.root or step.revealed))
    return list(islice(listed, most))


def start_of_context(recall: Recall, seq: int) -> int:
    """What to read `after`, to see an entry with a few of those that led to it."""
    earlier = _steps(recall, Query(before=seq), CARDS_BEFORE, latest_first=True)
    return (earlier[-1].seq if earlier else seq) - 1


def page_of(recall: Recall, query: Query, after: int | None, before: int | None) -> Page:
    """Of those that `query` finds: the first `after` an entry, or the last, `before` one if it is given."""
    onward = after is not None
    bounds = replace(query, after=after) if onward else replace(query, before=before or query.before)
    steps = sorted(_steps(recall, bounds, CARDS_A_PAGE, latest_first=not onward), key=lambda step: step.seq)
    if not steps:
        return Page([], None, None)
    first, last = steps[0].seq, steps[-1].seq
    has_older = _steps(recall, replace(query, before=first), 1, latest_first=True)
    has_newer = (onward or before) and _steps(recall, replace(query, after=last), 1, latest_first=False)
    roots = dict.fromkeys(step.root for step in steps)
    # It is only read here: the live journal has the buttons.
    cards = [replace(recall.sight.card(root), may_undo=False, may_reveal=False) for root in roots]
    return Page(cards, first if has_older else None, last if has_newer else None)
