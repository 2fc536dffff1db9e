"""What this game hands to the program."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tablee.games.scholar.cli import COMMANDS
from tablee.plugin import GamePlugin

if TYPE_CHECKING:
    from tablee.engine.game import Game
    from tablee.games.scholar.discord import Scholar
    from tablee.plugin.awaited import Awaited
    from tablee.plugin.curves import Curve
    from tablee.plugin.paper import SheetPrinter
    from tablee.plugin.recap_rules import RecapRules
    from tablee.plugin.search_index import SearchIndex
    from tablee.plugin.things import ThingKind
    from tablee.table.views.sight import Sight


def _rules() -> "Game":
    from tablee.games.scholar.rules import GAME

    return GAME


def _view() -> object:
    from tablee.games.scholar.screens import view

    return view


def _recap() -> "RecapRules":
    from tablee.games.scholar.recap import RECAP

    return RECAP


def _printing() -> "SheetPrinter":
    from tablee.games.scholar.printing import paper

    return paper


def _search() -> "SearchIndex":
    from tablee.games.scholar.search import INDEX

    return INDEX


def _things() -> "list[ThingKind]":
    from tablee.games.scholar.screens.library import THING_KINDS

    return THING_KINDS


def _curves() -> "tuple[Curve, ...]":
    from tablee.games.scholar.curves import CURVES

    return CURVES


def _discord() -> "type[Scholar]":
    from tablee.games.scholar.discord import Scholar

    return Scholar


def _awaited(sight: "Sight") -> "Iterable[Awaited]":
    from tablee.games.scholar.screens.turns import awaited

    return awaited(sight)


SCHOLAR = GamePlugin(
    key="scholar",
    folder=Path(__file__).parent,
    rules=_rules,
    view=_view,
    recap=_recap,
    printing=_printing,
    search=_search,
    things=_things,
    curves=_curves,
    discord=_discord,
    awaited=_awaited,
    commands=COMMANDS,
    typeface="fontpkg_chakra_petch",
)
