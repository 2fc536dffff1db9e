"""Buttons, menus and the forms that they open."""

from contextlib import suppress
from typing import Any

import discord

from tablee.dice import die_name
from tablee.discord.controls import Press, Verb
from tablee.discord.discord_game import Step
from tablee.discord.handouts import handout_message, scene_message
from tablee.discord.interaction import Deed, Exchange
from tablee.discord.maps import map_messages
from tablee.discord.messages import OPTION, OutgoingMessage, Voice, clip
from tablee.discord.option_parser import assemble, field_path, values_of
from tablee.discord.relay import OUTAGES
from tablee.discord.replies import Replies, fingerprint
from tablee.engine.fields import Field, describe
from tablee.errors import Conflict, Forbidden, TableeError
from tablee.locales import msg
from tablee.table.acting.commands import Answer
from tablee.table.acting.requests import request_named
from tablee.table.views.sight import Asked, Sight

_FORM_LABEL = 45


def _check_table(sight: Sight, press: Press) -> None:
    """A channel keeps the buttons of the tables that it served before."""
    if sight.id != press.table:
        raise Conflict("discord.error.stale")


def _asked(sight: Sight, press: Press) -> Asked:
    for asked in sight.questions:
        if asked.question == press.subject:
            return asked
    card = sight.card(press.subject)
    if card.notes and card.waiting_for and card.seq == press.subject:
        raise Forbidden("discord.error.not_yours", name=card.waiting_for)
    raise Conflict("discord.error.stale")


def _step(sight: Sight, say: Voice, press: Press) -> tuple[Step, tuple[Field, ...]]:
    for decision in Replies(sight, say, press.target).decisions:
        for step in decision.steps:
            if fingerprint(step) == press.subject:
                return step, describe(request_named(step.payload["action"], sight.game, sight.seat))
    raise Conflict("discord.error.stale")


def _form(sight: Sight, say: Voice, press: Press) -> tuple[str, list[tuple[str, str, str]]]:
    """Its title; each blank's name, label and hint."""
    _check_table(sight, press)
    if press.verb is Verb.FILL:
        step, fields = _step(sight, say, press)
        blanks = ((name, field_path(name, fields)[0][-1]) for name in step.blanks)
        return say.plain(step.label), [
            (name, say.plain(field.label), ", ".join(say.plain(pick.label) for pick in values_of(field, sight)))
            for name, field in blanks
        ]
    asked = _asked(sight, press)
    if amount := asked.amount:
        label = msg("discord.form.amount", low=amount.low, high=amount.high)
        return say.plain(asked.text), [("amount", say.plain(label), say.plain(asked.text))]
    label = msg("discord.form.dice", count=asked.count, sides=die_name(asked.sides))
    return say.plain(asked.text), [("dice", say.plain(label), say.plain(msg("discord.form.spaces")))]


async def _open_form(exchange: Exchange, press: Press) -> None:
    """A form must be the first answer, so this one reading comes before the acknowledgement."""
    try:
        title, blanks = await exchange.hurriedly(lambda sight: _form(sight, exchange.say, press))
    except TableeError as error:
        await exchange.refuse_at_once(error)
        return
    form = discord.ui.Modal(title=clip(title, _FORM_LABEL), custom_id=str(press))
    for name, label, hint in blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, placeholder=clip(hint, OPTION) or None, required=len(blanks) == 1
        )
        form.add_item(discord.ui.Label(text=clip(label, _FORM_LABEL), component=box))
    form.stop()
    with suppress(*OUTAGES):
        await exchange.interaction.response.send_modal(form)


def _deed(sight: Sight, say: Voice, press: Press, written: list[tuple[str, str]]) -> Deed:
    if press.verb in (Verb.STEP, Verb.FILL):
        step, fields = _step(sight, say, press)
        return Deed(step.payload | assemble(written, fields), press.target)
    if press.verb is Verb.REVEAL:
        return Deed({"action": "reveal", "entry": press.subject})
    asked = _asked(sight, press)
    payload = {"action": "close" if press.verb is Verb.CLOSE else "answer", "question": asked.question}
    if press.verb is Verb.PICK:
        payload["choice"] = next((each.key for rank, each in enumerate(asked.offers) if rank == press.rank), "")
    elif press.verb is Verb.TYPE:
        # A blank must not pass for "roll for me".
        payload |= assemble(written, describe(Answer)) or {"dice": []}
    return Deed(payload, press.target)


def _shown(sight: Sight, say: Voice, press: Press) -> list[OutgoingMessage]:
    replies, card = Replies(sight, say), sight.card(press.subject)
    if press.verb is Verb.READ and card.notes:
        return [replies.card(card)]
    questions = [asked for asked in sight.questions if asked.root == card.root]
    if card.notes and card.waiting_for and not questions:
        raise Forbidden("discord.error.not_yours", name=card.waiting_for)
    decisions = [] if questions else [each for each in replies.decisions if each.document]
    if messages := replies.waiting(questions, decisions):
        return messages
    raise Conflict("discord.error.nothing_for_you")


async def pressed(exchange: Exchange) -> None:
    data: dict[str, Any] = dict(exchange.interaction.data or {})
    submitted = exchange.interaction.type is discord.InteractionType.modal_submit
    try:
        press = Press.read((data.get("values") or [data["custom_id"]])[0])
    except TableeError as error:
        await exchange.refuse_at_once(error)
        return
    if press.verb in (Verb.TYPE, Verb.FILL) and not submitted:
        await _open_form(exchange, press)
        return
    boxes = (row["component"] for row in data.get("components", ()))
    written = [(box["custom_id"], box["value"]) for box in boxes if (box.get("value") or "").strip()]

    async def work() -> list[OutgoingMessage]:
        await exchange.read(lambda sight: _check_table(sight, press))
        if press.verb in (Verb.SHOW, Verb.READ):
            return await exchange.read(lambda sight: _shown(sight, exchange.say, press))
        if press.verb is Verb.HANDOUT:
            return [await exchange.read(lambda sight: handout_message(sight, exchange.say, press.target))]
        if press.verb is Verb.SCENE:
            return [await exchange.read(lambda sight: scene_message(sight, exchange.say))]
        if press.verb is Verb.MAP:
            return await map_messages(exchange)
        if press.verb is Verb.AGAIN:
            return await exchange.act(exchange.bot.kept(press.subject, exchange.visitor.member))
        return await exchange.act(await exchange.read(lambda sight: _deed(sight, exchange.say, press, written)))

    await exchange.answer(work)
