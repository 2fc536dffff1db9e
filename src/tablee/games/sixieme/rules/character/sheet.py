"""The character sheet, and all that is written on it ("Addon", "Désagrément", "Scores", "Trucs temporaires")."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, StringConstraints

from tablee.engine.documents import GM, Audience, Document, Named, Readers, SeatId, Sheet
from tablee.engine.model import Bookkeeping, GmOnly, Line, Model, Name, Prose, Reference
from tablee.engine.notes import Part, total
from tablee.engine.play import Play
from tablee.games.sixieme.rules.grid import GRID, Category, Competence, Niveau
from tablee.games.sixieme.rules.outcomes.powas import Powas
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, Text, msg

ADDONS_PER_CELL = 3
FREE_USES = 3
MOST_USES = 99
USES_PER_POINT = 10
MOST_POUVOIR = 9_999

Strength = Annotated[int, Field(ge=1, le=9)]
Wear = Annotated[int, Field(ge=0, le=USES_PER_POINT - 1)]


class Entry(Model, domain="sixieme"):
    """A line of the sheet. `shelf` is the list that holds it."""

    shelf: ClassVar[str]

    id: Annotated[str, StringConstraints(max_length=120)] = ""
    """Unique on its sheet, and never given twice. A line stored without one is known by its name and cell."""
    name: Name

    @property
    def identity(self) -> str:
        return self.id or f"{self.name}:{getattr(self, 'competence', '')}"

    @property
    def key(self) -> str:
        return f"{self.shelf}:{self.identity}"

    def standing_for(self, old: "Entry") -> Self:
        """The same line as `old`, whatever it is now called."""
        return self if self.key == old.key else self.edited(id=old.identity)


class Addon(Entry):
    shelf = "addons"

    value: Annotated[int, Field(ge=0, le=9)] = 1
    competence: Competence


class Desagrement(Entry):
    shelf = "desagrements"

    value: Annotated[int, Field(ge=-9, le=0)] = -1
    competence: Competence


class Consumable(Entry):
    value: Strength = 1
    uses: Annotated[int, Field(ge=1, le=MOST_USES)] = FREE_USES
    permanent: bool = False
    wear: Wear = 0
    """A permanent one's uses since it last lost a point."""


class Truc(Powas, Consumable):
    shelf = "trucs"

    @property
    def shared(self) -> bool:
        return self.zone is not Niveau.NULLISSIME


class GrosseMerde(Entry):
    shelf = "grosses_merdes"

    value: Strength = 1


class Artefact(Named, domain="sixieme"):
    """A document of its own, since it belongs to a player and outlives whoever carries it."""

    kind = "artefact"
    read_by = Readers.EVERYONE
    shelf: ClassVar[str] = "artefacts"

    value: Annotated[Strength, GmOnly()] = 1
    wear: Annotated[Wear, GmOnly()] = 0
    player: Annotated[SeatId, Reference("seat"), GmOnly()] = GM
    bearer: Annotated[str | None, Reference("character"), GmOnly()] = None

    @property
    def key(self) -> str:
        return self.id

    def backstage(self, state: Mapping[str, Document]) -> bool:
        bearer = state.get(self.bearer or "")
        return self.hidden and bearer is not None and bearer.backstage(state)


class Acolyte(Model, domain="sixieme"):
    name: Line = ""


def _trimmed(acolytes: tuple[Acolyte, ...]) -> tuple[Acolyte, ...]:
    # A blank before a name keeps that name on its own cell.
    return _trimmed(acolytes[:-1]) if acolytes and not acolytes[-1].name else acolytes


class Profile(Model, domain="sixieme"):
    """What a player copies from a paper sheet."""

    people: Line = ""
    pouvoir: Annotated[int, Field(ge=-99, le=MOST_POUVOIR)] = 0
    addons: Annotated[tuple[Addon, ...], Field(max_length=100)] = ()
    desagrements: Annotated[tuple[Desagrement, ...], Field(max_length=50)] = ()
    acolytes: Annotated[tuple[Acolyte, ...], Field(max_length=3), AfterValidator(_trimmed)] = ()
    trucs: Annotated[tuple[Truc, ...], Field(max_length=50)] = ()
    grosses_merdes: Annotated[tuple[GrosseMerde, ...], Field(max_length=50)] = ()
    riches: Prose = ""
    notes: Prose = ""


class Character(Profile, Sheet):
    unplaced: Annotated[tuple[int, ...], Bookkeeping()] = ()
    """Creation dice that are not yet addons."""
    fresh: Annotated[bool, Bookkeeping()] = False
    """Not yet played, so its addons move for free."""
    written: Annotated[int, Field(ge=0), Bookkeeping()] = 0
    """The last id given to a line."""

    @property
    def confidants(self) -> Audience:
        """Who may read its numbers, and know that it is there."""
        return (self.owner,) if self.veiled else self.audience

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """Players heal, improve and borrow each other's things, so only the free text is private."""
        return None if self.veiled or self.npc else self.model_copy(update={"riches": "", "notes": ""})

    def content_in(self, state: Mapping[str, Document]) -> Iterator[Document]:
        return (each for each in state.values() if isinstance(each, Artefact) and each.bearer == self.id)

    def acolyte(self, competence: Competence) -> str:
        names = zip(GRID[Category.ACOLYTES], self.acolytes, strict=False)
        return next((acolyte.name for cell, acolyte in names if cell is competence), "")

    def label(self, competence: Competence, rules: Rules) -> Text:
        return self.acolyte(competence) or rules.label(competence)

    def cell(self, competence: Competence) -> tuple[Part, ...]:
        entries: tuple[Addon | Desagrement, ...] = (*self.addons, *self.desagrements)
        return tuple(Part(entry.name, entry.value) for entry in entries if entry.competence is competence)

    def score(self, competence: Competence) -> int:
        return total(self.cell(competence))

    def desagrement(self, competence: Competence | None) -> Desagrement | None:
        return next((each for each in self.desagrements if each.competence is competence), None)

    def is_full(self, competence: Competence) -> bool:
        return sum(addon.competence is competence for addon in self.addons) >= ADDONS_PER_CELL

    def faults(self) -> Iterator[Message]:
        for competence, count in Counter(addon.competence for addon in self.addons).items():
            if count > ADDONS_PER_CELL:
                yield msg("sixieme.cell_full", competence=competence.label, limit=ADDONS_PER_CELL)
        for competence, count in Counter(each.competence for each in self.desagrements).items():
            if count > 1:
                yield msg("sixieme.one_desagrement", competence=competence.label)


def on_stage(play: Play, id: str) -> Character:
    """For an action that the whole table reads, which would give a hidden character away."""
    sheet = play.get(Character, id)
    if not sheet.listed:
        play.forbid(msg("sixieme.error.out_of_play", name=sheet.name))
    elif sheet.veiled:
        play.forbid(msg("sixieme.error.offstage", name=sheet.name))
    return sheet
