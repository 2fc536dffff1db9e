"""A sheet in the reader's language, as the plain values that both the print page and typst draw."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from typing import Any

from tablee.engine.documents import GM, Document, Sheet
from tablee.engine.game import Game
from tablee.errors import BadInput, NotFound
from tablee.locales import Language, Message, Text, msg
from tablee.names import matching
from tablee.plugin import plugin_of
from tablee.plugin.paper import Blank
from tablee.table.state.handouts import Illustration, illustration_id
from tablee.table.views.as_json import Json
from tablee.table.views.sight import Sight
from tablee.web.ui.templating import templates


def _plain(value: Any, say: Callable[[Text], str]) -> Any:
    if isinstance(value, Message):
        return say(value)
    if is_dataclass(value):
        return {"kind": type(value).__name__.lower()} | {name: _plain(part, say) for name, part in vars(value).items()}
    return [_plain(item, say) for item in value] if isinstance(value, list | tuple) else value


def _drawn(
    game: Game, known: Mapping[str, Document], sheet: Sheet | None, player: Text, table: str, language: Language
) -> Json:
    portrait = known.get(illustration_id(sheet.id)) if sheet else None
    say = templates(language).filters["text"]
    paper = plugin_of(game).printing()(sheet, known)
    frame = {
        "id": sheet.id if sheet else "",
        "portrait": portrait.picture if isinstance(portrait, Illustration) else "",
        "language": language,
        "game": game.key,
        "game_title": game.title,
        "title": sheet.name if sheet else msg("web.print.blank"),
        "table": table,
        "name": Blank(msg("web.print.name"), sheet.name if sheet else ""),
        "player": Blank(msg("web.print.player"), player),
        "credit": msg("web.print.credit", game=game.title),
    }
    return {name: _plain(value, say) for name, value in (vars(paper) | frame).items()}


def _character(sight: Sight, typed: str) -> Sheet:
    """Among those that this seat reads, so a hidden one is refused like one that does not exist."""
    sheets = [each for each in sight.documents.values() if isinstance(each, Sheet)]
    found = [each for each in sheets if each.id == typed] or matching(typed, sheets, lambda each: each.name)
    if not found:
        raise NotFound("web.print.no_sheet", name=typed[:80])
    if len(found) > 1:
        raise BadInput("table.error.ambiguous", name=typed[:80], ids=tuple(each.id for each in found))
    return found[0]


def sheet_of(sight: Sight, character: str | None, language: Language) -> Json:
    """A character by id or name or, with none, a blank sheet under this table's options."""
    sheet = _character(sight, character) if character else None
    player = sight.seats[sheet.owner] if sheet and sheet.owner != GM else ""
    return _drawn(sight.game, sight.documents, sheet, player, sight.name, language)


def blank_sheet(game: Game, language: Language) -> Json:
    """Under the game's default options."""
    return _drawn(game, {"settings": game.settings()}, None, "", "", language)
