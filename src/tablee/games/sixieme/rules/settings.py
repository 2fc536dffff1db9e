"""A table's mode, house rules, labels and limits ("Mode de jeu", "Powa")."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from tablee.engine.documents import Settings
from tablee.engine.model import Line, Model, Name, Term
from tablee.games.sixieme.rules.grid import Category, Competence, Niveau, niveau_of
from tablee.locales import Message, Text, msg

PERMANENT = 0
"""A durée with no count of uses."""


class Mode(Term, prefix="sixieme.mode"):
    SOUPLE = "souple"
    STRICTE = "stricte"


class Column(Model, domain="sixieme"):
    """What a niveau allows."""

    dice_limit: Annotated[int, Field(ge=0, le=9)]
    powa_limit: Annotated[int, Field(ge=0, le=4)]
    life: Annotated[int, Field(ge=1, le=999)]
    portee: Name
    cibles: Annotated[int, Field(ge=1, le=99)]
    zone: Name
    duree: Annotated[int, Field(ge=0, le=99)]


class CategoryLabel(Model, domain="sixieme"):
    category: Category
    label: Line = ""


class CompetenceLabel(Model, domain="sixieme"):
    competence: Competence
    label: Line = ""


L = TypeVar("L", CategoryLabel, CompetenceLabel)


def _filled(labels: tuple[L, ...]) -> tuple[L, ...]:
    return tuple(each for each in labels if each.label)


FROM_THE_BOOK = frozenset({"nullissime.zone", "nullissime.duree", "amateur.portee", "professionnel.cibles"})
"""The only cells of the table below that the book gives. The rest are our defaults."""


class Rules(Settings, domain="sixieme"):
    mode: Mode = Mode.SOUPLE
    successes_too: bool = False
    fumble: bool = True
    soin: bool = False
    polite: bool = False
    slots: Annotated[int, Field(ge=1, le=30)] = 6
    debt: Annotated[int, Field(ge=0, le=99)] = 9
    starting_pouvoir: Annotated[int, Field(ge=0, le=99)] = 0
    foe_pouvoir: Annotated[int, Field(ge=0, le=99)] = 0
    nullissime: Column = Column(dice_limit=1, powa_limit=1, life=1, portee="30 m", cibles=1, zone="10 m", duree=1)
    amateur: Column = Column(dice_limit=2, powa_limit=2, life=5, portee="300 m", cibles=3, zone="30 m", duree=5)
    professionnel: Column = Column(dice_limit=3, powa_limit=3, life=10, portee="3 km", cibles=5, zone="100 m", duree=10)
    brutasse: Column = Column(dice_limit=4, powa_limit=4, life=15, portee="30 km", cibles=10, zone="300 m", duree=0)
    category_labels: Annotated[tuple[CategoryLabel, ...], Field(max_length=8), AfterValidator(_filled)] = ()
    competence_labels: Annotated[tuple[CompetenceLabel, ...], Field(max_length=24), AfterValidator(_filled)] = ()

    @property
    def absent(self) -> frozenset[str]:
        # A PNJ has no sheet in this game.
        return frozenset({"npc"})

    @property
    def grosse_merde(self) -> Message:
        return msg("sixieme.grosse_merde.polite" if self.polite else "sixieme.grosse_merde.plain")

    def column(self, niveau: Niveau) -> Column:
        return (self.nullissime, self.amateur, self.professionnel, self.brutasse)[niveau.rank - 1]

    def limits(self, score: int) -> Column:
        return self.column(niveau_of(score))

    def label(self, term: Category | Competence) -> Text:
        own: dict[Category | Competence, str] = {each.category: each.label for each in self.category_labels}
        own |= {each.competence: each.label for each in self.competence_labels}
        return own.get(term, term.label)
