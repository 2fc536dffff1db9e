"""A scene that is left keeps its state."""

from typing import Self

from tablee.engine.documents import Audience, Document, dump, load
from tablee.engine.game import Game
from tablee.engine.model import Model
from tablee.table.state.documents import kinds_of


class Kept(Model):
    """A document that is out of play, as it would be stored."""

    kind: str
    version: int
    body: str

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(kind=document.kind, version=document.version, body=dump(document))

    def document(self, game: Game) -> Document:
        return load(kinds_of(game)[self.kind], self.version, self.body)


class Standing(Model):
    """How someone stood in a scene. Their wounds are on their own sheet."""

    character: str
    hidden: bool = False
    in_sight_of: Audience = None


class LeftScene(Document):
    """It is no part of its scene: a copy, or an adventure, takes the scene as it was prepared."""

    kind = "left_scene"

    called: tuple[str, ...] = ()
    edition: int = 0
    """These two are the `Stage`'s."""
    cast: tuple[Standing, ...] = ()
    maps: tuple[str, ...] = ()
    """Those that were shown, the latest last."""
    kept: tuple[Kept, ...] = ()
    kept_pictures: tuple[str, ...] = ()

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset(self.kept_pictures)


def left_id(scene: str) -> str:
    """An empty `scene` is the improvised one."""
    return f"left-{scene or 'improvised'}"
