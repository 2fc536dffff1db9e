"""Maps in the API: bring one, and read it as a seat knows it."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee.engine.maps.documents import LONGEST_SIDE, DoorState, Fog
from tablee.engine.maps.geometry import Segment, Square
from tablee.engine.overlay import Overlay
from tablee.features.maps import tiles, whole_picture
from tablee.features.maps.bringing import bring_map
from tablee.features.maps.map_files import LiningUp, read_map
from tablee.table.seats.permissions import require_gm
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.transfer import FILE
from tablee.web.server.context import Seated, Watching, site_of
from tablee.web.server.media import gives

router = APIRouter(prefix=TABLE, dependencies=BEARER)

FILE_COST = 10
TILE_COST = 0.1
"""A seat may fetch 3,000 tiles at once, which is all those of the largest map, then 200 a second."""

Index = Annotated[int, Path(ge=0, lt=LONGEST_SIDE)]


class Bringing(LiningUp):
    name: str = ""
    folder: str = ""
    map: str = ""


class NewMap(BaseModel):
    map: str
    seq: int


class KnownToken(BaseModel):
    character: str
    name: str
    x: int
    y: int
    size: int
    hidden: bool


class KnownDoor(BaseModel):
    id: str
    x: float
    y: float
    line: Segment
    state: DoorState
    window: bool
    secret: bool


class KnownMap(BaseModel):
    id: str
    name: str
    columns: int
    rows: int
    scale: float
    fog: Fog
    dark: bool
    shown: bool
    tokens: list[KnownToken]
    doors: list[KnownDoor]
    walls: list[Segment]
    blocks: list[Square]
    tiles: list[str]


class Way(BaseModel):
    squares: list[Square]
    length: float
    metres: float
    allowance: float | None


@router.post("/maps", openapi_extra=FILE)
async def add_map(
    session: Seated,
    request: Request,
    asked: Annotated[Bringing, Query()],
    idempotency_key: Annotated[str | None, Header()] = None,
) -> NewMap:
    """Add a map, sent as the body: a Universal VTT file, or a picture with its `columns` or the size of a `square`.

    With `map`, that map takes the picture, and keeps its walls and tokens.
    """
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("picture", session.table, session.seat, cost=FILE_COST)
    lining_up = LiningUp.model_validate(asked.model_dump())
    brought = await site.workers.run_for_a_file(session.table, partial(read_map, await request.body(), lining_up))
    bring = partial(bring_map, session, brought, asked.name, folder=asked.folder, replacing=asked.map)
    id, seq = await run_in_threadpool(bring, key=idempotency_key)
    return NewMap(map=id, seq=seq)


@router.get("/maps/{map}")
def get_map(session: Watching, map: str) -> KnownMap:
    """A map as this seat knows it."""
    with session.look() as sight:
        view = sight.map_named(map)
        return KnownMap(
            **view.map.model_dump(exclude={"shown"}),
            shown=bool(view.map.shown),
            tokens=[
                KnownToken(**token.model_dump(), name=str(sight.name_of(token.character))) for token in view.tokens
            ],
            doors=[KnownDoor(**vars(door), x=door.middle[0], y=door.middle[1]) for door in view.doors],
            walls=list(view.walls),
            blocks=list(view.blocks),
            tiles=[tile.path(sight.id, view.map.id) for tile in tiles.tiles_of(view)],
        )


@router.get("/maps/{map}/tiles/{level}/{x}/{y}.webp", **gives("image/webp"))
def get_tile(session: Watching, request: Request, map: str, level: int, x: Index, y: Index, v: str = "") -> Response:
    """256 pixels of a map, at `level` pixels a square, with what this seat does not know left dark."""
    site_of(request).rate.spend("tile", session.table, session.seat, cost=TILE_COST)
    data, version = tiles.tile(session, map, level, x, y)
    kept = "private, max-age=86400, immutable" if v == version else "no-store"
    return Response(data, media_type="image/webp", headers={"Cache-Control": kept})


@router.get("/maps/{map}/picture.png", **gives("image/png"))
def get_whole_picture(
    session: Watching,
    request: Request,
    map: str,
    square: Annotated[int, Query(ge=1, le=whole_picture.LARGEST_SQUARE)] = 24,
) -> Response:
    """The whole map as this seat sees it, at `square` pixels a square, without tokens."""
    site_of(request).rate.spend("map", session.table, session.seat, cost=FILE_COST / 2)
    picture, _ = whole_picture.drawn(session, map, square)
    return Response(whole_picture.as_png(picture), media_type="image/png")


@router.get("/way")
def get_way(session: Seated, request: Request, character: str, x: int, y: int) -> Way:
    """The way that one of this seat's characters would take, planned on what it knows. No squares if there is none."""
    site_of(request).rate.spend("way", session.table, session.seat)
    with session.look() as sight:
        ground = sight.ground(character)
        allowance = sight.game.on_map.allowance(Overlay(sight.documents), ground.token.character)
    route = ground.route((x, y))
    squares, length = (list(route.squares), route.length) if route else ([], 0)
    return Way(
        squares=squares, length=round(length, 2), metres=round(length * ground.map.scale, 1), allowance=allowance
    )
