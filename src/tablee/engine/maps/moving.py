"""Move tokens. These check no turn and tell nothing: that is for the rule that calls them."""

from itertools import pairwise, takewhile

from tablee.engine.maps.documents import MOST_TOKENS, Fog, Map, Token, token_id
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.looking import look_around, remember
from tablee.engine.maps.masks import union
from tablee.engine.maps.paths import Route
from tablee.engine.maps.tokens import parts_of, shown_maps, token_of
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput, Conflict


def walk(play: Play, character: str, route: Route) -> Route:
    """Follow a route up to its first real obstacle, looking about on the way. Gives the part that was walked."""
    token = token_of(play, character)
    if token is None:
        raise Conflict("table.map.no_token")
    outlook = Outlook(play, play.get(Map, token.map))

    def is_open(step: tuple[Square, Square]) -> bool:
        squares = (token.squares(square) for square in step)
        return outlook.map.holds(step[1], token.size) and not any(map(outlook.layout.bars_step, *squares))

    squares = [token.square, *(end for _, end in takewhile(is_open, pairwise(route.squares)))]
    # Bumping into someone who lies in wait would give them away.
    others = (other for other, who in outlook.standing if other.id != token.id and not (other.hidden or who.hidden))
    taken = {square for other in others for square in other.squares()}
    while len(squares) > 1 and not taken.isdisjoint(token.squares(squares[-1])):
        squares.pop()
    if outlook.map.fog is Fog.SIGHT and any(each.id == token.id for each, _ in outlook.party):
        remember(play, outlook, character, union(outlook.seen_by_token(token, square) for square in squares))
    play.change(token, lambda now: now.edited(x=squares[-1][0], y=squares[-1][1]))
    look_around(play)
    return Route(tuple(squares))


def put(play: Play, character: str, map: Map, square: Square, **traits: object) -> Token:
    """Whatever the walls. Coming onto a map that is shown, they leave any other that is.

    `traits` are the token's other fields, set before anyone can see it.
    """
    placed, elsewhere = play.find(Token, token_id(map.id, character)), token_of(play, character)
    token = (placed or elsewhere or Token(map=map.id, character=character, x=0, y=0)).edited(**traits)
    if not map.holds(square, token.size):
        raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
    if placed is None and len(parts_of(play, Token, map.id)) >= MOST_TOKENS:
        raise BadInput("table.map.too_many_tokens", limit=MOST_TOKENS)
    for other in shown_maps(play) if map.shown else ():
        if other.id != map.id and (left := play.find(Token, token_id(other.id, character))):
            play.remove(left)
    token = play.add(token.edited(id=token_id(map.id, character), map=map.id, x=square[0], y=square[1]))
    if map.shown:
        look_around(play)
    return token


def free_square_near(table: Finder, map: Map, square: Square) -> Square:
    """The nearest that nobody stands on, with no wall or door to cross. That square itself if there is none."""
    outlook = Outlook(table, map)
    taken = outlook.layout.blocks | {each for token, _ in outlook.standing for each in token.squares()}
    queue, met = [square], {square}
    for x, y in queue:
        if (x, y) not in taken:
            return x, y
        for following in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if following not in met and map.holds(following) and not outlook.layout.bars_step((x, y), following):
                met.add(following)
                queue.append(following)
    return square


def show(play: Play, map: Map, *, also: bool = False) -> Map:
    """In place of those that are shown or, with `also`, in front of them."""
    others = [other for other in shown_maps(play) if other.id != map.id]
    for other in () if also else others:
        play.change(other, lambda now: now.edited(shown=0))
    rank = 1 + (others[0].shown if also and others else 0)
    _, map = play.change(map, lambda now: now.edited(shown=rank))
    look_around(play)
    return map


def put_away(play: Play, map: Map) -> None:
    play.change(map, lambda now: now.edited(shown=0))
    look_around(play)
