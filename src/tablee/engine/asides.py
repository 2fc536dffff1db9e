"""The parts of a pasted note that its editor hides from readers. They are for its author alone."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

from tablee.engine.model import Model, derived
from tablee.engine.notes import Note
from tablee.locales import Message

M = TypeVar("M", bound=Model)

_SECRET_CALLOUTS = "secrets?|mj|gm|dm|md|spoilers?|hidden|cach[ée]e?"

# Each pattern fails within its line or takes the rest of the text, so that a scan is linear.
_COMMENT = r"(?s:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{>>.*?(?:<<\}|\Z))"
_CODE = (
    r"\\`",
    r"^[ ]{0,3}```[^`\n]*+\n(?s:.*?)^[ ]{0,3}```",
    r"`[^`\n]*+`",
)
_ASIDES = (
    r"\A\s*+(?P<rule>---|\+\+\+)[^\S\n]*+\n(?s:.*?)^(?:(?P=rule)|\.\.\.)[^\S\n]*+$",
    _COMMENT,
    # A callout runs to the next empty line, as any quote does.
    rf"^[ \t\xa0>*+-]*?>[^\S\n]*+\[![^\S\n]?(?:{_SECRET_CALLOUTS})[^\S\n]?(?:\|[^\]\n]{{0,80}})?\]"
    rf"(?s:{_COMMENT}|.)*?(?=\n[^\S\n]*+\n|\Z)",
    # A link's definition that leads nowhere, such as `[//]: # (comment)`.
    rf"^[ ]{{0,3}}\[[^\[\]\n%<]*+\]:[^\S\n]*+(?:#|<>)(?!\S)(?:{_COMMENT}|.)*",
    # Of `![[file]]`, an editor draws the file and never its name.
    r"!\[\[[^\[\]\n%<]*+\]\](?!\()",
    # In `[[page|words]]`, only the words are drawn.
    r"(?<=\[\[)[^\[\]|\n%<]*+\|(?=[^\[\]\n]*+\]\])",
)
_HIDDEN_TAG = (
    r"<(?P<tag>script|style|template|[a-z][a-z0-9]{0,20}(?=\s[^<>]{0,500}?"
    r"(?:(?<=\s)hidden\b|display\s?:\s?none|visibility\s?:\s?hidden|class=[^<>=]{0,100}?\b(?:secret|gm-only)\b)))\b"
)
_FLAGS = re.MULTILINE | re.IGNORECASE
_NEXT = re.compile(f"(?P<code>{'|'.join(_CODE)})|{'|'.join(_ASIDES)}|{_HIDDEN_TAG}", _FLAGS)
# Every aside holds one of these, and few other texts do.
_CLUE = re.compile(r"%%|<[!a-zA-Z]|\{>>|\[!|\]:|\[\[|---|\+\+\+")


def _end_of_element(text: str, tag: str, start: int) -> int:
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*+>", _FLAGS).finditer(text, start):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    return len(text)


def _spans(text: str) -> list[tuple[int, int]]:
    """An aside that is never closed hides the rest. In code, its signs are text."""
    if not _CLUE.search(text):
        return []
    spans, at = [], 0
    while found := _NEXT.search(text, at):
        at = _end_of_element(text, found["tag"], found.end()) if found["tag"] else found.end()
        if not found["code"]:
            spans.append((found.start(), at))
    return spans


def asides_in(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in _spans(text)]


def without_asides(text: str, keeping: Container[str] = ()) -> str:
    """Nothing is left to show where one stood: no doubled space, and no empty line."""
    spans = [(start, end) for start, end in _spans(text) if text[start:end].strip() not in keeping]
    if not spans:
        return text
    starts, ends = zip(*spans, strict=True)
    pieces = (text[start:end] for start, end in zip((0, *ends), (*starts, None), strict=True))
    kept, gap = [], ""
    for piece in pieces:
        words = piece.strip()
        gap = _wider(gap, piece[: len(piece) - len(piece.lstrip())])
        if words:
            kept += [gap, words]
            gap = piece[len(piece.rstrip()) :]
    return "".join(kept).strip()


def _wider(before: str, after: str) -> str:
    """Of the blanks on each side of an aside, those that stay: the more line ends, and what follows' own indent."""
    if "\n" in after:
        return "\n" * max(before.count("\n"), after.count("\n")) + after.rpartition("\n")[2]
    return before or after


def _cut(value: Any, keeping: Container[str] = ()) -> Any:
    """The very same object if it holds no aside."""
    if isinstance(value, str):
        return without_asides(value, keeping)
    if isinstance(value, tuple):
        items = tuple(_cut(item, keeping) for item in value)
        return value if items == value else items
    if isinstance(value, Message):
        args = _cut(value.args, keeping)
        return value if args is value.args else Message(value.key, args)
    if isinstance(value, Model):
        changes = {name: cut for name, old in value.__dict__.items() if (cut := _cut(old, keeping)) is not old}
        return value.model_copy(update=changes) if changes else value
    return value


@derived
def _if_cut(model: Model) -> Model | None:
    return _cut(model) if _CLUE.search(model.model_dump_json()) else None


def for_readers(document: M) -> M:
    """With the asides cut from each of its texts."""
    return cast("M", _if_cut(document) or document)


def _all_asides(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from asides_in(value)
    elif isinstance(value, tuple | Model):
        for item in value if isinstance(value, tuple) else value.__dict__.values():
            yield from _all_asides(item)


def part_from_asides(document: M, since: Model | None) -> tuple[M, list[str]]:
    """The document without the asides that it has gained `since` an earlier state, and those asides."""
    if for_readers(document) is document:
        return document, []
    older = set(_all_asides(since))
    return _cut(document, older), [each for each in _all_asides(document) if each not in older]


def note_for_readers(note: Note) -> Note:
    text = _cut(note.text)
    return note if text is note.text else replace(note, text=text)
