"""Seat a second GM, and take a seat or a link away."""

from typing import Annotated

from tablee.dice import Draw
from tablee.engine.documents import GM, Document, Sheet
from tablee.engine.model import Name, Reference
from tablee.engine.notes import Note, Role
from tablee.errors import BadInput, Conflict
from tablee.locales import LANGUAGES, msg, translate
from tablee.names import fold
from tablee.store.links import new_invite
from tablee.table.acting.commands import Command
from tablee.table.state.deputies import DEPUTY_PREFIX, Deputy
from tablee.table.state.documents import FormerSeat, Knock, seats_in
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

SeatName = Annotated[str, Reference("seat")]

MAX_DEPUTIES = 5


def check_name_is_free(name: str, ledger: Ledger) -> None:
    taken = [translate(msg("table.gm"), language) for language in LANGUAGES]
    taken += (seat.name for seat in seats_in(ledger.state).values())
    taken += (deputy.name for deputy in ledger.snapshot.state.all(Deputy))
    if fold(name) in map(fold, taken):
        raise Conflict("table.error.name_taken", name=name)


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


class InviteGm(Command):
    """Seat a second GM, who has all the GM's rights and comes in by a link of their own."""

    action = "invite_gm"
    gm_only = True

    name: Name

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        check_name_is_free(self.name, ledger)
        if len(ledger.snapshot.state.all(Deputy)) >= MAX_DEPUTIES:
            raise Conflict("table.deputy.too_many", limit=MAX_DEPUTIES)
        deputy = Deputy(id=DEPUTY_PREFIX + new_id(), name=self.name)
        notes = [Note(msg("table.deputy.joins", name=self.name), Role.TITLE)]
        return ledger.record(self.action, ledger.revisions({deputy.id: deputy}), notes=notes, undoable=False)


class DismissGm(Command):
    """Remove a second GM's seat, and all their links. The journal keeps their name."""

    action = "dismiss_gm"
    gm_only = True

    seat: Annotated[str, Reference(Deputy.kind)]

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        ledger.records.revoke(ledger.campaign.id, self.seat)
        notes = [Note(msg("table.leaves", name=ledger.state[self.seat].title), Role.TITLE)]
        return ledger.record(self.action, ledger.revisions({self.seat: None}), notes=notes, undoable=False)
