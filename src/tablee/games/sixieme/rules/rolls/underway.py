"""What a roll has taken before its result is known, kept so that closing it loses nothing."""

from typing import Annotated

from tablee.engine.documents import Document
from tablee.engine.model import Bookkeeping, Model
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.sixieme.rules.character.belongings import Held, give_back, use
from tablee.games.sixieme.rules.character.sheet import Artefact, Character, Truc
from tablee.games.sixieme.rules.rolls.calls import Call, strike_off
from tablee.locales import Message, msg


class Loan(Model, domain="sixieme"):
    """A thing as it was before the roll used it."""

    bearer: str
    truc: Truc | None = None
    artefact: Artefact | None = None


class Underway(Document, domain="sixieme"):
    kind = "underway"

    roll: Annotated[str, Bookkeeping()]
    """The action's fields, by which it finds this again."""
    character: Annotated[str, Bookkeeping()]
    call: Annotated[Call | None, Bookkeeping()] = None
    loans: Annotated[tuple[Loan, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("sixieme.call.roll")


def _loan(held: Held) -> Loan | None:
    if isinstance(held.thing, Truc):
        return Loan(bearer=held.bearer.id, truc=held.thing)
    return Loan(bearer=held.bearer.id, artefact=held.thing) if isinstance(held.thing, Artefact) else None


def set_off(play: Play, roll: str, sheet: Character, call: Call | None, used: tuple[Held, ...]) -> Underway | None:
    """Answer the call and count the uses. The roll removes what this gives once it has its result."""
    if call:
        strike_off(play, call, sheet)
    for held in used:
        use(play, held)
    loans = tuple(filter(None, map(_loan, used)))
    return play.add(Underway(roll=roll, character=sheet.id, call=call, loans=loans)) if call or loans else None


def call_off(play: Play, roll: str) -> None:
    """The uses come back, and an asked roll or a defence is asked again."""
    underway = next((each for each in play.all(Underway) if each.roll == roll), None)
    if underway is None:
        return
    play.remove(underway)
    sheets = {sheet.id: sheet for sheet in play.all(Character)}
    for loan in underway.loans:
        if loan.bearer in sheets and (thing := loan.truc or loan.artefact):
            give_back(play, play.get(Character, loan.bearer), thing)
    call = underway.call
    if call and (sheet := sheets.get(underway.character)):
        id = call.id if call.waiting == (sheet.id,) else f"{call.request}.{sheet.id}"
        play.add(call.edited(id=id, waiting=(sheet.id,)))
        tell(play, Role.REMINDER, "sixieme.call.again", name=sheet.name)
