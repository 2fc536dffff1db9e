"""The library's dialogs. They are the GM's alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from tablee.errors import NotFound
from tablee.features.library import view
from tablee.features.library.bin import Binned
from tablee.features.library.catalogue import Catalogue, Label
from tablee.features.library.choosing import MOST_AT_ONCE, is_a_player_s
from tablee.locales import translate
from tablee.plugin.things import Family, thing_kinds
from tablee.table.seats.permissions import require_gm
from tablee.table.session import Session
from tablee.table.state.filing import TOP, path_of
from tablee.table.views.sight import Sight
from tablee.web.server.context import Seated
from tablee.web.server.language import language_of
from tablee.web.ui.templating import page

BINNED_SHOWN = 200


def _the_gm(session: Seated) -> None:
    require_gm(session.seat)


router = APIRouter(prefix="/t/{table}", include_in_schema=False, dependencies=[Depends(_the_gm)])


@contextmanager
def _looking(session: Session) -> Iterator[tuple[Sight, Catalogue]]:
    with session.look() as sight:
        yield sight, view.catalogue(sight)


@router.get("/dialog/library/new")
def new(request: Request, session: Seated, folder: str = TOP) -> Response:
    with _looking(session) as (sight, held):
        kinds = [kind for family in Family for kind in thing_kinds(sight.game) if kind.new and kind.family is family]
        absent = sight.settings.absent
        kinds = [kind for kind in kinds if kind.document.kind not in absent]
        path = path_of(held.folders, folder)
        return page(request, "library/new.html", sight=sight, kinds=kinds, folder=path, folder_id=path and folder)


@router.get("/dialog/library/folder")
def new_folder(request: Request, folder: str = TOP) -> Response:
    return page(request, "library/folder.html", folder=folder)


@router.get("/dialog/library/thing/{id}")
def thing_menu(request: Request, session: Seated, id: str) -> Response:
    """Someone who belongs to a scene is in no folder, and can only be renamed."""
    with _looking(session) as (sight, held):
        thing, label = sight.documents.get(id), held.labels.get(id)
        if thing is None or "name" not in type(thing).model_fields:
            raise NotFound("table.error.gone")
        previous, following = held.neighbours(id) if label else (None, None)
        path = path_of(held.folders, held.folder_of(id))
        around: dict[str, Any] = {"path": path, "previous": previous, "following": following}
        return page(request, "library/menu.html", thing=thing, label=label, theirs=is_a_player_s(thing), **around)


def _destinations(held: Catalogue, within: str, moved: set[str], depth: int = 0) -> Iterator[tuple[Label, int]]:
    for label in held.held(within):
        if label.kind is None and label.id not in moved:
            yield label, depth
            yield from _destinations(held, label.id, moved, depth + 1)


@router.get("/dialog/library/move")
def move(request: Request, session: Seated, things: Annotated[str, Query(max_length=12 * MOST_AT_ONCE)]) -> Response:
    with _looking(session) as (_, held):
        labels = [held.labels[id] for id in things.split() if id in held.labels]
        if not labels:
            raise NotFound("table.error.gone")
        ids = [label.id for label in labels]
        homes = {held.folder_of(id) for id in ids}
        folders = list(_destinations(held, TOP, set(ids)))
        return page(request, "library/move.html", labels=labels, ids=ids, folders=folders, homes=homes)


@router.get("/dialog/library/bin")
def the_bin(request: Request, session: Seated) -> Response:
    with _looking(session) as (sight, _):
        binned = sight.all(Binned)[::-1]
        return page(request, "library/bin.html", binned=binned[:BINNED_SHOWN], older=len(binned[BINNED_SHOWN:]))


@router.get("/library/told/{seq}")
def told(request: Request, session: Seated, seq: Annotated[int, Path(ge=1, le=2**31 - 1)]) -> str:
    """What an action did, in a line: preparation has no card to say so."""
    with session.look() as sight:
        return next((translate(note.text, language_of(request)) for note in sight.card(seq).notes), "")


@router.get("/library/newest")
def newest(session: Seated) -> list[dict[str, object]]:
    """The latest thing of each kind, by which a page learns what a dialog has just made."""
    with _looking(session) as (_, held):
        latest = {label.kind: label for label in held.labels.values() if label.kind}
        return [
            {"id": label.id, "picks": view.opening(label), "shelf": held.shelf_of(label.id)}
            for label in latest.values()
        ]
