"""A recap in its reader's language, as JSON values. The page, the API and Markdown all show these."""

from datetime import timedelta
from fractions import Fraction
from functools import partial

from tablee.dice import die_name
from tablee.features.recap.build import Line, Moment, Recap
from tablee.features.recap.evenings import Evening
from tablee.features.recap.luck import Series
from tablee.locales import Language, Message, Text, decimal, msg, number, percent, translate
from tablee.table.views.as_json import Json


def _figure(value: Fraction, language: Language) -> str:
    return decimal(10 * round(10 * value), language)


def _value(value: int | Text, language: Language) -> str:
    return number(value) if isinstance(value, int) else translate(value, language) or "—"


def _date(evening: Evening) -> Message:
    """Where the server is. An evening that runs past midnight keeps the day it began."""
    day = evening.start.astimezone()
    return msg("table.recap.date", day=day.day, month=msg(f"table.recap.month.{day.month}"), year=day.year)


def _evening(evening: Evening, language: Language) -> Json:
    return {
        "number": evening.number,
        "title": translate(msg("table.recap.evening", number=evening.number, date=_date(evening)), language),
        "start": evening.start.isoformat(),
        "end": evening.end.isoformat(),
    }


def _summary(recap: Recap, evening: Evening) -> Message:
    hours, minutes = divmod(max(1, (evening.end - evening.start) // timedelta(minutes=1)), 60)
    length = f"{hours}\u00a0h\u00a0{minutes:02}" if hours else f"{minutes}\u00a0min"
    return msg("table.recap.summary", length=length, actions=recap.actions, moments=len(recap.moments))


def _line(line: Line, language: Language) -> Json:
    values = {"label": line.label, "before": line.before, "after": line.after}
    return {name: _value(value, language) for name, value in values.items()} | {"changed": line.before != line.after}


def _moment(moment: Moment, language: Language) -> Json:
    texts = {"feat": moment.feat.label} | {
        name: getattr(moment, name) for name in ("player", "occasion", "about", "outcome")
    }
    dice = [{"sides": die.sides, "face": die.face} for die in moment.dice]
    return {name: translate(text, language) for name, text in texts.items()} | {
        "great": moment.feat.great,
        "dice": dice,
    }


def _series(series: Series, language: Language) -> Json:
    means = {"mean": _figure(series.mean, language), "expected": _figure(series.expected, language)}
    said = [msg("table.recap.mean", **means)]
    if chances := series.chances:
        lower, higher = (percent(float(chance), language) for chance in chances)
        said.append(msg("table.recap.chances", lower=lower, higher=higher))
    bars = [
        {
            "faces": number(bar.low) if bar.low == bar.high else f"{bar.low}–{bar.high}",
            "count": bar.count,
            "expected": float(bar.expected),
        }
        for bar in series.bars
    ]
    return {
        "title": f"{series.count} d{die_name(series.sides).removeprefix('d')}",
        "sides": series.sides,
        "count": series.count,
        "mean": float(series.mean),
        "expected": float(series.expected),
        "text": translate(msg("table.words", items=tuple(said)), language),
        "bars": bars,
    }


def plain_recap(recap: Recap, language: Language) -> Json:
    say = partial(translate, language=language)
    return {
        "table": recap.table,
        "version": say(recap.version),
        "evenings": [_evening(each, language) for each in recap.evenings],
        "evening": recap.evening and _evening(recap.evening, language),
        "summary": say(_summary(recap, recap.evening) if recap.evening else msg("table.recap.nothing_yet")),
        "sheets": [
            {
                "id": sheet.id,
                "name": sheet.name,
                "player": say(sheet.player),
                "private": sheet.private,
                "lines": [_line(line, language) for line in sheet.lines],
            }
            for sheet in recap.sheets
        ],
        "paliers": [say(won) for won in recap.reached],
        "rolls": [_moment(moment, language) for moment in recap.moments],
        "dice_hint": say(msg(f"table.recap.dice_hint.{recap.game}")),
        "dice": [
            {
                "player": say(luck.player),
                "feats": [{"feat": say(feat.label), "great": feat.great, "count": n} for feat, n in luck.feats.items()],
                "series": [_series(series, language) for series in luck.series],
            }
            for luck in recap.luck
        ],
    }
