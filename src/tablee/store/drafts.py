"""Work in progress on disk. What a killed process leaves is swept, and what a living one holds is not."""

import os
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tablee.store.private import flush_to_disk, open_private

_PREFIX = "tablee-draft-"
_LOCK, _HELD, _ELSEWHERE = "lock", "held", "elsewhere"


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(draft / _LOCK, timeout=0, check_same_thread=False)) as connection:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("BEGIN IMMEDIATE")
        yield


@dataclass(frozen=True)
class Drafts:
    """They are kept in the data folder, since the system's temporary one may be small, or in memory."""

    parent: Path

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """A private one, gone afterwards."""
        self.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=self.parent))
        try:
            with _locked(draft):
                (draft / _HELD).touch()
                yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @contextmanager
    def replacing(self, target: Path) -> Iterator[BinaryIO]:
        """A private file that takes its name once it is whole and on disk. Until then an earlier one stays."""
        part = target.absolute().with_name(f".tablee-{secrets.token_hex(4)}.part")
        with ExitStack() as stack:
            # Saving to another disk must still work when this one is full.
            with suppress(OSError, sqlite3.Error):
                (stack.enter_context(self.folder()) / _ELSEWHERE).write_bytes(os.fsencode(part))
            file = open_private(part)
            stack.callback(part.unlink, missing_ok=True)
            with file:
                yield file
                flush_to_disk(file)
            part.replace(target)

    def sweep(self) -> None:
        for held in list(self.parent.glob(f"{_PREFIX}*/{_HELD}")):
            with suppress(OSError, sqlite3.Error):
                with _locked(held.parent):
                    _remove_part(held.with_name(_ELSEWHERE))
                shutil.rmtree(held.parent)


def _remove_part(note: Path) -> None:
    if not note.exists():
        return
    part = Path(os.fsdecode(note.read_bytes()))
    if part.match(".tablee-*.part"):
        part.unlink(missing_ok=True)
