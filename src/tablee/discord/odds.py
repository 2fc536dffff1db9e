"""Odds, as a small chart or as a figure on a button."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import discord

from tablee import dice
from tablee.dice.bars import bars
from tablee.dice.summary import bins, chance_within, cut_notice, figures, run_label
from tablee.discord.messages import Voice, embeds
from tablee.engine.actions import chance_of_success
from tablee.errors import TableeError
from tablee.locales import Language, Text, msg, percent
from tablee.table.views.sight import Sight

BARS, BAR_WIDTH = 20, 12


def chance_of(sight: Sight, payload: Mapping[str, Any], language: Language) -> str:
    """Empty where there is no success or failure to give the chance of."""
    try:
        odds = sight.odds(payload)
    except TableeError:
        return ""
    success = chance_of_success(odds)
    if success is None:
        return ""
    chance = percent(float(success), language)
    return f"≈ {chance}" if odds.sampled else chance


def _chart(say: Voice, chances: Iterable[tuple[Text, Fraction]]) -> list[str]:
    rows = list(chances)
    drawn = bars([chance for _, chance in rows], BAR_WIDTH)
    return [
        f"`{bar:<{BAR_WIDTH}} {percent(float(chance), say.language, 2):>8}` {say(label)}"
        for (label, chance), bar in zip(rows, drawn, strict=True)
    ]


def action_odds(say: Voice, sight: Sight, payload: Mapping[str, Any], about: Text) -> discord.Embed:
    odds = sight.odds(payload)
    lines = _chart(say, ((outcome.label, chance) for outcome, chance in odds.outcomes.items()))
    footer = [cut_notice(odds.error, say.language)] if odds.error else []
    if odds.sampled:
        footer.append(msg("cli.odds.sampled"))
    success = chance_of_success(odds)
    if success is None:
        return embeds(say, say(about), lines, footer=footer)[0]
    chance = percent(float(success), say.language, 2)
    return embeds(say, say(msg("dice.chance", chance=chance)), [say.row(about), *lines], footer=footer)[0]


def dice_odds(expression: str, language: Language) -> tuple[str, list[str]]:
    """A title and lines. Anyone can make these costly, so they are plain values that another process can return."""
    say, odds = Voice(language), dice.odds(expression)
    chart = _chart(say, ((run_label(run), chance_within(odds, run)) for run in bins([odds], BARS)))
    return say(str(dice.parse(expression))), [*map(say, figures(odds, language)), *chart]
