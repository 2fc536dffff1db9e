"""The ground and the fog of a map, ready to draw. They are worked out apart, so a step redraws only what it must."""

from collections import defaultdict
from dataclasses import dataclass

from tablee.engine.maps.documents import Fog, Light, Map
from tablee.engine.maps.masks import BITS, Mask
from tablee.features.map_screen.outlines import bounds, mask_path, segments_path, squares_path
from tablee.features.maps.tiles import tiles_of
from tablee.table.views.maps import MapView
from tablee.table.views.sight import Sight

BIT = 1 / BITS
"""The scale at which an area's path is drawn."""


@dataclass(frozen=True)
class Plan:
    walls: str = ""
    blocks: str = ""
    lights: tuple[Light, ...] = ()


@dataclass(frozen=True)
class Veil:
    clear: str | None
    """What is left undimmed: what a player sees, or what the GM's players know. None is everything."""
    in_sight: tuple[float, ...]
    """The box around it."""
    tiles: dict[int, list[tuple[int, int, str]]]


def _plan(sight: Sight, id: str) -> Plan:
    view = sight.map(id)
    return Plan(segments_path(view.walls), squares_path(view.blocks), view.lights) if view else Plan()


def plan(sight: Sight, map: Map) -> Plan:
    return sight.result_of(_plan, map.id)


def _floor(sight: Sight, id: str) -> str:
    view = sight.map(id)
    return mask_path(view.known) if view and not view.map.pixels else ""


def floor(sight: Sight, map: Map) -> str:
    """What is known of a blank map."""
    return sight.result_of(_floor, map.id)


def _clear(view: MapView) -> Mask | None:
    """For the GM. Dimming the whole of a map that nobody has yet walked would only hinder its preparation."""
    unexplored = view.map.fog is Fog.SIGHT and not (view.map.shown or view.players_know)
    return None if unexplored else view.players_know


def _veil(sight: Sight, id: str) -> Veil:
    view = sight.map(id)
    if view is None:
        return Veil(None, (), {})
    tiles = defaultdict(list)
    for tile in tiles_of(view):
        tiles[tile.level].append((tile.x, tile.y, tile.version))
    clear = _clear(view) if sight.is_gm else view.in_sight
    path = None if clear is None or view.map.fog is Fog.OFF else mask_path(clear)
    return Veil(path, bounds(view.in_sight), dict(tiles))


def veil(sight: Sight, map: Map) -> Veil:
    return sight.result_of(_veil, map.id)
