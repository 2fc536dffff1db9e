"""What the files that people bring have in common: their limits, their first lines, and saying what is wrong."""

from typing import Any

from pydantic import ValidationError

from tablee.engine.game import Game
from tablee.errors import BadInput
from tablee.locales import translate
from tablee.names import fold

FORMAT_VERSION = 1
MEGABYTE = 1_000_000
MAX_CONTENT_FILE = 256 * MEGABYTE
"""A pack or a character: a full table of the longest descriptions, at four bytes a character."""
MAX_PICTURE = 20 * MEGABYTE
MAX_MAP_FILE = 60 * MEGABYTE
MAX_PICTURES = 2_000 * MEGABYTE
"""All those of a campaign, as stored."""
MOST_FIELDS = 1_000
"""In one thing. Each unknown one would be an error to build."""


def check_size(data: bytes) -> None:
    if not data:
        raise BadInput("table.file.empty")
    if len(data) > MAX_CONTENT_FILE:
        raise BadInput("table.file.too_large", limit=MAX_CONTENT_FILE // MEGABYTE)


def check_version(version: object) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise BadInput("table.error.newer_data")


def invalid(place: str, error: ValidationError) -> BadInput:
    if error.error_count() > MOST_FIELDS:
        return BadInput("table.file.invalid", place=place)
    first = error.errors()[0]
    path = " › ".join([place, *(str(step)[:40] for step in first["loc"])]).removeprefix(" › ")
    keys = {"missing": "table.file.missing", "extra_forbidden": "table.file.unknown_field"}
    return BadInput(keys.get(first["type"], "table.file.invalid"), place=path)


def check_game(named: str, game: Game) -> None:
    if fold(named) not in (game.key, fold(translate(game.title, "fr"))):
        raise BadInput(
            "table.file.wrong_game" if named else "table.file.no_game", name=named[:40], key=game.key, game=game.title
        )


def envelope(kind: str, game: str) -> dict[str, Any]:
    return {"format": f"tablee.{kind}", "version": FORMAT_VERSION, "game": game}
