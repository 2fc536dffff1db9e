"""Tokens as a screen draws them, and who would act on the one that is tapped."""

from dataclasses import dataclass
from math import hypot

from tablee.engine.documents import Glance, Sheet, Someone
from tablee.engine.maps.documents import Map, Token
from tablee.engine.maps.tokens import offset
from tablee.engine.overlay import Overlay
from tablee.locales import Text
from tablee.table.seats.permissions import controls
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen


@dataclass(frozen=True)
class Pawn:
    token: Token
    who: Glance
    mine: bool
    """Whether this seat plays them."""
    playing: bool
    hidden: bool
    """For the GM: no player sees it, wherever they stand."""
    states: tuple[Text, ...]

    @property
    def words(self) -> list[Text]:
        """Its health, then its states."""
        return list(dict.fromkeys(filter(None, (self.who.condition, *self.states))))

    def squares_from(self, other: "Pawn") -> float:
        return hypot(*offset(self.token, other.token))


def _pawns(sight: Sight, id: str) -> tuple[Pawn, ...]:
    view = sight.map(id)
    if view is None:
        return ()
    table, rules = Overlay(sight.documents), sight.game.on_map
    playing = rules.playing(table) if view.map.shown else frozenset()

    def pawn(token: Token) -> Pawn | None:
        whole = table.find(Someone, token.character)
        who = whole.outline() if whole else sight.outline(token.character)
        if who is None:
            return None
        hidden = token.hidden or bool(whole and whole.listed and whole.hidden)
        states = rules.states(table, who.id) if view.map.shown else ()
        return Pawn(token, who, controls(sight.seat, who.owner), who.id in playing, hidden, states)

    # A steady order, so that a token that moves keeps its place in the page, and the smaller lie on the larger.
    drawn = filter(None, map(pawn, view.tokens))
    return tuple(sorted(drawn, key=lambda each: (-each.token.size, each.who.name, each.who.id)))


def pawns(sight: Sight, map: Map) -> tuple[Pawn, ...]:
    return sight.result_of(_pawns, map.id)


def pawn_of(sight: Sight, map: Map, character: str | None) -> Pawn | None:
    return next((pawn for pawn in pawns(sight, map) if pawn.who.id == character), None)


def followed(screen: Screen, map: Map) -> Pawn | None:
    """The token that a player's camera goes with."""
    own = [] if screen.sight.is_gm else [pawn for pawn in pawns(screen.sight, map) if pawn.mine]
    return min(own, key=lambda pawn: pawn.who.id != screen.sheet_id, default=None)


def actor_on(screen: Screen, map: Map, target: Pawn) -> Pawn | None:
    """Of this seat's others: whoever's turn it is, else the last that it touched, else the one whose sheet is open."""
    wanted = (screen.pick("actor"), screen.sheet_id)
    own = (
        pawn
        for pawn in pawns(screen.sight, map)
        if pawn.mine and pawn != target and pawn.who.kind == Sheet.kind and (pawn.playing or pawn.who.id in wanted)
    )
    return min(own, key=lambda pawn: (not pawn.playing, pawn.who.id != wanted[0]), default=None)
