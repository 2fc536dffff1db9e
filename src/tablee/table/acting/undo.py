"""Undo a whole action, as a new entry."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.dice import Draw
from tablee.engine.documents import Document
from tablee.engine.maps.looking import without_sightings
from tablee.engine.notes import Note, Role
from tablee.errors import Conflict
from tablee.locales import Text, msg
from tablee.store.records import Change, Revision
from tablee.table.acting.commands import Command, Seq
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import headline


class UndoBlocked(Conflict):
    """Later actions changed the same documents. Sending `including` undoes them too."""

    def __init__(self, including: dict[int, Text]) -> None:
        super().__init__("table.error.undo_blocked", count=len(including), titles=tuple(including.values()))
        self.including = including


def may_undo(first: Entry) -> bool:
    return first.undoable and not first.undone


def _changes(ledger: Ledger, threads: dict[int, list[Entry]]) -> list[Change]:
    return ledger.records.changes(ledger.campaign.id, [entry.seq for thread in threads.values() for entry in thread])


def _fits(ledger: Ledger, changes: list[Change]) -> bool:
    """Contents are compared, not revisions, so that one undo leads to the next."""
    state: dict[str, Document | None] = dict(ledger.state)
    for change in reversed(changes):
        if without_sightings(state.get(change.after.id)) != without_sightings(ledger.document(change.after)):
            return False
        state[change.after.id] = ledger.document(change.before)
    return True


def _first_written(changes: list[Change]) -> dict[str, int]:
    return {change.after.id: change.seq for change in reversed(changes)}


def _later(ledger: Ledger, threads: dict[int, list[Entry]], written: dict[str, int]) -> dict[int, list[Entry]]:
    """The other actions that have written their documents since."""
    roots = {root for id, seq in written.items() for root in ledger.records.roots_touching(ledger.campaign.id, id, seq)}
    # An undo and what it undid cancel out.
    found = ledger.threads(roots - threads.keys())
    return {root: thread for root, thread in found.items() if thread[0].action != Undo.action}


def _changed_and_back(ledger: Ledger, threads: dict[int, list[Entry]], changes: list[Change]) -> bool:
    """Later actions may happen to leave a document as these did. They could no longer be undone once these were."""
    written = _first_written(changes)
    return any(
        change.seq > written.get(change.after.id, change.seq)
        and without_sightings(ledger.document(change.before)) != without_sightings(ledger.document(change.after))
        for change in _changes(ledger, _later(ledger, threads, written))
    )


def _entangled(ledger: Ledger, threads: dict[int, list[Entry]]) -> dict[int, list[Entry]]:
    """These actions, and all the later ones that built on the same documents."""
    while more := _later(ledger, threads, _first_written(_changes(ledger, threads))):
        threads = threads | more
    return dict(sorted(threads.items()))


def _title(thread: list[Entry]) -> Note:
    return headline(thread) or Note(msg("table.untitled"), audience=())


class Undo(Command):
    """Undo the action that `entry` belongs to, by default the evening's latest or that of the `preparation`.

    Undoing an undo restores it.
    """

    action = "undo"
    gm_only = True

    entry: Seq | None = None
    including: Annotated[tuple[Seq, ...], Field(max_length=10_000)] = ()
    preparation: bool = False

    def _chosen(self, ledger: Ledger) -> list[Entry]:
        if self.entry:
            return ledger.thread(self.entry)
        evening = (entry for entry in ledger.backward() if may_undo(entry) and entry.action != self.action)
        latest = ledger.latest_preparation() if self.preparation else next(evening, None)
        if latest is None:
            raise Conflict("table.error.nothing_to_undo")
        return ledger.thread(latest.seq)

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        thread = self._chosen(ledger)
        first = thread[0]
        if not may_undo(first):
            raise Conflict("table.error.already_undone" if first.undone else "table.error.cannot_undo")
        threads = {first.root: thread}
        changes = _changes(ledger, threads)
        if not _fits(ledger, changes) or (not first.undoes and _changed_and_back(ledger, threads, changes)):
            threads = _entangled(ledger, threads)
            changes = _changes(ledger, threads)
            others = {root: _title(other).text for root, other in threads.items() if root != first.root}
            if not others or first.undoes or not _fits(ledger, changes):
                raise Conflict("table.error.cannot_undo")
            if set(self.including) != others.keys():
                raise UndoBlocked(others)
        restored: dict[str, Revision] = {change.before.id: change.before for change in reversed(changes)}
        ledger.records.mark_undone(ledger.campaign.id, list(threads), undone=True)
        if first.undoes:
            ledger.records.mark_undone(ledger.campaign.id, first.undoes, undone=False)
        key, named = ("table.restored", ledger.threads(first.undoes)) if first.undoes else ("table.undone", threads)
        notes = [
            replace(title, text=msg(key, what=title.text), role=Role.TITLE) for title in map(_title, named.values())
        ]
        return ledger.record(
            self.action,
            restored.values(),
            notes=notes,
            undoes=tuple(threads),
            undoable=not first.undoes,
            preparing=all(thread[0].preparing for thread in threads.values()),
            quiet=all(thread[0].quiet for thread in threads.values()),
        )
