"""The table's page, and what keeps it current: a socket or, where sockets hang, one request after another."""

import asyncio
from contextlib import closing, suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from tablee.errors import BadInput, Unauthorized, Unavailable
from tablee.table.seats.view_as import ONLOOKER, parted
from tablee.web.live.hub import Hub
from tablee.web.live.tabs import (
    HEARTBEAT_SECONDS,
    NO_SEAT,
    TOO_MANY_SCREENS,
    TRY_LATER,
    UNREADABLE,
    PolledTab,
    SocketTab,
)
from tablee.web.server.context import pass_of, seat_cookie, site_of, watcher_of
from tablee.web.server.language import language_of
from tablee.web.server.problems import TooLarge
from tablee.web.sharing.outside import is_outside
from tablee.web.ui.screen import Viewpoint, render
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)

SCREENS_PER_SEAT = 50
MOST_SCREENS = 20_000
LONGEST_VIEWPOINT = 32_000
"""In bytes, as for a socket's message."""


@router.get("/t/{table}")
def table_page(request: Request, table: str) -> Response:
    if code := site_of(request).host.knock_code(request.cookies.get(seat_cookie(table))):
        return page(request, "waiting.html", code=code)
    with watcher_of(request, table).look() as sight:
        fragments = render(sight, Viewpoint(), language_of(request))
        template = "television/page.html" if sight.seat == ONLOOKER else "table/page.html"
        far = is_outside(request.scope)
        return page(request, template, sight=sight, game=sight.game, fragments=fragments, far=far)


def _is_full(hub: Hub, table: str, seat: str) -> bool:
    return hub.screens_of(table, seat) >= SCREENS_PER_SEAT or hub.screens >= MOST_SCREENS


async def _viewpoint(socket: WebSocket) -> Viewpoint:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return Viewpoint.model_validate_json(message.get("text") or "")


async def _attend(socket: WebSocket, address: str) -> None:
    session = await run_in_threadpool(watcher_of, socket, address)
    hub, table, seat = site_of(socket).hub, session.table, session.seat
    viewpoint = await asyncio.wait_for(_viewpoint(socket), HEARTBEAT_SECONDS)
    if _is_full(hub, table, seat):
        raise WebSocketDisconnect(TOO_MANY_SCREENS)
    tab = SocketTab(socket, seat, pass_of(socket, address), language_of(socket), viewpoint)
    with closing(tab), hub.watching(table, tab):
        while True:
            tab.viewpoint = await _viewpoint(socket)
            hub.redraw(table, tab)


@router.websocket("/t/{table}/live")
async def live(socket: WebSocket, table: str) -> None:
    code = TRY_LATER
    await socket.accept()
    try:
        await _attend(socket, table)
    except Unauthorized:
        code = NO_SEAT
    except ValidationError:
        code = UNREADABLE
    except WebSocketDisconnect as ended:
        code = max(ended.code, TRY_LATER)
    except (Unavailable, TimeoutError):
        pass
    with suppress(RuntimeError, WebSocketDisconnect):
        await socket.close(code)


class _Place(BaseModel):
    screen: str = Field(max_length=64)
    """Chosen by the tab."""
    got: int
    """How many pushes it has drawn."""


async def _read_poll(request: Request) -> tuple[_Place, Viewpoint]:
    try:
        body = await request.body()
        if len(body) > LONGEST_VIEWPOINT:
            raise TooLarge(LONGEST_VIEWPOINT)
        return _Place.model_validate(dict(request.query_params)), Viewpoint.model_validate_json(body)
    except (ValidationError, ClientDisconnect):
        raise BadInput("web.error.bad_body") from None


@router.post("/t/{table}/live")
async def poll(request: Request, table: str) -> Response:
    """Takes the viewpoint that a socket would be sent, and waits for the push that it would get."""
    site, held = site_of(request), pass_of(request, table)
    session = await run_in_threadpool(site.host.authenticate, parted(table)[0], *held)
    place, viewpoint = await _read_poll(request)
    key = (held, place.screen)
    tab = site.polls.resume(key, place.got)
    if tab is None:
        if _is_full(site.hub, session.table, session.seat):
            raise Unavailable("web.error.too_many_screens")
        tab = PolledTab(session.seat, held, language_of(request), viewpoint)
        tab.sent = place.got
        site.polls.add(key, session.table, tab)
    elif viewpoint != tab.viewpoint:
        tab.viewpoint = viewpoint
        site.hub.redraw(session.table, tab)
    news = await tab.news()
    if isinstance(news, int):
        raise Unauthorized("table.error.bad_token") if news == NO_SEAT else Unavailable("web.error.follow_again")
    return Response(to_json(news or {}), media_type="application/json")
