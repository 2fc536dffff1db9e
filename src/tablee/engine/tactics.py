"""What a game supplies so that a fight can be played with nobody at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import Field

from tablee.engine.actions import Action, Outcome, Target
from tablee.engine.documents import GM, Sheet
from tablee.engine.model import Model, Reference, Term
from tablee.engine.play import State, T
from tablee.engine.sandbox import Sandbox
from tablee.errors import BadInput, Conflict, Refusal
from tablee.locales import Message, msg

MOST_ON_A_SIDE = 30
MOST_FIGHTS = 10_000

Side = Annotated[tuple[Target, ...], Field(max_length=MOST_ON_A_SIDE)]


class Plan(Model):
    """The fight to try. A side left out is the one that the table suggests. Each game adds its own fields."""

    scene: Annotated[str, Reference("prepared_scene")] | None = None
    """Its fight is tried as if it had just been opened."""
    party: Side | None = None
    foes: Side | None = None
    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] = 1_000
    seed: Annotated[int, Field(ge=0, le=10**9)] = 0


class Fate(Term, prefix="table.fate"):
    STANDING = "standing"
    DOWN = "down"
    SAVED = "saved"
    """Would have died, and paid not to."""
    DEAD = "dead"


S = TypeVar("S", bound=Sheet)
P = TypeVar("P", bound=Plan)


class Tactics(ABC, Generic[S, P]):
    """Plays both sides of one fight, through the actions that people would send."""

    plan_type: ClassVar[type[Plan]]
    fates: ClassVar[tuple[Fate, ...]]
    principles: ClassVar[tuple[Message, ...]]
    """How it plays, as the GM reads it."""

    def __init__(self, play: Sandbox, plan: P, sheets: Sequence[S]) -> None:
        """`sheets` are the fighters as they were before the fight."""
        self.play = play
        self.plan = plan
        self.before = {sheet.id: sheet for sheet in sheets}
        self.party, self.foes = plan.party or (), plan.foes or ()
        self._targets: dict[str, str] = {}

    @staticmethod
    @abstractmethod
    def able(sheet: S) -> bool:
        """Whether it is still in the fight."""

    @staticmethod
    @abstractmethod
    def engaged(state: State) -> frozenset[str] | None:
        """Who is in the fight under way, if there is one."""

    @staticmethod
    @abstractmethod
    def assumptions(state: State, plan: P) -> Iterator[Message]:
        """What this table leaves unsaid, and what is taken instead."""

    @abstractmethod
    def open(self) -> None:
        """Start the fight, or bring everyone into the one under way."""

    @abstractmethod
    def step(self) -> None:
        """Play on: one fighter's turn at most."""

    @property
    @abstractmethod
    def round(self) -> int: ...

    def fate(self, id: str) -> Fate:
        return Fate.STANDING if self.able(self.sheet(id)) else Fate.DOWN

    def sheet(self, id: str) -> S:
        return self.play.get(type(self.before[id]), id)

    def standing(self, side: Sequence[str]) -> list[S]:
        return [sheet for id in side if self.able(sheet := self.sheet(id))]

    def enemies(self, id: str) -> list[S]:
        return self.standing(self.foes if id in self.party else self.party)

    def at_random(self, among: Sequence[T]) -> T:
        return among[self.play.roll(msg("trial.pick"), len(among), by=GM)[0] - 1 if len(among) > 1 else 0]

    def target_of(self, id: str, enemies: Sequence[S]) -> S:
        """The same one until it falls, then another at random."""
        target = next((each for each in enemies if each.id == self._targets.get(id)), None) or self.at_random(enemies)
        self._targets[id] = target.id
        return target

    def attempt(self, action: Action) -> Outcome | bool:
        """The action's outcome, True if it has none, or False if the rules refuse it."""
        try:
            return self.play.run(action.run) or True
        except (Refusal, Conflict, BadInput):
            return False
