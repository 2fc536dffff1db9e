"""What every route needs: the site, the reader's language, and their seat."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from tablee.errors import Forbidden
from tablee.table.host import Host
from tablee.table.seats.view_as import ONLOOKER, Pass, parted
from tablee.table.session import Session
from tablee.web.live.hub import Hub
from tablee.web.live.polls import Polls
from tablee.web.server.bot import Bot
from tablee.web.server.limits import RateLimit
from tablee.web.server.network import Network
from tablee.web.server.workers import Workers
from tablee.web.sharing.outside import is_outside
from tablee.web.sharing.tunnel import Tunnel

HOST_COOKIE = "tablee_host"
COOKIE_SECONDS = 400 * 24 * 3600


@dataclass
class Site:
    host: Host
    network: Network
    let_phones_in: Callable[[], None]
    tunnel: Tunnel
    bot: Bot
    rate: RateLimit = field(default_factory=RateLimit)
    workers: Workers = field(default_factory=Workers)
    hub: Hub = field(init=False)
    polls: Polls = field(init=False)

    def __post_init__(self) -> None:
        self.hub = Hub(self.host)
        self.polls = Polls(self.hub)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def seat_cookie(table: str) -> str:
    return f"tablee_{table}"


def remember(response: Response, request: Request, name: str, value: str) -> Response:
    secure = request.url.scheme == "https" or (site_of(request).network.public_url or "").startswith("https:")
    # Lax, not Strict: a link opened from a chat application must arrive with its seat.
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response


def token_of(connection: HTTPConnection, table: str) -> str | None:
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(seat_cookie(table))


def pass_of(connection: HTTPConnection, address: str) -> Pass:
    """A browser that has a seat needs no link to be a television too."""
    table, eyes = parted(address)
    return Pass(token_of(connection, table) or connection.cookies.get(seat_cookie(address), ""), eyes)


def watcher_of(connection: HTTPConnection, table: str) -> Session:
    """A seat or a television. Borrowed eyes only look."""
    session = site_of(connection).host.authenticate(parted(table)[0], *pass_of(connection, table))
    if session.borrowed and connection.scope.get("method", "GET") != "GET":
        raise Forbidden("web.see_as.only_looking")
    return session


def session_of(connection: HTTPConnection, table: str) -> Session:
    session = watcher_of(connection, table)
    if session.seat == ONLOOKER:
        raise Forbidden("web.see_as.only_looking")
    return session


def is_host(connection: HTTPConnection) -> bool:
    return not is_outside(connection.scope) and site_of(connection).host.is_host(connection.cookies.get(HOST_COOKIE))


def require_inside(connection: HTTPConnection) -> None:
    """Through a tunnel, no token makes anyone the host."""
    if is_outside(connection.scope):
        raise Forbidden("web.error.host_from_afar")


def require_host(connection: HTTPConnection) -> None:
    require_inside(connection)
    if not is_host(connection):
        raise Forbidden("web.error.hosts_page")


def address_for_others(connection: HTTPConnection) -> str:
    """What a link for another device starts with. Empty where it is this page's own address."""
    return "" if is_outside(connection.scope) else next(iter(site_of(connection).network.phone_urls()), "")


def client_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


Seated = Annotated[Session, Depends(session_of)]
Watching = Annotated[Session, Depends(watcher_of)]
