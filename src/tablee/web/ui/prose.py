"""Markdown as HTML. Tags stay text, and the only pictures are the table's own."""

import json
import re
from functools import lru_cache
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from tablee.engine.written import PICTURE_IN_TEXT
from tablee.locales import Language, msg, translate
from tablee.names import fold
from tablee.table.views import markdown
from tablee.web.ui.callouts import with_callouts

_NEW_TAB = {"target": "_blank", "rel": "noopener noreferrer"}


def unbroken(sentence: str) -> str:
    """French punctuation stays on the line of its word."""
    return re.sub(r" (?=[:;?!»])|(?<=«) ", "\u00a0", sentence)


def _linked(address: str, content: Token, label: str) -> list[Token]:
    named = {"aria-label": label} if label else {}
    opening = Token("link_open", "a", 1, attrs={"href": address, **_NEW_TAB, **named})
    return [opening, content, Token("link_close", "a", -1)]


def _lead(link: Token) -> None:
    """Gives a link what a script needs to follow it, if it leads to something at the table."""
    scheme, _, rest = str(link.attrs["href"]).partition(":")
    value, _, heading = map(unquote, rest.partition("#"))
    if scheme == "thing":
        link.attrs = {"href": f"#thing-{value}", "class": "wikilink", "data-thing": value}
        link.attrs |= {"data-heading": fold(heading)} if heading else {}
    elif scheme == "missing" and value:
        link.attrs = {"href": "#", "class": "wikilink missing", "data-missing": value}
    elif scheme == "missing":
        link.tag, link.attrs = "span", {"class": "wikilink missing"}
    elif scheme == "roll":
        roll = json.dumps({"action": "roll", "expression": value})
        link.tag = "button"
        link.attrs = {"type": "button", "class": "dice-link", "data-send": roll, "data-takes": "secret blind real_dice"}
    else:
        link.attrs |= _NEW_TAB


def _inline(tokens: list[Token], table: str, language: Language) -> list[Token]:
    """Our picture links to itself, to be enlarged. Any other becomes a link, so the page asks nothing elsewhere."""
    kept: list[Token] = []
    link = None
    for token in tokens:
        if token.type == "image":
            address = str(token.attrs["src"])
            if ours := PICTURE_IN_TEXT.fullmatch(address):
                token.attrs["src"] = address = f"/api/v1/tables/{table}/pictures/{ours[1]}"
                # Markdown has no width, so it comes as the picture's title.
                if width := re.fullmatch("([0-9]{1,4})px", str(token.attrs.get("title", ""))):
                    del token.attrs["title"]
                    token.attrs["width"] = width[1]
            shown = token if ours else Token("text", "", 0, content=token.content or address)
            label = "" if token.content else translate(msg("web.handouts.picture"), language)
            kept += [shown] if link or not (token.content or ours) else _linked(address, shown, label)
            continue
        if token.type == "text":
            token.content = unbroken(token.content)
        elif token.type == "link_open":
            _lead(link := token)
        elif token.type == "link_close" and link:
            token.tag, link = link.tag, None
        kept.append(token)
    return kept


@lru_cache(maxsize=128)
def html_of(text: str, table: str, language: Language, *, inline: bool = False) -> Markup:
    """The text of a `Reading`. `inline`, its paragraphs are lines, so that it can stand within one."""
    tokens = with_callouts(markdown.parse(text), lambda word: translate(msg(f"web.callout.{word}"), language))
    for at, token in enumerate(tokens):
        if token.type.startswith("heading"):
            # Below the page's name, which is an h2.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        if token.type == "heading_open":
            token.attrs["data-anchor"] = fold("".join(word.content for word in tokens[at + 1].children or ()))
        if style := token.attrs.pop("style", None):
            # A column's alignment: the content security policy forbids inline styles.
            token.attrs["class"] = str(style).removeprefix("text-align:")
        if token.children:
            token.children = _inline(token.children, table, language)
    if inline:
        lines = (markdown.html_of([token]).strip() for token in tokens if token.content)
        return Markup("<br>".join(lines))
    return Markup(markdown.html_of(tokens))
