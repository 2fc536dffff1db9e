"""A map for tests: a hall and a crypt, with a door between them.

  0 1 2 3 4   5 6 7 8 9 10 11
0 . . . . . | . . . . . .  .
1 . A . . . | . . . . . .  .
2 . . . . . D . . . G . .  .
3 . B . . . | . . . . . .  .
…
"""

import base64
import json
import random
from io import BytesIO

from PIL import Image

from tablee.features.maps.bringing import bring_map
from tablee.features.maps.map_files import LiningUp, read_map

COLUMNS, ROWS = 12, 6
PARTITION = [(5, 0, 5, 2), (5, 3, 5, 6)]
DOOR = (5, 2, 5, 3)


def encoded(image, form="PNG"):
    image.save(file := BytesIO(), form)
    return file.getvalue()


def noise(size, seed):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def universal_vtt(walls=PARTITION, doors=(DOOR,), image=None, origin=(0, 0), lights=(), size=(COLUMNS, ROWS), **more):
    def place(x, y):
        return {"x": x + origin[0], "y": y + origin[1]}

    image = image or Image.new("RGB", (size[0] * 16, size[1] * 16), "wheat")
    file = {
        "format": 0.3,
        "resolution": {"map_origin": place(0, 0), "map_size": {"x": size[0], "y": size[1]}},
        "line_of_sight": [[place(*wall[:2]), place(*wall[2:])] for wall in walls],
        "portals": [{"bounds": [place(*door[:2]), place(*door[2:])], "closed": True} for door in doors],
        "lights": [{"position": place(x, y), "range": reach} for x, y, reach in lights],
        "image": base64.b64encode(encoded(image)).decode(),
    }
    return json.dumps(file | more).encode()


def bring(table, data=None, name="Cellar", **lining_up):
    return bring_map(table.gm.session, read_map(data or universal_vtt(), LiningUp(**lining_up)), name)[0]


def set_up(table, data=None, ghoul=(8, 2), secret_door=None):
    """For a table of Sixième Monde, whose rules read no map."""
    table.ana.act("character", name="Alba")
    table.bob.act("character", name="Basile")
    table.gm.act("foe", name="Ghoul", hidden=True)
    bring(table, data)
    if secret_door is not None:
        table.gm.act("door", door=view(table.gm).doors[secret_door].id, secret=True)
    for name, (x, y) in {"Alba": (1, 1), "Basile": (1, 3), "Ghoul": ghoul}.items():
        table.gm.act("token", character=name, x=x, y=y, map="Cellar")
    table.gm.act("show_map", map="Cellar")
    table.gm.act("edit", document="Ghoul", values={"hidden": False})
    return table


def view(seat, name="Cellar"):
    with seat.session.look() as sight:
        return sight.map_named(name)


def places(seat, name="Cellar"):
    with seat.session.look() as sight:
        return {sight.name_of(token.character): token.square for token in sight.map_named(name).tokens}


def squares(area, columns=COLUMNS, rows=ROWS):
    return {(x, y) for x in range(columns) for y in range(rows) if (x + 0.5, y + 0.5) in area}


def door_of(table):
    return view(table.gm).doors[0].id
