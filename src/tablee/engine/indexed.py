"""A table's documents with their lists and indexes, which pass from one moment to the next."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from tablee.engine.documents import D, Document

KeysOf: TypeAlias = Callable[[Document], frozenset[Hashable]]
"""What a document is to be found by. Indexes are kept by function, so it is no lambda."""
_Fits: TypeAlias = Callable[[type[Document]], bool]
_Index: TypeAlias = dict[Hashable, frozenset[str]]


class Indexed(dict[str, Document]):
    """Documents that are never changed, so that each list of them is made once. Lists keep the table's order."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        super().__init__(documents)
        self.places = {id: place for place, id in enumerate(self)}
        """They rise with the order, and may leave gaps."""
        self._by_type: dict[type[Document], dict[str, Document]] = {}
        for id, document in self.items():
            self._by_type.setdefault(type(document), {})[id] = document
        self._lists: dict[Hashable, tuple[_Fits, tuple[Any, ...]]] = {}
        self._indexes: dict[KeysOf, _Index] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Indexed, (dict(self),)

    def changed(self, writes: Mapping[str, Document | None]) -> "Indexed":
        """With these written, new ones last. It keeps the lists and indexes that they leave alone."""
        after = Indexed({})
        after.update(self)
        after.places = self.places.copy()
        types = {type(each) for id, new in writes.items() for each in (self.get(id), new) if each}
        after._by_type = self._by_type | {kind: dict(self._by_type.get(kind, {})) for kind in types}
        for id, new in writes.items():
            after._write(id, new)
        # Copied first, since another thread may be adding to them.
        after._lists = {key: kept for key, kept in self._lists.copy().items() if not any(map(kept[0], types))}
        indexes = self._indexes.copy().items()
        after._indexes = {keys_of: self._reindexed(index, keys_of, writes) for keys_of, index in indexes}
        return after

    def _write(self, id: str, new: Document | None) -> None:
        if old := self.get(id):
            del self._by_type[type(old)][id]
        if new is None:
            self.pop(id, None)
            self.places.pop(id, None)
            return
        self.places.setdefault(id, next(reversed(self.places.values()), -1) + 1)
        self[id] = self._by_type[type(new)][id] = new

    def _reindexed(self, index: _Index, keys_of: KeysOf, writes: Mapping[str, Document | None]) -> _Index:
        moved: dict[Hashable, set[str]] = {}
        for id, new in writes.items():
            old_keys, new_keys = (keys_of(each) if each else frozenset() for each in (self.get(id), new))
            for key in old_keys ^ new_keys:
                moved.setdefault(key, set()).add(id)
        return index | {key: index.get(key, frozenset()) ^ ids for key, ids in moved.items()} if moved else index

    def _in_order(self, ids: Iterable[str]) -> tuple[Document, ...]:
        return tuple(map(self.__getitem__, sorted(ids, key=self.places.__getitem__)))

    def _ids(self, fits: _Fits) -> list[str]:
        return [id for kind, documents in self._by_type.items() if fits(kind) for id in documents]

    def _list(self, key: Hashable, fits: _Fits, *, listed: bool) -> tuple[Any, ...]:
        if (key, listed) not in self._lists:
            ids = (id for id in self._ids(fits) if not listed or self[id].listed)
            self._lists[key, listed] = fits, self._in_order(ids)
        return self._lists[key, listed][1]

    def every(self, kind: type[D]) -> tuple[D, ...]:
        return self._list(kind, lambda each: issubclass(each, kind), listed=False)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return self._list(kind, lambda each: issubclass(each, kind), listed=True)

    def of_kind(self, kind: str) -> tuple[Document, ...]:
        return self._list(kind, lambda each: each.kind == kind, listed=True)

    def of_kinds(self, kinds: frozenset[str]) -> tuple[Document, ...]:
        """Listed or not."""
        return self._list(kinds, lambda each: each.kind in kinds, listed=False)

    def having(self, keys_of: KeysOf, key: Hashable) -> tuple[Document, ...]:
        """Those that have this key, listed or not. After the first time, it costs what it finds."""
        if keys_of not in self._indexes:
            self._indexes[keys_of] = Indexed({})._reindexed({}, keys_of, self)
        return self._in_order(self._indexes[keys_of].get(key, ()))

    def only(self, kinds: tuple[type[Document], ...]) -> "Indexed":
        ids = sorted(self._ids(lambda each: issubclass(each, kinds)), key=self.places.__getitem__)
        return Indexed({id: self[id] for id in ids})
