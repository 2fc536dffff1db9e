"""The GM chooses who may type the faces of real dice."""

from typing import Annotated

from tablee.dice import Draw
from tablee.engine.documents import GM
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role
from tablee.errors import BadInput
from tablee.locales import msg
from tablee.table.acting.commands import Command
from tablee.table.state.documents import TypedDice
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger


class AllowTypedDice(Command):
    """Allow or forbid typed dice for one `seat` or, without one, for every player, those to come included."""

    action = "typed_dice"
    gm_only = True

    allowed: bool
    seat: Annotated[str | None, Reference("seat")] = None

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        if self.seat == GM:
            raise BadInput("table.error.gm_types_dice")
        before, verdict = TypedDice.of(ledger.state), "allowed" if self.allowed else "forbidden"
        if self.seat is None:
            after, said = TypedDice(allowed=self.allowed), msg(f"table.typed_dice.{verdict}")
        else:
            others = tuple(seat for seat in before.exceptions if seat != self.seat)
            after = before.edited(exceptions=others if self.allowed == before.allowed else (*others, self.seat))
            said = msg(f"table.typed_dice.{verdict}_for", name=ledger.snapshot.names[self.seat])
        if (after.allowed, set(after.exceptions)) == (before.allowed, set(before.exceptions)):
            raise BadInput("table.error.nothing_changed")
        return ledger.record(self.action, ledger.revisions({after.id: after}), notes=[Note(said, Role.TITLE)])
