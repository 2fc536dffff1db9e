"""What a game hands to the table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablee.engine.actions import Action, Request
from tablee.engine.documents import Document, Settings, Sheet
from tablee.engine.foe_rows import FoeRows
from tablee.engine.loot import LootRules
from tablee.engine.maps.rules import MapRules
from tablee.engine.model import Model
from tablee.engine.play import Play, State, Topic
from tablee.engine.staging import Staging
from tablee.engine.tactics import Tactics
from tablee.locales import Language, Message, msg


def _nothing(play: Play) -> None:
    pass


def _never(state: State) -> bool:
    return False


def _no_consequence(play: Play, before: Document, after: Document | None) -> None:
    pass


def _nothing_more(play: Play, sheet: Sheet) -> None:
    pass


def _all_playable(play: Play, things: Sequence[Any]) -> None:
    pass


@dataclass(frozen=True)
class Shelf:
    """One kind of a table's own content, as a pack carries it under `[[name]]`."""

    name: str
    model: type[Model]
    items: Callable[[State], Iterable[Model]]
    put: Callable[[Play, Sequence[Any]], None]
    check: Callable[[Play, Sequence[Any]], None] = _all_playable
    """Refuses things that nobody could play. An export comes in all the same, and the GM is told."""

    @classmethod
    def of(cls, kind: type[Document]) -> "Shelf":
        """For content whose things are each a document."""

        def put(play: Play, things: Sequence[Document]) -> None:
            for thing in things:
                play.add(thing)

        return cls(kind.kind, kind, lambda state: [each for each in state.values() if isinstance(each, kind)], put)


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    settings: type[Settings]
    documents: tuple[type[Document], ...]
    actions: tuple[type[Action], ...]
    demo: Callable[[Play, Language], None]
    """Makes a new table ready to play. If the game has a starter adventure, its first scene is already open."""
    demo_pictures: Callable[[], Iterable[tuple[str, bytes]]] = tuple
    """Those that it needs, by id, as they are stored."""
    topics: tuple[Topic, ...] = ()
    shelves: tuple[Shelf, ...] = ()
    tactics: type[Tactics[Any, Any]] | None = None
    """How to try its fights, if they can be played without judgement."""
    on_map: MapRules = field(default_factory=MapRules)
    """How its rules read a map. By default, anyone walks anywhere at any time."""
    loot: LootRules = field(default_factory=LootRules)
    """What can be shared out, and how a character gets it."""
    staging: Staging = field(default_factory=Staging)
    """What it adds to a prepared scene."""
    foe_rows: FoeRows | None = None
    """How a spreadsheet holds its NPCs."""
    set_up: Callable[[Play], None] = _nothing
    """Adds what every new table starts with."""
    on_arrival: Callable[[Play], None] = _nothing
    """Runs once for each new player, who is `play.seat`."""
    on_change: Callable[[Play, Document, Document | None], None] = _no_consequence
    """Runs once a document is edited by hand, given to another seat or removed (None), so that the rest follows."""
    on_import: Callable[[Play, Any], None] = _nothing_more
    """Runs once a character's file has added its sheet, to fit it to this table."""

    is_outdated: Callable[[State], bool] = _never
    """Whether a table holds documents of an earlier release that must become several. It is asked at every look."""
    catch_up: Callable[[Play], None] = _nothing
    """Rewrites them. An undo may bring one back, and it then runs again."""

    asked_aloud: frozenset[str] = frozenset()
    """The prompts whose choices are the book's own, so onlookers may read them. Others may list a bag or a sheet."""
    added: tuple[type[Request], ...] = ()
    """What the program's features add to its actions. A game leaves it empty."""
    added_kinds: tuple[type[Document], ...] = ()
    """Likewise, the features' documents."""

    @property
    def title(self) -> Message:
        return msg(f"{self.key}.title")
