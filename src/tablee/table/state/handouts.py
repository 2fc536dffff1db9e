"""What is put in front of the players: handouts, and the pictures of people and places."""

import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.documents import Document, SeatId
from tablee.engine.model import Model, Name, Prose
from tablee.locales import Language, Text, msg, translate

PICTURE_ID = "[0-9a-f]{20}"
PICTURE_IN_TEXT = re.compile(f"picture:({PICTURE_ID})")


class Showing(Model):
    seat: SeatId | None
    """None is everyone: those who join later, and the television."""
    entry: int
    """The journal entry that showed it."""


class Handout(Document):
    """Markdown, which is the GM's own note until it is shown."""

    kind = "handout"

    name: Name
    text: Prose = ""
    shown: tuple[Showing, ...] = ()

    @property
    def title(self) -> Text:
        return self.name

    @property
    def edition(self) -> int:
        """Changes with its words, so that a screen knows to fetch them again."""
        return zlib.crc32(f"{self.name}\n{self.text}".encode())

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset(PICTURE_IN_TEXT.findall(self.text))

    def showing_to(self, seat: SeatId | None) -> Showing | None:
        return next((each for each in reversed(self.shown) if each.seat in (None, seat)), None)

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """A reader does not learn who else was shown it."""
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
        if subject is None:
            return None
        known = subject.readers is None or seat in subject.readers or subject.glance_for(seat)
        return self if known or subject.excerpt(seat, state) else None


def sample_handouts(game: str, language: Language) -> list[Handout]:
    """A demo's: one that everyone has, and one to show to somebody."""

    def sample(key: str, *shown: Showing) -> Handout:
        name, text = (translate(msg(f"table.sample.{game}.{key}.{part}"), language) for part in ("name", "text"))
        return Handout(name=name, text=text, shown=shown)

    return [sample("shown", Showing(seat=None, entry=1)), sample("private")]


def illustration_id(subject: str) -> str:
    return f"picture-{subject}"


def pictures_in(documents: Iterable[Document]) -> set[str]:
    return {picture for document in documents for picture in document.pictures}
