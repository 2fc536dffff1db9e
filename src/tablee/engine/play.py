"""What a rule may do, and the questions that it may ask. Everything else it needs is arithmetic."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeAlias, TypeVar, TypeVarTuple

from pydantic import ValidationError

from tablee.engine.documents import D, Document, SeatId
from tablee.engine.model import Term
from tablee.engine.notes import Note
from tablee.errors import BadInput, NotFound
from tablee.locales import Message

T = TypeVar("T")
Args = TypeVarTuple("Args")

State: TypeAlias = Mapping[str, Document]
"""Documents by id, oldest first."""


class Standing(Term, prefix="table.standing"):
    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True)
class Topic:
    """A recurring question, which each seat can answer once and for all. `key` also labels it."""

    key: str
    standing: Standing = Standing.ASK


@dataclass(frozen=True)
class Amount:
    """The bounds of a number that a seat is asked for. Odds and blind rolls assume `default`."""

    low: int
    high: int
    default: int


@dataclass(frozen=True)
class Option(Generic[T]):
    key: str
    label: Message
    value: T


@dataclass(frozen=True)
class Question(Generic[T]):
    prompt: Message
    options: tuple[Option[T], ...]
    """The first one declines: it is what "never" answers."""
    default: T
    """What odds and blind rolls assume."""
    topic: Topic | None = None
    always: T | None = None
    goes_well: Callable[["Play", T], bool] | None = None
    """Gives each option its odds. It must rest only on what the asked seat knows."""

    def option_for(self, value: T | None) -> Option[T]:
        return next(option for option in self.options if option.value == value)


class Finder(Protocol):
    """Whatever documents can be looked up in: a `Play`, or an `Overlay` of some state."""

    def find(self, kind: type[D], id: str) -> D | None: ...

    def all(self, kind: type[D]) -> tuple[D, ...]:
        """Those that are `listed`: nobody off stage, dead, absent or retired."""


class Play(Finder, Protocol):
    """A rule may be run again from its start, so it depends on nothing but this and its arguments."""

    @property
    def seat(self) -> SeatId:
        """Who started the action."""

    def roll(self, why: Message, sides: int, count: int = 1, *, by: SeatId, summed: bool = False) -> tuple[int, ...]:
        """`summed` promises that only the sum matters, so that odds need not try every order."""

    def explode(self, why: Message, sides: int, *, by: SeatId) -> int:
        """Roll a die, and again while it shows its top face; give the total."""

    def ask(self, seat: SeatId, question: Question[T]) -> T: ...

    def ask_amount(self, seat: SeatId, prompt: Message, amount: Amount) -> int: ...

    def get(self, kind: type[D], id: str) -> D: ...

    def every(self, kind: type[D]) -> tuple[D, ...]:
        """The whole campaign's, for what must reach the library too, such as a renamed race."""

    def add(self, document: D) -> D:
        """Store a new document, giving it an id if it has none."""

    def change(self, document: D, edit: Callable[[D], D]) -> tuple[D, D]:
        """Edit the document as it is now, not as it was read. Gives it before and after."""

    def remove(self, document: Document) -> None: ...

    def say(self, note: Note) -> None: ...

    def forbid(self, reason: Message) -> None:
        """Refuse the action, unless the GM forces it. Call it before any die, or it is a free reroll."""

    def conclude(self, outcome: object) -> None:
        """The rule will return this, whatever happens next. Play goes on; odds need look no further."""

    def stage(self, rule: Callable[["Play", *Args], T], *args: *Args) -> T:
        """A plain call in play. For odds, equal results merge, so arguments and result are hashable."""


Rule: TypeAlias = Callable[[Play], T]


def find(state: Mapping[str, Document | None], kind: type[D], id: str) -> D:
    document = state.get(id)
    if not isinstance(document, kind):
        raise NotFound("table.error.gone")
    return document


@contextmanager
def within_bounds() -> Iterator[None]:
    """Around a rule: a value that it would take past what a document can hold is a refusal, not a crash."""
    try:
        yield
    except ValidationError as invalid:
        limits = invalid.errors()[0].get("ctx", {})
        limit = next((limits[name] for name in ("le", "ge", "max_length") if name in limits), None)
        if limit is None:
            raise
        raise BadInput("table.error.past_bound", limit=limit) from None


def exploded_faces(total: int, sides: int) -> tuple[int, ...]:
    """The faces behind a total from `Play.explode`."""
    tops, last = divmod(total, sides)
    return (sides,) * tops + ((last,) if last else ())
