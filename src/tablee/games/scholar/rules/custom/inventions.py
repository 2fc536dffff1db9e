"""A table's own skills, weapons, armour, items, races and gimmicks, in the shape of the book's."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import Field

from tablee.engine.model import Bookkeeping, Line, Model, Name, OneOf, Term
from tablee.games.scholar.rules.catalogue import Adjustment, Carac, Count, Family, Location, Score, SkillKey, Weapon
from tablee.names import matching

ROLL_KINDS = ("attack", "dodge", "parry", "damage", "initiative", "control", "sanity")
MOST_ON_A_SHEET = 300


class Caracs(Model, domain="scholar"):
    agilite: Score = 3
    charisme: Score = 3
    constitution: Score = 3
    dexterite: Score = 3
    force: Score = 3
    intelligence: Score = 3
    perception: Score = 3
    pouvoir: Score = 3
    savoir: Score = 3
    volonte: Score = 3

    def of(self, carac: Carac) -> int:
        score: int = getattr(self, carac)
        return score


class Section(Term, prefix="scholar.section"):
    SKILLS = "skills"
    WEAPONS = "weapons"
    ARMOURS = "armours"
    ITEMS = "items"
    RACES = "races"
    GIMMICKS = "gimmicks"


class Invention(Model, domain="scholar"):
    id: Annotated[Line, Bookkeeping()] = ""
    name: Name

    @property
    def key(self) -> str:
        """One stored with no id is known by the name that it had then, which a rename writes down as its id."""
        return self.id or self.name


class OwnSkill(Invention):
    carac: Carac = Carac.INTELLIGENCE
    family: Family = Family.OTHER


class OwnWeapon(Weapon, Invention):
    summary: Line = ""


class OwnArmour(Invention):
    """With a `parry` bonus, it is a shield."""

    summary: Line = ""
    covers: Annotated[tuple[Location, ...], Field(max_length=6)] = (Location.CHEST, Location.ABDOMEN)
    protection: Score = 0
    bulk: Score = 0
    parry: Score = 0
    price: Count = 0


class OwnItem(Invention):
    """Whoever carries it adds its `bonus` to the rolls of one skill."""

    summary: Line = ""
    skill: SkillKey | None = None
    bonus: Adjustment = 0
    price: Count = 0


class OwnRace(Invention):
    scale: Score = 3
    caracs: Caracs = Caracs()


class OwnGimmick(Invention):
    """It adds its die to the rolls of a carac, of a skill, or of a kind."""

    summary: Line = ""
    carac: Carac | None = None
    on_skill: SkillKey | None = None
    roll_kind: Annotated[str, OneOf("scholar.roll_kind", ROLL_KINDS)] | None = None
    conditional: bool = False

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for tag in (self.carac, self.on_skill, self.roll_kind) if tag)


class Inventions(Model, domain="scholar"):
    """A sheet's copies of the things that it has, so that it computes its own values."""

    skills: Annotated[tuple[OwnSkill, ...], Field(max_length=MOST_ON_A_SHEET)] = ()
    weapons: Annotated[tuple[OwnWeapon, ...], Field(max_length=MOST_ON_A_SHEET)] = ()
    armours: Annotated[tuple[OwnArmour, ...], Field(max_length=MOST_ON_A_SHEET)] = ()
    items: Annotated[tuple[OwnItem, ...], Field(max_length=MOST_ON_A_SHEET)] = ()
    races: Annotated[tuple[OwnRace, ...], Field(max_length=MOST_ON_A_SHEET)] = ()
    gimmicks: Annotated[tuple[OwnGimmick, ...], Field(max_length=MOST_ON_A_SHEET)] = ()

    def of(self, section: Section) -> tuple[Invention, ...]:
        things: tuple[Invention, ...] = getattr(self, section)
        return things


N = TypeVar("N", bound=Invention)


def named(name: str, things: Iterable[N]) -> N | None:
    return next(iter(matching(name, things, lambda thing: thing.name)), None) if name else None
