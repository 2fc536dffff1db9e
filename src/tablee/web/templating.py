"""Jinja, set up once for each language."""

from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from tablee.dice import die_name
from tablee.engine.asides import asides_in, without_asides
from tablee.engine.fields import describe
from tablee.engine.game import Game
from tablee.engine.notes import Role
from tablee.games import GAMES
from tablee.locales import Argument, Language, Message, Text, msg, number, percent, translate
from tablee.names import fold
from tablee.table.eyes import address
from tablee.web.language import language_of
from tablee.web.prose import prose, unbroken
from tablee.web.quick_jinja import Environment, remembered

_HERE = Path(__file__).parent


@cache
def templates(language: Language) -> jinja2.Environment:
    @lru_cache(maxsize=4_000)
    def text(value: Text) -> str:
        said = translate(value, language)
        return unbroken(said) if isinstance(value, Message) else said

    @cache
    def fixed(key: str) -> str:
        return text(Message(key))

    def t(key: str, /, **args: Argument) -> str:
        return text(msg(key, **args)) if args else fixed(key)

    environment = Environment(
        loader=jinja2.FileSystemLoader([_HERE / "templates", _HERE / "games"]),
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
        "address": address,
        "describe": describe,
        "die_name": die_name,
    }
    environment.filters |= {
        "text": text,
        "number": number,
        "prose": prose,
        "asides": asides_in,
        "without_asides": without_asides,
        "signed": lambda value: number(value, signed=True),
        "percent": lambda chance, digits=0: percent(float(chance), language, digits),
        "alphabetical": lambda pairs: sorted(pairs, key=lambda pair: fold(text(pair[1]))),
    }
    return environment


@cache
def game_files(game: Game) -> frozenset[str]:
    folder = _HERE / "games" / game.key
    return frozenset(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def game_template(game: Game, folder: str, name: str) -> str | None:
    """A template chosen by a visitor, provided the game has it."""
    return f"{game.key}/{folder}/{name}.html" if f"{folder}/{name}.html" in game_files(game) else None


@cache
def game_view(game: Game) -> ModuleType | None:
    """The game's helpers for its templates."""
    return import_module(f"tablee.web.games.{game.key}.view") if "view.py" in game_files(game) else None


def page(connection: HTTPConnection, name: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    template = templates(language_of(connection)).get_template(name)
    return HTMLResponse(template.render({"path": connection.url.path, "game": None} | context), status)
