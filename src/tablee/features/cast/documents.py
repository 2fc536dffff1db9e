"""What is written about someone beside their sheet: for the players, and for the GM alone."""

from collections.abc import Mapping
from typing import Self

from tablee.engine.documents import Audience, Document, SeatId, Someone
from tablee.engine.model import Name, Prose
from tablee.engine.staging import PreparedScene
from tablee.engine.written import Written


class GmNotes(Written, domain="cast"):
    """Apart from their thing, which a player may hold."""

    kind = "gm_notes"
    markdown_fields = ("gm_notes",)

    of: str
    gm_notes: Prose = ""

    @property
    def part_of(self) -> str:
        return self.of

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True

    @classmethod
    def part_for(cls, thing: Document) -> Self | None:
        """A scene has notes of its own."""
        return None if isinstance(thing, PreparedScene) else cls(id=notes_id(thing.id), of=thing.id)


class Description(Written, domain="cast"):
    """Whoever knows that someone is there reads it."""

    kind = "description"
    markdown_fields = public_fields = ("public_description",)

    of: str
    public_description: Prose = ""

    @property
    def part_of(self) -> str:
        return self.of

    def backstage(self, state: Mapping[str, Document]) -> bool:
        who = state.get(self.of)
        return not isinstance(who, Someone) or who.witnesses == (who.holder,)

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        who = state.get(self.of)
        return self if isinstance(who, Someone) and who.known_to(seat) else None

    @classmethod
    def part_for(cls, thing: Document) -> Self | None:
        return cls(id=description_id(thing.id), of=thing.id) if isinstance(thing, Someone) else None


class Acquaintance(Written):
    """Someone who has left the stage, as the players last saw them. What is prepared for them since stays unseen."""

    kind = "acquaintance"
    markdown_fields = public_fields = ("description",)

    character: str
    called: Name
    description: Prose
    portrait: str = ""
    met_by: Audience = None

    @property
    def pictures(self) -> frozenset[str]:
        return super().pictures | frozenset(filter(None, [self.portrait]))

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        return self.model_copy(update={"met_by": None}) if self.met_by is None or seat in self.met_by else None


def notes_id(thing: str) -> str:
    return f"gm-notes-{thing}"


def description_id(character: str) -> str:
    return f"description-{character}"


def acquaintance_id(character: str) -> str:
    return f"met-{character}"
