"""What is kept of play: an evening's recap, and printed sheets."""

from pathlib import Path

from tablee.cli.keeping import writing
from tablee.cli.output import Lang, MaybeWhole, emit, say
from tablee.cli.tables import As, seated
from tablee.errors import BadInput
from tablee.locales import Language


def _save(
    file: Path, content: bytes, data: Path | None, database: str | None, lang: Language, *, as_json: bool
) -> None:
    with writing(file, data, database) as draft:
        draft.write(content)
    if as_json:
        emit({"file": str(file)})
    else:
        say(lang, "cli.written", file=str(file))


def recap(
    table: str,
    file: Path | None = None,
    /,
    *,
    evening: MaybeWhole = None,
    players: bool = False,
    seat: As = "gm",
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.recap.gathering import recap_of
    from tablee.table.recap.markdown import markdown
    from tablee.table.recap.wording import plain_recap

    with seated(table, seat, data, database) as session:
        told = plain_recap(recap_of(session, evening, players=players), lang)
    if file:
        _save(file, markdown(told, lang).encode(), data, database, lang, as_json=json)
    elif json:
        emit(told)
    else:
        print(markdown(told, lang), end="")


def sheet(
    file: Path,
    /,
    *,
    table: str | None = None,
    character: str | None = None,
    game: str | None = None,
    seat: As = "gm",
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.table.host import game_named
    from tablee.table.pictures import portrait
    from tablee.web.printing.pdf import pdf_of
    from tablee.web.printing.sheets import blank_sheet, sheet_of

    if table is None and character is not None:
        raise BadInput("cli.error.missing", option="--table")
    if table is not None and game is None:
        with seated(table, seat, data, database) as session:
            with session.look() as sight:
                drawn = sheet_of(sight, character, lang)
            face = portrait(session, drawn["id"])
    elif table is None and game is not None:
        drawn, face = blank_sheet(game_named(game), lang), None
    else:
        raise BadInput("cli.error.table_or_game")
    _save(file, pdf_of(drawn, face), data, database, lang, as_json=json)
