"""Keep each line of a sheet the same line, when the whole sheet is written by hand."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from tablee.games.sixieme.rules.character.sheet import Addon, Character, Desagrement, Entry, GrosseMerde, Truc

_SHELVES = tuple(kind.shelf for kind in (Addon, Desagrement, Truc, GrosseMerde))

# Surest first. A script may leave ids out; a line stored without one and then renamed has only its place left.
_LIKENESSES: tuple[Callable[[Entry, Entry], bool], ...] = (
    lambda old, new: old.key == new.key,
    lambda old, new: old.edited(id="") == new.edited(id=""),
    lambda old, new: old.name == new.name,
    lambda old, new: not old.id and not new.id,
)


def _followed(olds: Sequence[Entry], news: Sequence[Entry], serials: Iterator[int]) -> tuple[Entry, ...]:
    unclaimed, found = list(olds), {}
    for alike in _LIKENESSES:
        for place, new in enumerate(news):
            old = None if place in found else next((old for old in unclaimed if alike(old, new)), None)
            if old:
                unclaimed.remove(old)
                found[place] = new.standing_for(old)
    return tuple(found.get(place) or new.edited(id=str(next(serials))) for place, new in enumerate(news))


def identified(sheet: Character, earlier: Character | None = None) -> Character:
    """Lines that were on the `earlier` sheet keep their ids, and the others get new ones."""
    serials = count(sheet.written + 1)
    shelves = {shelf: _followed(getattr(earlier, shelf, ()), getattr(sheet, shelf), serials) for shelf in _SHELVES}
    return sheet.edited(**shelves, written=next(serials) - 1)
