"""A table, from Python."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

import tablee.app  # noqa: F401 (installs the games)
from tablee.errors import BadInput, TableeError
from tablee.locales import LANGUAGES, Language, system_language
from tablee.table.files.campaign_reading import read_campaign
from tablee.table.files.saving import open_to_read, saving
from tablee.table.host import Host, Location, game_named
from tablee.table.seats.permissions import require_gm
from tablee.table.views import as_json

_Folder = str | Path | None


class Table:
    """One seat at one table. Get one from a function such as `open_table`; close it, or use `with`."""

    def __init__(self, host: Host, table: str, seat: str, lang: Language | None) -> None:
        self._host = host
        self._lang = lang or system_language()
        try:
            if self._lang not in LANGUAGES:
                raise BadInput("table.error.language", name=str(lang))
            self._session = host.session(table, seat)
        except TableeError:
            self.close()
            raise

    @property
    def id(self) -> str:
        return self._session.table

    def actions(self) -> list[dict[str, Any]]:
        """Every action that this seat may send, with its fields."""
        with self._session.look() as sight:
            return as_json.actions(sight, self._lang)

    def act(self, action: str, /, *, idempotency_key: str | None = None, **fields: Any) -> dict[str, Any]:
        """Do an action. Returns its journal entry, with the `question` it now puts to this seat, if any."""
        seq = self._session.act({**fields, "action": action}, idempotency_key)
        with self._session.look() as sight:
            return as_json.outcome(sight, seq, self._lang)

    def odds(self, action: str, /, **fields: Any) -> Mapping[str, Fraction]:
        """The chance of each outcome of an action, without doing it."""
        with self._session.look() as sight:
            odds = sight.odds({**fields, "action": action})
        return {outcome.key: chance for outcome, chance in odds.outcomes.items()}

    def view(self) -> dict[str, Any]:
        """What this seat may see."""
        with self._session.look() as sight:
            return as_json.view(sight, self._lang)

    def journal(self, after: int = 0) -> Iterator[dict[str, Any]]:
        """The entries that this seat may read, oldest first."""
        return as_json.whole_journal(self._session, after, self._lang)

    def export(self, file: str | Path) -> None:
        """Write the whole campaign to a file, as the GM."""
        with saving(Path(file), self._host.location) as draft:
            self._session.export_campaign(draft)

    def rename(self, name: str) -> None:
        """Give the table another name, as the GM."""
        require_gm(self._session.seat)
        self._host.keeper.rename(self.id, name)

    def delete(self) -> None:
        """Put the table in the bin, as the GM. `undelete_table` takes it out."""
        require_gm(self._session.seat)
        self._host.keeper.delete(self.id)

    def close(self) -> None:
        self._host.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_table(table: str, *, seat: str = "gm", data: _Folder = None, lang: Language | None = None) -> Table:
    """Open a table by id or name, as the GM or as a named seat. `data` defaults to the user's data folder."""
    return Table(Host(Location.of(data)), table, seat, lang)


def new_table(
    name: str,
    *,
    game: str,
    settings: Mapping[str, Any] | None = None,
    data: _Folder = None,
    lang: Language | None = None,
) -> Table:
    """Create a table for a game, by its key, and open it as the GM."""
    with Host(Location.of(data)) as host:
        links = host.create(name, game_named(game), settings)
    return open_table(links.table, data=data, lang=lang)


def import_table(file: str | Path, *, data: _Folder = None, lang: Language | None = None) -> Table:
    """Create a table from an exported campaign, and open it as the GM."""
    location = Location.of(data)
    with open_to_read(Path(file)) as opened, read_campaign(opened, location) as archive, Host(location) as host:
        links = host.keeper.adopt(archive)
    return open_table(links.table, data=data, lang=lang)


def undelete_table(table: str, *, data: _Folder = None, lang: Language | None = None) -> Table:
    """Take a table out of the bin, by id or name, and open it as the GM."""
    with Host(Location.of(data)) as host:
        found = host.keeper.binned(table)
        host.keeper.undelete(found.id)
    return open_table(found.id, data=data, lang=lang)
