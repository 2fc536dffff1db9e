"""The dialogs for reading and naming a page, and for choosing a picture."""

from fastapi import APIRouter, Request, Response

from tablee.engine.documents import Sheet
from tablee.engine.play import find
from tablee.engine.staging import PreparedScene
from tablee.errors import NotFound
from tablee.features.handouts import pictures
from tablee.features.handouts.picture_actions import namesakes
from tablee.names import LONGEST_NAME
from tablee.table.files.checks import MAX_PICTURE, MAX_PICTURES, MEGABYTE
from tablee.table.state.handouts import Handout
from tablee.web.server.context import Seated
from tablee.web.ui.templating import page

router = APIRouter(prefix="/t/{table}", include_in_schema=False)

_MOST = MAX_PICTURE // MEGABYTE


@router.get("/dialog/handout/{id}")
def read(request: Request, session: Seated, id: str) -> Response:
    with session.look() as sight:
        return page(request, "handouts/read.html", sight=sight, handout=find(sight.documents, Handout, id))


@router.get("/dialog/write")
def write(request: Request, session: Seated, handout: str = "", name: str = "", folder: str = "") -> Response:
    """Names a new page, or renames one."""
    with session.look() as sight:
        found = handout and find(sight.documents, Handout, handout)
        typed = name.rpartition("/")[2][:LONGEST_NAME]
        return page(request, "handouts/write.html", sight=sight, handout=found, name=typed, folder=folder)


@router.get("/dialog/picture/{id}")
def choose_picture(request: Request, session: Seated, id: str) -> Response:
    """Those who cannot change it can still look at it."""
    with session.look() as sight:
        subject = next((each for each in (*sight.in_play, *sight.every(PreparedScene)) if each.id == id), None)
        if subject and (sight.is_gm or (isinstance(subject, Sheet) and subject.owner == sight.seat)):
            others = [each.title for each in namesakes(subject, sight.in_play) if each.id != id]
            return page(request, "handouts/choose.html", sight=sight, subject=subject, others=others, most=_MOST)
        if subject is None and id not in sight.glances:
            raise NotFound("table.error.gone")
        name = subject.title if subject else sight.glances[id].name
        return page(request, "handouts/look.html", sight=sight, id=id, name=name)


@router.get("/dialog/pictures")
def room_for_pictures(request: Request, session: Seated) -> Response:
    usage = pictures.usage(session)
    return page(request, "handouts/room.html", usage=usage, limit=MAX_PICTURES, megabyte=MEGABYTE)
