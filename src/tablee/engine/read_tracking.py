"""Know what a drawing or a calculation has read, so that it is redone only when that changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, ItemsView, Iterator, Mapping, ValuesView
from typing import Any, TypeAlias, TypeVar

from tablee.engine.documents import D, Document

T = TypeVar("T")


class Indexed(dict[str, Document]):
    """Documents that are never changed, so that each list of them is made once. Lists keep the table's order."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        super().__init__(documents)
        self._places: dict[type[Document], list[int]] = defaultdict(list)
        for place, document in enumerate(self.values()):
            self._places[type(document)].append(place)
        self._lists: dict[Hashable, tuple[Any, ...]] = {}

    def _listed(self, key: Hashable, fits: Callable[[type[Document]], bool]) -> tuple[Any, ...]:
        if key not in self._lists:
            places = sorted(place for kind, places in self._places.items() if fits(kind) for place in places)
            documents = list(self.values())
            self._lists[key] = tuple(documents[place] for place in places)
        return self._lists[key]

    def every(self, kind: type[D]) -> tuple[D, ...]:
        return self._listed(("every", kind), lambda each: issubclass(each, kind))

    def all(self, kind: type[D]) -> tuple[D, ...]:
        if kind not in self._lists:
            self._lists[kind] = tuple(each for each in self.every(kind) if each.listed)
        return self._lists[kind]

    def of_kind(self, kind: str) -> tuple[Document, ...]:
        return tuple(each for each in self._listed(kind, lambda each: each.kind == kind) if each.listed)

    def only(self, kinds: tuple[type[Document], ...]) -> "Indexed":
        wanted = {each for each in self._places if issubclass(each, kinds)}
        return Indexed({id: document for id, document in self.items() if type(document) in wanted})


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


def all_of(state: Mapping[str, Document], kind: type[D]) -> tuple[D, ...]:
    if isinstance(state, Indexed | Watched):
        return state.all(kind)
    return tuple(document for document in every_of(state, kind) if document.listed)


def every_of(state: Mapping[str, Document], kind: type[D]) -> tuple[D, ...]:
    """Those that are not `listed` too."""
    if isinstance(state, Indexed | Watched):
        return state.every(kind)
    return tuple(document for document in state.values() if isinstance(document, kind))
