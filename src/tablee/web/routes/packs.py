"""Packs and character files, out of a table and into one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from tablee.table.files.characters import read_character
from tablee.table.files.packs import read_pack
from tablee.table.in_worker import portable
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Brought, Session
from tablee.web.routes.api import BEARER, TABLE, Done
from tablee.web.routes.transfer import FILE, download
from tablee.web.server.context import Seated, site_of
from tablee.web.server.media import gives

router = APIRouter(dependencies=BEARER)

COST = 3
"""Of a seat's allowance: a hundred files at once, then six a second."""

_Reader = Callable[[bytes, str], Brought]


@router.get(f"{TABLE}/pack", **gives("application/toml"))
async def export_pack(session: Seated, request: Request) -> Response:
    """The table's own content as TOML, for its GM."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("file", session.table, session.seat, cost=COST)
    name, text = await site.workers.run_for_a_file(
        session.table, portable(site.host.location, session, Session.export_pack)
    )
    return download(name, "toml", text)


@router.get(f"{TABLE}/characters/{{character:path}}", **gives("application/json"))
def export_character(session: Seated, request: Request, character: str) -> Response:
    """One of this seat's characters, by id or name."""
    site_of(request).rate.spend("file", session.table, session.seat, cost=COST)
    name, text = session.export_character(character)
    return download(name, "json", text)


def _read(reader: _Reader, file: Path, game: str) -> Brought:
    return reader(file.read_bytes(), game)


async def _bring(request: Request, session: Session, reader: _Reader) -> Done:
    """The file reaches a worker by the disk, so that the server never holds it."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("file", session.table, session.seat, cost=COST)
    game = await run_in_threadpool(session.game_key)
    with TemporaryDirectory(prefix="tablee-") as folder:
        file = Path(folder) / "upload"
        with file.open("wb") as upload:
            async for chunk in request.stream():
                upload.write(chunk)
        brought = await site.workers.run_for_a_file(session.table, partial(_read, reader, file, game))
    return Done(seq=await run_in_threadpool(session.take_in, brought, request.headers.get("idempotency-key")))


@router.post(f"{TABLE}/pack", openapi_extra=FILE)
async def import_pack(session: Seated, request: Request) -> Done:
    """Add a pack, sent as the body. Its things replace the table's own of the same name."""
    return await _bring(request, session, read_pack)


@router.post(f"{TABLE}/characters", openapi_extra=FILE)
async def import_character(session: Seated, request: Request) -> Done:
    """Add an exported character, sent as the body. It is the GM's until assigned."""
    return await _bring(request, session, read_character)
