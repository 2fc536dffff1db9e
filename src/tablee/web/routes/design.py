"""The design system on one page, for developers."""

from fastapi import APIRouter, Request, Response

from tablee.table.host import game_named
from tablee.web.ui.icons import OUR_NAMES
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/design")
def design(request: Request, game: str = "") -> Response:
    return page(request, "design.html", game=game_named(game) if game else None, icons=OUR_NAMES)
