"""What this game hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.games.ttgc.cli import COMMANDS
from tablee.plugin import GamePlugin

if TYPE_CHECKING:
    from collections.abc import Iterable

    from tablee.engine.game import Game
    from tablee.games.ttgc.discord import Ttgc
    from tablee.plugin.awaited import Awaited
    from tablee.plugin.curves import Curve
    from tablee.plugin.paper import SheetPrinter
    from tablee.plugin.recap_rules import RecapRules
    from tablee.plugin.search_index import SearchIndex
    from tablee.plugin.things import ThingKind
    from tablee.table.views.sight import Sight


def _rules() -> "Game":
    from tablee.games.ttgc.rules import GAME

    return GAME


def _view() -> object:
    from tablee.games.ttgc.screens import view

    return view


def _awaited(sight: "Sight") -> "Iterable[Awaited]":
    from tablee.games.ttgc.screens.fighting import awaited

    return tuple(awaited(sight))


def _things() -> "tuple[ThingKind, ...]":
    from tablee.games.ttgc.things import THINGS

    return THINGS


def _recap() -> "RecapRules":
    from tablee.games.ttgc.recap import RECAP

    return RECAP


def _printing() -> "SheetPrinter":
    from tablee.games.ttgc.printing import paper

    return paper


def _search() -> "SearchIndex":
    from tablee.games.ttgc.search import INDEX

    return INDEX


def _curves() -> "tuple[Curve, ...]":
    from tablee.games.ttgc.curves import CURVES

    return CURVES


def _discord() -> "type[Ttgc]":
    from tablee.games.ttgc.discord import Ttgc

    return Ttgc


TTGC = GamePlugin(
    key="ttgc",
    folder=Path(__file__).parent,
    rules=_rules,
    view=_view,
    awaited=_awaited,
    things=_things,
    recap=_recap,
    printing=_printing,
    search=_search,
    curves=_curves,
    discord=_discord,
    commands=COMMANDS,
    typeface="fontpkg_cinzel",
)
