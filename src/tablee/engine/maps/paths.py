"""Ways across a map, planned on what a seat knows of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from math import dist

from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import DoorState, Fog, Map, Token
from tablee.engine.maps.excerpts import sees_token
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import SegmentIndex, Square
from tablee.engine.maps.layout import bars_step, step_crossings, touches
from tablee.engine.maps.tokens import token_of
from tablee.engine.play import Finder
from tablee.errors import Conflict

LONGEST_WALK = 60
"""Squares, in one move."""
_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_DIGITS = 9


@dataclass(frozen=True)
class Route:
    squares: tuple[Square, ...]
    """From where the token stands."""

    @property
    def end(self) -> Square:
        return self.squares[-1]

    @property
    def steps(self) -> int:
        return len(self.squares) - 1

    @property
    def length(self) -> float:
        """In squares, of which a diagonal step is √2."""
        return sum(dist(one, other) for one, other in pairwise(self.squares))


def _known_obstacles(outlook: Outlook, seat: SeatId) -> Callable[[Square, Square], bool]:
    """What has never been seen is taken to be open, and a door to be as it last was."""
    if seat == GM or outlook.map.fog is Fog.OFF:
        return outlook.layout.bars_step
    known, known_doors = outlook.known(seat), outlook.known_doors(seat)
    impressions = outlook.impressions(seat, known, known_doors)
    doors = SegmentIndex(door.line for door in known_doors if door.state is not DoorState.OPEN)

    @cache
    def bars(start: Square, end: Square) -> bool:
        return bars_step(doors, start, end) or any(
            touches(each.area, wall, point, each.walls)
            for each in impressions
            for wall, point in step_crossings(each.walls, start, end)
        )

    return bars


class Ground:
    """Where someone can go, as far as a seat knows. Others can be passed, but not stood on."""

    def __init__(self, table: Finder, character: str, seat: SeatId, *, diagonals: bool) -> None:
        token = token_of(table, character)
        map = table.find(Map, token.map) if token else None
        if not (token and map):
            raise Conflict("table.map.no_token")
        self.token: Token = token
        self.map: Map = map
        outlook = Outlook(table, map)
        self._bars = _known_obstacles(outlook, seat)
        self._ways = (*_STRAIGHT, *_DIAGONAL) if diagonals else _STRAIGHT
        self._taken = {
            square
            for other, who in outlook.standing
            if other.id != token.id and (seat == GM or sees_token(seat, table, map, other, who))
            for square in other.squares()
        }

    def is_free(self, square: Square) -> bool:
        return self.map.holds(square, self.token.size) and self._taken.isdisjoint(self.token.squares(square))

    def may_step(self, start: Square, end: Square) -> bool:
        if not self.map.holds(end, self.token.size):
            return False
        return not any(map(self._bars, self.token.squares(start), self.token.squares(end)))

    def _search(
        self, farthest: float, still_to_go: Callable[[Square], float]
    ) -> Iterator[tuple[Square, Square, float]]:
        """Each square, the one before it and its cost, the most promising first."""
        start = self.token.square
        queue, done = [(0.0, 0.0, start, start, 0.0)], set[Square]()
        while queue:
            _, _, square, before, cost = heappop(queue)
            if square in done:
                continue
            done.add(square)
            yield square, before, cost
            for across, down in self._ways:
                following = (square[0] + across, square[1] + down)
                further, left = cost + dist(square, following), still_to_go(following)
                total = round(further + left, _DIGITS)
                if following not in done and total <= farthest and self.may_step(square, following):
                    heappush(queue, (total, left, following, square, further))

    def reachable(self, farthest: float) -> dict[Square, float]:
        """Each free square within a length, and its cost."""
        found = self._search(min(farthest, LONGEST_WALK), lambda square: 0)
        return {square: cost for square, _, cost in found if self.is_free(square)}

    def route(self, end: Square) -> Route | None:
        """The shortest. None if that square is taken, or there is no way within `LONGEST_WALK`."""

        def still_to_go(square: Square) -> float:
            short, long = sorted((abs(end[0] - square[0]), abs(end[1] - square[1])))
            return long + short * (2**0.5 - 1 if len(self._ways) > len(_STRAIGHT) else 1)

        if not self.is_free(end):
            return None
        came_from = {}
        for square, before, _ in self._search(LONGEST_WALK, still_to_go):
            came_from[square] = before
            if square == end:
                squares = [end]
                while squares[-1] != self.token.square:
                    squares.append(came_from[squares[-1]])
                return Route(tuple(reversed(squares)))
        return None
