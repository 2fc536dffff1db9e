"""Know what a drawing or a calculation has read, so that it is redone only when that changes."""

from collections.abc import Callable, Hashable, ItemsView, Iterator, Mapping, ValuesView
from typing import TypeAlias, TypeVar

from tablee.engine.documents import D, Document
from tablee.engine.indexed import Indexed, KeysOf

__all__ = ["Answers", "Indexed", "Watched", "all_of", "every_of", "ids_asked_for", "still_true"]

T = TypeVar("T")


Answers: TypeAlias = dict[tuple[Callable[..., object], tuple[Hashable, ...]], object]
"""What each function gave, called on one source with these further arguments."""


def still_true(answers: Answers, source: object) -> bool:
    """Whether another source gives the same answers."""
    for (ask, arguments), then in answers.items():
        now = ask(source, *arguments)
        if now is not then and now != then:
            return False
    return True


class Watched(Mapping[str, Document]):
    """Walking its values reads them all, which is always safe; `all` reads only one kind."""

    def __init__(self, documents: Indexed) -> None:
        self._documents = documents
        self.read: Answers = {}

    def _ask(self, ask: Callable[..., T], *arguments: Hashable) -> T:
        answer = ask(self._documents, *arguments)
        self.read[ask, arguments] = answer
        return answer

    def __getitem__(self, id: str) -> Document:
        self._ask(Indexed.get, id)
        return self._documents[id]

    def __contains__(self, id: object) -> bool:
        return self._ask(Indexed.__contains__, id)

    def __iter__(self) -> Iterator[str]:
        self._ask(tuple)
        return iter(self._documents)

    def __len__(self) -> int:
        return self._ask(len)

    def values(self) -> ValuesView[Document]:
        self.every(Document)
        return self._documents.values()

    def items(self) -> ItemsView[str, Document]:
        self.every(Document)
        return self._documents.items()

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return self._ask(Indexed.all, kind)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        return self._ask(Indexed.every, kind)

    def of_kind(self, kind: str) -> tuple[Document, ...]:
        return self._ask(Indexed.of_kind, kind)

    def having(self, keys_of: KeysOf, key: Hashable) -> tuple[Document, ...]:
        return self._ask(Indexed.having, keys_of, key)


def ids_asked_for(answers: Answers) -> list[Hashable] | None:
    """The documents that these answers rest on. None if they rest on a list too."""
    by_id = all(ask in (Indexed.get, Indexed.__contains__) for ask, _ in answers)
    return [arguments[0] for _, arguments in answers] if by_id else None


def all_of(state: Mapping[str, Document], kind: type[D]) -> tuple[D, ...]:
    if isinstance(state, Indexed | Watched):
        return state.all(kind)
    return tuple(document for document in every_of(state, kind) if document.listed)


def every_of(state: Mapping[str, Document], kind: type[D]) -> tuple[D, ...]:
    """Those that are not `listed` too."""
    if isinstance(state, Indexed | Watched):
        return state.every(kind)
    return tuple(document for document in state.values() if isinstance(document, kind))
