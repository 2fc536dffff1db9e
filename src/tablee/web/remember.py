"""An evening's recap and printed sheets, as pages and as files."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee.locales import Language, translate
from tablee.table.elsewhere import portable
from tablee.table.eyes import ONLOOKER
from tablee.table.pictures import portrait
from tablee.table.plain import Json
from tablee.table.recap.gathering import recap_of
from tablee.table.recap.markdown import markdown
from tablee.table.recap.wording import plain_recap
from tablee.table.session import Session
from tablee.web.api import BEARER, TABLE
from tablee.web.context import Seated, site_of
from tablee.web.language import language_of
from tablee.web.media import gives
from tablee.web.printing.pdf import can_make_pdf, pdf_of, require_pdf
from tablee.web.printing.sheets import sheet_of
from tablee.web.templating import page
from tablee.web.transfer import download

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
    telling = partial(_told, evening=evening, players=players, seat=seat, language=language_of(request))
    return await site.workers.run_for_a_file(session.table, portable(site.host.location, session, telling))


def _sheet(session: Seated, request: Request, character: str | None = None) -> Json:
    with session.look() as sight:
        return sheet_of(sight, character, language_of(request))


Recapped = Annotated[_Told, Depends(_recap)]
Drawn = Annotated[Json, Depends(_sheet)]


@router.get(f"{TABLE}/recap")
def recap(found: Recapped) -> dict[str, Any]:
    """An evening, by default the latest, as this seat saw it. `players` leaves out every secret."""
    return found.plain


@router.get(f"{TABLE}/recap.md", **gives("text/markdown"))
def recap_file(found: Recapped, request: Request) -> Response:
    """The same, as Markdown."""
    return download(found.file_name, "md", markdown(found.plain, language_of(request)))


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


def _page(request: Request, session: Session, name: str, **context: Any) -> Response:
    here = f"{request.url.path}?{request.url.query}"
    with session.look() as sight:
        return page(request, f"remember/{name}.html", sight=sight, game=sight.game, back=here, **context)


@router.get("/t/{table}/recap", include_in_schema=False)
def recap_page(session: Seated, found: Recapped, request: Request) -> Response:
    reader = None if found.reader == ONLOOKER else found.reader
    return _page(request, session, "recap", recap=found.plain, reader=reader)


@router.get("/t/{table}/print", include_in_schema=False)
def print_page(session: Seated, sheet: Drawn, request: Request) -> Response:
    return _page(request, session, "print", sheet=sheet, pdf=can_make_pdf())
