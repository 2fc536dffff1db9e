"""The full-text index. It starts empty: it is filled from the journal, which only a table can read."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_SQLITE = (
    "CREATE TABLE search_terms (id INTEGER PRIMARY KEY,"
    " campaign TEXT NOT NULL, document TEXT NOT NULL, seq INTEGER NOT NULL, terms TEXT NOT NULL)",
    "CREATE VIRTUAL TABLE search_text USING fts5"
    "(terms, content=search_terms, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)",
    "CREATE TRIGGER search_added AFTER INSERT ON search_terms BEGIN"
    " INSERT INTO search_text (rowid, terms) VALUES (new.id, new.terms); END",
    "CREATE TRIGGER search_removed AFTER DELETE ON search_terms BEGIN"
    " INSERT INTO search_text (search_text, rowid, terms) VALUES ('delete', old.id, old.terms); END",
)
_POSTGRESQL = (
    "CREATE TABLE search_terms (id BIGSERIAL PRIMARY KEY,"
    " campaign TEXT NOT NULL, document TEXT NOT NULL, seq INTEGER NOT NULL, terms TSVECTOR NOT NULL)",
    "CREATE INDEX search_text ON search_terms USING gin (terms) WITH (gin_pending_list_limit = 256)",
)


def upgrade() -> None:
    for statement in _SQLITE if op.get_bind().dialect.name == "sqlite" else _POSTGRESQL:
        op.execute(statement)
    op.create_index("search_terms_in_order", "search_terms", ["campaign", "document", "seq"])
    op.create_table(
        "search_progress",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("documents", sa.Integer, nullable=False),
        sa.Column("messages", sa.Text, nullable=False),
    )
