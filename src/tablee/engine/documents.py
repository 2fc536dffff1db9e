"""Documents: everything a table remembers, as immutable values."""

import json
import operator
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeAlias, TypeVar

from pydantic import Field

from tablee.engine.model import Bookkeeping, GmOnly, Model, Name, Reference, Term, derived
from tablee.errors import Unavailable
from tablee.locales import Message, Text, msg

SeatId: TypeAlias = str
GM: SeatId = "gm"

Audience: TypeAlias = tuple[SeatId, ...] | None
"""The seats that may read something, besides the GM's. None is everyone."""

GM_ONLY: Audience = ()


class Readers(Enum):
    """Who reads the whole of a kind of document."""

    NOBODY = auto()
    HOLDER_ALONE = auto()
    """Not even the GM."""
    HOLDER_AND_GM = auto()
    EVERYONE = auto()


class Document(Model):
    """Beyond those it is `read_by`, seats get only its `excerpt` and its `glance`: by default, nothing."""

    kind: ClassVar[str]
    version: ClassVar[int] = 1
    read_by: ClassVar[Readers] = Readers.HOLDER_AND_GM

    id: str = ""

    @property
    def holder(self) -> SeatId:
        return GM

    @property
    def title(self) -> Text:
        return msg(f"table.kind.{self.kind}")

    @property
    def readers(self) -> Audience:
        """Who may be told of a change to it."""
        return None if self.read_by is Readers.EVERYONE else (self.holder,)

    @property
    def listed(self) -> bool:
        """Whether `all` lists it, for rules and screens alike. It is still found by its id, and by `every`."""
        return True

    @property
    def part_of(self) -> str | None:
        """The id of the thing that it is copied, exported and deleted with."""
        return None

    @property
    def pictures(self) -> frozenset[str]:
        """The ids of the stored pictures that it needs."""
        return frozenset()

    def backstage(self, state: "Mapping[str, Document]") -> bool:
        """Whether it is only being prepared. An action that changes nothing else is no part of the evening."""
        whole = state.get(self.part_of) if self.part_of else None
        return whole is not None and whole.backstage(state)

    def glance(self) -> "Glance | None":
        return None

    def glance_for(self, seat: SeatId) -> "Glance | None":
        """Its `glance`, unless that depends on who looks."""
        return self.glance()

    def excerpt(self, seat: SeatId, state: "Mapping[str, Document]") -> Self | None:
        """What a seat that may not read it gets instead. Build it afresh from what is shown."""
        return None

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Rewrite a body stored under an earlier `version`. A new field with a default needs none.

        A changed default does need one, since a body may leave out a field that has it.
        """
        return body


D = TypeVar("D", bound=Document)


@lru_cache(maxsize=256)
def load(kind: type[Document], version: int, body: str) -> Document:
    if version > kind.version:
        raise Unavailable("table.error.newer_data")
    if version == kind.version:
        return kind.model_validate_json(body)
    return kind.model_validate(kind.upgrade(json.loads(body), version))


def dump(document: Document) -> str:
    """Its body, as stored. Fields at their default are left out, unless a validator would then fill them otherwise."""
    brief = document.model_dump_json(exclude_defaults=True)
    return brief if load(type(document), document.version, brief) == document else document.model_dump_json()


class Glance(Model):
    """All that other players learn of a document."""

    id: str
    kind: str
    name: str
    owner: SeatId = GM
    npc: bool = True
    offered: bool = False
    condition: Message | None = None
    down: Annotated[bool, Field(exclude_if=operator.not_)] = False


class Named(Document):
    """Something the GM can keep off stage, and that people call by name."""

    name: Name
    hidden: Annotated[bool, GmOnly()] = False

    @property
    def title(self) -> Text:
        return self.name

    @property
    def readers(self) -> Audience:
        return (self.holder,) if self.hidden else super().readers

    @property
    def condition(self) -> Message | None:
        """How it is doing, in words that give no number away."""
        return None

    @property
    def is_down(self) -> bool:
        """Whether that condition puts it out of a fight."""
        return False

    @derived
    def outline(self) -> Glance:
        return Glance(id=self.id, kind=self.kind, name=self.name, condition=self.condition, down=self.is_down)

    def glance(self) -> Glance | None:
        return None if self.hidden else self.outline()


class Presence(Term, prefix="table.presence"):
    ON_STAGE = "on_stage"
    OFF_STAGE = "off_stage"
    """In the library, and in no scene that is being played."""
    MODEL = "model"
    DEAD = "dead"
    ABSENT = "absent"
    RETIRED = "retired"


class Someone(Named):
    """A character or a foe: it can be in a scene, and stand on a map."""

    presence: Annotated[Presence, Bookkeeping()] = Presence.ON_STAGE
    in_sight_of: Annotated[Audience, Bookkeeping()] = None
    """The seats that a map's fog lets see it. The table keeps this current."""
    extra_of: Annotated[str, Bookkeeping()] = ""
    """The prepared scene that it was copied from a model for."""

    @property
    def part_of(self) -> str | None:
        return self.extra_of if self.extra_of and self.holder == GM else None

    @property
    def listed(self) -> bool:
        return self.presence is Presence.ON_STAGE

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return self.presence in (Presence.OFF_STAGE, Presence.MODEL)

    @property
    def witnesses(self) -> Audience:
        """Who may know that it is there, and what it does."""
        if self.hidden or self.presence in (Presence.OFF_STAGE, Presence.MODEL):
            return (self.holder,)
        return None if self.in_sight_of is None else tuple(dict.fromkeys((self.holder, *self.in_sight_of)))

    @property
    def veiled(self) -> bool:
        """Whether some player does not know that it is there."""
        return self.witnesses is not None

    def known_to(self, seat: SeatId) -> bool:
        return seat == GM or self.witnesses is None or seat in self.witnesses

    def glance(self) -> Glance | None:
        return None if self.veiled else self.outline()

    def glance_for(self, seat: SeatId) -> Glance | None:
        return self.outline() if self.known_to(seat) else None


