"""What may not begin while an action of a fight waits for an answer or a die."""

from tablee.engine.actions import Action
from tablee.games.ttgc.rules.deeds import Deed


class Combat(Action):
    """While it waits, neither the turn nor the fight ends, and no Light or Dark point is spent."""

    def holds_up(self, character: str) -> bool:
        """Whether this character must see it through before doing anything else."""
        return False


class CombatDeed(Deed, Combat):
    """What a fighter does, once what it began and what is aimed at it have been settled."""

    def holds_up(self, character: str) -> bool:
        return character == self.character

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Combat) and other.holds_up(self.character)

    def depends_on(self) -> str:
        return self.character
