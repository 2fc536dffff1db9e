"""What the bot sends, cut to Discord's limits, which discord.py does not check."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

import discord

from tablee.locales import Language, Text, msg, translate

TITLE, DESCRIPTION, FIELD, FIELDS, EMBED = 256, 4_096, 1_024, 25, 6_000
MESSAGE, LABEL, CUSTOM_ID, OPTION, OPTIONS, ROWS = 2_000, 80, 100, 100, 25, 5
MOST_BUTTONS = 10
"""More would fill a phone's screen, so they become menus."""
PICTURE = "picture.jpg"
_FOOTER = 400

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=/|\w+:)")
_LIST_MARK = re.compile(r"^([^\S\n]*\d*)([-+.])(?=\s)", re.MULTILINE)


def literal(text: str) -> str:
    """Text that formats nothing, links nowhere and names nobody."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)).replace("@", "@\u200b")


def size(text: str) -> int:
    """Discord may count an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * max(0, most - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"


@dataclass(frozen=True)
class Voice:
    """Writes in one reader's language."""

    language: Language

    def plain(self, text: int | Text) -> str:
        """For buttons, menus and footers, where Discord reads no markup."""
        return translate(msg("table.words", items=(text,)), self.language)

    def __call__(self, *texts: int | Text) -> str:
        return " · ".join(literal(self.plain(text)) for text in texts if text != "")

    def row(self, name: Text, *facts: int | Text) -> str:
        return f"**{self(name)}** {self(*facts)}".rstrip()


@dataclass(frozen=True)
class Section:
    heading: Text
    lines: Sequence[str]
    """Markup: users' words in it have been through `literal`."""
    inline: bool = False


@dataclass(frozen=True)
class Control:
    """A button, or a line of a menu."""

    id: str
    label: str
    primary: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class OutgoingMessage:
    embed: discord.Embed
    controls: tuple[Control, ...] = ()
    picture: bytes = b""
    """A JPEG, which the embed shows as `attachment://` and `PICTURE`."""

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(self.picture), PICTURE)] if self.picture else []

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        # Discord refuses a message in which two controls share an id.
        controls = {each.id: each for each in self.controls}.values()
        if len(controls) <= MOST_BUTTONS:
            for each in controls:
                style = discord.ButtonStyle.primary if each.primary else discord.ButtonStyle.secondary
                label = clip(each.label, LABEL)
                view.add_item(discord.ui.Button(label=label, custom_id=each.id, style=style, disabled=each.disabled))
        else:
            usable = [each for each in controls if not each.disabled][: OPTIONS * ROWS]
            for start in range(0, len(usable), OPTIONS):
                page = usable[start : start + OPTIONS]
                options = [discord.SelectOption(label=clip(each.label, OPTION), value=each.id) for each in page]
                hint = clip(" · ".join(each.label for each in page), OPTION)
                view.add_item(discord.ui.Select(custom_id=f"menu {start}", options=options, placeholder=hint))
        # A control's id says all that it does, so discord.py need remember nothing, and a restart loses nothing.
        view.stop()
        return view


def _blocks(lines: Iterable[str]) -> list[str]:
    blocks: list[str] = []
    for line in (clip(line, FIELD) for line in lines if line):
        if blocks and size(blocks[-1]) + size(line) < FIELD:
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(line)
    return blocks


def embeds(
    say: Voice,
    title: str,
    lines: Iterable[str] = (),
    sections: Iterable[Section] = (),
    *,
    colour: int | None = None,
    footer: Iterable[Text] = (),
    most: int = 1,
) -> list[discord.Embed]:
    """At most that many, each for a message of its own. The last one says so if something was left out."""
    fields = [
        (clip(say(section.heading), TITLE) if index == 0 else "\u200b", block, section.inline)
        for section in sections
        for index, block in enumerate(_blocks(section.lines))
    ]
    title, text = clip(title, TITLE), "\n".join(filter(None, lines))
    whole_room = EMBED - _FOOTER - size(title)
    # The text leaves up to half of the room to the fields.
    description = clip(
        text, min(DESCRIPTION, max(whole_room // 2, whole_room - sum(size(a + b) for a, b, _ in fields)))
    )
    pages = [discord.Embed(title=title, description=description, colour=colour)]
    room, cut = whole_room - size(description), description != text
    for name, value, inline in fields:
        if size(name + value) > room or len(pages[-1].fields) == FIELDS:
            if len(pages) == most:
                cut = True
                break
            pages.append(discord.Embed(title=title, colour=colour))
            room = whole_room
        pages[-1].add_field(name=name, value=value, inline=inline)
        room -= size(name + value)
    said = [msg("discord.cut"), *footer] if cut else list(footer)
    if said:
        pages[-1].set_footer(text=clip(" · ".join(map(say.plain, said)), _FOOTER))
    return pages


def notice(say: Voice, *texts: Text, colour: int | None = None, controls: Iterable[Control] = ()) -> OutgoingMessage:
    return OutgoingMessage(embeds(say, "", map(say, texts), colour=colour)[0], tuple(controls))
