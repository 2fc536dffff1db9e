"""A simulated Discord server, played through the bot's real command tree."""

import asyncio
import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import simcord

from tablee.app import GAMES
from tablee.discord.bot import POLL_SECONDS, Bot
from tablee.discord.resources import Resources
from tablee.locales import translate
from tablee.table.channel.doorway import Doorway
from tablee.web.server.limits import RateLimit
from tests.support import Seated


class Threads:
    """In place of the worker processes, which the simulator could not wait for. The job travels as it would."""

    async def run(self, queue, job):
        return pickle.loads(pickle.dumps(await asyncio.to_thread(pickle.loads(pickle.dumps(job)))))


def _spaced(words):
    return words.replace("\u00a0", " ")


def controls(message):
    return [control for row in message.components for control in row.children]


def labels(message):
    """Of its buttons, and of its menus' lines."""
    return [_spaced(each.label) for control in controls(message) for each in getattr(control, "options", [control])]


def text(*messages):
    parts = []
    for message in messages:
        parts.append(message.content)
        for embed in message.embeds:
            parts += [embed.title, embed.description, *(f"{it.name}\n{it.value}" for it in embed.fields)]
            parts.append(embed.footer.text)
        parts += (f"[{label}]" for label in labels(message))
    return _spaced("\n".join(filter(None, parts)))


class Reply:
    """What one member was answered. It is always private."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self.messages = [each.message for each in (result.response, *result.followups) if each]
        assert all(message.flags.ephemeral for message in self.messages)
        self.text = text(*self.messages)


class Member:
    def __init__(self, server, name):
        self.server, self.locale = server, "en-US"
        self.actor = server.guild.add_member(server.env.create_user(name))

    def _do(self, gesture):
        self.server.locale = self.locale
        return self.server.run(gesture)

    def slash(self, command, /, channel=None, **options):
        return Reply(self._do(self.actor.slash(channel or self.server.channel, command, **options)))

    def suggestions(self, command, option, typed="", /, **filled):
        choices = self._do(self.actor.autocomplete(self.server.channel, command, option, typed, **filled))
        return {_spaced(each["name"]): each["value"] for each in choices}

    def press(self, label, on=None):
        """The button or the line of a menu that starts so, by default in the latest message that has one."""
        seen = [on] if on else reversed(self.server.channel.history(viewer=self.actor))
        for message in seen:
            for control in controls(message):
                for each in getattr(control, "options", [control]):
                    if not _spaced(each.label).startswith(label):
                        continue
                    if each is control:
                        return Reply(self._do(self.actor.click(message, custom_id=control.custom_id)))
                    return Reply(self._do(self.actor.select(message, [each.value], custom_id=control.custom_id)))
        raise AssertionError(f"nothing to press for {label!r}")

    def fill(self, form, values):
        return Reply(self._do(self.actor.submit_modal(form.result, values)))

    @property
    def web(self):
        """The same seat, from the web."""
        table, doorway = self.server.table, self.server.doorway
        (link,) = (it for it in doorway.ties(doorway.host.session(table)).members if it.member == str(self.actor.id))
        return Seated(doorway.host.session(table, link.seat), None)


class Server:
    """One guild, with the bot in it. Time stands still, except in `wait`."""

    def __init__(self, host):
        self.host, self.doorway = host, Doorway(host)
        self.reports, self.locale, self.last_interaction = [], "en-US", None
        self.rate = RateLimit(clock=lambda: 0)
        self._exits = ExitStack()
        # Playwright leaves an event loop running on the main thread.
        self._thread = self._exits.enter_context(ThreadPoolExecutor(1))
        self._runner = asyncio.Runner()

    def run(self, work):
        return self._thread.submit(self._runner.run, work).result()

    def _bot(self):
        return Bot(Resources(self.host, Threads(), self.rate, lambda said: self.reports.append(translate(said, "en"))))

    async def _start(self):
        started, self._ending = asyncio.Future(), asyncio.Event()

        async def simulate():
            async with simcord.run(self._bot(), settle_timeout=120) as env:
                started.set_result(env)
                await self._ending.wait()

        self._simulation = asyncio.create_task(simulate())
        return await next(asyncio.as_completed([started, self._simulation]))

    async def _stop(self):
        self._ending.set()
        await self._simulation

    def __enter__(self):
        self._exits.callback(lambda: self._thread.submit(self._runner.close).result())
        self.env = self.run(self._start())
        self._exits.callback(lambda: self.run(self._stop()))
        emit = self.env.backend.emit

        def localised(event, payload, *others, **options):
            # The simulator's members all read English.
            if event == "INTERACTION_CREATE":
                self.last_interaction = payload = copy.deepcopy(payload) | {"locale": self.locale}
            emit(event, payload, *others, **options)

        self.env.backend.emit = localised
        self.guild = self.arrange(self.env.create_guild)
        self.channel = self.arrange(lambda: self.guild.create_text_channel("friday"))
        self.gm, self.ana, self.bob = map(self.member, ("Gaëlle", "Ana", "Bob"))
        return self

    def __exit__(self, *exception):
        self._exits.close()

    def arrange(self, change):
        """Change something on Discord's side."""

        async def settled():
            result = change()
            await self.env.settle()
            return result

        return self.run(settled())

    def member(self, name):
        return self.arrange(lambda: Member(self, name))

    def thread(self):
        """One in the channel."""
        made = self.arrange(lambda: self.env.backend.create_thread(self.channel.id, "fight", self.gm.actor.id))
        return type(self.channel)(self.env, self.guild, made)

    def open(self, game, *, demo=False, language="en", **settings):
        """A table bound to the channel, with Ana and Bob seated."""
        self.links = self.host.create("Friday", GAMES[game], settings, demo=language if demo else None)
        self.table = self.links.table
        for member in (self.gm, self.ana, self.bob):
            member.locale = {"en": "en-US", "fr": "fr"}[language]
        self.gm.slash("bind", code=self.doorway.code(self.host.session(self.table)))
        self.ana.slash("join")
        self.bob.slash("join")
        return self

    def wait(self, seconds=POLL_SECONDS):
        self.run(self.env.advance_time(seconds))

    def restart(self):
        self.run(self.env.restart_bot(self._bot()))

    def deliver_again(self):
        self.arrange(lambda: self.env.backend.emit("INTERACTION_CREATE", self.last_interaction))

    @property
    def posts(self):
        """What everyone in the channel sees."""
        return self.channel.history()

    @property
    def text(self):
        return text(*self.posts)

    @property
    def card(self):
        return [message for message in self.posts if message.embeds][-1]
