import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from tablee.errors import BadInput
from tablee.table.files.imaging import FORMATS, prepare, thumbnail
from tests.drawings import colour_at, drawing, opened, saved

RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_becomes_webp(format):
    prepared = prepare(drawing(format=format))
    assert (opened(prepared).format, opened(prepared).size, colour_at(prepared)) == ("WEBP", (60, 40), RED)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_forgets_where_it_was_taken(format):
    photo = Image.new("RGB", (60, 40), "blue")
    photo.paste("red", (0, 0, 30, 40))
    exif = Image.Exif()
    # 6: the stored left edge is the top.
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "Chez Ana"
    data = saved(photo, format, exif=exif, xmp=b"<x>Chez Ana</x>", icc_profile=b"Chez Ana")
    prepared = prepare(data)
    assert (b"Chez Ana" in data, b"Chez Ana" in prepared) == (True, False)
    assert (opened(prepared).size, colour_at(prepared, 20, 5), colour_at(prepared, 20, 55)) == ((40, 60), RED, BLUE)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_whose_camera_wrote_odd_metadata_is_turned_upright_all_the_same(format):
    # Orientation 6, and a resolution written as text where the standard wants a fraction.
    tags = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert opened(prepare(drawing(format=format, exif=exif))).size == (40, 60)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (drawing((0, 255, 255, 0), mode="CMYK", format="JPEG"), RED),
        (drawing(32_768, mode="I;16"), (0.5, 0.5, 0.5, 1)),
        (drawing(1, mode="1"), (1, 1, 1, 1)),
        (drawing((255, 0, 0, 128), mode="RGBA"), (1, 0, 0, 0.5)),
        (drawing(format="GIF", save_all=True, append_images=[Image.new("RGB", (60, 40), "blue")]), RED),
        (drawing(format="MPO", save_all=True, append_images=[Image.new("RGB", (60, 40), "blue")]), RED),
    ],
    ids=["print", "16-bit scan", "fax", "translucent", "animation", "phone's stereo JPEG"],
)
def test_pictures_as_programs_save_them_keep_their_colour(data, colour):
    assert colour_at(prepare(data)) == colour


@pytest.mark.parametrize(("size", "kept"), [((3000, 1500), (2048, 1024)), ((1, 20_000), (1, 2048)), ((9, 9), (9, 9))])
def test_a_large_picture_shrinks_and_a_small_one_does_not_grow(size, kept):
    prepared = prepare(drawing(size=size))
    assert (opened(prepared).size, opened(thumbnail(prepared)).size) == (kept, (128, 128))


def claiming(width, height):
    """A tiny PNG whose header announces that size."""
    data = drawing()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a JPEG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "not a JPEG"),
        (drawing(format="PDF"), "not a JPEG"),
        (drawing(format="EPS"), "not a JPEG"),
        (saved(Image.linear_gradient("L"))[:200], "damaged or truncated"),
        (saved(Image.linear_gradient("L"), "JPEG")[:900], "damaged or truncated"),
        (claiming(8_000, 8_000), "over 52 million pixels"),
        (claiming(100_000, 100_000), "over 52 million pixels"),
        (drawing() + bytes(20_000_000), "over 20 MB"),
    ],
    ids=["empty", "SVG", "PDF", "EPS", "cut PNG", "cut JPEG", "vast", "vaster", "heavy"],
)
def test_a_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput) as refused:
        prepare(data)
    assert cause in refused.value.text("en")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", FORMATS)
def test_a_corrupt_file_is_read_or_refused_and_never_crashes(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Camera"
    source, sound, refused = random.Random(0), drawing(size=(8, 8), format=format, exif=exif), 0
    for _ in range(150):
        data = bytearray(sound)
        for _ in range(3):
            data[source.randrange(len(data))] = source.randrange(256)
        try:
            assert opened(prepare(bytes(data))).format == "WEBP"
        except BadInput:
            refused += 1
    assert refused
