"""A bin for tables, the key of the request that made one, and host tokens that lapse."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_MONTH = 30 * 24 * 3600


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("status", sa.Text, nullable=False, server_default="open"))
    op.add_column("campaigns", sa.Column("since", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("made_by", sa.Text))
    op.add_column("credentials", sa.Column("until", sa.BigInteger))
    # A host's browser that comes back within a month stays signed in. The other tokens lapse.
    lapsing = sa.text("UPDATE credentials SET until = :until WHERE campaign IS NULL")
    op.execute(lapsing.bindparams(until=int(time.time()) + _MONTH))
