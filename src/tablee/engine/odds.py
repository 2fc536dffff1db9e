"""The odds interpreter: run a rule once for each way its dice can fall."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, log
from typing import Any, Generic, NamedTuple, TypeAlias, cast

from tablee import dice
from tablee.dice.faces import drawing_from
from tablee.engine.documents import GM, D, Document, SeatId
from tablee.engine.live import Live
from tablee.engine.notes import Note
from tablee.engine.overlay import Overlay
from tablee.engine.play import Amount, Args, Play, Question, Rule, State, T, within_bounds
from tablee.engine.without_table import Unattended
from tablee.errors import Refusal
from tablee.locales import Message

MAX_RUNS = 60_000
MAX_STEPS = 100
"""In one stage. Dice that may be rolled for ever, as with `rr`, would never be enumerated."""
SAMPLES = 2_000
EXPLOSION_CUT = 3e-5
"""A die stops exploding once going further is this unlikely."""
REMEMBERED_STAGES = 4_096

_Writes: TypeAlias = tuple[tuple[str, Document | None], ...]


@dataclass(frozen=True)
class Odds(Generic[T]):
    outcomes: Mapping[T, Fraction]
    error: Fraction = Fraction(0)
    """How far cutting explosions short can move any figure."""
    sampled: bool = False
    """Too costly to enumerate: the figures are estimates."""
    success: Fraction | None = None
    """The chance of success, where the outcomes alone do not tell it."""

    def chance(self, wanted: Callable[[T], bool]) -> Fraction:
        return sum((p for outcome, p in self.outcomes.items() if wanted(outcome)), Fraction(0))


class _Fork(NamedTuple):
    """The ways one step can go, and the chance that it was cut short."""

    ways: Sequence[tuple[Any, Fraction]]
    error: Fraction = Fraction(0)
    used_state: bool = False


class _TooCostly(Exception):
    pass


@dataclass(unsafe_hash=True)
class _Concluded(Exception):
    """Ends a run early. It also stands as the result of each stage that it leaves."""

    outcome: object


@dataclass
class _Search:
    """What the nested enumerations of one request share."""

    state: State
    seat: SeatId
    staged: bool
    force: bool
    runs_left: int
    stages: dict[Hashable, _Fork] = field(default_factory=dict)


_stateless_stages: dict[Hashable, _Fork] = {}


@lru_cache(maxsize=256)
def _every_order(sides: int, count: int) -> _Fork:
    chance = Fraction(1, len(dice.faces_of(sides)) ** count)
    return _Fork([(faces, chance) for faces in product(dice.faces_of(sides), repeat=count)])


@lru_cache(maxsize=256)
def _every_sum(sides: int, count: int) -> _Fork:
    def faces_making(total: int) -> tuple[int, ...]:
        return tuple((total + index) // count for index in range(count))

    return _Fork([(faces_making(total), p) for total, p in dice.odds(f"{count}d{dice.die_name(sides)}").items()])


@lru_cache(maxsize=256)
def _explosion(sides: int) -> _Fork:
    depth = ceil(log(EXPLOSION_CUT) / log(1 / sides))
    ends = [total for total in range(1, depth * sides) if total % sides]
    ways = [(total, Fraction(1, sides ** (total // sides + 1))) for total in ends]
    cut = Fraction(1, sides**depth)
    return _Fork([*ways, (depth * sides, cut)], cut)


class _Walk:
    """A `Play` that follows a trail of choices; `explore` moves the trail on until none is left."""

    def __init__(self, search: _Search, inherited: _Writes = ()) -> None:
        self._search = search
        self._inherited = inherited
        self._written: dict[str, Document | None] = {}
        self._forks: list[Sequence[tuple[Any, Fraction]]] = []
        self._trail: list[int] = []
        self._chances = [Fraction(1)]
        self._depth = 0
        self._error = Fraction(0)
        self._used_state = False

    @property
    def seat(self) -> SeatId:
        # A stage that never asks is the same for every seat of every table.
        self._used_state = True
        return self._search.seat

    def explore(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> _Fork:
        merged: dict[tuple[Any, _Writes], Fraction] = {}
        while True:
            self._search.runs_left -= 1
            if self._search.runs_left < 0:
                raise _TooCostly
            self._depth, self._written = 0, {}
            try:
                ending = rule(self, *args), tuple(self._written.items())
            except _Concluded as concluded:
                ending = _Concluded(concluded.outcome), ()
            merged[ending] = merged.get(ending, 0) + self._chances[-1]
            if not self._advance():
                return _Fork(list(merged.items()), self._error, self._used_state)

    def _advance(self) -> bool:
        while self._trail and self._trail[-1] + 1 == len(self._forks[-1]):
            del self._trail[-1], self._forks[-1], self._chances[-1]
        if self._trail:
            self._trail[-1] += 1
            self._chances[-1] = self._chances[-2] * self._forks[-1][self._trail[-1]][1]
        return bool(self._trail)

    def _choose(self, make_fork: Callable[..., _Fork], *args: object) -> Any:
        if self._depth == len(self._trail):
            if self._depth > MAX_STEPS:
                raise _TooCostly
            fork = make_fork(*args)
            if fork.error:
                self._error += self._chances[-1] * fork.error
            self._used_state |= fork.used_state
            self._forks.append(fork.ways)
            self._trail.append(0)
            self._chances.append(self._chances[-1] * fork.ways[0][1])
        self._depth += 1
        return self._forks[self._depth - 1][self._trail[self._depth - 1]][0]

    def _changes(self) -> dict[str, Document | None]:
        self._used_state = True
        return dict(self._inherited) | self._written

    def roll(self, why: Message, sides: int, count: int = 1, *, by: SeatId, summed: bool = False) -> tuple[int, ...]:
        by_sum = summed and self._search.staged
        faces = len(dice.faces_of(sides))
        if count > MAX_STEPS or (faces * count * count if by_sum else faces**count) > MAX_RUNS:
            raise _TooCostly
        return cast("tuple[int, ...]", self._choose(_every_sum if by_sum else _every_order, sides, count))

    def explode(self, why: Message, sides: int, *, by: SeatId) -> int:
        return cast("int", self._choose(_explosion, sides))

    def ask(self, seat: SeatId, question: Question[T]) -> T:
        return question.default

    def ask_amount(self, seat: SeatId, prompt: Message, amount: Amount) -> int:
        return amount.default

    def get(self, kind: type[D], id: str) -> D:
        return Overlay(self._search.state, self._changes()).get(kind, id)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return Overlay(self._search.state, self._changes()).all(kind)

    def find(self, kind: type[D], id: str) -> D | None:
        return Overlay(self._search.state, self._changes()).find(kind, id)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        return Overlay(self._search.state, self._changes()).every(kind)

    def add(self, document: D) -> D:
        added = document.edited(id=document.id or f"new-{len(self._search.state) + len(self._changes())}")
        self._written[added.id] = added
        return added

    def change(self, document: D, edit: Callable[[D], D]) -> tuple[D, D]:
        before = self.get(type(document), document.id)
        after = self._written[document.id] = edit(before)
        return before, after

    def remove(self, document: Document) -> None:
        self._written[document.id] = None

    def say(self, note: Note) -> None:
        pass

    def forbid(self, reason: Message) -> None:
        # Whether it passes depends on this request, so the stage must not be remembered for others.
        self._used_state = True
        if not self._search.force:
            raise Refusal(reason.key, **dict(reason.args))

    def conclude(self, outcome: object) -> None:
        raise _Concluded(outcome)

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        if not self._search.staged:
            return rule(self, *args)
        result, writes = self._choose(self._staged, rule, args)
        if isinstance(result, _Concluded):
            self.conclude(result.outcome)
        self._written.update(writes)
        return cast("T", result)

    def _staged(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> _Fork:
        if fork := _stateless_stages.get((rule, args)):
            return fork
        writes = (*self._inherited, *self._written.items())
        if fork := self._search.stages.get((rule, args, writes)):
            return fork
        fork = self._search.stages[rule, args, writes] = _Walk(self._search, writes).explore(rule, args)
        if not fork.used_state:
            if len(_stateless_stages) >= REMEMBERED_STAGES:
                _stateless_stages.clear()
            _stateless_stages[rule, args] = fork
        return fork


def forget_stages() -> None:
    """Start cold, as a benchmark must."""
    _stateless_stages.clear()


@within_bounds()
def odds_of(
    rule: Rule[T],
    state: State | None = None,
    *,
    seat: SeatId = GM,
    force: bool = False,
    staged: bool = True,
    max_runs: int = MAX_RUNS,
) -> Odds[T]:
    """The chance of each result, with every question taking its default.

    `staged=False` enumerates plainly, without merging: slow, and the reference for the staged figures.
    """
    search = _Search({} if state is None else state, seat, staged, force, max_runs)
    try:
        fork = _Walk(search).explore(rule, ())
    except _TooCostly:
        return _sample(rule, search)
    outcomes: dict[T, Fraction] = {}
    for (ending, _), chance in fork.ways:
        result: Any = ending.outcome if isinstance(ending, _Concluded) else ending
        outcomes[result] = outcomes.get(result, 0) + chance
    return Odds(outcomes, fork.error)


class _Sampled(Live):
    def conclude(self, outcome: object) -> None:
        raise _Concluded(outcome)

    def result(self, rule: Rule[T]) -> T:
        try:
            return rule(self)
        except _Concluded as concluded:
            return cast("T", concluded.outcome)


def _sample(rule: Rule[T], search: _Search) -> Odds[T]:
    # A fixed seed keeps an estimate from flickering between two looks at the same roll.
    hands = Unattended(drawing_from(random.Random(0)))
    plays = (_Sampled(search.state, hands, seat=search.seat, force=search.force) for _ in range(SAMPLES))
    tally = Counter(play.result(rule) for play in plays)
    return Odds({result: Fraction(seen, SAMPLES) for result, seen in tally.items()}, sampled=True)
