"""Find things by name, as people type names."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from itertools import count
from typing import TypeVar

T = TypeVar("T")

LONGEST_NAME = 80
LONGEST_TYPED = 1_000
"""Past this, what is typed is no spelling of any name, and is not worth reading."""
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_LOOKALIKES = str.maketrans(dict.fromkeys("’\u2018ʼ´`", "'") | dict.fromkeys("\u2010\u2011–—−", "-"))
_WORD = re.compile(r"[^\W_]+")
_SIGN = re.compile(r"[+*#]|-$")


@lru_cache(maxsize=4_096)
def _plain(character: str) -> str:
    """One at a time: normalising a whole text sorts its accents, in quadratic time."""
    spelt = unicodedata.normalize("NFKD", character.translate(_LOOKALIKES)).casefold().translate(_LIGATURES)
    return "".join(c for c in spelt if unicodedata.category(c) not in ("Mn", "Cf"))


def _key(name: str) -> str:
    return " ".join("".join(map(_plain, name)).split())


def _fold(name: str) -> str:
    return " ".join(_WORD.findall(_key(name))) or name.strip()


# Rules compare the same few names at every roll; a whole note is not worth remembering.
_key_of_name = lru_cache(maxsize=8_192)(_key)
_fold_of_name = lru_cache(maxsize=8_192)(_fold)


def name_key(name: str) -> str:
    """Equal for two spellings of one name: case, accents and spacing aside. "Soin" and "Soin+" stay apart."""
    return _key_of_name(name) if len(name) <= LONGEST_NAME else _key(name)


def fold(name: str) -> str:
    """Keep the words alone: "Cœur d’Élan 🐉" and "coeur d'elan" fold alike."""
    return _fold_of_name(name) if len(name) <= LONGEST_NAME else _fold(name)


def matching(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The things with exactly that name; failing any, with another spelling of it; then with the same words.

    Whoever types a sign means it: "Soin+" does not find "Soin".
    """
    if len(typed) > LONGEST_TYPED:
        return []
    named = [(name_of(thing), thing) for thing in things]
    if exact := [thing for name, thing in named if name == typed]:
        return exact
    key = name_key(typed)
    if respelt := [thing for name, thing in named if name_key(name) == key]:
        return respelt
    words, signs = fold(typed), _SIGN.findall(key)
    return [thing for name, thing in named if fold(name) == words and signs in ([], _SIGN.findall(name_key(name)))]


def initials(name: str) -> str:
    """A first letter, and the number that tells "Brigand 2" from the other copies."""
    number = re.search(r" ([0-9]{1,2})$", name)
    return name[:1].upper() + (number[1] if number else "")


def tint(name: str) -> int:
    """One of eight colours for someone with no portrait. Numbered copies follow each other, so theirs differ."""
    return sum(map(ord, name)) % 8


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself or, if its `name_key` is taken, "Bloc 2", "Bloc 3" and so on."""
    if name_key(name) not in taken:
        return name
    numbered = (f"{name[: LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if name_key(each) not in taken)
