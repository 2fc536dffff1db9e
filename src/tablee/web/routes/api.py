"""The HTTP API. The pages send their actions here too."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Header, Query, Request, Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee import __version__
from tablee.errors import Forbidden, Unavailable
from tablee.table.recall import searching
from tablee.table.seats.permissions import require_gm
from tablee.table.seats.view_as import parted
from tablee.table.views import as_json
from tablee.web.server.context import Seated, client_of, remember, seat_cookie, site_of, token_of
from tablee.web.server.language import language_of
from tablee.web.sharing.outside import is_outside

router = APIRouter()

TABLE = "/api/v1/tables/{table}"
ACTIONS = f"{TABLE}/actions"
BEARER = [Depends(HTTPBearer(auto_error=False))]

Payload = Annotated[dict[str, Any], Body()]
Position = Annotated[int | None, Query(ge=0)]


class Joining(BaseModel):
    invite: str
    name: str


class Joined(BaseModel):
    token: str
    code: str | None = None
    """Through a tunnel, the token works once the GM has admitted the request that shows this code."""


class GmLink(BaseModel):
    gm_token: str
    gm_path: str


class Done(BaseModel):
    seq: int


class JournalEntry(BaseModel, extra="allow"):
    seq: int
    text: str


class Journal(BaseModel):
    entries: list[JournalEntry]


@router.get("/health")
def health(request: Request) -> dict[str, str]:
    """Say that the server is up, and that its database answers. Otherwise 503."""
    try:
        site_of(request).host.database.ping()
    except Unavailable:
        # Anyone may ask, so the cause, which names files and hosts, is left out.
        raise Unavailable("web.error.database_down") from None
    return {"status": "ok", "version": __version__}


@router.post(f"{TABLE}/seats", response_model_exclude_none=True)
def take_a_seat(
    table: str, joining: Joining, request: Request, idempotency_key: Annotated[str, Header()] = ""
) -> Joined:
    """Exchange an invite and a name for a player's token."""
    site = site_of(request)
    site.rate.spend("join", table, client_of(request))
    knocking = is_outside(request.scope)
    token = site.host.join(joining.invite, joining.name, table=table, key=idempotency_key, knocking=knocking)
    return Joined(token=token, code=site.host.knock_code(token))


@router.get(TABLE, dependencies=BEARER)
def view(session: Seated, request: Request) -> dict[str, Any]:
    """What this seat may see: seats, documents, glances at the others, and the questions it can answer."""
    with session.look() as sight:
        return as_json.view(sight, language_of(request))


@router.get(f"{TABLE}/journal", dependencies=BEARER)
def journal(
    session: Seated, request: Request, after: Position = None, before: Position = None, q: str = "", character: str = ""
) -> Journal:
    """One page of the entries that this seat may read, oldest first. It is empty at the end.

    It starts `after` an entry, or ends `before` one. `q` and `character` search, by default from the journal's end.
    """
    query = searching.Query(q, character, after, before)
    if query.is_a_search:
        site_of(request).rate.spend("search", session.table, session.seat)
    elif before is None:
        query = replace(query, after=after or 0)
    with session.recall(searching=query.is_a_search) as recall:
        entries = [as_json.entry(card, language_of(request)) for card in recall.page(query)]
    return Journal.model_validate({"entries": entries})


@router.get(ACTIONS, dependencies=BEARER)
def list_actions(session: Seated, request: Request) -> dict[str, Any]:
    """The actions that this seat may send, with their fields."""
    with session.look() as sight:
        return {"actions": as_json.actions(sight, language_of(request))}


@router.post(ACTIONS, dependencies=BEARER)
async def act(
    table: str, request: Request, payload: Payload, idempotency_key: Annotated[str | None, Header()] = None
) -> Done:
    """Do an action. The reply comes once it is on disk. A repeated Idempotency-Key gives the first reply."""
    if parted(table)[1]:
        raise Forbidden("web.see_as.only_looking")
    site = site_of(request)
    admit = partial(site.rate.spend, "act", table)
    done = site.host.submit(table, token_of(request, table), payload, idempotency_key, admit)
    return Done(seq=await asyncio.wrap_future(done))


@router.post(f"{TABLE}/odds", dependencies=BEARER)
async def odds(session: Seated, request: Request, payload: Payload) -> dict[str, Any]:
    """The odds of an action, without doing it, from only what this seat may see."""

    def prepare() -> Callable[[], dict[str, Any]]:
        with session.look() as sight:
            return sight.odds_job(payload)

    site = site_of(request)
    site.rate.spend("odds", session.table, session.seat)
    return await site.workers.run(session.table, await run_in_threadpool(prepare))


@router.post(f"{TABLE}/gm-link", dependencies=BEARER)
def gm_link(session: Seated, request: Request, response: Response, renew: bool = False, seat: str = "") -> GmLink:
    """Another link for this GM, or for the second GM named by `seat`. With `renew`, their earlier ones stop working."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    links = site.host.gm_links(session.table, renew=renew, deputy=seat or session.deputy)
    if renew and not seat and seat_cookie(session.table) in request.cookies:
        remember(response, request, seat_cookie(session.table), links.gm_token)
    return GmLink(gm_token=links.gm_token, gm_path=links.gm_path)
