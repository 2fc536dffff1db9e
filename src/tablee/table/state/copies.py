"""Copy things with their parts, under new ids."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable

from tablee.engine.documents import GM, Document, Presence, Sheet, Someone, dump
from tablee.engine.maps.documents import Map, Memory
from tablee.table.state.handouts import Handout

# A picture's id is longer, and so is left alone.
_RANDOM_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{10}(?![0-9a-f])")


@runtime_checkable
class Played(Protocol):
    """A document that keeps something of seats or of play."""

    def unplayed(self) -> Document | None:
        """As it was prepared and shown to nobody, or None if it has no place in a copy."""


def unplayed(document: Document) -> Document | None:
    """What a copy or an adventure takes of a document."""
    if isinstance(document, Someone):
        presence = Presence.MODEL if document.presence is Presence.MODEL else Presence.OFF_STAGE
        document = document.edited(presence=presence, hidden=True, in_sight_of=None)
    if isinstance(document, Sheet):
        document = document.edited(owner=GM, offered=False)
    if isinstance(document, Played):
        return document.unplayed()
    if isinstance(document, Handout):
        return document.edited(shown=())
    if isinstance(document, Map):
        return document.edited(shown=0)
    return None if isinstance(document, Memory) else document


def fresh_ids(documents: Iterable[Document], new_id: Callable[[], str]) -> dict[str, str]:
    """A new id for each random one. Parts whose ids embed these need none."""
    return {document.id: new_id() for document in documents if _RANDOM_ID.fullmatch(document.id)}


def remapped(document: Document, ids: Mapping[str, str]) -> Document:
    """With these ids replaced wherever they stand: in its own, in its fields, in the links of its texts."""
    body = _RANDOM_ID.sub(lambda found: ids.get(found[0], found[0]), dump(document))
    return type(document).model_validate_json(body)


def copied(documents: Sequence[Document], new_id: Callable[[], str]) -> tuple[list[Document], dict[str, str]]:
    """Unplayed copies that name each other, and each new id by its old one. Other things are named as before."""
    kept = [each for each in map(unplayed, documents) if each]
    ids = fresh_ids(kept, new_id)
    copies = ((each.id, remapped(each, ids)) for each in kept)
    # A part that is named after nothing that was copied would overwrite its original.
    return [copy for id, copy in copies if copy.id != id], ids
