"""Open, close and lock doors, and draw them."""

from typing import Annotated

from tablee.engine.actions import Action
from tablee.engine.documents import GM, GM_ONLY
from tablee.engine.maps.documents import Door, DoorState, Map, Token
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import Segment, centre, distance_to
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.looking import before_redrawing
from tablee.engine.maps.tokens import parts_of
from tablee.engine.model import GmOnly, Line
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Forbidden, NotFound, Refusal
from tablee.features.maps.limits import check_doors
from tablee.features.maps.map_actions import MapAction, map_meant
from tablee.features.maps.wall_actions import Stretch

ARMS_LENGTH = 1.2
"""Squares, from the centre of one's own. It takes in a door that is drawn off the grid."""
IN_THE_WALL = 0.15
"""Squares: a door this near a wall's line is meant to be in it."""


def _door_known(play: Play, id: str) -> Door:
    """One that is secret or was never seen is refused in the same words as one that does not exist."""
    door = play.find(Door, id)
    if door and play.seat != GM:
        map = play.get(Map, door.map)
        known = Outlook(play, map).known_doors(play.seat) if map.shown else []
        door = door if any(each.id == id for each in known) else None
    if door is None:
        raise NotFound("table.map.no_door")
    return door


def _check_within_reach(play: Play, door: Door) -> None:
    outlook = Outlook(play, play.get(Map, door.map))

    def is_beside(token: Token) -> bool:
        near = any(distance_to(centre(square), door.line) <= ARMS_LENGTH for square in token.squares())
        return near and outlook.layout.shows_door(outlook.layout.seen_from(centre(token.square, token.size)), door)

    if not any(is_beside(token) for token, who in outlook.standing if who.holder == play.seat):
        raise Refusal("table.map.door_too_far")


class UseDoor(Action):
    """Open, close or lock a door. A player opens and closes an unlocked one beside their token.

    The GM also makes it a `window`, seen through but not crossed, or `secret`. Opening a secret door reveals it.
    """

    action = "door"
    in_menu = False
    quiet = True

    door: Line
    state: DoorState | None = None
    window: Annotated[bool | None, GmOnly()] = None
    secret: Annotated[bool | None, GmOnly()] = None

    def _check_player(self, play: Play, door: Door) -> None:
        if self.state is DoorState.LOCKED:
            raise Forbidden("table.map.gm_locks")
        _check_within_reach(play, door)
        if door.state is DoorState.LOCKED:
            raise Refusal("table.map.door_locked")

    def run(self, play: Play) -> None:
        door = _door_known(play, self.door)
        changes = self.model_dump(include={"state", "window", "secret"}, exclude_none=True)
        if not changes:
            raise BadInput("table.map.no_door_state")
        if play.seat != GM:
            self._check_player(play, door)
        after = door.edited(**changes)
        if after.secret and after.state is DoorState.OPEN:
            after = after.edited(state=DoorState.CLOSED) if self.secret else after.edited(secret=False)
        if after != door:
            play.add(after.edited(turns=door.turns + 1))
        tell(play, Role.TITLE, "table.map.door_set", to=(play.seat,), state=after.state.label)


def _around(door: Segment, wall: Segment) -> list[Segment]:
    """What is left of a wall once a door is set in it. It is joined to the door's ends, so that no slit remains."""
    start, end = complex(*wall[:2]), complex(*wall[2:])
    if (length := abs(end - start)) == 0:
        return [wall]
    # Each end of the door, as how far along the wall and how far off it.
    ends = {point: (complex(*point) - start) / (end - start) * length for point in (door[:2], door[2:])}
    (near, first), (far, last) = sorted(ends.items(), key=lambda each: each[1].real)
    if max(abs(first.imag), abs(last.imag)) > IN_THE_WALL or last.real <= 0 or first.real >= length:
        return [wall]
    return [(*wall[:2], *near)] * (first.real > 0) + [(*far, *wall[2:])] * (last.real < length)


def _cut_into_walls(play: Play, door: Door) -> None:
    walls = walls_of(play, door.map)
    segments = tuple(left for wall in walls.segments for left in _around(door.line, wall) if left[:2] != left[2:])
    if segments != walls.segments:
        play.add(walls.edited(segments=segments))


class DrawDoor(MapAction):
    """Add a closed door along a `line`, or move a `door` there. It takes the place of any wall along it."""

    action = "draw_door"

    line: Stretch
    door: Line | None = None
    window: bool = False
    secret: bool = False

    def run(self, play: Play) -> None:
        moved = _door_known(play, self.door) if self.door else None
        map = play.get(Map, moved.map) if moved else map_meant(play, self.map)
        line = self.line.on(map)
        before_redrawing(play, map, (line, moved.line) if moved else (line,))
        if moved:
            door = play.add(moved.edited(line=line, turns=moved.turns + 1))
        else:
            check_doors(len(parts_of(play, Door, map.id)) + 1)
            door = play.add(Door(map=map.id, line=line, window=self.window, secret=self.secret))
        _cut_into_walls(play, door)
        tell(play, Role.TITLE, "table.map.door_drawn", to=GM_ONLY)


class RemoveDoor(Action):
    """Delete a door, which leaves an opening."""

    action = "remove_door"
    gm_only = True
    in_menu = False
    quiet = True

    door: Line

    def run(self, play: Play) -> None:
        door = _door_known(play, self.door)
        before_redrawing(play, play.get(Map, door.map), [door.line])
        play.remove(door)
        tell(play, Role.TITLE, "table.map.door_removed", to=GM_ONLY)
