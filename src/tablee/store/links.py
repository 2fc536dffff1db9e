"""Going back in time must not revive a link that has been revoked since."""

import secrets

from sqlalchemy import Connection, delete, insert, select, update

from tablee.store.discord import carry_ties, cut_ties
from tablee.store.revoked import digest
from tablee.store.schema import campaigns, credentials


def new_invite() -> str:
    return secrets.token_hex(10)


def cut_links(backup: Connection, revoked: set[str]) -> None:
    """Take out of a backup the links with these digests."""
    for hash in backup.scalars(select(credentials.c.hash)).all():
        if digest(hash) in revoked:
            backup.execute(delete(credentials).filter_by(hash=hash))
    for invite in backup.scalars(select(campaigns.c.invite)).all():
        if digest(invite) in revoked:
            backup.execute(update(campaigns).filter_by(invite=invite).values(invite=new_invite()))
    cut_ties(backup, revoked)


def carry_links(today: Connection, backup: Connection) -> None:
    """Give a backup's tables the links that they have today."""
    tables = today.execute(select(campaigns.c.id, campaigns.c.invite)).all()
    # A database that was lost has no link to give.
    if not tables and not today.scalar(select(credentials.c.hash).limit(1)):
        return
    restored = set(backup.scalars(select(campaigns.c.id)))
    for id, invite in tables:
        backup.execute(update(campaigns).filter_by(id=id).values(invite=invite))
    backup.execute(
        delete(credentials).where(
            credentials.c.campaign.in_([id for id, _ in tables]) | credentials.c.campaign.is_(None)
        )
    )
    for row in today.execute(select(credentials)).mappings():
        if row["campaign"] is None or row["campaign"] in restored:
            backup.execute(insert(credentials), dict(row))
    carry_ties(today, backup)
