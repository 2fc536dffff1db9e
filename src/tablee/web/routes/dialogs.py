"""Dialogs, fetched when opened. Pushes never touch them, so what is being typed is safe."""

from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, Request, Response

from tablee.engine.actions import Action
from tablee.engine.documents import Document, Sheet
from tablee.engine.fields import Field, describe
from tablee.engine.play import Standing, find
from tablee.errors import NotFound
from tablee.table.acting.actions import Roll
from tablee.table.acting.requests import request_named
from tablee.table.files.checks import MAX_CONTENT_FILE, MEGABYTE
from tablee.table.seats.permissions import controls, may_set, require_gm
from tablee.table.views.sight import Sight
from tablee.web.server.context import Seated, address_for_others, site_of
from tablee.web.ui.qr import qr_code
from tablee.web.ui.templating import game_template, game_view, page

router = APIRouter(prefix="/t/{table}/dialog", include_in_schema=False)

_NOT_IN_FORMS = ("force", "dice")


def _offered(fields: Iterable[Field], sight: Sight) -> list[Field]:
    """Who and what comes first, and the GM's own switches last."""
    kept = (field for field in fields if may_set(field, sight.seat) and field.name not in sight.settings.absent)
    return sorted(kept, key=lambda field: (field.gm_only, not field.required))


def _controlled(sight: Sight, id: str) -> Document:
    for document in sight.in_play:
        if document.id == id and controls(sight.seat, document.holder):
            return document
    raise NotFound("table.error.gone")


def _dialog(request: Request, name: str, sight: Sight, **context: Any) -> Response:
    return page(request, f"dialogs/{name}.html", sight=sight, **context)


@router.get("/game/{name}")
def game_dialog(request: Request, session: Seated, name: str) -> Response:
    """One of the game's own dialogs. Like any template, it has only what the seat may see."""
    with session.look() as sight:
        template = game_template(sight.game, "dialogs", name)
        if template is None:
            raise NotFound("web.error.not_found")
        return page(request, template, sight=sight, view=game_view(sight.game), query=dict(request.query_params))


@router.get("/menu")
def menu(request: Request, session: Seated, preferences: bool = False) -> Response:
    with session.look() as sight:
        kinds = [kind for kind in sight.requests.values() if issubclass(kind, Action) and kind.in_menu]
        return _dialog(
            request,
            "menu",
            sight,
            standings=list(Standing),
            kinds=kinds,
            unfolded=preferences,
            has_settings=bool(describe(sight.game.settings)),
        )


@router.get("/access")
def access(request: Request, session: Seated) -> Response:
    require_gm(session.seat)
    with session.look() as sight:
        return _dialog(request, "access", sight, address=address_for_others(request))


@router.post("/deputy/{seat}")
def deputy_link(request: Request, session: Seated, seat: str, renew: bool = False) -> Response:
    """Only on request, since a GM often shares their screen."""
    require_gm(session.seat)
    site = site_of(request)
    site.rate.spend("act", session.table, session.seat)
    path = site.host.gm_links(session.table, renew=renew, deputy=seat).gm_path
    link = (address_for_others(request) or str(request.base_url).rstrip("/")) + path
    far = site.network.outside_url and site.network.outside_url + path
    with session.look() as sight:
        return _dialog(request, "deputy", sight, called=sight.name_at(seat), link=link, far=far, code=qr_code(link))


@router.get("/files")
def files(request: Request, session: Seated) -> Response:
    with session.look() as sight:
        return _dialog(request, "files", sight, most=MAX_CONTENT_FILE // MEGABYTE)


@router.get("/action/{name}")
def action_form(request: Request, session: Seated, name: str) -> Response:
    """The generic form. The query string fills fields in advance."""
    with session.look() as sight:
        kind = request_named(name, sight.game, sight.seat)
        fields = _offered((field for field in describe(kind) if field.name not in _NOT_IN_FORMS), sight)
        fields.sort(key=lambda field: field.name in ("secret", "blind", "real_dice"))
        simple = {field.name for field in fields if not field.many and not field.members}
        values = {name: value for name, value in request.query_params.items() if name in simple}
        return _dialog(request, "dice" if kind is Roll else "action", sight, kind=kind, fields=fields, values=values)


@router.get("/edit/{id}")
def edit_form(request: Request, session: Seated, id: str) -> Response:
    with session.look() as sight:
        document = _controlled(sight, id)
        return _dialog(request, "edit", sight, document=document, fields=_offered(describe(type(document)), sight))


@router.get("/assign/{id}")
def assign(request: Request, session: Seated, id: str) -> Response:
    with session.look() as sight:
        request_named("assign", sight.game, sight.seat)
        return _dialog(request, "assign", sight, document=find(sight.documents, Sheet, id))
