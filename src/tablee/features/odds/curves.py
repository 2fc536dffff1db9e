"""A game's core test as one of its numbers varies, from the very rules that a table runs."""

from fractions import Fraction
from functools import lru_cache, partial

from tablee.engine.odds import odds_of
from tablee.locales import number
from tablee.plugin.curves import Curve
from tablee.web.ui.charts import Chart, Series


@lru_cache(maxsize=256)
def chart_of(curve: Curve, settings: tuple[tuple[str, int], ...]) -> tuple[Chart, Fraction]:
    """The chart, and the largest error left by cutting explosions short."""
    odds = [odds_of(partial(curve.rule, **dict(settings), **{curve.axis: value})) for value in curve.values]
    series = [
        Series(label, style, [each.outcomes.get(key, Fraction(0)) for each in odds])
        for key, label, style in curve.bands
    ]
    return Chart([number(value) for value in curve.values], series, stacked=True), max(each.error for each in odds)
