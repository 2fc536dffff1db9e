"""A table with a rule's writes laid over it, so that running a rule copies nothing."""

from tablee.engine.documents import D, Document
from tablee.engine.play import State, find
from tablee.engine.read_tracking import all_of


class Overlay:
    def __init__(self, state: State, writes: dict[str, Document | None] | None = None) -> None:
        self._state = state
        self.writes = writes or {}
        """By id. None is a removal."""

    def get(self, kind: type[D], id: str) -> D:
        return find(self.writes if id in self.writes else self._state, kind, id)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        found = all_of(self._state, kind)
        if not self.writes:
            return found
        now = {document.id: document for document in found}
        for id, written in self.writes.items():
            if isinstance(written, kind):
                now[id] = written
            else:
                now.pop(id, None)
        return tuple(now.values())
