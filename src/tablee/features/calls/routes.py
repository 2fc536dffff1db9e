"""Who has the table open, and the GM's nudge. Neither is stored, and both know only this process's screens."""

from fastapi import APIRouter, Request

from tablee.table.seats.permissions import require_gm
from tablee.web.server.context import Seated, site_of

router = APIRouter(prefix="/t/{table}", include_in_schema=False)

NUDGE_COST = 100
"""Three nudges at once to a player, then one every five seconds."""


@router.get("/present")
async def present(request: Request, session: Seated) -> list[str]:
    require_gm(session.seat)
    return sorted({tab.seat for tab in site_of(request).hub.own_screens(session.table)})


@router.post("/nudge")
async def nudge(request: Request, session: Seated, seat: str = "") -> dict[str, int]:
    """It carries no reason: the player's own page says what waits for them."""
    require_gm(session.seat)
    site = site_of(request)
    tabs = [tab for tab in site.hub.own_screens(session.table) if tab.seat == seat]
    if tabs:
        site.rate.spend("nudge", session.table, seat, cost=NUDGE_COST)
    for tab in tabs:
        tab.signal({"nudge": True})
    return {"screens": len(tabs)}
