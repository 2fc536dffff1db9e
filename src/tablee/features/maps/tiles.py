"""A map's picture as one seat gets it: masked first, and only then scaled and encoded."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s
from io import BytesIO
from itertools import product
from typing import NamedTuple
from zipfile import ZipFile

from PIL import Image

from tablee.engine.maps.documents import Map
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.masks import BITS, CHUNK_BITS, CHUNK_SQUARES, Mask
from tablee.engine.model import Reference
from tablee.engine.play import find
from tablee.errors import NotFound
from tablee.store.database import Database
from tablee.table.files.map_pictures import PIECE_SQUARES, UNSEEN, Grid, cut_up, is_map_picture, opened, piece_at
from tablee.table.seats.permissions import look_up
from tablee.table.session import Session
from tablee.table.state.ledger import Ledger
from tablee.table.views.maps import MapView

TILE_PIXELS = 256
LEVELS = (16, 64, 128)
"""Pixels a square. The first is for a whole map at once."""


class Tile(NamedTuple):
    level: int
    x: int
    y: int
    version: str
    """It rests on the part that is known, and never on the picture."""

    def path(self, table: str, map: str) -> str:
        return f"/api/v1/tables/{table}/maps/{map}/tiles/{self.level}/{self.x}/{self.y}.webp?v={self.version}"


@dataclass(frozen=True)
class Source:
    """A stored picture, and the map that it is laid over."""

    database: Database
    table: str
    picture: str
    columns: int
    rows: int
    pixels: int

    @classmethod
    def of(cls, session: Session, map: Map) -> "Source":
        return cls(session.database, session.table, map.picture, map.columns, map.rows, map.pixels)


@lru_cache(maxsize=4)
def _pieces(source: Source) -> ZipFile:
    with source.database.read() as records:
        data = records.pictures(source.table).get(source.picture)
    if data is None:
        raise NotFound("table.picture.not_found")
    if not is_map_picture(source.picture):
        image = opened(data)
        grid = Grid(source.columns, source.rows, image.width / source.columns, image.height / source.rows)
        data = cut_up(image, grid, source.pixels)
    return ZipFile(BytesIO(data))


def stencil(area: Mask, corner: Square, squares: int) -> Image.Image:
    """A square part of an area, a pixel to a bit. It must lie within one chunk."""
    (column, x), (row, y) = (divmod(along, CHUNK_SQUARES) for along in corner)
    data = area.chunks.get((column, row), 0).to_bytes(CHUNK_BITS**2 // 8, "little")
    chunk = Image.frombytes("1", (CHUNK_BITS, CHUNK_BITS), data, "raw", "1;R")
    return chunk.crop((x * BITS, y * BITS, (x + squares) * BITS, (y + squares) * BITS))


def masked(source: Source, corner: Square, known: Image.Image, level: int) -> Image.Image:
    """The part of the picture under a stencil, at `level` pixels a square."""
    squares, pixels = known.width // BITS, source.pixels
    step = min(squares, PIECE_SQUARES)
    result = Image.new("RGB", (squares * level,) * 2, UNSEEN)
    for across, down in product(range(0, squares, step), repeat=2):
        part = known.crop((across * BITS, down * BITS, (across + step) * BITS, (down + step) * BITS))
        if part.getbbox():
            (column, x), (row, y) = divmod(corner[0] + across, PIECE_SQUARES), divmod(corner[1] + down, PIECE_SQUARES)
            piece = piece_at(_pieces(source), (column, row), pixels)
            shown = Image.new("RGB", (step * pixels,) * 2, UNSEEN)
            under = piece.crop((x * pixels, y * pixels, (x + step) * pixels, (y + step) * pixels))
            shown.paste(under, mask=part.resize(shown.size, Image.Resampling.NEAREST))
            result.paste(shown.resize((step * level,) * 2, Image.Resampling.BOX), (across * level, down * level))
    return result


def _version(bits: bytes, edition: int) -> str:
    return f"{edition}-{blake2s(bits, digest_size=5).hexdigest()}"


@lru_cache(maxsize=2_000)
def _tiles_of_chunk(chunk: Square, bits: int, level: int, edition: int) -> tuple[Tile, ...]:
    squares = TILE_PIXELS // level
    count, side = CHUNK_SQUARES // squares, squares * BITS
    whole = stencil(Mask({(0, 0): bits}), (0, 0), CHUNK_SQUARES)
    parts = (
        (x, y, whole.crop((x * side, y * side, (x + 1) * side, (y + 1) * side)))
        for y, x in product(range(count), repeat=2)
    )
    return tuple(
        Tile(level, chunk[0] * count + x, chunk[1] * count + y, _version(part.tobytes(), edition))
        for x, y, part in parts
        if part.getbbox()
    )


def levels_of(map: Map) -> list[int]:
    """None for a blank map."""
    return [level for level in LEVELS if level <= map.pixels]


def tiles_of(view: MapView) -> Iterator[Tile]:
    """All that this seat may fetch, in a fixed order. A tile starts at square `x × 256 / level`."""
    for level in levels_of(view.map):
        for chunk, bits in sorted(view.known.chunks.items()):
            yield from _tiles_of_chunk(chunk, bits, level, view.map.edition)


@lru_cache(maxsize=1_000)
def _encoded(source: Source, corner: Square, bits: bytes, level: int) -> bytes:
    known = Image.frombytes("1", (TILE_PIXELS // level * BITS,) * 2, bits)
    file = BytesIO()
    masked(source, corner, known, level).save(file, "WEBP", quality=72, method=2)
    return file.getvalue()


def tile(session: Session, name: str, level: int, x: int, y: int) -> tuple[bytes, str]:
    """As WebP, with its version. One of which nothing is known does not exist."""
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        map = find(ledger.state, Map, look_up(name, Reference(Map.kind), ledger))
    if level in levels_of(map):
        squares = TILE_PIXELS // level
        corner = (x * squares, y * squares)
        known = stencil(ledger.snapshot.outlook(map).known(session.seat), corner, squares)
        if known.getbbox():
            bits = known.tobytes()
            return _encoded(Source.of(session, map), corner, bits, level), _version(bits, map.edition)
    raise NotFound("table.picture.not_found")
