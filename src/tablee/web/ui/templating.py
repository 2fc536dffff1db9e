"""Jinja, set up once for each language."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from starlette.requests import HTTPConnection

from tablee.dice import die_name
from tablee.engine.fields import describe
from tablee.engine.game import Game
from tablee.engine.notes import Role
from tablee.locales import Argument, Language, Message, Text, msg, number, percent, translate
from tablee.names import fold, initials, tint
from tablee.plugin import Program, installed, plugin_of
from tablee.table.seats.view_as import address
from tablee.table.session import Session
from tablee.table.state.games import GAMES
from tablee.web.server.language import language_of
from tablee.web.ui.icons import icon_shapes
from tablee.web.ui.prose import unbroken

_SHARED = Path(__file__).parent.parent / "templates"
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([\w/-]+)\.css">\n?')


def templates(language: Language) -> jinja2.Environment:
    return _environment(installed(), language)


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that rests only on its arguments, all hashable. Typed, so that text never passes for HTML."""
    return lru_cache(maxsize=512, typed=True)(macro)


def _one_stylesheet(head: str) -> Markup:
    """Each template links the styles that it needs, and the page fetches them together (`routes/styles.py`)."""
    names = ",".join(_STYLESHEET.findall(head))
    return Markup(f'<link rel="stylesheet" href="/static/css/all.css?of={names}">\n{_STYLESHEET.sub("", head)}')


def _loader(program: Program) -> jinja2.BaseLoader:
    folders = {feature.folder.name: feature.folder / "templates" for feature in program.features}
    folders |= {game.key: game.folder / "screens" for game in program.games}
    plugged_in = jinja2.PrefixLoader({name: jinja2.FileSystemLoader(folder) for name, folder in folders.items()})
    return jinja2.ChoiceLoader([jinja2.FileSystemLoader(_SHARED), plugged_in])


@cache
def _slot(program: Program, name: str) -> list[str]:
    """The templates with which features fill a place on a shared page: each one's `slots/<name>.html`."""
    filled = (each.folder for each in program.features if (each.folder / f"templates/slots/{name}.html").exists())
    return [f"{folder.name}/slots/{name}.html" for folder in filled]


@cache
def _feature_view(program: Program, name: str) -> object:
    return next(feature for feature in program.features if feature.folder.name == name).view()


@cache
def _environment(program: Program, language: Language) -> jinja2.Environment:
    @lru_cache(maxsize=4_000)
    def text(value: Text) -> str:
        said = translate(value, language)
        return unbroken(said) if isinstance(value, Message) else said

    @cache
    def fixed(key: str) -> str:
        return text(Message(key))

    def t(key: str, /, **args: Argument) -> str:
        return text(msg(key, **args)) if args else fixed(key)

    environment = jinja2.Environment(
        loader=_loader(program),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.globals |= {
        "t": t,
        "lang": language,
        "remembered": remembered,
        "Role": Role,
        "games": GAMES,
        "game_files": game_files,
        "slot": partial(_slot, program),
        "view_of": partial(_feature_view, program),
        "address": address,
        "describe": describe,
        "die_name": die_name,
        "icon_shapes": icon_shapes,
    }
    environment.filters |= {
        "text": text,
        "number": number,
        "initials": initials,
        "tint": tint,
        "one_stylesheet": _one_stylesheet,
        "signed": lambda value: number(value, signed=True),
        "percent": lambda chance, digits=0: percent(float(chance), language, digits),
        "options": lambda terms: [(term.value, term.label) for term in terms],
        "alphabetical": lambda pairs: sorted(pairs, key=lambda pair: fold(text(pair[1]))),
    }
    return environment


@cache
def game_files(game: Game) -> frozenset[str]:
    folder = plugin_of(game).folder / "screens"
    return frozenset(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def game_template(game: Game, folder: str, name: str) -> str | None:
    """A template chosen by a visitor, provided the game has it."""
    return f"{game.key}/{folder}/{name}.html" if f"{folder}/{name}.html" in game_files(game) else None


@cache
def game_view(game: Game) -> object:
    """The game's helpers for its templates."""
    return plugin_of(game).view()


def page(connection: HTTPConnection, name: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    template = templates(language_of(connection)).get_template(name)
    return HTMLResponse(template.render({"path": connection.url.path, "game": None} | context), status)


def side_page(connection: HTTPConnection, session: Session, name: str, /, **context: Any) -> HTMLResponse:
    """A page beside the table's own, which leads back to it."""
    here = f"{connection.url.path}?{connection.url.query}"
    with session.look() as sight:
        return page(connection, name, sight=sight, game=sight.game, back=here, **context)
