"""A CSV file or a workbook as rows of text, and back."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from pathlib import Path
from typing import TypeAlias

import charset_normalizer
import odswriter
import xlsxwriter
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from tablee.errors import BadInput
from tablee.table.files.bundles import open_bundle
from tablee.table.files.checks import MEGABYTE
from tablee.table.files.saving import open_to_read

MAX_FILE = 30 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
MAX_ROWS = 50_000
MAX_CELLS = 3_000_000
LONGEST_EXCEL_CELL = 32_767
SEPARATORS = "\t;,|"
FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "csv": "text/csv",
}

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FENCE = re.compile(r"```\w*")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""A CSV file has no types, so an apostrophe before these keeps a spreadsheet from running them."""

Cell: TypeAlias = str | int | float
Rows: TypeAlias = Sequence[Sequence[Cell]]


class Moment(str):
    """A cell that a spreadsheet took for a date or a time, as it does "1-5"."""


@dataclass(frozen=True)
class Grid:
    """One tab of a workbook, or a text as one separator splits it."""

    tab: str
    rows: list[tuple[int, list[str]]]
    """Those that are not empty, each with the number that a spreadsheet shows."""
    broken_at: int | None = None
    """The row whose quotes do not close, where reading stopped."""


def _check_size(rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise BadInput("exchange.sheet.too_many_rows", rows=MAX_ROWS, cells=MAX_CELLS)


def _text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, int | float):
        # Excel shows fifteen figures, which hides the errors of its own arithmetic.
        return f"{cell:.15g}"
    return Moment(cell)


def _tabs(file: Path, data: bytes) -> Iterator[Grid]:
    if data.startswith(_ZIP):
        with open_bundle(file) as bundle:
            room = MAX_UNPACKED
            for path in bundle.paths:
                room -= len(bundle.read(path, MAX_UNPACKED))
                if room < 0:
                    raise BadInput("table.bundle.too_large", limit=MAX_UNPACKED // MEGABYTE)
    try:
        book, cells = CalamineWorkbook.from_filelike(BytesIO(data)), 0
        for name in book.sheet_names:
            tab = book.get_sheet_by_name(name)
            rows, columns = (last + 1 for last in tab.end or (-1, -1))
            _check_size(rows, cells := cells + rows * columns)
            read = enumerate((list(map(_text_of, row)) for row in tab.to_python(skip_empty_area=False)), 1)
            yield Grid(name, [(number, row) for number, row in read if any(row)])
    except PasswordError:
        raise BadInput("exchange.sheet.password") from None
    except CalamineError:
        raise BadInput("exchange.sheet.unreadable") from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _split(text: str, separator: str) -> Grid:
    rows: list[tuple[int, list[str]]] = []
    number = 0
    _check_size(0, text.count(separator))
    try:
        records = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True, skipinitialspace=True)
        for number, record in enumerate(records, 1):
            row = [_unguarded(cell.strip()) for cell in record]
            # Cells copied from a chat come between two lines of backquotes.
            if any(row) and not _FENCE.fullmatch("".join(row)):
                rows.append((number, row))
                _check_size(len(rows), 0)
    except csv.Error:
        return Grid("", rows, broken_at=number + 1)
    return Grid("", rows)


def read_grids(file: Path) -> list[Grid]:
    """A workbook's tabs, or a text under each separator: only its header can tell which is meant."""
    with open_to_read(file) as opened:
        data = opened.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise BadInput("table.file.too_large", limit=MAX_FILE // MEGABYTE)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return list(_tabs(file, data))
    # Given more encodings to choose from, it takes a short French file for Chinese.
    decoded = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp1252"], threshold=float("inf")).best()
    if decoded is None or b"\0" in data:
        raise BadInput("exchange.sheet.encoding")
    text = str(decoded)
    return [_split(text, separator) for separator in SEPARATORS if separator in text or separator == "\t"]


def _as_csv(rows: Rows) -> bytes:
    file = StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    # All text is quoted, or a spreadsheet that splits on semicolons would find formulas inside a cell.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(guarded)
    # Excel needs the mark to read UTF-8.
    return file.getvalue().encode("utf-8-sig")


def _as_xlsx(rows: Rows, tab: str) -> bytes:
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold, text = book.add_worksheet(tab), book.add_format({"bold": 1}), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 1)
        for column, heading in enumerate(rows[0]):
            # Formatted as text, what is typed stays as typed.
            sheet.set_column(column, column, max(28 if column == 0 else 10, len(str(heading)) + 3), text)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(number, column, cell)
                elif len(cell) > LONGEST_EXCEL_CELL:
                    raise BadInput("exchange.sheet.too_long_for_excel", name=str(row[0]), limit=LONGEST_EXCEL_CELL)
                elif cell:
                    sheet.write_string(number, column, cell, text if number else bold)
    return file.getvalue()


def _as_ods(rows: Rows, tab: str) -> bytes:
    file = BytesIO()
    with odswriter.writer(file) as book:
        book.new_sheet(tab, cols=len(rows[0])).writerows([None if cell == "" else cell for cell in row] for row in rows)
        # To OpenDocument, a line break is a space: each line must be a paragraph.
        for paragraph in book.dom.getElementsByTagName("text:p"):
            paragraph.firstChild.data, *lines = paragraph.firstChild.data.split("\n")
            for line in lines:
                following = paragraph.parentNode.appendChild(book.dom.createElement("text:p"))
                following.appendChild(book.dom.createTextNode(line))
    return file.getvalue()


def write_grid(rows: Rows, tab: str, extension: str) -> bytes:
    """The first row is the header. Text stays text, however much it looks like a formula."""
    match extension:
        case "csv":
            return _as_csv(rows)
        case "xlsx":
            return _as_xlsx(rows, tab)
        case "ods":
            return _as_ods(rows, tab)
    raise BadInput("exchange.sheet.no_format", name=extension[:40], known=tuple(FORMATS))
