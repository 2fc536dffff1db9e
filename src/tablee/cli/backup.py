"""Keep a campaign safe: export, import, back up, restore, and get back in."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tablee.cli.output import Lang, emit, say
from tablee.cli.tables import announce, open_host, seated
from tablee.errors import BadInput
from tablee.locales import Language


@contextmanager
def writing(file: Path, data: Path | None, database: str | None) -> Iterator[BinaryIO]:
    from tablee.table.files.saving import saving
    from tablee.table.host import Location

    with saving(file, Location.of(data, database)) as draft:
        yield draft


def _say_written(file: Path, lang: Language, *, as_json: bool) -> None:
    if as_json:
        emit({"file": str(file)})
    else:
        say(lang, "cli.written", file=str(file))


def save(file: Path, content: bytes, data: Path | None, database: str | None, lang: Language, *, as_json: bool) -> None:
    with writing(file, data, database) as draft:
        draft.write(content)
    _say_written(file, lang, as_json=as_json)


def export(
    table: str,
    file: Path,
    /,
    *,
    character: str | None = None,
    pack: bool = False,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    if pack and character:
        raise BadInput("cli.error.one_kind")
    with seated(table, "gm", data, database) as session, writing(file, data, database) as draft:
        if character is not None:
            draft.write(session.export_character(character)[1].encode())
        elif pack:
            draft.write(session.export_pack()[1].encode())
        else:
            session.export_campaign(draft)
    _say_written(file, lang, as_json=json)


def import_(
    file: Path,
    /,
    *,
    into: str | None = None,
    pack: bool = False,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.files.campaign_reading import read_campaign
    from tablee.table.files.checks import MAX_CONTENT_FILE
    from tablee.table.files.saving import open_to_read
    from tablee.table.host import Host, Location
    from tablee.table.views import as_json

    if into is None:
        if pack:
            raise BadInput("cli.error.missing", option="--into")
        location = Location.of(data, database)
        with open_to_read(file) as opened, read_campaign(opened, location) as archive, Host(location) as host:
            announce(host.keeper.adopt(archive), lang, as_json=json)
        return
    with seated(into, "gm", data, database) as session, open_to_read(file) as opened:
        seq = (session.import_pack if pack else session.import_character)(opened.read(MAX_CONTENT_FILE + 1))
        with session.look() as sight:
            entry = as_json.outcome(sight, seq, lang)
    if json:
        emit(entry)
    else:
        print(entry["text"])


def backup(*, data: Path | None = None, database: str | None = None, json: bool = False, lang: Lang) -> None:
    with open_host(data, database) as host:
        host.keeper.sweep()
        file = host.database.back_up("manual")
    _say_written(file, lang, as_json=json)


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
        emit({"restored": str(restored.backup), "replaced": restored.replaced and str(restored.replaced)})
        return
    say(lang, "cli.restored", file=str(restored.backup))
    if restored.replaced:
        say(lang, "cli.replaced", file=str(restored.replaced))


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
