"""Make folders, and move, rename and duplicate what they hold."""

import re
from collections.abc import Sequence
from typing import Annotated

from tablee.dice import Draw
from tablee.engine.documents import GM, Document, Someone
from tablee.engine.maps.documents import Token
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import ANYTHING, Name, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play, State
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.features.library.catalogue import Catalogue, name_of
from tablee.features.library.choosing import (
    Thing,
    Things,
    Tidying,
    catalogue,
    chosen,
    is_a_player_s,
    named,
    run_rule,
    with_belongings,
)
from tablee.locales import Text, msg
from tablee.names import LONGEST_NAME, name_key, unused_name
from tablee.plugin.things import Family
from tablee.table.acting.commands import Command
from tablee.table.acting.editing import Edit
from tablee.table.acting.undo import Undo
from tablee.table.state.copies import copied
from tablee.table.state.documents import editable_kinds
from tablee.table.state.filing import (
    DEEPEST,
    MOST_FOLDERS,
    SEPARATOR,
    TOP,
    Filer,
    Filing,
    Folder,
    FolderPath,
    contents_of,
    filing_id,
    held_by,
    lineage,
)
from tablee.table.state.journal import Entry, entry_from
from tablee.table.state.ledger import Ledger, new_id

LONGEST_REDO = 200
_KNOWN_BY_NAME = (Family.ITEM, Family.RULE)
_LAST_NUMBER = re.compile(r"(?<=\S) [0-9]+$")


def folder_names(state: State, parent: str, but: str = "") -> set[str]:
    return {name_key(each.name) for each in held_by(state, parent) if isinstance(each, Folder) and each.id != but}


def _check_name(state: State, folder: Folder) -> None:
    """A path must lead to one folder."""
    if SEPARATOR.search(folder.name) or name_key(folder.name) in ("", ".", ".."):
        raise BadInput("table.library.bad_folder_name", name=folder.name, limit=LONGEST_NAME)
    if name_key(folder.name) in folder_names(state, folder.parent, but=folder.id):
        raise Conflict("table.library.folder_exists", name=folder.name)


def check_depth(folders: State, top: Folder, within: Sequence[Document]) -> None:
    """`folders` are the whole library's, as they are about to be."""
    if len(folders) > MOST_FOLDERS:
        raise BadInput("table.library.too_many_folders", limit=MOST_FOLDERS)
    if any(len(lineage(folders, each.id)) > DEEPEST for each in (top, *within)):
        raise BadInput("table.library.too_deep", limit=DEEPEST)


def folders_in(play: Play) -> dict[str, Document]:
    return {folder.id: folder for folder in play.every(Folder)}


def _place_name(state: State, folder: str) -> Text:
    return state[folder].title if folder else msg("table.library.top")


class NewFolder(Tidying):
    """Add a folder to the library, within `folder` if that is given."""

    action = "new_folder"

    name: Name
    folder: FolderPath = TOP

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        def rule(play: Play) -> None:
            filer = Filer(play)
            parent = filer.folder(self.folder)
            _check_name(ledger.state, Folder(name=self.name, parent=parent))
            filer.folder(self.name, parent)

        return self.record(ledger, run_rule(ledger, rule).writes, msg("table.library.folder_made", name=self.name))


def _put(play: Play, thing: Document, folder: str, order: int) -> None:
    if isinstance(thing, Folder):
        play.change(thing, lambda now: now.edited(parent=folder, order=order))
    elif filing := play.find(Filing, filing_id(thing.id)):
        play.change(filing, lambda now: now.edited(folder=folder, order=order))
    elif folder or order:
        play.add(Filing(id=filing_id(thing.id), thing=thing.id, folder=folder, order=order))


class File(Tidying):
    """Move things or folders into a `folder`, by default the top, or just `before` or `after` another, in its own."""

    action = "file"

    things: Things
    folder: FolderPath = TOP
    before: Thing | None = None
    after: Thing | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        things, held = chosen(ledger, self.things), catalogue(ledger)
        beside = self.before or self.after
        if beside and (self.folder or (self.before and self.after)):
            raise BadInput("table.library.one_place")
        if beside:
            chosen(ledger, [beside])
        places: list[Text] = []

        def rule(play: Play) -> None:
            folder = held.folder_of(beside) if beside else Filer(play).folder(self.folder)
            _check_room(play, ledger.state, things, folder)
            for thing in things:
                if held.folder_of(thing.id) != folder:
                    _put(play, thing, folder, 0)
            for order, id in enumerate(self._in_order(held, things, beside) if beside else (), 1):
                _put(play, ledger.state[id], folder, order)
            places.append(_place_name(folders_in(play), folder))

        writes = run_rule(ledger, rule).writes
        return self.record(ledger, writes, msg("table.library.moved", what=named(things), place=places[0]))

    def _in_order(self, held: Catalogue, things: list[Document], beside: str) -> list[str]:
        """Those that need a number. The rest follow by name, so one move does not rewrite a whole folder."""
        moved = dict.fromkeys(thing.id for thing in things)
        if beside in moved:
            raise BadInput("table.error.nothing_changed")
        others = [label.id for label in held.held(held.shelf_of(beside)) if label.id not in moved]
        cut = others.index(beside) + bool(self.after)
        return [*others[:cut], *moved, *filter(held.order_of, others[cut:])]


