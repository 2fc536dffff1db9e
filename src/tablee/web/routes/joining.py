"""The ways in: the host's and the GM's links, and the invite."""

import secrets
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from tablee.errors import BadInput, Conflict, Unauthorized
from tablee.locales import Language, Message
from tablee.table.state.games import GAMES
from tablee.web.server.context import (
    HOST_COOKIE,
    client_of,
    is_host,
    remember,
    require_host,
    require_inside,
    seat_cookie,
    site_of,
)
from tablee.web.server.language import LANGUAGE_COOKIE
from tablee.web.server.problems import status_of
from tablee.web.sharing.outside import is_outside
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)

HOST_ONLY = [Depends(require_host)]
Typed = Annotated[str, Form()]


def go(path: str) -> Response:
    return RedirectResponse(path, 303)


def sit(request: Request, table: str, token: str) -> Response:
    """The token moves into a cookie, and out of the address bar."""
    return remember(go(f"/t/{table}"), request, seat_cookie(table), token)


def seat_at(request: Request, table: str) -> str | None:
    try:
        return site_of(request).host.authenticate(table, request.cookies.get(seat_cookie(table))).seat
    except Unauthorized:
        return None


@router.get("/language/{language}")
def switch_language(request: Request, language: Language, back: str = "/") -> Response:
    return remember(go("/" + quote(back, safe="/?=&%+").lstrip("/")), request, LANGUAGE_COOKIE, language)


@router.get("/host/{token}", dependencies=[Depends(require_inside)])
def host_link(request: Request, token: str) -> Response:
    if own := site_of(request).host.access.sign_in(token):
        return remember(go("/"), request, HOST_COOKIE, own)
    if is_host(request):
        return go("/")
    raise Unauthorized("web.error.lapsed_host_link")


@router.get("/gm/{token}")
def gm_link(request: Request, token: str) -> Response:
    credential = site_of(request).host.credential(token)
    if credential is None:
        raise Unauthorized("table.error.bad_token")
    return sit(request, credential.campaign, token)


@router.post("/t/{table}/gm", dependencies=HOST_ONLY)
def run_as_gm(request: Request, table: str) -> Response:
    return sit(request, table, site_of(request).host.gm_links(table).gm_token)


@router.post("/phones", dependencies=HOST_ONLY)
async def let_phones_in(request: Request, back: Typed = "/") -> Response:
    site_of(request).let_phones_in()
    return go("/" + quote(back, safe="/#").lstrip("/"))


def _is_expected(request: Request, table: str) -> bool:
    """Whether this browser is seated, or waits to be. A restore may have taken away the seat that its token names."""
    host, token = site_of(request).host, request.cookies.get(seat_cookie(table))
    try:
        with host.authenticate(table, token).look():
            return True
    except Unauthorized:
        return is_outside(request.scope) and host.knock_code(token) is not None


def _door(
    request: Request, invite: str, status: int = 200, name: str = "", complaint: Message | None = None
) -> Response:
    table, seats = site_of(request).host.invited_to(invite)
    if _is_expected(request, table.id):
        return go(f"/t/{table.id}")
    context = {"table": table, "game": GAMES[table.game], "seats": seats, "name": name, "complaint": complaint}
    # The key makes a double tap take one seat.
    return page(request, "join.html", status, key=secrets.token_hex(16), **context)


@router.get("/join/{invite}")
def invitation(request: Request, invite: str) -> Response:
    return _door(request, invite)


@router.post("/join/{invite}")
def join(request: Request, invite: str, name: Typed = "", seat: Typed = "", key: Typed = "") -> Response:
    """A name takes a new seat. An existing seat waits for the GM's approval, as does anyone who comes by the tunnel."""
    site = site_of(request)
    table, _ = site.host.invited_to(invite)
    site.rate.spend("join", table.id, client_of(request))
    try:
        if seat:
            return sit(request, table.id, site.host.knock(invite, seat))
        return sit(request, table.id, site.host.join(invite, name, key=key, knocking=is_outside(request.scope)))
    except (BadInput, Conflict) as error:
        return _door(request, invite, status_of(error), name, error.message)
