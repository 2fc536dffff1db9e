"""What the templates of scenes need worked out."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tablee.engine.documents import D, Document, Sheet, Someone
from tablee.engine.maps.documents import Map, token_id
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.overlay import Overlay
from tablee.engine.presence import IN_THE_LIBRARY, open_scene_id
from tablee.engine.staging import Company, PreparedScene, ScenePart
from tablee.features.scenes.changing import is_current
from tablee.features.scenes.left import left_id
from tablee.locales import LANGUAGES, Message, translate
from tablee.names import fold
from tablee.table.state.filing import folder_of, path_of
from tablee.table.state.handouts import Handout
from tablee.table.views.sight import Sight
from tablee.web.ui.order import lined_up, order_of_play
from tablee.web.ui.screen import LONGEST_SEARCH, Screen

__all__ = ["folder_of", "lined_up", "order_of_play"]

MOST_OFFERED = 8


def _found(sight: Sight, kind: type[D], ids: Iterable[str]) -> list[D]:
    """Less what has gone to the bin."""
    return [each for id in ids if isinstance(each := sight.documents.get(id), kind)]


def on_stage(sight: Sight) -> PreparedScene | None:
    return next(iter(_found(sight, PreparedScene, [open_scene_id(Overlay(sight.documents))])), None)


def status(sight: Sight, scene: PreparedScene) -> str:
    """ "prepared", "left", "open", or "changed" if it is open and has been prepared further."""
    table = Overlay(sight.documents)
    if open_scene_id(table) == scene.id:
        return "open" if is_current(table, scene) else "changed"
    return "left" if left_id(scene.id) in sight.documents else "prepared"


def is_improvising(sight: Sight) -> bool:
    return not open_scene_id(Overlay(sight.documents))


def _starters(sight: Sight, scene: str) -> list[tuple[Message, dict[str, Any]]]:
    table = Overlay(sight.documents)
    return [
        (
            starter.label,
            {"action": starter.action.action, **starter.action.model_dump(mode="json", exclude_defaults=True)},
        )
        for starter in sight.game.staging.starters(table, Company.on_stage(table, scene))
    ]


def starters(sight: Sight, scene: PreparedScene) -> list[tuple[Message, dict[str, Any]]]:
    """Each button's words, and the action that it sends."""
    return sight.result_of(_starters, scene.id)


def following(sight: Sight, scene: PreparedScene) -> list[PreparedScene]:
    return _found(sight, PreparedScene, scene.next)


def by_folder(sight: Sight) -> list[tuple[str, list[PreparedScene]]]:
    def path(scene: PreparedScene) -> str:
        return path_of(sight.documents, folder_of(sight.documents, scene.id))

    scenes = sorted(sight.all(PreparedScene), key=lambda scene: fold(path(scene)))
    return [(folder, list(within)) for folder, within in groupby(scenes, path)]


@dataclass(frozen=True)
class Contents:
    """What a scene names, as documents."""

    party: list[Sheet]
    cast: list[Someone]
    pages: list[Handout]
    map: Map | None
    unplaced: list[str]
    """Those of the cast who have no token on its map. Under its fog, they come on hidden."""
    part: ScenePart | None


def contents(sight: Sight, scene: PreparedScene) -> Contents:
    kind, map = sight.game.staging.part, next(iter(_found(sight, Map, [scene.map])), None)
    return Contents(
        party=[sheet for sheet in sight.all(Sheet) if of_the_party(sheet)],
        cast=_found(sight, Someone, scene.cast),
        pages=_found(sight, Handout, scene.handouts),
        map=map,
        unplaced=[id for id in scene.cast if map and token_id(map.id, id) not in sight.documents],
        part=kind.of(Overlay(sight.documents), scene.id) if kind else None,
    )


def _can_be_cast(who: Someone) -> bool:
    return not (of_the_party(who) or who.part_of) and (who.listed or who.presence in IN_THE_LIBRARY)


def _candidates(sight: Sight, scene: PreparedScene, what: str) -> Iterable[Document]:
    if what == "cast":
        return (who for who in sight.every(Someone) if _can_be_cast(who) and who.id not in scene.cast)
    if what == "handouts":
        return (page for page in sight.all(Handout) if page.holder == sight.seat and page.id not in scene.handouts)
    if what == "map":
        return (map for map in sight.all(Map) if map.id != scene.map)
    return (other for other in sight.all(PreparedScene) if other.id not in (scene.id, *scene.next))


def offered(screen: Screen, scene: PreparedScene, what: str) -> tuple[list[Document], int]:
    """The newest few that could be added under a heading and match what is typed, and how many more do."""
    typed = fold(str(screen.fields(f"add-{what}").get("name", ""))[:LONGEST_SEARCH])
    candidates = _candidates(screen.sight, scene, what)
    matches = [each for each in candidates if typed in fold(translate(each.title, LANGUAGES[0]))]
    return matches[::-1][:MOST_OFFERED], max(0, len(matches) - MOST_OFFERED)


def _is_fighting(sight: Sight) -> bool:
    return sight.game.tactics is not None and sight.game.tactics.engaged(sight.documents) is not None


def is_fighting(sight: Sight) -> bool:
    return sight.result_of(_is_fighting)
