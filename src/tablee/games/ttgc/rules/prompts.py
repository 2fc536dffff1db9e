"""Ask a seat for dice, a choice, or a yes or no."""

from collections.abc import Iterable
from typing import TypeVar

from tablee.engine.model import Term
from tablee.engine.notes import Note, Spot, shown
from tablee.engine.play import Option, Play, Question
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.locales import Message, msg

T = TypeVar("T", bound=Term)


def throw(play: Play, sheet: Character, why: Message, sides: int, count: int = 1) -> tuple[int, ...]:
    """Dice rolled by the sheet's player, and shown."""
    faces = play.roll(why, sides, count, by=sheet.owner)
    told = msg("ttgc.thrown", name=sheet.name, why=why, faces=faces)
    play.say(Note(told, audience=sheet.audience, dice=shown(sides, faces), spot=Spot.THROW))
    return faces


def choose(play: Play, seat: str, prompt: Message, terms: Iterable[T]) -> T:
    options = tuple(Option(term.value, term.label, term) for term in terms)
    return play.ask(seat, Question(prompt, options, options[0].value))


def confirm(play: Play, seat: str, prompt: Message) -> bool:
    options = (Option("no", msg("ttgc.answer.no"), False), Option("yes", msg("ttgc.answer.yes"), True))
    return play.ask(seat, Question(prompt, options, False))
