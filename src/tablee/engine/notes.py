"""Notes: how a rule explains itself, a line at a time."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Audience
from tablee.locales import Language, Text, msg, number, translate


class Role(StrEnum):
    TITLE = "title"
    """What is attempted. It gives no result away: the sender of a blind roll reads it."""
    VERDICT = "verdict"
    """How it went. The last one heads the card."""
    DETAIL = "detail"
    CHANGE = "change"
    REMINDER = "reminder"
    """What the book leaves to the people at the table."""
    SPEECH = "speech"


class Secrecy(StrEnum):
    OPEN = "open"
    SECRET = "secret"
    """For its sender and the GM."""
    BLIND = "blind"
    """For the GM. Its sender reads only the title."""


class Tone(StrEnum):
    """GREAT and AWFUL are drawn as a critical and a fumble."""

    GREAT = "great"
    GOOD = "good"
    NEUTRAL = "neutral"
    BAD = "bad"
    AWFUL = "awful"


class Spot(StrEnum):
    """A note's place at the front of its card and of the roll's moment. Without one, a detail stays folded."""

    THROW = "throw"
    """Dice that matter. They tumble, over the note's few words and its sum."""
    TARGET = "target"
    """What had to be beaten. It stands beside the next throw, or else the last."""
    EFFECT = "effect"
    """What came of it: damage, a wound, a cost."""
    FATAL = "fatal"
    """Someone dies, or is out of the fight."""


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    marks: tuple[str, ...] = ()
    """What befell it, as in `tablee.dice.Die`."""


@dataclass(frozen=True, slots=True)
class Part:
    """One labelled number in a sum."""

    label: Text
    value: int


@dataclass(frozen=True, slots=True)
class Note:
    text: Text
    role: Role = Role.DETAIL
    tone: Tone = Tone.NEUTRAL
    audience: Audience = None
    dice: tuple[Die, ...] = ()
    parts: tuple[Part, ...] = ()
    spot: Annotated[Spot | None, Field(exclude_if=operator.not_)] = None


def shown(sides: int, faces: Iterable[int]) -> tuple[Die, ...]:
    return tuple(Die(sides, face) for face in faces)


def total(parts: Iterable[Part]) -> int:
    return sum(part.value for part in parts)


def note_text(note: Note, language: Language) -> str:
    parts = ", ".join(
        f"{translate(part.label, language)} {number(part.value, signed=index > 0)}"
        for index, part in enumerate(note.parts)
    )
    return translate(note.text, language) + (f" ({parts})" if parts else "")


def explain(notes: Iterable[Note], language: Language) -> str:
    """Notes as plain text, a line each."""
    return "\n".join(note_text(note, language) for note in notes)


def change_note(what: Text, before: int | Text, after: int | Text, audience: Audience = None) -> Note:
    return Note(msg("table.changed", what=what, before=before, after=after), Role.CHANGE, audience=audience)
