"""Where a player may be told of a mark on a map."""

from tablee.engine.documents import SeatId
from tablee.engine.maps.documents import Map
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.masks import Mask
from tablee.engine.overlay import Overlay
from tablee.engine.play import State


def known_area(state: State, seat: SeatId, id: str) -> Mask:
    """What they see or remember of it: nothing, until it is shown."""
    table = Overlay(state)
    map = table.find(Map, id)
    return Outlook(table, map).known(seat) if map and map.shown else Mask()
