"""The token goes in, and never comes out: no page, redirection or refusal repeats it."""

from fastapi import APIRouter, Request, Response

from tablee.errors import BadInput, Conflict, Unavailable
from tablee.locales import Message
from tablee.web.routes.discord import add_bot_address
from tablee.web.routes.joining import HOST_ONLY, Typed, go
from tablee.web.server.context import site_of
from tablee.web.server.problems import status_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/discord", include_in_schema=False, dependencies=HOST_ONLY)


def _page(request: Request, status: int = 200, complaint: Message | None = None) -> Response:
    bot = site_of(request).bot
    context = {"bot": bot, "state": bot.state, "add_bot": add_bot_address(bot.application), "complaint": complaint}
    return page(request, "discord_setup/page.html", status, back="/discord", **context)


@router.get("")
def show(request: Request) -> Response:
    return _page(request)


@router.post("")
def use_token(request: Request, token: Typed = "") -> Response:
    try:
        site_of(request).bot.use(token)
    except (BadInput, Conflict, Unavailable) as error:
        return _page(request, status_of(error), error.message)
    return go("/discord")


@router.post("/remove")
def remove(request: Request) -> Response:
    try:
        site_of(request).bot.forget()
    except (Conflict, Unavailable) as error:
        return _page(request, status_of(error), error.message)
    return go("/discord")
