"""A campaign's file, out and in, and what every download shares."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee.errors import Unauthorized
from tablee.names import fold
from tablee.table.files.campaign_reading import check_file, workroom
from tablee.table.host import Host, Links, Location
from tablee.table.seats.permissions import require_gm
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.server.context import Seated, require_inside, site_of, token_of
from tablee.web.server.media import gives
from tablee.web.server.uploads import Upload, from_body

router = APIRouter(dependencies=BEARER)

_MEDIA_TYPES = {"toml": "application/toml", "md": "text/markdown", "pdf": "application/pdf"}
_CHUNK = 1 << 18

FILE: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}


class NewTable(BaseModel):
    table: str
    gm_token: str
    invite: str
    gm_path: str
    invite_path: str


def attachment(name: str, extension: str) -> dict[str, str]:
    filename = quote(f"{fold(name).replace(' ', '-')}.{extension}", safe="")
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{filename}"}


def download(name: str, extension: str, content: str | bytes) -> Response:
    return Response(content, 200, attachment(name, extension), _MEDIA_TYPES.get(extension, "application/json"))


def _export(location: Location, table: str, file: Path) -> str:
    with Host(location) as host, file.open("wb") as opened:
        return host.session(table).export_campaign(opened)


def _chunks(file: Path, room: ExitStack) -> Iterator[bytes]:
    with room, file.open("rb") as opened:
        while chunk := opened.read(_CHUNK):
            yield chunk


def streamed(file: Path, room: ExitStack, headers: dict[str, str], media_type: str) -> Response:
    """It takes over the `room` that holds the file, and leaves it once the file is sent."""
    length = {"Content-Length": str(file.stat().st_size)}
    return StreamingResponse(_chunks(file, room.pop_all()), 200, headers | length, media_type)


@router.get(f"{TABLE}/export", **gives("application/json"))
async def export_campaign(session: Seated, request: Request) -> Response:
    """The whole campaign, secrets included, for its GM."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("export", session.table, session.seat)
    # Another process writes it to disk first: no table is slowed, and a slow download holds no transaction.
    with ExitStack() as room:
        file = room.enter_context(workroom(site.host.location)) / "export"
        name = await site.workers.run_for_a_file("export", partial(_export, site.host.location, session.table, file))
        return streamed(file, room, attachment(name, "tablee.json"), "application/json")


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
        archive = await site.workers.run_for_a_file("import", partial(check_file, upload.file, folder / "spool"))
        return await run_in_threadpool(site.host.keeper.adopt, archive, key)


@router.post("/api/v1/imports", openapi_extra=FILE)
async def import_campaign(request: Request) -> NewTable:
    """Make a new table from an exported campaign, sent as the body. The token is that of the host link."""
    require_inside(request)
    if not await run_in_threadpool(site_of(request).host.is_host, token_of(request, "")):
        raise Unauthorized("web.error.lapsed_host_link")
    links = await import_upload(request, from_body)
    return NewTable.model_validate(links, from_attributes=True)
