"""`tablee import` and `tablee export`, for every kind of file."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.cli.backup import say_written, writing
from tablee.cli.output import Lang, emit, say
from tablee.cli.tables import announce, seated
from tablee.errors import BadInput
from tablee.locales import Language, translate

if TYPE_CHECKING:
    from tablee.table.files.bundles import Files
    from tablee.table.files.delivery import Delivery
    from tablee.table.session import Session

_NO_CHARACTER_FILE = (".csv", ".xlsx", ".xls", ".ods", ".md", ".zip")


def _chosen(**options: object) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name, value in options.items() if value not in (None, False)]


def _only_one(**options: object) -> None:
    if len(chosen := _chosen(**options)) > 1:
        raise BadInput("cli.error.only_one", options=tuple(chosen))


def _only_with(needed: str, **options: object) -> None:
    if chosen := _chosen(**options):
        raise BadInput("cli.error.only_with", option=chosen[0], needed=needed)


def _write_bundle(files: "Files", target: Path, data: Path | None, database: str | None) -> None:
    from tablee.table.files.bundles import write_folder, write_zip

    if target.is_dir() or not target.suffix:
        write_folder(files, target)
    else:
        with writing(target, data, database) as draft:
            write_zip(files, draft)


def export(
    table: str,
    file: Path,
    /,
    *,
    character: str | None = None,
    pack: bool = False,
    section: str | None = None,
    template: bool = False,
    pages: bool = False,
    adventure: str | None = None,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.features.exchange import outgoing
    from tablee.features.exchange.adventures.layout import clear_earlier

    _only_one(character=character, pack=pack, section=section, pages=pages, adventure=adventure)
    if section is None:
        _only_with("--section", template=template)
    with seated(table, "gm", data, database) as session:
        if pages:
            with outgoing.pages(session) as (_, files):
                _write_bundle(files, file, data, database)
        elif adventure is not None:
            with outgoing.adventure(session, adventure) as (_, files):
                _write_bundle(clear_earlier(file, files), file, data, database)
        else:
            with writing(file, data, database) as draft:
                if section is not None:
                    extension = file.suffix.lower().removeprefix(".")
                    draft.write(outgoing.spreadsheet(session, section, extension, lang, template=template)[1])
                elif character is not None:
                    draft.write(session.export_character(character)[1].encode())
                elif pack:
                    draft.write(session.export_pack()[1].encode())
                else:
                    session.export_campaign(draft)
    say_written(file, lang, as_json=json)


def _import_campaign(file: Path, data: Path | None, database: str | None, lang: Language, *, as_json: bool) -> None:
    from tablee.table.files.campaign_reading import read_campaign
    from tablee.table.files.saving import open_to_read
    from tablee.table.host import Host, Location

    location = Location.of(data, database)
    with open_to_read(file) as opened, read_campaign(opened, location) as archive, Host(location) as host:
        announce(host.keeper.adopt(archive), lang, as_json=as_json)


def _import_at_once(session: "Session", file: Path, lang: Language, *, pack: bool, as_json: bool) -> None:
    from tablee.table.files.checks import MAX_CONTENT_FILE
    from tablee.table.files.saving import open_to_read
    from tablee.table.views.as_json import outcome

    with open_to_read(file) as opened:
        seq = (session.import_pack if pack else session.import_character)(opened.read(MAX_CONTENT_FILE + 1))
    with session.look() as sight:
        entry = outcome(sight, seq, lang)
    if as_json:
        emit(entry)
    else:
        print(entry["text"])


def _take_delivery(session: "Session", delivery: "Delivery", lang: Language, *, dry_run: bool, as_json: bool) -> None:
    from tablee.features.exchange.report import report_of
    from tablee.table.files.delivery import Fate, deliver, preview

    seq, seen = (None, preview(session, delivery)) if dry_run else deliver(session, delivery)
    if as_json:
        emit(report_of(seen, seq, lang).model_dump(mode="json"))
    else:
        told = (Fate.ADDED, Fate.CHANGED, Fate.SKIPPED) if dry_run else (Fate.SKIPPED,)
        for line in (line for line in seen.lines if line.fate in told):
            print(f"{translate(line.fate.label, lang)}\t{translate(line.told, lang)}")
        say(lang, "cli.import.previewed" if dry_run else "table.delivery.done", summary=seen.summary)
    seen.check()


def import_(
    file: Path,
    /,
    *,
    into: str | None = None,
    pack: bool = False,
    section: str | None = None,
    pages: bool = False,
    adventure: bool = False,
    folder: str | None = None,
    dry_run: bool = False,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.features.exchange.incoming import Incoming, Shape

    _only_one(pack=pack, section=section, pages=pages, adventure=adventure)
    shape = Shape.VAULT if pages else Shape.ADVENTURE if adventure else None if section is None else Shape.SPREADSHEET
    if shape is None:
        _only_with("--section, --pages, --adventure", folder=folder, dry_run=dry_run)
    if into and not (shape or pack) and (file.is_dir() or file.suffix.lower() in _NO_CHARACTER_FILE):
        raise BadInput("cli.error.import_as_what")
    if into is None:
        if pack or shape:
            raise BadInput("cli.error.missing", option="--into")
        _import_campaign(file, data, database, lang, as_json=json)
        return
    with seated(into, "gm", data, database) as session:
        if shape is None:
            _import_at_once(session, file, lang, pack=pack, as_json=json)
        else:
            incoming = Incoming(shape, file, file.name, session.game_key(), section or "", folder or "", lang)
            _take_delivery(session, incoming.read(), lang, dry_run=dry_run, as_json=json)
