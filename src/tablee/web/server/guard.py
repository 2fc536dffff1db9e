"""Refuse what another site sends on a player's behalf, and keep our pages to our own code."""

import re
import sys

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablee.errors import Forbidden, TableeError
from tablee.table.files.checks import MAX_CONTENT_FILE, MAX_MAP_FILE, MAX_PICTURE
from tablee.web.server.network import Network
from tablee.web.server.problems import TooLarge, refusal
from tablee.web.sharing.outside import is_outside

MAX_BODY = 300_000
MAX_PROGRAM = 200_000_000
_UPLOADS = {"pictures": MAX_PICTURE, "pack": MAX_CONTENT_FILE, "characters": MAX_CONTENT_FILE}
_UPLOADS |= {"maps": MAX_MAP_FILE} | dict.fromkeys(("spreadsheet", "vault", "adventure"), MAX_CONTENT_FILE)
_UPLOAD = re.compile(f"/api/v1/tables/[^/]+/({'|'.join(_UPLOADS)})")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}
_NEVER_A_PAGE = re.compile(r"/static/.*\.(?:css|js|ttf)")
"""These take their page's policies. A phone loads some eighty, whose headers add up."""


def _limit(scope: Scope) -> int:
    if scope["path"] in ("/imports", "/api/v1/imports"):
        # Only the host may send a campaign, and it is streamed to disk.
        return sys.maxsize
    if scope["path"] == "/cloudflared":
        return MAX_PROGRAM
    upload = _UPLOAD.fullmatch(scope["path"])
    return _UPLOADS[upload[1]] if upload else MAX_BODY


class Guard:
    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app = app
        self._network = network

    def _objection(self, scope: Scope) -> TableeError | None:
        headers = Headers(scope=scope)
        origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
        if is_outside(scope):
            if not self._network.answers_outside_to(host):
                return Forbidden("web.error.not_shared")
        elif host and not self._network.answers_to(host):
            return Forbidden("web.error.unknown_host", host=host[:80])
        ours = origin.partition("://")[2] == host or origin == self._network.public_url
        if origin and not ours and scope.get("method") not in ("GET", "HEAD"):
            return Forbidden("web.error.cross_site")
        length = headers.get("content-length", "0")
        return TooLarge(_limit(scope)) if length.isdecimal() and int(length[:18]) > _limit(scope) else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._serve(scope, receive, send)
        elif self._objection(scope):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                if message["status"] >= 400 or not _NEVER_A_PAGE.fullmatch(scope["path"]):
                    headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        objection = self._objection(scope)
        if objection is None:
            await RequestBodyLimitMiddleware(self._app, _limit(scope))(scope, receive, send_guarded)
        else:
            await refusal(HTTPConnection(scope), objection)(scope, receive, send_guarded)
