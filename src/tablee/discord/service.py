"""Keep one bot connected, among all the processes that serve a database."""

import asyncio
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from tablee.discord.bot import Bot, trusting_connector
from tablee.discord.resources import Resources
from tablee.errors import Unavailable
from tablee.locales import msg
from tablee.table.channel.doorway import LEASE_SECONDS, Doorway

RENEW_SECONDS = LEASE_SECONDS / 3
FIRST_PAUSE, LONGEST_PAUSE = 5, 900
GRACE_SECONDS = 20
"""Discord drops connections routinely; only one that stays down is an outage."""
_TICK = 0.25
_BAD_TOKEN = 4004


class Service:
    def __init__(self, resources: Resources, token: str) -> None:
        self._resources, self._token = resources, token
        self._name = secrets.token_hex(8)
        self._stop = threading.Event()
        self.state = self.bot_name = self.application = ""
        self._pause: float = FIRST_PAUSE

    @contextmanager
    def running(self) -> Iterator[None]:
        """On its own thread and event loop, so that nothing it meets can hold up the web table."""
        thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="tablee-discord", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            thread.join(RENEW_SECONDS)

    def _enter(self, state: str, **facts: str) -> None:
        """Each change is said once."""
        if state != self.state:
            self._resources.report(msg(state, **facts))
        self.state = state

    async def _lease(self, application: str = "", seconds: int = LEASE_SECONDS) -> bool:
        renewal = asyncio.to_thread(Doorway(self._resources.host).lease, self._name, application, seconds=seconds)
        with suppress(Unavailable, TimeoutError):
            return await asyncio.wait_for(renewal, LEASE_SECONDS / 2)
        return False

    async def _sleep(self, seconds: float) -> None:
        await asyncio.to_thread(self._stop.wait, seconds)

    async def _serve(self) -> None:
        while not self._stop.is_set():
            if not await self._lease():
                self._enter("discord.state.standby")
                await self._sleep(RENEW_SECONDS)
                continue
            try:
                await self._connect()
            except Exception as error:
                if isinstance(error, discord.LoginFailure) or getattr(error, "code", 0) == _BAD_TOKEN:
                    self._enter("discord.state.bad_token")
                    return
                untrusted = isinstance(error, aiohttp.ClientConnectorCertificateError)
                self._enter(
                    "discord.state.certificate" if untrusted else "discord.state.outage", cause=type(error).__name__
                )
            finally:
                await self._lease(seconds=0)
            await self._sleep(self._pause)
            self._pause = min(LONGEST_PAUSE, 2 * self._pause)

    async def _connect(self) -> None:
        """Until the service stops, the lease is lost, or discord.py gives up reconnecting, with its own back-off."""
        async with Bot(self._resources, trusting_connector()) as bot:
            connection = asyncio.create_task(bot.start(self._token))
            renewed = last_up = time.monotonic()
            known_as = ""
            try:
                while not self._stop.is_set() and not connection.done():
                    await asyncio.wait([connection], timeout=_TICK)
                    now, application = time.monotonic(), str(bot.application_id) if bot.connected else ""
                    if application:
                        last_up, self._pause = now, FIRST_PAUSE
                        self.bot_name, self.application = str(bot.user), application
                        self._enter("discord.state.connected", name=self.bot_name)
                    elif now - last_up > GRACE_SECONDS:
                        self._enter("discord.state.outage", cause=TimeoutError.__name__)
                    if application != known_as or now - renewed > RENEW_SECONDS:
                        renewed, known_as = now, application
                        if not await self._lease(application):
                            return
                if connection.done():
                    connection.result()
            finally:
                connection.cancel()
