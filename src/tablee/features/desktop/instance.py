"""One window for each data folder. A second start asks the first to open the table, and ends."""

import sqlite3
from pathlib import Path
from typing import Self

from tablee.errors import Unavailable


class Instance:
    def __init__(self, folder: Path) -> None:
        self._call = folder / "window.wake"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's is the one lock that works alike on every system, and it goes with its process.
            self._lock = sqlite3.connect(folder / "window.lock", timeout=0, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable("table.error.folder", folder=str(folder), cause=str(error)) from error
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
            self.is_first = True
            self._call.unlink(missing_ok=True)
        except sqlite3.OperationalError:
            self.is_first = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.close()

    def wake_the_first(self) -> None:
        self._call.touch()

    def was_woken(self) -> bool:
        try:
            self._call.unlink()
        except OSError:
            return False
        return True
