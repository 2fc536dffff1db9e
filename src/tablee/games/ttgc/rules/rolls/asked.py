"""Tests that the GM asks for."""

from typing import Annotated

from pydantic import Field

from tablee.engine.asking import Ask, AskedRoll
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.stats import Shift, StatList
from tablee.games.ttgc.rules.rolls.checks import Check, Situations
from tablee.locales import Message, msg, number


class AskForCheck(Ask):
    """Ask characters for a test, by default the party. With `scene`, keep it in that scene instead."""

    action = "ttgc.ask"
    test = Check

    stats: StatList = ()
    target: Annotated[int | None, Field(ge=-200, le=300)] = None
    modifier: Shift = 0

    def about(self, play: Play) -> Message:
        if self.target is None:
            tested = msg("ttgc.ask.stats", stats=tuple(stat.label for stat in dict.fromkeys(self.stats)))
        else:
            tested = msg("ttgc.ask.target", target=self.target)
        shift = number(self.modifier, signed=True)
        return msg("ttgc.ask.shifted", tested=tested, modifier=shift) if self.modifier else tested


class AskedCheck(AskedRoll):
    """Make the test that the GM asked for."""

    action = "ttgc.asked_test"
    test = Check

    situations: Situations = ()
