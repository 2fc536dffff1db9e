"""The live interpreter: tape each step, and stop when the rule must wait for someone.

An answer runs the rule again from its start. The past comes from the tape, reads included, so an
announced total never shifts; new steps see the table as it is now.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count as counter
from typing import Any, Generic, Protocol, TypeAlias, cast

from tablee.engine.documents import GM, D, Document, SeatId, load
from tablee.engine.model import Model
from tablee.engine.notes import Note, Role
from tablee.engine.play import Args, Play, Rule, State, T, find
from tablee.engine.questions import Amount, Option, Question
from tablee.errors import Conflict, Refusal
from tablee.locales import Message, msg

_Packed: TypeAlias = tuple[str, int, str]


class Step(Model):
    """One taped step. `what` says what was asked for, so that a changed rule is noticed."""

    what: str
    value: str


class Throw(Model):
    """Dice as they fell."""

    by: SeatId
    sides: int
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Wait:
    """What a rule stopped for: an answer to `question`, an `amount`, or else `count` real dice."""

    seat: SeatId
    what: str
    prompt: Message
    question: Question[Any] | None = None
    amount: Amount | None = None
    sides: int = 0
    count: int = 0


class Hands(Protocol):
    """Where dice and answers come from. None means that the rule must wait."""

    def roll(self, sides: int, count: int, by: SeatId) -> tuple[int, ...] | None: ...

    def answer(self, seat: SeatId, question: Question[T]) -> Option[T] | None: ...

    def amount(self, seat: SeatId, amount: Amount) -> int | None: ...


class NoHands:
    """Stops a rule at its first new die or question."""

    def roll(self, sides: int, count: int, by: SeatId) -> None:
        return None

    def answer(self, seat: SeatId, question: Question[T]) -> None:
        return None

    def amount(self, seat: SeatId, amount: Amount) -> None:
        return None


@dataclass
class Run(Generic[T]):
    """What a rule did until it ended or had to wait. Notes, throws and writes are the new ones only."""

    steps: list[Step | tuple[str, object]]
    """New ones are kept as they happened, since most runs end and never need their tape."""
    notes: list[Note] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    writes: dict[str, Document | None] = field(default_factory=dict)
    result: T | None = None
    wait: Wait | None = None

    @property
    def tape(self) -> tuple[Step, ...]:
        return tuple(
            step if isinstance(step, Step) else Step(what=step[0], value=json.dumps(step[1], default=_packed))
            for step in self.steps
        )


class TapeMismatch(Conflict):
    def __init__(self) -> None:
        super().__init__("table.error.outdated_flow")


class _Paused(Exception):
    pass


def reply(what: str, value: str | int | Sequence[int]) -> Step:
    """The step that answers a `Wait`: an option's key, a number, or faces."""
    return Step(what=what, value=json.dumps(value))


def _packed(document: Document) -> _Packed:
    return document.kind, document.version, document.model_dump_json()


