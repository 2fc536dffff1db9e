"""What a pack carries: the table's inventions, and the GM's library of foes."""

from collections.abc import Iterable, Sequence

from tablee.engine.game import Shelf
from tablee.engine.play import Play, State
from tablee.games.scholar.rules.character.foes import Bestiary, shelve
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import (
    Invention,
    OwnGimmick,
    OwnRace,
    OwnSkill,
    OwnWeapon,
    Section,
    Workshop,
)
from tablee.games.scholar.rules.custom.workshop import stock


def _inventions(name: str, model: type[Invention]) -> Shelf:
    def items(state: State) -> Iterable[Invention]:
        workshops = (each for each in state.values() if isinstance(each, Workshop))
        return [thing for workshop in workshops for thing in getattr(workshop.inventions, f"{name}s")]

    def put(play: Play, things: Sequence[Invention]) -> None:
        stock(play, {Section(f"{name}s"): things})

    return Shelf(name, model, items, put)


def _library(state: State) -> Iterable[Character]:
    """Without their copies of the Workshop's things, which the pack lists on their own."""
    workshop = next((each for each in state.values() if isinstance(each, Workshop)), Workshop())

    def lightened(sheet: Character) -> Character:
        lists = {
            section.value: [
                copy for copy in sheet.inventions.of(section) if copy not in workshop.inventions.of(section)
            ]
            for section in Section
        }
        return sheet.edited(inventions=lists)

    return [lightened(sheet) for each in state.values() if isinstance(each, Bestiary) for sheet in each.sheets]


def _add_to_library(play: Play, sheets: Sequence[Character]) -> None:
    for sheet in sheets:
        shelve(play, sheet.name, sheet.edited(id=""))


SHELVES = (
    _inventions("skill", OwnSkill),
    _inventions("weapon", OwnWeapon),
    _inventions("race", OwnRace),
    _inventions("gimmick", OwnGimmick),
    Shelf("foe", Character, _library, _add_to_library),
)
