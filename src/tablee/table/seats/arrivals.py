"""How a player gets a seat: at once, or by knocking and being let in."""

import secrets

from tablee.dice import Draw
from tablee.engine.documents import Document, SeatId
from tablee.engine.model import Line
from tablee.engine.notes import Note, Role
from tablee.errors import Conflict
from tablee.locales import msg
from tablee.names import fold
from tablee.table.acting.commands import Command
from tablee.table.acting.running import perform
from tablee.table.seats.seat_actions import check_name_is_free
from tablee.table.state.documents import Knock, Seat, seats_in
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

MAX_SEATS = 200
KNOCKS_PER_SEAT = 3
NEWCOMERS_WAITING = 12


def _check_room_for(name: str, ledger: Ledger) -> None:
    check_name_is_free(name, ledger)
    if len(seats_in(ledger.state)) > MAX_SEATS:
        raise Conflict("table.error.no_room", limit=MAX_SEATS)


def seat_player(ledger: Ledger, seat: Seat) -> None:
    """The journal has it as the player's own doing."""
    _check_room_for(seat.name, ledger)
    writer, ledger.seat = ledger.seat, seat.id
    notes = [Note(msg("table.joins", name=seat.name), Role.TITLE)]
    ledger.record("join", ledger.revisions({seat.id: seat}), notes=notes, undoable=False)
    perform(ledger, "arrival", ledger.game.on_arrival, undoable=True)
    ledger.seat = writer


def _knocks(ledger: Ledger) -> list[Knock]:
    return [each for each in ledger.state.values() if isinstance(each, Knock)]


def _knock(ledger: Ledger, seat: SeatId, name: str, dropped: list[Knock]) -> Knock:
    knock = Knock(id=new_id(), seat=seat, code=f"{secrets.randbelow(1000):03}", newcomer=name)
    writes: dict[str, Document | None] = {knock.id: knock}
    for old in dropped:
        ledger.records.settle_request(ledger.campaign.id, old.id, granted=False)
        writes[old.id] = None
    ledger.record("knock", ledger.revisions(writes), undoable=False)
    return knock


def knock_for_seat(ledger: Ledger, seat: SeatId) -> Knock:
    earlier = [each for each in _knocks(ledger) if each.seat == seat]
    return _knock(ledger, seat, "", earlier[: 1 - KNOCKS_PER_SEAT])


def knock_as_newcomer(ledger: Ledger, name: str) -> Knock:
    """Those who give the same name ask for the same seat, which is made when the first is let in."""
    _check_room_for(name, ledger)
    waiting = [each for each in _knocks(ledger) if each.seat not in ledger.state]
    seat = next((each.seat for each in waiting if fold(each.newcomer) == fold(name)), new_id())
    return _knock(ledger, seat, name, waiting[: 1 - NEWCOMERS_WAITING])


class Admit(Command):
    """Let a device that has knocked into its seat, or turn it away."""

    action = "admit"
    gm_only = True

    knock: Line
    allow: bool = True

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        knock = ledger.state.get(self.knock)
        if not isinstance(knock, Knock):
            raise Conflict("table.error.stale_answer")
        seat, notes = seats_in(ledger.state).get(knock.seat), []
        if self.allow and seat:
            notes.append(Note(msg("table.returns", name=seat.name), Role.TITLE))
        elif self.allow:
            seat_player(ledger, Seat(id=knock.seat, name=knock.newcomer))
        ledger.records.settle_request(ledger.campaign.id, knock.id, granted=self.allow)
        return ledger.record(self.action, ledger.revisions({knock.id: None}), notes=notes, undoable=False)
