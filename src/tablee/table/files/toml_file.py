"""Read TOML one `[[heading]]` at a time, so that a long file needs no more memory than its largest part."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import tomli

from tablee.errors import BadInput
from tablee.table.files.checks import MEGABYTE

LARGEST_PART = 2 * MEGABYTE
MOST_SIGNS = 100_000
"""In one part: its strings, comments and punctuation."""
MOST_TABLES = 20_000
"""Of those signs, the dots and brackets. Each can open a table, which costs the parser a kilobyte."""
MOST_PARTS = 20_000
MOST_DOTS = 16
"""In one key. The parser's memory grows with their square."""

# Text copied from a page, or typed on a French keyboard, has no-break spaces.
_NO_BREAK_SPACE = "\u00a0|\u202f".encode()
_TOKEN = re.compile(
    rb"(?P<heading>(?<![^\r\n])(?=(?:[ \t]|%b){0,200}\[\[[^.\[\]\r\n]{1,200}\]\]))" % _NO_BREAK_SPACE
    + rb'|(?P<text>"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    + rb"|'''(?:[^']++|'(?!''))*+'{0,5}"
    + rb'|"(?:[^"\\\r\n]++|\\.?)*+"?'
    + rb"|'[^'\r\n]*+'?"
    + rb"|#[^\r\n]*+)"
    + rb"|(?P<space>%b)|(?P<dot>\.)|(?P<bracket>\[)|[=,{]" % _NO_BREAK_SPACE,
    re.DOTALL,
)


def _with_plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _part_at(data: bytes, start: int, line: int) -> tuple[bytes, int]:
    """Up to the next heading, and where that is. No-break spaces become plain ones, except between quotes."""
    end, dots, tables = len(data), 0, 0
    pieces, copied = [], start
    for signs, token in enumerate(_TOKEN.finditer(data, start, start + LARGEST_PART)):
        if signs > MOST_SIGNS or tables > MOST_TABLES:
            limit = MOST_SIGNS if signs > MOST_SIGNS else MOST_TABLES
            raise BadInput("table.file.too_many_values", line=line, limit=limit)
        match token.lastgroup:
            case "heading" if token.start() > start:
                end = token.start()
                break
            case "space":
                pieces.append(data[copied : token.start()])
                copied = token.end()
            case "dot":
                dots, tables = dots + 1, tables + 1
            case "bracket":
                dots, tables = 0, tables + 1
            case None:
                dots = 0
        if dots > MOST_DOTS:
            above = _with_plain_line_ends(data[start : token.start()])
            raise BadInput("table.file.too_deep", line=line + above.count(b"\n"))
    if end - start > LARGEST_PART:
        raise BadInput("table.file.part_too_large", line=line, limit=LARGEST_PART // MEGABYTE)
    return _with_plain_line_ends(b" ".join([*pieces, data[copied:end]])), end


def _parsed(part: bytes, line: int, *, last: bool) -> dict[str, Any]:
    try:
        # A NUL is UTF-16 without its mark, which would otherwise pass for UTF-8.
        return tomli.loads(part.replace(b"\0", b"\xff").decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        cut_short = error.reason == "unexpected end of data"
        key = "table.file.truncated" if cut_short else "table.file.encoding"
        raise BadInput(key, line=line + part.count(b"\n", 0, error.start)) from None
    except tomli.TOMLDecodeError as error:
        key = "table.file.truncated" if last and error.pos >= len(error.doc) else "table.file.toml"
        if error.doc.startswith("```", error.pos):
            key = "table.file.fence"
        raise BadInput(key, line=line + error.lineno - 1) from None
    except RecursionError:
        raise BadInput("table.file.too_deep", line=line) from None
    except ValueError:
        # A whole number of thousands of digits.
        raise BadInput("table.file.toml", line=line) from None


def parts_of(data: bytes) -> Iterator[dict[str, Any]]:
    """What comes before the first `[[heading]]`, then each with all that is under it."""
    start, line = 0, 1
    for number in count():
        if number > MOST_PARTS:
            raise BadInput("table.file.too_many_things", limit=MOST_PARTS)
        part, start = _part_at(data, start, line)
        yield _parsed(part, line, last=start == len(data))
        if start == len(data):
            return
        line += part.count(b"\n")
