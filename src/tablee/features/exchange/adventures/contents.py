"""What goes into an adventure, and in what state: as it was prepared, with no trace of players or of play."""

import json
import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from tablee.engine.documents import GM, Document, Named, Sheet, Someone, dump
from tablee.engine.game import Game
from tablee.engine.indexed import Indexed
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.play import State
from tablee.engine.staging import PreparedScene
from tablee.engine.written import Written
from tablee.features.random_tables.documents import RandomTable
from tablee.plugin.things import kind_of
from tablee.table.state.copies import unplayed
from tablee.table.state.filing import Filing, parts_of
from tablee.table.state.handouts import Handout
from tablee.table.state.links import Links, thing_behind

RANDOM_ID = re.compile("[0-9a-f]{10}")
_QUOTED_ID = re.compile(f'"({RANDOM_ID.pattern})\\\\?"')


def is_content(document: Document, game: Game) -> bool:
    """Whether it is one of the things that packs hold, such as a race or a weapon. A table has one of each name."""
    shelved = any(isinstance(document, shelf.model) for shelf in game.shelves)
    return shelved and isinstance(document, Named) and not isinstance(document, Someone)


def is_ready_made(document: Document) -> bool:
    """Whether it is a character on offer, which no player has taken yet."""
    return isinstance(document, Sheet) and document.offered and document.owner == GM and not document.npc


def is_played(document: Document) -> bool:
    return isinstance(document, Someone) and of_the_party(document) and not is_ready_made(document)


def travels(thing: Document, game: Game) -> bool:
    """Whether it is a thing in its own right, and the GM's to give."""
    if thing.part_of or is_played(thing):
        return False
    if isinstance(thing, Handout) and thing.owner != GM:
        return False
    return kind_of(thing, game) is not None or is_content(thing, game)


def own_parts(state: State, thing: str) -> list[Document]:
    """Its place in the library is written apart."""
    return [part for part in parts_of(state, [thing]) if not isinstance(part, Filing)]


def as_prepared(document: Document, game: Game) -> Document | None:
    prepared = unplayed(document)
    if prepared and is_ready_made(document):
        prepared = prepared.edited(offered=True)
    if isinstance(prepared, Someone):
        return game.staging.fresh(prepared)
    return prepared.edited(hidden=True) if isinstance(prepared, Named) else prepared


def _pruned(value: Any, is_foreign: Callable[[object], bool]) -> Any:
    if isinstance(value, dict):
        return {key: _pruned(item, is_foreign) for key, item in value.items() if not is_foreign(item)}
    if isinstance(value, list):
        rows = ((item, item.values() if isinstance(item, dict) else [item]) for item in value)
        return [_pruned(item, is_foreign) for item, fields in rows if not any(map(is_foreign, fields))]
    return value


def cut_loose(document: Document, state: State, kept: Container[str]) -> Document | None:
    """Without what names a document that stays behind. None if it is nothing without, as a player's token."""
    body = dump(document)
    foreign = {id for id in _QUOTED_ID.findall(body) if id in state and id not in kept}
    if not foreign:
        return document
    fields = _pruned(json.loads(body), lambda value: isinstance(value, str) and value in foreign)
    try:
        loose = type(document).model_validate(fields)
    except ValidationError:
        return None
    return None if isinstance(loose, Links) and not (loose.pins or loose.embeds) else loose


def _used_by(document: Document, state: Indexed) -> Iterator[Document | None]:
    """The links of pages and notes are not followed: they would lead to the whole campaign, secrets and all."""
    if not isinstance(document, Links):
        yield from map(state.get, _QUOTED_ID.findall(dump(document)))
    if isinstance(document, Sheet):
        yield from document.content_in(state)
    if isinstance(document, PreparedScene | RandomTable) and isinstance(document, Written):
        yield from (thing_behind(state, key, document) for key in sorted(document.targets))


def _stays_in_its_folder(thing: Document) -> bool:
    return isinstance(thing, PreparedScene) or is_ready_made(thing)


def gathered(things: Sequence[Document], state: Indexed, game: Game) -> dict[str, list[Document]]:
    """These things and all that they use but scenes and the party. By id, each as it travels, followed by its parts."""
    found: dict[str, list[Document]] = {}
    queue = list(things)
    met = {thing.id for thing in queue}
    for thing in queue:
        documents = [as_prepared(each, game) for each in (thing, *own_parts(state, thing.id))]
        found[thing.id] = [each for each in documents if each]
        for used in (used for each in found[thing.id] for used in _used_by(each, state)):
            if used and used.id not in met and travels(used, game) and not _stays_in_its_folder(used):
                met.add(used.id)
                queue.append(used)
    kept = {each.id for documents in found.values() for each in documents}
    loose = {id: [cut_loose(each, state, kept) for each in documents] for id, documents in found.items()}
    return {id: list(filter(None, documents)) for id, documents in loose.items() if documents[:1] and documents[0]}
