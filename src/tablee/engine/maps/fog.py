"""What each seat sees of a map, and what it remembers."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from operator import and_

from tablee.engine.documents import GM, SeatId, Someone
from tablee.engine.maps import masks
from tablee.engine.maps.documents import Door, Fog, Lights, Map, Memory, PaintedFog, Token, lights_id
from tablee.engine.maps.geometry import Point, SegmentIndex, Square, centre
from tablee.engine.maps.layout import layout_of
from tablee.engine.maps.masks import Mask, chunks_around, union
from tablee.engine.maps.seen_walls import Impression
from tablee.engine.maps.tokens import of_the_party, parts_of, standing_on
from tablee.engine.play import Finder

GROPING = 1.5
"""In the dark, one still makes out the neighbouring squares."""


class Outlook:
    """One map at one moment. It reads the whole table, so it is for the server and never for a seat."""

    def __init__(self, table: Finder, map: Map) -> None:
        self._table = table
        self.map = map
        self.layout = layout_of(table, map)
        self.standing = standing_on(table, map)
        self.party = [(token, who) for token, who in self.standing if of_the_party(who)]
        self._seen: dict[tuple[str, Square], Mask] = {}

    @cached_property
    def painted(self) -> tuple[Mask, Mask]:
        """Revealed, then concealed."""
        areas = [each.areas for each in parts_of(self._table, PaintedFog, self.map.id)]
        return union(revealed for revealed, _ in areas), union(concealed for _, concealed in areas)

    def _lights(self, viewer: Token, at: Square) -> Iterator[tuple[Point, float]]:
        yield centre(at, viewer.size), max(GROPING + viewer.size / 2 - 0.5, viewer.vision, viewer.light)
        for token, who in self.standing:
            if token.light and token.id != viewer.id and not (token.hidden or who.hidden):
                yield centre(token.square, token.size), token.light
        lights = self._table.find(Lights, lights_id(self.map.id))
        for light in lights.lights if lights else ():
            yield centre((light.x, light.y), size=0), light.radius

    def seen_by_token(self, token: Token, at: Square | None = None) -> Mask:
        """By line of sight, from where it stands or would stand."""
        at = at or token.square
        if (token.id, at) not in self._seen:
            seen = self.layout.seen_from(centre(at, token.size))
            if self.map.dark:
                near = (
                    light
                    for light in self._lights(token, at)
                    if light[1] and not seen.chunks.keys().isdisjoint(chunks_around(*light))
                )
                seen &= union(self.layout.lit_by(*light) for light in near)
            self._seen[token.id, at] = seen - self.painted[1]
        return self._seen[token.id, at]

    @cached_property
    def seats(self) -> list[SeatId]:
        """The players who have someone on this map."""
        return list(dict.fromkeys(who.holder for _, who in self.party if who.holder != GM))

    def _lends_eyes(self, who: Someone, seat: SeatId) -> bool:
        return who.holder == seat or (self.map.shared and not who.hidden)

    def _shares_only(self, seat: SeatId) -> bool:
        """Where the party is separated, whoever has nobody on the map gets what all the others share."""
        return not self.map.shared and seat not in self.seats and bool(self.seats)

    def in_sight(self, seat: SeatId) -> Mask:
        if seat == GM or self.map.fog is Fog.OFF:
            return masks.whole(self.map.columns, self.map.rows)
        if self.map.fog is Fog.MANUAL:
            return self.painted[0]
        if self._shares_only(seat):
            return reduce(and_, map(self.in_sight, self.seats))
        seen = (self.seen_by_token(token) for token, who in self.party if self._lends_eyes(who, seat))
        return union((self.painted[0], *seen))

    def _memories(self, seat: SeatId) -> list[Memory]:
        if seat == GM or self.map.fog is not Fog.SIGHT:
            return []
        kept = (
            (each, self._table.find(Someone, each.character)) for each in parts_of(self._table, Memory, self.map.id)
        )
        return [memory for memory, who in kept if (self._lends_eyes(who, seat) if who else self.map.shared)]

    def known(self, seat: SeatId) -> Mask:
        """In sight or remembered."""
        if seat != GM and self._shares_only(seat):
            return reduce(and_, map(self.known, self.seats))
        return self.in_sight(seat) | (union(memory.mask for memory in self._memories(seat)) - self.painted[1])

    def shows(self, area: Mask, token: Token) -> bool:
        return any(point in area for point in self.layout.body(token.square, token.size))

    def known_doors(self, seat: SeatId) -> list[Door]:
        """Each as it was last seen."""
        if seat == GM:
            return list(self.layout.doors)
        if self.map.fog is Fog.OFF:
            return [door for door in self.layout.doors if not door.secret]
        if self._shares_only(seat):
            first, *others = (self.known_doors(each) for each in self.seats)
            return [door for door in first if all(door in known for known in others)]
        remembered = sorted((door for each in self._memories(seat) for door in each.doors), key=lambda door: door.turns)
        latest = {door.id: door for door in remembered}
        if self.painted[1]:
            known = self.known(seat)
            latest = {id: door for id, door in latest.items() if self.layout.shows_door(known, door)}
        latest |= {door.id: door for door in self.layout.doors_in(self.in_sight(seat))}
        # One that has since been erased or made secret is dropped, or a player could still try it.
        return [door for id, door in latest.items() if (now := self._table.find(Door, id)) and not now.secret]

    def apparent_walls(self, known: Mask, known_doors: Iterable[Door]) -> SegmentIndex:
        """A door that has been cut or revealed in a remembered wall is still that wall, until it is seen."""
        met = {door.id for door in known_doors}
        unmet = [door.line for door in self.layout.doors_in(known) if door.id not in met]
        return SegmentIndex(unmet, over=self.layout.walls) if unmet else self.layout.walls

    def _up_to_date(self, seat: SeatId) -> Mask:
        if self._shares_only(seat):
            return reduce(and_, map(self._up_to_date, self.seats))
        return union((self.in_sight(seat), *(memory.up_to_date for memory in self._memories(seat))))

    def impressions(self, seat: SeatId, known: Mask, known_doors: Iterable[Door]) -> list[Impression]:
        """A player's `known` area, in parts: first where the walls are as they were seen, then where they are not."""
        lenders = self.seats if self._shares_only(seat) else [seat]
        formers = [(memory.chunk, each) for by in lenders for memory in self._memories(by) for each in memory.former]
        outdated = known - self._up_to_date(seat) if formers else Mask()
        present = known - outdated
        return [
            Impression(present, self.apparent_walls(present, known_doors), self.layout.blocks),
            *(Impression(Mask({chunk: each.area}) & outdated, each.index, each.blocks) for chunk, each in formers),
        ]
