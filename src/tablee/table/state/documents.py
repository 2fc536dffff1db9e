"""The documents that every table has, whatever its game."""

import json
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from tablee.engine.documents import GM, Document, Person, Readers, SeatId
from tablee.engine.game import Game
from tablee.engine.live import Step
from tablee.engine.maps.documents import MAP_KINDS
from tablee.engine.model import Line, Model, Name, Prose
from tablee.engine.play import Amount, Standing, State, Topic
from tablee.engine.read_tracking import all_of
from tablee.engine.written import Written
from tablee.locales import Message, Text
from tablee.table.state.deputies import Deputy
from tablee.table.state.handouts import Handout, Illustration


class Habit(Model):
    topic: Annotated[str, Field(max_length=80)]
    standing: Standing


class Favourite(Model):
    id: str
    name: Line = ""
    roll: str
    """Its action, as JSON."""


class Seat(Person):
    real_dice: bool = False
    habits: tuple[Habit, ...] = ()
    favourites: tuple[Favourite, ...] = ()

    def standing(self, topic: Topic) -> Standing:
        return next((habit.standing for habit in self.habits if habit.topic == topic.key), topic.standing)


class TypedDice(Document):
    """Who may type the faces of real dice. The GM always may."""

    kind = "typed_dice"
    read_by = Readers.EVERYONE

    id: str = "typed-dice"
    allowed: bool = True
    exceptions: tuple[SeatId, ...] = ()

    def allows(self, seat: SeatId) -> bool:
        return seat == GM or self.allowed != (seat in self.exceptions)

    @classmethod
    def of(cls, state: State) -> "TypedDice":
        found = state.get("typed-dice")
        return found if isinstance(found, cls) else cls()


class FormerSeat(Document):
    """A removed player's name, for the journal."""

    kind = "former_seat"

    seat: SeatId
    name: Name

    @property
    def title(self) -> Text:
        return self.name


class Knock(Document):
    """A device asking the GM to be let into a seat. Both screens show its code."""

    kind = "knock"

    seat: SeatId
    code: str
    newcomer: Line = ""
    """The name for a seat that is yet to be made. A field called `name` would let links and searches find it."""

    @property
    def name(self) -> str:
        return self.newcomer


class Notebook(Document):
    """A seat's own notes, which no other seat is shown, not even the GM's."""

    kind = "notebook"
    read_by = Readers.HOLDER_ALONE

    seat: SeatId
    text: Prose = ""

    @property
    def holder(self) -> SeatId:
        return self.seat


class Scene(Written):
    kind = "scene"
    read_by = Readers.EVERYONE
    markdown_fields = ("description",)
    public_fields = ("description",)

    id: str = "scene"
    heading: Line = ""
    description: Prose = ""


class Choice(Model):
    key: str
    label: Message
    chance: str | None = None
    """A fraction, as text."""


class Prompt(Model):
    """What a flow waits for: one of `choices`, an `amount`, or else `count` real dice."""

    question: int
    """The entry that asked. An answer names it, so a double tap counts once."""
    seat: SeatId
    what: str
    text: Message
    choices: tuple[Choice, ...] = ()
    amount: Amount | None = None
    sides: int = 0
    count: int = 0


class Flow(Document):
    """An unfinished action: it waits for an answer or, with no `prompt`, for its blind roll's reveal."""

    kind = "flow"
    read_by = Readers.NOBODY
    version = 2

    root: int
    sender: SeatId
    roller: SeatId
    action: str
    fields: str
    tape: tuple[Step, ...]
    prompt: Prompt | None = None

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 taped every document read or written. The journal has those, so only new ids are kept."""
        tape = []
        for step in body["tape"]:
            verb = step["what"].partition(" ")[0]
            if verb == "add":
                _, _, added = json.loads(step["value"])
                tape.append(step | {"value": json.dumps(json.loads(added)["id"])})
            elif verb not in ("get", "all"):
                tape.append(step | {"value": "null"} if verb == "change" else step)
        return body | {"tape": tape}


_INTERNAL_KINDS: tuple[type[Document], ...] = (
    Seat,
    Deputy,
    FormerSeat,
    Knock,
    Notebook,
    TypedDice,
    Flow,
    Handout,
    Illustration,
)


def flow_id(root: int) -> str:
    return f"flow-{root}"


def seats_in(state: State) -> dict[SeatId, Seat]:
    return {seat.id: seat for seat in all_of(state, Seat)}


def editable_kinds(game: Game) -> tuple[type[Document], ...]:
    return (Scene, game.settings, *game.documents)


def ruled_kinds(game: Game) -> tuple[type[Document], ...]:
    """Those that a rule may read, and so that odds and trials are given."""
    return (*editable_kinds(game), *MAP_KINDS)


@cache
def kinds_of(game: Game) -> dict[str, type[Document]]:
    return {kind.kind: kind for kind in (*_INTERNAL_KINDS, *ruled_kinds(game), *game.added_kinds)}
