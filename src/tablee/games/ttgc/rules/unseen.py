"""Telling of those whom some players cannot see."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from tablee.engine.documents import GM, Audience
from tablee.engine.notes import Note
from tablee.engine.play import Args, Play, Question, T
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.locales import Message


def known_as(sheet: Character) -> str:
    """Its name, in a note that everyone may read."""
    return "?" if sheet.veiled else sheet.name


def shared_by(one: Audience, other: Audience) -> Audience:
    if one is None or other is None:
        return other if one is None else one
    return tuple(seat for seat in one if seat in other)


class _Unseen:
    def __init__(self, play: Play, witnesses: Audience) -> None:
        self._play = play
        self._witnesses = witnesses

    def __getattr__(self, name: str) -> Any:
        return getattr(self._play, name)

    def say(self, note: Note) -> None:
        self._play.say(replace(note, audience=shared_by(note.audience, self._witnesses)))

    def roll(self, why: Message, sides: int, count: int = 1, *, by: str, summed: bool = False) -> tuple[int, ...]:
        return self._play.roll(why, sides, count, by=GM, summed=summed)

    def ask(self, seat: str, question: Question[T]) -> T:
        return question.default

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        return rule(cast("Play", self), *args)


def out_of_sight(play: Play, witnesses: Audience) -> Play:
    """For what befalls someone that the sender cannot see: a line, a die or a wait would give them away."""
    return cast("Play", _Unseen(play, witnesses))
