"""What the two databases share: transactions, migrations, and copying one whole."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, Engine, MetaData, delete, insert, inspect, select, text, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from tablee.errors import Unavailable
from tablee.store.backups import AUTOMATIC, Backups
from tablee.store.records import Records
from tablee.store.schema import discord_lease
from tablee.store.search import empty_the_index, is_of_the_index

T = TypeVar("T")

SCHEMA = "0005"
_ROWS_AT_ONCE = 50
"""Few, since a picture or an old revision can weigh megabytes."""


def schema_of(connection: Connection) -> str:
    """The last migration applied, or "" if Tablée never wrote here."""
    if not inspect(connection).has_table("alembic_version"):
        return ""
    found = str(connection.scalar(text("SELECT version_num FROM alembic_version")) or "")
    if found > SCHEMA:
        raise Unavailable("table.error.newer_data")
    return found


def migrate(connection: Connection, schema: str = "") -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(settings, schema or SCHEMA)


def copy_rows(source: Connection, target: Connection) -> None:
    """Make `target` hold just what `source` does. They have the same schema, of whichever version."""
    layout = MetaData()
    copied = {name for name in inspect(source).get_table_names() if not is_of_the_index(name)}
    layout.reflect(target, only=lambda name, _: name in copied)
    empty_the_index(target)
    for table in reversed(layout.sorted_tables):
        target.execute(delete(table))
    for table in layout.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


class Database(ABC):
    name: str
    """Where it is, with no password."""
    backups: Backups
    _engine: Engine
    _refused_a_write = False

    def _failure(self, error: DBAPIError) -> Unavailable:
        cause = str(error.orig).strip().partition("\n")[0]
        return Unavailable("table.error.storage", file=self.name, cause=cause)

    @abstractmethod
    def _transaction(self, *, writing: bool, patient: bool) -> AbstractContextManager[Connection]: ...

    @contextmanager
    def transaction(self, *, writing: bool, patient: bool = False) -> Iterator[Connection]:
        """A `patient` one may last as long as its work does: it copies or changes a whole campaign or database."""
        try:
            with self._transaction(writing=writing, patient=patient) as connection:
                yield connection
        except DBAPIError as error:
            self._refused_a_write |= writing
            raise self._failure(error) from error
        except PoolTimeout as error:
            raise Unavailable("table.error.busy") from error

    @contextmanager
    def read(self, *, patient: bool = False) -> Iterator[Records]:
        """One consistent view, which never waits for a writer."""
        with self.transaction(writing=False, patient=patient) as connection:
            yield Records(connection)

    @abstractmethod
    def submit(self, job: Callable[[Records], T], table: str | None = None) -> Future[T]:
        """Run `job` alone on its table's current data. The result comes once it is on disk.

        If it raises, it changed nothing. Naming its `table` keeps it from holding up the others while it waits.
        """

    def write(self, job: Callable[[Records], T], table: str | None = None) -> T:
        return self.submit(job, table).result()

    def ping(self) -> None:
        """Raises unless the database reads and, if it has refused a write, now takes one."""
        with self.transaction(writing=False) as connection:
            connection.execute(select(discord_lease.c.id))
        if self._refused_a_write:
            self._refused_a_write = False
            with self.transaction(writing=True) as connection:
                # SQLite would skip a write that changes nothing.
                for step in (1, -1):
                    connection.execute(update(discord_lease).values(until=discord_lease.c.until + step))

    @abstractmethod
    def check(self) -> None:
        """Raises if a page is damaged."""

    @abstractmethod
    def save_to(self, file: Path) -> None:
        """Copy everything, as it is at one instant, into a new SQLite file."""

    def _mark(self) -> str:
        with self.read(patient=True) as records:
            return records.shelf().mark()

    def back_up(self, reason: str) -> Path:
        return self.backups.add(reason, self._mark(), self.save_to)

    def _back_up_before_migrating(self, schema: str) -> None:
        self.backups.add("migration", schema, self.save_to)

    def back_up_if_changed(self) -> None:
        """Either way, every page is checked."""
        if self.backups.holds(self._mark()):
            self.check()
        else:
            self.back_up(AUTOMATIC)

    @abstractmethod
    def listen(self, moved: Callable[[str, int], None]) -> None:
        """Call `moved` with a table and its newest entry soon after a write. Another process's may go unheard."""

    @abstractmethod
    def close(self) -> None: ...
