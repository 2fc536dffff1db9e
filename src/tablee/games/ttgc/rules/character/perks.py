"""What a race, talent, gene, skill or passing effect changes."""

from typing import Annotated

from pydantic import Field

from tablee.engine.model import Bookkeeping, Model, Name, Term
from tablee.games.ttgc.rules.character.elements import Element
from tablee.games.ttgc.rules.character.stats import Stat


class Scope(Term, prefix="ttgc.scope"):
    TESTS = "tests"
    """With a stat, it changes the stat itself: on Agilité, turn order and movement follow."""
    SITUATION = "situation"
    ATTACK = "attack"
    PARADE = "parade"
    ESQUIVE = "esquive"
    DAMAGE = "damage"
    OFFENSIVE_DAMAGE = "offensive_damage"
    REDUCTION = "reduction"
    COEFFICIENT = "coefficient"
    MOVE = "move"
    CAPACITY = "capacity"
    CRITICAL = "critical"
    FUMBLE = "fumble"
    KARMA_FACTOR = "karma_factor"


LESS_IS_BETTER = (Scope.COEFFICIENT, Scope.FUMBLE)


class Perk(Model, domain="ttgc"):
    value: Annotated[int, Field(ge=-1_000, le=1_000)]
    scope: Scope = Scope.TESTS
    stat: Stat | None = None
    element: Element | None = None


Perks = Annotated[tuple[Perk, ...], Field(max_length=20)]


class Bonus(Perk):
    """A perk on one sheet, for good or for some rounds."""

    name: Name
    rounds: Annotated[int | None, Field(ge=1, le=1_000)] = None
    source: Annotated[str, Bookkeeping()] = ""
    """The key of the skill that gave it."""
