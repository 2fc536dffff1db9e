"""The dialog that makes an NPC for the library, whatever the game."""

from fastapi import APIRouter, Request, Response

from tablee.table.seats.permissions import require_gm
from tablee.web.routes.dialogs import action_form
from tablee.web.server.context import Seated
from tablee.web.ui.templating import game_template, game_view, page

router = APIRouter(prefix="/t/{table}/dialog", include_in_schema=False)


@router.get("/npc")
def new_npc(request: Request, session: Seated, whole_sheet: bool = False) -> Response:
    """The game's own form: the quick one, unless it has none or a `whole_sheet` is wanted."""
    require_gm(session.seat)
    with session.look() as sight:
        names = ("character",) if whole_sheet else ("foes", "character")
        for template in filter(None, (game_template(sight.game, "dialogs", name) for name in names)):
            query = {"folder": "", **request.query_params, "npc": "1"}
            return page(request, template, sight=sight, view=game_view(sight.game), query=query)
    return action_form(request, session, "character")
