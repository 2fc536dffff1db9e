"""Pings, and the dialog that brings a map."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee.engine.documents import GM, GM_ONLY
from tablee.engine.maps.documents import LONGEST_SIDE, Along, Map
from tablee.engine.play import find
from tablee.table.files.checks import MAX_MAP_FILE, MEGABYTE
from tablee.table.seats.permissions import require_gm
from tablee.web.server.context import Seated, site_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/t/{table}", include_in_schema=False)

PING_COST = 20
"""15 pings at once, then one a second."""


class Ping(BaseModel):
    map: str
    x: Along
    y: Along


@router.post("/ping", status_code=204)
async def ping(request: Request, session: Seated, pointed: Ping) -> None:
    """Everyone who has that map on screen sees it, for a moment. The GM's brings their view there."""

    def map_and_name() -> tuple[Map, str]:
        with session.look() as sight:
            return find(sight.documents, Map, pointed.map), sight.me.name

    site = site_of(request)
    site.rate.spend("ping", session.table, session.seat, cost=PING_COST)
    map, name = await run_in_threadpool(map_and_name)
    signal = {"ping": map.id, "x": pointed.x, "y": pointed.y, "name": name, "leads": session.seat == GM}
    site.hub.signal(session.table, signal, None if map.shown else GM_ONLY)


@router.get("/dialog/new-map")
def new_map(request: Request, session: Seated, folder: str = "", map: str = "") -> Response:
    """With `map`, it gives that one another picture."""
    require_gm(session.seat)
    limits = {"most": MAX_MAP_FILE // MEGABYTE, "longest": LONGEST_SIDE}
    return page(request, "map_screen/new.html", folder=folder, replacing=map, **limits)
