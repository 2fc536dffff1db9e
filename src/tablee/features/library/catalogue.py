"""What the library holds, by folder. It is made anew only when a name, a mark or a place changes."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from tablee.engine.documents import GM, Document, Named, Presence, Someone
from tablee.engine.game import Game
from tablee.engine.model import Term, derived
from tablee.engine.play import State
from tablee.engine.read_tracking import every_of
from tablee.locales import Message
from tablee.names import fold
from tablee.plugin.things import Family, ThingKind, kind_of, thing_kinds
from tablee.table.state.filing import TOP, Filing, Folder

_FAMILIES = list(Family)
_NUMBER = re.compile("([0-9]+)")


class Sorting(Term, prefix="table.sorting"):
    BY_HAND = "by_hand"
    NAME = "name"
    KIND = "kind"
    NEWEST = "newest"


class Label(NamedTuple):
    """All that the library shows of a thing or, with no `kind`, of a folder."""

    id: str
    name: str
    kind: ThingKind | None = None
    shown: bool = False
    remark: Message | None = None


def _is_shown(thing: Document, kind: ThingKind) -> bool:
    if kind.shown:
        return kind.shown(thing)
    if isinstance(thing, Someone):
        return thing.witnesses is None or any(seat != GM for seat in thing.witnesses)
    return not (thing.backstage({}) or (isinstance(thing, Named) and thing.hidden))


def name_of(thing: Document) -> str:
    return str(vars(thing)["name"])


def _label(thing: Document, game: Game) -> Label | None:
    kind = None if thing.part_of else kind_of(thing, game)
    if kind is None:
        return None
    remark = None
    if isinstance(thing, Someone) and thing.presence not in (Presence.ON_STAGE, Presence.OFF_STAGE):
        remark = thing.presence.label
    return Label(thing.id, name_of(thing), kind, _is_shown(thing, kind), remark)


@derived
def _labels_of(thing: Document) -> dict[str, Label | None]:
    """Kept with the document, by game."""
    return {}


def _labels(things: Iterable[Document], game: Game) -> list[Label]:
    labels = []
    for thing in things:
        known = _labels_of(thing)
        if game.key not in known:
            known[game.key] = _label(thing, game)
        if label := known[game.key]:
            labels.append(label)
    return labels


def _naturally(name: str) -> list[str | int]:
    """Scene 2 comes before scene 10."""
    return [int(part) if index % 2 else part for index, part in enumerate(_NUMBER.split(fold(name)))]


def loose(family: Family) -> str:
    """Stands for a folder: it holds that family's things that are in none."""
    return f"loose-{family}"


class Catalogue:
    def __init__(self, folders: Iterable[Folder], filings: Iterable[Filing], things: Iterable[Label]) -> None:
        self.folders = {folder.id: folder for folder in folders}
        self.labels = {id: Label(id, folder.name) for id, folder in self.folders.items()}
        self.labels |= {label.id: label for label in things}
        self._places = {id: (folder.parent, folder.order) for id, folder in self.folders.items()}
        self._places |= {filing.thing: (filing.folder, filing.order) for filing in filings}
        self._held: dict[str, list[Label]] = defaultdict(list)
        for label in self.labels.values():
            self._held[self.shelf_of(label.id)].append(label)
        present = {label.kind.family for label in self.labels.values() if label.kind}
        self.families = tuple(family for family in Family if family in present)
        self._sorted: dict[tuple[str | None, Sorting], list[Label]] = {}

    def folder_of(self, id: str) -> str:
        folder, _ = self._places.get(id, (TOP, 0))
        return folder if folder in self.folders else TOP

    def shelf_of(self, id: str) -> str:
        """Its folder, or its family's `loose` things."""
        folder, kind = self.folder_of(id), self.labels[id].kind
        return loose(kind.family) if kind and folder == TOP else folder

    def order_of(self, id: str) -> int:
        return self._places.get(id, (TOP, 0))[1]

    def count(self, shelf: str) -> int:
        return len(self._held.get(shelf, ()))

    def held(self, shelf: str | None, sorting: Sorting = Sorting.BY_HAND) -> list[Label]:
        """Folders first. None is the whole library."""
        if (shelf, sorting) not in self._sorted:
            labels = list(self.labels.values()) if shelf is None else self._held.get(shelf, [])
            newest_first = labels[::-1]
            self._sorted[shelf, sorting] = sorted(newest_first, key=self._key(sorting))
        return self._sorted[shelf, sorting]

    def neighbours(self, id: str) -> tuple[str | None, str | None]:
        """Those that it can change places with: the one before and the one after."""
        is_folder = id in self.folders
        ids = [None, *(each.id for each in self.held(self.shelf_of(id)) if (each.kind is None) == is_folder), None]
        place = ids.index(id)
        return ids[place - 1], ids[place + 1]

    def _key(self, sorting: Sorting) -> Callable[[Label], tuple[Any, ...]]:
        def key(label: Label) -> tuple[Any, ...]:
            is_thing = label.kind is not None
            family = _FAMILIES.index(label.kind.family) if label.kind else -1
            match sorting:
                case Sorting.BY_HAND:
                    return is_thing, self.order_of(label.id) or math.inf, _naturally(label.name), label.id
                case Sorting.NAME:
                    return is_thing, _naturally(label.name), label.id
                case Sorting.KIND:
                    return family, _naturally(label.name), label.id
                case Sorting.NEWEST:
                    return (family,)

        return key

    def found(self, typed: str, family: Family | None, sorting: Sorting) -> list[Label]:
        """Those whose names hold every word typed: first where a word begins so, the name's first word above all."""
        words = fold(typed).split()
        labels = self.held(None, Sorting.NAME if sorting is Sorting.BY_HAND else sorting)
        if family:
            labels = [label for label in labels if label.kind and label.kind.family is family]
        if not words:
            return labels
        names = ((f" {fold(label.name)}", label) for label in labels)
        hits = [(name, label) for name, label in names if all(word in name for word in words)]
        start = f" {words[0]}"
        hits.sort(key=lambda hit: (not hit[0].startswith(start), start not in hit[0]))
        return [label for _, label in hits]


@dataclass(frozen=True)
class _Reading:
    places: tuple[tuple[Folder, ...], tuple[Filing, ...]]
    things: dict[type[Document], tuple[Document, ...]]
    labels: dict[type[Document], list[Label]]
    catalogue: Catalogue


@lru_cache(maxsize=256)
def _last_reading(table: str) -> list[_Reading]:
    """None, or one."""
    return []


def catalogue_of(table: str, game: Game, documents: State) -> Catalogue:
    """`documents` are those that the GM sees. A list that no entry has touched is the same object, and is not read."""
    kept = _last_reading(table)
    last = next(iter(kept), None)
    places = every_of(documents, Folder), every_of(documents, Filing)
    things = {kind.document: every_of(documents, kind.document) for kind in thing_kinds(game)}
    labels = {
        kind: last.labels[kind] if last and last.things.get(kind) is found else _labels(found, game)
        for kind, found in things.items()
    }
    if last and (last.places, last.labels) == (places, labels):
        catalogue = last.catalogue
    else:
        catalogue = Catalogue(*places, (label for each in labels.values() for label in each))
    kept[:] = [_Reading(places, things, labels, catalogue)]
    return catalogue