class Sheet(Someone):
    """Whose a character is. What a character is made of belongs to each game."""

    kind = "character"

    owner: Annotated[SeatId, Reference("seat"), GmOnly()] = GM
    npc: Annotated[bool, GmOnly()] = False
    offered: Annotated[bool, GmOnly()] = False
    """Any player may claim it."""

    @property
    def audience(self) -> Audience:
        """Who may read the numbers behind its rolls."""
        return (self.owner,) if self.npc else None

    @derived
    def outline(self) -> Glance:
        whose = {"owner": self.owner, "npc": self.npc, "offered": self.offered}
        return Glance(id=self.id, kind=self.kind, name=self.name, condition=self.condition, down=self.is_down, **whose)

    @property
    def holder(self) -> SeatId:
        return self.owner

    def faults(self) -> Iterator[Message]:
        """What the book forbids in this sheet. Only the GM can let it stand."""
        return iter(())

    def content_in(self, state: Mapping[str, Document]) -> Iterator[Document]:
        """The table's own content that applies to it though it holds no such id. Its file takes these along."""
        return iter(())


class Person(Document):
    """Someone at the table. Its id is their seat."""

    kind = "seat"

    name: Name

    @property
    def holder(self) -> SeatId:
        return self.id

    @property
    def title(self) -> Text:
        return msg("table.gm") if self.id == GM else self.name

    @derived
    def glance(self) -> Glance:
        return Glance(id=self.id, kind=self.kind, name=self.name)

    @property
    def subject(self) -> Text:
        """Their name at the head of a sentence."""
        return msg("table.the_gm") if self.id == GM else self.name


class Settings(Document):
    """A table's choices among its game's options."""

    kind = "settings"
    read_by = Readers.EVERYONE

    id: str = "settings"

    @property
    def absent(self) -> frozenset[str]:
        """Fields, values and actions that these options take out of play, and so off the screens."""
        return frozenset()
