"""The kinds of thing that the library holds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from tablee.engine.documents import Document
from tablee.engine.game import Game
from tablee.engine.model import Term
from tablee.plugin import installed, plugin_of


class Family(Term, prefix="table.family"):
    """What the library filters by, in the order in which it lists what is in no folder."""

    SCENE = "scene"
    PAGE = "page"
    NPC = "npc"
    MAP = "map"
    TABLE = "table"
    ITEM = "item"
    RULE = "rule"
    """A race, a class, a talent: what characters are made of, rather than what they find."""
    PARTY = "party"


def _any(thing: Any) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class ThingKind:
    document: type[Document]
    """It has a `name`."""
    icon: str
    """One of Lucide's names, or of those in `web/ui/icons.py`."""
    template: str | None
    """Draws one, which it gets as `thing`, under its name. It is live, like any region. A sheet needs none."""
    new: str | None = None
    """The dialog that makes one. It is opened with `folder`, a path, in its query."""
    family: Family = Family.ITEM
    label: str | None = None
    """The key of what one is called, if not `table.kind.<kind>`."""
    holds: Callable[[Any], bool] = _any
    """Which of these documents it stands for. The first kind that holds a document is its own."""
    shown: Callable[[Any], bool] | None = None
    """Whether some player can see one, where `backstage` does not tell. It reads nothing but its argument."""
    in_middle: bool = False
    """Whether the library opens one on the stage, rather than beside it."""

    @property
    def label_key(self) -> str:
        return self.label or f"table.kind.{self.document.kind}"


@cache
def thing_kinds(game: Game) -> tuple[ThingKind, ...]:
    """The game's own come first."""
    return (*plugin_of(game).things(), *(kind for feature in installed().features for kind in feature.things()))


def kind_of(thing: Document, game: Game) -> ThingKind | None:
    return next((kind for kind in thing_kinds(game) if isinstance(thing, kind.document) and kind.holds(thing)), None)
