"""Pouvoir: gifts, prices and debt ("Pouvoir")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Target
from tablee.engine.documents import GM
from tablee.engine.model import Line, Name
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.play import Option, Play, Question
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.sheet import MOST_POUVOIR, Character, on_stage
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import msg

Points = Annotated[int, Field(ge=0, le=99)]
Price = Annotated[int, Field(ge=1, le=99)]
Characters = Annotated[tuple[Target, ...], Field(max_length=50)]


def gain(play: Play, sheet: Character, points: int) -> None:
    if points:
        before, after = play.change(
            sheet, lambda now: now.edited(pouvoir=max(-99, min(MOST_POUVOIR, now.pouvoir + points)))
        )
        what = msg("sixieme.pouvoir.of", name=sheet.name)
        play.say(change_note(what, before.pouvoir, after.pouvoir, sheet.confidants))


def pay(play: Play, sheet: Character, points: int) -> None:
    """It may be overspent, down to the table's limit."""
    if not points:
        return
    left, limit = play.get(Character, sheet.id).pouvoir - points, play.get(Rules, "settings").debt
    if left < -limit:
        play.forbid(msg("sixieme.error.debt", name=sheet.name, left=left, limit=-limit))
    gain(play, sheet, -points)
    if left < 0:
        tell(play, Role.REMINDER, "sixieme.reminder.debt", count=-left, to=sheet.audience)


def absorb(play: Play, sheet: Character, surplus: int) -> int:
    """Rolled excédentaires repay a debt first. Gives how many it took."""
    taken = min(surplus, max(0, -play.get(Character, sheet.id).pouvoir))
    if taken:
        tell(play, Role.CHANGE, "sixieme.pouvoir.absorbed", count=taken, to=sheet.audience)
        gain(play, sheet, taken)
    return taken


class Grant(Action):
    """The conteur gives pouvoir or, with a negative amount, takes it."""

    action = "sixieme.grant"
    gm_only = True
    in_menu = False

    characters: Annotated[Characters, Field(min_length=1)]
    amount: Annotated[int, Field(ge=-99, le=99)] = 1
    reason: Line = ""

    def run(self, play: Play) -> None:
        if not self.amount:
            raise BadInput("table.error.nothing_changed")
        tell(play, Role.TITLE, "sixieme.pouvoir.granted", amount=self.amount)
        if self.reason:
            play.say(Note(self.reason, Role.REMINDER))
        for id in dict.fromkeys(self.characters):
            gain(play, play.get(Character, id), self.amount)


class Give(Action):
    """A narrated gift to a companion, of pouvoir that one has."""

    action = "sixieme.give"
    in_menu = False

    character: Actor
    to: Target
    amount: Price = 1

    def run(self, play: Play) -> None:
        giver, taker = on_stage(play, self.character), on_stage(play, self.to)
        if giver.id == taker.id:
            raise BadInput("sixieme.error.oneself")
        play.say(Note(msg("sixieme.pouvoir.gift", name=giver.name, to=taker.name, amount=self.amount), Role.TITLE))
        if self.amount > giver.pouvoir:
            play.forbid(msg("sixieme.error.give_more", name=giver.name, count=max(0, giver.pouvoir)))
        # Only to pass an artefact does a player play two characters at once ("Artefact").
        if giver.owner == taker.owner != GM:
            play.forbid(msg("sixieme.error.give_own"))
        if taker.pouvoir + self.amount > MOST_POUVOIR:
            raise BadInput("sixieme.error.sheet_full", name=taker.name)
        pay(play, giver, self.amount)
        gain(play, taker, self.amount)


class NamePrice(Action):
    """The conteur prices an odd request, and its player pays or declines."""

    action = "sixieme.price"
    gm_only = True
    in_menu = False

    character: Target
    reason: Name
    amount: Price = 1

    def run(self, play: Play) -> None:
        sheet = on_stage(play, self.character)
        tell(play, Role.TITLE, "sixieme.price.title", name=sheet.name, reason=self.reason)
        left = sheet.pouvoir - self.amount
        paying = msg("sixieme.price.pay_in_debt" if left < 0 else "sixieme.price.pay", left=left)
        options = (Option("decline", msg("sixieme.price.decline"), False), Option("pay", paying, True))
        paid = play.ask(sheet.owner, Question(msg("sixieme.price.prompt", amount=self.amount), options, False))
        if paid:
            pay(play, sheet, self.amount)
        give_verdict(play, msg("sixieme.price.paid" if paid else "sixieme.price.declined"))
