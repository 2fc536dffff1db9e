"""NPCs as a spreadsheet. New ones go to the library, where players know nothing of them."""

from collections.abc import Sequence
from typing import Any

from tablee.engine.documents import Presence, Someone
from tablee.engine.foe_rows import FoeRows
from tablee.engine.game import Game
from tablee.engine.live import Live, Pausing
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import Model, Name, Prose
from tablee.engine.play import Play, State
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.engine.read_tracking import every_of
from tablee.features.cast.documents import Description, GmNotes, description_id, notes_id
from tablee.features.exchange.spreadsheets.columns import Column, columns_of
from tablee.features.exchange.spreadsheets.grids import Cell
from tablee.features.exchange.spreadsheets.rows import RowReader
from tablee.features.exchange.spreadsheets.section import Filed
from tablee.features.exchange.spreadsheets.things import Arrival, ThingSection
from tablee.locales import Language, msg
from tablee.table.state.filing import folder_of, path_of

_OF_THE_TABLE = ("hidden", "npc", "owner", "offered")
"""A pack's foes have these columns. They are read past, since a row shows nobody and gives nobody away."""


class _Naming(Model):
    name: Name


class FoeAside(Filed):
    model: bool = False
    description: Prose = ""
    notes: Prose = ""


class FoeSection(ThingSection):
    name = "foe"
    label = msg("exchange.section.foe")

    def __init__(self, rows: FoeRows, game: Game) -> None:
        whole = [*columns_of(rows.kind), *columns_of(rows.more)]
        own = [column for column in whole if column.key not in _OF_THE_TABLE]
        self._figures = [column for column in columns_of(rows.figures) if column.key in rows.decides]
        shorthand = [column for column in self._figures if column.key not in rows.kind.model_fields]
        passed_over = [column for column in whole if column.key in _OF_THE_TABLE]
        super().__init__(rows.kind, own, FoeAside, [*shorthand, *passed_over])
        self._rows = rows
        self._game = game

    def things(self, state: State) -> Sequence[Someone]:
        return [who for who in every_of(state, self._rows.kind) if not (of_the_party(who) or who.part_of)]

    def aside_of(self, thing: Any, state: State) -> Model:
        description, notes = state.get(description_id(thing.id)), state.get(notes_id(thing.id))
        return FoeAside(
            folder=path_of(state, folder_of(state, thing.id)),
            model=thing.presence is Presence.MODEL,
            description=description.public_description if isinstance(description, Description) else "",
            notes=notes.gm_notes if isinstance(notes, GmNotes) else "",
        )

    def _is_usual(self, column: Column) -> bool:
        return column.fields[0].name in ("name", *self._rows.usual)

    def template(self, language: Language) -> list[Cell]:
        order = ("name", *self._rows.usual, *FoeAside.model_fields)
        usual = [column for column in self.columns.all if column.fields[0].name in order]
        return self.headers(sorted(usual, key=lambda column: order.index(column.fields[0].name)), language)

    def exported(self, things: Sequence[Any], state: State) -> Sequence[Column]:
        """A sheet has scores of fields, so the unusual ones are left out while no NPC has them."""
        plain = self._rows.sketch(Live(state, Pausing()), "?", self._rows.figures())
        decided = {field for column in self._figures if column in self.own for field in self._rows.decides[column.key]}

        def is_used(column: Column) -> bool:
            return any(column.value_in(who) != column.value_in(plain) for who in things)

        return [column for column in self.own if self._is_usual(column) or column.key in decided or is_used(column)]

    def _sketch(self, reader: RowReader, name: str, play: Play) -> Someone | None:
        naming = reader.built(_Naming, {}, [(self.own[0], name)])
        values = reader.values(self._figures)
        figures = reader.built(self._rows.figures, {}, values)
        if naming and figures:
            # Only a text can name something that the table lacks.
            with reader.blaming(next((each.key for each, value in values if value and not each.field.choices), "")):
                return self._rows.sketch(play, naming.name, figures)
        return None

    def thing_from(self, reader: RowReader, before: Any, name: str, id: str, play: Play) -> Any:
        sketch = self._sketch(reader, name, play)
        values = reader.values(column for column in self.own[1:] if sketch or column not in self._figures)
        if sketch is None:
            reader.built(self.model, {"name": "?"}, values)
            return None
        base = dict(before or sketch.edited(id=id, presence=Presence.OFF_STAGE, hidden=True))
        for figure in reader.row.cells.keys() & self._rows.decides.keys():
            base |= {field: getattr(sketch, field) for field in self._rows.decides[figure]}
        given = {column.key: value for column, value in values if value is not None}
        filled = [(column, column.value_in(sketch) if value is None else value) for column, value in values]
        for gauge, most in self._rows.gauges:
            if (gauge in given) != (most in given):
                filled = self._with_gauge(filled, gauge, most, given.get(gauge, given.get(most)), before)
        foe = reader.built(self.model, base, filled)
        return foe and self._rows.fitted(play, foe)

    def _with_gauge(
        self, values: list[tuple[Column, object]], gauge: str, most: str, full: object, before: Someone | None
    ) -> list[tuple[Column, object]]:
        """A wound stays for as long as the maximum does."""
        now = getattr(before, gauge) if before and getattr(before, most) == full else full
        both = [(column, now if column.key == gauge else full) for column in self.own if column.key in (gauge, most)]
        return [*(pair for pair in values if pair[0].key not in (gauge, most)), *both]

    def put(self, play: Play, arrivals: Sequence[Arrival]) -> None:
        for each in arrivals:
            foe, aside = each.after.thing, each.after.aside
            assert isinstance(aside, FoeAside)
            if foe.presence in IN_THE_LIBRARY:
                foe = foe.edited(presence=Presence.MODEL if aside.model else Presence.OFF_STAGE)
            play.add(foe)
            if each.before and foe.listed:
                self._game.on_change(play, each.before.thing, foe)
            if aside.description or play.find(Description, description_id(foe.id)):
                play.add(Description(id=description_id(foe.id), of=foe.id, public_description=aside.description))
            if aside.notes or play.find(GmNotes, notes_id(foe.id)):
                play.add(GmNotes(id=notes_id(foe.id), of=foe.id, gm_notes=aside.notes))
