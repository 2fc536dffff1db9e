"""A printed sheet, as a page and as a PDF."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee.features.handouts.pictures import portrait
from tablee.features.printing.pdf import can_make_pdf, pdf_of, require_pdf
from tablee.features.printing.sheets import sheet_of
from tablee.table.views.as_json import Json
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.transfer import download
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.server.media import gives
from tablee.web.ui.templating import side_page

router = APIRouter(dependencies=BEARER)

COST = 20
"""Of a seat's allowance: 15 PDFs at once, then one a second."""


def _sheet(session: Seated, request: Request, character: str | None = None) -> Json:
    with session.look() as sight:
        return sheet_of(sight, character, language_of(request))


Drawn = Annotated[Json, Depends(_sheet)]


@router.get(f"{TABLE}/sheet.pdf", **gives("application/pdf"))
async def sheet_file(session: Seated, sheet: Drawn, request: Request) -> Response:
    """The sheet of a `character` that this seat reads, by id or name, or else a blank one."""
    site = site_of(request)
    site.rate.spend("pdf", session.table, session.seat, cost=COST)
    require_pdf()
    face = await run_in_threadpool(portrait, session, sheet["id"])
    return download(
        sheet["title"], "pdf", await site.workers.run_for_a_file(session.table, partial(pdf_of, sheet, face))
    )


@router.get("/t/{table}/print", include_in_schema=False)
def print_page(session: Seated, sheet: Drawn, request: Request) -> Response:
    return side_page(request, session, "printing/print.html", sheet=sheet, pdf=can_make_pdf())
