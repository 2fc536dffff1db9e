"""Texts and their links, for whoever holds a `Sight`."""

import re

from tablee.engine.wikilinks import without_links
from tablee.engine.written import Written
from tablee.names import name_key
from tablee.table.state.handouts import Handout
from tablee.table.state.links import full_name, last_step, names_of
from tablee.table.views import markdown
from tablee.table.views.reader import Mention, Reading
from tablee.table.views.sight import Sight

_CALLOUT_MARK = re.compile(r"^\[![^\]\n]{1,100}\][+-]? *", re.MULTILINE)


def _reading(sight: Sight, id: str, field: str) -> Reading:
    return sight.reader.reading(id, field)


def _draft(sight: Sight, source: Written, field: str) -> Reading:
    return sight.reader.draft(source, field)


def _backlinks(sight: Sight, id: str) -> tuple[Mention, ...]:
    return sight.reader.backlinks(id)


def reading_of(sight: Sight, id: str, field: str = "text") -> Reading:
    return sight.result_of(_reading, id, field)


def draft_reading(sight: Sight, source: Written, field: str) -> Reading:
    """This seat's draft of a text or, if it has none, the text."""
    return sight.result_of(_draft, source, field)


def backlinks_of(sight: Sight, id: str) -> tuple[Mention, ...]:
    return sight.result_of(_backlinks, id)


def plain_words(text: str) -> str:
    """Markdown without its markup, a paragraph at a time. It cuts no aside."""
    blocks = (block.children or [block] for block in markdown.parse(without_links(text)) if block.content)
    words = ("".join("\n" if "break" in part.type else part.content for part in block) for block in blocks)
    return _CALLOUT_MARK.sub("", "\n\n".join(filter(None, words)))


def words_of(sight: Sight, id: str, field: str = "text") -> str:
    """A text as this seat reads it, in plain words. Its author's has the asides."""
    document = sight.documents.get(id)
    return plain_words(document.texts.get(field, "")) if isinstance(document, Written) else ""


def pages_named(sight: Sight, typed: str, *, with_folders: bool = False) -> list[Handout]:
    """Those that this seat reads and that bear a name or, `with_folders`, a path such as `Acte 1/Le port`."""
    named = sight.documents.having(names_of, last_step(name_key(typed)) if with_folders else name_key(typed))
    pages = [each for each in named if isinstance(each, Handout)]
    if with_folders:
        return [
            page
            for page in pages
            if name_key(full_name(sight.documents, page)).strip("/") == name_key(typed).strip("/")
        ]
    return pages
