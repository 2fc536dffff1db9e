"""Loot, a line at a time, so that taking one thing stands in the way of no other's undo."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.documents import Audience, Document, SeatId
from tablee.engine.model import Model
from tablee.engine.overlay import Overlay
from tablee.engine.play import Finder
from tablee.engine.presence import open_scene_id
from tablee.locales import Text

MOST_LOTS = 100
"""In one scene."""
MOST_ITEMS = 999
MOST_MONEY = 1_000_000
MONEY = ""
"""The key of a sum of money, where an item's would be."""


class Share(Model):
    """What one character has taken."""

    character: str
    name: str
    quantity: Annotated[int, Field(ge=1)]
    audience: Audience = None


class KeptLot(Document):
    """Part of a prepared scene's loot. Play never changes it."""

    kind = "kept_lot"

    scene: str
    key: str
    quantity: Annotated[int, Field(ge=1, le=MOST_MONEY)]

    @property
    def part_of(self) -> str:
        return self.scene

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True


class Lot(Document):
    """So many of one thing, laid out. It stays in the scene where it was, and is found there again."""

    kind = "lot"

    key: str
    label: Text
    about: Text = ""
    """Both as they were when it was laid out: what the GM writes later is not shown."""
    left: Annotated[int, Field(ge=0, le=MOST_MONEY)]
    shares: tuple[Share, ...] = ()
    scene: str = ""
    source: str = ""
    """The kept lot that it came from."""

    @property
    def title(self) -> Text:
        return self.label

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        if self.scene != open_scene_id(Overlay(state)):
            return None
        known = (share for share in self.shares if share.audience is None or seat in share.audience)
        shares = tuple(share.edited(audience=None) for share in known)
        return type(self)(id=self.id, key=self.key, label=self.label, about=self.about, left=self.left, shares=shares)

    def share_of(self, character: str) -> int:
        return sum(share.quantity for share in self.shares if share.character == character)


def laid_out(table: Finder) -> list[Lot]:
    """In the scene being played."""
    scene = open_scene_id(table)
    return [lot for lot in table.all(Lot) if lot.scene == scene]


def kept_in(table: Finder, scene: str) -> list[KeptLot]:
    return [lot for lot in table.all(KeptLot) if lot.scene == scene]


def still_kept(table: Finder, scene: str) -> list[KeptLot]:
    """Those of a scene that are not laid out there."""
    sources = {lot.source for lot in table.all(Lot) if lot.scene == scene}
    return [lot for lot in kept_in(table, scene) if lot.id not in sources]
