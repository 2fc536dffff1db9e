"""An artefact exists once, and belongs to a player rather than to a character ("Artefact")."""

from collections.abc import Iterable
from typing import Annotated

from tablee.engine.actions import Action, Target
from tablee.engine.documents import GM, SeatId
from tablee.engine.model import Line, Model, Name, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Forbidden
from tablee.games.sixieme.rules.character.belongings import check_slot
from tablee.games.sixieme.rules.character.sheet import Artefact, Character, Strength, on_stage
from tablee.locales import msg
from tablee.names import name_key


class Relic(Model, domain="sixieme"):
    """An artefact, as written on paper."""

    name: Name
    value: Strength = 1


def player_of(artefact: Artefact, sheets: Iterable[Character]) -> SeatId:
    """One carried by a ready-made character goes to whoever claims it."""
    bearers = (sheet.owner for sheet in sheets if sheet.id == artefact.bearer)
    return next(bearers, GM) if artefact.player == GM else artefact.player


def bestow(play: Play, sheet: Character, relic: Relic) -> None:
    # A hidden namesake is passed over: the refusal would give it away.
    if any(name_key(each.name) == name_key(relic.name) and not each.hidden for each in play.all(Artefact)):
        play.forbid(msg("sixieme.error.unique", name=relic.name))
    check_slot(play, sheet)
    play.add(Artefact(name=relic.name, value=relic.value, player=sheet.owner, bearer=sheet.id, hidden=sheet.veiled))
    gained = msg("sixieme.gains", name=sheet.name, thing=relic.name, value=relic.value)
    play.say(Note(gained, Role.CHANGE, audience=sheet.confidants))


class NewArtefact(Relic, Action):
    action = "sixieme.artefact"
    gm_only = True
    in_menu = False

    to: Target

    def run(self, play: Play) -> None:
        tell(play, Role.TITLE, "sixieme.artefact.found")
        bestow(play, on_stage(play, self.to), self)


class PassArtefact(Action):
    """Its player narrates it over to another of their characters. The conteur may hand it to anyone."""

    action = "sixieme.pass"
    in_menu = False

    artefact: Annotated[str, Reference("artefact")]
    to: Target
    reason: Line = ""

    def run(self, play: Play) -> None:
        artefact, taker = play.get(Artefact, self.artefact), on_stage(play, self.to)
        if play.seat not in (GM, player_of(artefact, play.every(Character))):
            raise Forbidden("table.error.not_yours")
        if taker.id == artefact.bearer:
            raise BadInput("table.error.nothing_changed")
        tell(play, Role.TITLE, "sixieme.artefact.passes", thing=artefact.name, name=taker.name)
        if play.seat not in (GM, taker.owner):
            play.forbid(msg("sixieme.error.other_player", name=taker.name))
        check_slot(play, taker)
        play.change(artefact, lambda now: now.edited(bearer=taker.id, player=taker.owner, hidden=False))
        play.say(Note(self.reason or msg("sixieme.reminder.narrate"), Role.REMINDER))
