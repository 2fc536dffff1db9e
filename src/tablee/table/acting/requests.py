"""Everything that can be sent to a table, by name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tablee.engine.actions import Request
from tablee.engine.fields import read
from tablee.engine.game import Game
from tablee.errors import BadInput
from tablee.table.acting.actions import actions_of
from tablee.table.acting.commands import Answer, Close, Reveal
from tablee.table.acting.editing import Edit
from tablee.table.acting.notebook import WriteNotes
from tablee.table.acting.undo import Undo
from tablee.table.seats.arrivals import Admit
from tablee.table.seats.permissions import authorize, check_sender, may_send
from tablee.table.seats.seat_actions import Dismiss, DismissGm, InviteGm, RenewInvite, SignOut
from tablee.table.seats.typed_dice import AllowTypedDice
from tablee.table.state.ledger import Ledger


@cache
def requests_of(game: Game) -> Mapping[str, type[Request]]:
    commands: list[type[Request]] = [WriteNotes, Edit, Answer, Close, Reveal, Undo, *game.added]
    commands += [Admit, RenewInvite, SignOut, Dismiss, InviteGm, DismissGm, AllowTypedDice]
    return {**actions_of(game), **{kind.action: kind for kind in commands}}


def requests_for(game: Game, seat: str) -> dict[str, type[Request]]:
    return {name: kind for name, kind in requests_of(game).items() if may_send(kind, seat)}


def request_named(typed: str, game: Game, seat: str) -> type[Request]:
    """A game's own actions go with or without its prefix."""
    name, known = typed.strip().lower(), requests_of(game)
    kind = known.get(name) or known.get(f"{game.key}.{name}")
    if kind is None:
        raise BadInput("table.error.unknown_action", name=name[:40], known=tuple(requests_for(game, seat)))
    check_sender(kind, seat)
    return kind


def understand(payload: Mapping[str, Any], ledger: Ledger) -> Request:
    """Read `{"action": name, ...fields}`, and check that this seat may send it."""
    fields = dict(payload)
    kind = request_named(str(fields.pop("action", "")), ledger.game, ledger.seat)
    return authorize(read(kind, fields), ledger)
