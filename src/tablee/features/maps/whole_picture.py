"""A whole map in one picture, as a seat sees it, without tokens."""

from io import BytesIO

from PIL import Image, ImageDraw

from tablee.engine.maps import masks
from tablee.engine.maps.documents import DoorState, Map
from tablee.engine.maps.masks import CHUNK_SQUARES, Mask
from tablee.engine.model import Reference
from tablee.engine.play import find
from tablee.errors import BadInput
from tablee.features.maps.tiles import Source, masked, stencil
from tablee.table.files.map_pictures import UNSEEN
from tablee.table.seats.permissions import look_up
from tablee.table.session import Session
from tablee.table.state.ledger import Ledger
from tablee.table.views.maps import MapView, map_view

MOST_PIXELS = 25_000_000
LARGEST_SQUARE = 256
_FLOOR, _GRID, _WALL, _DOOR, _OPEN_DOOR = (236, 228, 210), (204, 194, 172), (58, 48, 40), (168, 98, 32), (222, 184, 135)
_DIMMING = 120


def _cover(picture: Image.Image, area: Mask, square: int, colour: tuple[int, int, int], strength: int = 255) -> None:
    side = CHUNK_SQUARES * square
    for column, row in area.chunks:
        part = stencil(area, (column * CHUNK_SQUARES, row * CHUNK_SQUARES), CHUNK_SQUARES).convert("L")
        scaled = part.point(lambda bit: bit and strength).resize((side, side), Image.Resampling.BOX)
        picture.paste(colour, (column * side, row * side, (column + 1) * side, (row + 1) * side), scaled)


def _sketch(view: MapView, square: int) -> Image.Image:
    floor = Image.new("RGB", (view.map.columns * square, view.map.rows * square), _FLOOR)
    pen = ImageDraw.Draw(floor)
    for x in range(0, floor.width, square):
        pen.line((x, 0, x, floor.height), _GRID)
    for y in range(0, floor.height, square):
        pen.line((0, y, floor.width, y), _GRID)
    _cover(floor, masks.whole(view.map.columns, view.map.rows) - view.known, square, UNSEEN)
    width = max(1, square // 8)
    for wall in view.walls:
        pen.line([along * square for along in wall], _WALL, width)
    for door in view.doors:
        pen.line([along * square for along in door.line], _OPEN_DOOR if door.state is DoorState.OPEN else _DOOR, width)
    return floor


def _painting(source: Source, view: MapView, square: int) -> Image.Image:
    picture = Image.new("RGB", (view.map.columns * square, view.map.rows * square), UNSEEN)
    for column, row in view.known.chunks:
        corner = (column * CHUNK_SQUARES, row * CHUNK_SQUARES)
        part = masked(source, corner, stencil(view.known, corner, CHUNK_SQUARES), square)
        picture.paste(part, (corner[0] * square, corner[1] * square))
    return picture


def drawn(session: Session, name: str, square: int) -> tuple[Image.Image, MapView]:
    """At `square` pixels a square, with the view that it was drawn from."""
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        map = find(ledger.state, Map, look_up(name, Reference(Map.kind), ledger))
    view = map_view(ledger.snapshot, session.seat, map.id)
    assert view is not None
    if map.columns * map.rows * square**2 > MOST_PIXELS:
        raise BadInput("table.map.picture_too_large", limit=int((MOST_PIXELS / map.columns / map.rows) ** 0.5))
    picture = _painting(Source.of(session, map), view, square) if map.picture else _sketch(view, square)
    for x, y in view.blocks:
        picture.paste(_WALL, (x * square, y * square, (x + 1) * square, (y + 1) * square))
    _cover(picture, view.known - view.in_sight, square, UNSEEN, _DIMMING)
    return picture, view


def as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()
