"""A map as one seat knows it. No wall, door, token or pixel reaches a seat except through this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from math import ceil, floor

from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import DoorState, Fog, Light, Lights, Map, Token, lights_id
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import CELL, Segment, SegmentIndex, Square, sides_of
from tablee.engine.maps.layout import touches, walls_of
from tablee.engine.maps.masks import BITS, CHUNK_SQUARES, Mask
from tablee.engine.overlay import Overlay
from tablee.table.state.snapshots import Snapshot


@dataclass(frozen=True)
class SeenDoor:
    id: str
    line: Segment
    state: DoorState
    """A lock cannot be seen, so to a player a locked door is closed."""
    window: bool
    secret: bool

    @property
    def middle(self) -> tuple[float, float]:
        x1, y1, x2, y2 = self.line
        return round((x1 + x2) / 2, 3), round((y1 + y2) / 2, 3)


@dataclass(frozen=True)
class MapView:
    map: Map
    tokens: tuple[Token, ...]
    """A seat's `outline` of each one's character gives its name and health."""
    doors: tuple[SeenDoor, ...]
    in_sight: Mask
    known: Mask
    """In sight or remembered."""
    walls: tuple[Segment, ...]
    """For a player, the stretches that they have seen of a blank map's. A picture shows its own."""
    blocks: tuple[Square, ...]
    lights: tuple[Light, ...] = ()
    """For the GM."""
    players_know: Mask | None = None
    """For the GM, under fog: what at least one player has seen."""


def _stretches(wall: Segment, within: range, across: int) -> Iterator[Segment]:
    """Cut at each bit along one axis, so that where they fall says nothing of the wall's ends."""
    start, end = sorted(((wall[across], wall[1 - across]), (wall[2 + across], wall[3 - across])))
    slope = (end[1] - start[1]) / (end[0] - start[0])
    for bit in range(max(within.start, floor(start[0] * BITS)), min(within.stop, ceil(end[0] * BITS))):
        ends = (max(start[0], bit / BITS), min(end[0], (bit + 1) / BITS))
        (a1, b1), (a2, b2) = ((along, round(start[1] + slope * (along - start[0]), 2)) for along in ends)
        yield (a1, b1, a2, b2) if across == 0 else (b1, a1, b2, a2)


@lru_cache(maxsize=256)
def _walls_seen_from(walls: SegmentIndex, chunk: Square, bits: int) -> frozenset[Segment]:
    area, cells = Mask({chunk: bits}), CHUNK_SQUARES // CELL
    columns, rows = (range(at * cells - 1, (at + 1) * cells + 1) for at in chunk)
    seen = set()
    for wall in {wall for cell in product(columns, rows) for wall in walls.in_cell(cell) if wall[:2] != wall[2:]}:
        across = int(abs(wall[3] - wall[1]) > abs(wall[2] - wall[0]))
        within = range(chunk[across] * CHUNK_SQUARES * BITS - 1, (chunk[across] + 1) * CHUNK_SQUARES * BITS + 1)

        def is_seen(piece: Segment, wall: Segment = wall) -> bool:
            return touches(area, wall, ((piece[0] + piece[2]) / 2, (piece[1] + piece[3]) / 2), walls)

        for shown, pieces in groupby(_stretches(wall, within, across), is_seen):
            if shown:
                run = list(pieces)
                seen.add((*run[0][:2], *run[-1][2:]))
    return frozenset(seen)


def _for_the_gm(table: Overlay, outlook: Outlook) -> MapView:
    map, walls, lights = outlook.map, walls_of(table, outlook.map.id), table.find(Lights, lights_id(outlook.map.id))
    players_know = outlook.known("")
    for seat in () if map.shared else outlook.seats:
        players_know |= outlook.known(seat)
    return MapView(
        map,
        tuple(token for token, _ in outlook.standing),
        tuple(SeenDoor(door.id, door.line, door.state, door.window, door.secret) for door in outlook.layout.doors),
        outlook.in_sight(GM),
        outlook.in_sight(GM),
        walls.segments,
        walls.blocks,
        lights.lights if lights else (),
        None if map.fog is Fog.OFF else players_know,
    )


def map_view(snapshot: Snapshot, seat: SeatId, id: str) -> MapView | None:
    table = Overlay(snapshot.state)
    map = table.find(Map, id)
    if map is None or not (map.shown or seat == GM):
        return None
    outlook = snapshot.outlook(map)
    if seat == GM:
        return _for_the_gm(table, outlook)
    known, known_doors = outlook.known(seat), outlook.known_doors(seat)
    walls = outlook.apparent_walls(known, known_doors)
    tokens = (snapshot.seen_by(seat).documents.get(token.id) for token, _ in outlook.standing)
    doors = (
        SeenDoor(
            door.id, door.line, door.state if door.state is DoorState.OPEN else DoorState.CLOSED, door.window, False
        )
        for door in known_doors
    )
    stretches = () if map.picture else (_walls_seen_from(walls, *chunk) for chunk in known.chunks.items())

    def is_seen(block: Square) -> bool:
        middles = ((side, ((side[0] + side[2]) / 2, (side[1] + side[3]) / 2)) for side in sides_of(block))
        return any(touches(known, side, middle, walls) for side, middle in middles)

    return MapView(
        map.model_copy(update={"picture": ""}),
        tuple(sorted((token for token in tokens if isinstance(token, Token)), key=lambda token: (token.y, token.x))),
        tuple(sorted(doors, key=lambda door: door.line)),
        outlook.in_sight(seat),
        known,
        tuple(sorted(frozenset[Segment]().union(*stretches))),
        tuple(sorted(filter(is_seen, outlook.layout.blocks))),
    )
