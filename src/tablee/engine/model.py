"""Frozen models, and the kinds of value that people type into them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, wraps
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    StringConstraints,
)
from pydantic_core import CoreSchema, core_schema

from tablee.locales import LANGUAGES, Message, msg, translate
from tablee.names import LONGEST_TYPED, fold


def _stop_at_first_fault(schema: object) -> None:
    if isinstance(schema, dict):
        if schema.get("type") in ("tuple", "list"):
            schema["fail_fast"] = True
        schema = [inner for key, inner in schema.items() if key not in ("default", "metadata")]
    if isinstance(schema, list):
        for inner in schema:
            _stop_at_first_fault(inner)


class Model(BaseModel):
    """Hashable, so fields hold tuples, never lists or dicts."""

    __slots__ = ("__derived__",)

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    message_domain: ClassVar[str] = "table"
    """The catalogue that labels its fields. Journals store those labels, so it is declared: `domain="KEY"`."""

    def __init_subclass__(cls, *, domain: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if domain:
            cls.message_domain = domain

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        """Only one fault is ever shown, and those of a long list of bad rows would fill the memory."""
        schema = handler(source)
        if source is cls and not cls.__pydantic_complete__:
            _stop_at_first_fault(handler.resolve_ref_schema(schema))
        return schema

    def edited(self, **changes: object) -> Self:
        """A changed copy, validated, which `model_copy` is not."""
        return self.model_validate(self.__dict__ | changes)


M = TypeVar("M", bound=Model)
V = TypeVar("V")

_MEMO: Any = Model.__dict__["__derived__"]


def derived(compute: Callable[[M], V]) -> Callable[[M], V]:
    """Under `@property`, works a value out once. `cached_property` would keep it among the fields, and so edit it."""

    @wraps(compute)
    def remembered(model: M) -> V:
        try:
            memo = _MEMO.__get__(model)
        except AttributeError:
            _MEMO.__set__(model, memo := {})
        if compute not in memo:
            memo[compute] = compute(model)
        return cast("V", memo[compute])

    return remembered


@cache
def _spellings(prefix: str, keys: tuple[str, ...]) -> dict[str, str]:
    labels = {fold(translate(msg(f"{prefix}.{key}"), lang)): key for key in keys for lang in LANGUAGES}
    return labels | {fold(key): key for key in keys}


def _key_spelt(value: object, prefix: str, keys: tuple[str, ...]) -> str | None:
    typed = str(value)
    return _spellings(prefix, keys).get(fold(typed)) if len(typed) <= LONGEST_TYPED else None


class Term(StrEnum):
    """A game's word. With `prefix="KEY.stat"`, `force` is labelled by `KEY.stat.force`, and read from that too."""

    _prefix: str

    def __init_subclass__(cls, *, prefix: str) -> None:
        super().__init_subclass__()
        cls._prefix = prefix

    @cached_property
    def label(self) -> Message:
        return Message(f"{self._prefix}.{self.value}")

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        key = _key_spelt(value, cls._prefix, tuple(member.value for member in cls))
        return None if key is None else cls(key)


class OneOf:
    """Marks a `str` as a key of a catalogue, labelled by `<prefix>.<key>` and read like a `Term`."""

    def __init__(self, prefix: str, keys: Iterable[str]) -> None:
        self.prefix = prefix
        self.keys = tuple(keys)

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._key, core_schema.literal_schema(list(self.keys)))

    def _key(self, value: object) -> object:
        if value in self.keys:
            return value
        return _key_spelt(value, self.prefix, self.keys) or value


SOMEONE = "someone"
"""As a reference's kind: a character or a foe."""
ANYTHING = "anything"
"""As a reference's kind: whatever has a name of its own, such as a page, a scene, a map or a character."""


@dataclass(frozen=True)
class Reference:
    """Marks a `str` as a document's id or name. The table turns it into an id that the sender may use."""

    kind: str | None
    """None accepts any of the game's documents."""
    controlled: bool = False
    """The sender must be its holder, or the GM."""


@dataclass(frozen=True)
class GmOnly:
    """Marks a field that a player must leave as it is."""


@dataclass(frozen=True)
class Bookkeeping:
    """Marks a document's field that only rules touch: no form shows it, and no edit sets it."""


# No language piles up so many accents, and sorting them takes quadratic time, so such a run stays as it is.
_PILE_OF_MARKS = re.compile(r"([^\w\s]{31,})")


def _text(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value.replace("\n", "").replace("\u00a0", "").isprintable() and unicodedata.is_normalized("NFC", value):
        return value.strip()
    value = re.sub("\r\n?|[\v\f\x85]", "\n", value)
    # Control and direction-override characters could rewrite a terminal or the rest of a line.
    cleaned = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u200b\u2060\ufeff]", "", value)
    pieces = _PILE_OF_MARKS.split(cleaned)
    pieces[::2] = (unicodedata.normalize("NFC", piece) for piece in pieces[::2])
    return "".join(pieces).strip()


def _one_line(value: str) -> str:
    return " ".join(value.split())


LONGEST_PROSE = 50_000

Line = Annotated[str, StringConstraints(max_length=80), BeforeValidator(_text), AfterValidator(_one_line)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80), BeforeValidator(_text), AfterValidator(_one_line)]
Speech = Annotated[str, StringConstraints(min_length=1, max_length=4_000), BeforeValidator(_text)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_PROSE), BeforeValidator(_text)]
