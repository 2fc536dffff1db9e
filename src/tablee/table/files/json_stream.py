"""A JSON file of any size, read one bounded piece at a time. The standard library parses each piece."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from tablee.errors import BadInput
from tablee.table.files.checks import MEGABYTE

MAX_PIECE = 100 * MEGABYTE
MAX_VALUES = 1_000_000
"""In one piece. Parsed, each takes far more room than its text."""
_LEAST_READ, _MOST_READ = 1 << 16, 1 << 22
_LONGEST_CUT = len("\\ud83d\\udc09")
"""A fault this close to the end of what has been read may only be a word, a number or an escape cut in two."""
_SPACE = re.compile(r"[ \t\r\n]*")
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_DECODER = json.JSONDecoder()


def _most_values(text: str) -> int:
    return sum(map(text.count, ",[{"))


class JsonStream:
    """A cursor. At each place, the caller takes the `value`, or walks its `keys` or its `items`."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._utf8 = codecs.getincrementaldecoder("utf-8-sig")()
        self._text = ""
        self._at = 0
        self._lines_dropped = 0

    def _line(self, position: int) -> int:
        return self._lines_dropped + self._text.count("\n", 0, position) + 1

    def _read_more(self) -> bool:
        """False at the end of the file. A long piece is read in growing steps, since each one parses it anew."""
        data = self._file.read(min(_MOST_READ, max(_LEAST_READ, len(self._text) - self._at)))
        if not data:
            return False
        try:
            # A NUL is UTF-16 without its mark, which would otherwise pass for UTF-8.
            more = self._utf8.decode(data.replace(b"\0", b"\xff"))
        except UnicodeDecodeError as error:
            line = self._line(len(self._text)) + error.object.count(b"\n", 0, error.start)
            raise BadInput("table.file.encoding", line=line) from None
        self._lines_dropped += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        return True

    def _truncated(self) -> BadInput:
        return BadInput("table.file.truncated", line=self._line(len(self._text)))

    def _damaged(self, position: int) -> BadInput:
        return BadInput("table.file.syntax", line=self._line(position))

    def peek(self) -> str:
        """The next sign. Empty at the end of the file."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _take(self, signs: str) -> str:
        sign = self.peek()
        if not sign:
            raise self._truncated()
        if sign not in signs:
            raise self._damaged(self._at)
        self._at += 1
        return sign

    def _check_size(self, end: int) -> None:
        if end - self._at > MAX_VALUES:
            piece = self._text[self._at : end]
            crowded = _most_values(piece) > MAX_VALUES and _most_values(_STRING.sub("", piece)) > MAX_VALUES
            if crowded or len(piece) > MAX_PIECE:
                raise BadInput("table.file.piece_too_large", line=self._line(self._at))

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if error.pos < len(self._text) - _LONGEST_CUT and not error.msg.startswith("Unterminated"):
                    raise self._damaged(error.pos) from None
                self._check_size(len(self._text))
                if not self._read_more():
                    raise self._truncated() from None
            except (RecursionError, ValueError):
                raise self._damaged(self._at) from None
            else:
                self._check_size(end)
                if end < len(self._text) - _LONGEST_CUT or not self._read_more():
                    self._at = end
                    return value

    def _members(self, opening: str, closing: str, place: str) -> Iterator[None]:
        if self.peek() not in (opening, ""):
            raise BadInput("table.file.invalid", place=place)
        self._take(opening)
        if self.peek() != closing:
            yield
            while self._take("," + closing) == ",":
                yield
        else:
            self._take(closing)

    def items(self, place: str) -> Iterator[None]:
        """Stops before each item of the list that is here. `place` names it, should it be no list."""
        return self._members("[", "]", place)

    def keys(self, place: str) -> Iterator[str]:
        """Those of the object that is here. The caller reads the value of each."""
        for _ in self._members("{", "}", place):
            if self.peek() not in ('"', ""):
                raise self._damaged(self._at)
            key = self.value()
            self._take(":")
            yield key

    def finish(self) -> None:
        """Refuses whatever follows the outermost value."""
        if self.peek():
            raise self._damaged(self._at)
