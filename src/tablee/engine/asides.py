"""The parts of a pasted note that its editor hides from readers. They are for its author alone."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from tablee.engine.model import Model, derived
from tablee.engine.notes import Note
from tablee.locales import Message

M = TypeVar("M", bound=Model)

_SECRET_CALLOUTS = "secrets?|mj|gm|dm|md|spoilers?|hidden|cach[ée]e?"

# Each pattern fails within its line or takes the rest of the text, so that a scan is linear.
_COMMENT = r"(?s:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{>>.*?(?:<<\}|\Z))"
CODE = "|".join(
    (
        r"\\`",
        r"^[ ]{0,3}```[^`\n]*+\n(?s:.*?)^[ ]{0,3}```",
        r"^[ ]{0,3}~~~[^\n]*+\n(?s:.*?)^[ ]{0,3}~~~",
        r"``(?:[^`\n]|`(?!`))++``",
        r"`[^`\n]*+`",
    )
)
_SECRET_MARK = rf"\[![^\S\n]?(?:{_SECRET_CALLOUTS})[^\S\n]?(?:\|[^\]\n]{{0,80}})?\]"
_IN_BRACKETS = r"[^\[\]|\n%<]|%(?!%)"
_ASIDES = (
    r"(?P<front_matter>\A\s*+(?P<rule>---|\+\+\+)[^\S\n]*+\n"
    # Without its closing line, only a first `key:` tells it from a text that starts with a rule.
    r"(?:(?s:.*?)^(?:(?P=rule)|\.\.\.)[^\S\n]*+$|[\w-]++(?::|[ ]=)(?s:.*)))",
    _COMMENT,
    # A callout runs to the next empty line, as any quote does.
    rf"(?P<secret>^[ \t\xa0>*+0-9.)-]*?>[^\S\n]*+{_SECRET_MARK}(?s:{_COMMENT}|.)*?(?=\n[^\S\n]*+\n|\Z))",
    # A link's definition that leads nowhere, such as `[//]: # (comment)`.
    rf"^[ ]{{0,3}}\[[^\[\]\n%<]*+\]:[^\S\n]*+(?:#|<>)(?!\S)(?:{_COMMENT}|.)*",
    # Of `![[file]]`, an editor draws the file and never its name. In `[[page|words]]`, only the words are drawn.
    rf"(?P<target>!\[\[(?:{_IN_BRACKETS}|\|)*+\]\](?!\()|(?<=\[\[)(?:{_IN_BRACKETS})*+\|(?=[^\[\]\n]*+\]\]))",
)
_HIDDEN_TAG = (
    r"<(?P<tag>script|style|template|[a-z][a-z0-9]{0,20}(?=\s[^<>]{0,500}?"
    r"(?:(?<=\s)hidden\b|display\s?:\s?none|visibility\s?:\s?hidden|class=[^<>=]{0,100}?\b(?:secret|gm-only)\b)))\b"
)
_FLAGS = re.MULTILINE | re.IGNORECASE
_NEXT = re.compile(f"(?P<code>{CODE})|{'|'.join(_ASIDES)}|{_HIDDEN_TAG}", _FLAGS)
# Every aside holds one of these, and few other texts do.
_CLUE = re.compile(r"%%|<[!a-zA-Z]|\{>>|\[!|\]:|\[\[|---|\+\+\+")


def _end_of_element(text: str, tag: str, start: int) -> int:
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*+>", _FLAGS).finditer(text, start):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    return len(text)


class Aside(NamedTuple):
    start: int
    end: int
    kind: str
    """`front_matter`, `secret`, `comment`, or the `target` of a link."""


def find_asides(text: str) -> list[Aside]:
    """An aside that is never closed hides the rest. In code, its signs are text."""
    if not _CLUE.search(text):
        return []
    asides, at = [], 0
    while found := _NEXT.search(text, at):
        at = _end_of_element(text, found["tag"], found.end()) if found["tag"] else found.end()
        if not found["code"]:
            kind = next((kind for kind in ("front_matter", "secret", "target") if found[kind]), "comment")
            asides.append(Aside(found.start(), at, kind))
    return asides


def asides_in(text: str) -> list[str]:
    return [text[start:end].strip() for start, end, _ in find_asides(text)]


def passages_in(text: str) -> Iterator[tuple[str | None, str]]:
    """The whole text in order, each piece with the kind of aside that it is, if any. Links are left whole."""
    at = 0
    for start, end, kind in find_asides(text):
        if kind != "target":
            yield None, text[at:start]
            yield kind, text[start:end]
            at = end
    yield None, text[at:]


def revealed(secret: str) -> str:
    """A secret callout, as one that everybody reads."""
    return re.sub(_SECRET_MARK + "[+-]?", "[!revealed]", secret, count=1, flags=_FLAGS)


def without_asides(text: str, keeping: Container[str] = ()) -> str:
    """Nothing is left to show where one stood: no doubled space, and no empty line."""
    spans = [(start, end) for start, end, _ in find_asides(text) if text[start:end].strip() not in keeping]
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
