"""A model's fields, described for people. Forms, listings, edit logs and error messages all read this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from tablee.engine.model import Bookkeeping, GmOnly, Model, OneOf, Reference, Term
from tablee.errors import BadInput
from tablee.locales import Message, Text, msg

M = TypeVar("M", bound=Model)


class Shape(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    FLAG = "flag"
    CHOICE = "choice"
    REFERENCE = "reference"
    GROUP = "group"
    MAPPING = "mapping"


@dataclass(frozen=True)
class Field:
    name: str
    label: Message
    shape: Shape
    required: bool
    default: Any
    many: bool = False
    gm_only: bool = False
    low: int | None = None
    high: int | None = None
    """A number's maximum, or a text's length."""
    choices: tuple[tuple[str, Message], ...] = ()
    reference: Reference | None = None
    members: tuple["Field", ...] = ()


@cache
def describe(model: type[Model]) -> tuple[Field, ...]:
    """Each field is labelled by `<domain>.field.<name>`, in the domain of the class that first has it."""
    fields = []
    for name, info in model.model_fields.items():
        if name != "id" and Bookkeeping() not in info.metadata:
            first = [base for base in model.__mro__ if issubclass(base, Model) and name in base.model_fields][-1]
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            field = Field(name, msg(f"{first.message_domain}.field.{name}"), Shape.TEXT, info.is_required(), default)
            fields.append(_refined(field, info.annotation, info.metadata))
    return tuple(fields)


def _refined(field: Field, annotation: Any, marks: list[Any]) -> Field:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = [part for mark in arguments[1:] for part in (mark.metadata if isinstance(mark, FieldInfo) else [mark])]
        return _refined(field, arguments[0], [*marks, *inner])
    if origin in (Union, UnionType):
        return _refined(field, next(kind for kind in arguments if kind is not NoneType), marks)
    if origin is tuple:
        return _refined(replace(field, many=True), arguments[0], [m for m in marks if isinstance(m, GmOnly)])
    field = replace(field, **_shape(origin or annotation))
    for mark in marks:
        field = replace(field, **_meaning(mark))
    return field


def _shape(kind: type) -> dict[str, Any]:
    if issubclass(kind, Term):
        return {"shape": Shape.CHOICE, "choices": tuple((term.value, term.label) for term in kind)}
    if issubclass(kind, Model):
        return {"shape": Shape.GROUP, "members": describe(kind)}
    return {"shape": {bool: Shape.FLAG, int: Shape.NUMBER, dict: Shape.MAPPING}.get(kind, Shape.TEXT)}


def _meaning(mark: object) -> dict[str, Any]:
    if isinstance(mark, GmOnly):
        return {"gm_only": True}
    if isinstance(mark, Reference):
        return {"shape": Shape.REFERENCE, "reference": mark}
    if isinstance(mark, OneOf):
        return {"shape": Shape.CHOICE, "choices": tuple((key, msg(f"{mark.prefix}.{key}")) for key in mark.keys)}
    bounds = {"low": "ge", "high": "le" if hasattr(mark, "le") else "max_length"}
    return {bound: getattr(mark, name) for bound, name in bounds.items() if getattr(mark, name, None) is not None}


_BLANK = (None, "", ())


def _member(row: Model, member: Field, item: Any) -> int | Text:
    """A bare figure or a yes says nothing in a row. A text that may hold a key is worded by its `<name>_label`."""
    if item is True:
        return member.label
    if member.shape in (Shape.NUMBER, Shape.FLAG):
        return msg("table.words", items=(member.label, display(member, item)))
    worded: Text | None = getattr(row, f"{member.name}_label", None)
    return worded or display(member, item)


def display(field: Field, value: Any) -> int | Text:
    """A field's value, as the journal shows it."""
    if value is None or value in ("", ()):
        return "—"
    if field.many:
        return msg("table.list", items=tuple(display(replace(field, many=False), item) for item in value))
    if field.shape is Shape.GROUP:
        filled = [(member, item) for member in field.members if (item := getattr(value, member.name)) not in _BLANK]
        if all(member.shape is Shape.NUMBER for member in field.members):
            return msg("table.list", items=tuple(_member(value, *pair) for pair in filled))
        notable = [(member, item) for member, item in filled if member.required or item != member.default]
        return msg("table.words", items=tuple(_member(value, *pair) for pair in notable or filled[:1]))
    if field.shape is Shape.FLAG:
        return msg("table.yes" if value else "table.no")
    return dict(field.choices)[value] if field.shape is Shape.CHOICE else value


def differences(before: Model, after: Model) -> Iterator[tuple[Field, Any, Any]]:
    """Each field that differs, looking inside groups."""
    for field in describe(type(before)):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old != new and isinstance(old, Model) and isinstance(new, Model):
            yield from differences(old, new)
        elif old != new:
            yield field, old, new


def read(model: type[M], data: Mapping[str, Any]) -> M:
    """Validate what someone sent, or say in their language what is wrong with it."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        raise _complaint(describe(model), invalid.errors()) from None


_COMPLAINTS = {
    "missing": "missing",
    "string_too_short": "missing",
    "too_short": "missing",
    "greater_than_equal": "too_low",
    "less_than_equal": "too_high",
    "string_too_long": "too_long",
    "too_long": "too_many",
    "enum": "not_a_choice",
    "literal_error": "not_a_choice",
    "int_parsing": "not_a_number",
    "int_from_float": "not_a_number",
    "int_type": "not_a_number",
}


def _complaint(fields: tuple[Field, ...], errors: list[ErrorDetails]) -> BadInput:
    # A misspelt name also leaves the right one missing; the misspelling is the cause.
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    path: list[Field] = []
    for step in (step for step in error["loc"] if isinstance(step, str)):
        field = next((field for field in fields if field.name == step), None)
        if field is None and error["type"] == "extra_forbidden":
            return unknown_field(step, fields)
        if field is not None:
            path.append(field)
            fields = field.members
    limits = [limit for name, limit in error.get("ctx", {}).items() if name in ("ge", "le", "max_length")]
    complaint = "missing" if error["input"] is None else _COMPLAINTS.get(error["type"], "invalid")
    return BadInput(
        f"table.input.{complaint}",
        field=tuple(field.label for field in path),
        value=ascii(error["input"])[:40] if error["type"] == "string_unicode" else str(error["input"])[:40],
        limit=limits[0] if limits else 0,
        choices=tuple(label for _, label in path[-1].choices) if path else (),
    )


def unknown_field(name: str, fields: tuple[Field, ...]) -> BadInput:
    return BadInput("table.input.unknown_field", name=name[:40], fields=tuple(field.name for field in fields))
