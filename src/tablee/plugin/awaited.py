"""Whom the table is waiting for."""

from typing import NamedTuple

from tablee.engine.documents import SeatId
from tablee.locales import Text


class Awaited(NamedTuple):
    seat: SeatId
    key: str
    """The seat is called once for each key, so it differs from one turn to the next, and not within a turn."""
    call: Text
    """What that seat reads in its tab's title, such as "Your turn"."""
    why: Text
    """What the GM reads beside the player's name, such as "Maëlle's turn"."""
