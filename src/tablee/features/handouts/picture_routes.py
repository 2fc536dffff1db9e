"""Pictures into a table, and out to those who may see them."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tablee.features.handouts import pictures
from tablee.table.files.imaging import picture_id, thumbnail
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.routes.transfer import FILE
from tablee.web.server.context import Seated, Watching, site_of
from tablee.web.server.media import gives

router = APIRouter(prefix=f"{TABLE}/pictures", dependencies=BEARER)

UPLOAD_COST = 10
"""A seat may send thirty pictures at once, then two a second."""


class Picture(BaseModel):
    picture: str
    seq: int | None = None


@router.post("", openapi_extra=FILE)
async def add_picture(
    session: Seated, request: Request, of: str | None = None, namesakes: bool = False, page: str | None = None
) -> Picture:
    """Add a picture, sent as the body, as that `of` a character, the `scene` or the `fight`.

    With `namesakes`, foes that differ only by their number get it too.
    Without `of`, it waits for a text to show it as `![](picture:ID)`. A player then gives the id of their `page`.
    """
    site = site_of(request)
    site.rate.spend("picture", session.table, session.seat, cost=UPLOAD_COST)
    prepare = await run_in_threadpool(pictures.preparation, session, of, page)
    prepared = await site.workers.run_for_a_file(session.table, partial(prepare, await request.body()))
    if of is None:
        return Picture(picture=await run_in_threadpool(pictures.add_picture, session, prepared, page))
    key = request.headers.get("idempotency-key")
    seq = await run_in_threadpool(pictures.set_picture, session, of, prepared, key, namesakes=namesakes)
    return Picture(picture=picture_id(prepared), seq=seq)


@router.get("/{picture}", **gives("image/webp"))
def get_picture(session: Watching, request: Request, picture: str, small: bool = False) -> Response:
    """A picture that this seat may see, as WebP. A `small` one is a square thumbnail."""
    data = pictures.picture(session, picture)
    # A browser keeps it, but asks each time whether it may still be shown.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{picture}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if small:
        site_of(request).rate.spend("thumbnail", session.table, session.seat)
        data = thumbnail(data)
    return Response(data, media_type="image/webp", headers=headers)
