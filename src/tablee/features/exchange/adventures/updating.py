"""Bring a thing that a table already has up to date with an adventure, and keep what play has made of it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from tablee.engine.documents import Document, Someone
from tablee.engine.game import Game
from tablee.engine.maps.documents import Map, Token
from tablee.engine.play import State
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.engine.written import Written
from tablee.features.exchange.adventures.contents import as_prepared, cut_loose, own_parts
from tablee.table.state.handouts import Illustration
from tablee.table.state.links import Links


@dataclass(frozen=True)
class Updater:
    state: State
    game: Game
    ids: Container[str]
    """Those of the adventure's documents."""

    def _as_exported(self, document: Document) -> Document | None:
        prepared = as_prepared(document, self.game)
        return prepared and cut_loose(prepared, self.state, self.ids)

    def _merged(self, brought: Document) -> Document:
        """Only what an export of the table's own would have otherwise: wounds, or who was shown it, stay."""
        own = self.state.get(brought.id)
        exported = own and self._as_exported(own)
        if not (own and exported):
            return own or brought
        if isinstance(own, Token) and isinstance(map := self.state.get(own.map), Map) and map.shown:
            return own
        changes = {name: value for name, value in brought if value != getattr(exported, name)}
        if isinstance(own, Someone) and own.presence not in IN_THE_LIBRARY:
            changes.pop("presence", None)
        return own.edited(**changes) if changes else own

    def _is_dropped(self, part: Document) -> bool:
        """Notes and pictures that the GM has added stay, and so does whoever is in play."""
        if isinstance(part, Someone):
            return part.presence in IN_THE_LIBRARY
        if isinstance(part, Written | Illustration | Links):
            return False
        if isinstance(part, Token) and isinstance(map := self.state.get(part.map), Map) and map.shown:
            return False
        return self._as_exported(part) is not None

    def _dropped(self, thing: str) -> Iterator[str]:
        gone: set[str | None] = set()
        for part in own_parts(self.state, thing):
            if part.id not in self.ids and (part.part_of in gone or self._is_dropped(part)):
                gone.add(part.id)
                yield part.id

    def writes(self, documents: Sequence[Document]) -> dict[str, Document | None]:
        """For a thing, followed by its parts."""
        merged = {each.id: each for each in map(self._merged, documents) if each != self.state.get(each.id)}
        return {**merged, **dict.fromkeys(self._dropped(documents[0].id))}
