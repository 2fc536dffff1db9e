"""Short ways for a rule to explain itself, and to write times and amounts."""

from fractions import Fraction
from typing import Protocol

from tablee.engine.documents import Audience
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.play import Play
from tablee.locales import Argument, Message, msg

TOUR, MINUTE, HOUR, DAY, WEEK = 3, 60, 3_600, 86_400, 604_800
_UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "tour": TOUR}


class Someone(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def audience(self) -> Audience: ...

    @property
    def witnesses(self) -> Audience: ...


def tell(play: Play, role: Role, key: str, /, *, to: Audience = None, **args: Argument) -> None:
    play.say(Note(msg(key, **args), role, audience=to))


def about(play: Play, who: Someone, role: Role, key: str, /, **args: Argument) -> None:
    """What anyone present can see happen to `who`."""
    play.say(Note(msg(key, name=who.name, **args), role, audience=who.witnesses))


def confide(play: Play, who: Someone, role: Role, key: str, /, **args: Argument) -> None:
    """What gives away the numbers on a sheet."""
    play.say(Note(msg(key, name=who.name, **args), role, audience=who.audience))


def rule_on(play: Play, verdict: Message, *, good: bool, to: Audience = None) -> None:
    play.say(Note(verdict, Role.VERDICT, Tone.GOOD if good else Tone.BAD, to))


def duration(seconds: int) -> Message:
    """In the largest unit that fits, with the next one if something is left."""
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(msg(f"scholar.time.{unit}", count=count))
    return msg("table.words", items=tuple(parts[:2]) or (msg("scholar.time.tour", count=0),))


def decimal(value: float | Fraction) -> Message:
    """To the hundredth, with each language's own separator."""
    whole, _, part = f"{abs(float(value)):.2f}".rstrip("0").partition(".")
    whole = "−" * (value < 0) + whole
    return msg("scholar.decimal", whole=whole, part=part) if part else msg("table.list", items=(whole,))


def money(cents: int) -> Message:
    """A purse counts hundredths of a PE, since prices go by halves and sales by percentages."""
    return msg("scholar.money", amount=decimal(cents / 100))
