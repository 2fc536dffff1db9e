"""Where a live table's dice and answers come from."""

from tablee.dice import Draw, GivenDice
from tablee.engine.documents import GM, SeatId
from tablee.engine.play import Amount, Option, Question, Standing, State, T
from tablee.errors import BadInput
from tablee.table.state.documents import Seat, TypedDice


class TableDiceAndAnswers:
    def __init__(
        self,
        draw: Draw,
        state: State,
        *,
        sender: SeatId,
        roller: SeatId,
        real_dice: bool | None,
        given: tuple[int, ...] | None = None,
        blind: bool = False,
    ) -> None:
        """`roller` is the seat that `real_dice` and `given` speak for."""
        self._draw = draw
        self._state = state
        self._sender = sender
        self._roller = roller
        self._real_dice = real_dice
        self._given = None if given is None else GivenDice(given)
        self._blind = blind
        self.drew = False
        """Whether the server has rolled."""
        self.typed = False
        """Whether any of the given faces was used."""

    def draw(self, sides: int, count: int) -> tuple[int, ...]:
        self.drew = True
        return self._draw(sides, count)

    def roll(self, sides: int, count: int, by: SeatId) -> tuple[int, ...] | None:
        if self._given and (by == self._roller or self._sender == GM):
            try:
                faces = self._given(sides, count)
            except BadInput:
                # Once the server has rolled, refusing the action would hand out a free reroll: ask instead.
                if self.drew:
                    return None
                raise
            self.typed = True
            return faces
        return None if not self._blind and self._rolls_by_hand(by) else self.draw(sides, count)

    def _seat(self, id: SeatId) -> Seat | None:
        seat = self._state.get(id)
        return seat if isinstance(seat, Seat) else None

    def _rolls_by_hand(self, id: SeatId) -> bool:
        if id == self._roller and self._real_dice is not None:
            wanted, typist = self._real_dice, self._sender
        else:
            seat = self._seat(id)
            wanted, typist = bool(seat and seat.real_dice), id
        return wanted and TypedDice.of(self._state).allows(typist)

    def answer(self, seat: SeatId, question: Question[T]) -> Option[T] | None:
        if self._blind:
            return question.option_for(question.default)
        if question.topic is None or (asked := self._seat(seat)) is None:
            return None
        match asked.standing(question.topic):
            case Standing.ALWAYS:
                return question.option_for(question.always)
            case Standing.NEVER:
                return question.options[0]
            case Standing.ASK:
                return None

    def amount(self, seat: SeatId, amount: Amount) -> int | None:
        return amount.default if self._blind else None

    def check_all_used(self) -> None:
        if self._given and not self.drew:
            self._given.check_all_used()
