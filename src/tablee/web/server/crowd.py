"""Turn connections away before there are more than the event loop can watch."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.http.auto import AutoHTTPProtocol

from tablee.locales import LANGUAGES, msg, system_language, translate

MOST_ON_WINDOWS = 480
"""Windows' select() fails past 512 sockets, and the listeners count among them."""

_log = logging.getLogger("tablee")


class Crowd:
    """Stands in for uvicorn's HTTP protocol. Its own `limit_concurrency` watches a socket before it refuses it."""

    def __init__(self, limit: int, count: Callable[[], int]) -> None:
        self._limit, self._count = limit, count
        self._reason = msg("web.error.crowded", limit=limit)
        self._told = False

    def __call__(self, **uvicorn_s: Any) -> asyncio.Protocol:
        return _Newcomer(lambda transport: self._greet(transport, uvicorn_s))

    def _greet(self, transport: asyncio.Transport, uvicorn_s: dict[str, Any]) -> None:
        if self._count() < self._limit:
            protocol = AutoHTTPProtocol(**uvicorn_s)
            transport.set_protocol(protocol)
            protocol.connection_made(transport)
            return
        if not self._told:
            _log.warning(translate(self._reason, system_language()))
        self._told = True
        body = "\n".join(translate(self._reason, language) for language in LANGUAGES).encode()
        head = f"HTTP/1.1 503 Service Unavailable\r\nContent-Length: {len(body)}\r\nConnection: close\r\n"
        transport.write(f"{head}Content-Type: text/plain; charset=utf-8\r\n\r\n".encode() + body)
        transport.close()


class _Newcomer(asyncio.Protocol):
    def __init__(self, greet: Callable[[asyncio.Transport], None]) -> None:
        self._greet = greet

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._greet(cast("asyncio.Transport", transport))
