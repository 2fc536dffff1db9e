"""Rename a table, put it in the bin and take it out, through the API."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from tablee.table.seats.permissions import require_gm
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.server.context import Seated, session_of, site_of, token_of

router = APIRouter(dependencies=BEARER)


class NewName(BaseModel):
    name: str


class NamedTable(BaseModel):
    table: str
    name: str


@router.patch(TABLE)
def rename_table(session: Seated, request: Request, new: NewName) -> NamedTable:
    """Give the table another name, as its GM."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    return NamedTable(table=session.table, name=site.host.keeper.rename(session.table, new.name))


@router.delete(TABLE)
def delete_table(session: Seated, request: Request) -> NamedTable:
    """Put the table in the bin, as its GM. It then answers as if it did not exist."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    name = site.host.table(session.table).name
    site.host.keeper.delete(session.table)
    return NamedTable(table=session.table, name=name)


@router.post(f"{TABLE}/undelete")
def undelete_table(table: str, request: Request) -> NamedTable:
    """Take the table out of the bin, with the token of its GM. Every link works again."""
    host = site_of(request).host
    if host.keeper.was_gm(table, token_of(request, table)):
        host.keeper.undelete(table)
    else:
        require_gm(session_of(request, table).seat)
    return NamedTable(table=table, name=host.table(table).name)
