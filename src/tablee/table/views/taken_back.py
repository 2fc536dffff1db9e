"""Words that were undone or edited away, which only the GM still reads.

The journal is never rewritten, so this is decided as it is read, for entries of any age.
"""

from collections.abc import Iterable
from dataclasses import replace

from tablee.engine.documents import GM, SeatId
from tablee.engine.fields import Field, Shape, describe
from tablee.engine.notes import Note
from tablee.locales import Argument, Message, Text, msg
from tablee.store.records import Change
from tablee.table.state.handouts import Handout
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger

_CHANGE_A_HANDOUT = ("handout", "show_handout", "hide_handout", "remove_handout")


def rewords_earlier(entry: Entry) -> bool:
    """Whether earlier entries may read differently after it."""
    return bool(entry.undoes) or entry.action in _CHANGE_A_HANDOUT


def known_name(name: Text) -> Message:
    """In an edit's log, a name that its readers know anyway."""
    return msg("table.known_name", name=name)


def _take_text(fields: Iterable[Field]) -> bool:
    return any(field.shape in (Shape.TEXT, Shape.MAPPING) or _take_text(field.members) for field in fields)


def _discloses(change: Change, ledger: Ledger) -> bool:
    before, after = ledger.document(change.before), ledger.document(change.after)
    return bool(after and after.glance()) and not (before and before.glance())


def leaves_when_undone(thread: list[Entry], ledger: Ledger) -> bool:
    """A roll stays, struck through. So does a move of the game in which nothing is typed and nobody appears."""
    if any(entry.throws for entry in thread):
        return False
    move = next((kind for kind in ledger.game.actions if kind.action == thread[0].action), None)
    if move is None or _take_text(describe(move)):
        return True
    changes = ledger.records.changes(ledger.campaign.id, [entry.seq for entry in thread])
    return any(_discloses(change, ledger) for change in changes)


def is_withdrawn(entry: Entry, ledger: Ledger) -> bool:
    if not entry.undone or entry.undoes:
        return False
    return leaves_when_undone(ledger.threads([entry.root])[entry.root], ledger)


def _unquoted(undo: Entry, ledger: Ledger) -> list[Note]:
    """An undo has a note for each action that it takes back or restores, in order."""
    threads = list(ledger.threads(undo.undoes).values())
    if restored := threads[0][0].undoes:
        threads = list(ledger.threads(restored).values())
    unnamed = msg("table.restored" if restored else "table.undone", what=msg("table.untitled"))
    return [
        replace(note, text=unnamed) if leaves_when_undone(thread, ledger) else note
        for note, thread in zip(undo.notes, threads, strict=False)
    ]


def _is_typed(value: Argument) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_typed, value))
    if isinstance(value, Message):
        return value.key != "table.known_name" and any(_is_typed(argument) for _, argument in value.args)
    return isinstance(value, str) and value != "—"


def _without_texts(note: Note) -> Note:
    if not (isinstance(note.text, Message) and note.text.key == "table.changed"):
        return note
    change = dict(note.text.args)
    if _is_typed(change["before"]) or _is_typed(change["after"]):
        return replace(note, text=msg("table.text_changed", what=change["what"]))
    return note


def _as_shown_now(seat: SeatId, showing: Entry, ledger: Ledger) -> list[Note]:
    """A handout is named by its present title, and only to those who still have it."""
    documents = ledger.snapshot.seen_by(seat).documents
    shown = (documents.get(change.after.id) for change in ledger.records.changes(ledger.campaign.id, [showing.seq]))
    handout = next((each for each in shown if isinstance(each, Handout)), None)

    def reworded(text: Text) -> Text:
        if handout and isinstance(text, Message):
            return msg(text.key, **dict(text.args) | {"name": handout.name})
        who = dict(text.args).get("who") if isinstance(text, Message) else None
        return msg("table.handout.shared_then_hidden", who=who) if who else msg("table.handout.shown_then_hidden")

    return [replace(note, text=reworded(note.text)) for note in showing.notes]


def as_read_by(seat: SeatId, entry: Entry, ledger: Ledger) -> Entry:
    """The entry without the words that were taken back from this seat."""
    if seat == GM:
        return entry
    if is_withdrawn(entry, ledger):
        notes = []
    elif entry.undoes:
        notes = _unquoted(entry, ledger)
    elif entry.action == "show_handout":
        notes = _as_shown_now(seat, entry, ledger)
    elif entry.action == "edit" and entry.sender != seat:
        notes = [_without_texts(note) for note in entry.notes]
    else:
        return entry
    return entry.model_copy(update={"notes": tuple(notes)})
