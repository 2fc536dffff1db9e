"""One interaction, from its acknowledgement to its reply.

Every reply is private, which is settled before anything is read. What is public reaches the channel by the relay.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar

import discord

from tablee.discord.cards import COLOURS
from tablee.discord.controls import Press, Verb
from tablee.discord.discord_game import Payload
from tablee.discord.messages import Control, OutgoingMessage, Voice, embeds, notice
from tablee.discord.odds import action_odds, dice_odds
from tablee.discord.relay import OUTAGES
from tablee.discord.replies import Replies
from tablee.discord.resources import Resources
from tablee.engine.documents import GM
from tablee.engine.notes import Tone
from tablee.errors import BadInput, Conflict, Refusal, TableeError
from tablee.locales import Message, msg
from tablee.table.acting.requests import request_named
from tablee.table.acting.undo import UndoBlocked
from tablee.table.channel.broadcast import Broadcast
from tablee.table.channel.doorway import Doorway, Visitor
from tablee.table.session import Session
from tablee.table.views.sight import Sight

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[Any]

PATIENCE = 2.0
"""Seconds, for what must be read before the first answer. Discord waits three."""
_STALE = ("discord.error.stale", "table.error.stale_answer")

_log = logging.getLogger("tablee")


@dataclass(frozen=True)
class Deed:
    """An action that a member means to send."""

    payload: Payload
    target: str = ""
    key: str = ""
    """By default, the interaction's."""


