"""A seat's private notes."""

from typing import Annotated

from tablee.dice import Draw
from tablee.engine.model import GmOnly, Prose
from tablee.errors import Clash, Overtaken
from tablee.locales import msg
from tablee.table.acting.commands import Command
from tablee.table.state.documents import Notebook
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger


class WriteNotes(Command):
    """Replace the sender's private notes, unless they are no longer those `seen`."""

    action = "notes"

    force: Annotated[bool, GmOnly()] = False
    text: Prose = ""
    seen: Prose | None = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        seat = ledger.deputy or ledger.seat
        notebook = Notebook(id=f"notes-{seat}", seat=seat, text=self.text)
        kept = ledger.state.get(notebook.id)
        current = kept.text if isinstance(kept, Notebook) else ""
        if self.seen is not None and current not in (self.seen, self.text):
            clash = Clash("text", msg("table.my_notes"), current)
            raise Overtaken("table.error.notes_changed", clash, text=current[-200:])
        return ledger.record(self.action, ledger.revisions({notebook.id: notebook}), undoable=False)
