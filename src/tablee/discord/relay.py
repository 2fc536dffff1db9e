"""Post each public action in its table's channel, once and in order, and redraw it when it changes.

It is the only thing that writes in a channel, and it is given only what an onlooker sees.
"""

import asyncio
import hashlib
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from tablee.discord.cards import card_embed
from tablee.discord.controls import Press, Verb
from tablee.discord.discord_game import discord_game_of
from tablee.discord.handouts import shown_handouts
from tablee.discord.messages import MESSAGE, Control, OutgoingMessage, Voice, clip
from tablee.locales import Message, msg
from tablee.table.channel.broadcast import Broadcast, Bulletin, News, Post
from tablee.table.channel.doorway import Binding

FIRST_PAUSE, LONGEST_PAUSE = 2, 300
OUTAGES = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNKNOWN_MESSAGE, _EMPTY_MESSAGE, _ARCHIVED, _LOCKED = 10_008, 50_006, 50_083, 160_005
_WITHDRAWN = "withdrawn"
"""In place of a post's digest: its words were taken back, and it is posted anew if they are restored."""
_GONE = "discord.trouble.deleted"


def _controls(say: Voice, news: News, bulletin: Bulletin) -> list[Control]:
    table, card, waiting = news.binding.table, bulletin.card, bulletin.waiting

    def control(label: Message, verb: Verb, subject: int, rank: int = 0, *, primary: bool = False) -> Control:
        return Control(str(Press(table, verb, subject, rank)), say.plain(label), primary)

    if card.action == "show_handout":
        shown = (page for entry, page in shown_handouts(news.sight) if entry == card.root)
        label = say.plain(msg("discord.button.open"))
        return [Control(str(Press(table, Verb.HANDOUT, card.root, target=page.id)), label, True) for page in shown]
    if card.action == "open_scene" and waiting is None and not card.undone:
        return [control(msg("discord.button.scene"), Verb.SCENE, card.root, primary=True)]
    if card.action == "show_map":
        return [control(msg("discord.button.map"), Verb.MAP, card.root, primary=True)]
    if waiting is None:
        undecided = bulletin.left & discord_game_of(news.sight).deciding
        return [control(msg("discord.button.decide"), Verb.SHOW, card.root, primary=True)] if undecided else []
    if waiting.dice:
        return [
            control(msg("discord.button.dice"), Verb.TYPE, waiting.question, primary=True),
            control(msg("web.question.roll_for_me"), Verb.ROLL, waiting.question),
        ]
    if not waiting.choices:
        return [control(msg("table.action.answer"), Verb.SHOW, card.root, primary=True)]
    choices = (control(label, Verb.PICK, waiting.question, rank) for rank, label in enumerate(waiting.choices))
    return [control(msg("discord.button.details"), Verb.SHOW, card.root, primary=True), *choices]


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _trouble(error: Exception) -> str:
    if getattr(error, "code", 0) in (_ARCHIVED, _LOCKED):
        return "discord.trouble.locked"
    # Without the right to embed, Discord may find the message empty.
    if isinstance(error, discord.Forbidden) or getattr(error, "code", 0) == _EMPTY_MESSAGE:
        return "discord.trouble.forbidden"
    return _GONE if isinstance(error, discord.NotFound) else "discord.trouble.outage"


