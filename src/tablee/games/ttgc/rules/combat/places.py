"""Where fighters stand on the map, and what they can reach ("Règle de déplacement")."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from string import ascii_uppercase

from tablee.engine.documents import Audience, Document
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Fog, Map, Token
from tablee.engine.maps.geometry import Square, centre
from tablee.engine.maps.layout import Layout, cover, layout_of, walls_of
from tablee.engine.maps.paths import Route
from tablee.engine.maps.tokens import map_of, offset, standing_on, token_of
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.combat.fight import fight_of
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.rules.unseen import shared_by
from tablee.locales import Argument, Message, msg


def column_name(x: int) -> str:
    """As in a spreadsheet: AA after Z."""
    laps, letter = divmod(x, len(ascii_uppercase))
    return f"{ascii_uppercase[laps - 1] if laps else ''}{ascii_uppercase[letter]}"


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def distance(one: Token, other: Token) -> int:
    """Never along a diagonal."""
    return sum(offset(one, other))


def moved_to(token: Token, square: Square | None) -> Token:
    return token.model_copy(update={"x": square[0], "y": square[1]}) if square else token


def placed(table: Finder, id: str) -> Token | None:
    """Their token. An action that began before fights had maps goes on reading the squares of that time."""
    token = token_of(table, id)
    if token or table.find(Document, "board"):
        return token
    fight = fight_of(table)
    fighter = fight.fighter(id) if fight else None
    return Token(map="", character=id, x=fighter.square[0], y=fighter.square[1]) if fighter and fighter.square else None


def _about_to_stand(table: Finder, id: str) -> Token | None:
    fight, token = fight_of(table), placed(table, id)
    fighter = fight.fighter(id) if fight else None
    return moved_to(token, fighter.heading) if token and fighter else token


def gap(table: Finder, hero: Hero, target: str) -> int | None:
    """None where no rule measures it."""
    if not hero.on(Addon.GRID):
        return None
    one, other = _about_to_stand(table, hero.sheet.id), placed(table, target)
    return distance(one, other) if one and other and one.map == other.map else None


def shielded(table: Finder, one: Token, other: Token) -> bool:
    """Whether walls hide all of `other`. A closed window stops a blow from the next square, and no shot."""
    map = table.find(Map, one.map)
    if map is None or one.character == other.character:
        return False
    # A player's table has no walls, only the cover between the tokens as they stand.
    if walls_of(table, map.id).cover is not None:
        return one == token_of(table, one.character) and cover(table, one.character, other.character) == 100
    layout, eye = layout_of(table, map), centre(one.square, one.size)
    if distance(one, other) == one.size == other.size == 1:
        return layout.bars_step(one.square, other.square)
    return all(layout.opaque.bars(eye, point) for point in layout.body(other.square, other.size))


def out_of_reach(table: Finder, hero: Hero, target: str, name: str, reach: int | None) -> Message | None:
    """With no `reach`, the range is the GM's call, and walls still count."""
    if not hero.on(Addon.GRID):
        return None
    one, other = _about_to_stand(table, hero.sheet.id), placed(table, target)
    if not (one and other):
        return None
    if one.map != other.map:
        return msg("ttgc.refused.elsewhere", name=name)
    if reach is not None and distance(one, other) > reach:
        return msg("ttgc.refused.range", name=name, distance=distance(one, other), reach=reach)
    return msg("ttgc.refused.walled_off", name=name) if shielded(table, one, other) else None


def require_reach(play: Play, hero: Hero, target: str, reach: int | None) -> None:
    if obstacle := out_of_reach(play, hero, target, play.get(Character, target).name, reach):
        play.forbid(obstacle)


def around(table: Finder, centres: tuple[str, ...], area: int) -> Iterator[str]:
    """All who stand that near one of these, with no wall or closed door between."""
    return within_area(table, (sheet.id for sheet in table.all(Character)), centres, area)


