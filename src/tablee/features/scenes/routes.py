"""The dialogs that make a scene, describe it and choose the next one, and the GM's other tools."""

from fastapi import APIRouter, Request, Response

from tablee.engine.model import LONGEST_PROSE
from tablee.table.seats.permissions import require_gm
from tablee.web.server.context import Seated
from tablee.web.ui.templating import game_view, page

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


@router.get("/describe")
def describe_scene(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "scenes/describe.html", sight=sight, longest=LONGEST_PROSE)


@router.get("/setup")
def setup(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "scenes/setup.html", sight=sight, view=game_view(sight.game))
