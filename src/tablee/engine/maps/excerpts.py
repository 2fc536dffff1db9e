"""What a player's documents hold of a map: the tokens that they see, and how well."""

from tablee.engine.documents import SeatId, Someone
from tablee.engine.maps.documents import Cover, Fog, Map, Token
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.layout import as_percent, layout_of
from tablee.engine.maps.tokens import of_the_party, standing_on, token_of
from tablee.engine.overlay import Overlay
from tablee.engine.play import Finder, State


def sees_token(seat: SeatId, table: Finder, map: Map, token: Token, who: Someone) -> bool:
    if who.holder == seat:
        return True
    if token.hidden or not who.known_to(seat):
        return False
    if map.shared or map.fog is Fog.OFF or not of_the_party(who):
        return True
    outlook = Outlook(table, map)
    return outlook.shows(outlook.in_sight(seat), token)


def token_known_to(seat: SeatId, token: Token, state: State) -> bool:
    table = Overlay(state)
    map = table.find(Map, token.map)
    if not (map and map.shown):
        return False
    who = table.find(Someone, token.character)
    if not (who and who.listed and token_of(table, who.id) == token):
        return False
    return sees_token(seat, table, map, token, who)


def cover_known_to(seat: SeatId, map_id: str, state: State) -> tuple[Cover, ...] | None:
    """Between each of a seat's tokens and each that it sees, both ways. None if the map is not shown."""
    table = Overlay(state)
    map = table.find(Map, map_id)
    if not (map and map.shown):
        return None
    standing = standing_on(table, map)
    own = [token for token, who in standing if who.holder == seat]
    seen = [token for token, who in standing if own and sees_token(seat, table, map, token, who)]
    pairs = {pair for mine in own for other in seen if other != mine for pair in ((mine, other), (other, mine))}
    layout = layout_of(table, map)
    shares = sorted((one.character, other.character, as_percent(layout.cover(one, other))) for one, other in pairs)
    return tuple(Cover(viewer=viewer, target=target, percent=percent) for viewer, target, percent in shares if percent)
