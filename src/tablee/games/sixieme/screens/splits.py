"""The running sums of the screens that spend a result, and the one-tap ways round them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tablee.engine.actions import Action
from tablee.engine.documents import Glance
from tablee.engine.fields import read
from tablee.errors import TableeError
from tablee.games.sixieme.rules.character.belongings import Stock
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.outcomes.bills import Charge, cost_of
from tablee.games.sixieme.rules.outcomes.spending import Buy, Spend
from tablee.games.sixieme.rules.outcomes.split import Balance, Split
from tablee.games.sixieme.rules.outcomes.suffering import Suffer
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.games.sixieme.rules.rolls.shortcuts import Shortcut, blow, intended_by, is_offensive
from tablee.games.sixieme.rules.scene.foes import Foe, niveau_seen, standing
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Rehearsal, Screen

A = TypeVar("A", bound=Action)

MOST_BLOWS = 6


def stock(sight: Sight) -> Stock:
    assert isinstance(sight.settings, Rules)
    return Stock(sight.settings, sight.all(Character), sight.all(Artefact))


def blows(sight: Sight, result: Result) -> list[tuple[str, Shortcut]]:
    """After an offensive roll, one for each PNJ still standing, by name, if they are few."""
    foes = standing(sight.outlines("foe")) if is_offensive(result) else []
    return [(foe.name, blow(result, foe.name, foes=[foe.id])) for foe in foes] if len(foes) <= MOST_BLOWS else []


def blows_at(sight: Sight, foe: Glance, results: Iterable[Result]) -> list[Shortcut]:
    """From its token: one for each offensive roll whose réussites are yet to be spent."""
    offensive = (result for result in results if result.decider == sight.seat and is_offensive(result))
    return [blow(result, foe.name, foes=[foe.id]) for result in offensive] if standing([foe]) else []


@dataclass(frozen=True)
class Sums(Generic[A]):
    start: A
    """What the form holds when it opens."""
    typed: A
    cost: int
    balance: Balance
    preview: Rehearsal

    def points(self, lines: str, key: str, *, at_start: bool = False) -> int:
        return sum(line.points for line in getattr(self.start if at_start else self.typed, lines) if line.thing == key)


def _sums(
    screen: Screen,
    kind: type[A],
    start: dict[str, Any],
    bill_of: Callable[[A], list[Charge]],
    balance_of: Callable[[A, list[Charge]], Balance],
    completed: Callable[[A], A] = lambda typed: typed,
) -> Sums[A]:
    fields, subject = screen.fields("split"), next(iter(start))
    fields = fields if fields.get(subject) == start[subject] else start
    first = typed = whole = read(kind, start)
    bill: list[Charge] = []
    # Half-typed input has no sum yet; the rehearsal says what is wrong with it.
    with suppress(TableeError):
        typed = read(kind, fields)
        whole = completed(typed)
        bill = bill_of(whole)
    balance = balance_of(whole, bill)
    paying = {"pouvoir": min(99, max(0, -balance.left))} if isinstance(whole, Spend) else {}
    if isinstance(whole, Spend) and whole != typed and whole != first:
        paying["damage"] = whole.damage
    return Sums(first, typed, cost_of(bill), balance, screen.rehearsal(fields | paying | {"action": kind.action}))


def spending(screen: Screen, result: Result, sheet: Character) -> Sums[Spend]:
    start, known = {"result": result.id} | intended_by(screen.sight.documents, result), stock(screen.sight)

    def completed(typed: Spend) -> Spend:
        return typed.reaching(_foes_threshold(screen.sight, typed), result, typed.bill(known, sheet))

    return _sums(
        screen, Spend, start, lambda it: it.bill(known, sheet), lambda it, bill: it.balance(result, bill), completed
    )


def _foes_threshold(sight: Sight, split: Split) -> int:
    """What a grosse merde takes, as far as this seat can tell."""
    thresholds = [0]
    for glance in (each for each in sight.outlines("foe") if each.id in split.foes):
        foe = sight.documents.get(glance.id)
        thresholds.append(foe.evident_threshold if isinstance(foe, Foe) else niveau_seen(glance).rank)
    return max(thresholds)


def falls_short(sight: Sight, sums: Sums[Buy]) -> Message | None:
    """A player's preview holds no PNJ, so it cannot say this."""
    threshold, successes = _foes_threshold(sight, sums.typed), sums.typed.in_the_blow(sums.balance)
    if sums.typed.inflicts and successes < threshold and not sums.preview.refusal:
        return msg("sixieme.error.foe_threshold", count=successes, threshold=threshold)
    return None


def buying(screen: Screen, sheet: Character) -> Sums[Buy]:
    known = stock(screen.sight)
    return _sums(screen, Buy, {"character": sheet.id}, lambda it: it.bill(known, sheet), Buy.balance)


def suffering(screen: Screen, result: Result, sheet: Character) -> Sums[Suffer]:
    def balance(_: Suffer, bill: list[Charge]) -> Balance:
        return Balance(result.budget - cost_of(bill), 0)

    return _sums(screen, Suffer, {"result": result.id}, lambda it: it.bill(stock(screen.sight), sheet), balance)
