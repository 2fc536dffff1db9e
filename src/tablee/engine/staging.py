"""Prepared scenes, and what a game adds to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import Document, Someone
from tablee.engine.maps.documents import Coordinate
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import Bookkeeping, Name, Prose
from tablee.engine.play import Finder, Play
from tablee.engine.tactics import Plan
from tablee.engine.written import Written
from tablee.locales import Message, Text

LARGEST_CAST = 200
MOST_LINKS = 50
"""Of a scene's pages, and of its next scenes."""

Cast = Annotated[tuple[str, ...], Field(max_length=LARGEST_CAST)]
Links = Annotated[tuple[str, ...], Field(max_length=MOST_LINKS)]
S = TypeVar("S", bound=Someone)


class PreparedScene(Written, domain="staging"):
    """Play never changes it, and players never read it: opening it copies what they may see to the stage.

    What it names may since have gone to the bin.
    """

    kind = "prepared_scene"
    markdown_fields = ("description", "notes")

    name: Name
    description: Prose = ""
    notes: Prose = ""
    cast: Cast = ()
    waiting: Cast = ()
    """Those of the cast who lie in wait."""
    handouts: Links = ()
    map: str = ""
    x: Coordinate = 0
    y: Coordinate = 0
    """The square by which the party enters its map."""
    next: Links = ()

    @property
    def title(self) -> Text:
        return self.name

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True


class ScenePart(Document):
    """What a game adds to a prepared scene. Each scene has one from the start, which `edit` changes."""

    scene: Annotated[str, Bookkeeping()]

    @property
    def part_of(self) -> str:
        return self.scene

    @classmethod
    def of(cls, table: Finder, scene: str) -> Self:
        return table.find(cls, part_id(scene)) or cls(id=part_id(scene), scene=scene)


def part_id(scene: str) -> str:
    return f"staging-{scene}"


@dataclass(frozen=True)
class Company:
    """Who is in a scene once it is open."""

    scene: str
    """The id of the prepared scene."""
    party: tuple[Someone, ...]
    cast: tuple[Someone, ...]
    """Those who lie in wait are among them, `hidden`."""

    @classmethod
    def on_stage(cls, table: Finder, scene: str) -> Self:
        """The cast comes in the scene's own order, so that its fight starts the same at any table."""
        everyone, prepared = table.all(Someone), table.find(PreparedScene, scene)
        places = {id: place for place, id in enumerate(prepared.cast if prepared else ())}
        cast = sorted(
            (who for who in everyone if not of_the_party(who)), key=lambda who: places.get(who.id, len(places))
        )
        return cls(scene, tuple(who for who in everyone if of_the_party(who)), tuple(cast))


@dataclass(frozen=True)
class Starter:
    """A button on the open scene."""

    label: Message
    action: Action
    on_opening: bool = True
    """Whether `open_scene` may run it for `fight`."""


class Staging:
    """As it is, a game's scenes hold nothing of its own."""

    part: ClassVar[type[ScenePart] | None] = None
    """It is one of the game's documents, and `screens/staging.html` edits it."""

    def starters(self, table: Finder, company: Company) -> Sequence[Starter]:
        """What the open scene can start, and has not yet. `open_scene` with `fight` runs the first."""
        return ()

    def trial(self, table: Finder, company: Company) -> Plan | None:
        """Its fight, with both sides named. `table` is a copy, on which the scene has just been opened."""
        return None

    def put_aside(self, play: Play) -> Sequence[Document]:
        """The documents that belong to the scene being left, such as its fight. The caller removes and keeps them."""
        return ()

    def found_again(self, play: Play) -> None:
        """They are back, with the cast. Whoever they name may since have left the stage, or the table."""

    def leave(self, play: Play, who: Someone) -> None:
        """Take someone out of the turn order, just before they leave the stage alone. It neither rolls nor asks."""

    def fresh(self, who: S) -> S:
        """Unhurt and rested, as a copy of a model starts."""
        return who
