"""What the templates of texts and pages need worked out."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from tablee.engine.documents import GM, SeatId
from tablee.engine.written import Written
from tablee.locales import Language
from tablee.table.files.checks import MAX_PICTURE, MEGABYTE
from tablee.table.state.deputies import rights_of
from tablee.table.state.documents import kinds_of
from tablee.table.state.drafts import draft_of, holder_of_text
from tablee.table.state.handouts import Handout
from tablee.table.views.reader import ASIDE_MARK, Passage, Reading
from tablee.table.views.sight import Sight
from tablee.table.views.wiki import backlinks_of, draft_reading, reading_of
from tablee.web.ui.prose import html_of

__all__ = ["backlinks_of", "reading_of"]

MOST_MEGABYTES = MAX_PICTURE // MEGABYTE
MOST_BACKLINKS = 40

_MARK = ASIDE_MARK.format(r"(\d+)")
# A mark within a tag, as in a picture's description, is matched with that tag and drawn nowhere.
_MARKS = re.compile(f"<p>{_MARK}</p>|{_MARK}|<[^<>\x01]*+\x01[^<>]*+>")
_COMMENT_SIGNS = re.compile(r"\A(?:%%|<!--|\{>>)|(?:%%|-->|<<\})\Z")


def html(reading: Reading, sight: Sight, language: Language, aside: Callable[[Passage, Markup], str]) -> Markup:
    """`aside` draws each of the author's passages, around its content."""

    def content(passage: Passage) -> Markup:
        if passage.kind == "front_matter":
            return Markup.escape("\n".join(passage.text.strip().split("\n")[1:]).rstrip("-+.").strip())
        if passage.kind == "comment":
            return html_of(_COMMENT_SIGNS.sub("", passage.text), sight.id, language, inline=True)
        return html_of(passage.text.lstrip().replace("[!revealed]", "[!secret]", 1), sight.id, language)

    def drawn(found: re.Match[str]) -> str:
        if not (number := found[1] or found[2]):
            return re.sub(_MARK, "", found[0])
        passage = reading.asides[int(number)]
        block = str(aside(passage, content(passage)))
        return f"<p>{block}</p>" if found[1] and passage.kind == "comment" else block

    whole = html_of(reading.text, sight.id, language)
    return Markup(_MARKS.sub(drawn, whole)) if reading.asides else whole


@dataclass(frozen=True)
class Editing:
    """One text, in its editor."""

    source: Written
    text: str
    reading: Reading
    has_draft: bool
    is_read: bool


def editing(sight: Sight, id: str, field: str) -> Editing | None:
    """None if this seat may not write in it."""
    thing = sight.documents.get(id)
    source = holder_of_text(thing, field, sight.documents, kinds_of(sight.game).values()) if thing else None
    if source is None or source.holder != sight.seat or sight.borrowed:
        return None
    draft = draft_of(source.id, field, sight.documents)
    text = draft.text if draft else source.texts[field]
    reading = draft_reading(sight, source, field)
    return Editing(source, text, reading, draft is not None, source.is_read(field, sight.documents))


def may_reveal(sight: Sight, id: str, field: str) -> bool:
    source = sight.documents.get(id)
    if not isinstance(source, Written) or sight.borrowed:
        return False
    return source.holder == sight.seat and field in source.markdown_fields and source.is_public(field)


def possible_readers(sight: Sight, page: Handout) -> list[SeatId]:
    """The GM is offered only to a player. A second GM reads what the first does."""
    others = (seat for seat in sight.seats if seat not in (page.owner, sight.seat))
    return [seat for seat in others if seat == GM or rights_of(seat) != GM]
