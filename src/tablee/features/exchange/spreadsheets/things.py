"""The sections in which each row is one thing: what they share."""

from abc import abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from tablee.engine.documents import Document
from tablee.engine.live import Live, Pausing
from tablee.engine.model import Model
from tablee.engine.play import Play, State
from tablee.errors import BadInput, TableeError
from tablee.features.exchange.spreadsheets.cells import NOTHING, IdOf, Writer
from tablee.features.exchange.spreadsheets.columns import Column, Columns, columns_of
from tablee.features.exchange.spreadsheets.grids import Cell
from tablee.features.exchange.spreadsheets.rows import RowReader, Spreadsheet
from tablee.features.exchange.spreadsheets.section import Filed, Section, already_there, told_apart
from tablee.locales import LANGUAGES, Language, Message, msg
from tablee.names import matching, name_key
from tablee.table.files.delivery import Fate, Line, Plan, Remark
from tablee.table.files.packs import names_in
from tablee.table.state.filing import Filer, folder_of, path_of
from tablee.table.state.ledger import Ledger, new_id

_SHOWN = 60


@dataclass(frozen=True)
class Record:
    """What one row holds."""

    thing: Any
    aside: Model
    """What the table keeps apart from the thing, such as its folder."""


@dataclass(frozen=True)
class Arrival:
    line: Line
    before: Record | None
    after: Record


def _short(cell: Cell) -> str:
    text = " ".join(str(cell).split()) or NOTHING
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def change(before: Cell, after: Cell, column: str) -> Remark:
    return Remark(msg("exchange.row.change", before=_short(before), after=_short(after)), column)


def _finder(names: Mapping[str, str], kinds: Mapping[str, str]) -> IdOf:
    """From the names and the kinds of things, by id."""
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    for id, name in names.items():
        ids[kinds[id]][name_key(name)] = id

    @cache
    def found(kind: str, key: str) -> list[str]:
        return [key] if key in ids[kind] else matching(key, ids[kind], str)

    def id_of(kind: str, name: str) -> str:
        keys = found(kind, name_key(name))
        if len(keys) != 1:
            raise BadInput("table.error.no_such_thing", name=name[:80])
        return ids[kind][keys[0]]

    return id_of


