"""A map as one seat knows it. No wall, door, token or pixel reaches a seat except through this."""

from dataclasses import dataclass

from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import DoorState, Fog, Light, Lights, Map, Token, lights_id
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import Segment, Square
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.masks import Mask
from tablee.engine.maps.seen_walls import seen_stretches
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
    impressions = outlook.impressions(seat, known, known_doors)
    tokens = (snapshot.seen_by(seat).documents.get(token.id) for token, _ in outlook.standing)
    doors = (
        SeenDoor(
            door.id, door.line, door.state if door.state is DoorState.OPEN else DoorState.CLOSED, door.window, False
        )
        for door in known_doors
    )
    return MapView(
        map.model_copy(update={"picture": ""}),
        tuple(sorted((token for token in tokens if isinstance(token, Token)), key=lambda token: (token.y, token.x))),
        tuple(sorted(doors, key=lambda door: door.line)),
        outlook.in_sight(seat),
        known,
        () if map.picture else tuple(sorted(seen_stretches(impressions))),
        tuple(sorted({block for impression in impressions for block in impression.seen_blocks})),
    )
