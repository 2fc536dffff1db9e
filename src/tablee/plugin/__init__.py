"""How a game or a feature plugs in. Their parts are functions, so that `tablee roll` imports none of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tablee import locales
from tablee.table.state.games import GAMES

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request
    from tablee.engine.documents import Document
    from tablee.engine.game import Game
    from tablee.plugin.awaited import Awaited
    from tablee.plugin.curves import Curve
    from tablee.plugin.paper import SheetPrinter
    from tablee.plugin.recap_rules import RecapRules
    from tablee.plugin.search_index import SearchIndex
    from tablee.plugin.things import ThingKind
    from tablee.table.session import Session
    from tablee.table.views.sight import Sight

Commands: TypeAlias = Mapping[str, Callable[..., None]]
"""Those of the command line, by name."""


def _nobody(sight: "Sight") -> "Iterable[Awaited]":
    return ()


@dataclass(frozen=True, eq=False)
class GamePlugin:
    key: str
    folder: Path
    """It holds `screens/`, `locales/`, `data/reference.toml` and any starter `adventure/`."""
    rules: "Callable[[], Game]"
    recap: "Callable[[], RecapRules]"
    printing: "Callable[[], SheetPrinter]"
    search: "Callable[[], SearchIndex]"
    discord: "Callable[[], Callable[[Sight], Any]]"
    """Its `DiscordGame` class. Only the bot asks for it, since discord.py is an optional extra."""
    view: Callable[[], object] = object
    """What its templates know as `view`."""
    things: "Callable[[], Sequence[ThingKind]]" = tuple
    """Its foes and items, as the library lists them."""
    curves: "Callable[[], Sequence[Curve]]" = tuple
    awaited: "Callable[[Sight], Iterable[Awaited]]" = _nobody
    """Whose turn it is, and whoever else its rules wait for without a question."""
    commands: Commands = field(default_factory=dict)
    typeface: str = ""
    """The `fontpkg` package whose files its `typeface.css` names."""


@dataclass(frozen=True, eq=False)
class Feature:
    folder: Path
    """It may hold `templates/`, `static/` and `locales/`. Its name is the prefix of its templates."""
    routers: "Callable[[], Sequence[APIRouter]]" = tuple
    requests: "Callable[[], Sequence[type[Request]]]" = tuple
    """What it adds to the actions of every table."""
    commands: Commands = field(default_factory=dict)
    documents: "Callable[[], Sequence[type[Document]]]" = tuple
    things: "Callable[[], Sequence[ThingKind]]" = tuple
    """What it adds to the library."""
    view: Callable[[], object] = object
    """What templates get from `view_of("<its name>")`."""
    map_picture: "Callable[[Session, str], bytes] | None" = None
    """Draws a map, by its id, as a JPEG with its tokens, for a door that has no screen to draw it on."""
    with_demo: "Callable[[Game, Path], Game] | None" = None
    """Gives a game, whose folder it is told, a demo that starts from what that folder holds."""


@dataclass(frozen=True, eq=False)
class Program:
    """It is sent to each worker process, so its functions are those of modules, not lambdas."""

    games: tuple[GamePlugin, ...]
    features: tuple[Feature, ...]

    @property
    def plugins(self) -> tuple[Feature | GamePlugin, ...]:
        return (*self.features, *self.games)


_installed = Program((), ())


@cache
def _game(plugin: GamePlugin, features: tuple[Feature, ...]) -> "Game":
    game = replace(
        plugin.rules(),
        added=tuple(kind for feature in features for kind in feature.requests()),
        added_kinds=tuple(kind for feature in features for kind in feature.documents()),
    )
    for feature in features:
        if feature.with_demo:
            game = feature.with_demo(game, plugin.folder)
    return game


def install(program: Program) -> None:
    """Make it this process's program: its games can be played, and its messages read."""
    global _installed
    _installed = program
    locales.read_also(plugin.folder / "locales" for plugin in program.plugins)
    GAMES.loaders = {plugin.key: partial(_game, plugin, program.features) for plugin in program.games}


def installed() -> Program:
    return _installed


def plugin_of(game: "Game") -> GamePlugin:
    return next(plugin for plugin in _installed.games if plugin.key == game.key)
