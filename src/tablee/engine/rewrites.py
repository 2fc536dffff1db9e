"""Rewriting a thing that someone else may have changed meanwhile, without losing either's work."""

from typing import Annotated, Any, TypeVar

from tablee.engine.fields import Field, Shape, describe, display, read
from tablee.engine.model import Bookkeeping, Model
from tablee.errors import Clash, Overtaken

M = TypeVar("M", bound=Model)

ValuesSeen = Annotated[dict[str, Any] | None, Bookkeeping()]
"""The thing's fields as its sender read them, in JSON."""


def overtaken(path: str, field: Field, current: object, as_json: object) -> Overtaken:
    clash = Clash(path, field.label, as_json, field.shape is Shape.TEXT and not field.many)
    return Overtaken("table.error.edited_meanwhile", clash, field=field.label, value=display(field, current))


def reconciled(sent: M, current: M, seen: ValuesSeen, prefix: str = "") -> M:
    """What was sent, with others' changes to the fields that it left alone. `prefix` is its place in the request."""
    if not seen:
        return sent
    mine, theirs = sent.model_dump(mode="json"), current.model_dump(mode="json")
    kept = {}
    for field in describe(type(sent)):
        name = field.name
        if name not in seen or theirs[name] in (seen[name], mine[name]):
            continue
        if mine[name] != seen[name]:
            raise overtaken(prefix + name, field, getattr(current, name), theirs[name])
        kept[name] = getattr(current, name)
    return read(type(sent), sent.__dict__ | kept)
