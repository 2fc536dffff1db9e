"""The pot commun ("Pot Commun")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Document, Readers
from tablee.engine.notes import change_note
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.locales import Message, msg

MOST_DICE = 9_999


class Pot(Document, domain="sixieme"):
    kind = "pot"
    read_by = Readers.EVERYONE

    id: str = "pot"
    dice: Annotated[int, Field(ge=0, le=MOST_DICE)] = 0

    @property
    def title(self) -> Message:
        return msg("sixieme.pot")


def dice_for_arrival(already_here: int) -> int:
    return max(1, 4 - already_here)


def set_out_pot(play: Play) -> None:
    play.add(Pot())


def trade(play: Play, *, given: int = 0, drawn: int = 0) -> None:
    """Draw from the pot as it is now: of two players reaching for its last die, the second is told."""

    def edit(pot: Pot) -> Pot:
        if drawn > pot.dice:
            raise Conflict("sixieme.pot.short", dice=pot.dice)
        return pot.edited(dice=min(MOST_DICE, pot.dice + given - drawn))

    if given or drawn:
        before, after = play.change(Pot(), edit)
        play.say(change_note(after.title, before.dice, after.dice))
