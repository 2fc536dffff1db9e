"""The screen on which the whole journal is read."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi import Query as Parameter

from tablee.engine.documents import Glance, Someone
from tablee.features.memory.pages import page_of, start_of_context
from tablee.features.recap.evenings import Timeline
from tablee.names import fold
from tablee.table.recall.searching import LONGEST_QUERY, Query
from tablee.table.views.sight import Sight
from tablee.web.routes.api import Position
from tablee.web.server.context import Seated, site_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/t/{table}/dialog", include_in_schema=False)

OPENING_COST = 5
"""Of a seat's allowance of searches, since it finds the evenings."""

Stretch = Annotated[str, Parameter(pattern=r"^(\d{1,10}-\d{1,10})?$")]


def _people(sight: Sight) -> list[Glance]:
    """All whom this seat knows of, the dead and the absent too."""
    read = {each.id: each.outline() for each in sight.every(Someone) if not each.part_of}
    glimpsed = {id: each for id, each in sight.glances.items() if each.kind in ("character", "foe")}
    return sorted((glimpsed | read).values(), key=lambda each: fold(each.name))


@router.get("/memory")
def screen(request: Request, session: Seated, q: str = "", around: Position = None) -> Response:
    site_of(request).rate.spend("search", session.table, session.seat, cost=OPENING_COST)
    with session.recall(searching=False) as recall:
        timeline = Timeline(recall.ledger)
        evenings = [(evening, timeline.entries_of(evening)) for evening in timeline.evenings()]
        facts: dict[str, Any] = {"evenings": evenings, "people": _people(recall.sight), "longest": LONGEST_QUERY}
        return page(request, "memory/screen.html", typed=q[:LONGEST_QUERY], around=around, **facts)


@router.get("/memory/cards")
def cards(
    request: Request,
    session: Seated,
    q: str = "",
    character: str = "",
    evening: Stretch = "",
    after: Position = None,
    before: Position = None,
    around: Position = None,
    context: bool = False,
) -> Response:
    """`evening` is the entries that it lies between. `around` is one to start reading the `context` of."""
    site_of(request).rate.spend("search", session.table, session.seat)
    low, _, high = evening.partition("-")
    query = Query(q, character, int(low) if low else None, int(high) if high else None)
    with session.recall(searching=query.is_a_search) as recall:
        if around:
            after = start_of_context(recall, around)
        elif evening and after is None and before is None:
            after = query.after
        found = page_of(recall, query, after, before)
    facts: dict[str, Any] = {"around": around, "context": context, "from_the_top": after is not None}
    return page(request, "memory/cards.html", page=found, filtered=query.is_a_search, **facts)
