"""What a pack carries: the table's inventions, and the GM's models of foes."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablee.engine.documents import Presence
from tablee.engine.game import Shelf
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play, State
from tablee.engine.read_tracking import every_of
from tablee.games.scholar.rules.character.foes import shelve
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Section
from tablee.games.scholar.rules.custom.on_sheets import without_own
from tablee.games.scholar.rules.custom.things import THINGS, original
from tablee.games.scholar.rules.custom.workshop import stock
from tablee.names import name_key, unused_name


def _models(state: State) -> Iterator[Character]:
    """Without their copies of the library's things, which the pack lists on their own."""
    table, taken = Overlay(state), set[str]()
    for sheet in (each for each in every_of(state, Character) if each.presence is Presence.MODEL):
        lists = {
            section.value: [copy for copy in sheet.inventions.of(section) if not original(table, section, copy.key)]
            for section in Section
        }
        taken.add(name_key(name := unused_name(sheet.name, taken)))
        yield without_own(sheet).edited(id="", name=name, inventions=lists, presence=Presence.ON_STAGE, hidden=False)


def _add_models(play: Play, sheets: Sequence[Character]) -> None:
    shelve(play, *sheets)


SHELVES = (
    *(Shelf(kind.kind.removeprefix("own_"), kind, partial(every_of, kind=kind), stock) for kind in THINGS.values()),
    Shelf("foe", Character, _models, _add_models),
)