def _check_room(play: Play, state: State, things: list[Document], parent: str) -> None:
    folders = folders_in(play)
    above = {each.id for each in lineage(folders, parent)}
    taken = folder_names(state, parent)
    for folder in (each for each in things if isinstance(each, Folder) and each.parent != parent):
        if folder.id in above:
            raise BadInput("table.library.into_itself", name=folder.name)
        if name_key(folder.name) in taken:
            raise Conflict("table.library.folder_exists", name=folder.name)
        taken.add(name_key(folder.name))
        folders[folder.id] = folder.edited(parent=parent)
        check_depth(folders, folder, contents_of(state, [folder.id]))


class Rename(Command):
    """Give a page, a scene, a character, a map, a folder or anything else a new name. Links follow it."""

    action = "rename"

    document: Annotated[str, Reference(ANYTHING, controlled=True)]
    name: Name

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        before = ledger.state[self.document]
        if isinstance(before, editable_kinds(ledger.game)):
            return Edit(document=before.id, values={"name": self.name}).apply(ledger, draw)
        if is_a_player_s(before) and ledger.seat == GM:
            raise Forbidden("table.library.theirs", name=before.title)
        after = before.edited(name=self.name)
        if after == before:
            raise BadInput("table.error.nothing_changed")
        if isinstance(after, Folder):
            _check_name(ledger.state, after)
        told = msg("table.library.renamed", old=before.title, name=self.name)
        notes = [Note(told, Role.TITLE, audience=(ledger.seat,))] if ledger.seat == GM else []
        return ledger.record(self.action, ledger.revisions({after.id: after}), notes=notes, preparing=True)


def _next_name(name: str, taken: set[str]) -> str:
    """After "Loup 1" comes "Loup 2", not "Loup 1 2"."""
    stem = _LAST_NUMBER.sub("", name)
    taken.add(name_key(stem))
    taken.add(name_key(chosen_name := unused_name(stem, taken)))
    return chosen_name


def _stands_for_a_player(state: State, document: Document) -> bool:
    who = state.get(document.character) if isinstance(document, Token) else None
    return isinstance(who, Someone) and of_the_party(who)


class Duplicate(Tidying):
    """Copy things or whole folders, with their parts. Players see none of the copies, which link to each other."""

    action = "duplicate"

    things: Things

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        things, held, state = chosen(ledger, self.things), catalogue(ledger), ledger.state
        originals = {each.id: each for thing in things for each in with_belongings(state, thing)}
        copies, ids = copied([each for each in originals.values() if not _stands_for_a_player(state, each)], new_id)
        writes = {copy.id: copy.edited(origin="") if isinstance(copy, Filing) else copy for copy in copies}
        taken = {name_key(label.name) for label in held.labels.values()}
        # Rules and lists know these by name alone, whatever their folder.
        unique = (id for id, label in held.labels.items() if label.kind and label.kind.family in _KNOWN_BY_NAME)
        for id in dict.fromkeys((*(thing.id for thing in things), *unique)):
            if copy := writes.get(ids.get(id, "")):
                writes[copy.id] = copy.edited(name=_next_name(name_of(copy), taken))
        if len(held.folders) + sum(isinstance(each, Folder) for each in copies) > MOST_FOLDERS:
            raise BadInput("table.library.too_many_folders", limit=MOST_FOLDERS)
        return self.record(ledger, writes, msg("table.library.duplicated", what=named(things)))


class Redo(Command):
    """Restore the latest preparation that was undone, unless something else has been prepared since."""

    action = "redo"
    gm_only = True

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        latest = ledger.records.preparations_before(ledger.campaign.id, ledger.seq + 1, LONGEST_REDO)
        # An undo that cannot be undone is an earlier redo.
        entries = (entry for entry in map(entry_from, latest) if entry.sender == ledger.seat and entry.undoable)
        last = next(entries, None)
        if last is None or not last.undoes:
            raise Conflict("table.library.nothing_to_redo")
        return Undo(entry=last.seq).apply(ledger, draw)
