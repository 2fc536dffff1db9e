"""The odds pages: expressions charted together, and each game's core test."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee import dice
from tablee.dice import summary
from tablee.dice.cost import BUDGET
from tablee.errors import BadInput, NotFound
from tablee.features.odds.curves import chart_of
from tablee.locales import Language, Message, Text, msg
from tablee.plugin import plugin_of
from tablee.plugin.curves import Dial
from tablee.table.state.games import GAMES
from tablee.web.server.context import client_of, site_of
from tablee.web.server.language import language_of
from tablee.web.ui.charts import Chart, Series
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)

MOST_EXPRESSIONS = 6
COLUMNS = 120
EXAMPLES = "3d6\n4d6kh3\n2d6!+3"

Measure = Literal["exactly", "at_least", "at_most"]
_MEASURES: dict[str, Callable[[dice.Distribution, range], Fraction]] = {
    "exactly": summary.chance_within,
    "at_least": lambda odds, run: odds.at_least(run.start),
    "at_most": lambda odds, run: odds.at_most(run.stop - 1),
}


async def _politely(request: Request, name: str, work: Callable[[], dict[str, Any]], **extra: Any) -> Response:
    """These pages need no seat, so together they get one worker."""
    site = site_of(request)
    site.rate.spend("charts", client_of(request))
    context = await site.workers.run("charts", work)
    return await run_in_threadpool(lambda: page(request, name, **context, **extra))


def _compared(text: str, measure: Measure, language: Language) -> dict[str, Any]:
    lines = [line for line in text.splitlines() if line.strip()]
    complaints: list[Message] = []
    if len(lines) > MOST_EXPRESSIONS:
        complaints.append(msg("web.odds.too_many", limit=MOST_EXPRESSIONS))
    found: dict[str, tuple[dice.Distribution, list[Text]]] = {}
    for line in lines[:MOST_EXPRESSIONS]:
        try:
            expression = dice.parse(line)
            odds = dice.distribution(expression, BUDGET / min(len(lines), MOST_EXPRESSIONS))
            found[str(expression)] = odds, [*summary.figures(odds, language), *expression.hints]
        except BadInput as error:
            complaints.append(msg("table.labelled", label=line[:30], value=error.message))
    chart = None
    if found:
        runs = summary.bins([odds for odds, _ in found.values()], COLUMNS)
        series = [
            Series(name, f"line{index}", [_MEASURES[measure](odds, run) for run in runs])
            for index, (name, (odds, _)) in enumerate(found.items())
        ]
        chart = Chart([summary.run_label(run) for run in runs], series)
    notes = [said for _, said in found.values()]
    return {
        "text": text,
        "measure": measure,
        "measures": list(_MEASURES),
        "complaints": complaints,
        "chart": chart,
        "notes": notes,
    }


@router.get("/odds")
async def expressions(request: Request, dice: str = EXAMPLES, measure: Measure = "exactly") -> Response:
    return await _politely(request, "odds/dice.html", partial(_compared, dice, measure, language_of(request)))


def _setting(request: Request, dial: Dial) -> int:
    allowed = {str(value): value for value in dial.values}
    typed = request.query_params.get(dial.name, str(dial.default))
    if typed not in allowed:
        raise BadInput("web.error.bad_field", field=dial.name)
    return allowed[typed]


def _curves(game: str, dials: dict[Dial, int], language: Language) -> dict[str, Any]:
    charts = []
    for curve in plugin_of(GAMES[game]).curves():
        settings = tuple((dial.name, dials[dial]) for dial in curve.dials)
        chart, error = chart_of(curve, settings)
        charts.append((curve.axis, settings, chart, error and summary.cut_notice(error, language)))
    return {"charts": charts}


@router.get("/odds/{game}")
async def core_test(request: Request, game: str) -> Response:
    if game not in GAMES:
        raise NotFound("web.error.not_found")
    dials = {dial: _setting(request, dial) for curve in plugin_of(GAMES[game]).curves() for dial in curve.dials}
    work = partial(_curves, game, dials, language_of(request))
    return await _politely(request, "odds/game.html", work, game=GAMES[game], dials=dials)
