"""The two things that play repeats, sockets and actions, served without FastAPI's layers.

Each socket would hold those layers in memory for a whole evening, and they cost an action more than its rule does.
"""

import re
from collections.abc import Awaitable

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from tablee.errors import BadInput, TableeError
from tablee.web.live.routes import live, poll
from tablee.web.routes import api
from tablee.web.server.context import Site
from tablee.web.server.problems import refusal

_SOCKET = re.compile("/t/([^/]+)/live")
_ACTIONS = re.compile(api.ACTIONS.format(table="([^/]+)"))


async def _payload(request: Request) -> api.Payload:
    try:
        payload = await request.json()
    except (ValueError, RecursionError, ClientDisconnect, HTTPException):
        payload = None
    if not isinstance(payload, dict):
        raise BadInput("web.error.bad_body")
    return payload


async def _act(scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope, receive)
    try:
        done = await api.act(scope["table"], request, await _payload(request), request.headers.get("idempotency-key"))
    except TableeError as error:
        await refusal(request, error)(scope, receive, send)
    else:
        await JSONResponse(done.model_dump())(scope, receive, send)


async def _poll(scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope, receive)
    try:
        response = await poll(request, scope["table"])
    except (TableeError, HTTPException) as error:
        response = refusal(request, error)
    except ClientDisconnect:
        return
    await response(scope, receive, send)


class Direct:
    def __init__(self, site: Site, others: ASGIApp) -> None:
        self._site = site
        self._others = others
        self._act = ServerErrorMiddleware(_act, refusal)
        self._poll = ServerErrorMiddleware(_poll, refusal)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        scope["site"] = self._site
        if scope["type"] == "websocket":
            if found := _SOCKET.fullmatch(scope["path"]):
                return live(WebSocket(scope, receive, send), found[1])
            return send({"type": "websocket.close"})
        if scope["method"] == "POST" and (polled := _SOCKET.fullmatch(scope["path"])):
            scope["table"] = polled[1]
            return self._poll(scope, receive, send)
        found = scope["method"] == "POST" and _ACTIONS.fullmatch(scope["path"])
        if found and Headers(scope=scope).get("content-type") == "application/json":
            scope["table"] = found[1]
            return self._act(scope, receive, send)
        return self._others(scope, receive, send)
