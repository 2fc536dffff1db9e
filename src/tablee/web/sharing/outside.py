"""What comes in by the second listener. It all comes from 127.0.0.1, and none of it from this machine."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_MARK = "tablee.outside"


def is_outside(scope: Scope) -> bool:
    return _MARK in scope


class Outside:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Cloudflare and Tailscale both write the last address. Any before it are the visitor's own claims.
        forwarded = ",".join(Headers(scope=scope).getlist("x-forwarded-for"))
        visitor = forwarded.rpartition(",")[2].strip() or "outside"
        scheme = "wss" if scope["type"] == "websocket" else "https"
        await self._app({**scope, _MARK: True, "client": (visitor, 0), "scheme": scheme}, receive, send)
