"""Who the host is. A printed link lasts a short while, and gives the browser that opens it a token of its own."""

import time
from dataclasses import dataclass

from tablee.store.database import Database
from tablee.store.host_tokens import LINK
from tablee.store.records import Records
from tablee.table.seats.tokens import hashed, new_token

_DAY = 24 * 3600
LINK_SECONDS = _DAY
BROWSER_SECONDS = 400 * _DAY
"""Since its last visit. A browser keeps a cookie no longer."""


def _now() -> int:
    return int(time.time())


@dataclass(frozen=True)
class HostAccess:
    database: Database

    def new_link(self, *, renew: bool = False) -> str:
        """Earlier links lapse. `renew` also signs out the browsers that opened them."""
        token = new_token()

        def job(records: Records) -> None:
            if renew:
                records.revoke(None, None)
            records.host_tokens().drop_links_and_lapsed(_now())
            records.host_tokens().add(hashed(token), _now() + LINK_SECONDS, LINK)

        self.database.write(job)
        return token

    def _seconds_left(self, token: str | None) -> int:
        if not token:
            return 0
        with self.database.read() as records:
            return records.host_tokens().until(hashed(token)) - _now()

    def admits(self, token: str | None) -> bool:
        return self._seconds_left(token) > 0

    def sign_in(self, link: str) -> str | None:
        """A token for the browser that has opened a link, if that has not lapsed."""
        if not self.admits(link):
            return None
        token = new_token()
        self.database.write(lambda records: records.host_tokens().add(hashed(token), _now() + BROWSER_SECONDS))
        return token

    def note_visit(self, token: str) -> None:
        """It writes once a day at most."""
        if 0 < self._seconds_left(token) < BROWSER_SECONDS - _DAY:
            self.database.write(lambda records: records.host_tokens().prolong(hashed(token), _now() + BROWSER_SECONDS))
