"""Universal VTT files for the benchmarks: rows of rooms, with doors between them and pillars in them."""

import base64
import json
import random
from io import BytesIO
from itertools import product
from math import cos, sin, tau

from PIL import Image, ImageFilter

ROOM = 12, 9


def _stone(size):
    """Blotches and grain, which compress about as a painted map does."""
    chance = random.Random(0)
    blotches = Image.frombytes("RGB", (64, 64), chance.randbytes(64 * 64 * 3)).resize((512, 512), Image.BICUBIC)
    grain = Image.frombytes("L", (512, 512), chance.randbytes(512 * 512)).filter(ImageFilter.SMOOTH_MORE)
    slab = Image.blend(Image.blend(Image.new("RGB", (512, 512), "gray"), blotches, 0.2), grain.convert("RGB"), 0.25)
    image = Image.new("RGB", size)
    for corner in product(range(0, size[0], 512), range(0, size[1], 512)):
        image.paste(slab, corner)
    return image


def _points(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def _pillar(x, y, sides):
    return _points(*((x + 0.3 * cos(tau * n / sides), y + 0.3 * sin(tau * n / sides)) for n in range(sides + 1)))


def dungeon(columns, rows, *, pixels=128, pillar_sides=4):
    """Each room has six walls and two pillars."""
    (width, height), walls, doors = ROOM, [], []
    for x, y in product(range(0, columns, width), range(0, rows, height)):
        right, bottom = x + width, y + height
        walls += [_points((right, y), (right, y + 4)), _points((right, y + 5), (right, bottom), (x + 6, bottom))]
        walls += [_points((x + 5, bottom), (x, bottom), (x, y + 5)), _points((x, y + 4), (x, y))]
        walls += [_pillar(x + 4, y + 3, pillar_sides), _pillar(x + 8, y + 6, pillar_sides)]
        doors += [_points((right, y + 4), (right, y + 5)), _points((x + 5, bottom), (x + 6, bottom))]
    _stone((columns * pixels, rows * pixels)).save(picture := BytesIO(), "WEBP", quality=70, method=0)
    file = {
        "resolution": {"map_size": {"x": columns, "y": rows}},
        "line_of_sight": walls,
        "portals": [{"bounds": bounds} for bounds in doors],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(file).encode()
