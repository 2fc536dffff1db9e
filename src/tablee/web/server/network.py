"""Where the server listens, and the addresses that phones and distant friends should use."""

import errno
import ipaddress
import socket
from collections.abc import Sequence
from typing import Self
from urllib.parse import urlsplit

from tablee.errors import BadInput, Unavailable
from tablee.web.server.adapters import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise BadInput("web.error.bad_port", port=port)
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unavailable("web.error.port_busy", port=port) from error
        raise Unavailable("web.error.cannot_listen", host=host, port=port, cause=error.strerror or "") from error


def _origin(url: str, schemes: tuple[str, ...], complaint: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in schemes or not parts.netloc or parts.path.strip("/") or parts.query:
        raise BadInput(complaint)
    return f"{parts.scheme}://{parts.netloc}".lower()


def _name_in(address: str) -> str:
    """The host name of a URL or of a Host header, as browsers send it. Empty if there is none."""
    try:
        name = urlsplit(address if "://" in address else f"//{address}").hostname or ""
        return name.rstrip(".").encode("idna").decode()
    except ValueError:
        return ""


def _is_number(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Network:
    def __init__(self, host: str, port: int, public_url: str | None = None, names: Sequence[str] = ()) -> None:
        self.public_url = None if public_url is None else _origin(public_url, ("http", "https"), "web.error.public_url")
        self.behind_a_proxy = bool(self.public_url or names)
        self._names = {_name_in(each.strip()) for each in ("localhost", host, self.public_url or "", *names)} - {""}
        self.socket = _listen(host, port)
        self._host, self._port = self.socket.getsockname()[:2]
        self._on_loopback = ipaddress.ip_address(self._host).is_loopback
        self._opened: dict[str, socket.socket] = {}
        self._outside: socket.socket | None = None
        self.outside_url: str | None = None
        """That of the tunnel which leads to the second listener, while there is one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for listener in filter(None, (self.socket, self._outside, *self._opened.values())):
            listener.close()

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"

    @property
    def own_url(self) -> str:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._host, self._host)
        return self.public_url or self._url(local)

    def answers_to(self, host_header: str) -> bool:
        """On loopback alone, a name that nobody declared is that of a site which has pointed it at this machine."""
        if self._opened or not self._on_loopback:
            return True
        name = _name_in(host_header)
        return name in self._names or _is_number(name)

    def answers_outside_to(self, host_header: str) -> bool:
        return self.outside_url is not None and _name_in(host_header) == _name_in(self.outside_url)

    def outside_listener(self, port: int = 0) -> socket.socket:
        """The second one, where a tunnel leads. It is on loopback, and opens when it is first asked for."""
        self._outside = self._outside or _listen("127.0.0.1", port)
        return self._outside

    def share_at(self, url: str, port: int) -> None:
        """For a tunnel that another program holds."""
        self.outside_url = _origin(url, ("https",), "web.error.share_url")
        self.outside_listener(port)

    def phone_urls(self) -> list[str]:
        """Read afresh each time, since a laptop's address changes with the network."""
        if self.public_url:
            return [self.public_url]
        if self._host in _EVERYWHERE:
            return [self._url(host) for host in lan_addresses()]
        if not self._on_loopback:
            return [self._url(self._host)]
        return [self._url(host) for host in lan_addresses() if host in self._opened] if self._opened else []

    def let_phones_in(self) -> list[socket.socket]:
        """Listen on the local network too. Gives the new listeners, and refuses only if no address opens."""
        addresses = lan_addresses()
        if not addresses:
            raise Unavailable("web.error.no_network")
        if self._host in _EVERYWHERE:
            return []
        fresh, refusals = {}, []
        for host in (host for host in addresses if host not in (self._host, *self._opened)):
            try:
                fresh[host] = _listen(host, self._port)
            except Unavailable as refusal:
                refusals.append(refusal)
        if len(refusals) == len(addresses):
            raise refusals[0]
        self._opened |= fresh
        return list(fresh.values())
