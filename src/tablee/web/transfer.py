"""A campaign's file, out and in, and what every download shares."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee.errors import Unauthorized, Unavailable
from tablee.names import fold
from tablee.table.archive_reading import check_file, workroom
from tablee.table.host import Links
from tablee.table.permissions import require_gm
from tablee.table.session import Session
from tablee.web.api import BEARER, TABLE
from tablee.web.context import Seated, site_of, token_of
from tablee.web.media import gives
from tablee.web.uploads import Upload, from_body

router = APIRouter(dependencies=BEARER)

_MEDIA_TYPES = {"toml": "application/toml", "md": "text/markdown", "pdf": "application/pdf"}
_CHUNK = 1 << 18
# Exports take turns, so that together they hold one thread and one connection.
_exporter = ThreadPoolExecutor(1, "tablee-exporter")

FILE: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}


class NewTable(BaseModel):
    table: str
    gm_token: str
    invite: str
    gm_path: str
    invite_path: str


def _attachment(name: str, extension: str) -> dict[str, str]:
    filename = quote(f"{fold(name).replace(' ', '-')}.{extension}", safe="")
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{filename}"}


def download(name: str, extension: str, content: str | bytes) -> Response:
    return Response(content, 200, _attachment(name, extension), _MEDIA_TYPES.get(extension, "application/json"))


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk


def _spooled(session: Session) -> tuple[str, BinaryIO]:
    """On disk first, so that a slow download keeps no hold on the database."""
    drafts = session.database.backups.drafts
    with ExitStack() as unless_done:
        try:
            file = unless_done.enter_context(drafts.scratch())
            name = session.export_campaign(file)
            file.flush()
        except OSError as error:
            raise Unavailable("table.error.folder", folder=str(drafts.parent), cause=error.strerror or "") from error
        unless_done.pop_all()
    return name, file


@router.get(f"{TABLE}/export", **gives("application/json"))
async def export_campaign(session: Seated, request: Request) -> Response:
    """The whole campaign, secrets included, for its GM."""
    require_gm(session.seat)
    site_of(request).rate.spend("export", session.table, session.seat)
    name, file = await asyncio.wrap_future(_exporter.submit(_spooled, session))
    headers = _attachment(name, "tablee.json") | {"Content-Length": str(file.tell())}
    return StreamingResponse(_chunks(file), 200, headers, "application/json")


def request_key(key: str, *asked: object) -> str | None:
    """What makes a request to create a table the same as another: its sender's key, and all that it asks for."""
    return hashlib.sha256(ascii((key, *asked)).encode()).hexdigest() if key else None


def _request_key_of(upload: Upload) -> str | None:
    with upload.file.open("rb") as file:
        return request_key(upload.key, hashlib.file_digest(file, "sha256").hexdigest()) if upload.key else None


async def import_upload(request: Request, receive: Callable[[Request, Path], Awaitable[Upload]]) -> Links:
    """Another process checks the file, since that takes long and would slow every table."""
    site = site_of(request)
    # Entered and left in a thread: removing large files takes too long for the event loop.
    async with contextmanager_in_threadpool(workroom(site.host.location)) as folder:
        upload = await receive(request, folder)
        key = await run_in_threadpool(_request_key_of, upload)
        if earlier := await run_in_threadpool(site.host.keeper.made_by, key):
            return earlier
        archive = await site.workers.run_idly("import", partial(check_file, upload.file, folder / "spool"))
        return await run_in_threadpool(site.host.keeper.adopt, archive, key)


@router.post("/api/v1/imports", openapi_extra=FILE)
async def import_campaign(request: Request) -> NewTable:
    """Make a new table from an exported campaign, sent as the body. The token is that of the host link."""
    if not await run_in_threadpool(site_of(request).host.is_host, token_of(request, "")):
        raise Unauthorized("web.error.lapsed_host_link")
    links = await import_upload(request, from_body)
    return NewTable.model_validate(links, from_attributes=True)
