"""The names that are offered as a link is typed."""

import heapq
from collections import Counter
from dataclasses import dataclass

from tablee.locales import Text, msg
from tablee.names import fold, name_key
from tablee.plugin.things import kind_of
from tablee.table.state.filing import folder_of, path_of
from tablee.table.views.reader import Mention
from tablee.table.views.sight import Sight

MOST_OFFERS = 8


@dataclass(frozen=True)
class Offer:
    name: str
    typed: str
    """What goes between the brackets."""
    about: Text


def _offer(sight: Sight, thing: Mention, *, has_namesake: bool) -> Offer:
    folder = path_of(sight.documents, folder_of(sight.documents, thing.id))
    document = sight.documents.get(thing.id)
    kind = kind_of(document, sight.game) if document else None
    what = msg(kind.label_key) if kind else ""
    if has_namesake and sight.is_gm:
        return Offer(thing.name, f"{folder}/{thing.name}|{thing.name}", folder or what)
    return Offer(thing.name, thing.name, what)


def offers(sight: Sight, typed: str) -> list[Offer]:
    """Those that begin with what is typed come first, then the latest made."""
    things = [thing for thing in sight.reader.things() if not set("[]|#") & set(thing.name)]
    begun = fold(typed)
    found = (thing for thing in reversed(things) if all(word in fold(thing.name) for word in begun.split()))
    best = heapq.nsmallest(MOST_OFFERS, found, key=lambda thing: not fold(thing.name).startswith(begun))
    bearers = Counter(name_key(thing.name) for thing in things)
    return [_offer(sight, thing, has_namesake=bearers[name_key(thing.name)] > 1) for thing in best]
