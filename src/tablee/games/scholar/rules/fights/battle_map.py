"""What a map says of a fight: distance, cover, the way into contact, and whom a blast reaches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, hypot, sqrt
from typing import Annotated, Self

from tablee.engine.documents import Document, SeatId
from tablee.engine.maps import layout
from tablee.engine.maps.documents import Map, MapPart, Token, token_id
from tablee.engine.maps.excerpts import token_known_to
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.paths import LONGEST_WALK, Ground, Route
from tablee.engine.maps.tokens import offset, shown_maps, token_of
from tablee.engine.model import Bookkeeping
from tablee.engine.play import Finder
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.locales import Message, msg

CONTACT = 1
"""The metres between two people in melee."""
LARGEST_SQUARE = 5
"""In metres. Past this it is a map of a region, which no rule reads."""
WHOLLY = 100
_DIGITS = 6


class Shelter(MapPart, domain="scholar"):
    """The cover that the GM gives someone, for as long as they stand on that square."""

    kind = "shelter"

    character: Annotated[str, Bookkeeping()]
    square: Annotated[Square, Bookkeeping()]
    cover: Cover

    @property
    def title(self) -> Message:
        return msg("scholar.field.cover")

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        token = state.get(token_id(self.map, self.character))
        holds = isinstance(token, Token) and token.square == self.square
        return self if isinstance(token, Token) and holds and token_known_to(seat, token, state) else None


def shelter_id(token: Token) -> str:
    return f"shelter-{token.map}-{token.character}"


def shelter_of(table: Finder, token: Token) -> Cover | None:
    shelter = table.find(Shelter, shelter_id(token))
    return shelter.cover if shelter and shelter.square == token.square else None


def on_battle_map(table: Finder, character: str) -> tuple[Token, Map] | None:
    token = token_of(table, character)
    map = table.find(Map, token.map) if token else None
    return (token, map) if token and map and map.scale <= LARGEST_SQUARE else None


def cover_for(percent: int) -> Cover:
    """The nearest of the book's quarters ("Le tir")."""
    return list(Cover)[min(3, (percent + 12) // 25)]


def metres_apart(one: Token, other: Token, map: Map) -> int:
    """A started metre counts, as a started reach does. Neighbours are in contact."""
    across, down = offset(one, other)
    return CONTACT if max(across, down) <= 1 else ceil(round(hypot(across, down) * map.scale, _DIGITS))


def _squares_to_contact(one: Token, other: Token, at: Square) -> float:
    """Over open ground."""
    (x, y), size = at, one.size
    across = max(0, other.x - (x + size), x - (other.x + other.size))
    down = max(0, other.y - (y + size), y - (other.y + other.size))
    return max(across, down) + min(across, down) * (sqrt(2) - 1)


def in_metres(squares: float, map: Map) -> float:
    return round(squares * map.scale, _DIGITS)


@dataclass(frozen=True)
class Apart:
    """How one token stands to another."""

    metres: int
    to_contact: float
    """The metres to walk, if nothing is in the way."""
    screened: int
    """How much of the other the walls hide, in percent."""
    shelter: Cover | None

    @property
    def cover(self) -> Cover:
        return self.shelter or cover_for(self.screened)


def apart(table: Finder, one: str, other: str) -> Apart | None:
    """None unless both are on the same battle map."""
    placed = on_battle_map(table, one)
    theirs = placed and table.find(Token, token_id(placed[1].id, other))
    screened = layout.cover(table, one, other) if theirs else None
    if not (placed and theirs) or screened is None:
        return None
    mine, map = placed
    to_contact = in_metres(_squares_to_contact(mine, theirs, mine.square), map)
    return Apart(metres_apart(mine, theirs, map), to_contact, screened, shelter_of(table, theirs))


class Footing(Ground):
    """The ways open to a fighter, as far as a seat knows them."""

    def __init__(self, table: Finder, character: str, seat: SeatId) -> None:
        super().__init__(table, character, seat, diagonals=True)
        self._table = table

    def _touches(self, other: Token, at: Square) -> bool:
        if _squares_to_contact(self.token, other, at):
            return False
        pairs = product(self.token.squares(at), other.squares())
        neighbours = ((one, two) for one, two in pairs if max(abs(one[0] - two[0]), abs(one[1] - two[1])) <= 1)
        return any(not layout.walled_off(self._table, self.map, *pair) for pair in neighbours)

    def into_contact(self, character: str, metres: float | None = None) -> Route | None:
        """The shortest way to a free square beside them, within that distance."""
        other, start = self._table.find(Token, token_id(self.map.id, character)), self.token.square
        if other is None:
            return None
        farthest = LONGEST_WALK if metres is None else min(LONGEST_WALK, metres / self.map.scale + 10**-_DIGITS)
        came_from = {}
        for square, before, _ in self._search(farthest, lambda at: _squares_to_contact(self.token, other, at)):
            came_from[square] = before
            if (square == start or self.is_free(square)) and self._touches(other, square):
                squares = [square]
                while squares[-1] != start:
                    squares.append(came_from[squares[-1]])
                return Route(tuple(reversed(squares)))
        return None

    def away_from(self, character: str, metres: float) -> Route | None:
        other = self._table.find(Token, token_id(self.map.id, character))
        within = self.reachable(metres / self.map.scale + 10**-_DIGITS)
        if not (other and within):
            return None
        return self.route(max(within, key=lambda at: (_squares_to_contact(self.token, other, at), -within[at])))


def around(table: Finder, centre: Token, metres: int) -> dict[str, int]:
    """Those within that distance with no wall between, the nearest first, and how far off each is."""
    map = next(each for each in shown_maps(table) if each.id == centre.map)
    reached = {}
    for sheet in table.all(Character):
        token = table.find(Token, token_id(map.id, sheet.id))
        if token is None or sheet.id == centre.character or token_of(table, sheet.id) != token:
            continue
        distance = metres_apart(centre, token, map)
        lines = product(centre.squares(), token.squares())
        if distance <= metres and any(not layout.walled_off(table, map, *line) for line in lines):
            reached[sheet.id] = distance
    return dict(sorted(reached.items(), key=lambda pair: pair[1]))


def empty_stretches(table: Finder, targets: Sequence[str]) -> int | None:
    """From "Le tir en rafale": the full 2 m between targets, each joined to its nearest. None if one has no token."""
    placed = [found for id in targets if (found := on_battle_map(table, id))]
    if len(placed) < len(targets) or len({map.id for _, map in placed}) > 1:
        return None
    map = placed[0][1]

    def between(one: Token, other: Token) -> int:
        across, down = offset(one, other)
        return 0 if max(across, down) <= 1 else int(in_metres(hypot(across, down), map) // 2)

    (first, *left), lost = (token for token, _ in placed), 0
    swept = [first]
    while left:
        cost, index = min((between(one, other), index) for one in swept for index, other in enumerate(left))
        swept.append(left.pop(index))
        lost += cost
    return lost
