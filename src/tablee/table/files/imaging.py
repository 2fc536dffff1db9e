"""Pictures as people bring them, turned into the one form that a table keeps: a bounded WebP with no metadata."""

import base64
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tablee.errors import BadInput
from tablee.table.files.checks import MAX_PICTURE, MEGABYTE

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
MAX_PIXELS = 52_000_000
"""A little over what a phone's camera takes."""
MAX_PIXELS_HELD_SEVERAL_TIMES = 20_000_000
"""The decoders of WebP and AVIF, and of a JPEG for print, need several copies of a picture."""
MAX_SIDE = 65_535
PORTRAIT_SIDE = 640
LONGEST_SIDE = 2_048
THUMBNAIL_SIDE = 128
_PIXELS_AT_ONCE = 1_000_000
_ORIENTATION = ExifTags.Base.Orientation


def picture_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _check_pixels(image: Image.Image, most: int) -> None:
    if image.format in ("WEBP", "AVIF") or image.mode == "CMYK":
        most = min(most, MAX_PIXELS_HELD_SEVERAL_TIMES)
    if image.width * image.height > most:
        raise BadInput("table.picture.too_many_pixels", limit=most // 1_000_000)
    if max(image.size) > MAX_SIDE:
        raise BadInput("table.picture.too_long", limit=MAX_SIDE)


@contextmanager
def refusing_bad_pictures(most_pixels: int) -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise BadInput("table.picture.unknown_format") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadInput("table.picture.too_many_pixels", limit=most_pixels // 1_000_000) from None
    except (OSError, SyntaxError, ValueError, RuntimeError, EOFError):
        raise BadInput("table.picture.damaged") from None


def _decoded(data: bytes, side: int, formats: tuple[str, ...], most_pixels: int) -> tuple[Image.Image, Image.Exif]:
    if len(data) > MAX_PICTURE:
        raise BadInput("table.file.too_large", limit=MAX_PICTURE // MEGABYTE)
    with refusing_bad_pictures(most_pixels):
        image = Image.open(BytesIO(data), formats=formats)
        _check_pixels(image, most_pixels)
        # A JPEG can then be read at a fraction of its size.
        image.draft("RGB", (side, side))
        image.load()
        # The rest is dropped: Pillow would write it back, and fail on the odd values that cameras leave.
        exif = Image.Exif()
        orientation = image.getexif().get(_ORIENTATION, 1)
        if orientation in range(2, 9):
            exif[_ORIENTATION] = int(orientation)
    return image, exif


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In plain colours. It goes a strip at a time, so that a large picture is never copied whole."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    reduced = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    rows = factor * ceil(_PIXELS_AT_ONCE / image.width / factor)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Sixteen-bit greys, which a plain conversion would clip to white.
            strip = strip.point(lambda grey: grey / 257)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _encoded(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=quality)
    return file.getvalue()


def prepare(data: bytes, side: int = LONGEST_SIDE) -> bytes:
    """Upright, and at most `side` pixels each way. Of an animation, the first frame."""
    image, exif = _decoded(data, side, FORMATS, MAX_PIXELS)
    image = _reduced(image, factor=max(1, max(image.size) // side))
    image.thumbnail((side, side))
    image.getexif().update(exif)
    ImageOps.exif_transpose(image, in_place=True)
    return _encoded(image, quality=82)


def as_text(prepared: bytes) -> str:
    """For an exported file."""
    return base64.b64encode(prepared).decode()


def from_text(text: object, place: str) -> bytes:
    if isinstance(text, str):
        with suppress(ValueError):
            return base64.b64decode(text, validate=True)
    raise BadInput("table.file.invalid", place=place)


def check_prepared(data: bytes, place: str) -> None:
    """For one that comes in a file. It is not encoded again, since its bytes are its id."""
    try:
        _decoded(data, LONGEST_SIDE, ("WEBP",), LONGEST_SIDE**2)
    except BadInput:
        raise BadInput("table.file.invalid", place=place) from None


@lru_cache(maxsize=32)
def thumbnail(data: bytes) -> bytes:
    """A square, taken near the top, where faces are."""
    image = Image.open(BytesIO(data), formats=("WEBP",))
    return _encoded(ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.2)), quality=70)
