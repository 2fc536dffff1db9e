"""The server behind the window, on a thread of its own."""

import logging
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from tablee.cli.discord import discord_bot
from tablee.errors import TableeError
from tablee.locales import Language, Message, msg
from tablee.table.host import Host, Location
from tablee.table.seats.host_access import LINK_SECONDS
from tablee.web.server.auto_backup import back_up
from tablee.web.server.network import Network
from tablee.web.server.serving import Server

_log = logging.getLogger("tablee")


class Running:
    def __init__(self, host: Host, url: str) -> None:
        self.url = url
        self._host = host
        self._token, self._good_until = "", 0.0

    def host_link(self) -> str:
        """A link lapses, and the window may stay open for weeks. A new one ends the last, so not at every press."""
        if time.time() > self._good_until:
            self._token, self._good_until = self._host.host_token(), time.time() + LINK_SECONDS / 2
        return f"{self.url}/host/{self._token}"


@dataclass(frozen=True)
class Trouble:
    message: Message
    backup: Path | None = None
    """The last good one, where the database is damaged."""
    port_busy: bool = False


class Background:
    def __init__(self, location: Location, port: int, lang: Language) -> None:
        self.location = location
        self.port = port
        self.state: Running | Trouble | None = None
        """None while it starts."""
        self._lang = lang
        self._stopping = False
        self._server: Server | None = None
        self._thread: threading.Thread | None = None

    def start(self, *, restoring: Path | None = None) -> None:
        self.state = None
        self._thread = threading.Thread(target=self._run, args=(restoring,), name="tablee-server")
        self._thread.start()

    def stop(self) -> None:
        """Returns once all is on disk."""
        self._stopping = True
        if self._server:
            self._server.should_exit = True
        if self._thread:
            self._thread.join()

    def _run(self, restoring: Path | None) -> None:
        try:
            if restoring:
                self.location.restore(restoring)
            self._serve()
        except TableeError as error:
            self.state = self._trouble(error)
        except Exception:
            _log.exception("The server stopped")
            self.state = Trouble(msg("desktop.stopped"))

    def _serve(self) -> None:
        with (
            Network("127.0.0.1", self.port) as network,
            Host(self.location) as host,
            discord_bot(host, self._lang) as bot,
        ):
            back_up(host)

            def ready() -> None:
                self.state = Running(host, network.own_url)

            self._server = Server(host, network, bot, ready)
            if not self._stopping:
                self._server.run([network.socket])
            # So that the backup offered for a damaged database holds the whole of the last evening.
            back_up(host)

    def _trouble(self, error: TableeError) -> Trouble:
        """The command line's own words name its options, which mean nothing here."""
        if error.key == "web.error.port_busy":
            return Trouble(msg("desktop.port_busy", port=str(self.port)), port_busy=True)
        if error.key == "table.error.damaged":
            return Trouble(msg("desktop.damaged"), backup=self.location.backups.last_good())
        if error.key == "table.error.damaged_no_backup":
            return Trouble(msg("desktop.damaged_no_backup"))
        return Trouble(error.message)
