"""Keep memories, and who sees whom, in step with a map. The table does so after any action that may change them."""

from collections.abc import Iterable, Iterator

from tablee.engine.documents import Audience, Document, Sheet, Someone
from tablee.engine.maps import masks
from tablee.engine.maps.documents import Door, Fog, FormerWalls, Map, MapPart, Memory, Token, memory_id
from tablee.engine.maps.fog import Outlook
from tablee.engine.maps.geometry import Segment
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.masks import Mask
from tablee.engine.maps.seen_walls import Impression, seen_in_chunk
from tablee.engine.maps.tokens import of_the_party, parts_of, shown_maps
from tablee.engine.play import Play

_ANYONE = ""
"""A seat with no character of its own."""


def _not_seen_again(formers: Iterable[FormerWalls], seen: int) -> Iterator[FormerWalls]:
    for former in formers:
        if left := former.area & ~seen:
            yield former if left == former.area else former.edited(bits=masks.packed(left))


def remember(play: Play, outlook: Outlook, character: str, seen: Mask) -> None:
    map = outlook.map.id
    doors: dict[tuple[int, int], list[Door]] = {chunk: [] for chunk in seen.chunks}
    for door in outlook.layout.doors_in(seen):
        doors.setdefault(masks.chunk_at(door.line[0], door.line[1]), []).append(door)
    for chunk, in_view in doors.items():
        id = memory_id(map, character, chunk)
        memory = play.find(Memory, id) or Memory(id=id, map=map, character=character, chunk=chunk)
        had = memory.mask.chunks.get(chunk, 0)
        bits = had | seen.chunks.get(chunk, 0)
        known = tuple({door.id: door for door in (*memory.doors, *in_view)}.values())
        former = tuple(_not_seen_again(memory.former, seen.chunks.get(chunk, 0)))
        if bits != had or known != memory.doors or former != memory.former:
            play.add(memory.edited(bits=masks.packed(bits), doors=known, former=former))


def before_redrawing(play: Play, map: Map, changed: Iterable[Segment]) -> None:
    """Those who remember the place around some walls, and do not see it, keep it in mind as it now is."""
    reached = {chunk for line in changed for chunk in masks.chunks_near(line)}
    memories = parts_of(play, Memory, map.id)
    if not any(memory.chunk in reached for memory in memories):
        return
    outlook = Outlook(play, map)
    watching = outlook.party if map.shown and map.fog is Fog.SIGHT else []
    in_sight = {token.character: outlook.seen_by_token(token) for token, _ in watching}
    for memory in memories:
        if memory.chunk in reached and (area := memory.up_to_date - in_sight.get(memory.character, Mask())):
            doors = (door for each in memories if each.character == memory.character for door in each.doors)
            seen = Impression(area, outlook.apparent_walls(area, doors), outlook.layout.blocks)
            bits = area.chunks[memory.chunk]
            segments = tuple(sorted(seen_in_chunk(memory.chunk, (seen.walls, bits))))
            former = FormerWalls(bits=masks.packed(bits), segments=segments, blocks=tuple(sorted(seen.seen_blocks)))
            play.add(memory.edited(former=(*memory.former, former)))


def _in_sight_of(outlook: Outlook, areas: dict[str, Mask], token: Token) -> Audience:
    if token.hidden:
        return ()
    if outlook.map.fog is Fog.OFF or outlook.shows(areas[_ANYONE], token):
        return None
    return tuple(seat for seat in outlook.seats if outlook.shows(areas[seat], token))


def _sightings(play: Play, maps: Iterable[Map]) -> dict[str, Audience]:
    sightings = {}
    for map in maps:
        outlook = Outlook(play, map)
        if map.fog is Fog.SIGHT:
            for token, _ in outlook.party:
                remember(play, outlook, token.character, outlook.seen_by_token(token))
        areas = {} if map.fog is Fog.OFF else {seat: outlook.in_sight(seat) for seat in (_ANYONE, *outlook.seats)}
        for token, who in outlook.standing:
            sightings[who.id] = None if of_the_party(who) else _in_sight_of(outlook, areas, token)
    return sightings


def _out_of_view(play: Play, who: Someone) -> Someone:
    """Putting a map away, or taking a token off it, must not reveal someone whom the fog was hiding."""
    if of_the_party(who):
        return who.edited(in_sight_of=None)
    if any(token.character == who.id for token in play.all(Token)):
        return who.edited(in_sight_of=())
    return who.edited(in_sight_of=None, hidden=True)


def look_around(play: Play) -> None:
    """A rule that has moved someone calls this before it tells of them, so that its notes reach the right seats."""
    maps = shown_maps(play)
    # A player's odds are given no walls, and change nothing anyway.
    if any(walls_of(play, map.id).cover is not None for map in maps):
        return
    sightings = _sightings(play, maps)
    for who in play.all(Someone):
        if who.id in sightings:
            if sightings[who.id] != who.in_sight_of:
                play.add(who.edited(in_sight_of=sightings[who.id]))
        elif who.in_sight_of is not None and (now := _out_of_view(play, who)) != who:
            play.add(now)


def _standing(who: Document | None) -> object:
    if not isinstance(who, Someone):
        return None
    return who.presence, who.hidden, who.holder, who.in_sight_of, isinstance(who, Sheet) and who.npc


def may_change_sight(before: Document | None, after: Document | None) -> bool:
    return isinstance(before or after, Map | MapPart) or _standing(before) != _standing(after)


def without_sightings(document: Document | None) -> Document | None:
    """Who sees whom follows from the rest, so a change in it stands in the way of no undo."""
    if isinstance(document, Someone) and document.in_sight_of is not None:
        return document.model_copy(update={"in_sight_of": None})
    return document
