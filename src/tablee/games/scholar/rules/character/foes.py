"""NPCs in a few figures, and a library of them. The book has no bestiary: the samples are ours."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Copies, introduce
from tablee.engine.documents import GM, Document
from tablee.engine.model import Bookkeeping, Line, Model, Name
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import NotFound
from tablee.games.scholar.rules.catalogue import INVENTED, WEAPONS, ArmourKey, Carac, Score, label, load, spelt
from tablee.games.scholar.rules.character.profile import Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Caracs, Inventions, named
from tablee.games.scholar.rules.custom.on_sheets import inventions_of, supplied, unshelved, with_used_only
from tablee.games.scholar.rules.equipment.belongings import Carried, Worn
from tablee.locales import Message, msg
from tablee.names import name_key

MOST_KEPT = 200


def carried_from(typed: str, inventions: Inventions) -> Carried:
    if own := named(typed, inventions.weapons):
        return Carried(weapon=INVENTED, nickname=own.name)
    if key := spelt(typed, ((key, label("weapon", key)) for key in WEAPONS)):
        return Carried(weapon=key)
    raise NotFound("table.error.no_such_thing", name=typed)


class Figures(Model, domain="scholar"):
    """`score` is every carac but Constitution; `training` every skill of a fight or chase."""

    score: Score = 3
    training: Annotated[int, Field(ge=0, le=6)] = 1
    constitution: Score = 3
    scale: Score = 3
    weapon: Line = ""
    armour: ArmourKey | None = None
    power: Score = 1
    horror: Score = 0

    def sheet(self, name: str, inventions: Inventions) -> Character:
        sheet = Character(
            name=name,
            npc=True,
            caracs=Caracs(**dict.fromkeys(Carac, self.score) | {"constitution": self.constitution}),
            weapons=(carried_from(self.weapon, inventions),) if self.weapon else (),
            armours=(Worn(armour=self.armour),) if self.armour else (),
            scale=self.scale,
            power=self.power,
            horror=self.horror,
            drill=self.training,
            inventions=inventions,
        )
        skills = dict.fromkeys([sheet.held.stats.skill, "corps_a_corps", "acrobaties", "vigilance"])
        return sheet.edited(
            skills=tuple(Training(skill=skill, level=self.training) for skill in skills if self.training)
        )


SAMPLES = load("foes", Figures)


class Bestiary(Document, domain="scholar"):
    """The GM's own library."""

    kind = "bestiary"

    id: str = "bestiary"
    sheets: Annotated[tuple[Character, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("scholar.foes.library")


def shelve(play: Play, name: str, sheet: Character | None) -> None:
    library = next(iter(play.all(Bestiary)), None) or play.add(Bestiary())
    kept = tuple(each for each in library.sheets if name_key(each.name) != name_key(name))
    if sheet and len(kept) >= MOST_KEPT:
        play.forbid(msg("scholar.too_many", limit=MOST_KEPT))
    play.change(library, lambda now: now.edited(sheets=kept + ((sheet,) if sheet else ())))


class AddFoes(Figures, Action):
    """Bring on NPCs from these figures or, with `from_library`, from the sheet kept under that name."""

    action = "scholar.foes"
    gm_only = True
    in_menu = False

    name: Name
    copies: Copies = 1
    hidden: bool = False
    keep: bool = False
    from_library: bool = False

    def run(self, play: Play) -> None:
        inventions = inventions_of(play)
        if self.from_library:
            kept = (
                sheet
                for library in play.all(Bestiary)
                for sheet in library.sheets
                if name_key(sheet.name) == name_key(self.name)
            )
            sheet = next(kept, None)
            if sheet is None:
                raise NotFound("table.error.no_such_thing", name=self.name)
            sheet = supplied(unshelved(sheet, inventions), inventions)
        else:
            sheet = self.sheet(self.name, inventions)
        if self.keep:
            shelve(play, sheet.name, with_used_only(sheet))
        introduce(play, sheet.edited(hidden=self.hidden), self.copies)


class Shelve(Action):
    """Keep a character in the library, unhurt; with only a `name`, take that one out."""

    action = "scholar.shelve"
    gm_only = True
    in_menu = False

    character: Actor | None = None
    name: Line = ""

    def run(self, play: Play) -> None:
        if self.character is None:
            shelve(play, self.name, None)
            tell(play, Role.TITLE, "scholar.foes.forgotten", to=(GM,), name=self.name)
            return
        sheet = play.get(Character, self.character)
        name = self.name or sheet.name.rstrip("0123456789 ") or sheet.name
        passing = {
            "id",
            "owner",
            "offered",
            "wounds",
            "effects",
            "vitality",
            "fatigue",
            "magazines",
            "stance",
            "exerted",
        }
        kept = {field: value for field, value in sheet if field not in passing}
        shelve(play, name, with_used_only(Character.model_validate(kept | {"name": name, "npc": True})))
        tell(play, Role.TITLE, "scholar.foes.kept", to=(GM,), name=name)
