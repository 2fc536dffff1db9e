"""A foe in a few figures."""

from typing import Annotated

from pydantic import Field

from tablee.engine.model import Line, Model
from tablee.games.ttgc.rules.character.elements import Elements
from tablee.games.ttgc.rules.character.sheet import Actions, Character
from tablee.games.ttgc.rules.character.states import Posture
from tablee.games.ttgc.rules.character.stats import MOST, Score, Stat, Stats
from tablee.games.ttgc.rules.character.techniques import Formula, Technique


class Figures(Model, domain="ttgc"):
    pv: Annotated[int, Field(ge=1, le=MOST)] = 100
    agilite: Score = 50
    other_stats: Score = 50
    actions: Actions = 1
    weapon: Line = ""
    amount: Formula = ""
    reach: Annotated[int, Field(ge=1, le=100)] = 1
    elements: Elements = ()
    posture: Posture = Posture.OFFENSIVE

    def sheet(self, name: str) -> Character:
        stats = Stats.model_validate(dict.fromkeys(Stat, self.other_stats) | {Stat.AGILITE: self.agilite})
        attack = Technique(name=self.weapon or name, stats=(Stat.FORCE,), amount=self.amount, reach=self.reach)
        return Character(name=name, npc=True, pv=self.pv, max_pv=self.pv, stats=stats).edited(
            actions=self.actions,
            elements=self.elements,
            posture=self.posture,
            default_posture=self.posture,
            light=0,
            dark=0,
            techniques=(attack,) if self.weapon or self.amount or self.reach > 1 else (),
        )
