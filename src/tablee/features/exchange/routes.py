"""Spreadsheets, vaults and adventures, into a table and out of it. All are the GM's."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tablee.features.exchange import outgoing, view
from tablee.features.exchange.incoming import Incoming, Shape
from tablee.features.exchange.receiving import received
from tablee.features.exchange.report import ImportReport, report_of
from tablee.features.exchange.spreadsheets.grids import FORMATS
from tablee.table.files.bundles import Files, write_zip
from tablee.table.files.campaign_reading import workroom
from tablee.table.files.delivery import Delivery, Preview, deliver, preview
from tablee.table.in_worker import portable
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.packs import COST
from tablee.web.routes.transfer import FILE, attachment, streamed
from tablee.web.server.context import Seated, Site, site_of
from tablee.web.server.language import language_of
from tablee.web.server.media import gives
from tablee.web.ui.templating import page

api = APIRouter(dependencies=BEARER)
screens = APIRouter(prefix="/t/{table}/dialog", include_in_schema=False)

_Source: TypeAlias = Callable[[Session], AbstractContextManager[tuple[str, Files]]]


class ImportOptions(BaseModel):
    dry_run: bool = Field(False, description="Say what it would do, and change nothing.")
    folder: str = Field("", max_length=2_000, description="Where in the library what is new goes.")
    name: str = Field("", max_length=255, description="The file's name.")


class SpreadsheetOptions(ImportOptions):
    section: str = Field("", max_length=80, description="By default, the one that the header fits best.")


def _site_for_a_file(request: Request, session: Session) -> Site:
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("file", session.table, session.seat, cost=COST)
    return site


def _previewed(incoming: Incoming, session: Session) -> Preview:
    return preview(session, incoming.read())


async def _bring(request: Request, session: Session, shape: Shape, options: ImportOptions) -> Response:
    """Another process reads the file, so that no table waits for it."""
    site = _site_for_a_file(request, session)
    game, seq = await run_in_threadpool(session.game_key), None
    # The screen takes any zip, and shows the reply as it is.
    on_screen = request.headers.get("accept") == "text/html"
    shape = Shape.VAULT_OR_ADVENTURE if on_screen and shape is Shape.VAULT else shape
    section = options.section if isinstance(options, SpreadsheetOptions) else ""
    async with contextmanager_in_threadpool(workroom(site.host.location)) as folder:
        file = await received(request, folder)
        incoming = Incoming(shape, file, options.name, game, section, options.folder, language_of(request))
        if options.dry_run:
            job = portable(site.host.location, session, partial(_previewed, incoming))
            seen = await site.workers.run_for_a_file(session.table, job)
        else:
            delivery: Delivery = await site.workers.run_for_a_file(session.table, incoming.read)
            seq, seen = await run_in_threadpool(deliver, session, delivery, request.headers.get("idempotency-key"))
    if on_screen:
        template = "exchange/preview.html" if options.dry_run else "exchange/done.html"
        return await run_in_threadpool(page, request, template, preview=seen, seq=seq, view=view)
    return JSONResponse(report_of(seen, seq, language_of(request)).model_dump(mode="json"))


@api.post(f"{TABLE}/spreadsheet", openapi_extra=FILE, response_model=ImportReport)
async def import_spreadsheet(
    session: Seated, request: Request, options: Annotated[SpreadsheetOptions, Query()]
) -> Response:
    """Add or update the rows of a CSV, XLSX or ODS file, sent as the body. One refused row refuses them all."""
    return await _bring(request, session, Shape.SPREADSHEET, options)


@api.post(f"{TABLE}/vault", openapi_extra=FILE, response_model=ImportReport)
async def import_vault(session: Seated, request: Request, options: Annotated[ImportOptions, Query()]) -> Response:
    """Add or update pages from a zip of Markdown, sent as the body."""
    return await _bring(request, session, Shape.VAULT, options)


@api.post(f"{TABLE}/adventure", openapi_extra=FILE, response_model=ImportReport)
async def import_adventure(session: Seated, request: Request, options: Annotated[ImportOptions, Query()]) -> Response:
    """Add or update an adventure from its zip, sent as the body."""
    return await _bring(request, session, Shape.ADVENTURE, options)


@api.get(f"{TABLE}/spreadsheet", **gives(FORMATS["xlsx"]))
async def export_spreadsheet(
    session: Seated, request: Request, section: str = "", format: str = "xlsx", template: bool = False
) -> Response:
    """A section as `xlsx`, `ods` or `csv`. A `template` has only the header."""
    site = _site_for_a_file(request, session)
    write = partial(
        outgoing.spreadsheet, section=section, extension=format, language=language_of(request), template=template
    )
    name, content = await site.workers.run_for_a_file(session.table, portable(site.host.location, session, write))
    return Response(content, 200, attachment(name, format), FORMATS[format])


def _zipped(source: _Source, file: Path, session: Session) -> str:
    with source(session) as (name, files), file.open("wb") as opened:
        write_zip(files, opened)
    return name


async def _send_zip(request: Request, session: Session, source: _Source, extension: str) -> Response:
    site = _site_for_a_file(request, session)
    with ExitStack() as room:
        file = room.enter_context(workroom(site.host.location)) / "export"
        job = portable(site.host.location, session, partial(_zipped, source, file))
        name = await site.workers.run_for_a_file(session.table, job)
        return streamed(file, room, attachment(name, extension), "application/zip")


@api.get(f"{TABLE}/vault", **gives("application/zip"))
async def export_vault(session: Seated, request: Request) -> Response:
    """The GM's pages as a zip of Markdown, with their folders and pictures."""
    return await _send_zip(request, session, outgoing.pages, "vault.zip")


@api.get(f"{TABLE}/adventure", **gives("application/zip"))
async def export_adventure(session: Seated, request: Request, folder: str = "") -> Response:
    """A folder of the library, by id, path or name, with all that it uses."""
    return await _send_zip(request, session, partial(outgoing.adventure, folder=folder), "tablee.zip")


@screens.get("/import")
def import_dialog(session: Seated, request: Request, folder: str = "") -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "exchange/import.html", sight=sight, view=view, folder=folder)


@screens.get("/export")
def export_dialog(session: Seated, request: Request, folder: str = "") -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "exchange/export.html", sight=sight, view=view, folder=folder)
