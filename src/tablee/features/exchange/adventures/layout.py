"""An adventure's files. `docs/adventures.md` describes them, and is the format's reference."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tablee.engine.model import Name
from tablee.errors import BadInput
from tablee.locales import LANGUAGES, Language
from tablee.table.files.bundles import Bundle, Files
from tablee.table.files.map_pictures import is_map_picture
from tablee.table.state.filing import MOST_FOLDERS, FolderPath
from tablee.table.state.ledger import MAX_DOCUMENTS

MANIFEST = "adventure.json"
THINGS, PICTURES, MAPS = "things", "pictures", "maps"
ANNEX = "Annexes"
"""The folder for what came from elsewhere in the library. The word is French and English."""
_ENDINGS = {THINGS: (".json", ".md"), PICTURES: (".webp",), MAPS: (".zip",)}

Order = Annotated[int, Field(ge=0, le=2**31)]


def in_language(value: Any, language: Language) -> Any:
    """A file's content, with that language's text in place of each that is written in both."""
    if isinstance(value, dict) and value.keys() == set(LANGUAGES):
        return value[language]
    if isinstance(value, dict):
        return {key: in_language(item, language) for key, item in value.items()}
    return [in_language(item, language) for item in value] if isinstance(value, list) else value


class ListedFolder(BaseModel, extra="forbid"):
    path: FolderPath
    order: Order = 0


class Manifest(BaseModel):
    game: str
    name: Name
    folders: Annotated[list[ListedFolder], Field(max_length=MOST_FOLDERS, fail_fast=True)] = []
    sequence: Annotated[list[str], Field(max_length=MAX_DOCUMENTS, fail_fast=True)] = []
    """Ids, oldest first. A table lists people, and rolls for them, in the order in which they came."""


class Packed(BaseModel, extra="forbid"):
    kind: str
    version: Annotated[int, Field(ge=1)] = 1
    body: dict[str, Any]


class ThingFile(Packed):
    folder: FolderPath = ""
    order: Order = 0
    parts: Annotated[list[Packed], Field(max_length=MAX_DOCUMENTS, fail_fast=True)] = []


def picture_path(id: str) -> str:
    return f"{MAPS}/{id}.zip" if is_map_picture(id) else f"{PICTURES}/{id}.webp"


def root_of(bundle: Bundle) -> str | None:
    """What its paths start with, since zipping a folder often keeps that folder. None if it is no adventure."""
    found = [path for path in bundle.paths if path.partition("/")[2] == MANIFEST]
    if MANIFEST in bundle:
        return ""
    return found[0].removesuffix(MANIFEST) if len(found) == 1 else None


def _replacing(folder: Path, files: Files) -> Iterator[tuple[str, bytes]]:
    written = set()
    for path, content in files:
        written.add(folder / path)
        yield path, content
    for name, endings in _ENDINGS.items():
        for file in list((folder / name).rglob("*")):
            if file.suffix in endings and file.is_file() and file not in written:
                file.unlink()


def clear_earlier(target: Path, files: Files) -> Files:
    """Written over an earlier export, they take its place. Any other file of the folder, such as a README, stays."""
    if (target / MANIFEST).is_file():
        return _replacing(target, files)
    if any((target / name).exists() for name in _ENDINGS):
        raise BadInput("exchange.adventure.not_empty", folder=str(target))
    return files
