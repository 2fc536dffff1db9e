"""The slash commands. Their names and descriptions, in both languages, are in the messages."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands

from tablee.discord import suggestions
from tablee.discord.discord_game import Order, Payload, discord_game_of
from tablee.discord.handouts import scene_message
from tablee.discord.interaction import Deed, Exchange, Interaction
from tablee.discord.maps import map_messages
from tablee.discord.messages import OutgoingMessage, notice
from tablee.discord.option_parser import chosen, read_options
from tablee.discord.replies import RECENT, Replies
from tablee.engine.documents import GM
from tablee.engine.fields import describe
from tablee.engine.model import SOMEONE
from tablee.errors import Conflict
from tablee.locales import msg, translate
from tablee.table.acting.requests import request_named
from tablee.table.views.sight import Sight

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, None]])

_DECLARED: dict[str, Callable[..., Any]] = {}


class French(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        key = string.extras.get("key")
        return translate(msg(key), "fr") if key and locale is discord.Locale.french else None


def _words(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(translate(msg(key), "en"), key=key)


def _command(name: str, **autocompletes: Any) -> Callable[[F], F]:
    def declare(callback: F) -> F:
        options = list(inspect.signature(callback).parameters)[1:]
        app_commands.rename(**{each: _words(f"discord.option.{each}") for each in options})(callback)
        app_commands.describe(**{each: _words(f"discord.about.option.{each}") for each in options})(callback)
        app_commands.autocomplete(**autocompletes)(callback)
        _DECLARED[name] = callback
        return callback

    return declare


def all_commands() -> list[app_commands.Command[Any, ..., None]]:
    return [
        app_commands.Command(
            name=_words(f"discord.command.{name}"), description=_words(f"discord.about.{name}"), callback=callback
        )
        for name, callback in _DECLARED.items()
    ]


def _completed(sight: Sight, payload: Payload, options: str, **switches: object) -> Payload:
    """With the free-text options, and the switches that are set. An action that cannot be secret refuses to be."""
    fields = describe(request_named(payload["action"], sight.game, sight.seat))
    chosen_switches = {
        name: value for name, value in switches.items() if value or (name, value) == ("real_dice", False)
    }
    return payload | read_options(options, fields) | chosen_switches


@_command("roll")
async def roll(
    interaction: Interaction,
    expression: str,
    secret: bool = False,
    blind: bool = False,
    dice: str = "",
    real_dice: bool | None = None,
) -> None:
    payload = {"action": "roll", "expression": expression}
    switches = {"secret": secret, "blind": blind, "dice": dice, "real_dice": real_dice}
    await Exchange(interaction).do(lambda sight: Deed(_completed(sight, payload, "", **switches)))


@_command("odds")
async def odds_of_dice(interaction: Interaction, expression: str) -> None:
    await Exchange(interaction).do(lambda _: Deed({"action": "roll", "expression": expression}), odds=True)


@_command("test", what=suggestions.trials, character=suggestions.characters, options=suggestions.options_of("test"))
async def make_test(
    interaction: Interaction,
    what: str,
    modifier: int = 0,
    difficulty: int | None = None,
    character: str = "",
    secret: bool = False,
    blind: bool = False,
    dice: str = "",
    real_dice: bool | None = None,
    odds: bool = False,
    options: str = "",
) -> None:
    order = Order(character, what, "", modifier, difficulty, secret or blind)
    switches = {"secret": secret, "blind": blind, "dice": dice, "real_dice": real_dice}
    await Exchange(interaction).do(
        lambda sight: Deed(_completed(sight, discord_game_of(sight).test(order), options, **switches)), odds=odds
    )


@_command(
    "attack",
    target=suggestions.targets,
    using=suggestions.means,
    character=suggestions.characters,
    options=suggestions.options_of("attack"),
)
async def attack(
    interaction: Interaction,
    target: str,
    using: str = "",
    modifier: int = 0,
    difficulty: int | None = None,
    character: str = "",
    dice: str = "",
    real_dice: bool | None = None,
    odds: bool = False,
    options: str = "",
) -> None:
    def meaning(sight: Sight) -> Deed:
        game, order = discord_game_of(sight), Order(character, using, target, modifier, difficulty)
        payload, picks = game.attack(order), game.targets(order)
        aimed = next((pick.value for pick in picks if pick.value == chosen(target, picks)), "")
        return Deed(_completed(sight, payload, options, dice=dice, real_dice=real_dice), aimed)

    await Exchange(interaction).do(meaning, odds=odds)


@_command("sheet", character=suggestions.characters)
async def sheet(interaction: Interaction, character: str = "") -> None:
    await Exchange(interaction).show(lambda replies: replies.sheet(character))


@_command("status")
async def status(interaction: Interaction) -> None:
    await Exchange(interaction).show(Replies.status)


@_command("next")
async def next_turn(interaction: Interaction) -> None:
    await Exchange(interaction).do(lambda sight: Deed(discord_game_of(sight).next()))


@_command("undo", entry=suggestions.entries)
async def undo(interaction: Interaction, entry: str = "") -> None:
    def meaning(sight: Sight) -> Deed:
        # Named here, so that "undo them all" cannot slip onto a later action.
        latest = (card.root for card in sight.cards(RECENT) if card.may_undo and card.action != "undo")
        return Deed({"action": "undo", "entry": entry.rpartition("#")[2].strip() or next(latest, None)})

    await Exchange(interaction).do(meaning)


@_command("action", action=suggestions.actions, options=suggestions.options_of("action"))
async def any_action(
    interaction: Interaction,
    action: str,
    options: str = "",
    secret: bool = False,
    dice: str = "",
    real_dice: bool | None = None,
    odds: bool = False,
) -> None:
    def meaning(sight: Sight) -> Deed:
        kind = request_named(chosen(action, suggestions.action_picks(sight)), sight.game, sight.seat)
        payload = _completed(sight, {"action": kind.action}, options, secret=secret, dice=dice, real_dice=real_dice)
        for field in describe(kind):
            mine = field.name == "character" and field.reference and field.reference.controlled
            if mine and field.required and field.name not in payload:
                payload[field.name] = discord_game_of(sight).actor("").id
        return Deed(payload)

    await Exchange(interaction).do(meaning, odds=odds)


def _seats(typed: str, sight: Sight) -> list[str]:
    """Between commas, unless it is all one name."""
    whole = chosen(typed, suggestions.things_of(sight, "seat"))
    return [whole] if whole in sight.seats else [name.strip() for name in typed.split(",") if name.strip()]


@_command("whisper", to=suggestions.seats, speaker=suggestions.things(SOMEONE, controlled=True))
async def whisper(interaction: Interaction, text: str, to: str = "", speaker: str = "") -> None:
    def meaning(sight: Sight) -> Deed:
        payload = {"action": "say", "text": text, "secret": True}
        return Deed(_completed(sight, payload, "", to=_seats(to, sight) if to.strip() else None, character=speaker))

    await Exchange(interaction).do(meaning)


@_command("say", speaker=suggestions.things(SOMEONE, controlled=True))
async def speak(interaction: Interaction, text: str, speaker: str = "") -> None:
    payload = {"action": "say", "text": text}
    await Exchange(interaction).do(lambda sight: Deed(_completed(sight, payload, "", character=speaker)))


@_command("scene", scene=suggestions.things("prepared_scene"))
async def open_scene(interaction: Interaction, scene: str = "", fight: bool = False) -> None:
    if scene.strip():
        await Exchange(interaction).do(lambda _: Deed({"action": "open_scene", "scene": scene, "fight": fight}))
    else:
        await Exchange(interaction).show(lambda replies: [scene_message(replies.sight, replies.say)])


@_command("draw", table=suggestions.things("random_table"))
async def draw(
    interaction: Interaction,
    table: str,
    secret: bool = False,
    dice: str = "",
    real_dice: bool | None = None,
    odds: bool = False,
) -> None:
    payload = {"action": "draw", "random_table": table}
    switches = {"secret": secret, "dice": dice, "real_dice": real_dice}
    await Exchange(interaction).do(lambda sight: Deed(_completed(sight, payload, "", **switches)), odds=odds)


@_command("show", page=suggestions.things("handout", controlled=True), to=suggestions.seats)
async def show_page(interaction: Interaction, page: str, to: str = "") -> None:
    def meaning(sight: Sight) -> Deed:
        return Deed({"action": "show_handout", "handout": page} | ({"to": _seats(to, sight)} if to.strip() else {}))

    await Exchange(interaction).do(meaning)


@_command("map")
async def show_map(interaction: Interaction) -> None:
    exchange = Exchange(interaction)
    await exchange.answer(lambda: map_messages(exchange))


async def _welcome(exchange: Exchange, key: str) -> list[OutgoingMessage]:
    trouble = await exchange.bot.hasten(exchange.visitor.channel)

    def messages(sight: Sight) -> list[OutgoingMessage]:
        replies = Replies(sight, exchange.say)
        said = notice(exchange.say, msg(key, table=sight.name, name=sight.my_name), trouble or "")
        return [said, *replies.waiting(sight.questions, replies.decisions)]

    return await exchange.read(messages)


@_command("bind")
async def bind(interaction: Interaction, code: str, language: Literal["fr", "en"] | None = None) -> None:
    exchange = Exchange(interaction)

    async def work() -> list[OutgoingMessage]:
        speaking = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
        needed = ("view_channel", speaking, "embed_links")
        if lacking := [right for right in needed if not getattr(interaction.app_permissions, right)]:
            raise Conflict("discord.error.permissions", rights=tuple(msg(f"discord.right.{each}") for each in lacking))
        await asyncio.to_thread(exchange.bot.doorway.bind, exchange.visitor, code, language or exchange.say.language)
        return await _welcome(exchange, "discord.bound")

    await exchange.answer(work)


@_command("join")
async def join(interaction: Interaction, code: str = "", name: str = "") -> None:
    exchange = Exchange(interaction)

    async def work() -> list[OutgoingMessage]:
        if code.strip():
            await asyncio.to_thread(exchange.bot.doorway.link, exchange.visitor, code)
        else:
            await asyncio.to_thread(exchange.bot.doorway.sit, exchange.visitor, name.strip() or exchange.visitor.name)
        return await _welcome(exchange, "discord.seated")

    await exchange.answer(work)


@_command("leave")
async def leave(interaction: Interaction) -> None:
    exchange = Exchange(interaction)

    async def work() -> list[OutgoingMessage]:
        session = await exchange.session()
        unbinding = session.own_seat == GM
        if unbinding:
            await asyncio.to_thread(exchange.bot.doorway.unbind, session)
        await asyncio.to_thread(exchange.bot.doorway.unlink, session, exchange.visitor.member)
        return [notice(exchange.say, msg("discord.unbound" if unbinding else "discord.unlinked"))]

    await exchange.answer(work)
