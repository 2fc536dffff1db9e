"""What the map's templates get from `view_of("map_screen")`."""

from dataclasses import dataclass

from tablee.engine.maps.documents import FARTHEST_LIGHT, LARGEST_TOKEN, LONGEST_SIDE, DoorState, Fog, Map, Token
from tablee.engine.maps.tokens import map_of, parts_of, shown_maps
from tablee.engine.overlay import Overlay
from tablee.engine.presence import open_scene_id
from tablee.engine.staging import PreparedScene
from tablee.features.map_screen.areas import Area, AreaShape
from tablee.features.map_screen.labels import lines_of, short_name, with_room_below
from tablee.features.map_screen.layers import BIT, floor, plan, veil
from tablee.features.map_screen.listing import (
    doors,
    doors_beside,
    heroes_to_place,
    in_the_wings,
    middle_of,
    nearest_doors,
    nearest_pawns,
    to_pin,
    to_place,
    whereabouts,
)
from tablee.features.map_screen.pawns import Pawn, actor_on, followed, pawn_of, pawns
from tablee.features.map_screen.pins import Pin, Pins, pins_id
from tablee.locales import Language, Message, Text, decimal, msg
from tablee.plugin.things import kind_of
from tablee.table.views.maps import SeenDoor
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen

__all__ = [
    "BIT",
    "FARTHEST_LIGHT",
    "LARGEST_TOKEN",
    "LONGEST_SIDE",
    "AreaShape",
    "Fog",
    "actor_on",
    "doors",
    "doors_beside",
    "floor",
    "followed",
    "heroes_to_place",
    "in_the_wings",
    "lines_of",
    "middle_of",
    "nearest_doors",
    "nearest_pawns",
    "pawn_of",
    "pawns",
    "plan",
    "short_name",
    "to_pin",
    "to_place",
    "veil",
    "whereabouts",
    "with_room_below",
]

KILOMETRE = 1_000


def _shown(sight: Sight) -> list[Map]:
    return shown_maps(Overlay(sight.documents))


def shown(sight: Sight) -> list[Map]:
    return sight.result_of(_shown)


def _in_view(sight: Sight, staged: str, chosen: str, character: str | None) -> Map | None:
    table, maps = Overlay(sight.documents), shown(sight)
    if sight.is_gm and (map := table.find(Map, staged)):
        return map
    own = map_of(table, character) if character and not sight.is_gm else None
    return next((map for map in maps if map.id == chosen), own or next(iter(maps), None))


def in_view(screen: Screen) -> Map | None:
    """The one that the GM put on the stage, else the shown one that was chosen, else that of the sheet in view."""
    return screen.sight.result_of(_in_view, screen.pick("stage"), screen.pick("map"), screen.sheet_id)


def in_panel(screen: Screen) -> tuple[str, str]:
    """The kind of thing that the panel is about, such as "token" or "settings", and which one."""
    kind, _, id = screen.pick("on-map").partition(":")
    return kind, id


@dataclass(frozen=True)
class Marker:
    pin: Pin
    name: Text
    icon: str

    @property
    def key(self) -> str:
        return f"{self.pin.x}-{self.pin.y}"


def markers(sight: Sight, map: Map) -> list[Marker]:
    """Its pins, but for those whose target is in the bin."""
    pins, found = Overlay(sight.documents).find(Pins, pins_id(map.id)), []
    for pin in pins.pins if pins else ():
        if thing := sight.documents.get(pin.target):
            kind = kind_of(thing, sight.game)
            found.append(Marker(pin, thing.title, kind.icon if kind else "pin"))
        elif glance := sight.outline(pin.target):
            found.append(Marker(pin, glance.name, "person"))
    return found


def entered_by(sight: Sight, map: Map) -> list[PreparedScene]:
    """The scenes that have chosen where the party will enter it. Players read none."""
    scenes = (scene for scene in sight.all(PreparedScene) if scene.map == map.id and (scene.x or scene.y))
    return [scene for scene in scenes if scene.id != open_scene_id(Overlay(sight.documents))]


def areas(sight: Sight, map: Map) -> list[Area]:
    return parts_of(Overlay(sight.documents), Area, map.id)


def figure(value: float, language: Language) -> str:
    return decimal(round(value * 10) * 10, language)


def metres(squares: float, map: Map, language: Language) -> str:
    length = squares * map.scale
    return (
        f"{figure(length, language)}\u00a0m"
        if length < KILOMETRE
        else f"{figure(length / KILOMETRE, language)}\u00a0km"
    )


def distance(sight: Sight, map: Map, one: Pawn, other: Pawn, language: Language) -> Text:
    return sight.game.on_map.apart(one.token, other.token, map) or metres(one.squares_from(other), map, language)


def square_name(sight: Sight, token: Token) -> str:
    """Empty in a game that names no square."""
    column = sight.game.on_map.column_name(token.x)
    return column and f"{column}{token.y + 1}"


def size_of(area: Area, map: Map, language: Language) -> str:
    """A square's side; the others' radius or length."""
    return metres(area.reach * (2 if area.shape is AreaShape.SQUARE else 1), map, language)


def door_name(door: SeenDoor) -> Message:
    kind = "secret" if door.secret else "window" if door.window else "door"
    return msg("web.map.door_name", kind=msg(f"web.map.door.{kind}"), state=msg(f"web.map.door.{door.state}"))


def toggling(door: SeenDoor) -> dict[str, str]:
    """The action that opens it, or closes it."""
    return {"action": "door", "door": door.id, "state": "closed" if door.state is DoorState.OPEN else "open"}
