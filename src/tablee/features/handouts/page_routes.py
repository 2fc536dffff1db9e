"""A page as a seat reads it, and the names that it could link to."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from tablee.errors import BadInput, NotFound
from tablee.features.handouts.completion import offers
from tablee.locales import translate
from tablee.names import LONGEST_NAME, matching
from tablee.table.state.handouts import Handout
from tablee.table.views.sight import Sight
from tablee.table.views.wiki import pages_named
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.ui.templating import templates

api = APIRouter(prefix=f"{TABLE}/pages", dependencies=BEARER)
screens = APIRouter(prefix="/t/{table}", include_in_schema=False)


class Page(BaseModel):
    id: str
    name: str
    html: str
    links: list[str]
    backlinks: list[str]


def _page(sight: Sight, typed: str) -> Handout:
    by_id = sight.documents.get(typed)
    if isinstance(by_id, Handout):
        return by_id
    found = matching(typed, pages_named(sight, typed) or sight.every(Handout), lambda page: page.name)
    found = found or pages_named(sight, typed, with_folders=True)
    if not found:
        raise NotFound("table.error.no_such_thing", name=typed[:LONGEST_NAME])
    if len(found) > 1:
        raise BadInput("table.error.ambiguous", name=typed[:LONGEST_NAME], ids=tuple(sorted(each.id for each in found)))
    return found[0]


@api.get("/{name:path}")
def get_page(session: Seated, request: Request, name: str) -> Page:
    """A page as this seat sees it, with the names of what it links to and of what links to it."""
    with session.look() as sight:
        page, reader = _page(sight, name), sight.reader
        html = templates(language_of(request)).get_template("handouts/bare.html").render(sight=sight, id=page.id)
        return Page(
            id=page.id,
            name=page.name,
            html=html.strip(),
            links=[each.name for each in reader.links(page.id)],
            backlinks=[each.name for each in reader.backlinks(page.id)],
        )


@screens.get("/names")
def names(session: Seated, request: Request, q: Annotated[str, Query(max_length=200)] = "") -> list[dict[str, str]]:
    site_of(request).rate.spend("names", session.table, session.seat)
    with session.look() as sight:
        return [
            {"name": each.name, "typed": each.typed, "about": translate(each.about, language_of(request))}
            for each in offers(sight, q)
        ]


@screens.get("/newest-page")
def newest_page(session: Seated) -> dict[str, str]:
    """An action's reply names no document, and a page that was just made is opened."""
    with session.look() as sight:
        return {"id": next((page.id for page in reversed(sight.every(Handout)) if page.owner == sight.seat), "")}
