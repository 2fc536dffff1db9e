"""The client: its commands, its buttons, and the relay's rounds."""

import asyncio
import logging
import ssl
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp
import certifi
import discord
from discord import app_commands
from discord.ext import tasks

from tablee.discord.buttons import pressed
from tablee.discord.commands import French, all_commands
from tablee.discord.interaction import Deed, Exchange, Interaction
from tablee.discord.relay import Relay
from tablee.discord.resources import Resources
from tablee.errors import Conflict
from tablee.locales import Message
from tablee.table.channel.broadcast import Broadcast
from tablee.table.channel.doorway import Doorway

T = TypeVar("T")

POLL_SECONDS = 0.5
FLUSH_PATIENCE = 1.5
KEPT_DEEDS = 1_000

_log = logging.getLogger("tablee")


def trusting_connector() -> aiohttp.TCPConnector:
    """With certifi's root certificates besides the system's, of which python.org's Python for macOS has none."""
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    return aiohttp.TCPConnector(ssl=trust, limit=0)


class Bot(discord.Client):
    """The `AnsweringBot` of every exchange."""

    def __init__(self, resources: Resources, connector: aiohttp.BaseConnector | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
        )
        self.resources = resources
        self.doorway, self.broadcast = Doorway(resources.host), Broadcast(resources.host)
        self.relay = Relay(self, self.broadcast, resources.report)
        self.connected = False
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in all_commands():
            self.tree.add_command(command)
        self._kept: dict[tuple[int, str], Deed] = {}
        self._flushing: set[asyncio.Task[Message | None]] = set()
        self._fault = ""

    async def setup_hook(self) -> None:
        await self.tree.set_translator(French())
        await self.tree.sync()
        self._rounds.start()

    async def close(self) -> None:
        self._rounds.cancel()
        for task in self._flushing:
            task.cancel()
        await super().close()

    async def on_connect(self) -> None:
        self.connected = True

    async def on_resumed(self) -> None:
        self.connected = True

    async def on_disconnect(self) -> None:
        self.connected = False

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await pressed(Exchange(interaction))

    def keep(self, interaction: int, member: str, deed: Deed) -> None:
        """Too long for a button's id, and only wanted for a moment: a restart forgets it."""
        self._kept[interaction, member] = deed
        if len(self._kept) > KEPT_DEEDS:
            del self._kept[next(iter(self._kept))]

    def kept(self, interaction: int, member: str) -> Deed:
        if (interaction, member) not in self._kept:
            raise Conflict("discord.error.forgotten")
        return self._kept[interaction, member]

    @tasks.loop(seconds=POLL_SECONDS)
    async def _rounds(self) -> None:
        """Each channel has its own task, so that one that Discord slows down holds up no other."""
        for channel in await self._whatever_happens(self.relay.due()) or ():
            self._flush(channel)

    def _flush(self, channel: str) -> asyncio.Task[Message | None]:
        task = asyncio.create_task(self._whatever_happens(self.relay.flush(channel)))
        self._flushing.add(task)
        task.add_done_callback(self._flushing.discard)
        return task

    async def hasten(self, channel: str) -> Message | None:
        """Flush a channel now, and give what stood in the way. A slow one goes on alone, so that no reply waits."""
        flushing = self._flush(channel)
        await asyncio.wait([flushing], timeout=FLUSH_PATIENCE)
        return flushing.result() if flushing.done() else None

    async def _whatever_happens(self, work: Coroutine[Any, Any, T]) -> T | None:
        try:
            return await work
        except Exception as error:
            # The same fault would come back twice a second.
            if repr(error) != self._fault:
                _log.exception("Discord")
            self._fault = repr(error)
            return None
