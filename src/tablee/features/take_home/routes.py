"""The file that a seat takes home."""

from functools import partial

from fastapi import APIRouter, Request, Response

from tablee.features.take_home.home_file import home_file
from tablee.table.in_worker import portable
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.transfer import attachment
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.server.media import gives

router = APIRouter(dependencies=BEARER)

COST = 20
"""Of a seat's allowance: 15 at once, then one a second."""


@router.get(f"{TABLE}/home.html", **gives("text/html"))
async def take_home(session: Seated, request: Request) -> Response:
    """This seat's sheets, pages, notes and recaps, as one file that needs no server."""
    site = site_of(request)
    site.rate.spend("home", session.table, session.seat, cost=COST)
    job = partial(home_file, language=language_of(request), borrowed=session.borrowed)
    name, html = await site.workers.run_for_a_file(session.table, portable(site.host.location, session, job))
    return Response(html, headers=attachment(name, "html"), media_type="text/html")
