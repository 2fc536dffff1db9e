"""Read one of our JSON files, once it is known to fit in memory."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from tablee.errors import BadInput
from tablee.locales import msg
from tablee.table.files.checks import MOST_FIELDS, check_size, check_version, invalid

M = TypeVar("M", bound=BaseModel)
Rewrite: TypeAlias = Callable[[dict[str, Any]], Any]

MOST_VALUES = 1_000_000
"""Three bytes of a file can make a value of a hundred in memory."""

_UP_TO_A_VALUE = rb'(?:[^",\[{]++|"(?:[^"\\]++|\\.?)*+"?)*+[,\[{]'
_TOO_MANY_VALUES = re.compile(rb"(?:%b){%d}+" % (_UP_TO_A_VALUE, MOST_VALUES + 1), re.DOTALL)
_START = 1_000


def _wrong_kind(kind: str) -> BadInput:
    return BadInput("table.file.wrong_kind", kind=msg(f"table.file.{kind}"))


def _parsed(data: bytes, kind: str) -> Any:
    start = data[:_START].lstrip()
    if start.lstrip(b"\xff\xfe").startswith((b"{\0", b"\0{")):
        raise BadInput("table.file.encoding", line=1)
    if start and not start.startswith(b"{"):
        raise _wrong_kind(kind)
    if _TOO_MANY_VALUES.match(data):
        raise BadInput("table.file.too_many_values", line=1, limit=MOST_VALUES)
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        problem, _, place = str(error).partition(" at line ")
        keys = {"EOF": "table.file.truncated", "unicode": "table.file.encoding", "recursion": "table.file.too_deep"}
        key = next((key for word, key in keys.items() if word in problem), "table.file.syntax")
        raise BadInput(key, line=int(place.partition(" ")[0] or 1)) from None


def _too_wide(value: dict[str, Any] | list[Any]) -> bool:
    if isinstance(value, dict) and len(value) > MOST_FIELDS:
        return True
    items = value.values() if isinstance(value, dict) else value
    return any(_too_wide(item) for item in items if item and isinstance(item, dict | list))


def _content(data: bytes, kind: str) -> dict[str, Any]:
    check_size(data)
    content = _parsed(data.removeprefix(BOM_UTF8), kind)
    if not isinstance(content, dict):
        raise _wrong_kind(kind)
    return content


def unwrap(data: bytes, kind: str, model: type[M], rewrite: Rewrite = dict) -> M:
    content = _content(data, kind)
    if content.get("format") != f"tablee.{kind}":
        raise _wrong_kind(kind)
    check_version(content.get("version"))
    return _validated(content, model, rewrite)


def read_json(data: bytes, kind: str, model: type[M], rewrite: Rewrite = dict) -> M:
    """One of several files, of which another says what they are."""
    return _validated(_content(data, kind), model, rewrite)


def _validated(content: dict[str, Any], model: type[M], rewrite: Rewrite) -> M:
    if _too_wide(content):
        raise BadInput("table.file.too_many_fields", limit=MOST_FIELDS)
    try:
        return model.model_validate(rewrite(content))
    except ValidationError as error:
        raise invalid("", error) from None
