"""What a game says of its own evenings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tablee.engine.documents import Document
from tablee.engine.notes import Note
from tablee.engine.play import State
from tablee.locales import Message, Text


class Fact(NamedTuple):
    """A line of a sheet. A `vital` one is shown even if it has not changed."""

    label: Text
    value: int | Text
    vital: bool = False


class Feat(NamedTuple):
    label: Text
    great: bool


@dataclass(frozen=True)
class RecapRules:
    die: int
    """The sides of the die that its tests roll."""
    facts: Callable[[Any, State], Iterable[Fact]]
    feat: Callable[[Note], Feat | None]
    """What a note announces, if it is worth remembering."""
    occasion: Callable[[Sequence[Note]], Text] = lambda told: ""
    """From the notes up to a feat's, which roll it was, when the action's title would mislead: a dodge, say."""
    goals: tuple[type[Document], ...] = ()
    reached: Callable[[Any, Any], Iterable[Message]] = lambda before, after: ()
    """What was won on one of the `goals`, from it before and after."""


def key_of(note: Note) -> str:
    return note.text.key if isinstance(note.text, Message) else ""
