"""Read a file that the GM brings. It needs no table, so another process can do it."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PurePath

from tablee.errors import BadInput
from tablee.features.exchange.adventures.layout import root_of
from tablee.features.exchange.adventures.reading import read_adventure
from tablee.features.exchange.spreadsheets.reading import read_spreadsheet
from tablee.features.handouts.vaults import read_vault
from tablee.locales import Language
from tablee.table.files.bundles import bundle_of_one, open_bundle
from tablee.table.files.delivery import Delivery


class Shape(Enum):
    SPREADSHEET = auto()
    VAULT = auto()
    ADVENTURE = auto()
    VAULT_OR_ADVENTURE = auto()


@dataclass(frozen=True)
class Incoming:
    shape: Shape
    path: Path
    name: str
    """What its owner calls the file."""
    game: str
    section: str = ""
    folder: str = ""
    """Where in the library what is new goes."""
    language: Language = "fr"
    """The one to take from an adventure that is written in both."""

    def read(self) -> Delivery:
        name = PurePath(self.name)
        if self.shape is Shape.SPREADSHEET:
            return read_spreadsheet(self.path, self.game, self.section, name.stem, self.folder)
        if self.shape is not Shape.ADVENTURE and name.suffix.lower() == ".md" and self.path.is_file():
            return read_vault(bundle_of_one(name.name, self.path), self.folder)
        with open_bundle(self.path) as bundle:
            is_adventure = root_of(bundle) is not None
            if is_adventure and self.shape is Shape.VAULT:
                raise BadInput("exchange.adventure.not_a_vault")
            if is_adventure or self.shape is Shape.ADVENTURE:
                return read_adventure(bundle, self.path, self.game, self.folder, self.language)
            return read_vault(bundle, self.folder)
