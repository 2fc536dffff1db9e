"""Autocomplete. It offers only what the seat may see, and what is finally sent is checked all the same."""

import time
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import replace
from typing import Any

from discord.app_commands import Choice, Namespace

from tablee.discord.cards import headline
from tablee.discord.discord_game import Order, Payload, discord_game_of
from tablee.discord.interaction import PATIENCE, Exchange, Interaction
from tablee.discord.messages import OPTION, OPTIONS, Voice, clip, size
from tablee.discord.odds import chance_of
from tablee.discord.option_parser import Pick, chosen, completions, fitting
from tablee.discord.replies import RECENT
from tablee.engine.fields import describe
from tablee.engine.model import Reference
from tablee.errors import BadInput, TableeError
from tablee.table.acting.requests import request_named
from tablee.table.views.sight import Sight

Suggest = Callable[[Sight, Voice, str, Namespace], list[Choice[str]]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _autocomplete(suggest: Suggest) -> Autocomplete:
    async def callback(interaction: Interaction, typed: str) -> list[Choice[str]]:
        exchange = Exchange(interaction)
        try:
            return await exchange.hurriedly(lambda sight: suggest(sight, exchange.say, typed, interaction.namespace))
        except TableeError:
            return []

    return callback


def _choices(
    sight: Sight, say: Voice, typed: str, picks: Iterable[Pick], rolled: Callable[[str], Payload] | None = None
) -> list[Choice[str]]:
    """Each with its chance, for as long as there is time to work them out."""
    deadline, choices = time.monotonic() + PATIENCE / 2, []
    for pick in [pick for pick in fitting(typed, picks) if size(pick.value) <= OPTION][:OPTIONS]:
        chance = chance_of(sight, rolled(pick.value), say.language) if rolled and time.monotonic() < deadline else ""
        words = " · ".join(say.plain(each) for each in (pick.label, *pick.facts) if each != "")
        choices.append(Choice(name=clip(words, OPTION - 12) + (f" · {chance}" if chance else ""), value=pick.value))
    return choices


def _order(given: Namespace) -> Order:
    """While an option is being typed, Discord may send any of them as text."""
    modifier, difficulty = (each if isinstance(each, int) else None for each in (given.modifier, given.difficulty))
    return Order(given.character or "", given.using or "", given.target or "", modifier or 0, difficulty)


def action_picks(sight: Sight) -> list[Pick]:
    return [Pick(name, kind.label()) for name, kind in sight.requests.items()]


def undoable(sight: Sight) -> list[Pick]:
    """The latest first."""
    cards = (card for card in sight.cards(RECENT) if card.may_undo)
    return [Pick(str(card.root), headline(card)[0], (*headline(card)[1:], f"#{card.root}")) for card in cards]


@_autocomplete
def characters(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    return _choices(sight, say, typed, discord_game_of(sight).characters())


@_autocomplete
def trials(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    game, order = discord_game_of(sight), _order(given)
    try:
        picks = game.trials(game.actor(order.character))
    except BadInput:
        # Discord asks for this before the character, so offer anyone's names, without their figures.
        anyone = (game.actor(each.value) for each in game.characters()[:1])
        return _choices(sight, say, typed, (replace(it, facts=()) for each in anyone for it in game.trials(each)))
    return _choices(sight, say, typed, picks, lambda value: game.test(replace(order, what=value)))


@_autocomplete
def targets(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    game, order = discord_game_of(sight), _order(given)
    try:
        picks = game.targets(order)
    except BadInput:
        return _choices(sight, say, typed, (Pick(each.id, each.name) for each in game.cast.values()))
    return _choices(sight, say, typed, picks, lambda value: game.attack(replace(order, target=value)))


@_autocomplete
def means(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    game, order = discord_game_of(sight), _order(given)
    picks = game.means(game.actor(order.character))
    rolled = (lambda value: game.attack(replace(order, what=value))) if order.target else None
    return _choices(sight, say, typed, picks, rolled)


@_autocomplete
def actions(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    return _choices(sight, say, typed, action_picks(sight))


@_autocomplete
def entries(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    return _choices(sight, say, typed, undoable(sight))


def things_of(sight: Sight, kind: str, *, controlled: bool = False) -> list[Pick]:
    return [Pick(id, name) for id, name in sight.choices(Reference(kind, controlled))]


def things(kind: str, *, controlled: bool = False) -> Autocomplete:
    return _autocomplete(
        lambda sight, say, typed, _: _choices(sight, say, typed, things_of(sight, kind, controlled=controlled))
    )


@_autocomplete
def seats(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
    """After a comma, the next one."""
    earlier, comma, last = typed.rpartition(",")
    others = (Pick(id, name) for id, name in sight.seats.items() if id != sight.seat)
    lists = (f"{earlier}{comma} {say.plain(pick.label)}".strip() for pick in fitting(last, others))
    return [Choice(name=each, value=each) for each in lists if size(each) <= OPTION][:OPTIONS]


def options_of(command: str) -> Autocomplete:
    def suggest(sight: Sight, say: Voice, typed: str, given: Namespace) -> list[Choice[str]]:
        if command == "action":
            name = chosen(given.action or "", action_picks(sight))
        else:
            name = discord_game_of(sight).attack(_order(given))["action"] if command == "attack" else command
        fields = describe(request_named(name, sight.game, sight.seat))
        texts = dict.fromkeys(completions(typed, fields, sight, say.language))
        return [Choice(name=text, value=text) for text in texts if size(text) <= OPTION][:OPTIONS]

    return _autocomplete(suggest)