class ThingSection(Section):
    def __init__(self, model: type[Model], own: Sequence[Column], aside: type[Model], more: Sequence[Column] = ()):
        self.model = model
        self.own = own
        self.aside = aside
        self._aside_columns = list(columns_of(aside))
        self.columns = Columns([*own, *more, *self._aside_columns])

    @abstractmethod
    def things(self, state: State) -> Sequence[Any]: ...

    @abstractmethod
    def thing_from(self, reader: RowReader, before: Any, name: str, id: str, play: Play) -> Any:
        """`before` with the row's cells, or else a new thing. None if the row is at fault."""

    @abstractmethod
    def put(self, play: Play, arrivals: Sequence[Arrival]) -> None: ...

    def aside_of(self, thing: Any, state: State) -> Model:
        return Filed(folder=path_of(state, folder_of(state, thing.id))) if self.aside is Filed else Model()

    def exported(self, things: Sequence[Any], state: State) -> Sequence[Column]:
        return self.own

    def _cells(self, record: Record, columns: Sequence[Column], writer: Writer) -> Iterator[tuple[Column, Cell]]:
        for holder, held in ((record.thing, columns), (record.aside, self._aside_columns)):
            yield from ((column, writer.cell(column.value_in(holder), column)) for column in held)

    def export(self, state: State, language: Language) -> list[list[Cell]]:
        things, writer = self.things(state), Writer(names_in(state), language)
        columns = self.exported(things, state)
        rows = [self.headers([*columns, *self._aside_columns], language)]
        for thing, name in zip(things, told_apart(things), strict=True):
            cells = self._cells(Record(thing, self.aside_of(thing, state)), columns, writer)
            rows.append([name if column.key == "name" else cell for column, cell in cells])
        return rows

    def _record(self, reader: RowReader, before: Record | None, id: str, play: Play, folder: str) -> Record | None:
        name = before.thing.name if before and self.needs else reader.row.cells.get("name", "")
        thing = self.thing_from(reader, before and before.thing, name, id, play)
        base = dict(before.aside) if before else {}
        # An empty cell moves nothing out of its folder.
        values = [pair for pair in reader.values(self._aside_columns) if pair[1] or pair[0].key != "folder"]
        if not before and "folder" in self.aside.model_fields:
            base["folder"] = folder
        aside = reader.built(self.aside, base, values)
        return None if reader.faults or aside is None else Record(thing, aside)

    def _arrival(self, row: int, before: Record | None, after: Record, sheet: Spreadsheet, writer: Writer) -> Arrival:
        line = Line(Fate.ADDED, getattr(after.thing, "name", ""), self.label, row=row)
        if before is None:
            return Arrival(line, None, after)
        pairs = zip(self._cells(before, self.own, writer), self._cells(after, self.own, writer), strict=True)
        changed = [(column, old, new) for (column, old), (_, new) in pairs if _differ(column, old, new)]
        # The rows of a list have ids that no cell shows, so one that reads the same is kept as it is.
        touched = {column.fields[0].name for column, _, _ in changed}
        lists = {column.fields[0].name for column in self.own if column.field.many} - touched
        thing = after.thing.edited(**{name: getattr(before.thing, name) for name in lists})
        remarks = tuple(change(old, new, sheet.headers.get(column.key, column.key)) for column, old, new in changed)
        line = replace(line, fate=Fate.CHANGED if changed else Fate.SAME, remarks=remarks)
        return Arrival(line, before, Record(thing, after.aside))

    def plan(self, sheet: Spreadsheet, ledger: Ledger) -> Plan:
        state, play = ledger.state, Live(ledger.state, Pausing())
        typed = [row.cells.get("name", "") for row in sheet.rows]
        known = already_there(self, self.things(state), typed, state)
        ids = {key: known[key].id if key in known else new_id() for key in map(name_key, typed)}
        names = names_in(state) | {ids[name_key(name)]: name for name in typed}
        kinds = {id: state[id].kind if id in state else getattr(self.model, "kind", "") for id in names}
        id_of, writer = _finder(names, kinds), Writer(names, LANGUAGES[0])
        refused, arrivals, first_rows = [], [], dict[str, int]()
        for row, name in zip(sheet.rows, typed, strict=True):
            reader, key = RowReader(row, sheet.headers, id_of), name_key(name)
            first = first_rows.setdefault(key, row.number)
            if first != row.number and (name or not self.needs):
                reader.refuse(msg("exchange.row.twice", row=first) if name else msg("exchange.row.only_one"), "name")
            before = Record(known[key], self.aside_of(known[key], state)) if key in known else None
            if after := self._record(reader, before, ids[key], play, sheet.folder):
                arrivals.append(self._arrival(row.number, before, after, sheet, writer))
            else:
                refused.append(reader.refused(name, self.label))
        changing = [each for each in arrivals if each.line.fate is not Fate.SAME]
        lines = {line.row or 0: line for line in (*refused, *(each.line for each in arrivals))}
        if not refused and (fault := self._fault_among(changing, state)):
            lines[fault.row or 0] = fault
        return Plan([lines[row] for row in sorted(lines)], partial(self._bring, changing))

    def _bring(self, arrivals: Sequence[Arrival], play: Play) -> None:
        if not arrivals:
            return
        self.put(play, arrivals)
        filer = Filer(play)
        for each in arrivals:
            if isinstance(thing := each.after.thing, Document) and isinstance(each.after.aside, Filed):
                moved = each.before is None or getattr(each.before.aside, "folder", "") != each.after.aside.folder
                origin = None if each.before else self.origin(str(thing.title))
                filer.file(thing.id, each.after.aside.folder if moved else None, origin)

    def _refusal(self, arrivals: Sequence[Arrival], state: State) -> Message | None:
        try:
            Live(state, Pausing(), new_id=new_id).run(partial(self._bring, arrivals))
        except TableeError as error:
            return error.message
        return None

    def _fault_among(self, arrivals: Sequence[Arrival], state: State) -> Line | None:
        """The game checks them together, as for a loop of parents. The row at fault is the one that tips it."""
        if self._refusal(arrivals, state) is None:
            return None
        last = bisect_left(range(len(arrivals)), True, key=lambda at: bool(self._refusal(arrivals[: at + 1], state)))
        why = self._refusal(arrivals[: last + 1], state)
        assert why is not None
        return replace(arrivals[last].line, fate=Fate.REFUSED, remarks=(Remark(why),))


def _differ(column: Column, old: Cell, new: Cell) -> bool:
    """Two spellings of a path are one folder."""
    return name_key(str(old)) != name_key(str(new)) if column.key == "folder" else old != new
