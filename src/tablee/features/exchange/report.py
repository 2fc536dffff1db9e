"""A preview, for programs."""

from pydantic import BaseModel

from tablee.locales import Language, translate
from tablee.table.files.delivery import Fate, Preview


class ImportRemark(BaseModel):
    column: str
    text: str


class ImportLine(BaseModel):
    fate: Fate
    name: str
    kind: str
    row: int | None
    path: str
    remarks: list[ImportRemark]


class ImportReport(BaseModel):
    seq: int | None
    """None after a dry run, or if nothing changed."""
    text: str
    counts: dict[Fate, int]
    lines: list[ImportLine]


def report_of(preview: Preview, seq: int | None, language: Language) -> ImportReport:
    lines = [
        ImportLine(
            fate=line.fate,
            name=line.name,
            kind=translate(line.kind, language),
            row=line.row,
            path=line.path,
            remarks=[ImportRemark(column=each.column, text=translate(each.text, language)) for each in line.remarks],
        )
        for line in preview.lines
    ]
    return ImportReport(seq=seq, text=translate(preview.summary, language), counts=preview.counts, lines=lines)
