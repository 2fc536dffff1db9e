"""Know which documents a drawing or a calculation has read, so that it is redone only when one of them changes."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablee.engine.documents import D, Document


class Watched(Mapping[str, Document]):
    """Walking its values reads them all, which is always safe; `all` reads only one kind."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._by_kind: dict[type[Document], dict[str, Any]] = {}
        self.read: set[str] = set()

    def __getitem__(self, id: str) -> Document:
        self.read.add(id)
        return self._documents[id]

    def __contains__(self, id: object) -> bool:
        # Not a reading: a document that comes or goes has everything redone.
        return id in self._documents

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        if (found := self._by_kind.get(kind)) is None:
            found = self._by_kind[kind] = {id: each for id, each in self._documents.items() if isinstance(each, kind)}
        self.read.update(found)
        return tuple(found.values())


def all_of(state: Mapping[str, Document], kind: type[D]) -> tuple[D, ...]:
    return state.all(kind) if isinstance(state, Watched) else tuple(d for d in state.values() if isinstance(d, kind))
