"""A character's wounds as a track: one box for each point of malus that they can bear."""

from dataclasses import dataclass
from typing import NamedTuple

from tablee.games.scholar.rules.character.conditions import Vitality, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.health.wounds import deadly_malus
from tablee.locales import Message, msg


class Box(NamedTuple):
    malus: int
    """On every test, once wounds reach it."""
    lost: bool
    reeling: bool
    """From here on, staying up takes Volonté."""


@dataclass(frozen=True)
class Health:
    sheet: Character

    @property
    def top(self) -> int:
        return deadly_malus(self.sheet)

    @property
    def left(self) -> int:
        return 0 if self.sheet.vitality is Vitality.DEAD else max(0, self.top - wound_malus(self.sheet.wounds))

    @property
    def boxes(self) -> list[Box]:
        """The last is death."""
        ignored, lost = self.sheet.gifted("increvable"), self.top - self.left
        maluses = enumerate((max(0, point - ignored) for point in range(1, self.top + 1)), 1)
        return [Box(-malus, point <= lost, malus > self.sheet.toughness) for point, malus in maluses]

    @property
    def meaning(self) -> Message:
        return msg("scholar.means.health", top=self.top, constitution=self.sheet.toughness)

    @property
    def malus_meaning(self) -> Message:
        sheet = self.sheet
        wounds = wound_malus(sheet.wounds)
        parts = [msg("scholar.means.part", what=msg("scholar.field.wounds"), value=-wounds)]
        for key, value in (("gimmick.increvable", wounds - sheet.malus), ("field.fatigue", -sheet.fatigue.total)):
            if value:
                parts.append(msg("scholar.means.part", what=msg(f"scholar.{key}"), value=value))
        return msg("scholar.means.malus", parts=tuple(parts))
