"""The columns of a section, and which of them a header means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, get_args

from tablee.engine.fields import Field, describe
from tablee.engine.model import Model
from tablee.locales import LANGUAGES, Language, translate
from tablee.names import LONGEST_TYPED, fold

_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_PLURAL = re.compile(r"(?<=\w\w)[sx]\b")


@dataclass(frozen=True)
class Column:
    """A field of a thing, or of one of its groups, such as one of its stats."""

    fields: tuple[Field, ...]
    model: type[Model]
    """The one that has its last field."""

    @property
    def field(self) -> Field:
        return self.fields[-1]

    @property
    def key(self) -> str:
        return ".".join(field.name for field in self.fields)

    @property
    def types(self) -> list[Any]:
        return list(_types(self.model.model_fields[self.field.name].annotation))

    @property
    def inner(self) -> type[Model]:
        """What a group is made of."""
        return next(kind for kind in self.types if isinstance(kind, type) and issubclass(kind, Model))

    def label(self, language: Language) -> str:
        return " › ".join(translate(field.label, language) for field in self.fields)

    def value_in(self, thing: object) -> Any:
        for field in self.fields:
            thing = getattr(thing, field.name, None)
        return thing


def _types(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _types(argument)


def columns_of(model: type[Model], within: tuple[Field, ...] = ()) -> Iterator[Column]:
    for field in sorted(describe(model), key=lambda field: field.name != "name" and not within):
        column = Column((*within, field), model)
        if field.members and not field.many:
            yield from columns_of(column.inner, column.fields)
        else:
            yield column


def loosely(typed: str) -> str:
    """ "Dégât (PV)" is "Dégâts"."""
    return _PLURAL.sub("", fold(_UNIT.sub("", typed) or typed))


def _spellings(column: Column) -> list[list[str]]:
    """The surest first: a field's name wins over another's label, and both over a member of a group."""
    labels = [column.label(language) for language in LANGUAGES]
    alone = [column.field.name, *(translate(column.field.label, language) for language in LANGUAGES)]
    return [[column.key], labels, alone]


class Columns:
    def __init__(self, columns: Iterable[Column]) -> None:
        self.all = tuple(columns)
        self._exact: list[dict[str, list[Column]]] = [defaultdict(list) for _ in range(3)]
        self._loose: list[dict[str, list[Column]]] = [defaultdict(list) for _ in range(3)]
        for column in self.all:
            for rank, spellings in enumerate(_spellings(column)):
                for index, simplify in ((self._exact, fold), (self._loose, loosely)):
                    for spelling in set(map(simplify, spellings)):
                        index[rank][spelling].append(column)

    def meant_by(self, header: str) -> Sequence[Column]:
        """Several, if it is ambiguous."""
        if not header or len(header) > LONGEST_TYPED:
            return ()
        exact, loose = fold(header), loosely(header)
        found = [*(index.get(exact) for index in self._exact), *(index.get(loose) for index in self._loose)]
        return next(filter(None, found), ())

    def header(self, column: Column, language: Language) -> str:
        """The shortest that means it and no other."""
        labels = (translate(column.field.label, language), column.label(language))
        short = labels if len(column.fields) < 3 else labels[1:]
        return next((label for label in short if self.meant_by(label) == [column]), column.key)

    def nearest(self, header: str) -> str | None:
        known = {fold(each): each for column in self.all for spellings in _spellings(column) for each in spellings}
        return next((known[each] for each in get_close_matches(fold(header[:80]), known, 1, 0.75)), None)
