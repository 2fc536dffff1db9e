"""An evening's recap, as a page and as a file."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from tablee.features.recap.build import recap_of
from tablee.features.recap.histogram import histogram
from tablee.features.recap.markdown import markdown
from tablee.features.recap.translate import plain_recap
from tablee.locales import Language, translate
from tablee.table.in_worker import portable
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.session import Session
from tablee.table.views.as_json import Json
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.transfer import download
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.server.media import gives
from tablee.web.ui.templating import side_page

router = APIRouter(dependencies=BEARER)

COST = 20
"""Of a seat's allowance: 15 at once, then one a second."""


@dataclass(frozen=True)
class _Told:
    plain: Json
    reader: str
    file_name: str


def _told(session: Session, evening: int | None, players: bool, seat: str | None, language: Language) -> _Told:
    found = recap_of(session, evening, players=players, seat=seat)
    return _Told(plain_recap(found, language), found.reader, translate(found.file_name, language))


async def _recap(
    session: Seated, request: Request, evening: int | None = None, players: bool = False, seat: str | None = None
) -> _Told:
    site = site_of(request)
    site.rate.spend("recap", session.table, session.seat, cost=COST)
    job = partial(_told, evening=evening, players=players, seat=seat, language=language_of(request))
    return await site.workers.run_for_a_file(session.table, portable(site.host.location, session, job))


Recapped = Annotated[_Told, Depends(_recap)]


@router.get(f"{TABLE}/recap")
def recap(found: Recapped) -> dict[str, Any]:
    """An evening, by default the latest, as this seat saw it. `players` leaves out every secret."""
    return found.plain


@router.get(f"{TABLE}/recap.md", **gives("text/markdown"))
def recap_file(found: Recapped, request: Request) -> Response:
    """The same, as Markdown."""
    return download(found.file_name, "md", markdown(found.plain, language_of(request)))


@router.get("/t/{table}/recap", include_in_schema=False)
def recap_page(session: Seated, found: Recapped, request: Request) -> Response:
    reader = None if found.reader == ONLOOKER else found.reader
    return side_page(request, session, "recap/recap.html", recap=found.plain, reader=reader, histogram=histogram)
