"""`tablee roll` and `tablee odds`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from tablee import dice as notation
from tablee.cli.output import BAR_WIDTH, Lang, emit, real_dice
from tablee.dice import summary
from tablee.dice.bars import bars
from tablee.locales import Language, msg, percent, translate

# Unquoted, `2d6 + 3` arrives as three words.
Words = Annotated[str, Parameter(allow_leading_hyphen=True)]

ROWS = 40


def _read(words: tuple[str, ...], lang: Language) -> notation.Expression:
    expression = notation.parse(" ".join(words))
    for hint in expression.hints:
        print(f"tablee: {translate(hint, lang)}", file=sys.stderr)
    return expression


def _histogram(totals: notation.Distribution, lang: Language) -> None:
    rows = [(run, chance) for run in summary.bins([totals], ROWS) if (chance := summary.chance_within(totals, run))]
    heads = [translate(msg(f"dice.{key}"), lang) for key in ("total", "exactly", "at_least")]
    width = max(len(heads[0]), *(len(summary.run_label(run)) for run, _ in rows))
    drawn = bars([chance for _, chance in rows], BAR_WIDTH, fine=True)
    print(f"{heads[0]:>{width}}  {heads[1]:>10}  {heads[2]:>9}")
    for (run, chance), bar in zip(rows, drawn, strict=True):
        exactly, at_least = (percent(float(p), lang, 2) for p in (chance, totals.at_least(run.start)))
        print(f"{summary.run_label(run):>{width}}  {exactly:>10}  {at_least:>9}  {bar}".rstrip())
    for line in summary.figures(totals, lang):
        print(translate(line, lang))


def _show_odds(expression: notation.Expression, lang: Language, *, as_json: bool) -> None:
    totals = notation.distribution(expression)
    if not as_json:
        print(expression)
        _histogram(totals, lang)
        return
    extras = {"mean": totals.mean, "chance": totals.chance, "error": totals.error or None}
    emit(
        {"expression": str(expression), "odds": {str(total): str(p) for total, p in totals.items()}}
        | {name: str(value) for name, value in extras.items() if value is not None}
        | {"median": totals.median}
    )


def odds(*expression: Words, json: bool = False, lang: Lang) -> None:
    _show_odds(_read(expression, lang), lang, as_json=json)


def _facts(result: notation.Roll) -> dict[str, object]:
    facts: dict[str, object] = {"expression": result.expression, "total": result.total, "working": result.working}
    if result.success is not None:
        facts["success"] = result.success
    if result.repeats:
        return facts | {"repeats": [_facts(each) for each in result.repeats]}
    return facts | {"dice": [die._asdict() for die in result.dice]}


def roll(*expression: Words, dice: str | None = None, odds: bool = False, json: bool = False, lang: Lang) -> None:
    faces, parsed = real_dice(dice, odds=odds), _read(expression, lang)
    if odds:
        _show_odds(parsed, lang, as_json=json)
    elif json:
        emit(_facts(notation.roll(" ".join(expression), dice=faces)))
    else:
        print(notation.roll(" ".join(expression), dice=faces))
