"""The dialogs that make a scene, and choose the next one."""

from fastapi import APIRouter, Request, Response

from tablee.table.seats.permissions import require_gm
from tablee.web.server.context import Seated
from tablee.web.ui.templating import page

router = APIRouter(prefix="/t/{table}/dialog", include_in_schema=False)


@router.get("/new-scene")
def new_scene(request: Request, session: Seated, folder: str = "", after: str = "") -> Response:
    require_gm(session.seat)
    return page(request, "scenes/new.html", folder=folder, after=after)


@router.get("/scenes")
def choose_scene(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "scenes/choose.html", sight=sight)
