"""The dialog that starts a random table."""

from fastapi import APIRouter, Request, Response

from tablee.table.seats.permissions import require_gm
from tablee.web.server.context import Seated
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/t/{table}/dialog/random-table")
def new_table(request: Request, session: Seated, folder: str = "") -> Response:
    require_gm(session.seat)
    return page(request, "random_tables/new.html", folder=folder)
