"""`tablee trial`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablee.cli.output import BAR_WIDTH, Lang, MaybeWhole, emit
from tablee.cli.tables import seated
from tablee.dice.bars import bar
from tablee.locales import Language, Text, msg, percent, translate
from tablee.plugin import installed

if TYPE_CHECKING:
    from tablee.engine.trial import Tally, Trial


def _played(planned: "Trial", lang: Language) -> "Tally":
    from multiprocessing import get_context

    from rich.console import Console
    from rich.progress import track

    from tablee.engine.trial import Tally
    from tablee.web.server.workers import IDLE_WORKERS, follow_and_yield

    tally, fights = Tally(planned), planned.plan.fights
    with get_context("spawn").Pool(IDLE_WORKERS, follow_and_yield, (installed(),)) as pool:
        bouts = pool.imap_unordered(planned.fight, range(fights), chunksize=5)
        heading, console = translate(msg("trial.heading"), lang), Console(stderr=True)
        tally.add(track(bouts, heading, fights, console=console, transient=True, disable=not sys.stderr.isatty()))
    tally.over = True
    return tally


def _report(tally: "Tally", lang: Language) -> None:
    from tablee.features.trial import set_up as words

    def tell(*lines: Text) -> None:
        print(*(translate(line, lang) for line in lines), sep="\n")

    planned = tally.trial
    chance = msg("trial.chance_is", chance=percent(float(tally.chance), lang))
    tell(words.verdict_of(tally), chance, words.margin_of(tally, lang), words.length_of(tally))
    tell(*words.warnings_of(tally), "", msg("trial.falls"))
    sheets = (*planned.party, *planned.foes)
    width = max(len(sheet.name) for sheet in sheets)
    for sheet in sheets:
        falls = tally.falls(sheet.id)
        tell(f"  {sheet.name:{width}}  {percent(float(falls), lang):>5}  {bar(falls, BAR_WIDTH, fine=True)}".rstrip())
    tell("", msg("trial.tactics"), *planned.tactics.principles, msg("trial.tactics.hidden"), *planned.assumptions)


def trial(
    table: str,
    /,
    *,
    scene: str | None = None,
    party: str | None = None,
    foes: str | None = None,
    fights: MaybeWhole = None,
    seed: MaybeWhole = None,
    distance: MaybeWhole = None,
    cover: str | None = None,
    usual_damage: str | None = None,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.features.trial.set_up import plain_tally, set_up

    fields: dict[str, Any] = {
        "scene": scene,
        "party": party and [name.strip() for name in party.split(",") if name.strip()],
        "foes": foes and [name.strip() for name in foes.split(",") if name.strip()],
        "fights": fights,
        "seed": seed,
        "distance": distance,
        "cover": cover,
        "usual_damage": usual_damage,
    }
    with seated(table, "gm", data, database) as session:
        planned = set_up(session, {name: value for name, value in fields.items() if value is not None})
    tally = _played(planned, lang)
    if json:
        emit(plain_tally(tally, lang))
    else:
        _report(tally, lang)
