"""Try a fight: its page, and the one streamed reply that carries a whole trial."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from tablee.engine.fields import describe
from tablee.engine.tactics import Plan
from tablee.engine.trial import Tally
from tablee.features.trial import set_up, strips, victories
from tablee.features.trial.batches import tallies
from tablee.locales import Language, msg, percent, translate
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.ui.charts import Chart, Series
from tablee.web.ui.templating import page, templates

router = APIRouter()

FEWEST_COLUMNS = 6
FEWEST_TO_TELL = 20
"""In fights, before a chance is worth showing."""
PAGE_PATIENCE = 1.0
RATE_COST = 20
"""In actions: a burst of 15 trials, then one a second."""

Fields = Annotated[dict[str, Any] | None, Body()]


class Lines(StreamingResponse):
    media_type = "application/x-ndjson"


async def _streamed(
    request: Request, session: Session, fields: dict[str, Any] | None, told: Callable[[Tally], dict[str, Any]]
) -> Response:
    """The trial lives and dies with this reply, so no other server process need know of it."""
    site = site_of(request)
    site.rate.spend("trial", session.table, session.seat, cost=RATE_COST)
    planned = await run_in_threadpool(set_up.set_up, session, fields or {})

    async def lines() -> AsyncIterator[str]:
        async with aclosing(tallies(site.workers, session.table, planned)) as growing:
            async for tally in growing:
                yield json.dumps(await run_in_threadpool(told, tally), ensure_ascii=False) + "\n"
                if await request.is_disconnected():
                    return

    # Compression, ours or a proxy's buffer, would hold the lines back.
    return Lines(lines(), headers={"Content-Encoding": "identity", "X-Accel-Buffering": "no"})


@router.post(f"{TABLE}/trial", dependencies=BEARER, response_class=Lines, status_code=200)
async def try_the_fight(session: Seated, request: Request, fields: Fields = None) -> Response:
    """Play the fight many times on a copy, for its GM. Each line is the tally so far; the last is `over`."""
    return await _streamed(request, session, fields, partial(set_up.plain_tally, language=language_of(request)))


async def _victory(session: Session, request: Request, scene: str, patience: float | None = None) -> Tally:
    site = site_of(request)
    planned = await run_in_threadpool(set_up.set_up, session, {"scene": scene, "fights": victories.FIGHTS})
    if not victories.is_kept(session.table, planned):
        site.rate.spend("trial", session.table, session.seat, cost=RATE_COST)
    return await victories.tally_of(site.workers, session.table, planned, patience)


def _summary(tally: Tally, language: Language) -> str:
    if tally.played < FEWEST_TO_TELL and not tally.over:
        return translate(msg("trial.victory.working"), language)
    chance, key = percent(float(tally.chance), language), "trial.victory" if tally.over else "trial.victory.so_far"
    return translate(msg(key, chance=chance, verdict=set_up.verdict_of(tally)), language)


@router.get(f"{TABLE}/scenes/{{scene}}/victory", dependencies=BEARER)
async def chance_of_victory(session: Seated, request: Request, scene: str) -> dict[str, Any]:
    """A prepared scene's trial, for its GM. It is played in the background, and kept until a fighter changes."""
    tally, language = await _victory(session, request, scene), language_of(request)
    return set_up.plain_tally(tally, language) | {"summary": _summary(tally, language)}


@router.get("/t/{table}/victory/{scene}", include_in_schema=False)
async def victory_so_far(session: Seated, request: Request, scene: str) -> dict[str, Any]:
    """A page asks again until it is over, since a browser has few connections to spare for waiting."""
    tally = await _victory(session, request, scene, PAGE_PATIENCE)
    return {"over": tally.over, "summary": _summary(tally, language_of(request))}


@router.get("/t/{table}/trial", include_in_schema=False)
def trial_page(session: Seated, request: Request, scene: str | None = None) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        tactics = set_up.tactics_of(sight.game)
        fields = {field.name: field for field in describe(tactics.plan_type)}
        state, prepared = set_up.staged(sight.game, sight.documents, scene)
        return page(
            request,
            "trial/page.html",
            sight=sight,
            game=sight.game,
            tactics=tactics,
            scene=sight.documents[scene] if scene else None,
            roster=set_up.Roster.of(sight.game, state, prepared),
            fields=fields,
            own_fields=[field for name, field in fields.items() if name not in Plan.model_fields],
        )


def _lengths(tally: Tally) -> Chart | None:
    if not tally.lengths:
        return None
    rounds = range(1, max(FEWEST_COLUMNS, max(tally.lengths) + 1) + 1)
    shares = [tally.share(tally.lengths[length]) for length in rounds]
    return Chart([str(length) for length in rounds], [Series(msg("trial.share"), "line0", shares)])


def _drawn(tally: Tally, language: Language) -> dict[str, Any]:
    template = templates(language).get_template("trial/results.html")
    fights = tally.trial.plan.fights
    return {
        "over": tally.over,
        "share": tally.played / fights,
        "progress": translate(msg("trial.progress", played=tally.played, fights=fights), language),
        "summary": translate(msg("trial.chance_is", chance=percent(float(tally.chance), language)), language),
        "html": template.render(tally=tally, words=set_up, strips=strips, lengths=_lengths(tally)),
    }


@router.post("/t/{table}/trial", include_in_schema=False)
async def trial_charts(session: Seated, request: Request, fields: Fields = None) -> Response:
    return await _streamed(request, session, fields, partial(_drawn, language=language_of(request)))
