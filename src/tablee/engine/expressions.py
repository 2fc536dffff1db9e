"""Dice notation inside a rule."""

from tablee import dice
from tablee.dice.rolling import SHOWN_DICE
from tablee.engine.documents import Audience, SeatId
from tablee.engine.notes import Die, Note, Role, Spot
from tablee.engine.play import Play
from tablee.locales import Message


def rolled(
    play: Play, why: Message, text: str, by: SeatId, audience: Audience = None, spot: Spot | None = None
) -> dice.Roll:
    """Roll an expression through `play`, and show its working."""
    expression = dice.parse(text)
    summed = not any(group.modifiers or group.successes for group in expression.groups)
    result = dice.evaluate(expression, lambda sides, count: play.roll(why, sides, count, by=by, summed=summed))
    room = SHOWN_DICE
    for each in result.repeats if 0 < len(result.repeats) <= SHOWN_DICE else [result]:
        drawn = tuple(Die(die.sides, die.value, die.marks) for die in each.dice[:room])
        room -= len(drawn)
        play.say(Note(each.working, audience=audience, dice=drawn, spot=spot if drawn else None))
    for hint in expression.hints:
        play.say(Note(hint, Role.REMINDER, audience=audience))
    return result


def _total(play: Play, why: Message, text: str, by: SeatId, audience: Audience, spot: Spot | None) -> int:
    return rolled(play, why, text, by, audience, spot).total


def roll_expression(
    play: Play, why: Message, expression: str, *, by: SeatId, audience: Audience = None, spot: Spot | None = None
) -> int:
    return play.stage(_total, why, expression, by, audience, spot)
