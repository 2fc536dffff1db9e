"""A second GM: a seat with a name, links and notes of its own, which otherwise acts and sees as the GM's."""

from tablee.engine.documents import GM, Document, Readers, SeatId
from tablee.engine.model import Name
from tablee.engine.play import State
from tablee.locales import Text

DEPUTY_PREFIX = f"{GM}-"
"""Starts a second GM's seat, so that a credential alone tells its rights."""


class Deputy(Document):
    """Its id is their seat. It is no `Person`, so no rule counts them among the players."""

    kind = "deputy"
    read_by = Readers.EVERYONE

    name: Name

    @property
    def title(self) -> Text:
        return self.name


def rights_of(seat: SeatId) -> SeatId:
    """The seat that rules and permissions take this one for."""
    return GM if seat.startswith(DEPUTY_PREFIX) else seat


def deputy_in(seat: SeatId) -> SeatId | None:
    return seat if seat.startswith(DEPUTY_PREFIX) else None


def signature(state: State, deputy: SeatId | None) -> str:
    """The name that a second GM's entries bear."""
    found = state.get(deputy) if deputy else None
    return found.name if isinstance(found, Deputy) else ""
