"""A spreadsheet's rows, under the columns of a section, and what is wrong with one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from tablee.engine.fields import read
from tablee.engine.model import Model
from tablee.errors import BadInput, TableeError
from tablee.features.exchange.spreadsheets.cells import IdOf, put, value_of
from tablee.features.exchange.spreadsheets.columns import Column
from tablee.locales import Message
from tablee.table.files.delivery import Fate, Line, Remark

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]
    """By the key of their column."""
    faults: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Spreadsheet:
    headers: dict[str, str]
    """As typed, by the key of their column."""
    rows: list[Row]
    title: str
    folder: str
    """For what is new and names none."""


class RowReader:
    """Gathers every fault of one row, each under its column."""

    def __init__(self, row: Row, headers: Mapping[str, str], id_of: IdOf) -> None:
        self.row = row
        self.faults = list(row.faults)
        self._headers = headers
        self._id_of = id_of

    def refuse(self, why: Message, key: str = "") -> None:
        self.faults.append(Remark(why, self._headers.get(key, "")))

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except TableeError as error:
            self.refuse(error.message, key)

    def values(self, columns: Iterable[Column]) -> list[tuple[Column, object]]:
        """Of those that the file has, and that can be read."""
        found = []
        for column in columns:
            if column.key in self.row.cells:
                with self.blaming(column.key):
                    found.append((column, value_of(self.row.cells[column.key], column, self._id_of)))
        return found

    def built(self, model: type[M], base: Mapping[str, Any], values: list[tuple[Column, object]]) -> M | None:
        """`base` is the thing's fields before this row. None if the row is at fault."""
        try:
            return read(model, _with(base, values))
        except TableeError as error:
            self._blame(model, base, values, error)
            return None

    def _blame(
        self, model: type[Model], base: Mapping[str, Any], values: list[tuple[Column, object]], error: TableeError
    ) -> None:
        """A model tells only of its first fault, so each cell is tried alone, then the row as a whole."""
        earlier = len(self.faults)
        sound = {**base, **{column.key: "?" for column, _ in values if column.key in ("name", "text")}}
        needed = [pair for pair in values if pair[0].field.required and pair[0].key not in sound]
        for column, value in values:
            try:
                read(model, _with(sound, [*needed, (column, value)]))
            except BadInput as fault:
                named = dict(fault.message.args).get("field")
                if not isinstance(named, tuple) or column.fields[0].label in named:
                    self.refuse(fault.message, column.key)
            except TableeError as fault:
                self.refuse(fault.message, column.key)
        if len(self.faults) == earlier:
            self.refuse(error.message)

    def refused(self, name: str, kind: Message) -> Line:
        return Line(Fate.REFUSED, name[:80], kind, row=self.row.number, remarks=tuple(self.faults))


def _with(base: Mapping[str, Any], values: Iterable[tuple[Column, object]]) -> dict[str, Any]:
    fields = dict(base)
    for column, value in values:
        put(fields, column, value)
    return fields