class Relay:
    def __init__(self, client: discord.Client, broadcast: Broadcast, report: Callable[[Message], None]) -> None:
        self._client = client
        self._broadcast = broadcast
        self._report = report
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._pauses: dict[str, tuple[float, float]] = {}
        """For each channel in trouble: how long it was last left alone, and until when."""

    async def due(self) -> list[str]:
        """The channels that are behind their journal, and worth trying now."""
        return [
            binding.channel
            for binding in await asyncio.to_thread(self._broadcast.bindings)
            if binding.relayed < binding.latest
            and binding.trouble != _GONE
            and not self._turns[binding.channel].locked()
            and self._pauses.get(binding.channel, (0, 0))[1] <= time.monotonic()
        ]

    async def flush(self, channel: str) -> Message | None:
        """Send a channel its next entries. Gives what stood in the way, if anything."""
        async with self._turns[channel]:
            news = await asyncio.to_thread(self._broadcast.news, channel)
            if news is None:
                return None
            try:
                await self._send(news)
            except OUTAGES as error:
                return await self._pause(news.binding, _trouble(error))
            self._pauses.pop(channel, None)
            return None

    async def _pause(self, binding: Binding, trouble: str) -> Message:
        pause = min(LONGEST_PAUSE, 2 * self._pauses.get(binding.channel, (FIRST_PAUSE / 2, 0))[0])
        self._pauses[binding.channel] = pause, time.monotonic() + pause
        said = msg(trouble, channel=binding.name)
        if trouble != binding.trouble:
            self._report(said)
            await self._note(binding, trouble=trouble)
        return said

    async def _note(self, binding: Binding, post: Post | None = None, **progress: str | int) -> bool:
        return await asyncio.to_thread(self._broadcast.note, binding, post, **progress)

    async def _send(self, news: News) -> None:
        binding = news.binding
        say = Voice("fr" if binding.language == "fr" else "en")
        channel = self._client.get_partial_messageable(int(binding.channel))
        for bulletin in news.owed:
            if not await self._bring_up_to_date(channel, say, news, bulletin):
                return
        if news.skipped:
            await channel.send(say(msg("discord.skipped")))
            await self._note(binding, relayed=news.skipped)
        for bulletin in news.bulletins:
            if not await self._bring_up_to_date(channel, say, news, bulletin):
                return
        turn = say(discord_game_of(news.sight).turn()) if news.relayed == binding.latest else binding.turn
        if turn and turn != binding.turn:
            await channel.send(clip(f"▶ **{turn}**", MESSAGE), nonce=_digest(binding.table, news.relayed, turn))
        if (news.relayed, turn) != (binding.relayed, binding.turn):
            await self._note(binding, relayed=news.relayed, turn=turn, trouble="")

    async def _bring_up_to_date(
        self, channel: discord.PartialMessageable, say: Voice, news: News, bulletin: Bulletin
    ) -> bool:
        """Post, redraw or delete one card. False if the channel has been unbound meanwhile."""
        card, posted = bulletin.card, bulletin.post
        if card.notes and card.has_card:
            outgoing = OutgoingMessage(card_embed(say, card), tuple(_controls(say, news, bulletin)))
            digest = _digest(outgoing.embed.to_dict(), outgoing.controls)
            if posted and posted.digest == digest:
                return True
            message = await self._put(channel, news.binding, bulletin, outgoing)
            may_go_stale = bool(message and outgoing.controls and (bulletin.waiting or bulletin.left))
            post = Post(card.root, message, digest, may_go_stale)
        elif posted and not posted.message:
            return True
        else:
            if posted:
                await self._delete(channel, posted.message)
            post = Post(card.root, "", _WITHDRAWN, False)
        return await self._note(news.binding, post, relayed=bulletin.relayed, trouble="")

    async def _reopening(self, channel: discord.PartialMessageable, change: Callable[[], Awaitable[object]]) -> None:
        """Sending reopens an archived thread by itself; changing one of its messages does not."""
        try:
            await change()
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            thread = await self._client.fetch_channel(channel.id)
            assert isinstance(thread, discord.Thread)
            if thread.locked:
                raise
            await thread.edit(archived=False)
            await change()

    async def _delete(self, channel: discord.PartialMessageable, message: str) -> None:
        with suppress(discord.NotFound):
            await self._reopening(channel, channel.get_partial_message(int(message)).delete)

    async def _put(
        self, channel: discord.PartialMessageable, binding: Binding, bulletin: Bulletin, outgoing: OutgoingMessage
    ) -> str:
        """The message's id; empty if it is not in the channel, and never will be."""
        card, post = bulletin.card, bulletin.post
        try:
            if post is None or post.digest == _WITHDRAWN:
                # Discord drops a second message with the same nonce, should we stop before noting this one.
                # Its time is in it, since a restored journal uses the same numbers again.
                reposting = [bulletin.relayed] if post else []
                nonce = _digest(binding.table, binding.channel, card.root, card.at, *reposting)
                return str((await channel.send(embed=outgoing.embed, view=outgoing.view(), nonce=nonce)).id)
            if post.message:
                edit, mentions = channel.get_partial_message(int(post.message)).edit, self._client.allowed_mentions
                await self._reopening(
                    channel, lambda: edit(embed=outgoing.embed, view=outgoing.view(), allowed_mentions=mentions)
                )
            return post.message
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return ""
            if error.status != 400 or error.code in (_EMPTY_MESSAGE, _ARCHIVED, _LOCKED):
                raise
            # A server's filter may refuse one card, which must not hold up the rest, nor leave it out of date.
            self._report(msg("discord.trouble.refused", channel=binding.name, cause=error.text[:200]))
            if post and post.message:
                await self._delete(channel, post.message)
            return ""
