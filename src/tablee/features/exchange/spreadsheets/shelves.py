"""A section of the game's packs, as a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from tablee.engine.documents import Named
from tablee.engine.game import Game, Shelf
from tablee.engine.model import Model
from tablee.engine.play import Play, State
from tablee.features.exchange.spreadsheets.columns import columns_of
from tablee.features.exchange.spreadsheets.rows import RowReader
from tablee.features.exchange.spreadsheets.section import Filed
from tablee.features.exchange.spreadsheets.things import Arrival, ThingSection
from tablee.locales import is_known, msg
from tablee.plugin.things import thing_kinds


class ShelfSection(ThingSection):
    def __init__(self, shelf: Shelf, game: Game) -> None:
        in_library = any(issubclass(shelf.model, kind.document) for kind in thing_kinds(game))
        super().__init__(shelf.model, list(columns_of(shelf.model)), Filed if in_library else Model)
        self._shelf = shelf
        self.name = shelf.name
        labels = (f"{game.key}.section.{shelf.name}", f"{game.key}.field.{shelf.name}")
        self.label = msg(next(filter(is_known, labels), f"table.kind.{shelf.name}"))
        if "name" not in shelf.model.model_fields:
            self.needs = frozenset()

    def things(self, state: State) -> Sequence[Any]:
        return list(self._shelf.items(state))

    def thing_from(self, reader: RowReader, before: Any, name: str, id: str, play: Play) -> Any:
        base = dict(before or ({"id": id, "hidden": True} if issubclass(self.model, Named) else {}))
        # Only a cell that says so shows a thing, and one that the GM has renamed keeps its name.
        values = [
            (column, value)
            for column, value in reader.values(self.own)
            if not ((before and column.key == "name") or (column.key == "hidden" and value is None))
        ]
        return reader.built(self.model, base, values)

    def put(self, play: Play, arrivals: Sequence[Arrival]) -> None:
        things = [each.after.thing for each in arrivals]
        self._shelf.check(play, things)
        self._shelf.put(play, things)