def within_area(table: Finder, ids: Iterable[str], centres: tuple[str, ...], area: int) -> Iterator[str]:
    middles = [token for id in centres if (token := placed(table, id))]
    for id in ids:
        token = placed(table, id)
        near = (each for each in middles if token and each.map == token.map and distance(each, token) <= area)
        if token and any(not _parted(table, each, token) for each in near):
            yield id


def _parted(table: Finder, one: Token, other: Token) -> bool:
    map = table.find(Map, one.map)
    return map is not None and layout_of(table, map).solid.bars(*(centre(t.square, t.size) for t in (one, other)))


def taken_squares(table: Finder, map: Map, sheet: Character) -> set[Square]:
    """By the others, less those whom its choice of square would give away."""
    others = ((token, who) for token, who in standing_on(table, map) if who.id != sheet.id)
    return {square for token, who in others if sheet.veiled or not who.veiled for square in token.squares()}


@lru_cache(maxsize=8)
def _exits(layout: Layout, columns: int, rows: int, size: int) -> Callable[[Square], tuple[Square, ...]]:
    body = Token(map="", character="", x=0, y=0, size=size)

    @cache
    def exits(square: Square) -> tuple[Square, ...]:
        x, y = square
        return tuple(
            each
            for each in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            if 0 <= each[0] <= columns - size
            and 0 <= each[1] <= rows - size
            and not any(map(layout.bars_step, body.squares(square), body.squares(each)))
        )

    return exits


def spread(table: Finder, map: Map, start: Square, size: int = 1) -> Iterator[tuple[Square, Square, int]]:
    """Each square that can really be walked to, the one before it and its cost, the nearest first."""
    exits = _exits(layout_of(table, map), map.columns, map.rows, size)
    queue, met = [(start, start, 0)], {start}
    for square, before, cost in queue:
        yield square, before, cost
        for following in exits(square):
            if following not in met:
                met.add(following)
                queue.append((following, square, cost + 1))


def tell_where(play: Play, id: str, role: Role, key: str, /, **args: Argument) -> None:
    """A note that names a square is for those who now see the token."""
    sheet, token, map = play.get(Character, id), token_of(play, id), map_of(play, id)
    apart = map is not None and map.fog is not Fog.OFF and not map.shared and not sheet.npc
    onlookers: Audience = (sheet.owner,) if apart or (token and token.hidden) else None
    tell(play, role, key, name=sheet.name, to=shared_by(sheet.witnesses, onlookers), **args)


def push(play: Play, id: str, away_from: Token, squares: int) -> None:
    """Recul, along the longer axis, until something is in the way. A negative one pulls."""
    token, map = (token_of(play, id), map_of(play, id)) if squares else (None, None)
    if not (token and map) or token.map != away_from.map:
        return
    dx, dy = (here - there for here, there in zip(*(_middle(each) for each in (token, away_from)), strict=True))
    if not (dx or dy):
        return
    sign = 1 if (squares > 0) == ((dx if abs(dx) >= abs(dy) else dy) > 0) else -1
    across, down = (sign, 0) if abs(dx) >= abs(dy) else (0, sign)
    taken, line = taken_squares(play, map, play.get(Character, id)), [token.square]
    for step in range(1, abs(squares) + 1):
        square = (token.x + across * step, token.y + down * step)
        if not taken.isdisjoint(token.squares(square)):
            break
        line.append(square)
    thrown = moving.walk(play, id, Route(tuple(line)))
    tell_where(play, id, Role.CHANGE, "ttgc.grid.pushed", count=thrown.steps, square=square_name(thrown.end))


def _middle(token: Token) -> tuple[float, float]:
    return token.x + token.size / 2, token.y + token.size / 2


def swap(play: Play, one: str, other: str) -> None:
    first, second, map = token_of(play, one), token_of(play, other), map_of(play, one)
    if first and second and map and first.map == second.map:
        moving.put(play, one, map, second.square)
        moving.put(play, other, map, first.square)
