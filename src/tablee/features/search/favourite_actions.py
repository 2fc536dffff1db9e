"""Rolls that a seat keeps at hand."""

import json
from typing import Any

from tablee import dice
from tablee.dice import Draw
from tablee.engine.actions import Rolling
from tablee.engine.fields import read
from tablee.engine.game import Game
from tablee.engine.model import Line
from tablee.engine.play import find
from tablee.errors import BadInput
from tablee.table.acting.actions import Roll, actions_of
from tablee.table.acting.commands import Command
from tablee.table.seats.permissions import authorize, check_sender
from tablee.table.state.documents import Favourite, Seat
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

MOST_FAVOURITES = 9
"""One for each digit key."""
LONGEST_ROLL = 4_000


def rolling(payload: dict[str, Any], game: Game, seat: str) -> Rolling:
    """Read a roll that is to be made again, and so without the faces or the overruling of one occasion."""
    fields = {name: value for name, value in payload.items() if name not in ("action", "dice", "force")}
    name, actions = str(payload.get("action", "")).strip().lower(), actions_of(game)
    kind = actions.get(name) or actions.get(f"{game.key}.{name}")
    if kind is None or not issubclass(kind, Rolling):
        raise BadInput("table.error.not_a_roll")
    check_sender(kind, seat)
    action = read(kind, fields)
    return action.edited(expression=str(dice.parse(action.expression))) if isinstance(action, Roll) else action


def payload_of(action: Rolling) -> dict[str, Any]:
    return {"action": action.action, **action.model_dump(mode="json", exclude_defaults=True)}


def _keep(ledger: Ledger, action: str, favourites: list[Favourite]) -> Entry:
    seat = find(ledger.state, Seat, ledger.seat).edited(favourites=tuple(favourites))
    return ledger.record(action, ledger.revisions({seat.id: seat}), undoable=False)


class Pin(Command):
    """Keep a `roll`, written as the action that makes it, among the sender's favourites; or rename it."""

    action = "pin"

    roll: dict[str, Any]
    name: Line = ""

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        action = authorize(rolling(self.roll, ledger.game, ledger.seat), ledger)
        roll = json.dumps(payload_of(action), ensure_ascii=False)
        if len(roll) > LONGEST_ROLL:
            raise BadInput("table.error.roll_too_long", limit=LONGEST_ROLL)
        kept = {each.roll: each for each in find(ledger.state, Seat, ledger.seat).favourites}
        kept[roll] = Favourite(id=kept[roll].id if roll in kept else new_id(), name=self.name, roll=roll)
        if len(kept) > MOST_FAVOURITES:
            raise BadInput("table.error.too_many_favourites", limit=MOST_FAVOURITES)
        return _keep(ledger, self.action, list(kept.values()))


class Unpin(Command):
    """Drop one of the sender's favourites, by its id."""

    action = "unpin"

    favourite: Line

    def apply(self, ledger: Ledger, draw: Draw) -> Entry:
        kept = find(ledger.state, Seat, ledger.seat).favourites
        if all(each.id != self.favourite for each in kept):
            raise BadInput("table.error.no_such_thing", name=self.favourite)
        return _keep(ledger, self.action, [each for each in kept if each.id != self.favourite])
