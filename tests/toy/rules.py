"""Dare, the smallest game that Tablée can play: roll a d6 at or under your nerve, or lose a point of it."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Concealable, NewSheet, Outcome
from tablee.engine.documents import Document, Settings, Sheet
from tablee.engine.game import Game
from tablee.engine.notes import Note, Role, change_note, shown
from tablee.locales import msg

Nerve = Annotated[int, Field(ge=0, le=6)]
NERVE = msg("dare.field.nerve")


class Daredevil(Sheet, domain="dare"):
    nerve: Nerve = 4


class Plot(Document):
    """It says nothing of who reads it, so players never learn of it."""

    kind = "plot"


class NewDaredevil(NewSheet):
    action = "dare.character"
    sheet = Daredevil

    nerve: Nerve = 4


class Dare(Concealable):
    action = "dare.test"

    character: Actor

    def run(self, play):
        sheet = play.get(Daredevil, self.character)
        play.say(Note(msg("dare.dares", name=sheet.name), Role.TITLE))
        (face,) = play.roll(NERVE, 6, by=sheet.owner)
        won = face <= sheet.nerve
        verdict = msg("dare.won" if won else "dare.lost")
        play.say(Note(msg("dare.against", nerve=sheet.nerve), audience=sheet.audience, dice=shown(6, [face])))
        play.say(Note(verdict, Role.VERDICT))
        if not won:
            before, after = play.change(sheet, lambda now: now.edited(nerve=max(0, now.nerve - 1)))
            play.say(change_note(NERVE, before.nerve, after.nerve, sheet.audience))
        return Outcome("won" if won else "lost", verdict, rank=int(not won), success=won)


def demo(play, language):
    play.add(Daredevil(name="Zoé", offered=True))
    play.add(Plot(id="the-plot"))


GAME = Game(key="dare", settings=Settings, documents=(Daredevil, Plot), actions=(NewDaredevil, Dare), demo=demo)
