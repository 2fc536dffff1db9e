"""What a button stands for, written in its id, so that it still works after a restart."""

from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from typing import Self

from tablee.discord.messages import CUSTOM_ID, size
from tablee.errors import Conflict


class Verb(StrEnum):
    """Buttons stay in channels for years, so a verb keeps its meaning."""

    PICK = "pick"
    """A question's choice, by its rank."""
    TYPE = "type"
    """A question's dice or amount."""
    ROLL = "roll"
    CLOSE = "close"
    SHOW = "show"
    """What an action asks of the member, in private."""
    READ = "read"
    """An action's card, in private."""
    HANDOUT = "handout"
    """Its id is the `target`, so the button outlasts its being shown again."""
    REVEAL = "reveal"
    STEP = "step"
    FILL = "fill"
    """A step with blanks."""
    AGAIN = "again"
    SCENE = "scene"
    """The scene being played now, in private."""
    MAP = "map"


@dataclass(frozen=True)
class Press:
    """Anyone can send any id: it grants nothing, and the table checks what it asks for."""

    table: str
    verb: Verb
    subject: int
    """A question, an entry, a step's fingerprint or an interaction."""
    rank: int = 0
    target: str = ""
    """Whom the member is attacking, or a handout."""

    def __str__(self) -> str:
        id = " ".join(map(str, astuple(self))).rstrip()
        # An imported character's id can be anything, and the target is only a convenience.
        return id if size(id) <= CUSTOM_ID else str(replace(self, target=""))

    @classmethod
    def read(cls, id: str) -> Self:
        try:
            table, verb, subject, rank, *target = id.split(" ", 4)
            return cls(table, Verb(verb), int(subject), int(rank), "".join(target))
        except ValueError:
            raise Conflict("discord.error.stale") from None
