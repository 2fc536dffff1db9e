"""A long list of people, cut down to those who matter now."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tablee.engine.documents import Glance, Sheet
from tablee.names import fold

LONGEST_WHOLE = 12
FIRST, NEWEST = 4, 8
"""In NPCs who only stand by."""

Listed = Glance | Sheet


@dataclass(frozen=True)
class Shortlist:
    name: str
    """Names its picks and its search field on the page."""
    shown: Sequence[Listed]
    total: int
    """How many there are to show."""
    long: bool
    """It can be searched, unfolded and folded."""
    unfolded: bool


def shortlisted(
    name: str, people: Sequence[Listed], *, needed: Collection[str | None], search: str, unfolded: bool
) -> Shortlist:
    def bystanders(among: Sequence[Listed]) -> list[str]:
        return [each.id for each in among if each.npc and each.id not in needed]

    if len(bystanders(people)) <= LONGEST_WHOLE:
        return Shortlist(name, people, len(people), long=False, unfolded=False)
    wanted = fold(search)
    found = [each for each in people if wanted in fold(each.name)] if wanted else people
    others = bystanders(found)
    left_out = set() if unfolded or len(others) <= LONGEST_WHOLE else set(others[FIRST:-NEWEST])
    shown = [each for each in found if each.id not in left_out]
    return Shortlist(name, shown, len(found), long=True, unfolded=unfolded)
