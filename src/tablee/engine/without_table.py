"""Run a rule away from any table: nobody is asked, so each question takes its default."""

from collections.abc import Iterable
from typing import cast

from tablee.dice import Draw, GivenDice, system_dice
from tablee.engine.documents import SeatId
from tablee.engine.live import Live
from tablee.engine.notes import Note
from tablee.engine.play import Amount, Option, Question, Rule, T


class Unattended:
    def __init__(self, draw: Draw) -> None:
        self._draw = draw

    def roll(self, sides: int, count: int, by: SeatId) -> tuple[int, ...]:
        return self._draw(sides, count)

    def answer(self, seat: SeatId, question: Question[T]) -> Option[T]:
        return question.option_for(question.default)

    def amount(self, seat: SeatId, amount: Amount) -> int:
        return amount.default


def run_alone(rule: Rule[T], dice: Iterable[int] | None = None) -> tuple[T, list[Note]]:
    given = None if dice is None else GivenDice(dice)
    run = Live({}, Unattended(given or system_dice)).run(rule)
    if given:
        given.check_all_used()
    return cast("T", run.result), run.notes
