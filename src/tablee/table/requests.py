"""Everything that can be sent to a table, by name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tablee.engine.actions import Request
from tablee.engine.fields import read
from tablee.engine.game import Game
from tablee.errors import BadInput
from tablee.table.access import Dismiss, RenewInvite, SignOut
from tablee.table.actions import actions_of
from tablee.table.commands import Admit, Answer, Close, Reveal
from tablee.table.editing import Edit
from tablee.table.favourites import Pin, Unpin
from tablee.table.handouts import HANDOUT_COMMANDS
from tablee.table.illustrating import ForgetPictures, RemovePicture
from tablee.table.ledger import Ledger
from tablee.table.permissions import authorize, check_sender, may_send
from tablee.table.typed_dice import AllowTypedDice
from tablee.table.undo import Undo


@cache
def requests_of(game: Game) -> Mapping[str, type[Request]]:
    return {
        **actions_of(game),
        **{kind.action: kind for kind in (Edit, Answer, Close, Reveal, Undo, Admit, RenewInvite, SignOut, Dismiss)},
        **{kind.action: kind for kind in (*HANDOUT_COMMANDS, RemovePicture, ForgetPictures, Pin, Unpin)},
        AllowTypedDice.action: AllowTypedDice,
    }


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
