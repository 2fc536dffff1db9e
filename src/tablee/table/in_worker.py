"""Read a table from another process."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TypeVar

from tablee.dice import system_dice
from tablee.engine.documents import SeatId
from tablee.store.location import Location
from tablee.table.session import Session
from tablee.table.state.deputies import deputy_in, rights_of

T = TypeVar("T")


def _read(location: Location, table: str, seat: SeatId, reading: Callable[[Session], T]) -> T:
    with closing(location.open()) as database:
        return reading(Session(database, system_dice, table, rights_of(seat), deputy=deputy_in(seat)))


def portable(location: Location, session: Session, reading: Callable[[Session], T]) -> Callable[[], T]:
    """A job that opens the database for itself, and reads it as the same seat."""
    return partial(_read, location, session.table, session.own_seat, reading)
