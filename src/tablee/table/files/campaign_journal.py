"""Check the journal of a campaign's file, an entry at a time, remembering as little as possible."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from tablee.engine.documents import GM, Document, load
from tablee.engine.game import Game
from tablee.engine.notes import explain
from tablee.errors import BadInput
from tablee.locales import LANGUAGES, translate
from tablee.store.history import Step
from tablee.store.records import Revision, StoredEntry
from tablee.table.files.checks import invalid
from tablee.table.files.json_stream import JsonStream
from tablee.table.state.documents import Flow, Scene, Seat, kinds_of
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import MAX_DOCUMENTS

MOST_DOCUMENTS = 20 * MAX_DOCUMENTS
"""Rolls take a table past its limit, but never this far."""

# Not `load` itself, whose cache would keep hundreds of old revisions, of megabytes each.
_load = load.__wrapped__
_UNREADABLE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError)


class _Written(BaseModel, extra="forbid"):
    # Counted apart: as `{1,100}`, the compiled pattern takes 10 MB.
    id: Annotated[str, Field(pattern=r"^[\w.:-]+$", max_length=100)]
    kind: str
    version: Annotated[int, Field(ge=1, lt=2**31)]
    position: Annotated[int, Field(ge=0, lt=2**62)]
    body: dict[str, Any] | None


def _is_a_time(text: str) -> bool:
    """One that a recap can compare with the others, and add hours to."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return False
    return moment.tzinfo is not None and 1970 <= moment.year < 3000


def _entry(value: object, seq: int, place: str) -> tuple[Entry, StoredEntry]:
    try:
        entry = Entry.model_validate(value)
        for language in LANGUAGES:
            explain(entry.notes, language).encode()
        stored = entry.stored()
    except ValidationError as error:
        raise invalid(place, error) from None
    except _UNREADABLE:
        raise BadInput("table.file.invalid", place=f"{place} › notes") from None
    if entry.seq != seq or not all(1 <= root <= seq for root in (entry.root, *entry.undoes)):
        raise BadInput("table.file.invalid", place=f"{place} › seq")
    if not _is_a_time(entry.at):
        raise BadInput("table.file.invalid", place=f"{place} › at")
    return entry, stored


def _can_wait(flow: Flow, seq: int) -> bool:
    said = [flow.prompt.text, *(choice.label for choice in flow.prompt.choices)] if flow.prompt else []
    try:
        return 1 <= flow.root <= seq and all(translate(text, "fr") for text in said)
    except _UNREADABLE:
        return False


class JournalCheck:
    def __init__(self, game: Game) -> None:
        self.seq = 0
        self._game = game
        self._living: dict[str, type[Document]] = {}
        self._seats: set[str] = set()
        self._stuck: set[str] = set()
        """The waiting actions that no screen could show."""

    def steps(self, stream: JsonStream) -> Iterator[Step]:
        for _ in stream.items("journal"):
            self.seq += 1
            yield self._step(stream, f"journal › {self.seq}")

    def _step(self, stream: JsonStream, place: str) -> Step:
        found, revisions = None, None
        for key in stream.keys(place):
            if key == "entry" and found is None:
                found = _entry(stream.value(), self.seq, place)
            elif key == "writes" and revisions is None:
                revisions = self._revisions(stream, place)
            else:
                raise BadInput("table.file.invalid", place=f"{place} › {key[:40]}")
        if found is None or revisions is None:
            raise BadInput("table.file.missing", place=f"{place} › {'writes' if found else 'entry'}")
        entry, stored = found
        if not {entry.sender, entry.seat} <= self._seats:
            raise BadInput("table.file.invalid", place=f"{place} › seat")
        return stored, revisions

    def _revisions(self, stream: JsonStream, place: str) -> list[Revision]:
        revisions = {}
        for _ in stream.items(f"{place} › writes"):
            try:
                written = _Written.model_validate(stream.value())
            except ValidationError as error:
                raise invalid(f"{place} › writes", error) from None
            revisions[written.id] = self._revision(written, f"{place} › {written.id}")
            if max(len(revisions), len(self._living)) > MOST_DOCUMENTS:
                raise BadInput("table.error.table_full", limit=MAX_DOCUMENTS)
        return list(revisions.values())

    def _revision(self, written: _Written, place: str) -> Revision:
        kind = kinds_of(self._game).get(written.kind)
        if kind is None:
            raise BadInput("table.file.foreign_kind", place=place, kind=written.kind[:40], game=self._game.title)
        self._living.pop(written.id, None)
        self._stuck.discard(written.id)
        if written.body is None:
            return Revision(written.id, written.kind, written.version, None, written.position)
        try:
            body = json.dumps(written.body, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
            # Half of a surrogate pair could not be stored.
            body.encode()
            document = _load(kind, written.version, body)
        except ValidationError as error:
            raise invalid(place, error) from None
        except _UNREADABLE:
            raise BadInput("table.file.invalid", place=place) from None
        if document.id != written.id:
            raise BadInput("table.file.invalid", place=f"{place} › id")
        self._living[written.id] = kind
        if isinstance(document, Seat):
            self._seats.add(written.id)
        if isinstance(document, Flow) and not _can_wait(document, self.seq):
            self._stuck.add(written.id)
        return Revision(written.id, written.kind, written.version, body, written.position)

    def finish(self, expected: int) -> None:
        """What every screen takes for granted."""
        if self.seq != expected:
            raise BadInput("table.file.incomplete", found=self.seq, expected=expected)
        for id, kind in {GM: Seat, "settings": self._game.settings, "scene": Scene}.items():
            if self._living.get(id) is not kind:
                raise BadInput("table.file.missing", place=id)
        if self._stuck:
            raise BadInput("table.file.invalid", place=min(self._stuck))
