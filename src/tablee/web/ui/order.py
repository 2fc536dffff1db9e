"""The order of play, which a game's `view.order_of_play(sight)` gives and the scene draws."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tablee.engine.documents import Glance
from tablee.locales import Text
from tablee.table.views.sight import Sight
from tablee.web.ui.templating import game_view


@dataclass(frozen=True)
class Turn:
    """One line. Someone who plays twice in a round has two."""

    who: Glance
    state: Literal["now", "done", "down", ""] = ""
    rank: int | None = None
    """What put them there, for a seat that may know it."""
    note: Text = ""
    """In place of their condition."""


@dataclass(frozen=True)
class Order:
    title: Text
    """Such as the round's number."""
    turns: tuple[Turn, ...]
    moment: str
    """Changes whenever the turn passes."""
    rank_meaning: Text = ""

    @property
    def has_ranks(self) -> bool:
        return any(turn.rank is not None for turn in self.turns)

    @property
    def keyed(self) -> Iterator[tuple[Turn, str]]:
        """Each turn with a key of its own: its fighter's id, numbered from their second turn."""
        counts = Counter[str]()
        for turn in self.turns:
            id = turn.who.id
            counts[id] += 1
            yield turn, id if counts[id] == 1 else f"{id}-{counts[id]}"

    @property
    def npc_to_play(self) -> Glance | None:
        return next((turn.who for turn in self.turns if turn.state == "now" and turn.who.npc), None)


def _order(sight: Sight) -> Order | None:
    of_the_game = getattr(game_view(sight.game), "order_of_play", None)
    return of_the_game(sight) if of_the_game else None


def _lined_up(sight: Sight) -> frozenset[str]:
    order = _order(sight)
    return frozenset(turn.who.id for turn in order.turns) if order else frozenset()


def order_of_play(sight: Sight) -> Order | None:
    return sight.result_of(_order)


def lined_up(sight: Sight) -> frozenset[str]:
    """Who is in the order. It does not change as the turn passes, so neither does what rests on it."""
    return sight.result_of(_lined_up)
