"""A handout's Markdown as HTML. Tags stay text, and the only pictures are the table's own."""

import re
from functools import lru_cache

from markdown_it.token import Token
from markupsafe import Markup

from tablee.table.state.handouts import PICTURE_IN_TEXT
from tablee.table.views import markdown

_NEW_TAB = {"target": "_blank", "rel": "noopener noreferrer"}


def unbroken(sentence: str) -> str:
    """French punctuation stays on the line of its word."""
    return re.sub(r" (?=[:;?!»])|(?<=«) ", "\u00a0", sentence)


def _linked(address: str, content: Token) -> list[Token]:
    return [Token("link_open", "a", 1, attrs={"href": address, **_NEW_TAB}), content, Token("link_close", "a", -1)]


def _inline(tokens: list[Token], table: str) -> list[Token]:
    """Our picture links to itself, to be enlarged. Any other becomes a link, so the page asks nothing elsewhere."""
    kept, in_link = [], False
    for token in tokens:
        if token.type == "image":
            address = str(token.attrs["src"])
            if ours := PICTURE_IN_TEXT.fullmatch(address):
                token.attrs["src"] = address = f"/api/v1/tables/{table}/pictures/{ours[1]}"
            shown = token if ours else Token("text", "", 0, content=token.content or address)
            kept += [shown] if in_link or not (token.content or ours) else _linked(address, shown)
            continue
        if token.type == "text":
            token.content = unbroken(token.content)
        if token.tag == "a":
            in_link = token.nesting == 1
            token.attrs |= _NEW_TAB if in_link else {}
        kept.append(token)
    return kept


@lru_cache(maxsize=128)
def prose(text: str, table: str) -> Markup:
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            # Below the handout's name, which is an h2.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        if style := token.attrs.pop("style", None):
            # A column's alignment: the content security policy forbids inline styles.
            token.attrs["class"] = str(style).removeprefix("text-align:")
        if token.children:
            token.children = _inline(token.children, table)
    return Markup(markdown.html_of(tokens))
