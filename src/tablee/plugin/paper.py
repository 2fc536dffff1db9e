"""What a printed sheet is made of. `printing/blocks.html` and `sheet.typ` each draw every kind of block."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from tablee.engine.documents import Document
from tablee.locales import Text, msg

Value: TypeAlias = int | Text
"""An empty text leaves room for a pencil."""


@dataclass(frozen=True)
class Cell:
    text: Value = ""
    note: Text = ""
    boxes: int = 0
    ticked: int = 0
    strong: bool = False


@dataclass(frozen=True)
class Blank:
    """A labelled line of the heading. `share` is its part of the row's width, from 1 to 9."""

    label: Text
    value: Value = ""
    share: int = 1


@dataclass(frozen=True)
class Figure:
    label: Text
    value: Value = ""
    note: Text = ""


@dataclass(frozen=True)
class Figures:
    """A row of framed numbers."""

    figures: Sequence[Figure]
    title: Text = ""
    strong: bool = False


@dataclass(frozen=True)
class Stretch:
    label: Text
    marks: Sequence[Value]


@dataclass(frozen=True)
class Track:
    """A scale in named stretches, with the mark `at` ringed."""

    label: Text
    stretches: Sequence[Stretch]
    at: Value = ""


@dataclass(frozen=True)
class Column:
    """`share` is a percentage. Columns without one divide what is left, and hold words rather than figures."""

    label: Text
    share: int = 0


@dataclass(frozen=True)
class Table:
    """It may run over several pages. A `reference` table has nothing to write in, so it is set tighter."""

    title: Text
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    reference: bool = False


@dataclass(frozen=True)
class Entry:
    name: Text = ""
    value: Value = ""


@dataclass(frozen=True)
class Square:
    """A score between two small figures, beside what adds to it and what takes from it."""

    name: Text
    score: Value
    above: Text
    below: Text
    assets: Sequence[Entry]
    troubles: Sequence[Entry]


@dataclass(frozen=True)
class Band:
    title: Text
    squares: Sequence[Square]


@dataclass(frozen=True)
class Grid:
    heads: Sequence[Text]
    bands: Sequence[Band]


@dataclass(frozen=True)
class Writing:
    """Free text, then ruled lines."""

    title: Text
    text: Text = ""
    lines: int = 3


@dataclass(frozen=True)
class Reminder:
    """Rules in a sentence or two, each under its `name`."""

    title: Text
    rules: Sequence[Entry]


@dataclass(frozen=True)
class Stack:
    blocks: Sequence["Block"]
    share: int = 1


@dataclass(frozen=True)
class Beside:
    stacks: Sequence[Stack]


Block: TypeAlias = Figures | Track | Table | Grid | Writing | Reminder | Beside


@dataclass(frozen=True)
class Paper:
    colour: str
    variant: Text
    """The edition, era or mode, after the game's name."""
    heading: Sequence[Sequence[Blank]]
    blocks: Sequence[Block]


def table(
    title: Text,
    columns: Sequence[Column],
    rows: Iterable[Sequence[Cell | Value]],
    *,
    least: int = 0,
    spare: int = 0,
    reference: bool = False,
) -> Table:
    """Empty rows follow: `spare` of them, or more if there are not yet `least` in all."""
    filled = [[each if isinstance(each, Cell) else Cell(each) for each in row] for row in rows]
    empty = [[Cell()] * len(columns)] * max(spare, least - len(filled))
    return Table(title, columns, filled + empty, reference)


def listed(items: Iterable[Value]) -> Text:
    kept = tuple(item for item in items if item != "")
    return msg("web.print.list", items=kept) if kept else ""


def reminder(prefix: str, names: Iterable[str], **figures: Value) -> Reminder:
    rules = [Entry(msg(f"{prefix}.{name}.name"), msg(f"{prefix}.{name}", **figures)) for name in names]
    return Reminder(msg("web.print.reminder"), rules)


SheetPrinter: TypeAlias = Callable[[Any, Mapping[str, Document]], Paper]
"""From a sheet, or None for a blank one, and the documents that the reader may see."""