class AnsweringBot(Protocol):
    """What an exchange needs of the client that received it."""

    resources: Resources
    doorway: Doorway
    broadcast: Broadcast

    def keep(self, interaction: int, member: str, deed: Deed) -> None: ...

    def kept(self, interaction: int, member: str) -> Deed: ...

    async def hasten(self, channel: str) -> Message | None: ...


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot: AnsweringBot = interaction.client
        self.say = Voice("fr" if interaction.locale is discord.Locale.french else "en")
        user, channel = interaction.user, getattr(interaction.channel, "name", None) or ""
        self.visitor = Visitor(str(user.id), user.display_name, str(interaction.channel_id), channel)
        # A button on a private message gives way to what it leads to.
        self._in_place = bool(interaction.message and interaction.message.flags.ephemeral)

    async def session(self) -> Session:
        return await asyncio.to_thread(self.bot.doorway.session, self.visitor)

    async def read(self, reading: Callable[[Sight], T]) -> T:
        """Off the event loop, which must stay free to acknowledge."""

        def look() -> T:
            with self.bot.doorway.session(self.visitor).look() as sight:
                return reading(sight)

        return await asyncio.to_thread(look)

    def refusal(self, error: TableeError) -> OutgoingMessage:
        return notice(self.say, error.message, colour=COLOURS[Tone.BAD])

    async def answer(self, work: Callable[[], Awaitable[list[OutgoingMessage]]]) -> None:
        """Acknowledge, do the work, and reply. Discord accepts one acknowledgement, so a duplicate stops there."""
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=not self._in_place)
        except OUTAGES:
            return
        replacing = True
        try:
            self.bot.resources.rate.spend(self.visitor.member)
            messages = await work()
        except TableeError as error:
            messages, replacing = [self.refusal(error)], not self._in_place or error.key in _STALE
        except Exception:
            _log.exception("Discord")
            messages, replacing = [self.refusal(TableeError("web.error.internal"))], not self._in_place
        try:
            if replacing and messages:
                first = messages.pop(0)
                await self.interaction.edit_original_response(
                    embed=first.embed, view=first.view(), attachments=first.files()
                )
            elif replacing:
                await self.interaction.delete_original_response()
            for message in messages:
                await self.interaction.followup.send(
                    embed=message.embed, view=message.view(), files=message.files(), ephemeral=True
                )
        except OUTAGES as error:
            self.bot.resources.report(msg("discord.trouble.reply", cause=str(error)[:200]))

    async def refuse_at_once(self, error: TableeError) -> None:
        with suppress(*OUTAGES):
            await self.interaction.response.send_message(embed=self.refusal(error).embed, ephemeral=True)

    def _again(self, table: str, label: str, deed: Deed) -> Control:
        """A button that sends a deed, once however often it is pressed."""
        self.bot.keep(
            self.interaction.id, self.visitor.member, replace(deed, key=f"discord again {self.interaction.id}")
        )
        return Control(str(Press(table, Verb.AGAIN, self.interaction.id)), self.say.plain(msg(label)), primary=True)

    async def act(self, deed: Deed) -> list[OutgoingMessage]:
        """Send an action, and give what the channel will not show of it."""
        session = await self.session()
        before = await self.read(lambda sight: {each.document for each in Replies(sight, self.say).decisions})
        try:
            seq = await asyncio.to_thread(session.act, deed.payload, deed.key or f"discord {self.interaction.id}")
        except (Refusal, UndoBlocked) as error:
            if session.seat != GM or deed.payload.get("force"):
                raise
            blocked = isinstance(error, UndoBlocked)
            extra = {"including": list(error.including)} if isinstance(error, UndoBlocked) else {"force": True}
            label = "discord.button.undo_all" if blocked else "discord.button.overrule"
            insist = self._again(session.table, label, replace(deed, payload=deed.payload | extra))
            return [replace(self.refusal(error), controls=(insist,))]
        trouble = await self.bot.hasten(self.visitor.channel)
        # The action may have taken the member's own link away, so it is not looked up again.
        return await asyncio.to_thread(self._outcome, session, seq, deed.target, before, trouble)

    def _outcome(
        self, session: Session, seq: int, target: str, before: set[str], trouble: Message | None
    ) -> list[OutgoingMessage]:
        with session.look() as sight:
            replies, card = Replies(sight, self.say, target), sight.card(seq)
            asked = (each for each in sight.questions if (each.root, each.seat) == (card.root, sight.seat))
            messages = replies.waiting(asked, (each for each in replies.decisions if each.document not in before))
        if not card.notes:
            messages = messages or [notice(self.say, msg("discord.done"))]
        elif not self.bot.broadcast.has_told(session.table, card):
            messages.insert(0, replies.card(card))
        return messages + ([notice(self.say, trouble, colour=COLOURS[Tone.BAD])] if trouble else [])

    async def dice_odds(self, expression: str) -> OutgoingMessage:
        work = partial(dice_odds, expression, self.say.language)
        title, lines = await self.bot.resources.workers.run(self.visitor.channel, work)
        return OutgoingMessage(embeds(self.say, title, lines, colour=COLOURS[Tone.NEUTRAL])[0])

    async def weigh(self, deed: Deed) -> list[OutgoingMessage]:
        """A deed's odds, and a button to go ahead."""
        if deed.payload.get("dice"):
            raise BadInput("discord.error.dice_and_odds")
        table, kind = await self.read(lambda it: (it.id, request_named(deed.payload["action"], it.game, it.seat)))
        if kind.action == "roll":
            embed = (await self.dice_odds(str(deed.payload.get("expression", "")))).embed
        else:
            embed = await self.read(lambda sight: action_odds(self.say, sight, deed.payload, kind.label()))
        return [OutgoingMessage(embed, (self._again(table, "discord.button.roll", deed),))]

    async def do(self, meaning: Callable[[Sight], Deed], *, odds: bool = False) -> None:
        async def work() -> list[OutgoingMessage]:
            deed = await self.read(meaning)
            return await (self.weigh(deed) if odds else self.act(deed))

        await self.answer(work)

    async def show(self, messages: Callable[[Replies], list[OutgoingMessage]]) -> None:
        await self.answer(lambda: self.read(lambda sight: messages(Replies(sight, self.say))))

    async def hurriedly(self, reading: Callable[[Sight], T]) -> T:
        self.bot.resources.rate.spend(self.visitor.member)
        try:
            return await asyncio.wait_for(self.read(reading), PATIENCE)
        except TimeoutError:
            raise Conflict("discord.error.busy") from None
