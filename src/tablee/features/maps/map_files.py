"""Read what a GM brings: a Universal VTT file, or a picture and its grid. It is slow, so a worker does it."""

import base64
import binascii
import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Annotated

from PIL import Image
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablee.engine.maps.documents import FARTHEST_LIGHT, LONGEST_SIDE, MOST_LIGHTS, Light
from tablee.engine.maps.geometry import Point, Segment, clipped
from tablee.errors import BadInput
from tablee.features.maps.limits import check_doors, check_walls
from tablee.table.files.checks import MAX_MAP_FILE, MEGABYTE, invalid
from tablee.table.files.map_pictures import Grid, cut_up, opened

_MOST_VALUES = 500_000
"""A cropped export lists the walls of the whole map, so a file may hold many more than are kept."""
_SLIVER = 0.1
"""Of a square: what a picture has past its last whole column or row, and that makes no new one."""


@dataclass(frozen=True)
class BroughtMap:
    columns: int
    rows: int
    picture: bytes
    pixels: int
    walls: tuple[Segment, ...] = ()
    doors: tuple[tuple[Segment, bool], ...] = ()
    """Each with whether it is closed."""
    lights: tuple[Light, ...] = ()


class LiningUp(BaseModel):
    """Where a plain picture's squares are: so many `columns`, or a `square` of so many pixels from `left` and `top`."""

    model_config = ConfigDict(allow_inf_nan=False)

    columns: Annotated[int, Field(ge=1)] | None = None
    square: Annotated[float, Field(ge=1, le=65_535)] | None = None
    left: Annotated[float, Field(ge=0)] = 0
    top: Annotated[float, Field(ge=0)] = 0


class _Read(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Place(_Read):
    x: Annotated[float, Field(ge=-1e6, le=1e6)]
    y: Annotated[float, Field(ge=-1e6, le=1e6)]


class _Size(_Read):
    x: Annotated[float, Field(ge=1)]
    y: Annotated[float, Field(ge=1)]


class _Resolution(_Read):
    map_origin: _Place = _Place(x=0, y=0)
    map_size: _Size


class _Portal(_Read):
    bounds: tuple[_Place, _Place]
    closed: bool = True


class _Light(_Read):
    position: _Place
    range: float = 0


_Polylines = Annotated[list[Annotated[list[_Place], Field(fail_fast=True)]], Field(fail_fast=True)]


class _UniversalVtt(_Read):
    resolution: _Resolution
    line_of_sight: _Polylines | None = None
    objects_line_of_sight: _Polylines | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None
    lights: Annotated[list[_Light], Field(fail_fast=True)] | None = None
    image: str

    def on_picture(self, place: _Place) -> Point:
        origin = self.resolution.map_origin
        return round(place.x - origin.x, 3), round(place.y - origin.y, 3)


def _squares(width: float, height: float) -> tuple[int, int]:
    columns, rows = (max(1, ceil(side - _SLIVER)) for side in (width, height))
    if max(columns, rows) > LONGEST_SIDE:
        raise BadInput("table.map.too_large", columns=min(columns, 10**9), rows=min(rows, 10**9), limit=LONGEST_SIDE)
    return columns, rows


def _parsed(data: bytes) -> _UniversalVtt:
    if data.count(b"{") + data.count(b"[") > _MOST_VALUES or data.count(b",") > 4 * _MOST_VALUES:
        raise BadInput("table.map.too_detailed")
    try:
        return _UniversalVtt.model_validate(json.loads(data))
    except ValidationError as error:
        raise invalid("", error) from None
    except (ValueError, RecursionError):
        raise BadInput("table.map.damaged") from None


def _from_universal_vtt(data: bytes) -> BroughtMap:
    file = _parsed(data)
    size = file.resolution.map_size
    columns, rows = _squares(size.x, size.y)

    def on_the_map(ends: Iterable[_Place]) -> Segment | None:
        start, end = map(file.on_picture, ends)
        return clipped((*start, *end), columns, rows)

    lines = (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ()))
    walls = tuple(dict.fromkeys(filter(None, (on_the_map(ends) for line in lines for ends in pairwise(line)))))
    doors = tuple((line, portal.closed) for portal in file.portals or () if (line := on_the_map(portal.bounds)))
    places = ((file.on_picture(light.position), light.range) for light in file.lights or () if light.range > 0)
    lights = tuple(
        Light(x=x, y=y, radius=min(reach, FARTHEST_LIGHT))
        for (x, y), reach in places
        if 0 <= x < columns and 0 <= y < rows
    )
    check_walls(walls)
    check_doors(len(doors))
    if len(lights) > MOST_LIGHTS:
        raise BadInput("table.map.too_many_lights", limit=MOST_LIGHTS)
    try:
        image = opened(base64.b64decode(file.image.rpartition(",")[2]))
    except (binascii.Error, ValueError):
        raise BadInput("table.picture.damaged") from None
    grid = Grid(columns, rows, image.width / size.x, image.height / size.y)
    return BroughtMap(columns, rows, cut_up(image, grid, grid.pixels), grid.pixels, walls, doors, lights)


def _from_picture(image: Image.Image, lining_up: LiningUp) -> BroughtMap:
    width, height = image.width - lining_up.left, image.height - lining_up.top
    if min(width, height) <= 0:
        raise BadInput("table.map.grid_outside")
    square = lining_up.square or (width / lining_up.columns if lining_up.columns else None)
    if square is None:
        raise BadInput("table.map.no_columns")
    grid = Grid(*_squares(width / square, height / square), square, square, lining_up.left, lining_up.top)
    return BroughtMap(grid.columns, grid.rows, cut_up(image, grid, grid.pixels), grid.pixels)


def read_map(data: bytes, lining_up: LiningUp) -> BroughtMap:
    if not data:
        raise BadInput("table.file.empty")
    if len(data) > MAX_MAP_FILE:
        raise BadInput("table.file.too_large", limit=MAX_MAP_FILE // MEGABYTE)
    if data[:100].decode(json.detect_encoding(data), "ignore").lstrip().startswith("{"):
        return _from_universal_vtt(data)
    return _from_picture(opened(data), lining_up)
