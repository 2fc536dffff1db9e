"""`tablee sheet`."""

from pathlib import Path

from tablee.cli.backup import save
from tablee.cli.output import Lang
from tablee.cli.tables import As, seated
from tablee.errors import BadInput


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
    from tablee.features.handouts.pictures import portrait
    from tablee.features.printing.pdf import pdf_of
    from tablee.features.printing.sheets import blank_sheet, sheet_of
    from tablee.table.host import game_named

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
    save(file, pdf_of(drawn, face), data, database, lang, as_json=json)
