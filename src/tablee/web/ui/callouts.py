"""What Obsidian adds to Markdown's blocks: callouts, task boxes, and the ids of blocks."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from tablee.names import fold

_CALLOUT = re.compile(r"\[!\s?(?P<type>[^\]|\n]{1,30})(?:\|[^\]\n]{0,80})?\](?P<fold>[+-]?)\s*")
_TASK = re.compile(r"\[(?P<state>[ xX/-])\] ")
_BLOCK_ID = re.compile(r"\s\^[a-zA-Z0-9-]+$")
_TONES = {
    "note": "note info todo abstract summary tldr",
    "tip": "tip hint important success check done astuce",
    "question": "question help faq",
    "warning": "warning caution attention",
    "danger": "danger error failure fail missing bug",
    "quote": "quote cite citation example exemple",
    "revealed": "revealed",
    "secret": "secret",
}
_TONE_OF = {type: tone for tone, types in _TONES.items() for type in types.split()}


def _first_words(tokens: list[Token], at: int) -> Token | None:
    """The text with which the block opened at `at` begins, if it begins with a paragraph."""
    if tokens[at + 1].type != "paragraph_open":
        return None
    first = next(iter(tokens[at + 2].children or ()), None)
    return first if first and first.type == "text" else None


def _callout(tokens: list[Token], at: int, name: Callable[[str], str]) -> list[Token]:
    """Turns the quote opened at `at` into a callout if it is one, and gives the tokens of its title."""
    first = _first_words(tokens, at)
    found = first and _CALLOUT.match(first.content)
    if not (first and found):
        return []
    quote, paragraph = tokens[at], tokens[at + 2]
    tone = _TONE_OF.get(fold(found["type"]))
    quote.attrs |= {"class": "callout", "data-tone": tone or "note"}
    if found["fold"]:
        quote.tag = "details"
        quote.attrs |= {"open": ""} if found["fold"] == "+" else {}
    first.content = first.content[found.end() :]
    words = paragraph.children or []
    end = next((index for index, word in enumerate(words) if "break" in word.type and not word.level), len(words))
    title, paragraph.children = words[:end], words[end + 1 :]
    untitled = len(title) == 1 and not first.content
    if untitled:
        first.content = name(tone) if tone else found["type"].strip().capitalize()
    if not paragraph.children:
        tokens[at + 1].hidden = tokens[at + 3].hidden = True
    tag = "summary" if found["fold"] else "p"
    opening = Token("title_open", tag, 1, attrs={"class": "title untitled" if untitled else "title"})
    return [opening, Token("inline", "", 0, children=title), Token("title_close", tag, -1)]


def _task(tokens: list[Token], at: int, name: Callable[[str], str]) -> None:
    first = _first_words(tokens, at)
    found = first and _TASK.match(first.content)
    if first and found:
        state = "done" if found["state"] in "xX" else "to_do"
        first.content = first.content[found.end() :]
        tokens[at].attrs["class"] = f"to-tick {state}"
        box = Token("box_open", "span", 1, attrs={"class": "tick-box", "role": "img", "aria-label": name(state)})
        tokens[at + 2].children = [box, Token("box_close", "span", -1), *(tokens[at + 2].children or [])]


def with_callouts(tokens: list[Token], name: Callable[[str], str]) -> list[Token]:
    """`name` gives the reader's word for a kind of callout, and for the state of a task."""
    kept: list[Token] = []
    quotes: list[Token] = []
    for at, token in enumerate(tokens):
        kept.append(token)
        if token.type == "blockquote_open":
            quotes.append(token)
            kept += _callout(tokens, at, name)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "list_item_open":
            _task(tokens, at, name)
        elif token.children and token.children[-1].type == "text":
            token.children[-1].content = _BLOCK_ID.sub("", token.children[-1].content)
    return kept
