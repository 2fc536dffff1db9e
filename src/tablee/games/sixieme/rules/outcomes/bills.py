"""The lines of a split, and what each costs."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Audience
from tablee.engine.model import Line, Model
from tablee.engine.notes import Note, Part
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import Held, Key
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.outcomes.prices import Scale
from tablee.locales import Message, Text, msg

Size = Annotated[int, Field(ge=0, le=9)]


class Adjustment(Model, domain="sixieme"):
    thing: Key
    points: Size = 1


class Novelty(Model, domain="sixieme"):
    """Something named on the spot. A row left blank is nothing."""

    name: Line = ""
    points: Size = 0
    competence: Competence | None = None

    @property
    def wanted(self) -> bool:
        return bool(self.name or self.points)

    def named(self) -> str:
        if not self.name:
            raise BadInput("sixieme.error.unnamed")
        return self.name

    def cell(self) -> Competence:
        if not self.competence:
            raise BadInput("sixieme.error.no_cell", name=self.name)
        return self.competence


Adjustments = Annotated[tuple[Adjustment, ...], Field(max_length=2_000)]
Novelties = Annotated[tuple[Novelty, ...], Field(max_length=12)]


@dataclass(frozen=True)
class Charge:
    label: Text
    cost: int
    purpose: str = ""
    """The jauge or thing that it goes to, since a roll made for that also counts its seuil."""


@dataclass(frozen=True)
class Move:
    held: Held
    points: int
    scale: Scale

    @property
    def shift(self) -> int:
        return self.points * self.scale.direction

    def charge(self, verb: Message) -> Charge:
        label = msg("table.words", items=(verb, self.held.thing.name))
        return Charge(label, self.scale.cost(self.held.size, self.points), self.held.key)


def moves(lines: Iterable[Adjustment], scale: Scale, find: Callable[[str], Held]) -> list[Move]:
    """Lines about the same thing add up, so that its points are priced one after the other."""
    points: Counter[Held] = Counter()
    for line in (line for line in lines if line.points):
        points[find(line.thing)] += line.points
    for held, count in points.items():
        if count > held.room(scale):
            raise BadInput("sixieme.error.too_far", thing=held.label, count=held.room(scale))
    return [Move(held, count, scale) for held, count in points.items()]


def cost_of(bill: Iterable[Charge]) -> int:
    return sum(charge.cost for charge in bill)


def itemize(play: Play, bill: list[Charge], audience: Audience) -> None:
    if bill:
        parts = tuple(Part(charge.label, charge.cost) for charge in bill)
        play.say(Note(msg("sixieme.spend.total", count=cost_of(bill)), parts=parts, audience=audience))
