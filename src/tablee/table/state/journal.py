"""Journal entries, as stored."""

import operator
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Audience, SeatId
from tablee.engine.live import Throw
from tablee.engine.model import Model
from tablee.engine.notes import Note, Secrecy
from tablee.store.records import StoredEntry


class Voice(Model):
    """A character whom someone speaks as, as it was then."""

    name: str
    known_to: Audience = None


class Entry(Model):
    """One step of an action. An action that waited for answers has several, sharing a `root`."""

    seq: int
    root: int
    at: str
    action: str
    sender: SeatId
    """Who started the action."""
    seat: SeatId
    """Who took this step."""
    secrecy: Secrecy = Secrecy.OPEN
    notes: tuple[Note, ...] = ()
    throws: tuple[Throw, ...] = ()
    real_dice: bool = False
    undoable: bool = True
    undoes: tuple[int, ...] = ()
    reveals: bool = False
    undone: bool = False
    preparing: Annotated[bool, Field(exclude_if=operator.not_)] = False
    """It is no part of the evening: it has no card, and an undo of its own."""
    quiet: Annotated[bool, Field(exclude_if=operator.not_)] = False
    """It is of the evening, but too small for a card, like a step on a map."""
    to: Annotated[tuple[SeatId, ...], Field(exclude_if=operator.not_)] = ()
    """The seats that its sender lets into its secret."""
    voice: Annotated[Voice | None, Field(exclude_if=operator.not_)] = None
    signed: Annotated[str, Field(exclude_if=operator.not_)] = ""
    """The name of the second GM who started the action."""

    @property
    def has_card(self) -> bool:
        return not (self.preparing or self.quiet)

    def stored(self) -> StoredEntry:
        body = self.model_dump_json(exclude={"seq", "root", "undone"})
        silent = self.preparing or not (self.notes or self.undoable)
        return StoredEntry(self.seq, self.root, silent, self.undone, body)


def entry_json(stored: StoredEntry) -> str:
    columns = f'{{"seq":{stored.seq},"root":{stored.root},"undone":{str(stored.undone).lower()},'
    return columns + stored.body.removeprefix("{")


@lru_cache(maxsize=500)
def entry_from(stored: StoredEntry) -> Entry:
    return Entry.model_validate_json(entry_json(stored))
