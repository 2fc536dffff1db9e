"""An action spent to feel less fatigue ("Règle de l'endurance")."""

from tablee.engine.actions import Outcome, Rolling
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.ttgc.rules.character.hero import Weariness, hero_of, refreshed
from tablee.games.ttgc.rules.character.stats import Shift, Stat
from tablee.games.ttgc.rules.combat.fight import fight_for, spend_action
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.rolls.checks import Situations, Trial, check
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.games.ttgc.rules.sheet_changes import tally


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
        tell_about(play, sheet, Role.TITLE, "ttgc.fatigue.concentrates")
        hard = Weariness.EXTREME in (hero.body, hero.mind)
        trial = Trial((Stat.ESPRIT,), modifier=self.modifier, situations=self.situations)
        result = check(play, hero, trial) if hard else Result.SUCCESS
        if result.succeeded:
            tally(play, sheet, focusing=True)
            confide(play, sheet, Role.CHANGE, "ttgc.fatigue.focused")
        return result.outcome
