"""PostgreSQL, for several server processes. A table's writers take turns on its row."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import psycopg
from sqlalchemy import URL, Connection, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from tablee.errors import Unavailable
from tablee.store.backups import Backups
from tablee.store.database import SCHEMA, Database, T, copy_rows, migrate, schema_of
from tablee.store.records import Records
from tablee.store.sqlite import plainly

CHANNEL = "tablee"
CONNECTIONS = 10
WRITERS = 100
"""Threads. Most of them only wait for their table's turn, with no connection."""
POOL_SECONDS = 5
TIMEOUT_SECONDS = {"lock_timeout": 3, "statement_timeout": 20, "idle_in_transaction_session_timeout": 60}
_TIMED_OUT = (psycopg.errors.LockNotAvailable, psycopg.errors.QueryCanceled)
_MIGRATION_LOCK = 4266
_WAIT_SECONDS = 0.5


def _set_timeouts(connection: psycopg.Connection[object], _: object) -> None:
    for name, seconds in TIMEOUT_SECONDS.items():
        connection.execute("SELECT set_config(%s, %s, false)", (name, str(round(seconds * 1000))))
    connection.commit()


class _Line:
    """One table's writers in this process. They wait here, so that a stuck table holds a single connection."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._timeouts = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """When one of them times out, those who were already behind it give up too."""
        timeouts = self._timeouts
        with self._lock:
            if self._timeouts != timeouts:
                raise Unavailable("table.error.busy")
            try:
                yield
            except Unavailable as error:
                self._timeouts += error.key == "table.error.busy"
                raise


class PostgresDatabase(Database):
    def __init__(self, url: URL, backups: Backups) -> None:
        self._url = url.set(drivername="postgresql")
        self.name = self._url.difference_update_query(["password"]).render_as_string(hide_password=True)
        self.backups = backups
        backups.make_private()
        self._closed = threading.Event()
        self._writers = ThreadPoolExecutor(WRITERS, "tablee-writer")
        self._lines: WeakValueDictionary[str, _Line] = WeakValueDictionary()
        self._lines_lock = threading.Lock()
        self._engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=POOL_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 10, "tcp_user_timeout": 20_000},
        )
        event.listen(self._engine, "connect", _set_timeouts)
        with self.transaction(writing=True, patient=True) as connection:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            schema = schema_of(connection)
            if schema < SCHEMA:
                if schema:
                    self._back_up_before_migrating(schema)
                migrate(connection)

    def _failure(self, error: DBAPIError) -> Unavailable:
        return Unavailable("table.error.busy") if isinstance(error.orig, _TIMED_OUT) else super()._failure(error)

    @contextmanager
    def _transaction(self, *, writing: bool, patient: bool) -> Iterator[Connection]:
        # A writer must see what was committed while it waited for the row.
        level = "READ COMMITTED" if writing else "REPEATABLE READ"
        with self._engine.connect().execution_options(isolation_level=level) as connection, connection.begin():
            if patient:
                connection.execute(select(*(func.set_config(name, "0", True) for name in TIMEOUT_SECONDS)))
            yield connection

    def submit(self, job: Callable[[Records], T], table: str | None = None) -> Future[T]:
        return self._writers.submit(self.write, job, table)

    def write(self, job: Callable[[Records], T], table: str | None = None) -> T:
        with self._lines_lock:
            turn = self._lines.setdefault(table, _Line()).turn() if table else nullcontext()
        with turn, self.transaction(writing=True) as connection:
            records = Records(connection, locking=True)
            result = job(records)
            for moved, seq in records.moved.items():
                # Only a number: a listener reads the journal, so a lost notification costs only time.
                connection.execute(select(func.pg_notify(CHANNEL, f"{moved} {seq}")))
        self.backups.revoked.add(records.revoked)
        return result

    def check(self) -> None:
        """PostgreSQL looks after its own pages."""

    def save_to(self, file: Path) -> None:
        with self.transaction(writing=False, patient=True) as source, plainly(file, writing=True) as target:
            migrate(target, schema_of(source))
            copy_rows(source, target)

    def listen(self, moved: Callable[[str, int], None]) -> None:
        threading.Thread(target=self._listen_forever, args=(moved,), name="tablee-listener", daemon=True).start()

    def _listen_forever(self, moved: Callable[[str, int], None]) -> None:
        address = self._url.render_as_string(hide_password=False)
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(address, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closed.is_set():
                    for notice in connection.notifies(timeout=_WAIT_SECONDS):
                        table, _, seq = notice.payload.partition(" ")
                        if seq.isdecimal():
                            moved(table, int(seq))
            self._closed.wait(_WAIT_SECONDS)

    def close(self) -> None:
        self._closed.set()
        self._writers.shutdown()
        self._engine.dispose()
