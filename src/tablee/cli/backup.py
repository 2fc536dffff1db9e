"""Keep a campaign safe: write a file, back up, restore, and get back in."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tablee.cli.output import Lang, emit, say
from tablee.cli.tables import announce, open_host
from tablee.locales import Language


@contextmanager
def writing(file: Path, data: Path | None, database: str | None) -> Iterator[BinaryIO]:
    from tablee.table.files.saving import saving
    from tablee.table.host import Location

    with saving(file, Location.of(data, database)) as draft:
        yield draft


def say_written(file: Path, lang: Language, *, as_json: bool) -> None:
    if as_json:
        emit({"file": str(file)})
    else:
        say(lang, "cli.written", file=str(file))


def save(file: Path, content: bytes, data: Path | None, database: str | None, lang: Language, *, as_json: bool) -> None:
    with writing(file, data, database) as draft:
        draft.write(content)
    say_written(file, lang, as_json=as_json)


def backup(*, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang) -> None:
    with open_host(data, database) as host:
        host.keeper.sweep()
        file = host.database.back_up("manual")
    say_written(file, lang, as_json=json)


def restore(
    file: Path | None = None,
    /,
    *,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.host import Location

    restored = Location.of(data, database).restore(file)
    if json:
        files = {"restored": str(restored.backup), "replaced": restored.replaced and str(restored.replaced)}
        emit(files | ({"lost_pictures": restored.lost_pictures} if restored.lost_pictures else {}))
        return
    say(lang, "cli.restored", file=str(restored.backup))
    if restored.replaced:
        say(lang, "cli.replaced", file=str(restored.replaced))
    if restored.lost_pictures:
        say(lang, "cli.lost_pictures", count=restored.lost_pictures)


def links(
    table: str,
    /,
    *,
    renew: bool = False,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    with open_host(data, database) as host:
        session = host.session(table)
        if renew:
            session.act({"action": "renew_invite"})
        announce(host.gm_links(session.table, renew=renew), lang, as_json=json, key="cli.links")
