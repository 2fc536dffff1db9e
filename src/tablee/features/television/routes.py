"""The way in for a television, and the GM's dialog for it."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from tablee.errors import Unauthorized
from tablee.table.seats.permissions import require_gm
from tablee.table.seats.view_as import ONLOOKER, address, code_in, grouped
from tablee.table.session import Session
from tablee.web.server.context import Seated, client_of, is_host, remember, seat_cookie, site_of
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/tv/{code}")
def television_link(request: Request, code: str) -> Response:
    """Its cookie is not a seat's, so a browser that has a seat keeps it."""
    site, token = site_of(request), code_in(code)
    site.rate.spend("television", client_of(request))
    credential = site.host.credential(token)
    if credential is None or credential.campaign is None or credential.seat != ONLOOKER:
        raise Unauthorized("web.tv.bad_link")
    screen = address(credential.campaign, ONLOOKER)
    response = RedirectResponse(f"/t/{screen}", 303)
    if not site.host.credential(request.cookies.get(seat_cookie(credential.campaign))):
        # That of a seat since taken away would be tried first.
        response.delete_cookie(seat_cookie(credential.campaign))
    return remember(response, request, seat_cookie(screen), token)


def _dialog(request: Request, session: Session, token: str = "") -> Response:
    phones = site_of(request).network.phone_urls()
    link = token and f"{next(iter(phones), str(request.base_url).rstrip('/'))}/tv/{grouped(token)}"
    code = link and segno.make_qr(link).svg_inline(omitsize=True, dark="#000", light="#fff", border=3)
    return page(
        request,
        "television/dialog.html",
        here=address(session.table, ONLOOKER),
        link=link,
        code=Markup(code),
        phones=phones,
        hosting=is_host(request),
        back=f"/t/{session.table}#television",
    )


@router.get("/t/{table}/dialog/television")
def television(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    return _dialog(request, session)


@router.post("/t/{table}/dialog/television")
def new_link(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    return _dialog(request, session, site.host.television_token(session.table))
