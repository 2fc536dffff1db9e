"""Who stands where, and how far apart."""

from typing import TypeVar

from tablee.engine.documents import GM, Sheet, Someone
from tablee.engine.maps.documents import Map, MapPart, Token, token_id
from tablee.engine.maps.geometry import Square
from tablee.engine.play import Finder

P = TypeVar("P", bound=MapPart)


def parts_of(table: Finder, kind: type[P], map: str) -> list[P]:
    return [part for part in table.all(kind) if part.map == map]


def shown_maps(table: Finder) -> list[Map]:
    """The latest first."""
    return sorted((map for map in table.all(Map) if map.shown), key=lambda map: -map.shown)


def token_of(table: Finder, character: str) -> Token | None:
    """Where someone stands: their token on the latest shown map that has one. Others only wait on their maps."""
    return _token_on(table, shown_maps(table), character)


def _token_on(table: Finder, maps: list[Map], character: str) -> Token | None:
    return next(filter(None, (table.find(Token, token_id(map.id, character)) for map in maps)), None)


def map_of(table: Finder, character: str) -> Map | None:
    token = token_of(table, character)
    return table.find(Map, token.map) if token else None


def standing_on(table: Finder, map: Map) -> list[tuple[Token, Someone]]:
    """On a map that is shown, those who are there now. On another, all who are placed."""
    shown = shown_maps(table)
    placed = ((token, table.find(Someone, token.character)) for token in parts_of(table, Token, map.id))
    return [
        (token, who)
        for token, who in placed
        if who and (not map.shown or (who.listed and _token_on(table, shown, who.id) == token))
    ]


def of_the_party(who: Someone) -> bool:
    """Whether players see through their eyes."""
    return isinstance(who, Sheet) and (who.owner != GM or not who.npc)


def offset(one: Token, other: Token) -> Square:
    """Columns and rows from the nearest square of one to that of the other. Neighbours are 1 apart."""
    across = max(0, other.x - (one.x + one.size - 1), one.x - (other.x + other.size - 1))
    down = max(0, other.y - (one.y + one.size - 1), one.y - (other.y + other.size - 1))
    return across, down


def together(table: Finder, one: str, other: str) -> tuple[Token, Token] | None:
    """The tokens of two characters, if they are on the same map."""
    first, second = token_of(table, one), token_of(table, other)
    return (first, second) if first and second and first.map == second.map else None
