"""What the screens add to a search: actions, rolls and catalogues, and where each hit leads."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from tablee.engine.documents import Sheet
from tablee.errors import NotFound
from tablee.features.search.finder import Hit, Kind, named_by, search, words_in
from tablee.locales import Language, Text, is_known, msg, translate
from tablee.plugin.search_index import SCENE, Article, Place, index_of
from tablee.table.recall.searching import Recall
from tablee.table.seats.permissions import controls
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen
from tablee.web.ui.templating import game_files

# The dialogs that are no action: the key of each one's title, and whether it is the GM's alone.
_TOOLS = {
    "memory": ("web.memory.heading", False),
    "favourites": ("web.favourites.heading", False),
    "shortcuts": ("web.keys.heading", False),
    "rules": ("web.rules.heading", False),
    "files": ("web.files.heading", False),
    "menu": ("table.action.preferences", False),
    "invite": ("web.invite.heading", True),
    "access": ("web.access.heading", True),
    "describe": ("web.scene.edit", True),
    "scenes": ("staging.change", True),
    "setup": ("web.desk.setup", True),
    "write": ("table.action.handout", False),
    "pictures": ("web.pictures.room", True),
    "television": ("web.tv.heading", True),
}
# Likewise the table's other pages.
_PAGES = {"recap": "table.recap.heading", "print": "web.print.sheets", "trial": "trial.heading"}


def _tools(sight: Sight) -> dict[str, Text]:
    tools: dict[str, Text] = {name: msg(key) for name, (key, gm_only) in _TOOLS.items() if sight.is_gm or not gm_only}
    tools["discord"] = "Discord"
    if sight.is_gm:
        own = "dialogs/settings.html" in game_files(sight.game)
        tools["game/settings" if own else "edit/settings"] = msg("table.kind.settings")
    return tools


def _pages(sight: Sight) -> dict[str, Text]:
    return {name: msg(key) for name, key in _PAGES.items() if name != "trial" or (sight.is_gm and sight.game.tactics)}


def _where(screen: Screen, place: Place) -> Text:
    page = f"{screen.sight.game.key}.page.{place.page}"
    if is_known(page):
        return msg(page)
    return "" if place.dialog or place.page else msg(f"web.tab.{place.tab or 'sheet'}")


def _actions(screen: Screen) -> Iterator[Hit]:
    sight = screen.sight
    for name, kind in sight.requests.items():
        actor = kind.model_fields.get("character")
        offered = kind in sight.game.actions or kind.action in ("assign", "remove")
        if not offered or (actor and actor.is_required() and not screen.sheet):
            continue
        if place := index_of(sight.game).place_of(name, screen.sheet):
            yield Hit(Kind.ACTION, name, kind.label(), _where(screen, place))
    yield from (Hit(Kind.ACTION, name, title) for name, title in (_tools(sight) | _pages(sight)).items())


def _rolls(screen: Screen, typed: str) -> Iterator[Hit]:
    """For the sheet on screen, and for any other that is named."""
    words, index = words_in(typed), index_of(screen.sight.game)
    named = [sheet for sheet in screen.sheets if named_by(words, sheet.name)]
    for sheet in {sheet.id: sheet for sheet in (screen.sheet, *named[:12]) if sheet}.values():
        for name, roll in index.rolls(screen.sight, sheet):
            request = screen.sight.documents.get(roll.get(index.answers, ""))
            whose = msg("web.favourites.words", items=(sheet.name, request.title)) if request else sheet.name
            yield Hit(Kind.ROLL, sheet.id, name, whose, roll=roll | {"character": sheet.id})


def _articles(sight: Sight, language: Language) -> Iterator[Hit]:
    for each in index_of(sight.game).articles(sight):
        text = translate(each.description or msg("web.favourites.words", items=each.figures), language)
        yield Hit(Kind.ENTRY, each.id, each.title, each.shelf, text)


def hits(recall: Recall, screen: Screen, typed: str, language: Language) -> list[Hit]:
    def more() -> Iterator[Hit]:
        yield from _actions(screen)
        yield from _rolls(screen, typed)
        yield from _articles(screen.sight, language)

    return search(recall, typed, language, more())


def as_set(screen: Screen, roll: Mapping[str, Any]) -> dict[str, Any]:
    """With the tab's secrecy and real dice, which must not lapse by rolling from the search box."""
    fields = screen.sight.requests[roll["action"]].model_fields
    flags = (screen.pick("secrecy"), "real_dice" if screen.pick("real_dice") else "")
    return {**roll, **{flag: True for flag in flags if flag in ("secret", "blind", "real_dice") and flag in fields}}


def article(sight: Sight, id: str) -> Article:
    for each in index_of(sight.game).articles(sight):
        if each.id == id:
            return each
    raise NotFound("table.error.gone")


def gestures_to(place: Place, sought: str = "") -> dict[str, str]:
    """The data attributes of a button that leads there, and then to what matches the selector `sought`."""
    if place.dialog:
        return {"open": place.dialog}
    way = {"show": place.tab} if place.tab else {"pick": f'{{"page": "{place.page}"}}'}
    return {"close": ""} | way | ({"seek": sought} if sought else {})


def _to_character(sight: Sight, id: str) -> dict[str, str]:
    document = sight.documents.get(id)
    if isinstance(document, Sheet) and controls(sight.seat, document.owner):
        return {"close": "", "character": id}
    if document and document.kind == "foe":
        return {"open": f"game/foe?id={id}"}
    return gestures_to(SCENE, f"#member-{id}, #foe-{id}")


def _opening(id: str) -> dict[str, str]:
    return {"pick": json.dumps({"open": id})}


def gestures(screen: Screen, hit: Hit, typed: str) -> dict[str, str]:
    """For any hit but a roll, which is sent."""
    sight = screen.sight
    match hit.kind:
        case Kind.CHARACTER:
            return _to_character(sight, hit.id)
        case Kind.ACTION if hit.id in _tools(sight):
            return {"open": hit.id}
        case Kind.ACTION if hit.id in _PAGES:
            return {"visit": f"/t/{sight.id}/{hit.id}"}
        case Kind.ACTION:
            place = index_of(sight.game).place_of(hit.id, screen.sheet)
            assert place
            return gestures_to(place, f"""[data-action="{hit.id}"], [data-send*='"{hit.id}"']""")
        case Kind.THING:
            return _opening(hit.id)
        case Kind.JOURNAL:
            return {"open": f"memory?around={hit.id}&q={quote(typed)}"}
        case Kind.NOTE if sight.documents[hit.id].kind == "handout":
            return _opening(hit.id) if sight.is_gm else {"open": f"handout/{hit.id}"}
        case Kind.NOTE if hit.id == "scene":
            return gestures_to(SCENE, "#setting")
        case Kind.NOTE:
            return gestures_to(Place(tab="notes"), ".notes form textarea")
        case Kind.RULE:
            return {"open": f"rule/{hit.id}"}
    return {"open": f"entry?id={quote(hit.id)}"}
