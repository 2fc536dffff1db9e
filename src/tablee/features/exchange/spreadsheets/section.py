"""One kind of thing as a spreadsheet holds it, and which of the table's own a row stands for."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablee.engine.model import Model
from tablee.engine.play import State
from tablee.features.exchange.spreadsheets.columns import Column, Columns, loosely
from tablee.features.exchange.spreadsheets.grids import Cell
from tablee.features.exchange.spreadsheets.rows import Spreadsheet
from tablee.locales import LANGUAGES, Language, Message, translate
from tablee.names import name_key, unused_name
from tablee.table.files.delivery import Plan
from tablee.table.state.filing import FolderPath, origins
from tablee.table.state.ledger import Ledger

_LONGEST_TAB = 31


class Filed(Model, domain="exchange"):
    folder: FolderPath = ""


class Section(ABC):
    name: str
    label: Message
    columns: Columns
    needs: frozenset[str] = frozenset(["name"])
    """The columns without which a row is no header."""

    def tab(self, language: Language) -> str:
        return re.sub(r"[\[\]:*?/\\']", " ", translate(self.label, language))[:_LONGEST_TAB]

    def is_called(self, typed: str) -> bool:
        return loosely(typed) in map(loosely, (self.name, *map(self.tab, LANGUAGES)))

    def headers(self, columns: Iterable[Column], language: Language) -> list[Cell]:
        return [self.columns.header(column, language) for column in columns]

    def template(self, language: Language) -> list[Cell]:
        return self.headers(self.columns.all, language)

    def origin(self, name: str) -> str:
        return f"spreadsheet:{self.name}:{name_key(name)}"

    @abstractmethod
    def export(self, state: State, language: Language) -> list[list[Cell]]:
        """The header, then the rows."""

    @abstractmethod
    def plan(self, sheet: Spreadsheet, ledger: Ledger) -> Plan: ...


def told_apart(things: Sequence[Any]) -> list[str]:
    """A name is all that tells rows apart, so the second of two namesakes gets a number."""
    names: list[str] = [getattr(thing, "name", "") for thing in things]
    taken, met = set(map(name_key, names)), set[str]()
    for index, name in enumerate(names):
        if name_key(name) in met:
            names[index] = unused_name(name, taken)
            taken.add(name_key(names[index]))
        met.add(name_key(name))
    return names


def already_there(section: Section, things: Sequence[Any], names: Iterable[str], state: State) -> Mapping[str, Any]:
    """By `name_key`: the thing of that name or, failing one, that which came under it and was renamed since."""
    keys = set(map(name_key, names))
    named = dict(zip(map(name_key, told_apart(things)), things, strict=True))
    unclaimed = {thing.id: thing for key, thing in named.items() if key not in keys}
    brought = origins(state)
    found = ((key, named.get(key) or unclaimed.get(brought.get(section.origin(key)))) for key in keys)
    return {key: thing for key, thing in found if thing}
