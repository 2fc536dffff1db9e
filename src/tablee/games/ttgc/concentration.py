"""An action spent to feel less fatigue ("Règle de l'endurance")."""

from tablee.engine.actions import Outcome, Rolling
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.ttgc.checks import Situations, Trial, check
from tablee.games.ttgc.d100 import Result
from tablee.games.ttgc.fight import fight_for, spend_action
from tablee.games.ttgc.fitness import Effort, require_fit
from tablee.games.ttgc.hero import Weariness, hero_of, refreshed
from tablee.games.ttgc.settings import Addon, require
from tablee.games.ttgc.stats import Shift, Stat
from tablee.games.ttgc.telling import announce, confide, tally
from tablee.games.ttgc.waiting import CombatDeed


class Concentrate(CombatDeed, Rolling):
    action = "ttgc.concentrate"

    modifier: Shift = 0
    situations: Situations = ()

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        require(play, hero.rules, Addon.ENDURANCE)
        if not fight_for(play, sheet):
            raise Conflict("ttgc.refused.not_fighting", name=sheet.name)
        require_fit(play, hero, Effort.MIND)
        spend_action(play, hero)
        hero = refreshed(play, hero)
        announce(play, sheet, "ttgc.fatigue.concentrates")
        hard = Weariness.EXTREME in (hero.body, hero.mind)
        trial = Trial((Stat.ESPRIT,), modifier=self.modifier, situations=self.situations)
        result = check(play, hero, trial) if hard else Result.SUCCESS
        if result.succeeded:
            tally(play, sheet, focusing=True)
            confide(play, sheet, "ttgc.fatigue.focused")
        return result.outcome
