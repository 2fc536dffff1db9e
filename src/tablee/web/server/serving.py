"""Run the application on its sockets, and on more of them once phones are let in."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn

from tablee.table.host import Host
from tablee.web.app import create_app
from tablee.web.server.auto_backup import keep_backing_up
from tablee.web.server.context import Site
from tablee.web.server.crowd import MOST_ON_WINDOWS, Crowd
from tablee.web.server.network import Network

MAX_SOCKET_MESSAGE = 32_000
MOST_CONNECTIONS = MOST_ON_WINDOWS if sys.platform == "win32" else None
PING_SECONDS = 120
"""Pings only free the sockets of phones that have gone. A page notices a lost server by its heartbeat."""


class _Extra(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # The first server hears the signals, and stops this one.
        yield


class Server(uvicorn.Server):
    def __init__(self, host: Host, network: Network, ready: Callable[[], None]) -> None:
        self._ready = ready
        self._network = network
        self._extras: dict[_Extra, asyncio.Task[None]] = {}
        self._site = Site(host, network, self._let_phones_in)
        self._upkeep: asyncio.Task[None] | None = None
        http: Any = Crowd(MOST_CONNECTIONS, self._connections) if MOST_CONNECTIONS else "auto"
        config = uvicorn.Config(
            create_app(self._site),
            # Windows' own loop closes the listener for good when a phone resets a connection as it is accepted.
            loop="asyncio:SelectorEventLoop",
            http=http,
            lifespan="off",
            # Links carry tokens, so no path is ever logged.
            access_log=False,
            log_level="warning",
            server_header=False,
            ws_per_message_deflate=False,
            ws_max_size=MAX_SOCKET_MESSAGE,
            ws_ping_interval=PING_SECONDS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def _connections(self) -> int:
        return sum(len(server.server_state.connections) for server in (self, *self._extras))

    def _let_phones_in(self) -> None:
        if listeners := self._network.let_phones_in():
            extra = _Extra(self.config)
            self._extras[extra] = asyncio.create_task(extra.serve(listeners))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._site.hub.listen()
        self._upkeep = asyncio.create_task(keep_backing_up(self._site.host))
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._upkeep:
            self._upkeep.cancel()
        self._site.workers.close()
        self._site.polls.close()
        for extra in self._extras:
            extra.should_exit = True
        await asyncio.gather(super().shutdown(sockets), *self._extras.values())


def run(host: Host, network: Network, ready: Callable[[], None]) -> None:
    server = Server(host, network, ready)
    # What start-up made lives for ever; scanning it would only lengthen each collection.
    gc.freeze()
    # uvicorn raises the signal again once it has stopped, and SIGTERM would then skip closing the database and the bot.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([network.socket])
