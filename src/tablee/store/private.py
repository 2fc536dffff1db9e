"""Files that only their user can read, since they hold every secret of every table."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_OWNER_ONLY = 0o600
_OTHERS = 0o077


def open_private(file: Path, *, append: bool = False) -> BinaryIO:
    """A new file is private from its first byte."""
    return open(file, "ab" if append else "xb", opener=lambda path, flags: os.open(path, flags, _OWNER_ONLY))


def make_private(*paths: Path) -> None:
    for path in paths:
        # It may be gone, another user's, or on a disk that knows no permissions.
        with suppress(OSError):
            mode = path.stat().st_mode
            if mode & _OTHERS:
                path.chmod(mode & ~_OTHERS)


def flush_to_disk(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. A network disk may refuse to go further.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
