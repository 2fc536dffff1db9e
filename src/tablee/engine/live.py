"""The live interpreter: tape each step, and stop when the rule must wait for someone.

An answer runs the rule again from its start. Dice and answers come from the tape, and each stretch reads the table as
it was when that stretch first ran, so an announced total never shifts; new steps see the table as it is now.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count as counter
from typing import Any, Generic, Protocol, TypeAlias

from tablee.engine.documents import GM, D, Document, SeatId
from tablee.engine.model import Model
from tablee.engine.notes import Note, Role
from tablee.engine.overlay import Overlay
from tablee.engine.play import Amount, Args, Option, Play, Question, Rule, State, T, within_bounds
from tablee.errors import Conflict, Refusal
from tablee.locales import Message, msg

Answered: TypeAlias = str | int | tuple[int, ...]
"""An option's key, a number, or faces."""


class Step(Model):
    """One taped step. `what` says what was asked for, so that a changed rule is noticed."""

    what: str
    value: str
    at: int | None = None
    """For an answer that was waited for, the moment when it came."""


@dataclass(frozen=True)
class Replay:
    """What an action has already done. It ends with a new answer, or else the whole action is done afresh."""

    tape: Sequence[Step]
    began: int
    table_at: Callable[[int], State]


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


class DiceAndAnswers(Protocol):
    """Where dice and answers come from. None means that the rule must wait."""

    def roll(self, sides: int, count: int, by: SeatId) -> tuple[int, ...] | None: ...

    def answer(self, seat: SeatId, question: Question[T]) -> Option[T] | None: ...

    def amount(self, seat: SeatId, amount: Amount) -> int | None: ...


class Pausing:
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

    steps: list[Step | tuple[str, object]] = field(default_factory=list)
    """New ones are kept as they happened, since most runs end and never need their tape."""
    notes: list[Note] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    writes: dict[str, Document | None] = field(default_factory=dict)
    result: T | None = None
    wait: Wait | None = None

    @property
    def tape(self) -> tuple[Step, ...]:
        return tuple(
            step if isinstance(step, Step) else Step(what=step[0], value=json.dumps(step[1])) for step in self.steps
        )


class TapeMismatch(Conflict):
    def __init__(self) -> None:
        super().__init__("table.error.outdated_flow")


class _Paused(Exception):
    pass


def reply(what: str, value: Answered) -> Step:
    """The step that answers a `Wait`."""
    return Step(what=what, value=json.dumps(value))


class Live:
    def __init__(
        self,
        state: State,
        supplier: DiceAndAnswers,
        *,
        seat: SeatId = GM,
        force: bool = False,
        new_id: Callable[[], str] | None = None,
        replay: Replay | None = None,
    ) -> None:
        self.seat = seat
        self._supplier = supplier
        self._force = force
        self._new_id = new_id or map("new-{}".format, counter(len(state))).__next__
        self._now = Overlay(state)
        self._replay = replay
        self._then = Overlay(replay.table_at(replay.began)) if replay else None
        self._tape = replay.tape if replay else ()
        self._cursor = 0
        self._afresh = replay is not None and (not self._tape or self._tape[-1].at is None)
        self.so_far: Run[Any] = Run(list(self._tape), writes=self._now.writes)

    def run(self, rule: Rule[T]) -> Run[T]:
        try:
            with within_bounds():
                self.so_far.result = rule(self)
        except _Paused:
            return self.so_far
        if self._cursor < len(self._tape):
            raise TapeMismatch
        return self.so_far

    @property
    def replaying(self) -> bool:
        return self._then is not None

    @property
    def _is_new(self) -> bool:
        """Whether what the rule does at this point reaches the table."""
        return self._afresh or not self.replaying

    def _step(self, what: str, perform: Callable[[], object] = lambda: None) -> Any:
        if self._replay is None or self._then is None:
            self.so_far.steps.append((what, value := perform()))
            return value
        if self._cursor == len(self._tape) or (step := self._tape[self._cursor]).what != what:
            raise TapeMismatch
        self._cursor += 1
        if step.at is not None:
            self._then = Overlay(self._replay.table_at(step.at)) if self._cursor < len(self._tape) else None
        return json.loads(step.value)

    def _pause(self, wait: Wait) -> _Paused:
        self.so_far.wait = wait
        return _Paused()

    def _written_to(self) -> list[Overlay]:
        return [table for table in (self._then, self._now if self._is_new else None) if table]

    def roll(self, why: Message, sides: int, count: int = 1, *, by: SeatId, summed: bool = False) -> tuple[int, ...]:
        what = f"roll {count}d{sides} {why.key}"

        def throw() -> tuple[int, ...]:
            faces = self._supplier.roll(sides, count, by)
            if faces is None:
                raise self._pause(Wait(by, what, why, sides=sides, count=count))
            self.so_far.throws.append(Throw(by=by, sides=sides, faces=faces))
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
            option = self._supplier.answer(seat, question)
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
            value = self._supplier.amount(seat, amount)
            if value is None:
                raise self._pause(Wait(seat, what, prompt, amount=amount))
            return value

        return amount.low if amount.low == amount.high else int(self._step(what, choose))

    def get(self, kind: type[D], id: str) -> D:
        return (self._then or self._now).get(kind, id)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return (self._then or self._now).all(kind)

    def find(self, kind: type[D], id: str) -> D | None:
        return (self._then or self._now).find(kind, id)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        return (self._then or self._now).every(kind)

    def add(self, document: D) -> D:
        added = document.edited(id=self._step(f"add {document.kind}", lambda: document.id or self._new_id()))
        for table in self._written_to():
            table.writes[added.id] = added
        return added

    def change(self, document: D, edit: Callable[[D], D]) -> tuple[D, D]:
        self._step(f"change {document.id}")
        for table in self._written_to():
            before = table.get(type(document), document.id)
            after = table.writes[document.id] = edit(before)
        return before, after

    def remove(self, document: Document) -> None:
        self._step(f"remove {document.id}")
        for table in self._written_to():
            table.writes[document.id] = None

    def say(self, note: Note) -> None:
        # Notes are not taped, so rewording a rule never strands a waiting action.
        if self._is_new:
            self.so_far.notes.append(note)

    def forbid(self, reason: Message) -> None:
        if not (self._force or self.replaying):
            raise Refusal(reason.key, **dict(reason.args))
        self.say(Note(msg("table.overruled"), Role.REMINDER))
        self.say(Note(reason, audience=(self.seat,)))

    def conclude(self, outcome: object) -> None:
        pass

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        return rule(self, *args)
