"""The files that a host names, on the command line or from Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tablee.errors import BadInput, Unavailable
from tablee.store.location import Location

_SQLITE = b"SQLite format 3"


def open_to_read(file: Path) -> BinaryIO:
    try:
        return file.open("rb")
    except OSError as error:
        raise Unavailable("cli.error.unreadable", file=str(file), cause=error.strerror or "") from error


def _holds_tables(file: Path, location: Location) -> bool:
    if file.name.endswith(("-wal", "-shm")):
        return True
    if not file.is_file():
        return False
    # Asked first, since closing any handle on an open database would drop this process's locks on it.
    if file.name.endswith(".sqlite3.gz") or (location.file.exists() and file.samefile(location.file)):
        return True
    with open_to_read(file) as opened:
        return opened.read(len(_SQLITE)) == _SQLITE


@contextmanager
def saving(file: Path, location: Location) -> Iterator[BinaryIO]:
    """A file that only its user can read. An earlier one of this name survives a failure."""
    try:
        if file.is_dir() or _holds_tables(file, location):
            raise BadInput("cli.error.not_a_target", file=str(file))
        with location.backups.drafts.replacing(file) as draft:
            yield draft
    except OSError as error:
        raise Unavailable("cli.error.unwritable", file=str(file), cause=error.strerror or "") from error
