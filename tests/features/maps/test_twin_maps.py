"""Two tables that differ only in what a player cannot see send that player the same bytes."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.features.maps.cellar import DOOR, PARTITION, noise, set_up, universal_vtt, view

ID = re.compile(rb"\b[0-9a-f]{10}\b")
TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.+Z]+|\b\d\d:\d\d\b")
SECRET_DOOR = (5, 4, 5, 5)


def cellar(party, pixels, seed):
    """The first has more rooms in its crypt, and a secret door where the second has a wall."""
    image = noise((12 * pixels, 6 * pixels), seed)
    image.paste(noise((5 * pixels, 6 * pixels), "the hall"))
    walls = [PARTITION[0], (5, 3, 5, 4), (5, 5, 5, 6)]
    if seed:
        file = universal_vtt([*walls, SECRET_DOOR], [DOOR, (11, 0, 11, 1)], image)
    else:
        more = [(5, 1, 9, 0), (5.125, 0, 5.125, 6), (7, 0, 7, 6)]
        file = universal_vtt([*walls, *more], [SECRET_DOOR, DOOR], image, lights=[(8, 3, 5)])
    table = party("sixieme")
    set_up(table, file, ghoul=(8, 2) if seed else (5, 3), secret_door=1 if seed else 0)
    table.ana.act("token", character="Alba", x=4, y=4)
    table.gm.act("token", character="Ghoul", x=6 + seed, y=5)
    return table


def received(server, table):
    ana, api = server.client(table.ana.token), f"/api/v1/tables/{table.links.table}"
    paths = [
        "",
        "/journal",
        "/maps/Cellar",
        "/search?q=ghoul",
        "/way?character=Alba&x=9&y=4",
        "/way?character=Ghoul&x=1&y=1",
    ]
    texts = [ana.get(api + path).content for path in paths]
    page = server.client(Cookie=f"tablee_{table.links.table}={table.ana.token}").get(f"/t/{table.links.table}")
    tiles = ana.get(f"{api}/maps/Cellar").json()["tiles"]
    pictures = [ana.get(path) for path in (*tiles, *(f"{api}/maps/Cellar/picture.png?square={n}" for n in (7, 64)))]
    assert {reply.status_code for reply in (page, *pictures)} == {200}
    assert ana.get(f"{api}/maps/Cellar/tiles/64/2/0.webp").status_code == 404
    return [TIME.sub(b"", ID.sub(b"id", text)) for text in (*texts, page.content)], [each.content for each in pictures]


@pytest.mark.parametrize("pixels", [50, 100, 128, 140])
def test_pixels_walls_doors_and_tokens_out_of_sight_change_no_byte(server, party, pixels):
    one, other = cellar(party, pixels, 0), cellar(party, pixels, 1)
    assert len(view(one.gm).walls) != len(view(other.gm).walls)
    assert received(server, one) == received(server, other)


def test_a_tile_shows_what_is_known_and_is_dark_beyond(server, party):
    table = set_up(party("sixieme"))
    reply = server.client(table.ana.token).get(f"/api/v1/tables/{table.links.table}/maps/Cellar/tiles/64/1/0.webp")
    tile = Image.open(BytesIO(reply.content))
    assert (tile.size, tile.mode) == ((256, 256), "RGB")
    assert tile.getpixel((30, 100)) == pytest.approx((245, 222, 179), abs=4)
    assert max(tile.getpixel((100, 100))) < 30
