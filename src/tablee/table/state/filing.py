"""Where the GM's things are kept: one tree of folders. A thing without a `Filing` is at its top."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Document
from tablee.engine.live import Live, Pausing
from tablee.engine.model import Name
from tablee.engine.play import Play, State
from tablee.engine.read_tracking import Indexed, Watched, every_of
from tablee.errors import BadInput
from tablee.locales import Text
from tablee.names import LONGEST_NAME, name_key

TOP = ""
"""Stands for the library itself wherever a folder's id is expected."""
DEEPEST = 12
MOST_FOLDERS = 2_000
SEPARATOR = re.compile(r"[/\\]")

FolderPath = Annotated[str, Field(max_length=DEEPEST * (LONGEST_NAME + 3))]
"""Such as `Acte 1/Le port`, or a folder's id."""


class Folder(Document):
    kind = "folder"

    name: Name
    parent: str = TOP
    order: int = 0
    """Its place among its neighbours, from 1. Those left at 0 come last, by name."""

    @property
    def title(self) -> Text:
        return self.name

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True


class Filing(Document):
    """Apart from its thing, so that moving one changes nothing that a player or a rule reads."""

    kind = "filing"

    thing: str
    folder: str = TOP
    order: int = 0
    origin: Annotated[str, Field(max_length=2_000)] = ""
    """The key by which a second import finds the thing."""

    @property
    def part_of(self) -> str:
        return self.thing

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True


def filing_id(thing: str) -> str:
    return f"filing-{thing}"


def folder_of(state: State, id: str) -> str:
    """The folder that holds a thing or another folder."""
    filing, thing = state.get(filing_id(id)), state.get(id)
    holder = thing.parent if isinstance(thing, Folder) else filing.folder if isinstance(filing, Filing) else TOP
    return holder if isinstance(state.get(holder), Folder) else TOP


def lineage(state: State, folder: str) -> list[Folder]:
    """A folder and those above it, the outermost first."""
    found: dict[str, Folder] = {}
    while folder not in found and isinstance(each := state.get(folder), Folder):
        found[folder], folder = each, each.parent
    return list(reversed(found.values()))


def path_of(state: State, folder: str) -> str:
    return "/".join(each.name for each in lineage(state, folder))


def _whole(document: Document) -> frozenset[Hashable]:
    return frozenset([document.part_of] if document.part_of else [])


def _holder(document: Document) -> frozenset[Hashable]:
    if isinstance(document, Folder):
        return frozenset([document.parent])
    return frozenset([document.folder] if isinstance(document, Filing) else [])


def _indexed(state: State) -> Indexed | Watched:
    return state if isinstance(state, Indexed | Watched) else Indexed(state)


def _reached(starts: Iterable[str], below: Callable[[str], Iterable[Document]]) -> list[Document]:
    ids = list(starts)
    met, found = set(ids), []
    for id in ids:
        for document in below(id):
            if document.id not in met:
                met.add(document.id)
                ids.append(document.id)
                found.append(document)
    return found


def parts_of(state: State, things: Iterable[str]) -> list[Document]:
    """Whatever is `part_of` these things, or of their parts."""
    return _reached(things, partial(_indexed(state).having, _whole))


def held_by(state: State, folder: str) -> list[Document]:
    """The folders and the filed things that are directly in a folder."""
    held = _indexed(state).having(_holder, folder)
    found = (state.get(each.thing) if isinstance(each, Filing) else each for each in held)
    return [each for each in found if each]


def contents_of(state: State, folders: Iterable[str]) -> list[Document]:
    """The folders and things within these folders, at any depth, each folder before what it holds."""
    return _reached(folders, partial(held_by, _indexed(state)))


def origins(state: State) -> dict[str, str]:
    """The ids of the things that imports have brought, by their `origin`."""
    return {each.origin: each.thing for each in every_of(state, Filing) if each.origin and each.thing in state}


class Filer:
    """Files things from a rule. It reads the folders once, so one serves a whole import."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._folders = {folder.id: folder for folder in play.every(Folder)}
        self._named = {(each.parent, name_key(each.name)): each.id for each in reversed(self._folders.values())}

    def folder(self, path: str, within: str = TOP) -> str:
        """The id of the folder at a path, created as needed. Case and accents are ignored."""
        if path in self._folders:
            return path
        named = [Folder(name=name).name for name in self._names_in(path)]
        if len(lineage(self._folders, within)) + len(named) > DEEPEST:
            raise BadInput("table.library.too_deep", limit=DEEPEST)
        for name in named:
            within = self._named.get((within, name_key(name))) or self._create(name, within)
        return within

    @staticmethod
    def _names_in(path: str) -> list[str]:
        names = [name.strip() for name in SEPARATOR.split(path) if name_key(name) not in ("", ".")]
        for name in names:
            if len(name) > LONGEST_NAME or name == ".." or not name.replace("\u00a0", "").isprintable():
                raise BadInput("table.library.bad_folder_name", name=name[:LONGEST_NAME], limit=LONGEST_NAME)
        return names

    def _create(self, name: str, parent: str) -> str:
        if len(self._folders) >= MOST_FOLDERS:
            raise BadInput("table.library.too_many_folders", limit=MOST_FOLDERS)
        folder = self._play.add(Folder(name=name, parent=parent))
        self._folders[folder.id] = folder
        self._named[parent, name_key(name)] = folder.id
        return folder.id

    def file(self, thing: str, path: str | None, origin: str | None = None) -> None:
        """Put a thing, by its id, under a path. None leaves its folder, or its origin, as it is."""
        before = self._play.find(Filing, filing_id(thing)) or Filing(id=filing_id(thing), thing=thing)
        folder = before.folder if path is None else self.folder(path)
        after = before.edited(
            folder=folder,
            order=before.order if folder == before.folder else 0,
            origin=before.origin if origin is None else origin,
        )
        if after != before:
            self._play.add(after)


def filed(state: State, new_id: Callable[[], str], thing: str, path: str | None) -> dict[str, Document | None]:
    """What a command writes to file one thing."""
    if path is None:
        return {}
    return Live(state, Pausing(), new_id=new_id).run(lambda play: Filer(play).file(thing, path)).writes
