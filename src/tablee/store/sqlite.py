"""SQLite behind one writer thread, which commits whatever is waiting as one group."""

import glob
import queue
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from itertools import count, product
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from tablee.errors import Unavailable
from tablee.store.backups import Backups
from tablee.store.database import SCHEMA, Database, T, migrate, schema_of
from tablee.store.private import make_private, open_private
from tablee.store.records import Records

_Job: TypeAlias = tuple[Callable[[Records], Any], "Future[Any]"]

LARGEST_GROUP = 64
BUSY_SECONDS = 30
GROUPS_BETWEEN_CHECKPOINTS = 50
IDLE_CONNECTIONS = 4
PARTS = ("", "-wal", "-shm")
"""What follows a database's name in those of its files."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Without it, macOS calls a write done while a power cut could still lose it.
_PAST_THE_DRIVE_S_CACHE = "fullfsync=ON"


class Damaged(Unavailable):
    def __init__(self, file: Path, backups: Backups) -> None:
        if backup := backups.last_good():
            super().__init__("table.error.damaged", file=str(file), backup=str(backup))
        else:
            super().__init__("table.error.damaged_no_backup", file=str(file))


def backups_of(file: Path) -> Backups:
    return Backups(file.with_name(f"{file.stem}-backups"))


def _connect(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=BUSY_SECONDS)
    connection.execute(f"PRAGMA {_PAST_THE_DRIVE_S_CACHE}")
    return connection


def _engine(file: Path, *pragmas: str, **options: Any) -> Engine:
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver's own transactions start too late to protect a read followed by a write.
        connection.isolation_level = None
        for pragma in (_PAST_THE_DRIVE_S_CACHE, *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True, **options)
    event.listen(engine, "connect", configure)
    return engine


@contextmanager
def plainly(file: Path, *, writing: bool = False) -> Iterator[Connection]:
    """One transaction on a file, with none of its settings changed."""
    with _engine(file, poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield connection


class SqliteDatabase(Database):
    def __init__(self, path: Path, *, anew: bool = False) -> None:
        """`anew` allows an empty database where backups show that there was one."""
        self.path = path
        self.name = str(path)
        self.backups = backups_of(path)
        self._damaged = False
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._make_private()
            # Processes that start together take turns to create or migrate.
            with plainly(path.with_suffix(".lock"), writing=True):
                make_private(path.with_suffix(".lock"))
                self._prepare(anew=anew)
        except OSError as error:
            raise Unavailable("table.error.folder", folder=str(path.parent), cause=error.strerror or "") from error
        except DBAPIError as error:
            raise self._failure(error) from error
        self._engine = _engine(path, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", max_overflow=-1)
        self._idle: deque[Connection] = deque()
        self._closed = False
        with self.transaction(writing=False):
            pass
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._listeners: list[Callable[[str, int], None]] = []
        self._closing = threading.Lock()
        self._writer = threading.Thread(target=self._write_forever, name="tablee-writer", daemon=True)
        self._writer.start()

    def _make_private(self) -> None:
        """SQLite gives a new log the mode of its database."""
        set_aside = self.path.parent.glob(f"{glob.escape(self.path.stem)}-damaged-*")
        make_private(*(Path(f"{self.path}{suffix}") for suffix in PARTS), *set_aside)
        self.backups.make_private()

    def _prepare(self, *, anew: bool) -> None:
        if not self.path.exists() and (anew or not self.backups.all()):
            # It gets its name once complete, so a file with no tables is always a damaged one.
            draft = self.path.with_suffix(".part")
            draft.unlink(missing_ok=True)
            open_private(draft).close()
            with plainly(draft, writing=True) as connection:
                migrate(connection)
            with closing(_connect(draft)) as created:
                created.execute("PRAGMA journal_mode=WAL")
            draft.replace(self.path)
        # SQLite would take an empty file for a new database, and drop the log beside it.
        if not self.path.exists() or not self.path.stat().st_size:
            raise Damaged(self.path, self.backups)
        with plainly(self.path) as connection:
            schema = schema_of(connection)
        if not schema:
            raise Damaged(self.path, self.backups)
        if schema < SCHEMA:
            self._back_up_before_migrating(schema)
            with plainly(self.path, writing=True) as connection:
                migrate(connection)

    def _damage(self) -> Damaged:
        self._damaged = True
        return Damaged(self.path, self.backups)

    def _failure(self, error: DBAPIError) -> Unavailable:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            return self._damage()
        return super()._failure(error)

    @contextmanager
    def _transaction(self, *, writing: bool, patient: bool) -> Iterator[Connection]:
        """On the connection last used, which costs less than the pool and still has the pages just written."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._engine.connect()
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection
            connection.exec_driver_sql("COMMIT")
        except BaseException:
            # The pool rolls it back.
            connection.close()
            raise
        if len(self._idle) < IDLE_CONNECTIONS and not self._closed:
            self._idle.append(connection)
        else:
            connection.close()

    def ping(self) -> None:
        # Open connections go on reading a file that has been deleted or emptied.
        if self._damaged or not self.path.is_file() or not self.path.stat().st_size:
            raise Unavailable("table.error.damaged_no_backup", file=self.name)
        super().ping()

    def check(self) -> None:
        if not self.path.is_file():
            raise self._damage()
        try:
            with plainly(self.path) as connection:
                sound = connection.scalar(text("PRAGMA quick_check(1)")) == "ok"
        except DBAPIError as error:
            raise self._failure(error) from error
        if not sound:
            raise self._damage()
        self._damaged = False

    def save_to(self, file: Path) -> None:
        self.check()
        with closing(_connect(self.path)) as source, closing(_connect(file)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")

    def listen(self, moved: Callable[[str, int], None]) -> None:
        self._listeners.append(moved)

    def submit(self, job: Callable[[Records], T], table: str | None = None) -> Future[T]:
        done: Future[T] = Future()
        # Once queued it is done, even if whoever asked has gone.
        done.set_running_or_notify_cancel()
        with self._closing:
            if self._closed:
                raise Unavailable("table.error.closed")
            self._jobs.put((job, done))
        return done

    def _write_forever(self) -> None:
        for number in count(1):
            group = [self._jobs.get()]
            while len(group) < LARGEST_GROUP and not self._jobs.empty():
                group.append(self._jobs.get())
            if jobs := [job for job in group if job]:
                self._commit(jobs)
            if None in group:
                return
            if number % GROUPS_BETWEEN_CHECKPOINTS == 0:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Between commits, before SQLite would do it within one and keep its players waiting."""
        # If it fails, the log keeps everything.
        with suppress(DBAPIError), self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()

    def _commit(self, jobs: list[_Job]) -> None:
        endings: list[tuple[Callable[[Any], None], Any]] = []
        moved: dict[str, int] = {}
        revoked: list[str] = []
        try:
            with self.transaction(writing=True) as connection:
                for job, done in jobs:
                    connection.exec_driver_sql("SAVEPOINT job")
                    try:
                        records = Records(connection)
                        endings.append((done.set_result, job(records)))
                        moved |= records.moved
                        revoked += records.revoked
                    except DBAPIError:
                        # SQLite may have dropped the whole transaction, so nothing in the group counts.
                        raise
                    except Exception as error:
                        connection.exec_driver_sql("ROLLBACK TO job")
                        endings.append((done.set_exception, error))
                    connection.exec_driver_sql("RELEASE job")
        except Exception as error:
            endings, moved = [(done.set_exception, error) for _, done in jobs], {}
        else:
            self.backups.revoked.add(revoked)
        for listener, (table, seq) in product(self._listeners, moved.items()):
            listener(table, seq)
        for end, value in endings:
            end(value)

    def close(self) -> None:
        with self._closing:
            self._closed = True
            self._jobs.put(None)
        self._writer.join()
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
        self._engine.dispose()
