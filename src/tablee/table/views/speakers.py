"""Who an entry is from and for, as one seat is told."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tablee.engine.documents import GM, SeatId
from tablee.engine.notes import Note, Role
from tablee.locales import Message, Text, msg
from tablee.table.state.journal import Entry
from tablee.table.views.projection import hears

_THE_GM = ("name", msg("table.the_gm"))


class Part(NamedTuple):
    """Someone to speak as."""

    id: str
    name: str
    veiled: bool


class Speaker(NamedTuple):
    name: Text
    by: Text = ""
    """The player behind a character's voice, or the second GM behind what the GM does."""
    to: tuple[Text, ...] = ()
    reply_to: tuple[SeatId, ...] = ()
    """The others in the conversation, unless this seat is the one who spoke."""
    veiled: bool = False
    """For the GM: some players read "a voice" instead."""


def speaker_of(entry: Entry, seat: SeatId, names: Mapping[SeatId, Text]) -> Speaker:
    """To a seat that does not know of a character, the GM speaks as "a voice", and a player as themselves."""
    sender = entry.signed or names[entry.sender]
    name: Text = sender
    by: Text = "" if any(note.role is Role.SPEECH for note in entry.notes) else entry.signed
    if entry.voice and hears(entry.voice.known_to, seat):
        name, by = entry.voice.name, entry.signed if entry.sender == GM else sender
    elif entry.voice and entry.sender == GM:
        name, by = msg("table.a_voice"), entry.signed
    others = (each for each in dict.fromkeys((entry.sender, *entry.to)) if each != seat and each in names)
    reply_to = () if seat == entry.sender else tuple(others)
    veiled = seat == entry.sender == GM and entry.voice is not None and entry.voice.known_to is not None
    return Speaker(name, by, tuple(names[each] for each in entry.to), reply_to, veiled)


def named_in(note: Note, entry: Entry) -> Note:
    """With the second GM's name in place of "the GM", if it was they who acted."""
    if not (entry.signed and isinstance(note.text, Message) and _THE_GM in note.text.args):
        return note
    return replace(note, text=msg(note.text.key, **dict(note.text.args) | {"name": entry.signed}))
