"""A map and its parts. Each is a document of its own, so that one move does not block the undoing of another."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from tablee.engine.documents import Document, Readers, SeatId
from tablee.engine.maps import masks
from tablee.engine.maps.geometry import SegmentIndex, Square
from tablee.engine.model import Model, Name, Term, derived
from tablee.locales import Text

LONGEST_SIDE = 200
MOST_SEGMENTS = 20_000
MOST_DOORS = 1_000
MOST_LIGHTS = 1_000
MOST_TOKENS = 300
LARGEST_TOKEN = 8
FARTHEST_LIGHT = 60

Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
Coordinate = Annotated[int, Field(ge=0, lt=LONGEST_SIDE)]
Along = Annotated[
    float, Field(ge=-1, le=LONGEST_SIDE + 1, allow_inf_nan=False), AfterValidator(lambda along: round(along, 3) + 0.0)
]
"""A place on one axis, in squares and thousandths."""
Wall = tuple[Along, Along, Along, Along]
Radius = Annotated[float, Field(ge=0, le=FARTHEST_LIGHT)]
Scale = Annotated[float, Field(ge=0.1, le=100_000)]
Size = Annotated[int, Field(ge=1, le=LARGEST_TOKEN)]


def _checked_chunk(text: str) -> str:
    masks.unpacked(text)
    return text


Bits = Annotated[str, Field(max_length=4_000), AfterValidator(_checked_chunk)]


class Fog(Term, prefix="table.fog"):
    OFF = "off"
    MANUAL = "manual"
    SIGHT = "sight"


class DoorState(Term, prefix="table.door"):
    OPEN = "open"
    CLOSED = "closed"
    LOCKED = "locked"


class Map(Document):
    kind = "map"

    name: Name
    columns: Side
    rows: Side
    scale: Scale = 1.5
    """Metres a square."""
    fog: Fog = Fog.OFF
    dark: bool = False
    shared: bool = True
    """Whether the party sees and remembers as one."""
    shown: Annotated[int, Field(ge=0)] = 0
    """0 while it is put away. Of several that are shown, the latest has the highest."""
    picture: Annotated[str, Field(pattern="^[0-9a-f]*$", max_length=32)] = ""
    """Empty for a blank grid, and in an excerpt."""
    pixels: Annotated[int, Field(ge=0, le=128)] = 0
    """Those that its picture keeps for a square."""
    edition: int = 0
    """Counts its pictures, so that screens know to fetch their tiles again."""

    @property
    def title(self) -> Text:
        return self.name

    @property
    def pictures(self) -> frozenset[str]:
        return frozenset([self.picture] if self.picture else [])

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return not self.shown

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        return self.model_copy(update={"picture": ""}) if self.shown else None

    def holds(self, square: Square, size: int = 1) -> bool:
        return 0 <= square[0] <= self.columns - size and 0 <= square[1] <= self.rows - size


class MapPart(Document):
    map: str

    @property
    def part_of(self) -> str:
        return self.map


class Cover(Model):
    viewer: str
    target: str
    percent: int


class Walls(MapPart):
    kind = "walls"

    segments: Annotated[tuple[Wall, ...], Field(max_length=MOST_SEGMENTS)] = ()
    blocks: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=MOST_SEGMENTS // 4)] = ()
    """Squares that are solid."""
    cover: tuple[Cover, ...] | None = None
    """Only in an excerpt, which has no walls: the answers that a player's odds need of them."""

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        from tablee.engine.maps.excerpts import cover_known_to  # It needs these documents.

        cover = cover_known_to(seat, self.map, state)
        return None if cover is None else type(self)(id=self.id, map=self.map, cover=cover)


class Light(Model):
    x: Along
    y: Along
    radius: Radius


class Lights(MapPart):
    kind = "lights"

    lights: Annotated[tuple[Light, ...], Field(max_length=MOST_LIGHTS)] = ()


class Door(MapPart):
    kind = "door"

    line: Wall
    state: DoorState = DoorState.CLOSED
    window: bool = False
    """Seen through even when it is closed."""
    secret: bool = False
    """A wall to players. It is never open."""
    turns: int = 0
    """Counts its changes, to tell which of two memories is the later."""

    @property
    def blocks_sight(self) -> bool:
        return self.secret or not (self.window or self.state is DoorState.OPEN)


class Token(MapPart):
    kind = "token"

    character: str
    x: Coordinate
    y: Coordinate
    size: Size = 1
    hidden: bool = False
    vision: Radius = 0
    """How far it sees in the dark."""
    light: Radius = 0
    """The reach of what it carries."""

    @property
    def square(self) -> Square:
        """Its top left one."""
        return self.x, self.y

    def squares(self, at: Square | None = None) -> list[Square]:
        x, y = at or self.square
        return [(x + across, y + down) for down in range(self.size) for across in range(self.size)]

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        from tablee.engine.maps.excerpts import token_known_to  # It needs these documents.

        return self.model_copy(update={"vision": 0, "light": 0}) if token_known_to(seat, self, state) else None


class FormerWalls(Model):
    """What stood in a remembered part of a chunk before it was redrawn."""

    bits: Bits
    segments: tuple[Wall, ...] = ()
    blocks: tuple[tuple[Coordinate, Coordinate], ...] = ()

    @property
    @derived
    def area(self) -> int:
        return masks.unpacked(self.bits)

    @property
    @derived
    def index(self) -> SegmentIndex:
        return SegmentIndex(self.segments)


class Memory(MapPart):
    """What one character has seen of one chunk of a map."""

    kind = "map_memory"
    read_by = Readers.NOBODY

    character: str
    chunk: Square
    bits: Bits = ""
    doors: tuple[Door, ...] = ()
    """As they were last seen."""
    former: tuple[FormerWalls, ...] = ()

    @property
    @derived
    def mask(self) -> masks.Mask:
        return masks.Mask({self.chunk: masks.unpacked(self.bits)} if self.bits else {})

    @property
    def up_to_date(self) -> masks.Mask:
        """The part whose walls are still as they were seen."""
        return self.mask - masks.union(masks.Mask({self.chunk: each.area}) for each in self.former)


class PaintedFog(MapPart):
    """What the GM has revealed or hidden by hand, in one chunk of a map."""

    kind = "painted_fog"

    chunk: Square
    revealed: Bits = ""
    concealed: Bits = ""

    @property
    @derived
    def areas(self) -> tuple[masks.Mask, masks.Mask]:
        """Revealed, then concealed."""
        revealed, concealed = (
            {self.chunk: masks.unpacked(bits)} if bits else {} for bits in (self.revealed, self.concealed)
        )
        return masks.Mask(revealed), masks.Mask(concealed)


MAP_KINDS: tuple[type[Document], ...] = (Map, Walls, Lights, Door, Token, Memory, PaintedFog)


def walls_id(map: str) -> str:
    return f"walls-{map}"


def lights_id(map: str) -> str:
    return f"lights-{map}"


def token_id(map: str, character: str) -> str:
    return f"token-{map}-{character}"


def memory_id(map: str, character: str, chunk: Square) -> str:
    return f"memory-{map}-{character}-{chunk[0]}-{chunk[1]}"


def painted_fog_id(map: str, chunk: Square) -> str:
    return f"fog-{map}-{chunk[0]}-{chunk[1]}"
