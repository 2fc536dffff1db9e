"""Put a picture on a character, the stage or a prepared scene."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import StringConstraints

from tablee.dice import Draw
from tablee.engine.documents import GM_ONLY, Document, Named, Sheet
from tablee.engine.maps.documents import Map
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role
from tablee.engine.overlay import Overlay
from tablee.engine.staging import PreparedScene
from tablee.errors import Conflict, NotFound
from tablee.locales import msg
from tablee.names import LONGEST_TYPED
from tablee.table.acting.commands import Command
from tablee.table.files.picture_store import keep
from tablee.table.seats.permissions import look_up, require_gm
from tablee.table.state.documents import kinds_of
from tablee.table.state.handouts import Illustration, illustration_id, pictures_in
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger

SUBJECT = Reference(None, controlled=True)


def subject_named(typed: str, ledger: Ledger) -> Document:
    """A player illustrates only their own characters."""
    try:
        subject = ledger.state[look_up(typed, SUBJECT, ledger)]
    except NotFound:
        subject = ledger.state[look_up(typed, Reference(PreparedScene.kind), ledger)]
    if not isinstance(subject, Sheet):
        require_gm(ledger.seat)
    return subject


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def namesakes(subject: Document, documents: Iterable[Document]) -> list[Document]:
    """Numbered foes, such as “Wolf 1” and “Wolf 2”. The subject is among them."""
    if not isinstance(subject, Named):
        return [subject]
    alike = (each for each in documents if isinstance(each, type(subject)) and each.holder == subject.holder)
    return [each for each in alike if _unnumbered(each.name) == _unnumbered(subject.name)]


def _note(key: str, subjects: list[Document]) -> Note:
    titles = tuple(each.title for each in subjects)
    return Note(msg(key, what=titles), Role.TITLE, audience=(subjects[0].holder,))


def _battlefield(subject: Document, ledger: Ledger) -> Map | None:
    """A fight's picture is that of the map on stage, where the fog can mask it."""
    return next(iter(shown_maps(Overlay(ledger.state))), None) if subject.kind == "fight" else None


def _with_background(map: Map, picture: str) -> dict[str, Document | None]:
    """It is stretched over the grid."""
    return {map.id: map.edited(picture=picture, pixels=64 if picture else 0, edition=map.edition + 1)}


def illustrate(ledger: Ledger, typed: str, prepared: bytes, *, with_namesakes: bool) -> None:
    subject = subject_named(typed, ledger)
    if map := _battlefield(subject, ledger):
        revisions = ledger.revisions(_with_background(map, keep(ledger, prepared)))
        ledger.record("picture", revisions, notes=[_note("table.picture.set", [subject])])
        return
    subjects = namesakes(subject, ledger.state.values()) if with_namesakes else [subject]
    picture = keep(ledger, prepared)
    made = (Illustration(id=illustration_id(each.id), of=each.id, picture=picture) for each in subjects)
    revisions = ledger.revisions({each.id: each for each in made})
    ledger.record("picture", revisions, notes=[_note("table.picture.set", subjects)])


class RemovePicture(Command):
    """Take the picture off a character, the stage or a prepared scene."""

    action = "remove_picture"

    document: Annotated[str, StringConstraints(max_length=LONGEST_TYPED)]

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        subject = subject_named(self.document, ledger)
        map = _battlefield(subject, ledger)
        if not (map.picture if map else illustration_id(subject.id) in ledger.state):
            raise Conflict("table.picture.none", what=subject.title)
        revisions = ledger.revisions(_with_background(map, "") if map else {illustration_id(subject.id): None})
        return ledger.record(self.action, revisions, notes=[_note("table.picture.removed", [subject])])


def _orphans(ledger: Ledger) -> list[str]:
    """A subject whose id is its kind, such as the fight, comes back by itself."""
    subjects = ledger.state.keys() | kinds_of(ledger.game).keys()
    return [each.id for each in ledger.state.values() if isinstance(each, Illustration) and each.of not in subjects]


def unused_pictures(ledger: Ledger) -> dict[str, int]:
    """Those that only an undo could bring back, with their sizes."""
    orphans = set(_orphans(ledger))
    used = pictures_in(each for each in ledger.state.values() if each.id not in orphans)
    return {id: size for id, size in ledger.records.pictures(ledger.campaign.id).sizes().items() if id not in used}


class ForgetPictures(Command):
    """Erase for good the pictures that nothing shows any more, to make room."""

    action = "forget_pictures"
    gm_only = True

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        unused = unused_pictures(ledger)
        ledger.records.pictures(ledger.campaign.id).forget(unused)
        note = Note(msg("table.picture.forgotten", count=len(unused)), Role.TITLE, audience=GM_ONLY)
        revisions = ledger.revisions(dict.fromkeys(_orphans(ledger)))
        return ledger.record(self.action, revisions, notes=[note], undoable=False)
