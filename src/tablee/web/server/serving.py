"""Run the application on its sockets, and on more of them once phones or distant friends are let in."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from tablee.table.host import Host
from tablee.web.app import create_app
from tablee.web.server.auto_backup import keep_backing_up
from tablee.web.server.bot import Bot
from tablee.web.server.context import Site
from tablee.web.server.crowd import MOST_ON_WINDOWS, Crowd
from tablee.web.server.network import Network
from tablee.web.sharing.outside import Outside
from tablee.web.sharing.tunnel import Tunnel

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
    def __init__(self, host: Host, network: Network, bot: Bot, ready: Callable[[], None]) -> None:
        self._ready = ready
        self._network = network
        self._extras: dict[_Extra, asyncio.Task[None]] = {}
        self._serves_outside = False
        self.tunnel = Tunnel(network, host.location.file.parent, self._listen_outside)
        self._site = Site(host, network, self._let_phones_in, self.tunnel, bot)
        self.tunnel.watchers.append(lambda state: self._site.hub.tell_gms("tunnel", state))
        self._upkeep: asyncio.Task[None] | None = None
        self._http: Any = Crowd(MOST_CONNECTIONS, self._connections) if MOST_CONNECTIONS else "auto"
        self._app = create_app(self._site)
        super().__init__(self._configured(self._app, proxy_headers=network.behind_a_proxy))

    def _configured(self, app: ASGIApp, *, proxy_headers: bool) -> uvicorn.Config:
        return uvicorn.Config(
            app,
            # Windows' own loop closes the listener for good when a phone resets a connection as it is accepted.
            loop="asyncio:SelectorEventLoop",
            http=self._http,
            lifespan="off",
            # Links carry tokens, so no path is ever logged.
            access_log=False,
            log_level="warning",
            proxy_headers=proxy_headers,
            server_header=False,
            ws_per_message_deflate=False,
            ws_max_size=MAX_SOCKET_MESSAGE,
            ws_ping_interval=PING_SECONDS,
            timeout_graceful_shutdown=3,
        )

    def _connections(self) -> int:
        return sum(len(server.server_state.connections) for server in (self, *self._extras))

    def _serve_also(self, config: uvicorn.Config, listeners: list[socket.socket]) -> None:
        extra = _Extra(config)
        self._extras[extra] = asyncio.create_task(extra.serve(listeners))

    def _let_phones_in(self) -> None:
        if listeners := self._network.let_phones_in():
            self._serve_also(self.config, listeners)

    def _listen_outside(self) -> int:
        listener = self._network.outside_listener()
        if not self._serves_outside:
            self._serves_outside = True
            self._serve_also(self._configured(Outside(self._app), proxy_headers=False), [listener])
        return int(listener.getsockname()[1])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._site.hub.listen()
        if self._network.outside_url:
            self._listen_outside()
        self._upkeep = asyncio.create_task(keep_backing_up(self._site.host))
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._upkeep:
            self._upkeep.cancel()
        self.tunnel.watchers.clear()
        self.tunnel.close()
        self._site.workers.close()
        self._site.polls.close()
        for extra in self._extras:
            extra.should_exit = True
        await asyncio.gather(super().shutdown(sockets), *self._extras.values())


def run(server: Server, network: Network) -> None:
    # What start-up made lives for ever; scanning it would only lengthen each collection.
    gc.freeze()
    # uvicorn raises the signal again once it has stopped, and SIGTERM would then skip closing the database and the bot.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([network.socket])
