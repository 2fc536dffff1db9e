"""A table with a rule's writes laid over it, so that running a rule copies nothing."""

from tablee.engine.documents import D, Document
from tablee.engine.play import State, find
from tablee.engine.read_tracking import all_of, every_of


class Overlay:
    def __init__(self, state: State, writes: dict[str, Document | None] | None = None) -> None:
        self._state = state
        self.writes = writes or {}
        """By id. None is a removal."""

    def get(self, kind: type[D], id: str) -> D:
        return find(self.writes if id in self.writes else self._state, kind, id)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        found = all_of(self._state, kind)
        if not self._has_written(kind):
            return found
        ids = {document.id for document in found}
        # Someone who comes on stage takes their place in the table's order.
        if any(isinstance(new, kind) and id not in ids and id in self._state for id, new in self.writes.items()):
            found = every_of(self._state, kind)
        return tuple(document for document in self._written_over(found, kind) if document.listed)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        found = every_of(self._state, kind)
        return self._written_over(found, kind) if self._has_written(kind) else found

    def _has_written(self, kind: type[D]) -> bool:
        return any(isinstance(new or self._state.get(id), kind) for id, new in self.writes.items())

    def find(self, kind: type[D], id: str) -> D | None:
        document = self.writes[id] if id in self.writes else self._state.get(id)
        return document if isinstance(document, kind) else None

    def _written_over(self, found: tuple[D, ...], kind: type[D]) -> tuple[D, ...]:
        now = {document.id: document for document in found}
        for id, written in self.writes.items():
            if isinstance(written, kind):
                now[id] = written
            else:
                now.pop(id, None)
        return tuple(now.values())
