"""What queries take and give."""

from typing import NamedTuple


class Campaign(NamedTuple):
    id: str
    name: str
    game: str
    invite: str
    created: str
    seq: int


class Credential(NamedTuple):
    hash: str
    campaign: str
    seat: str
    request: str | None = None


class Revision(NamedTuple):
    id: str
    kind: str
    version: int
    body: str | None
    position: int | None = None
    """Its place in the order of creation. None keeps the current one, or takes the next."""


class Change(NamedTuple):
    seq: int
    before: Revision
    after: Revision


class StoredEntry(NamedTuple):
    seq: int
    root: int
    silent: bool
    undone: bool
    body: str
