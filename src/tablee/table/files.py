"""What the files that people bring have in common: their limits, their encoding, and saying what is wrong."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tablee.engine.game import Game
from tablee.errors import BadInput
from tablee.locales import msg, translate
from tablee.names import fold

M = TypeVar("M", bound=BaseModel)

FORMAT_VERSION = 1
MEGABYTE = 1_000_000
MAX_CAMPAIGN = 300 * MEGABYTE
MAX_SMALL_FILE = 256 * MEGABYTE
"""A pack or a character: a full table of the longest descriptions, at four bytes a character."""
MAX_PICTURE = 20 * MEGABYTE
MAX_PICTURES = 100 * MEGABYTE
"""All those of a campaign, as stored: in an export they grow by a third, and it must still open."""
_FAULTS_WORTH_LISTING = 1_000


def check_size(data: bytes) -> None:
    if len(data) > MAX_SMALL_FILE:
        raise BadInput("table.file.too_large", limit=MAX_SMALL_FILE // MEGABYTE)


def check_version(version: object) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise BadInput("table.error.newer_data")


def text_of(data: bytes, limit: int) -> str:
    if len(data) > limit:
        raise BadInput("table.file.too_large", limit=limit // MEGABYTE)
    try:
        # A NUL is UTF-16 without its mark, which would otherwise pass for UTF-8.
        return data.replace(b"\0", b"\xff").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise BadInput("table.file.truncated", line=data.count(b"\n") + 1) from None
        raise BadInput("table.file.encoding", line=data.count(b"\n", 0, error.start) + 1) from None


def invalid(place: str, error: ValidationError) -> BadInput:
    if error.error_count() > _FAULTS_WORTH_LISTING:
        return BadInput("table.file.invalid", place=place)
    first = error.errors()[0]
    path = " › ".join([place, *(str(step)[:40] for step in first["loc"])]).removeprefix(" › ")
    return BadInput("table.file.missing" if first["type"] == "missing" else "table.file.invalid", place=path)


def check_game(named: str, game: Game) -> None:
    if fold(named) not in (game.key, fold(translate(game.title, "fr"))):
        raise BadInput(
            "table.file.wrong_game" if named else "table.file.no_game", name=named[:40], key=game.key, game=game.title
        )


def envelope(kind: str, game: str) -> dict[str, Any]:
    return {"format": f"tablee.{kind}", "version": FORMAT_VERSION, "game": game}


def unwrap(data: bytes, kind: str, model: type[M], limit: int) -> M:
    """Read one of our JSON files."""
    text = text_of(data, limit)
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise BadInput("table.file.wrong_kind", kind=msg(f"table.file.{kind}")) from None
        ends = not text.rstrip().endswith("}") or error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        raise BadInput("table.file.truncated" if ends else "table.file.syntax", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise BadInput("table.file.syntax", line=1) from None
    if not isinstance(content, dict) or content.get("format") != f"tablee.{kind}":
        raise BadInput("table.file.wrong_kind", kind=msg(f"table.file.{kind}"))
    if isinstance(version := content.get("version"), int) and version > FORMAT_VERSION:
        raise BadInput("table.error.newer_data")
    try:
        return model.model_validate(content)
    except ValidationError as error:
        raise invalid("", error) from None
