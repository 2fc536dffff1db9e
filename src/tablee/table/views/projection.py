"""What a seat may see. Nothing reaches a viewer except through these functions."""

from collections.abc import Iterable
from dataclasses import replace

from tablee.engine.asides import for_readers, note_for_readers
from tablee.engine.documents import GM, Audience, Document, Glance, Readers, SeatId
from tablee.engine.notes import Note, Role, Secrecy
from tablee.engine.play import State
from tablee.table.state.journal import Entry


def hears(audience: Audience, seat: SeatId) -> bool:
    return seat == GM or audience is None or seat in audience


def sees_all_of(document: Document, seat: SeatId) -> bool:
    if document.read_by is Readers.NOBODY:
        return False
    if document.read_by is Readers.HOLDER_ALONE:
        return document.holder == seat
    return hears(document.readers, seat)


def project(state: State, seat: SeatId) -> tuple[dict[str, Document], dict[str, Glance]]:
    """What a seat reads, whole or in excerpt, and what it knows of the documents that it cannot read whole."""
    documents, glances = {}, {}
    for id, stored in state.items():
        document = stored if seat in (GM, stored.holder) else for_readers(stored)
        if sees_all_of(document, seat):
            documents[id] = document
            continue
        if excerpt := document.excerpt(seat, state):
            documents[id] = excerpt
        if glance := document.glance():
            glances[id] = glance
    return documents, glances


def documents_for(state: State, seat: SeatId) -> dict[str, Document]:
    return project(state, seat)[0]


def _as_read(entry: Entry, note: Note) -> Note:
    """Without the GM's asides. What a player says is heard as typed."""
    return note if note.role is Role.SPEECH and entry.sender != GM else note_for_readers(note)


def circle(entry: Entry, note: Note) -> Audience:
    """Who may read a note: its own audience, narrowed by its action's secrecy."""
    if note.role is Role.SPEECH and note.text and not _as_read(entry, note).text:
        return ()
    if entry.secrecy is Secrecy.OPEN:
        return note.audience
    told = entry.secrecy is Secrecy.SECRET or note.role is Role.TITLE
    return (entry.sender,) if told and hears(note.audience, entry.sender) else ()


def notes_for(entry: Entry, seat: SeatId) -> list[Note]:
    heard = (note for note in entry.notes if hears(circle(entry, note), seat))
    notes = heard if seat == GM else (_as_read(entry, note) for note in heard)
    return [note if note.audience is None else replace(note, audience=None) for note in notes]


def current_steps(thread: list[Entry]) -> list[Entry]:
    """A reveal repeats its action's notes in the open, so it stands for the steps before it."""
    reveals = [index for index, entry in enumerate(thread) if entry.reveals]
    return thread[reveals[-1] :] if reveals else thread


def headline(thread: Iterable[Entry]) -> Note | None:
    """An action's title, addressed to those who may read it."""
    notes = [(entry, note) for entry in current_steps(list(thread)) for note in entry.notes]
    titles = [(entry, note) for entry, note in notes if note.role is Role.TITLE] or notes
    return Note(titles[0][1].text, audience=circle(*titles[0])) if titles else None
