"""A map's picture as a table keeps it: a zip of pieces, from which any part can be cut without a trace of the rest.

Pieces are JPEG at 4:4:4, whose 8-pixel blocks are coded each on its own and line up with the fog's bits. They are
scaled by averaging, which, unlike smoother filters, does not reach across a bit's edge.
"""

import re
import secrets
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from PIL import Image, ImageOps

from tablee.engine.maps.documents import LONGEST_SIDE
from tablee.engine.maps.geometry import Square
from tablee.errors import BadInput
from tablee.table.files.imaging import FORMATS, refusing_bad_pictures

MAX_MAP_PIXELS = 80_000_000
PIECE_SQUARES = 4
UNSEEN = (16, 16, 20)
FINE, COARSE = 128, 64
_MOST_FINE_SQUARES = 2_500
_ID_LENGTH = 32
_PIECE_NAME = re.compile(r"\d{1,2}-\d{1,2}\.jpg")


@dataclass(frozen=True)
class Grid:
    """How squares lie on a picture, in its pixels."""

    columns: int
    rows: int
    width: float
    height: float
    left: float = 0
    top: float = 0

    @property
    def pixels(self) -> int:
        """Those kept for a square."""
        return FINE if self.width >= 100 and self.columns * self.rows <= _MOST_FINE_SQUARES else COARSE


def new_map_picture_id() -> str:
    """Random, since a hash would confirm a guess at a published map."""
    return secrets.token_hex(_ID_LENGTH // 2)


def is_map_picture(id: str) -> bool:
    return len(id) == _ID_LENGTH


def opened(data: bytes) -> Image.Image:
    """Upright and opaque."""
    with refusing_bad_pictures(MAX_MAP_PIXELS):
        image = Image.open(BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_MAP_PIXELS:
            raise BadInput("table.picture.too_many_pixels", limit=MAX_MAP_PIXELS // 1_000_000)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):
            return image.point(lambda grey: grey / 257).convert("RGB")
        if not image.has_transparency_data:
            return image if image.mode == "RGB" else image.convert("RGB")
        flat, clear = Image.new("RGB", image.size, UNSEEN), image.convert("RGBA")
        flat.paste(clear, mask=clear)
        return flat


def _piece(image: Image.Image, grid: Grid, pixels: int, at: Square) -> Image.Image:
    side = PIECE_SQUARES * pixels
    piece = Image.new("RGB", (side, side), UNSEEN)
    left, top = grid.left + at[0] * PIECE_SQUARES * grid.width, grid.top + at[1] * PIECE_SQUARES * grid.height
    across, down = grid.width / pixels, grid.height / pixels
    width, height = (
        min(side, floor((image.width - left) / across + 1e-6)),
        min(side, floor((image.height - top) / down + 1e-6)),
    )
    if width > 0 and height > 0:
        box = (left, top, min(image.width, left + width * across), min(image.height, top + height * down))
        piece.paste(image.resize((width, height), Image.Resampling.BOX, box))
    return piece


def cut_up(image: Image.Image, grid: Grid, pixels: int) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w") as pieces:
        for y in range(ceil(grid.rows / PIECE_SQUARES)):
            for x in range(ceil(grid.columns / PIECE_SQUARES)):
                encoded = BytesIO()
                _piece(image, grid, pixels, (x, y)).save(encoded, "JPEG", quality=88, subsampling="4:4:4")
                pieces.writestr(ZipInfo(f"{x}-{y}.jpg"), encoded.getvalue())
    return file.getvalue()


def _opened_piece(pieces: ZipFile, name: str) -> Image.Image:
    return Image.open(BytesIO(pieces.read(name)), formats=("JPEG",))


def piece_at(pieces: ZipFile, at: Square, pixels: int) -> Image.Image:
    """Blank where the map has grown past its picture."""
    side, name = PIECE_SQUARES * pixels, f"{at[0]}-{at[1]}.jpg"
    if name not in pieces.NameToInfo:
        return Image.new("RGB", (side, side), UNSEEN)
    return _opened_piece(pieces, name).resize((side, side), Image.Resampling.BOX)


def check_map_picture(data: bytes, place: str) -> None:
    """For one that comes in a file."""

    def is_piece(pieces: ZipFile, listed: ZipInfo) -> bool:
        if listed.compress_type != ZIP_STORED or not _PIECE_NAME.fullmatch(listed.filename):
            return False
        piece = _opened_piece(pieces, listed.filename)
        sizes = [(PIECE_SQUARES * pixels,) * 2 for pixels in (FINE, COARSE)]
        return piece.mode == "RGB" and piece.size in sizes and piece.load() is not None

    try:
        with refusing_bad_pictures(MAX_MAP_PIXELS), ZipFile(BytesIO(data)) as pieces:
            listing = pieces.infolist()
            sound = 0 < len(listing) <= (LONGEST_SIDE // PIECE_SQUARES) ** 2 and all(
                is_piece(pieces, each) for each in listing
            )
    except (BadZipFile, BadInput):
        sound = False
    if not sound:
        raise BadInput("table.file.invalid", place=place)
