"""The tables as they are now. A change here needs a migration; a test compares the two."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

OPEN = "open"


def _campaign_key() -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("created", Text, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("status", Text, nullable=False, server_default=OPEN),
    Column("since", BigInteger, nullable=False, server_default="0"),
    Column("made_by", Text),
)

# A credential without a campaign is the host's, `until` a time. One with a `request` waits for the GM's approval.
credentials = Table(
    "credentials",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id")),
    Column("seat", Text),
    Column("request", Text),
    Column("until", BigInteger),
    Index("credentials_by_seat", "campaign", "seat"),
)

entries = Table(
    "entries",
    metadata,
    _campaign_key(),
    Column("seq", Integer, primary_key=True),
    Column("root", Integer, nullable=False),
    Column("silent", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Index("entries_by_root", "root", "campaign"),
)

# Immutable. A null body is a deletion; `previous` is the seq of the revision replaced.
revisions = Table(
    "revisions",
    metadata,
    _campaign_key(),
    Column("seq", Integer, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("previous", Integer),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("body", Text),
    Index("revisions_by_id", "id", "campaign", "seq"),
)

# A copy of each living document's current revision, so that opening a table never walks its history.
documents = Table(
    "documents",
    metadata,
    _campaign_key(),
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

replies = Table(
    "replies",
    metadata,
    _campaign_key(),
    Column("seat", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    _campaign_key(),
    Column("id", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)


def _revoked_with_its_seat(*, key: bool = False) -> Column[str]:
    return Column(
        "credential", Text, ForeignKey("credentials.hash", ondelete="CASCADE"), nullable=False, primary_key=key
    )


discord_codes = Table(
    "discord_codes",
    metadata,
    _revoked_with_its_seat(key=True),
    Column("hash", Text, nullable=False),
    Column("until", BigInteger, nullable=False),
)

discord_members = Table(
    "discord_members",
    metadata,
    Column("member", Text, primary_key=True),
    _revoked_with_its_seat(key=True),
    Column("name", Text, nullable=False),
)

discord_channels = Table(
    "discord_channels",
    metadata,
    Column("channel", Text, primary_key=True),
    _revoked_with_its_seat(),
    *(Column(name, Text, nullable=False) for name in ("name", "language", "invite", "secret", "turn", "trouble")),
    Column("relayed", Integer, nullable=False),
)

discord_posts = Table(
    "discord_posts",
    metadata,
    Column("channel", Text, ForeignKey("discord_channels.channel", ondelete="CASCADE"), primary_key=True),
    Column("root", Integer, primary_key=True),
    Column("message", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("open", Boolean, nullable=False),
)

# One row: the process that runs the bot.
discord_lease = Table(
    "discord_lease",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("holder", Text, nullable=False),
    Column("application", Text, nullable=False),
    Column("until", BigInteger, nullable=False),
)
