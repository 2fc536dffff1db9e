"""Short ways for a rule to explain itself. A note with dice or a sum goes to `Play.say` whole."""

from typing import Protocol

from tablee.engine.documents import Audience
from tablee.engine.notes import Note, Role, Spot, Tone
from tablee.engine.play import Play
from tablee.locales import Argument, Text, msg


class Subject(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def audience(self) -> Audience:
        """Who may read their numbers."""

    @property
    def witnesses(self) -> Audience:
        """Who may know what they do."""


def tell(play: Play, role: Role, key: str, /, *, to: Audience = None, **args: Argument) -> None:
    """`to` is the audience, so a message with an argument of that name needs `Play.say`."""
    play.say(Note(msg(key, **args), role, audience=to))


def tell_about(play: Play, who: Subject, role: Role, key: str, /, **args: Argument) -> None:
    """What anyone present can see happen to `who`, whom the message gets as `name`."""
    play.say(Note(msg(key, name=who.name, **args), role, audience=who.witnesses))


def confide(play: Play, who: Subject, role: Role, key: str, /, **args: Argument) -> None:
    """What gives away the numbers of `who`, whom the message gets as `name`."""
    play.say(Note(msg(key, name=who.name, **args), role, audience=who.audience))


def spotlight(play: Play, spot: Spot, text: Text, *, to: Audience = None) -> None:
    """What a result shows first: what it had to beat, or what came of it."""
    role = Role.CHANGE if spot in (Spot.EFFECT, Spot.FATAL) else Role.DETAIL
    play.say(Note(text, role, audience=to, spot=spot))


def give_verdict(play: Play, verdict: Text, tone: Tone = Tone.NEUTRAL, *, to: Audience = None) -> None:
    play.say(Note(verdict, Role.VERDICT, tone, to))


def rule_on(play: Play, verdict: Text, *, good: bool, to: Audience = None) -> None:
    """The verdict on something that either works or fails."""
    give_verdict(play, verdict, Tone.GOOD if good else Tone.BAD, to=to)
