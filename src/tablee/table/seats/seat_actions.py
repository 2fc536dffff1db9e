"""Take a seat, or a link, away."""

from typing import Annotated

from tablee.dice import Draw
from tablee.engine.documents import GM, Document, Sheet
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role
from tablee.errors import BadInput
from tablee.locales import msg
from tablee.store.links import new_invite
from tablee.table.acting.commands import Command
from tablee.table.state.documents import FormerSeat, Knock, seats_in
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger

SeatName = Annotated[str, Reference("seat")]


def _shut_out(ledger: Ledger, seat: str) -> dict[str, Document | None]:
    """Forget a player's devices. Gives the requests that go with them."""
    if seat == GM:
        raise BadInput("table.error.not_the_gm")
    ledger.records.revoke(ledger.campaign.id, seat)
    return {knock.id: None for knock in ledger.state.values() if isinstance(knock, Knock) and knock.seat == seat}


class RenewInvite(Command):
    """Replace the invite. Players already seated stay."""

    action = "renew_invite"
    gm_only = True

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        ledger.records.set_invite(ledger.campaign.id, new_invite())
        return ledger.record(self.action, notes=[Note(msg("table.invite_renewed"), Role.TITLE)], undoable=False)


class SignOut(Command):
    """Shut out a player's devices, such as a lost phone. They come back through the invite."""

    action = "sign_out"
    gm_only = True

    seat: SeatName

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        writes = _shut_out(ledger, self.seat)
        note = Note(
            msg("table.signed_out", name=seats_in(ledger.state)[self.seat].name), Role.TITLE, audience=(self.seat,)
        )
        return ledger.record(self.action, ledger.revisions(writes), notes=[note], undoable=False)


class Dismiss(Command):
    """Remove a player's seat. Their characters go to the GM, and the journal keeps their name."""

    action = "dismiss"
    gm_only = True

    seat: SeatName

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        writes = _shut_out(ledger, self.seat)
        name = seats_in(ledger.state)[self.seat].name
        sheets = [sheet for sheet in ledger.state.values() if isinstance(sheet, Sheet) and sheet.owner == self.seat]
        if sheets:
            # An entry of its own, so that undoing what came before can undo it too without seating anyone.
            note = Note(
                msg("table.plays", seat=msg("table.the_gm"), name=tuple(s.name for s in sheets)),
                Role.TITLE,
                audience=(),
            )
            ledger.record(
                "assign", ledger.revisions({sheet.id: sheet.edited(owner=GM) for sheet in sheets}), notes=[note]
            )
        former = FormerSeat(id=f"former-{self.seat}", seat=self.seat, name=name)
        notes = [Note(msg("table.leaves", name=name), Role.TITLE)]
        return ledger.record(
            self.action, ledger.revisions(writes | {self.seat: None, former.id: former}), notes=notes, undoable=False
        )
