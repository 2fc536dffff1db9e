"""The dialog, and the host's buttons in it."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import contextmanager_in_threadpool
from starlette.concurrency import run_in_threadpool

from tablee.errors import Forbidden
from tablee.features.invite import picking
from tablee.table.files.campaign_reading import workroom
from tablee.table.host import invite_path
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.table.views.sight import Sight
from tablee.web.server.context import Seated, is_host, require_host, site_of
from tablee.web.server.uploads import from_body
from tablee.web.sharing import cloudflared
from tablee.web.sharing.outside import is_outside
from tablee.web.sharing.tunnel import State
from tablee.web.ui.qr import qr_code
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)

DIALOG = "/t/{table}/dialog/invite"


def _gm(session: Seated) -> None:
    require_gm(session.seat)


_HOSTING_GM = [Depends(require_host), Depends(_gm)]


def _far(request: Request, sight: Sight) -> dict[str, Any]:
    if sight.invite is None:
        raise Forbidden("table.error.gm_only")
    site, hosting = site_of(request), is_host(request)
    folder, address = site.host.location.file.parent, site.network.outside_url
    program = cloudflared.find(folder)
    return {
        "sight": sight,
        "hosting": hosting,
        "qr_code": qr_code,
        "joining": invite_path(sight.invite),
        "state": site.tunnel.state,
        "far_link": address and address + invite_path(sight.invite),
        "missing": program is None,
        "may_pick": hosting and picking.is_at_the_computer(request) and program in (None, picking.kept_in(folder)),
        "download": picking.download_address(),
    }


def _dialog(request: Request, session: Session) -> Response:
    network, outside = site_of(request).network, is_outside(request.scope)
    with session.look() as sight:
        far = _far(request, sight)
        return page(
            request,
            "invite/dialog.html",
            outside=outside,
            # A server with a public HTTPS address has one link for everyone.
            one_link=(network.public_url or "").startswith("https:") and far["state"] is State.CLOSED,
            phones=[] if outside else [url + far["joining"] for url in network.phone_urls()],
            local=str(request.base_url).rstrip("/") + far["joining"],
            **far,
        )


@router.get(DIALOG)
def invite(request: Request, session: Seated) -> Response:
    return _dialog(request, session)


@router.post(f"{DIALOG}/phones", dependencies=_HOSTING_GM)
async def let_phones_in(request: Request, session: Seated) -> Response:
    site_of(request).let_phones_in()
    return await run_in_threadpool(_dialog, request, session)


@router.post(f"{DIALOG}/open", dependencies=_HOSTING_GM)
async def open_the_tunnel(request: Request, session: Seated) -> Response:
    site_of(request).tunnel.open()
    return await run_in_threadpool(_dialog, request, session)


@router.post(f"{DIALOG}/close", dependencies=_HOSTING_GM)
async def close_the_tunnel(request: Request, session: Seated) -> Response:
    site_of(request).tunnel.close()
    return await run_in_threadpool(_dialog, request, session)


@router.get("/t/{table}/tunnel")
def tunnel(request: Request, session: Seated) -> Response:
    """The parts of a GM's screen that follow it."""
    with session.look() as sight:
        return page(request, "invite/tunnel.html", **_far(request, sight))


@router.post("/cloudflared", dependencies=[Depends(require_host)], status_code=204)
async def pick_the_program(request: Request, name: str = "") -> None:
    """The file is the body. It will be run, so being the host is not enough."""
    if not picking.is_at_the_computer(request):
        raise Forbidden("invite.pick.elsewhere")
    picking.check_name(name)
    location = site_of(request).host.location
    async with contextmanager_in_threadpool(workroom(location)) as folder:
        upload = await from_body(request, folder)
        await run_in_threadpool(picking.adopt, upload.file, location.file.parent)
