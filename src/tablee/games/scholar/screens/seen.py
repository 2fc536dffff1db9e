"""The documents that a seat may see, by their type."""

from typing import TypeVar

from tablee.engine.documents import Document
from tablee.engine.overlay import Overlay
from tablee.games.scholar.rules import settings
from tablee.games.scholar.rules.character.conditions import Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom import inventions
from tablee.games.scholar.rules.custom.things import PLAYERS, inventions_of
from tablee.games.scholar.rules.fights.order import Fight
from tablee.table.views.sight import Sight

D = TypeVar("D", bound=Document)


def rules_in(sight: Sight) -> settings.Rules:
    assert isinstance(sight.settings, settings.Rules)
    return sight.settings


def table_of(sight: Sight) -> Overlay:
    return Overlay(sight.documents)


def all_in(sight: Sight, kind: type[D]) -> list[D]:
    return list(sight.all(kind))


def own_lists(sight: Sight, *, hidden_too: bool = False) -> inventions.Inventions:
    """What is on offer or, for the GM, all that the library holds."""
    return inventions_of(table_of(sight), sight.seat if hidden_too else PLAYERS)


def fight(sight: Sight) -> Fight | None:
    return next(iter(all_in(sight, Fight)), None)


def living(sight: Sight) -> list[Character]:
    """The sheets in view of those still alive, heroes first."""
    return sorted(
        (each for each in all_in(sight, Character) if each.vitality is not Vitality.DEAD), key=lambda each: each.npc
    )
