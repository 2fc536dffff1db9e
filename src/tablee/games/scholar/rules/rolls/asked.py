"""Tests that the GM asks for."""

from tablee.engine.asking import Ask, AskedRoll
from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import Adjustment, Carac, Score, SkillRef, skill_label
from tablee.games.scholar.rules.rolls.checks import Check, Difficulty, Ticks
from tablee.locales import Message, msg


class AskForCheck(Ask):
    """Ask characters for a test, by default the party. With `scene`, keep it in that scene instead."""

    action = "scholar.ask"
    test = Check

    skill: SkillRef | None = None
    carac: Carac | None = None
    second_carac: Carac | None = None
    difficulty: Difficulty = 0
    modifier: Adjustment = 0
    lacking: Score = 0
    milieu: Score = 0

    def about(self, play: Play) -> Message:
        caracs = tuple(carac.label for carac in (self.carac, self.second_carac) if carac)
        tested = msg("scholar.ask.tested", what=(*caracs, *([skill_label(self.skill)] if self.skill else ())))
        shift = self.modifier - self.difficulty
        return msg("scholar.ask.shifted", tested=tested, shift=shift) if shift else tested


class AskedCheck(AskedRoll):
    """Make the test that the GM asked for."""

    action = "scholar.asked_test"
    test = Check

    using: Ticks = ()