class Live:
    def __init__(
        self,
        state: State,
        hands: Hands,
        *,
        seat: SeatId = GM,
        tape: Sequence[Step] = (),
        force: bool = False,
        new_id: Callable[[], str] | None = None,
        redo: bool = False,
    ) -> None:
        """`redo` takes dice, answers and reads from the tape, but makes its writes and notes afresh."""
        self.seat = seat
        self._state: dict[str, Document | None] = dict(state)
        self._kinds = {document.kind: type(document) for document in state.values()}
        self._hands = hands
        self._force = force
        self._new_id = new_id or map("new-{}".format, counter(len(state))).__next__
        self._redo = redo
        self._tape = tape
        self._run: Run[Any] = Run(list(tape))
        self._cursor = 0

    def run(self, rule: Rule[T]) -> Run[T]:
        try:
            self._run.result = rule(self)
        except _Paused:
            return self._run
        if self._replaying:
            raise TapeMismatch
        return self._run

    @property
    def _replaying(self) -> bool:
        return self._cursor < len(self._tape)

    def _step(self, what: str, perform: Callable[[], object], *, writes: bool = False) -> Any:
        if not self._replaying:
            self._run.steps.append((what, value := perform()))
            return value
        step = self._tape[self._cursor]
        if step.what != what:
            raise TapeMismatch
        self._cursor += 1
        return perform() if writes and self._redo else json.loads(step.value)

    def _unpacked(self, wanted: type[D], packed: _Packed | D) -> D:
        if isinstance(packed, Document):
            return packed
        # A rule may ask for a base class, such as any game's sheet.
        kind, version, body = packed
        return cast("D", load(self._kinds.get(kind, wanted), version, body))

    def _pause(self, wait: Wait) -> _Paused:
        self._run.wait = wait
        return _Paused()

    def _write(self, id: str, document: Document | None) -> None:
        self._state[id] = self._run.writes[id] = document

    def roll(self, why: Message, sides: int, count: int = 1, *, by: SeatId, summed: bool = False) -> tuple[int, ...]:
        what = f"roll {count}d{sides} {why.key}"

        def throw() -> tuple[int, ...]:
            faces = self._hands.roll(sides, count, by)
            if faces is None:
                raise self._pause(Wait(by, what, why, sides=sides, count=count))
            self._run.throws.append(Throw(by=by, sides=sides, faces=faces))
            return faces

        return tuple(self._step(what, throw)) if count else ()

    def explode(self, why: Message, sides: int, *, by: SeatId) -> int:
        total = 0
        while total % sides == 0:
            total += self.roll(why, sides, by=by)[0]
        return total

    def ask(self, seat: SeatId, question: Question[T]) -> T:
        if len(question.options) == 1:
            return question.options[0].value
        what = f"ask {question.prompt.key}"

        def choose() -> str:
            option = self._hands.answer(seat, question)
            if option is None:
                raise self._pause(Wait(seat, what, question.prompt, question))
            return option.key

        key = self._step(what, choose)
        for option in question.options:
            if option.key == key:
                return option.value
        raise TapeMismatch

    def ask_amount(self, seat: SeatId, prompt: Message, amount: Amount) -> int:
        what = f"amount {prompt.key}"

        def choose() -> int:
            value = self._hands.amount(seat, amount)
            if value is None:
                raise self._pause(Wait(seat, what, prompt, amount=amount))
            return value

        return amount.low if amount.low == amount.high else int(self._step(what, choose))

    def get(self, kind: type[D], id: str) -> D:
        return self._unpacked(kind, self._step(f"get {id}", lambda: find(self._state, kind, id)))

    def all(self, kind: type[D]) -> tuple[D, ...]:
        def read() -> list[D]:
            return [document for document in self._state.values() if isinstance(document, kind)]

        return tuple(self._unpacked(kind, packed) for packed in self._step("all", read))

    def add(self, document: D) -> D:
        def store() -> D:
            added = document.edited(id=document.id or self._new_id())
            self._write(added.id, added)
            return added

        return self._unpacked(type(document), self._step(f"add {document.kind}", store, writes=True))

    def change(self, document: D, edit: Callable[[D], D]) -> tuple[D, D]:
        kind = type(document)

        def apply() -> list[D]:
            current = find(self._state, kind, document.id)
            edited = edit(current)
            self._write(document.id, edited)
            return [current, edited]

        before, after = self._step(f"change {document.id}", apply, writes=True)
        return self._unpacked(kind, before), self._unpacked(kind, after)

    def remove(self, document: Document) -> None:
        self._step(f"remove {document.id}", lambda: self._write(document.id, None), writes=True)

    def say(self, note: Note) -> None:
        # Notes are not taped, so rewording a rule never strands a waiting action.
        if self._redo or not self._replaying:
            self._run.notes.append(note)

    def forbid(self, reason: Message) -> None:
        if not (self._force or self._replaying):
            raise Refusal(reason.key, **dict(reason.args))
        self.say(Note(msg("table.overruled"), Role.REMINDER))
        self.say(Note(reason, audience=(self.seat,)))

    def conclude(self, outcome: object) -> None:
        pass

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        return rule(self, *args)
