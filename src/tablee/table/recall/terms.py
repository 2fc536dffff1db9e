"""The terms under which entries and pages are indexed, and those that a search asks for.

An entry is indexed by the keys of its messages and the words of their arguments, not by its sentences. So indexing
translates nothing, a search in either language finds it, and rewording a message outdates nothing.
"""

import string
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.notes import Note, Role
from tablee.locales import Argument, Message, catalogue
from tablee.names import LONGEST_NAME, fold
from tablee.table.state.journal import Entry
from tablee.table.views.projection import circle

LONGEST_WORD = 30
SHORTEST_START = 3
"""A shorter word, like a number, is found only whole."""
MOST_TERMS = 8_000
"""Of one entry or document. PostgreSQL holds a megabyte of them."""

# A term starts with who may read it, then with what it is.
_PLAYERS, _GM_ALONE = "p", "g"
_WORD, _MESSAGE, _NAME, _SPEAKER, _READER, _TEXT = "w", "m", "n", "s", "r", "t"
_EVERYONE = ""


def words_in(text: str) -> set[str]:
    return {word[:LONGEST_WORD] for chunk in set(text.split()) for word in fold(chunk).split() if word.isalnum()}


def sought_in(typed: str) -> list[str]:
    """A final s is dropped, so that "dragons" finds "dragon"."""
    return sorted({word.removesuffix("s") if len(word) > SHORTEST_START else word for word in words_in(typed)})


def is_a_start(word: str) -> bool:
    return len(word) >= SHORTEST_START and not word.isdecimal()


def is_among(sought: str, words: Iterable[str]) -> bool:
    return any(word.startswith(sought) for word in words) if is_a_start(sought) else sought in words


def _asking_for(word: str) -> str:
    return f"{word}*" if is_a_start(word) else word


def _mark(kind: str, text: str) -> str:
    return f"{kind}{zlib.crc32(text.encode(errors='replace')):x}"


def leaves_of(note: Note) -> Iterator[int | str | Message]:
    """Its messages, however nested, and their plain arguments."""
    waiting: list[Argument] = [note.text, *chain.from_iterable((part.label, part.value) for part in note.parts)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
            continue
        yield value
        if isinstance(value, Message):
            waiting += (argument for _, argument in value.args)


@lru_cache(maxsize=4_096)
def _of_name(name: str) -> frozenset[str]:
    return frozenset([_mark(_NAME, name), *(_WORD + word for word in words_in(name))])


@lru_cache(maxsize=4_096)
def _of_message(key: str) -> str:
    return _mark(_MESSAGE, key)


def _of_note(note: Note, messages: set[str]) -> set[str]:
    terms: set[str] = set()
    for leaf in leaves_of(note):
        if isinstance(leaf, Message):
            messages.add(leaf.key)
            terms.add(_of_message(leaf.key))
        elif isinstance(leaf, int):
            terms.add(_WORD + str(abs(leaf))[:LONGEST_WORD])
        elif len(leaf) <= LONGEST_NAME:
            terms |= _of_name(leaf)
        else:
            terms.update(_WORD + word for word in words_in(leaf))
    return terms


def _is_for_players(audience: Audience) -> bool:
    return audience is None or any(seat != GM for seat in audience)


def terms_of_entry(table: str, entry: Entry, messages: set[str]) -> list[str]:
    """Adds the keys that it uses to `messages`."""
    readers, told, kept = {GM}, set[str](), set[str]()
    for note in entry.notes:
        audience = circle(entry, note)
        readers.update([_EVERYONE] if audience is None else audience)
        terms = told if _is_for_players(audience) else kept
        terms |= _of_note(note, messages)
        if note.role is Role.SPEECH:
            terms.add(_mark(_SPEAKER, entry.sender))
    told |= _of_name(entry.signed) if entry.signed else set()
    told |= _of_name(entry.voice.name) if entry.voice else set()
    scoped = chain((_PLAYERS + term for term in told), (_GM_ALONE + term for term in kept - told))
    return [*(_mark(_READER, table + seat) for seat in readers), *islice(scoped, MOST_TERMS)]


def terms_of_texts(table: str, texts: Iterable[str]) -> list[str]:
    words = {word for text in texts for word in words_in(text)}
    return [_mark(_READER, table + _TEXT), *(_TEXT + word for word in islice(words, MOST_TERMS))]


@lru_cache(maxsize=4_096)
def _wording(key: str) -> frozenset[str]:
    """In both languages, without the names of its arguments."""
    templates = catalogue(key.partition(".")[0]).get(key, ())
    pieces = (piece for template in templates for piece in string.Formatter().parse(template))
    return frozenset(words_in(" ".join(f"{literal} {choices or ''}" for literal, _, choices, _ in pieces)))


@lru_cache(maxsize=256)
def _messages_saying(word: str, messages: str) -> list[str]:
    return [_of_message(key) for key in messages.split() if is_among(word, _wording(key))]


def for_a_word(word: str, messages: str, speakers: Iterable[SeatId]) -> list[str]:
    """`speakers` are the seats whose name it is."""
    return [_WORD + _asking_for(word), *_messages_saying(word, messages), *(_mark(_SPEAKER, it) for it in speakers)]


def for_names(names: Iterable[str]) -> list[str]:
    return [_mark(_NAME, name) for name in names]


def for_a_seat(table: str, seat: SeatId, groups: Iterable[list[str]]) -> list[list[str]]:
    """Narrowed to the entries that this seat hears and, for a player, to what some player reads of them."""
    readers, scopes = ([GM], [_PLAYERS, _GM_ALONE]) if seat == GM else ([_EVERYONE, seat], [_PLAYERS])
    scoped = [[scope + term for scope in scopes for term in group] for group in groups]
    return [*scoped, [_mark(_READER, table + reader) for reader in readers]]


def for_texts(table: str, words: Iterable[str]) -> list[list[str]]:
    return [[_mark(_READER, table + _TEXT)], *([_TEXT + _asking_for(word)] for word in words)]
