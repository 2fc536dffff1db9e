"""Universal VTT files and plain pictures, sound and not."""

import json
from io import BytesIO

import pytest
from PIL import Image

from tablee.errors import BadInput
from tablee.features.maps import whole_picture
from tablee.features.maps.map_files import LiningUp, read_map
from tablee.table.files.map_pictures import check_map_picture
from tests.features.maps.cellar import DOOR, PARTITION, bring, encoded, universal_vtt, view


def read(data, **lining_up):
    return read_map(data, LiningUp(**lining_up))


def test_the_origin_is_subtracted_and_what_lies_outside_the_picture_is_dropped():
    walls = [*PARTITION, (-9, -9, -5, -9), (10, 1, 20, 1), (3, 3, 3, 3)]
    brought = read(universal_vtt(walls, (DOOR, (30, 2, 30, 3)), origin=(46, 41), lights=[(2, 2, 3), (-4, 2, 3)]))
    assert brought.walls == (*PARTITION, (10, 1, 12, 1))
    assert brought.doors == ((DOOR, True),)
    assert [(light.x, light.y, light.radius) for light in brought.lights] == [(2, 2, 3)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_old_file_saved_by_notepad_reads_the_same(encoding):
    file = json.loads(universal_vtt())
    del file["lights"], file["resolution"]["map_origin"]
    assert read(("\r\n" + json.dumps(file, indent=2)).encode(encoding)) == read(universal_vtt())


SOUND = universal_vtt()


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "table.file.empty"),
        (SOUND[:-40], "table.map.damaged"),
        (b'{"a":' + b"[" * 100_000, "table.map.damaged"),
        (b'{"name": "Alba"}', "table.file.missing"),
        (b"just words", "table.picture.unknown_format"),
        (universal_vtt([(1, 1, float("nan"), 2)]), "table.file.invalid"),
        (SOUND.replace(b'"x": 5', b'"x": 1e999', 1), "table.file.invalid"),
        (json.dumps(json.loads(SOUND) | {"image": "AAAA"}).encode(), "table.picture.unknown_format"),
        (SOUND.replace(b'"x": 12', b'"x": 201'), "table.map.too_large"),
        (
            universal_vtt([(x / 1000, y, x / 1000, y + 1) for x in range(10_001) for y in (0, 2)]),
            "table.map.too_many_walls",
        ),
        (b'{"line_of_sight": [' + b"[]," * 600_000 + b"[]]}", "table.map.too_detailed"),
        (encoded(Image.new("1", (9_000, 9_000))), "table.picture.too_many_pixels"),
        (encoded(Image.new("RGB", (60, 60))), "table.map.no_columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, key):
    with pytest.raises(BadInput) as refused:
        read(data)
    assert refused.value.key == key


def chequered(square, left=0, top=0):
    image = Image.new("RGB", (left + 5 * square, top + 3 * square), "white")
    image.paste("red", (left + 3 * square, top + square, left + 4 * square, top + 2 * square))
    return image


@pytest.mark.parametrize(
    ("image", "lining_up"),
    [(chequered(70), {"columns": 5}), (chequered(150, 31, 12), {"square": 150, "left": 31, "top": 12})],
)
def test_a_picture_is_lined_up_with_its_grid(party, image, lining_up):
    table = party("sixieme")
    bring(table, encoded(image), **lining_up)
    assert view(table.gm).map.fog == "off"
    picture, _ = whole_picture.drawn(table.gm.session, "Cellar", 10)
    red = {(x, y) for x in range(50) for y in range(30) if picture.getpixel((x, y))[1] < 128}
    assert (picture.size, red) == ((50, 30), {(x, y) for x in range(30, 40) for y in range(10, 20)})


def test_the_same_picture_never_gets_the_same_id(party):
    table = party("sixieme")
    assert len({view(table.gm, bring(table)).map.picture for _ in range(2)}) == 2


def test_a_stored_picture_from_a_file_is_checked():
    stored = read(SOUND).picture
    check_map_picture(stored, "here")
    for bad in (stored[:-30], stored.replace(b"0-0.jpg", b"../.jpg"), stored.replace(b"JFIF", b"JFIX")):
        with pytest.raises(BadInput):
            check_map_picture(bad, "here")


def test_a_map_comes_in_by_the_api_once_and_can_be_undone(server, party):
    table = party("sixieme")
    gm, path = server.client(table.gm.token), f"/api/v1/tables/{table.links.table}/maps"
    first, second = (
        gm.post(path, params={"name": "Cave"}, content=SOUND, headers={"Idempotency-Key": "k"}) for _ in "12"
    )
    assert first.json() == second.json()
    known = gm.get(f"{path}/cave").json()
    assert (known["id"], known["columns"], known["rows"], known["fog"]) == (first.json()["map"], 12, 6, "sight")
    assert [(door["x"], door["y"], door["state"]) for door in known["doors"]] == [(5, 2.5, "closed")]
    assert Image.open(BytesIO(gm.get(f"{path}/cave/picture.png?square=8").content)).size == (96, 48)
    assert server.client(table.ana.token).get(f"{path}/cave").status_code == 404
    assert gm.post(path, params={"name": "Bad"}, content=SOUND[:99]).status_code == 422
    assert gm.post(path, content=SOUND).status_code == 422
    table.gm.act("undo", preparation=True)
    assert gm.get(f"{path}/cave").status_code == 404
