"""The dialog where a seat gets its one-time code for Discord, and cuts its links."""

from typing import Any

from fastapi import APIRouter, Request, Response

from tablee.table.channel.doorway import CODE_MINUTES, Doorway
from tablee.table.session import Session
from tablee.web.server.context import Seated, is_host, site_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/t/{table}/dialog/discord", include_in_schema=False)

# View channel, send messages, embed links, send messages in threads.
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 38


def add_bot_address(application: str) -> str:
    """Where Discord asks which server to add the bot to."""
    asked = f"client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    return f"https://discord.com/oauth2/authorize?{asked}"


def _doorway(request: Request, session: Session) -> Doorway:
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    return Doorway(site.host)


def _dialog(request: Request, session: Session, code: str = "") -> Response:
    ties = Doorway(site_of(request).host).ties(session)
    with session.look() as sight:
        facts: dict[str, Any] = {"ties": ties, "code": code, "minutes": CODE_MINUTES, "hosting": is_host(request)}
        facts["add_bot"] = add_bot_address(ties.application)
        return page(request, "dialogs/discord.html", sight=sight, **facts)


@router.get("")
def show(request: Request, session: Seated) -> Response:
    return _dialog(request, session)


@router.post("/code")
def new_code(request: Request, session: Seated) -> Response:
    """Only on request, since a GM often shares their screen."""
    return _dialog(request, session, _doorway(request, session).code(session))


@router.post("/unlink/{member}")
def unlink(request: Request, session: Seated, member: str) -> Response:
    _doorway(request, session).unlink(session, member)
    return _dialog(request, session)


@router.post("/unbind")
def unbind(request: Request, session: Seated) -> Response:
    _doorway(request, session).unbind(session)
    return _dialog(request, session)
