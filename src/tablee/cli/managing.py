"""Rename a table, put it in the bin, take it out, or erase it from there."""

from pathlib import Path

from tablee.cli.output import Lang, emit, say
from tablee.cli.tables import open_host
from tablee.locales import Language


def _tell(key: str, table: str, name: str, lang: Language, *, as_json: bool) -> None:
    if as_json:
        emit({"table": table, "name": name})
    else:
        say(lang, key, table=table, name=name)


def rename(
    table: str, name: str, /, *, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang
) -> None:
    with open_host(data, database) as host:
        found = host.table(table)
        _tell("cli.renamed", found.id, host.keeper.rename(found.id, name), lang, as_json=json)


def delete(
    table: str, /, *, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang
) -> None:
    with open_host(data, database) as host:
        found = host.table(table)
        host.keeper.delete(found.id)
    _tell("cli.deleted", found.id, found.name, lang, as_json=json)


def undelete(
    table: str, /, *, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang
) -> None:
    with open_host(data, database) as host:
        found = host.keeper.binned(table)
        host.keeper.undelete(found.id)
    _tell("cli.undeleted", found.id, found.name, lang, as_json=json)


def erase(
    table: str, /, *, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang
) -> None:
    with open_host(data, database) as host:
        found = host.keeper.binned(table)
        host.keeper.erase(found.id)
    _tell("cli.erased", found.id, found.name, lang, as_json=json)
