"""What the commands share: their language, and printing for people or for programs."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from cyclopts import CoercionError, Parameter, Token

from tablee.dice import read_faces
from tablee.dice.bars import bars
from tablee.dice.summary import cut_notice
from tablee.errors import BadInput
from tablee.locales import Argument, Language, msg, percent, translate

if TYPE_CHECKING:
    from tablee.engine.actions import Outcome
    from tablee.engine.odds import Odds

Lang = Annotated[Language, Parameter(parse=False)]

BAR_WIDTH = 30


def _whole(_: type, tokens: Sequence[Token]) -> int:
    # Left to itself, cyclopts would round 1.5.
    try:
        return int(tokens[0].value)
    except ValueError:
        raise CoercionError(token=tokens[0], target_type=int) from None


Whole = Annotated[int, Parameter(converter=_whole)]
MaybeWhole = Annotated[int | None, Parameter(converter=_whole)]


def say(lang: Language, key: str, /, **args: Argument) -> None:
    print(translate(msg(key, **args), lang), flush=True)


def emit(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def real_dice(dice: str | None, *, odds: bool) -> tuple[int, ...] | None:
    if dice is not None and odds:
        raise BadInput("cli.error.dice_and_odds")
    return None if dice is None else read_faces(dice)


def _chart(chances: Mapping[str, Fraction], lang: Language) -> None:
    width = max(map(len, chances), default=0)
    drawn = bars(list(chances.values()), BAR_WIDTH, fine=True)
    for (label, chance), bar in zip(chances.items(), drawn, strict=True):
        print(f"{label:>{width}}  {percent(float(chance), lang, 2):>8}  {bar}".rstrip())


def show_odds(odds: "Odds[Outcome]", lang: Language, *, as_json: bool) -> None:
    from tablee.engine.actions import plain_odds

    figures = plain_odds(odds)
    if as_json:
        return emit(figures)
    _chart({translate(outcome.label, lang): chance for outcome, chance in odds.outcomes.items()}, lang)
    if "chance" in figures:
        say(lang, "dice.chance", chance=percent(float(Fraction(figures["chance"])), lang, 2))
    if odds.error:
        print(translate(cut_notice(odds.error, lang), lang))
    if odds.sampled:
        say(lang, "cli.odds.sampled")
    return None
