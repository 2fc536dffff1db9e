"""Write a random table, show it, and draw from it."""

from collections import defaultdict
from fractions import Fraction
from typing import Annotated

from tablee.dice import Draw
from tablee.engine.actions import Action, Concealable, Outcome
from tablee.engine.documents import GM_ONLY, Person, SeatId
from tablee.engine.model import Line, Name, Reference
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Note, Role
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.features.random_tables.documents import RandomTable, Rows
from tablee.features.random_tables.drawing import Drawing
from tablee.features.random_tables.layout import layout_of
from tablee.locales import msg
from tablee.table.acting.commands import Command
from tablee.table.state.filing import FolderPath, filed
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

TableName = Annotated[str, Reference(RandomTable.kind)]


class WriteTable(Command):
    """Add a random table, or rewrite the `random_table` named. What is left out of that one stays as it is."""

    action = "random_table"
    gm_only = True

    name: Name | None = None
    rows: Rows | None = None
    expression: Line | None = None
    folder: FolderPath | None = None
    random_table: TableName | None = None

    def _before(self, ledger: Ledger) -> RandomTable:
        if self.random_table:
            return find(ledger.state, RandomTable, self.random_table)
        if self.name is None:
            raise BadInput("table.input.missing", field=(msg("table.field.name"),))
        return RandomTable(id=new_id(), name=self.name)

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        given = {"name": self.name, "rows": self.rows, "expression": self.expression}
        table = self._before(ledger).edited(**{name: value for name, value in given.items() if value is not None})
        notes = [Note(msg("table.draw.written", name=table.name), Role.TITLE, audience=GM_ONLY)]
        notes += (Note(fault, Role.REMINDER, audience=GM_ONLY) for fault in layout_of(table).faults)
        writes = {table.id: table} | filed(ledger.state, new_id, table.id, self.folder)
        return ledger.record(self.action, ledger.revisions(writes), notes=notes)


class ShowTable(Action):
    """Let the players read a random table and draw from it or, with `shown` false, take it back."""

    action = "show_table"
    gm_only = True
    in_menu = False

    random_table: TableName
    shown: bool = True

    def run(self, play: Play) -> None:
        table = play.get(RandomTable, self.random_table)
        if table.shown == self.shown:
            raise Conflict("table.draw.already_shown" if self.shown else "table.draw.not_shown", name=table.name)
        play.change(table, lambda now: now.edited(shown=self.shown))
        if self.shown:
            tell(play, Role.TITLE, "table.draw.shown")
            tell(play, Role.REMINDER, "table.draw.open", name=table.name, thing=table.id)
        else:
            tell(play, Role.TITLE, "table.draw.hidden", to=GM_ONLY, name=table.name)


def _with_rows(table: RandomTable) -> RandomTable:
    if not table.rows:
        raise Conflict("table.draw.empty", name=table.name)
    return table


class DrawRow(Concealable):
    """Draw a row of a random table. Unless the table is shown, the players read that row and nothing else."""

    action = "draw"
    in_menu = False

    random_table: TableName

    def run(self, play: Play) -> None:
        table = _with_rows(play.get(RandomTable, self.random_table))
        tell(play, Role.TITLE, "table.draw.draws", name=play.get(Person, play.seat).subject)
        play.say(Note(table.name, Role.TITLE, audience=None if table.shown else GM_ONLY))
        drawing = Drawing(play)
        words = drawing.words_from(table)
        give_verdict(play, words or msg("table.draw.no_row" if words is None else "table.draw.for_the_gm"))
        drawing.remind_the_gm()

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """By each row's text. Rows that read the same add up."""
        table = _with_rows(find(state, RandomTable, self.random_table))
        layout, by_text = layout_of(table), defaultdict[str, Fraction](Fraction)
        for row, chance in zip(table.rows, layout.chances, strict=True):
            by_text[row.text] += chance
        by_text[""] += layout.chance_of_gap
        possible = ((text, chance) for text, chance in by_text.items() if chance)
        return Odds(
            {Outcome(text, text or msg("table.draw.no_row"), rank): p for rank, (text, p) in enumerate(possible)}
        )
