"""Open the tunnel, watch it, and close it."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import closing
from enum import StrEnum
from pathlib import Path

from tablee.errors import Unavailable
from tablee.web.server.network import Network
from tablee.web.sharing import cloudflared

OPENING_SECONDS = 45
POLL_SECONDS = 0.5
MISSES_TOLERATED = 3
"""One slow answer is no outage."""


class State(StrEnum):
    CLOSED = "closed"
    OPENING = "opening"
    OPEN = "open"
    FAILED = "failed"
    """It never opened."""
    INTERRUPTED = "interrupted"
    """It may come back by itself, at the same address."""
    LOST = "lost"
    """Opening it again would give another address, so that is left to the host."""
    PERMANENT = "permanent"
    """Another program holds it, such as Tailscale."""


class Tunnel:
    """Used from the event loop only."""

    def __init__(self, network: Network, folder: Path, listen: Callable[[], int]) -> None:
        """`listen` gives the port of the second listener."""
        self._network, self._folder, self._listen = network, folder, listen
        self._keeper: asyncio.Task[None] | None = None
        self.state = State.PERMANENT if network.outside_url else State.CLOSED
        self.watchers: list[Callable[[State], None]] = []

    def open(self) -> None:
        if self.state in (State.OPENING, State.OPEN, State.PERMANENT):
            return
        program = cloudflared.find(self._folder)
        if program is None:
            raise Unavailable("web.error.no_cloudflared")
        port = self._listen()
        self._stop()
        self._keeper = asyncio.create_task(self._keep(program, port))
        self._enter(State.OPENING)

    def close(self) -> None:
        if self.state is not State.PERMANENT:
            self._stop()
            self._enter(State.CLOSED)

    def _stop(self) -> None:
        self._network.outside_url = None
        if self._keeper:
            self._keeper.cancel()

    def _enter(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            for watcher in self.watchers:
                watcher(state)

    async def _keep(self, program: Path, port: int) -> None:
        try:
            with closing(cloudflared.QuickTunnel(program, port, self._folder)) as child:
                await self._follow(child)
        except OSError as error:
            logging.getLogger("tablee").warning("cloudflared: %s", error)
        self._network.outside_url = None
        self._enter(State.FAILED if self.state is State.OPENING else State.LOST)

    async def _follow(self, child: cloudflared.QuickTunnel) -> None:
        deadline, misses = time.monotonic() + OPENING_SECONDS, 0
        while child.is_running and (self.state is not State.OPENING or time.monotonic() < deadline):
            if address := await asyncio.to_thread(child.address):
                self._network.outside_url, misses = address, 0
                self._enter(State.OPEN)
            elif self.state is State.OPEN and (misses := misses + 1) > MISSES_TOLERATED:
                self._enter(State.INTERRUPTED)
            await asyncio.sleep(POLL_SECONDS)
