"""What a seat may see. Nothing reaches a viewer except through these functions."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from tablee.engine.asides import for_readers, note_for_readers
from tablee.engine.documents import GM, Audience, Document, Glance, Named, Readers, SeatId
from tablee.engine.model import derived
from tablee.engine.notes import Note, Role, Secrecy
from tablee.engine.play import State, T
from tablee.engine.read_tracking import Answers, Indexed, Watched, ids_asked_for, still_true
from tablee.engine.wikilinks import with_links
from tablee.table.state.deputies import rights_of
from tablee.table.state.documents import Notebook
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
    if not isinstance(stored, Notebook):
        # A second GM sees as the GM does, but for each one's own notes.
        seat = rights_of(seat)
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


def _current_view(stored: Document, seat: SeatId, state: Indexed) -> View:
    known = _views_of(stored)
    view = known.get(seat)
    if view is None or (view.read and not still_true(view.read, state)):
        view = known[seat] = _view(stored, seat, state)
    return view


def _in_order(now: dict[str, T], before: dict[str, T], changed: Iterable[str], places: Mapping[str, int]) -> bool:
    """Whether those that have just been added at the end belong there."""
    added = sum(id in now and id not in before for id in changed)
    last = [places[id] for id in islice(reversed(now.keys()), added + 1)] if added else []
    return last == sorted(last, reverse=True)


def _updated(before: dict[str, T], changes: Mapping[str, T | None], places: Mapping[str, int]) -> dict[str, T]:
    if all(before.get(id) == new for id, new in changes.items()):
        return before
    now = before.copy()
    for id, new in changes.items():
        if new is None:
            now.pop(id, None)
        else:
            now[id] = new
    return (
        now if _in_order(now, before, changes, places) else {id: now[id] for id in sorted(now, key=places.__getitem__)}
    )


def _written(before: Indexed, changes: Mapping[str, Document | None], places: Mapping[str, int]) -> Indexed:
    changes = {id: new for id, new in changes.items() if new is not before.get(id)}
    if not changes:
        return before
    now = before.changed(changes)
    if _in_order(now, before, changes, places):
        return now
    return Indexed({id: now[id] for id in sorted(now, key=places.__getitem__)})


_ANY_DOCUMENT = None
_UNKNOWN = View(None, None, None, None, {})


@dataclass(frozen=True, eq=False)
class Seen:
    """What a seat reads, whole or in excerpt, and what it knows of the documents that it cannot read whole."""

    seat: SeatId
    documents: Indexed = field(default_factory=lambda: Indexed({}))
    glances: dict[str, Glance] = field(default_factory=dict)
    outlines: dict[str, Glance] = field(default_factory=dict)
    labels: dict[str, tuple[object, ...]] = field(default_factory=dict)
    readers: dict[Hashable, frozenset[str]] = field(default_factory=dict)
    """By a document's id, those whose excerpt has read it."""
    narrowed: dict[tuple[type[Document], ...], Indexed] = field(default_factory=dict)

    def only(self, kinds: tuple[type[Document], ...]) -> Indexed:
        if kinds not in self.narrowed:
            self.narrowed[kinds] = self.documents.only(kinds)
        return self.narrowed[kinds]

    def less(self, unwanted: Callable[[Document], bool]) -> "Seen":
        return self._with({id: _UNKNOWN for id, each in self.documents.items() if unwanted(each)}, {})

    def after(self, state: Indexed, written: Collection[str]) -> "Seen":
        """At a later moment. Only what was written is looked at again, and the excerpts that read it."""
        touched = set(written).union(*(self.readers.get(id, ()) for id in (*written, _ANY_DOCUMENT)))
        kept = sorted((id for id in touched if id in state), key=state.places.__getitem__)
        views = dict.fromkeys(touched.difference(kept), _UNKNOWN)
        return self._with(views | {id: _current_view(state[id], self.seat, state) for id in kept}, state.places)

    def _readers_with(self, views: dict[str, View]) -> dict[Hashable, frozenset[str]]:
        added: dict[Hashable, set[str]] = {}
        for id, view in views.items():
            asked = ids_asked_for(view.read)
            for read in [_ANY_DOCUMENT] if asked is None else asked:
                if id not in self.readers.get(read, ()):
                    added.setdefault(read, set()).add(id)
        if not added:
            return self.readers
        return self.readers | {read: self.readers.get(read, frozenset()) | ids for read, ids in added.items()}

    def _with(self, views: dict[str, View], places: Mapping[str, int]) -> "Seen":
        documents = {id: view.document for id, view in views.items()}
        narrowed = {
            kinds: _written(
                some, {id: new if isinstance(new, kinds) else None for id, new in documents.items()}, places
            )
            for kinds, some in self.narrowed.copy().items()
        }
        return Seen(
            self.seat,
            _written(self.documents, documents, places),
            _updated(self.glances, {id: view.glance for id, view in views.items()}, places),
            _updated(self.outlines, {id: view.outline for id, view in views.items()}, places),
            _updated(self.labels, {id: view.label for id, view in views.items()}, places),
            self._readers_with(views),
            narrowed,
        )


def project(state: State, seat: SeatId) -> Seen:
    return Seen(seat).after(state if isinstance(state, Indexed) else Indexed(state), state.keys())


def _as_read(entry: Entry, note: Note) -> Note:
    """Without the GM's asides, and with the words of the GM's links. What a player says is heard as typed."""
    if note.role is not Role.SPEECH:
        return note_for_readers(note)
    if entry.sender != GM:
        return note
    read = note_for_readers(note)
    if isinstance(read.text, str) and "[[" in read.text:
        return replace(read, text=with_links(read.text, lambda link: link.words))
    return read


def circle(entry: Entry, note: Note) -> Audience:
    """Who may read a note: its own audience, narrowed by its action's secrecy."""
    if note.role is Role.SPEECH and note.text and not _as_read(entry, note).text:
        return ()
    if entry.secrecy is Secrecy.OPEN:
        return note.audience
    told = entry.secrecy is Secrecy.SECRET or note.role is Role.TITLE
    return tuple(seat for seat in (entry.sender, *entry.to) if told and hears(note.audience, seat))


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
