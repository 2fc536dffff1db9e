"""What this game hands to the program."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tablee.games.sixieme.cli import COMMANDS
from tablee.plugin import GamePlugin

if TYPE_CHECKING:
    from tablee.engine.game import Game
    from tablee.games.sixieme.discord import Sixieme
    from tablee.plugin.awaited import Awaited
    from tablee.plugin.curves import Curve
    from tablee.plugin.paper import SheetPrinter
    from tablee.plugin.recap_rules import RecapRules
    from tablee.plugin.search_index import SearchIndex
    from tablee.plugin.things import ThingKind
    from tablee.table.views.sight import Sight


def _rules() -> "Game":
    from tablee.games.sixieme.rules import GAME

    return GAME


def _view() -> object:
    from tablee.games.sixieme.screens import view

    return view


def _things() -> "list[ThingKind]":
    from tablee.features.cast.things import npc_kinds
    from tablee.games.sixieme.rules.character.items import Item
    from tablee.games.sixieme.rules.scene.foes import Foe
    from tablee.plugin.things import ThingKind

    return [
        *npc_kinds(Foe, "sixieme/things/foe.html", None),
        ThingKind(Item, "item", "sixieme/things/item.html", "game/item", label="sixieme.item.kind"),
    ]


def _recap() -> "RecapRules":
    from tablee.games.sixieme.recap import RECAP

    return RECAP


def _printing() -> "SheetPrinter":
    from tablee.games.sixieme.printing import paper

    return paper


def _search() -> "SearchIndex":
    from tablee.games.sixieme.search import INDEX

    return INDEX


def _curves() -> "tuple[Curve, ...]":
    from tablee.games.sixieme.curves import CURVES

    return CURVES


def _awaited(sight: "Sight") -> "Iterable[Awaited]":
    from tablee.games.sixieme.awaited import awaited

    return awaited(sight)


def _discord() -> "type[Sixieme]":
    from tablee.games.sixieme.discord import Sixieme

    return Sixieme


SIXIEME = GamePlugin(
    key="sixieme",
    folder=Path(__file__).parent,
    rules=_rules,
    view=_view,
    things=_things,
    recap=_recap,
    printing=_printing,
    search=_search,
    curves=_curves,
    awaited=_awaited,
    discord=_discord,
    commands=COMMANDS,
    typeface="fontpkg_lilita_one",
)
