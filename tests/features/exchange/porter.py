"""Carry files to a table and back, as its GM."""

import json
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from tablee.features.exchange import outgoing
from tablee.features.exchange.incoming import Incoming, Shape
from tablee.features.exchange.report import report_of
from tablee.table.files.delivery import deliver, preview
from tablee.table.state.ledger import Ledger


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, json.dumps(content) if isinstance(content, dict) else content)
    return file.getvalue()


class Porter:
    def __init__(self, table):
        self.gm = table.gm
        self._file = table.host.location.file.with_name("brought")

    def _read(self, shape, content, section="", name="Rencontres.csv", folder=""):
        self._file.write_bytes(content.encode() if isinstance(content, str) else content)
        return Incoming(shape, self._file, name, self.gm.session.game_key(), section, folder).read()

    def _bring(self, delivery, dry_run):
        seq, seen = (None, preview(self.gm.session, delivery)) if dry_run else deliver(self.gm.session, delivery)
        report_of(seen, seq, "fr")
        return report_of(seen, seq, "en")

    def rows(self, section, content, *, dry_run=False, **options):
        return self._bring(self._read(Shape.SPREADSHEET, content, section, **options), dry_run)

    def adventure(self, files, *, dry_run=False, **options):
        return self._bring(self._read(Shape.ADVENTURE, zipped(files), **options), dry_run)

    def sheet_of(self, section, extension="csv", language="fr", **options):
        return outgoing.spreadsheet(self.gm.session, section, extension, language, **options)[1]

    def cells_of(self, section, **options):
        return (
            CalamineWorkbook.from_filelike(BytesIO(self.sheet_of(section, "xlsx", **options)))
            .get_sheet_by_index(0)
            .to_python()
        )

    def adventure_of(self, folder):
        with outgoing.adventure(self.gm.session, folder) as (_, files):
            return dict(files)

    @property
    def state(self):
        with self.gm.session.database.read() as records:
            return Ledger(records, self.gm.session.table, "gm").state

    def all(self, kind):
        return [each for each in self.state.values() if each.kind == kind]

    def __getitem__(self, name):
        (found,) = (each for each in self.state.values() if getattr(each, "name", None) == name)
        return found


def fates(report):
    return [(line.name, line.fate.value) for line in report.lines]


def faults(report):
    refused = (line for line in report.lines if line.fate == "refused")
    return [(line.row, remark.column) for line in refused for remark in line.remarks]
