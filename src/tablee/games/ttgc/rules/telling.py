"""Change a sheet, and say so to those who may know."""

from collections.abc import Iterable
from typing import TypeVar

from tablee.engine.actions import Action, Actor, Rolling
from tablee.engine.documents import GM_ONLY, Named
from tablee.engine.model import Term
from tablee.engine.notes import Note, Role, Tone, change_note, shown
from tablee.engine.play import Option, Play, Question
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.locales import Argument, Message, msg

T = TypeVar("T", bound=Term)


class Deed(Action, domain="ttgc"):
    """Something a character does, from a place of its own on screen."""

    in_menu = False

    character: Actor


class RolledDeed(Deed, Rolling):
    pass


def announce(play: Play, sheet: Character, key: str, /, **args: Argument) -> None:
    play.say(Note(msg(key, name=sheet.name, **args), Role.TITLE, audience=sheet.witnesses))


def announce_lore(play: Play, sheet: Character, lore: Named, key: str, /, **args: Argument) -> None:
    """One that names some of the table's content, which the GM may be keeping hidden."""
    play.say(Note(msg(key, name=sheet.name, **args), Role.TITLE, audience=GM_ONLY if lore.hidden else sheet.witnesses))


def report(play: Play, sheet: Character, key: str, /, **args: Argument) -> None:
    """A change that anyone present can see."""
    play.say(Note(msg(key, name=sheet.name, **args), Role.CHANGE, audience=sheet.witnesses))


def confide(play: Play, sheet: Character, key: str, /, **args: Argument) -> None:
    """A change that gives numbers away."""
    play.say(Note(msg(key, name=sheet.name, **args), Role.CHANGE, audience=sheet.audience))


def detail(play: Play, sheet: Character, key: str, /, **args: Argument) -> None:
    play.say(Note(msg(key, name=sheet.name, **args), audience=sheet.audience))


def remind(play: Play, sheet: Character, key: str, /, **args: Argument) -> None:
    play.say(Note(msg(key, name=sheet.name, **args), Role.REMINDER, audience=sheet.audience))


def conclude(play: Play, sheet: Character, text: Message, tone: Tone = Tone.NEUTRAL) -> None:
    play.say(Note(text, Role.VERDICT, tone, sheet.witnesses))


def throw(play: Play, sheet: Character, why: Message, sides: int, count: int = 1) -> tuple[int, ...]:
    """Dice rolled by the sheet's player, and shown."""
    faces = play.roll(why, sides, count, by=sheet.owner)
    told = msg("ttgc.thrown", name=sheet.name, why=why, faces=faces)
    play.say(Note(told, audience=sheet.audience, dice=shown(sides, faces)))
    return faces


def choose(play: Play, seat: str, prompt: Message, terms: Iterable[T]) -> T:
    options = tuple(Option(term.value, term.label, term) for term in terms)
    return play.ask(seat, Question(prompt, options, options[0].value))


def confirm(play: Play, seat: str, prompt: Message) -> bool:
    options = (Option("no", msg("ttgc.answer.no"), False), Option("yes", msg("ttgc.answer.yes"), True))
    return play.ask(seat, Question(prompt, options, False))


def update(play: Play, sheet: Character, **changes: object) -> Character:
    return play.change(sheet, lambda now: now.edited(**changes))[1]


def tally(play: Play, sheet: Character, **changes: object) -> Character:
    """Set endurance's counters."""
    return play.change(sheet, lambda now: now.edited(routine=now.routine.edited(**changes)))[1]


def tell_change(play: Play, before: Character, after: Character, field: str) -> None:
    old, new = (getattr(sheet if hasattr(sheet, field) else sheet.stats, field) for sheet in (before, after))
    if old != new:
        what = msg("ttgc.whose", name=after.name, what=msg(f"ttgc.field.{field}"))
        play.say(change_note(what, old, new, after.audience))


def shift(play: Play, sheet: Character, field: str, by: int, low: int = 0, high: int = MOST) -> Character:
    """Move a number toward a bound. One that the GM set beyond it is not pulled back."""

    def edit(now: Character) -> Character:
        value = getattr(now, field)
        return now.edited(**{field: max(min(low, value), min(max(high, value), value + by))})

    before, after = play.change(sheet, edit)
    tell_change(play, before, after, field)
    return after
