"""Find the header in a spreadsheet, and so its section, its tab and its separator. It needs no table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from xlsxwriter.utility import xl_col_to_name

from tablee.errors import BadInput
from tablee.features.exchange.spreadsheets.grids import Grid, read_grids
from tablee.features.exchange.spreadsheets.rows import Row, Spreadsheet
from tablee.features.exchange.spreadsheets.section import Section
from tablee.features.exchange.spreadsheets.sections import section_named, sections_of
from tablee.locales import msg
from tablee.names import fold
from tablee.table.files.delivery import Fate, Line, Plan, Remark
from tablee.table.state.games import GAMES
from tablee.table.state.ledger import Ledger

ROWS_ABOVE_HEADER = 30
MAX_COLUMNS = 500
_TOTALS = ("total", "totals", "totaux")
OWN_COLUMN = "#"
"""A header that starts with it is the GM's own, and its column is not read."""


@dataclass(frozen=True)
class _Header:
    section: Section
    grid: Grid
    index: int
    known: int

    @property
    def cells(self) -> list[str]:
        return self.grid.rows[self.index][1]

    @property
    def fits_its_rows(self) -> bool:
        """With one column, this alone tells a separator from a comma in a name."""
        rows = self.grid.rows[self.index :]
        return not self.grid.broken_at and not any(any(row[len(self.cells) :]) for _, row in rows)


def _header_in(grid: Grid, section: Section) -> _Header | None:
    best = None
    for index, (_, cells) in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
        keys = {meant[0].key for cell in cells[:MAX_COLUMNS] if (meant := section.columns.meant_by(cell))}
        if section.needs <= keys and len(keys) > (best.known if best else 0):
            best = _Header(section, grid, index, len(keys))
    return best


def _best_header(grids: Sequence[Grid], sections: Sequence[Section], title: str) -> _Header:
    def merit(header: _Header) -> tuple[bool, int, bool, bool]:
        called = header.section.is_called
        return called(header.grid.tab), header.known, header.fits_its_rows, called(title)

    headers = [header for grid in grids for section in sections if (header := _header_in(grid, section))]
    if not any(grid.rows or grid.broken_at for grid in grids):
        raise BadInput("table.file.empty")
    if not headers:
        needed = (column.field.label for column in sections[0].columns.all if column.key in sections[0].needs)
        raise BadInput(
            "exchange.sheet.no_header", rows=ROWS_ABOVE_HEADER, example=next(needed, msg("table.field.name"))
        )
    best = max(headers, key=merit)
    rivals = dict.fromkeys(header.section.label for header in headers if merit(header) == merit(best))
    if len(rivals) > 1:
        raise BadInput("exchange.sheet.which_section", known=tuple(rivals))
    return best


def _keys(header: _Header, body: Sequence[tuple[int, list[str]]]) -> tuple[dict[int, str], list[Remark]]:
    """The column that each place holds, and what is wrong with the header."""
    columns, keys, faults = header.section.columns, dict[int, str](), []
    filled = {place for _, cells in body for place, cell in enumerate(cells) if cell}
    for place, cell in enumerate(header.cells):
        meant = () if cell.startswith(OWN_COLUMN) else columns.meant_by(cell)
        if len(meant) == 1 and meant[0].key not in keys.values():
            keys[place] = meant[0].key
        elif place not in filled or not cell or cell.startswith(OWN_COLUMN):
            continue
        elif len(meant) == 1:
            faults.append(Remark(msg("exchange.header.twice", field=meant[0].field.label), cell))
        elif meant:
            faults.append(Remark(msg("exchange.header.ambiguous", known=tuple(each.key for each in meant)), cell))
        elif nearest := columns.nearest(cell):
            faults.append(Remark(msg("exchange.header.misspelt", nearest=nearest), cell[:80]))
        else:
            faults.append(Remark(msg("exchange.header.unknown"), cell[:80]))
    return keys, faults


def _row(number: int, cells: list[str], header: _Header, keys: dict[int, str]) -> Row:
    headed = header.cells
    strays = (place for place, cell in enumerate(cells) if cell and not (place < len(headed) and headed[place]))
    stray = next(strays, None)
    faults = []
    if stray is not None:
        faults.append(Remark(msg("exchange.cell.no_header", value=cells[stray][:40]), xl_col_to_name(stray)))
    return Row(number, {key: cells[place] if place < len(cells) else "" for place, key in keys.items()}, tuple(faults))


def _about_the_file(header: _Header, faults: list[Remark], grids: Sequence[Grid]) -> Iterator[Line]:
    if faults:
        yield Line(Fate.REFUSED, "", row=header.grid.rows[header.index][0], remarks=tuple(faults))
    if header.grid.broken_at:
        yield Line(Fate.REFUSED, "", row=header.grid.broken_at, remarks=(Remark(msg("exchange.sheet.quotes")),))
    for grid in grids:
        if grid.tab and grid.rows and grid is not header.grid:
            yield Line(Fate.SKIPPED, grid.tab, remarks=(Remark(msg("exchange.sheet.other_tab", tab=header.grid.tab)),))


@dataclass(frozen=True)
class SpreadsheetFile:
    section: str
    content: Spreadsheet
    lines: tuple[Line, ...]
    """About the file itself."""

    def plan(self, ledger: Ledger) -> Plan:
        plan = section_named(self.section, ledger.game).plan(self.content, ledger)
        return Plan([*self.lines, *plan.lines], plan.rule)


def read_spreadsheet(file: Path, game_key: str, section: str, title: str = "", folder: str = "") -> SpreadsheetFile:
    """With no `section`, it is the one that the header fits best. `title` is the file's name, less its extension."""
    game, grids = GAMES[game_key], read_grids(file)
    header = _best_header(grids, [section_named(section, game)] if section else sections_of(game), title)
    if any(header.cells[MAX_COLUMNS:]):
        raise BadInput("exchange.sheet.too_many_columns", limit=MAX_COLUMNS)
    # A printed list repeats its header on each page.
    body = [(number, cells) for number, cells in header.grid.rows[header.index + 1 :] if cells != header.cells]
    keys, faults = _keys(header, body)
    lines = list(_about_the_file(header, faults, grids))
    if len(body) > 1 and "name" in header.section.needs and fold(first := next(filter(None, body[-1][1]))) in _TOTALS:
        lines.append(Line(Fate.SKIPPED, first, row=body.pop()[0], remarks=(Remark(msg("exchange.sheet.total")),)))
    rows = (_row(number, cells, header, keys) for number, cells in body)
    content = Spreadsheet(
        headers={key: header.cells[place] for place, key in keys.items()},
        rows=[row for row in rows if row.faults or any(row.cells.values())],
        title=title,
        folder=folder,
    )
    return SpreadsheetFile(header.section.name, content, tuple(lines))
