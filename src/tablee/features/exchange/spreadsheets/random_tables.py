"""Random tables as a spreadsheet: a row for each of theirs, under the name of its table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tablee.engine.model import Line as OneLine
from tablee.engine.model import Name
from tablee.engine.play import Play, State
from tablee.engine.read_tracking import every_of
from tablee.features.exchange.spreadsheets.columns import Column, Columns, columns_of, loosely
from tablee.features.exchange.spreadsheets.grids import Cell
from tablee.features.exchange.spreadsheets.rows import RowReader, Spreadsheet
from tablee.features.exchange.spreadsheets.section import Filed, Section, already_there, told_apart
from tablee.features.exchange.spreadsheets.things import change
from tablee.features.random_tables.documents import RandomTable, Row
from tablee.features.random_tables.layout import layout_of
from tablee.locales import Language, msg
from tablee.names import name_key
from tablee.table.files.delivery import Fate, Line, Plan, Remark
from tablee.table.state.filing import Filer, folder_of, path_of
from tablee.table.state.ledger import Ledger, new_id

_DICE = re.compile(r"\d{0,2}d\d{1,4}(?: ?[+-] ?\d{1,3})?", re.IGNORECASE)
_SYNONYMS = {"nom": "name", "resultat": "text", "result": "text", "jet": "faces", "roll": "faces"}


class _Arrival(NamedTuple):
    table: RandomTable
    folder: str | None
    origin: str | None


class _Heading(Filed):
    """What a row says of its table."""

    name: Name
    expression: OneLine = ""


class _Columns(Columns):
    def meant_by(self, header: str) -> Sequence[Column]:
        """Books head the ranges with their dice, as in "2d6"."""
        return super().meant_by("faces" if _DICE.fullmatch(header) else _SYNONYMS.get(loosely(header[:80]), header))


_HEADING, _ROW = list(columns_of(_Heading)), list(columns_of(Row))


@dataclass
class _Draft:
    first: RowReader
    heading: _Heading
    rows: list[Row] = field(default_factory=list)
    whole: bool = True


def _drafts(sheet: Spreadsheet, refused: list[Line]) -> Iterator[_Draft]:
    """A row with no name belongs to the table above it or, at the top, to one named after the file."""
    drafts: dict[str, _Draft] = {}
    name = sheet.title
    for row in sheet.rows:
        reader = RowReader(row, sheet.headers, lambda kind, name: name)
        name = row.cells.get("name") or name
        heading = reader.built(_Heading, {"name": name}, [pair for pair in reader.values(_HEADING) if pair[1]])
        values = reader.values(_ROW)
        drawn = reader.built(Row, {}, values) if any(value is not None for _, value in values) else None
        if heading:
            draft = drafts.setdefault(name_key(name), _Draft(reader, heading))
            dice = draft.heading.expression or heading.expression
            if heading.expression not in ("", dice):
                reader.refuse(msg("exchange.row.other_dice", dice=dice), "expression")
            draft.heading = draft.heading.edited(expression=dice, folder=draft.heading.folder or heading.folder)
            draft.rows += [drawn] if drawn else []
            draft.whole &= not reader.faults
        if reader.faults:
            refused.append(reader.refused(name, RandomTableSection.label))
    return (draft for draft in drafts.values() if draft.whole)


def _expression(draft: _Draft, sheet: Spreadsheet, before: RandomTable | None) -> str:
    if "expression" in sheet.headers:
        return draft.heading.expression
    if not any(row.faces for row in draft.rows):
        return ""
    return sheet.headers["faces"] if _DICE.fullmatch(sheet.headers["faces"]) else before.expression if before else ""


def _table(draft: _Draft, sheet: Spreadsheet, before: RandomTable | None) -> RandomTable | None:
    base = dict(before or RandomTable(id=new_id(), name=draft.heading.name))
    table = draft.first.built(
        RandomTable, base | {"rows": draft.rows, "expression": _expression(draft, sheet, before)}, []
    )
    if table and table.rows:
        with draft.first.blaming("expression" if draft.heading.expression else "faces"):
            layout_of(table)
    return None if draft.first.faults else table


def _remarks(table: RandomTable, before: RandomTable | None) -> Iterator[Remark]:
    yield Remark(msg("exchange.row.count", count=len(table.rows)))
    if before:
        texts, earlier = ([row.text for row in each.rows] for each in (table, before))
        gone, new = ([text for text in one if text not in other] for one, other in ((earlier, texts), (texts, earlier)))
        if gone or new:
            yield change(", ".join(gone), ", ".join(new), "")
    yield from map(Remark, layout_of(table).faults if table.rows else ())


class RandomTableSection(Section):
    name = "random_table"
    label = msg("exchange.section.random_table")
    needs = frozenset(["text"])
    columns = _Columns([_HEADING[0], *_ROW, *reversed(_HEADING[1:])])

    def export(self, state: State, language: Language) -> list[list[Cell]]:
        rows, tables = [self.template(language)], every_of(state, RandomTable)
        for table, name in zip(tables, told_apart(tables), strict=True):
            # With a plain hyphen, a spreadsheet would take "1-5" for a date.
            cells: list[list[Cell]] = [[row.text, row.weight, row.faces.replace("-", "–")] for row in table.rows]
            folder = path_of(state, folder_of(state, table.id))
            rows += ([name, *each, table.expression, folder] for each in cells or [["", "", ""]])
        return rows

    def plan(self, sheet: Spreadsheet, ledger: Ledger) -> Plan:
        lines: list[Line] = []
        state, drafts = ledger.state, list(_drafts(sheet, lines))
        known = already_there(self, every_of(state, RandomTable), (each.heading.name for each in drafts), state)
        arrivals: list[_Arrival] = []
        for draft in drafts:
            name, folder = draft.heading.name, draft.heading.folder
            before = known.get(name_key(name))
            table = _table(draft, sheet, before)
            if table is None:
                lines.append(draft.first.refused(name, self.label))
                continue
            moves = folder and name_key(folder) != name_key(path_of(state, folder_of(state, table.id)))
            fate = Fate.ADDED if before is None else Fate.CHANGED if moves or table != before else Fate.SAME
            remarks = tuple(_remarks(table, before))
            lines.append(Line(fate, table.name, self.label, row=draft.first.row.number, remarks=remarks))
            if before is None:
                arrivals.append(_Arrival(table, folder or sheet.folder, self.origin(name)))
            else:
                arrivals.append(_Arrival(table, folder if moves else None, None))
        return Plan(sorted(lines, key=lambda line: line.row or 0), partial(_bring, arrivals))


def _bring(arrivals: Sequence[_Arrival], play: Play) -> None:
    filer = Filer(play)
    for table, folder, origin in arrivals:
        filer.file(play.add(table).id, folder, origin)
