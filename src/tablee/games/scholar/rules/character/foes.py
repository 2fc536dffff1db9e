"""NPCs in a few figures, and models of them. The book has no bestiary: the samples are ours."""

from typing import Annotated, TypeVar

from pydantic import Field

from tablee.engine.actions import Action, Actor, Copies, Introducing
from tablee.engine.documents import GM, Document, Presence
from tablee.engine.model import Line, Model, Name
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.errors import NotFound
from tablee.games.scholar.rules.catalogue import INVENTED, WEAPONS, ArmourKey, Carac, Score, label, load, spelt
from tablee.games.scholar.rules.character.profile import Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Caracs, Inventions, Section, named
from tablee.games.scholar.rules.custom.on_sheets import supplied, with_used_only
from tablee.games.scholar.rules.custom.things import thing_named
from tablee.games.scholar.rules.equipment.belongings import Carried, Worn
from tablee.names import name_key

C = TypeVar("C", bound=Character)

_PASSING = ("wounds", "effects", "vitality", "fatigue", "magazines", "stance", "exerted")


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
        sheet = with_used_only(sheet)
        skills = dict.fromkeys([sheet.held.stats.skill, "corps_a_corps", "acrobaties", "vigilance"])
        return sheet.edited(
            skills=tuple(Training(skill=skill, level=self.training) for skill in skills if self.training)
        )

    def sheet_at(self, table: Finder, name: str) -> Character:
        """Its weapon may be one of that table's own."""
        own = thing_named(table, Section.WEAPONS, self.weapon, GM)
        figures = self.edited(weapon=own.name) if own else self
        return figures.sheet(name, Inventions().edited(weapons=(own.on_sheet,) if own else ()))


SAMPLES = load("foes", Figures)


def rested(sheet: C) -> C:
    fields = type(sheet).model_fields
    return sheet.edited(**{name: fields[name].default for name in _PASSING})


def as_model(sheet: Character) -> Character:
    whose = {"owner": GM, "offered": False, "extra_of": ""}
    return sheet.edited(id="", presence=Presence.MODEL, hidden=True, in_sight_of=None, **whose)


def _models(play: Play) -> dict[str, Character]:
    models = (sheet for sheet in reversed(play.every(Character)) if sheet.presence is Presence.MODEL)
    return {name_key(sheet.name): sheet for sheet in models}


def shelve(play: Play, *sheets: Character) -> None:
    """Each becomes a model, in place of the one of its name."""
    models = _models(play)
    for sheet in sheets:
        former = models.get(name_key(sheet.name))
        play.add(supplied(as_model(sheet), play).edited(id=former.id if former else ""))


def remove_with_parts(play: Play, thing: Document) -> None:
    for document in play.every(Document):
        if thing.id in (document.id, document.part_of):
            play.remove(document)


class AddFoes(Figures, Introducing):
    """Bring on NPCs from these figures or, with `from_library`, from the model of that name."""

    action = "scholar.foes"
    gm_only = True
    in_menu = False

    name: Name
    copies: Copies = 1
    hidden: bool = False
    keep: bool = False
    from_library: bool = False

    def _copy_of_model(self, play: Play) -> Character:
        """Failing a model, an NPC who waits in the library serves as one."""
        waiting = (sheet for sheet in play.every(Character) if sheet.presence is Presence.OFF_STAGE and sheet.npc)
        namesakes = (sheet for sheet in waiting if name_key(sheet.name) == name_key(self.name))
        model = _models(play).get(name_key(self.name)) or next(namesakes, None)
        if model is None:
            raise NotFound("table.error.no_such_thing", name=self.name)
        return model.edited(id="", presence=Presence.ON_STAGE, extra_of="")

    def run(self, play: Play) -> None:
        sheet = self._copy_of_model(play) if self.from_library else self.sheet_at(play, self.name)
        if self.keep:
            shelve(play, sheet)
        self.introduce(play, supplied(sheet, play).edited(hidden=self.hidden), self.copies)


class Shelve(Action):
    """Keep a character in the library as a model, unhurt; with only a `name`, remove that model."""

    action = "scholar.shelve"
    gm_only = True
    in_menu = False

    character: Actor | None = None
    name: Line = ""

    def run(self, play: Play) -> None:
        if self.character is None:
            if model := _models(play).get(name_key(self.name)):
                remove_with_parts(play, model)
            tell(play, Role.TITLE, "scholar.foes.forgotten", to=(GM,), name=self.name)
            return
        sheet = play.get(Character, self.character)
        name = self.name or sheet.name.rstrip("0123456789 ") or sheet.name
        shelve(play, rested(sheet).edited(name=name, npc=True))
        tell(play, Role.TITLE, "scholar.foes.kept", to=(GM,), name=name)
