"""The interpreter for trials: rules change a copy of the table, and nothing is taped, told or awaited."""

from collections.abc import Callable
from typing import Any

from tablee.dice import Draw
from tablee.engine.documents import GM, D, Document, SeatId
from tablee.engine.notes import Note
from tablee.engine.play import Amount, Args, Play, Question, Rule, Standing, State, T, find, within_bounds
from tablee.errors import Refusal, TableeError
from tablee.locales import Message


class Sandbox:
    """A recurring question is answered "always", unless seats start at "never". Others take their default."""

    seat = GM

    def __init__(self, state: State, draw: Draw) -> None:
        self._state = dict(state)
        self._draw = draw
        self._added = 0
        self._ids: dict[type[Document], list[str]] = {}
        self._lists: dict[type[Document], tuple[Any, ...]] = {}
        self._listed_in: dict[str, list[type[Document]]] = {}

    def run(self, rule: Rule[T]) -> T:
        """As at a table, an action that is refused changes nothing."""
        before = self._state.copy()
        try:
            with within_bounds():
                return rule(self)
        except TableeError:
            self._state = before
            self._forget_lists()
            raise

    def roll(self, why: Message, sides: int, count: int = 1, *, by: SeatId, summed: bool = False) -> tuple[int, ...]:
        return self._draw(sides, count)

    def explode(self, why: Message, sides: int, *, by: SeatId) -> int:
        total = 0
        while total % sides == 0:
            total += self._draw(sides, 1)[0]
        return total

    def ask(self, seat: SeatId, question: Question[T]) -> T:
        if len(question.options) == 1:
            return question.options[0].value
        if question.topic and question.topic.standing is not Standing.NEVER and question.always is not None:
            return question.always
        return question.default

    def ask_amount(self, seat: SeatId, prompt: Message, amount: Amount) -> int:
        return amount.default

    def get(self, kind: type[D], id: str) -> D:
        return find(self._state, kind, id)

    def find(self, kind: type[D], id: str) -> D | None:
        document = self._state.get(id)
        return document if isinstance(document, kind) else None

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return tuple(document for document in self.every(kind) if document.listed)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        # Rules list the same few kinds at every step, so each list is kept until one of its documents changes.
        listed = self._lists.get(kind)
        if listed is None:
            if kind not in self._ids:
                self._ids[kind] = [id for id, document in self._state.items() if kind in type(document).__mro__]
                for id in self._ids[kind]:
                    self._listed_in.setdefault(id, []).append(kind)
            listed = self._lists[kind] = tuple(map(self._state.__getitem__, self._ids[kind]))
        return listed

    def _forget_lists(self) -> None:
        self._ids, self._lists, self._listed_in = {}, {}, {}

    def add(self, document: D) -> D:
        self._added += 1
        added = document.edited(id=document.id or f"new-{self._added}")
        self._state[added.id] = added
        self._forget_lists()
        return added

    def change(self, document: D, edit: Callable[[D], D]) -> tuple[D, D]:
        before = find(self._state, type(document), document.id)
        after = self._state[document.id] = edit(before)
        for kind in self._listed_in.get(document.id, ()):
            self._lists.pop(kind, None)
        return before, after

    def remove(self, document: Document) -> None:
        self._state.pop(document.id, None)
        self._forget_lists()

    def say(self, note: Note) -> None:
        pass

    def forbid(self, reason: Message) -> None:
        raise Refusal(reason.key, **dict(reason.args))

    def conclude(self, outcome: object) -> None:
        pass

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        return rule(self, *args)
