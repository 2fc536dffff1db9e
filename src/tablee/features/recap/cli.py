"""`tablee recap`."""

from pathlib import Path

from tablee.cli.backup import save
from tablee.cli.output import Lang, MaybeWhole, emit
from tablee.cli.tables import As, seated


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
    from tablee.features.recap.build import recap_of
    from tablee.features.recap.markdown import markdown
    from tablee.features.recap.translate import plain_recap

    with seated(table, seat, data, database) as session:
        told = plain_recap(recap_of(session, evening, players=players), lang)
    if file:
        save(file, markdown(told, lang).encode(), data, database, lang, as_json=json)
    elif json:
        emit(told)
    else:
        print(markdown(told, lang), end="")
