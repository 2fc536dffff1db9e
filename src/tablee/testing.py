"""Play a rule with scripted dice and answers, to pin what it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, cast

from tablee.dice import GivenDice
from tablee.engine.documents import GM, D, Document, SeatId
from tablee.engine.live import Answered, Live, Pausing, Replay, Run, Wait, reply
from tablee.engine.notes import Note, explain
from tablee.engine.play import Amount, Option, Question, Rule, T, find
from tablee.locales import LANGUAGES, Language

__all__ = ["Played", "play_out"]


@dataclass(frozen=True)
class Played(Generic[T]):
    result: T
    documents: dict[str, Document]
    notes: tuple[Note, ...]
    asked: tuple[SeatId, ...]
    """The seat of each question, in order."""

    def get(self, kind: type[D], id: str) -> D:
        return find(self.documents, kind, id)

    def text(self, lang: Language = "en") -> str:
        return explain(self.notes, lang)


class _Script:
    def __init__(self, dice: Iterable[int], answers: Iterable[str | int]) -> None:
        self.dice = GivenDice(dice)
        self.answers = list(answers)
        self.asked: list[SeatId] = []

    def roll(self, sides: int, count: int, by: SeatId) -> tuple[int, ...]:
        return self.dice(sides, count)

    def answer(self, seat: SeatId, question: Question[T]) -> Option[T]:
        options = {option.key: option for option in question.options}
        if not self.answers or self.answers[0] not in options:
            raise AssertionError(f"{question.prompt.key} offers {list(options)}; the script has {self.answers}")
        self.asked.append(seat)
        return options[str(self.answers.pop(0))]

    def amount(self, seat: SeatId, amount: Amount) -> int:
        if not self.answers or self.answers[0] not in range(amount.low, amount.high + 1):
            raise AssertionError(f"The rule asks for {amount}; the script has {self.answers}")
        self.asked.append(seat)
        return int(self.answers.pop(0))

    def reply(self, wait: Wait) -> Answered:
        if wait.question:
            return self.answer(wait.seat, wait.question).key
        return self.amount(wait.seat, wait.amount) if wait.amount else self.dice(wait.sides, wait.count)


def play_out(
    rule: Rule[T],
    *documents: Document,
    dice: Iterable[int] = (),
    answers: Iterable[str | int] = (),
    seat: SeatId = GM,
    force: bool = False,
    pausing: bool = False,
) -> Played[T]:
    """Run a rule to its end. It must use exactly the dice and answers given, and explain itself.

    With `pausing`, it stops at each die and question and resumes from its tape, as after a restart.
    """
    script = _Script(dice, answers)
    state = {document.id: document for document in documents}
    notes: list[Note] = []
    moments, replay = [state], None
    while True:
        supplier = Pausing() if pausing else script
        run: Run[T] = Live(state, supplier, seat=seat, force=force, replay=replay).run(rule)
        notes += run.notes
        state = {id: document for id, document in (state | run.writes).items() if document}
        wait = run.wait
        if wait is None:
            break
        answer = reply(wait.what, script.reply(wait)).edited(at=len(moments))
        moments.append(state)
        replay = Replay((*run.tape, answer), 0, moments.__getitem__)
    script.dice.check_all_used()
    if script.answers:
        raise AssertionError(f"Nobody was asked for {script.answers}")
    for language in LANGUAGES:
        explain(notes, language)
    return Played(cast("T", run.result), state, tuple(notes), tuple(script.asked))
