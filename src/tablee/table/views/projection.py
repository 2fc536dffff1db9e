"""What a seat may see. Nothing reaches a viewer except through these functions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tablee.engine.asides import for_readers, note_for_readers
from tablee.engine.documents import GM, Audience, Document, Glance, Named, Readers, SeatId
from tablee.engine.model import derived
from tablee.engine.notes import Note, Role, Secrecy
from tablee.engine.play import State
from tablee.engine.read_tracking import Answers, Indexed, Watched, still_true
from tablee.table.state.journal import Entry


def hears(audience: Audience, seat: SeatId) -> bool:
    return seat == GM or audience is None or seat in audience


def sees_all_of(document: Document, seat: SeatId) -> bool:
    if document.read_by is Readers.NOBODY:
        return False
    if document.read_by is Readers.HOLDER_ALONE:
        return document.holder == seat
    return hears(document.readers, seat)


class View(NamedTuple):
    """One document as one seat gets it."""

    document: Document | None
    """Whole, or in excerpt."""
    glance: Glance | None
    outline: Glance | None
    label: tuple[object, ...] | None
    """All that decides whether an action may name it."""
    read: Answers
    """What its excerpt read of the other documents."""


def _view(stored: Document, seat: SeatId, state: Indexed) -> View:
    whole = stored if seat in (GM, stored.holder) else for_readers(stored)
    others = Watched(state)
    reads_all = sees_all_of(whole, seat)
    document, glance = (whole, None) if reads_all else (whole.excerpt(seat, others), whole.glance_for(seat))
    if document is None:
        label = (glance.id, glance.name, glance.owner) if glance else None
        return View(None, glance, glance if stored.listed else None, label, others.read)
    outline = document.outline() if isinstance(document, Named) and stored.listed else None
    return View(document, glance, outline, (document.id, document.title, document.holder), others.read)


@derived
def _views_of(stored: Document) -> dict[SeatId, View]:
    """Kept with the document, so that an entry projects only those that it changes."""
    return {}


class Seen:
    """What a seat reads, whole or in excerpt, and what it knows of the documents that it cannot read whole."""

    def __init__(self, views: dict[str, View]) -> None:
        self._views = views
        self.documents = Indexed({id: view.document for id, view in views.items() if view.document})
        self.glances = {id: view.glance for id, view in views.items() if view.glance}
        self.outlines = {id: view.outline for id, view in views.items() if view.outline}
        self.labels = [view.label for view in views.values() if view.label]
        self._narrowed: dict[tuple[type[Document], ...], Indexed] = {}

    def only(self, kinds: tuple[type[Document], ...]) -> Indexed:
        if kinds not in self._narrowed:
            self._narrowed[kinds] = self.documents.only(kinds)
        return self._narrowed[kinds]

    def without(self, kind: type[Document]) -> "Seen":
        return Seen({id: view for id, view in self._views.items() if not isinstance(view.document, kind)})


def project(state: State, seat: SeatId) -> Seen:
    state = state if isinstance(state, Indexed) else Indexed(state)
    views = {}
    for id, stored in state.items():
        known = _views_of(stored)
        view = known.get(seat)
        if view is None or (view.read and not still_true(view.read, state)):
            view = known[seat] = _view(stored, seat, state)
        views[id] = view
    return Seen(views)


def documents_for(state: State, seat: SeatId) -> dict[str, Document]:
    return project(state, seat).documents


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
