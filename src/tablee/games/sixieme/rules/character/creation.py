"""A new character: ten addons at 1d6 each, the peuple first; or a paper sheet, copied as it is."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, NewSheet, Outcome, Rolling
from tablee.engine.documents import GM
from tablee.engine.model import GmOnly, Name
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role, shown
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.sixieme.rules.character.artefacts import Relic, bestow
from tablee.games.sixieme.rules.character.belongings import check_cell, write_in
from tablee.games.sixieme.rules.character.row_ids import identified
from tablee.games.sixieme.rules.character.sheet import Addon, Character, Profile
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.scene.floor import voice_of
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import msg

STARTING_ADDONS = 10


class NewCharacter(Profile, NewSheet):
    """Copy a paper sheet: any legal values, and no creation rule."""

    action = "sixieme.character"
    in_menu = False
    sheet = Character

    artefacts: Annotated[tuple[Relic, ...], Field(max_length=30), GmOnly()] = ()

    def draft(self, play: Play) -> Character:
        return identified(Character.model_validate(super().draft(play)).edited(fresh=True))

    def run(self, play: Play) -> None:
        super().run(play)
        sheet = play.every(Character)[-1]
        if self.pouvoir:
            told = msg("sixieme.create.pouvoir", count=self.pouvoir)
            play.say(Note(told, Role.CHANGE, audience=sheet.confidants))
        for relic in self.artefacts:
            bestow(play, sheet, relic)


class Create(Rolling):
    """Roll a newcomer's ten dice. `sixieme.place` then turns each into an addon."""

    action = "sixieme.create"
    in_menu = False

    name: Name

    def run(self, play: Play) -> Outcome:
        tell(play, Role.TITLE, "sixieme.create.title", name=self.name)
        faces = play.roll(msg("sixieme.field.addons"), 6, STARTING_ADDONS, by=play.seat, summed=True)
        outcome = Outcome(str(sum(faces)), str(sum(faces)), sum(faces))
        play.conclude(outcome)
        pouvoir = play.get(Rules, "settings").starting_pouvoir
        unplaced = tuple(sorted(faces, reverse=True))
        sheet = play.add(Character(name=self.name, owner=play.seat, pouvoir=pouvoir, unplaced=unplaced, fresh=True))
        if play.seat != GM:
            play.change(voice_of(play, play.seat), lambda now: now.edited(character=sheet.id))
        play.say(Note(msg("sixieme.create.rolled", total=sum(faces)), Role.VERDICT, dice=shown(6, faces)))
        if pouvoir:
            tell(play, Role.CHANGE, "sixieme.create.pouvoir", count=pouvoir)
        return outcome


class Place(Action):
    """Name one of the creation dice and put it in a cell. The first is the character's peuple."""

    action = "sixieme.place"
    in_menu = False

    character: Actor
    name: Name
    value: Annotated[int, Field(ge=1, le=6)]
    competence: Competence

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        addon = Addon(name=self.name, value=self.value, competence=self.competence)
        if self.value not in sheet.unplaced:
            raise Conflict("sixieme.error.no_such_die", value=self.value)
        check_cell(play, sheet, self.competence)
        index = sheet.unplaced.index(self.value)
        left = sheet.unplaced[:index] + sheet.unplaced[index + 1 :]
        tell(play, Role.TITLE, "sixieme.create.placed", name=sheet.name)
        play.change(sheet, lambda now: now.edited(unplaced=left, people=now.people or self.name))
        write_in(play, sheet, addon)
