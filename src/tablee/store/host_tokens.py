"""The host's credentials, which belong to no campaign and all lapse."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from tablee.store.schema import credentials

LINK = "link"
"""The seat of a token that was printed. One that a browser holds has none."""

_HOSTS = credentials.c.campaign.is_(None)


@dataclass(frozen=True)
class HostTokens:
    connection: Connection
    revoked: list[str]

    def until(self, hash: str) -> int:
        return self.connection.scalar(select(credentials.c.until).where(_HOSTS, credentials.c.hash == hash)) or 0

    def add(self, hash: str, until: int, seat: str | None = None) -> None:
        self.connection.execute(insert(credentials), {"hash": hash, "seat": seat, "until": until})

    def prolong(self, hash: str, until: int) -> None:
        """A browser's, never a link."""
        self.connection.execute(update(credentials).where(_HOSTS).filter_by(hash=hash, seat=None).values(until=until))

    def drop_links_and_lapsed(self, now: int) -> None:
        gone = delete(credentials).where(_HOSTS, (credentials.c.seat == LINK) | (credentials.c.until <= now))
        self.revoked.extend(self.connection.scalars(gone.returning(credentials.c.hash)))
