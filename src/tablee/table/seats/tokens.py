"""Tokens, which are stored only as hashes, and the links made of them."""

import hashlib
import secrets
from dataclasses import dataclass

from tablee.engine.documents import GM, SeatId
from tablee.errors import NotFound
from tablee.store.records import Credential, Records


@dataclass(frozen=True)
class Links:
    """The ways into a new table."""

    table: str
    gm_token: str
    invite: str

    @property
    def gm_path(self) -> str:
        return f"/gm/{self.gm_token}"

    @property
    def invite_path(self) -> str:
        return invite_path(self.invite)


def invite_path(invite: str) -> str:
    return f"/join/{invite}"


def new_token() -> str:
    return secrets.token_hex(20)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(records: Records, table: str, seat: SeatId, request: str | None = None) -> str:
    token = new_token()
    records.add_credential(Credential(hashed(token), table, seat, request))
    return token


def links_to(records: Records, table: str, gm: SeatId = GM) -> Links:
    """With one more token for this GM."""
    campaign = records.campaign(table)
    if campaign is None:
        raise NotFound("table.error.no_table", name=table[:40])
    return Links(table, issue(records, table, gm), campaign.invite)
