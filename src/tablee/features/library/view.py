"""The library as one tab has unfolded or searched it: only the lines that are in view."""

from collections.abc import Iterator
from typing import NamedTuple

from tablee.engine.overlay import Overlay
from tablee.engine.presence import open_scene_id
from tablee.features.library.catalogue import Catalogue, Label, Sorting, catalogue_of, loose
from tablee.plugin.things import Family
from tablee.table.state.filing import TOP, lineage, path_of
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import LONGEST_SEARCH, Screen

AT_FIRST, FURTHER = 50, 200
"""In lines of one folder."""
FEW = 8
"""A family's loose things start unfolded up to this many."""
FOUND = "found"
_UNFOLD = "unfold-"


class Line(NamedTuple):
    label: Label
    depth: int = 0
    folder: str = TOP
    size: int = 0
    unfolded: bool = False
    path: str = ""
    """Of the folder that holds it."""
    found: bool = False
    leads_to: tuple[str, ...] = ()
    """For a folder that was found, those to unfold to see it."""

    @property
    def picks(self) -> dict[str, str]:
        """What a tap on it changes."""
        if self.label.kind:
            return opening(self.label)
        if self.found:
            return unfolding(*self.leads_to)
        return unfolding(self.label.id, lines="" if self.unfolded else AT_FIRST)


class Heading(NamedTuple):
    """Above a family's loose things."""

    family: Family
    shelf: str
    size: int
    unfolded: bool


class More(NamedTuple):
    shelf: str
    depth: int
    left: int
    next: int


class Listing(NamedTuple):
    lines: tuple[Line | Heading | More, ...]
    families: tuple[Family, ...]
    """Those of which the library holds something."""


class Wanted(NamedTuple):
    typed: str
    family: Family | None
    sorting: Sorting
    unfolded: tuple[tuple[str, int], ...]
    """How many lines of each folder."""


def catalogue(sight: Sight) -> Catalogue:
    return catalogue_of(sight.table, sight.game, sight.documents)


def scene_on_stage(sight: Sight) -> str:
    return open_scene_id(Overlay(sight.documents))


def _more(shelf: str, depth: int, total: int, shown: int) -> Iterator[More]:
    if total > shown:
        yield More(shelf, depth, total - shown, shown + FURTHER)


def _branch(held: Catalogue, shelf: str, depth: int, most: dict[str, int], sorting: Sorting) -> Iterator[Line | More]:
    labels, path = held.held(shelf, sorting), path_of(held.folders, shelf)
    for label in labels[: most[shelf]]:
        unfolded = label.kind is None and most.get(label.id, 0) > 0
        yield Line(label, depth, held.folder_of(label.id), held.count(label.id), unfolded, path)
        if unfolded:
            yield from _branch(held, label.id, depth + 1, most, sorting)
    yield from _more(shelf, depth, len(labels), most[shelf])


def _tree(held: Catalogue, wanted: Wanted) -> Iterator[Line | Heading | More]:
    most = {TOP: AT_FIRST} | dict(wanted.unfolded)
    yield from _branch(held, TOP, 0, most, wanted.sorting)
    for family in Family:
        shelf = loose(family)
        if count := held.count(shelf):
            most.setdefault(shelf, FEW if count <= FEW and family is not Family.RULE else 0)
            yield Heading(family, shelf, count, most[shelf] > 0)
            if most[shelf]:
                yield from _branch(held, shelf, 0, most, wanted.sorting)


def _above(held: Catalogue, id: str) -> tuple[str, ...]:
    return tuple(folder.id for folder in lineage(held.folders, id))


def _results(held: Catalogue, wanted: Wanted) -> Iterator[Line | More]:
    labels = held.found(wanted.typed, wanted.family, wanted.sorting)
    most = dict(wanted.unfolded).get(FOUND, AT_FIRST)
    for label in labels[:most]:
        folder = held.folder_of(label.id)
        yield Line(label, 0, folder, path=path_of(held.folders, folder), found=True, leads_to=_above(held, label.id))
    yield from _more(FOUND, 0, len(labels), most)


def _listing(sight: Sight, wanted: Wanted) -> Listing:
    held = catalogue(sight)
    lines = _results(held, wanted) if wanted.typed or wanted.family else _tree(held, wanted)
    return Listing(tuple(lines), held.families)


def _amount(picked: str) -> int:
    return int(picked) if picked.isascii() and picked.isdigit() and len(picked) < 6 else 0


def wanted_by(screen: Screen) -> Wanted:
    fields, picks = screen.fields("library"), screen.viewpoint.picks.items()
    typed = fields.get("find")
    return Wanted(
        typed.strip()[:LONGEST_SEARCH] if isinstance(typed, str) else "",
        next((each for each in Family if each == fields.get("family")), None),
        next((each for each in Sorting if each == screen.pick("sorting")), Sorting.BY_HAND),
        tuple((name.removeprefix(_UNFOLD), _amount(lines)) for name, lines in picks if name.startswith(_UNFOLD)),
    )


def listing(sight: Sight, wanted: Wanted) -> Listing:
    return sight.result_of(_listing, wanted)


def unfolding(*shelves: str, lines: int | str = AT_FIRST) -> dict[str, str]:
    """The picks that show so many lines of these folders."""
    return {_UNFOLD + shelf: str(lines) for shelf in shelves}


def opening(label: Label) -> dict[str, str]:
    return {"stage" if label.kind and label.kind.in_middle else "open": label.id}


SORTINGS = tuple(Sorting)
