"""An action as an embed: its verdict, then how it came about."""

import discord

from tablee.discord.messages import Section, Voice, embeds, literal
from tablee.engine.notes import Note, Role, Tone, note_text
from tablee.locales import Message, Text, msg, number
from tablee.table.views.sight import Card

COLOURS = {Tone.GREAT: 0xE0A800, Tone.GOOD: 0x2E9E5B, Tone.NEUTRAL: 0x5B6EE1, Tone.BAD: 0xD1552F, Tone.AWFUL: 0x9B1C31}
GREY = 0x808080


def _line(say: Voice, note: Note) -> str:
    # The working of plain dice already spells their faces out.
    faces = " ".join(f"`{number(die.face)}`" for die in note.dice) if isinstance(note.text, Message) else ""
    icon = "🎲 " if note.dice else ""
    return f"{icon}{faces} {literal(note_text(note, say.language))}".replace("  ", " ").strip()


def _badges(card: Card) -> list[Text]:
    badges: dict[Text, object] = {
        card.speaker.by: card.speaker.by and card.speaker.by != card.author,
        msg("web.card.undone"): card.undone,
        msg("web.card.waiting", name=card.waiting_for or ""): card.waiting_for,
        card.privacy or "": card.privacy,
        msg("web.card.revealed"): card.revealed,
        msg("table.field.real_dice"): card.real_dice,
    }
    return [card.author, *(badge for badge, holds in badges.items() if holds)]


def headline(card: Card) -> tuple[Text, ...]:
    """What was tried and how it went, for a list."""
    return tuple(note.text for note in (card.of(Role.TITLE) or list(card.notes))[:1] + card.of(Role.VERDICT)[-1:])


def card_embed(say: Voice, card: Card) -> discord.Embed:
    verdict, titles = card.of(Role.VERDICT)[-1:], card.of(Role.TITLE)
    heads = [note.text for note in verdict + titles] or [card.author]
    lines = [f"**{say(text)}**" for text in heads[1:]]
    lines += (_line(say, note) for note in card.notes if note.role in (Role.SPEECH, Role.DETAIL))
    sections = (
        Section(msg(f"discord.card.{role}"), [_line(say, note) for note in card.of(role)])
        for role in (Role.CHANGE, Role.REMINDER)
    )
    title = f"~~{say(heads[0])}~~" if card.undone else say(heads[0])
    colour = GREY if card.undone else COLOURS[verdict[0].tone if verdict else Tone.NEUTRAL]
    return embeds(say, title, lines, sections, colour=colour, footer=_badges(card))[0]
