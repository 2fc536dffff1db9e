"""A token's lettering. It keeps to its own squares and the free ones under them, so it covers no other."""

import re
from collections.abc import Iterable
from textwrap import wrap

from tablee.engine.maps.documents import Token
from tablee.engine.maps.geometry import Square

LETTERS_A_SQUARE = 9
SMALL_LETTERS_A_SQUARE = 11
MOST_LINES = 4
SHORTEST_NOUN = 4
"""In letters. A shorter word at the head of a name is taken for an article."""
_NUMBERED = re.compile(r"(.*?)( \d{1,3})?")


def short_name(name: str, size: int) -> str:
    """All of it if it fits, else its last capitalised word. It keeps the number that tells copies apart."""
    parts = _NUMBERED.fullmatch(name)
    name, number = (parts[1], parts[2] or "") if parts else (name, "")
    room = LETTERS_A_SQUARE * size - len(number)
    if len(name) > room:
        words = [word for word in name.split() if len(word) >= SHORTEST_NOUN]
        name = next((word for word in reversed(words) if word[0].isupper()), words[0] if words else name)
    return (name if len(name) <= room else f"{name[: room - 1].rstrip()}…") + number


def lines_of(words: Iterable[str], size: int) -> list[str]:
    width = SMALL_LETTERS_A_SQUARE * size
    lines = [line for each in words for line in wrap(each, width, break_long_words=False)]
    return [line if len(line) <= width else f"{line[: width - 1]}…" for line in lines[:MOST_LINES]]


def with_room_below(tokens: Iterable[Token]) -> set[str]:
    """The characters whose token has nobody on the squares just under it, nor beside it on the same ones."""
    tokens = list(tokens)
    taken: set[Square] = {square for token in tokens for square in token.squares()}
    roomy = set()
    for token in tokens:
        below = {(token.x + across, token.y + token.size) for across in range(token.size)}
        if taken.isdisjoint(below):
            taken |= below
            roomy.add(token.character)
    return roomy
