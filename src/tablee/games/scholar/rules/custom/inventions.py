"""A table's own skills, weapons, races and gimmicks, in the shape of the book's."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import Field

from tablee.engine.documents import Document, Readers
from tablee.engine.model import Bookkeeping, Line, Model, Name, OneOf, Term
from tablee.games.scholar.rules.catalogue import Carac, Family, Score, SkillKey, Weapon
from tablee.locales import Message, msg
from tablee.names import matching

ROLL_KINDS = ("attack", "dodge", "parry", "damage", "initiative", "control", "sanity")
MOST = 100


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
    pass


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
    """A sheet's lists may be longer than the Workshop's, by the removed things that it still uses."""

    skills: Annotated[tuple[OwnSkill, ...], Field(max_length=3 * MOST)] = ()
    weapons: Annotated[tuple[OwnWeapon, ...], Field(max_length=3 * MOST)] = ()
    races: Annotated[tuple[OwnRace, ...], Field(max_length=3 * MOST)] = ()
    gimmicks: Annotated[tuple[OwnGimmick, ...], Field(max_length=3 * MOST)] = ()

    def of(self, section: Section) -> tuple[Invention, ...]:
        things: tuple[Invention, ...] = getattr(self, section)
        return things

    def find(self, section: Section, typed: str) -> Invention | None:
        """By id, or else by name."""
        things = self.of(section)
        return next((thing for thing in things if thing.key == typed), None) or named(typed, things)


class Workshop(Document, domain="scholar"):
    """Each sheet keeps a copy, so that it computes its own values."""

    kind = "workshop"
    read_by = Readers.EVERYONE

    id: str = "workshop"
    inventions: Annotated[Inventions, Bookkeeping()] = Inventions()
    issued: Annotated[int, Bookkeeping()] = 0
    """The last number given out as an id. A removed thing's is never given again, since sheets may hold it."""

    def listing(self, section: Section, things: Iterable[Invention]) -> "Workshop":
        return self.edited(inventions=self.inventions.edited(**{section.value: tuple(things)}))

    @property
    def title(self) -> Message:
        return msg("scholar.page.workshop")


N = TypeVar("N", bound=Invention)


def named(name: str, things: Iterable[N]) -> N | None:
    return next(iter(matching(name, things, lambda thing: thing.name)), None) if name else None
