"""What ties Discord to the tables. It all hangs on a seat's credential, and so goes when that seat's are revoked."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from tablee.store.revoked import digest
from tablee.store.schema import (
    OPEN,
    campaigns,
    credentials,
    discord_channels,
    discord_codes,
    discord_lease,
    discord_members,
    discord_posts,
)


class Binding(NamedTuple):
    channel: str
    name: str
    language: str
    invite: str
    """The table's invite when it was bound: the channel seats newcomers for as long as that one does."""
    secret: str
    turn: str
    """Whose turn the channel was last told it is."""
    trouble: str
    """The key of the message that says why nothing can be posted."""
    relayed: int
    table: str
    latest: int


class Member(NamedTuple):
    member: str
    name: str
    seat: str


class Post(NamedTuple):
    root: int
    message: str
    digest: str
    open: bool
    """It has buttons, which may go stale."""


_BINDINGS = (
    select(*(discord_channels.c[name] for name in Binding._fields[:-2]), campaigns.c.id, campaigns.c.seq)
    .select_from(discord_channels.join(credentials).join(campaigns))
    .where(campaigns.c.status == OPEN)
)
_MEMBERSHIP = discord_members.c.member + " " + discord_members.c.credential


def cut_ties(backup: Connection, revoked: set[str]) -> None:
    """Take out of a backup the members and channels with these digests, and those of credentials it has lost."""
    for table, name in ((discord_members, _MEMBERSHIP), (discord_channels, discord_channels.c.secret)):
        for tie in backup.scalars(select(name)).all():
            if digest(tie) in revoked:
                backup.execute(delete(table).where(name == tie))
        backup.execute(delete(table).where(table.c.credential.not_in(select(credentials.c.hash))))
    backup.execute(delete(discord_posts).where(discord_posts.c.channel.not_in(select(discord_channels.c.channel))))
    backup.execute(delete(discord_codes))


def carry_ties(today: Connection, backup: Connection) -> None:
    """Put today's ties in a backup that has today's credentials. Each channel resumes at the end of its journal."""
    ends = {row.hash: row.seq for row in backup.execute(select(credentials.c.hash, campaigns.c.seq).join(campaigns))}
    for table in (discord_posts, discord_channels, discord_members, discord_codes):
        backup.execute(delete(table))
    for table in (discord_codes, discord_members):
        for row in today.execute(select(table)).mappings():
            if row["credential"] in ends:
                backup.execute(insert(table), dict(row))
    for row in today.execute(select(discord_channels)).mappings().all():
        if end := ends.get(row["credential"]):
            backup.execute(insert(discord_channels), dict(row) | {"relayed": end})
            posts = select(discord_posts).filter_by(channel=row["channel"]).where(discord_posts.c.root <= end)
            for post in today.execute(posts).mappings():
                backup.execute(insert(discord_posts), dict(post))


@dataclass(frozen=True)
class DiscordRecords:
    connection: Connection
    revoked: list[str]

    def _anchor(self, table: str, seat: str) -> str:
        """A credential that no token opens, since it is not a hash."""
        anchor = f"discord {table} {seat}"
        if not self.connection.scalar(select(credentials.c.hash).filter_by(hash=anchor)):
            self.connection.execute(insert(credentials), {"hash": anchor, "campaign": table, "seat": seat})
        return anchor

    def put_code(self, table: str, seat: str, hash: str, until: int) -> None:
        anchor = self._anchor(table, seat)
        self.connection.execute(delete(discord_codes).filter_by(credential=anchor))
        self.connection.execute(insert(discord_codes), {"credential": anchor, "hash": hash, "until": until})

    def code(self, hash: str, now: int) -> tuple[str, str] | None:
        """Its table and seat."""
        query = select(credentials.c.campaign, credentials.c.seat).join(discord_codes).join(campaigns)
        query = query.where(campaigns.c.status == OPEN)
        row = self.connection.execute(query.where(discord_codes.c.hash == hash, discord_codes.c.until > now)).first()
        return (row.campaign, row.seat) if row else None

    def spend_code(self, hash: str) -> bool:
        return bool(self.connection.execute(delete(discord_codes).filter_by(hash=hash)).rowcount)

    def members(self, table: str) -> list[Member]:
        query = select(discord_members.c.member, discord_members.c.name, credentials.c.seat).join(credentials)
        rows = self.connection.execute(query.where(credentials.c.campaign == table).order_by(discord_members.c.name))
        return list(map(Member._make, rows))

    def link(self, table: str, member: Member) -> None:
        self.unlink(table, member.member)
        row = {"member": member.member, "name": member.name, "credential": self._anchor(table, member.seat)}
        self.connection.execute(insert(discord_members), row)

    def unlink(self, table: str, member: str) -> None:
        anchors = select(credentials.c.hash).filter_by(campaign=table)
        gone = delete(discord_members).filter_by(member=member).where(discord_members.c.credential.in_(anchors))
        self.revoked.extend(self.connection.scalars(gone.returning(_MEMBERSHIP)))

    def bindings(self, *, channel: str | None = None, table: str | None = None) -> list[Binding]:
        query = _BINDINGS if channel is None else _BINDINGS.where(discord_channels.c.channel == channel)
        query = query if table is None else query.where(campaigns.c.id == table)
        return list(map(Binding._make, self.connection.execute(query)))

    def bind(self, binding: Binding, seat: str) -> None:
        # A table in the bin may still hold the channel.
        self.unbind(binding.channel)
        row = {name: getattr(binding, name) for name in Binding._fields[:-2]}
        self.connection.execute(insert(discord_channels), row | {"credential": self._anchor(binding.table, seat)})

    def amend(self, binding: Binding, **values: str | int) -> bool:
        """False if the channel has been unbound meanwhile."""
        change = update(discord_channels).filter_by(channel=binding.channel, secret=binding.secret)
        return bool(self.connection.execute(change.values(values)).rowcount)

    def unbind(self, channel: str) -> None:
        gone = delete(discord_channels).filter_by(channel=channel)
        self.revoked.extend(self.connection.scalars(gone.returning(discord_channels.c.secret)))

    def posts(self, channel: str, roots: Collection[int]) -> dict[int, Post]:
        """Those of these actions, and all that are open."""
        query = select(*(discord_posts.c[name] for name in Post._fields)).filter_by(channel=channel)
        rows = self.connection.execute(query.where(or_(discord_posts.c.open, discord_posts.c.root.in_(roots))))
        return {row.root: Post(*row) for row in rows}

    def put_post(self, channel: str, post: Post) -> None:
        self.connection.execute(delete(discord_posts).filter_by(channel=channel, root=post.root))
        self.connection.execute(insert(discord_posts), {"channel": channel, **post._asdict()})

    def lease(self, holder: str, application: str, now: int, until: int) -> bool:
        """Take or keep it, unless another holder's still runs."""
        free = or_(discord_lease.c.holder == holder, discord_lease.c.until <= now)
        change = update(discord_lease).where(free).values(holder=holder, application=application, until=until)
        return bool(self.connection.execute(change).rowcount)

    def application(self, now: int) -> str:
        """That of the bot, while it is connected."""
        return self.connection.scalar(select(discord_lease.c.application).where(discord_lease.c.until > now)) or ""
