"""Find things by name, as people type names."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_LOOKALIKES = str.maketrans(dict.fromkeys("’\u2018ʼ´`", "'") | dict.fromkeys("\u2010\u2011–—−", "-"))
_LONGEST_NAME = 80


def name_key(name: str) -> str:
    """Equal for two spellings of one name: case, accents and spacing aside. "Soin" and "Soin+" stay apart."""
    plain = unicodedata.normalize("NFKD", name.translate(_LOOKALIKES)).casefold().translate(_LIGATURES)
    return " ".join("".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cf")).split())


def fold(name: str) -> str:
    """Keep the words alone: "Cœur d’Élan 🐉" and "coeur d'elan" fold alike."""
    # Rules compare the same few names at every roll; a whole note is not worth remembering.
    return _fold_name(name) if len(name) <= _LONGEST_NAME else _fold(name)


def _fold(name: str) -> str:
    words = "".join(c if c.isalnum() else " " for c in name_key(name)).split()
    return " ".join(words) or name.strip()


_fold_name = lru_cache(maxsize=2_000)(_fold)


def matching(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The things with exactly that name; failing any, with another spelling of it; then with the same words."""
    named = [(name_of(thing), thing) for thing in things]
    for spelling in (str, name_key, fold):
        wanted = spelling(typed)
        if found := [thing for name, thing in named if spelling(name) == wanted]:
            return found
    return []
