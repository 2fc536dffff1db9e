"""The home page: its tables and its bin, and the forms that make, rename and delete them."""

import secrets
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee.engine.documents import GM
from tablee.errors import BadInput, NotFound, Unavailable
from tablee.table.host import Links, game_named
from tablee.table.seats.permissions import require_gm
from tablee.web.routes.joining import HOST_ONLY, Typed, go, seat_at, sit
from tablee.web.routes.transfer import import_upload, request_key
from tablee.web.server.context import HOST_COOKIE, Seated, is_host, remember, seat_cookie, session_of, site_of
from tablee.web.server.language import language_of
from tablee.web.server.problems import status_of
from tablee.web.server.uploads import from_form
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)


def _was_gm(request: Request, table: str) -> bool:
    return site_of(request).host.keeper.was_gm(table, request.cookies.get(seat_cookie(table)))


def _home(request: Request, status: int = 200, **context: Any) -> Response:
    site, hosting = site_of(request), is_host(request)
    seats = ((table, seat_at(request, table.id)) for table in reversed(site.host.tables()))
    binned = (table for table in site.host.keeper.bin() if hosting or _was_gm(request, table.id))
    tables = [(table, seat) for table, seat in seats if seat or hosting]
    # An imported campaign often sits beside the one that it came from.
    names = Counter(table.name for table, _ in tables)
    namesakes = (table for table, _ in tables if names[table.name] > 1)
    return page(
        request,
        "home.html",
        status,
        tables=tables,
        created={table.id: datetime.fromisoformat(table.created).astimezone() for table in namesakes},
        binned=[(table, datetime.fromtimestamp(table.since, UTC).astimezone()) for table in binned],
        hosting=hosting,
        phones=site.network.phone_urls(),
        # Sent twice with the same key, a form makes one table.
        key=secrets.token_hex(16),
        **{"complaints": {}, "deleted": ""} | context,
    )


def _complain(request: Request, form: str, error: BadInput | Unavailable) -> Response:
    return _home(request, status_of(error), complaints={form: error.message})


@router.get("/")
def home(request: Request, deleted: str = "") -> Response:
    response = _home(request, deleted=deleted)
    if is_host(request):
        token = request.cookies[HOST_COOKIE]
        remember(response, request, HOST_COOKIE, token)
        with suppress(Unavailable):
            site_of(request).host.access.note_visit(token)
    return response


def _open(request: Request, links: Links) -> Response:
    return sit(request, links.table, links.gm_token)


@router.post("/tables", dependencies=HOST_ONLY)
async def new_table(request: Request, game: Typed, name: Typed = "", key: Typed = "") -> Response:
    chosen, prefix = game_named(game), f"{game}."
    form = await request.form()
    settings = {field.removeprefix(prefix): value for field, value in form.items() if field.startswith(prefix)}
    create = partial(site_of(request).host.create, request=request_key(key, game, name, settings))
    try:
        return _open(request, await run_in_threadpool(create, name, chosen, settings))
    except BadInput as error:
        return await run_in_threadpool(_complain, request, "new", error)


@router.post("/demos", dependencies=HOST_ONLY)
def new_demo(request: Request, game: Typed, key: Typed = "") -> Response:
    return _open(request, site_of(request).host.demo(game_named(game), language_of(request), request_key(key, game)))


@router.post("/imports", dependencies=HOST_ONLY)
async def import_table(request: Request) -> Response:
    # Read here rather than as a parameter, so that only the host can make the server take in a large file.
    try:
        return _open(request, await import_upload(request, from_form))
    except (BadInput, Unavailable) as error:
        if "text/html" not in request.headers.get("accept", ""):
            raise
        return await run_in_threadpool(_complain, request, "import", error)


def _require_host_or_gm(request: Request, table: str) -> None:
    if not is_host(request):
        require_gm(session_of(request, table).seat)
        site_of(request).rate.spend("act", table, GM)


def _require_keeper(request: Request, table: str) -> None:
    """The same, whether or not the table is in the bin."""
    if not _was_gm(request, table):
        _require_host_or_gm(request, table)


@router.get("/t/{table}/dialog/manage")
def manage(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return page(request, "dialogs/manage.html", sight=sight)


@router.post("/t/{table}/rename", dependencies=[Depends(_require_host_or_gm)])
def rename(request: Request, table: str, name: Typed = "", at_table: Typed = "") -> Response:
    host = site_of(request).host
    try:
        host.keeper.rename(host.table(table).id, name)
    except BadInput as error:
        return _complain(request, table, error)
    return go(f"/t/{table}" if at_table else "/")


# The second of two clicks finds the work done, and shows the same page as the first.


@router.post("/t/{table}/delete", dependencies=[Depends(_require_keeper)])
def delete(request: Request, table: str) -> Response:
    host = site_of(request).host
    with suppress(NotFound):
        host.keeper.delete(host.table(table).id)
    return go(f"/?deleted={table}")


@router.post("/t/{table}/undelete", dependencies=[Depends(_require_keeper)])
def undelete(request: Request, table: str) -> Response:
    keeper = site_of(request).host.keeper
    with suppress(NotFound):
        keeper.undelete(keeper.binned(table).id)
    return go("/")


@router.post("/t/{table}/erase", dependencies=HOST_ONLY)
def erase(request: Request, table: str) -> Response:
    with suppress(NotFound):
        site_of(request).host.keeper.erase(table)
    return go("/")
