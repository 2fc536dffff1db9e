"""What is put in front of the players: pages, and the pictures of people and places."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.documents import GM, Document, Readers, SeatId
from tablee.engine.maps.documents import Fog, Map
from tablee.engine.model import Model, Name, Prose
from tablee.engine.overlay import Overlay
from tablee.engine.written import PICTURE_ID, Written
from tablee.locales import Text


class Showing(Model):
    seat: SeatId | None
    """None is everyone: those who join later, and the television."""
    entry: int
    """The journal entry that showed it."""


class Handout(Written):
    """A page of Markdown, which is its owner's alone until it is shown."""

    kind = "handout"
    read_by = Readers.HOLDER_ALONE
    markdown_fields = ("text",)
    public_fields = ("text",)

    name: Name
    text: Prose = ""
    shown: tuple[Showing, ...] = ()
    owner: SeatId = GM

    @property
    def holder(self) -> SeatId:
        return self.owner

    def backstage(self, state: Mapping[str, Document]) -> bool:
        """The GM's is private again once its readers have all left the table."""
        return not any(self.owner != GM or each.seat is None or each.seat in state for each in self.shown)

    @property
    def title(self) -> Text:
        return self.name

    @property
    def edition(self) -> int:
        """Changes with its words, so that a screen knows to fetch them again."""
        return zlib.crc32(f"{self.name}\n{self.text}".encode())

    def showing_to(self, seat: SeatId | None) -> Showing | None:
        return next((each for each in reversed(self.shown) if each.seat in (None, seat)), None)

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """A reader does not learn who else was shown it. The GM reads whatever a player shows to anyone."""
        if seat == GM:
            return self if self.shown else None
        showing = self.showing_to(seat)
        return self.model_copy(update={"shown": (showing,)}) if showing else None


class Illustration(Document):
    """A portrait, or the picture of a scene or a grid. Whoever knows of its subject sees it."""

    kind = "illustration"

    of: str
    picture: Annotated[str, Field(pattern=f"^{PICTURE_ID}$")]

    @property
    def part_of(self) -> str:
        return self.of

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset([self.picture])

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        subject = state.get(self.of)
        # A board's background from before maps has since become a map's picture, which only its tiles may show.
        maps = Overlay(state).all(Map) if self.of == "fight" else ()
        if any(map.picture == self.picture and map.fog is not Fog.OFF for map in maps):
            return None
        return self if subject and is_known(subject, seat, state) else None


def is_known(document: Document, seat: SeatId, state: Mapping[str, Document]) -> bool:
    """Whether a seat knows that it exists."""
    if seat == GM and document.read_by is not Readers.HOLDER_ALONE:
        return True
    if document.readers is None or seat in document.readers:
        return True
    return bool(document.glance_for(seat) or document.excerpt(seat, state))


def illustration_id(subject: str) -> str:
    return f"picture-{subject}"


def pictures_in(documents: Iterable[Document]) -> set[str]:
    return {picture for document in documents for picture in document.pictures}
