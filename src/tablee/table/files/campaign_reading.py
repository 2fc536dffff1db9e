"""Read a campaign's file to its end or to its first fault. What passes is set aside on disk, ready to be stored."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from tablee.engine.game import Game
from tablee.engine.model import Name
from tablee.errors import BadInput, Unavailable
from tablee.locales import msg
from tablee.store.history import Step
from tablee.store.location import Location
from tablee.table.files.campaign_journal import JournalCheck
from tablee.table.files.checks import FORMAT_VERSION, MAX_PICTURES, MEGABYTE, invalid
from tablee.table.files.imaging import from_text
from tablee.table.files.json_stream import JsonStream
from tablee.table.files.stored_pictures import check_stored_picture
from tablee.table.state.games import GAMES

MOST_KEYS = 100
BATCH_ENTRIES = 100
BATCH_CHARACTERS = 200_000
"""A batch is one write, and every other table waits for it."""


class Batch(NamedTuple):
    steps: list[Step]
    pictures: dict[str, bytes]


@dataclass(frozen=True)
class Archive:
    """A campaign that has been checked whole."""

    name: str
    game: str
    entries: int
    spool: Path

    def batches(self) -> Iterator[Batch]:
        # Only `check_campaign` writes this file, in a private folder.
        with self.spool.open("rb") as spool, suppress(EOFError):
            while True:
                yield pickle.load(spool)


class _Head(BaseModel):
    format: str
    version: Annotated[int, Field(ge=1)]
    game: str
    name: Name
    entries: Annotated[int, Field(ge=0, lt=2**31)]


def _not_a_campaign() -> BadInput:
    return BadInput("table.file.wrong_kind", kind=msg("table.file.campaign"))


def _game(named: object) -> Game:
    if not isinstance(named, str):
        raise BadInput("table.file.invalid", place="game")
    if named not in GAMES:
        raise BadInput("table.error.unknown_game", name=named[:40], known=tuple(GAMES))
    return GAMES[named]


def _batched(steps: Iterable[Step]) -> Iterator[Batch]:
    batch: list[Step] = []
    size = 0
    for entry, revisions in steps:
        batch.append((entry, revisions))
        size += len(entry.body) + sum(len(revision.body or "") for revision in revisions)
        if len(batch) >= BATCH_ENTRIES or size >= BATCH_CHARACTERS:
            yield Batch(batch, {})
            batch, size = [], 0
    yield Batch(batch, {})


def _pictures(stream: JsonStream) -> Iterator[Batch]:
    seen, room = set(), MAX_PICTURES
    for id in stream.keys("pictures"):
        place = f"pictures › {id[:40]}"
        data = from_text(stream.value(), place)
        if id in seen:
            raise BadInput("table.file.invalid", place=place)
        check_stored_picture(id, data, place)
        seen.add(id)
        room -= len(data)
        if room < 0:
            raise BadInput("table.picture.full", limit=MAX_PICTURES // MEGABYTE)
        yield Batch([], {id: data})


class _Reading:
    def __init__(self) -> None:
        self.head: dict[str, Any] = {}
        self.journal: JournalCheck | None = None

    def batches(self, file: BinaryIO) -> Iterator[Batch]:
        stream, seen = JsonStream(file), set()
        if stream.peek() != "{":
            raise _not_a_campaign()
        for key in stream.keys(""):
            if key in seen:
                raise BadInput("table.file.twice", name=key[:40])
            seen.add(key)
            if key == "journal":
                yield from self._journal(stream)
            elif key == "pictures":
                yield from _pictures(stream)
            elif key in _Head.model_fields:
                self._note(key, stream.value())
            elif len(seen) <= MOST_KEYS and ("format" in self.head or stream.peek() not in "[{"):
                # Someone's own remark.
                stream.value()
            else:
                raise _not_a_campaign()
        stream.finish()
        if "format" not in self.head:
            raise _not_a_campaign()

    def _note(self, key: str, value: object) -> None:
        if key == "format" and value != "tablee.campaign":
            raise _not_a_campaign()
        if key == "version" and isinstance(value, int) and value > FORMAT_VERSION:
            raise BadInput("table.error.newer_data")
        self.head[key] = value

    def _journal(self, stream: JsonStream) -> Iterator[Batch]:
        if "game" in self.head:
            self.journal = JournalCheck(_game(self.head["game"]))
            yield from _batched(self.journal.steps(stream))
        else:
            for _ in stream.items("journal"):
                stream.value()


def check_campaign(file: BinaryIO, spool: Path) -> Archive:
    reading = _Reading()
    # An editor may have put the game after the journal, which then takes a second reading.
    for again in (False, True):
        if again:
            file.seek(0)
        with spool.open("wb") as kept:
            for batch in reading.batches(file):
                pickle.dump(batch, kept)
        try:
            head = _Head.model_validate(reading.head)
        except ValidationError as error:
            raise invalid("", error) from None
        if reading.journal:
            reading.journal.finish(head.entries)
            return Archive(head.name, head.game, head.entries, spool)
    raise BadInput("table.file.missing", place="journal")


def check_file(file: Path, spool: Path) -> Archive:
    """For another process."""
    with file.open("rb") as opened:
        return check_campaign(opened, spool)


@contextmanager
def workroom(location: Location) -> Iterator[Path]:
    """A private folder for the files of an import or an export. A full disk there is a refusal."""
    try:
        with location.backups.drafts.folder() as folder:
            yield folder
    except OSError as error:
        raise Unavailable("table.error.folder", folder=str(location.file.parent), cause=error.strerror or "") from error


@contextmanager
def read_campaign(file: BinaryIO, location: Location) -> Iterator[Archive]:
    with workroom(location) as folder:
        yield check_campaign(file, folder / "spool")
