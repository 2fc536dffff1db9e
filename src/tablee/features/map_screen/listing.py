"""What a map's panels list: what lies around, who could be placed, and what could be pinned."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import atan2, dist, pi

from tablee.engine.documents import Document, Presence, Someone
from tablee.engine.maps.documents import Map, Token
from tablee.engine.maps.geometry import Point, centre, distance_to
from tablee.engine.maps.tokens import of_the_party, parts_of, token_of
from tablee.engine.overlay import Overlay
from tablee.features.map_screen.pawns import Pawn, pawns
from tablee.features.maps.door_actions import ARMS_LENGTH
from tablee.locales import Message, msg, translate
from tablee.names import fold
from tablee.plugin.things import Family, ThingKind, thing_kinds
from tablee.table.views.maps import SeenDoor
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import LONGEST_SEARCH, Screen

MOST_LISTED = 40
_BEARINGS = ("east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east")


def middle_of(pawn: Pawn) -> Point:
    return centre(pawn.token.square, pawn.token.size)


def whereabouts(point: Point, seen_from: Pawn | None) -> Message:
    """How far and which way or, with nobody to start from, its column and row."""
    x, y = middle_of(seen_from) if seen_from else point
    if (x, y) == point:
        return msg("web.map.square", column=int(x) + 1, row=int(y) + 1)
    bearing = _BEARINGS[round(atan2(point[1] - y, point[0] - x) * 4 / pi) % len(_BEARINGS)]
    return msg("web.map.away", count=max(1, round(dist((x, y), point))), way=msg(f"web.map.bearing.{bearing}"))


def doors(sight: Sight, map: Map) -> tuple[SeenDoor, ...]:
    view = sight.map(map.id)
    return view.doors if view else ()


def doors_beside(sight: Sight, map: Map, pawn: Pawn) -> list[SeenDoor]:
    places = [centre(square) for square in pawn.token.squares()]
    return [door for door in doors(sight, map) if any(distance_to(at, door.line) <= ARMS_LENGTH for at in places)]


def nearest_doors(sight: Sight, map: Map, seen_from: Pawn | None) -> list[SeenDoor]:
    here = middle_of(seen_from) if seen_from else (0, 0)
    return sorted(doors(sight, map), key=lambda door: dist(here, door.middle))[:MOST_LISTED]


def nearest_pawns(sight: Sight, map: Map, seen_from: Pawn | None) -> list[Pawn]:
    return sorted(pawns(sight, map), key=lambda pawn: (pawn.squares_from(seen_from or pawn), fold(pawn.who.name)))


def _heroes_to_place(sight: Sight, id: str) -> tuple[str, ...]:
    table = Overlay(sight.documents)
    placed = {token.character for token in parts_of(table, Token, id)}
    heroes = (who.id for who in sight.all(Someone) if of_the_party(who) and who.id not in placed)
    return tuple(hero for hero in heroes if not (table.get(Map, id).shown and token_of(table, hero)))


def heroes_to_place(sight: Sight, map: Map) -> tuple[str, ...]:
    """Those of the party who are neither on this map nor, if it is shown, on another that is."""
    return sight.result_of(_heroes_to_place, map.id) if map.id in sight.documents else ()


def in_the_wings(sight: Sight, map: Map) -> list[str]:
    """Those who were placed in advance on a map that is now shown, and are still in the library."""
    table = Overlay(sight.documents)
    placed = (table.find(Someone, token.character) for token in parts_of(table, Token, map.id) if map.shown)
    return [who.id for who in placed if who and who.presence is Presence.OFF_STAGE]


def _search(screen: Screen, form: str) -> str:
    typed = screen.fields(form).get("name")
    return fold(typed[:LONGEST_SEARCH]) if isinstance(typed, str) else ""


def _cast_of(sight: Sight, map: Map) -> Iterable[str]:
    scenes = (scene.model_dump() for scene in sight.of_kind("prepared_scene"))
    return (id for scene in scenes if scene["map"] == map.id for id in scene["cast"])


def to_place(screen: Screen, map: Map) -> list[Someone]:
    """Those who are not on it: the party and the casts of its scenes first. A search reaches the whole library."""
    sight, search = screen.sight, _search(screen, "map-place")
    placed, cast = {pawn.who.id for pawn in pawns(sight, map)}, set(_cast_of(sight, map))
    playable = (Presence.ON_STAGE, Presence.OFF_STAGE, Presence.MODEL)
    people = (who for who in sight.every(Someone) if who.presence in playable and who.id not in placed)
    found = (who for who in people if search in fold(who.name) and (who.listed or who.id in cast or not who.part_of))
    order = sorted(found, key=lambda who: (not of_the_party(who), who.id not in cast, not who.listed, fold(who.name)))
    return order[:MOST_LISTED]


@dataclass(frozen=True)
class Pinnable:
    thing: Document
    kind: ThingKind


def to_pin(screen: Screen, map: Map) -> list[Pinnable]:
    """Scenes, pages and the other maps."""
    sight, search = screen.sight, _search(screen, "map-pin")
    kinds = [kind for kind in thing_kinds(sight.game) if kind.family in (Family.SCENE, Family.PAGE, Family.MAP)]
    things = {thing.id: Pinnable(thing, kind) for kind in kinds for thing in sight.every(kind.document)}
    named = ((fold(translate(each.thing.title, screen.language)), id) for id, each in things.items() if id != map.id)
    return [things[id] for name, id in sorted(named) if search in name][:MOST_LISTED]
