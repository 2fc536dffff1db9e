"""The list, the question before a restore, and the two things that the host can do."""

import secrets
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee.errors import BadInput, NotFound, Unavailable
from tablee.features.backups import shelf
from tablee.locales import Message, decimal, msg
from tablee.web.routes.joining import HOST_ONLY, Typed, go
from tablee.web.server.context import site_of
from tablee.web.server.language import language_of
from tablee.web.server.problems import status_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/backups", include_in_schema=False, dependencies=HOST_ONLY)

MEGABYTE = 1_000_000


def _page(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    def weight(size: int) -> Message:
        if size < MEGABYTE:
            return msg("backups.kilobytes", size=max(1, round(size / 1000)))
        return msg("backups.megabytes", size=decimal(round(size * 10 / MEGABYTE) * 10, language_of(request)))

    on_postgres = site_of(request).host.location.url is not None
    return page(request, f"backups/{template}.html", status, weight=weight, on_postgres=on_postgres, **context)


def _list(request: Request, status: int = 200, **news: Any) -> Response:
    host = site_of(request).host
    context = {"made": "", "restored": "", "replaced": "", "lost": 0, "complaint": None, "back": "/backups"} | news
    backups = {backup.name: backup for backup in shelf.listed(host)}
    return _page(request, "list", status, backups=backups, folder=host.database.backups.folder, **context)


@router.get("")
def backups(request: Request, made: str = "", restored: str = "", replaced: str = "", lost: int = 0) -> Response:
    return _list(request, made=made, restored=restored, replaced=replaced, lost=lost)


@router.post("")
def back_up(request: Request) -> Response:
    try:
        return go("/backups?" + urlencode({"made": shelf.make(site_of(request).host).name}))
    except Unavailable as error:
        return _list(request, status_of(error), complaint=error.message)


@router.get("/tables")
def tables(request: Request, name: str = "") -> Response:
    """Asked for as a line comes into view, since a large backup takes seconds to open."""
    return _page(request, "tables", tables=shelf.contents(shelf.named(site_of(request).host, name)))


@router.get("/restore")
def ask(request: Request, name: str = "") -> Response:
    host = site_of(request).host
    try:
        backup = shelf.named(host, name)
    except NotFound as error:
        return _list(request, status_of(error), complaint=error.message)
    held = shelf.contents(backup)
    if held is None:
        return _list(request, 422, complaint=msg("backups.damaged"))
    here = "/backups/restore?" + urlencode({"name": name})
    return _page(request, "ask", backup=backup, fates=shelf.fates(host, held), key=secrets.token_hex(16), back=here)


@router.post("/restore")
async def restore(request: Request, name: Typed, key: Annotated[str, Form(min_length=1)]) -> Response:
    site = site_of(request)
    try:
        backup = await run_in_threadpool(shelf.named, site.host, name)
        done = await run_in_threadpool(shelf.restore, site.host, backup, key)
    except (BadInput, NotFound, Unavailable) as error:
        return await run_in_threadpool(_list, request, status_of(error), complaint=error.message)
    site.hub.start_over()
    replaced = done.replaced.name if done.replaced else ""
    return go("/backups?" + urlencode({"restored": name, "replaced": replaced, "lost": done.lost_pictures}))
