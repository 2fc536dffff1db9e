"""Meals, pauses and rest, and what the passing hours do to one character ("Règle de l'endurance")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import GM
from tablee.engine.model import Term
from tablee.engine.narration import tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Amount, Play
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.sheet import EXHAUSTED, FAINTS_AFTER
from tablee.games.ttgc.rules.combat.countdowns import FOR_GOOD, pass_rounds, wear_off
from tablee.games.ttgc.rules.combat.fight import fight_of
from tablee.games.ttgc.rules.combat.surges import leave_surge
from tablee.games.ttgc.rules.combat.waiting import Combat
from tablee.games.ttgc.rules.deeds import Deed
from tablee.games.ttgc.rules.endurance.fatigue import Toll, adjustments, exert, tire
from tablee.games.ttgc.rules.endurance.fitness import unfit
from tablee.games.ttgc.rules.endurance.potions import INVIGORATED_ROUNDS
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.games.ttgc.rules.sheet_changes import tally, update
from tablee.locales import Message, msg

FULL_REST, LONG_REST, HOURS_A_DAY = 8, 12, 24
PER_DAY = 3
PAUSE_FLOOR, PAUSE_MINUTES = 3, 15
MINUTES_A_ROUND = 3
"""The potion de revigoration lasts 5 tours or 15 minutes."""
SOBER_AFTER = FULL_REST * 60
"""Minutes. The book leaves it open, so anyone may sober up sooner."""
HANGOVER = Amount(3, 10, 3)

Hours = Annotated[int, Field(ge=0, le=HOURS_A_DAY)]
Comfort = Annotated[int, Field(ge=0, le=3)]


class Relief(Term, prefix="ttgc.relief"):
    MEAL = "meal"
    PAUSE = "pause"
    REST = "rest"
    SOBER = "sober"


def sobers(hero: Hero, minutes: int, relief: Relief | None = None) -> bool:
    routine = hero.sheet.routine
    over = relief is Relief.SOBER or routine.minutes_drunk + minutes >= SOBER_AFTER
    return routine.drunk and over and hero.on(Addon.ENDURANCE)


def ask_hangover(play: Play, hero: Hero) -> int:
    """Asked before anything changes, so that closing the question leaves all as it was."""
    return play.ask_amount(GM, msg("ttgc.ask.hangover", name=hero.sheet.name), HANGOVER)


def sober_up(play: Play, hero: Hero, hangover: int) -> list[Toll]:
    if not (hangover and hero.sheet.routine.drunk):
        return []
    tally(play, hero.sheet, drunk=False, minutes_drunk=0)
    return [Toll(Relief.SOBER.label, 0, hangover)]


def let_pass(play: Play, hero: Hero, minutes: int) -> None:
    """Whatever was counted in rounds runs out, and what is counted in minutes runs on."""
    sheet = hero.sheet
    # Its contre-coup is over as soon as it begins, so no désavantage is rolled.
    leave_surge(play, hero, in_full=True)
    pass_rounds(play, sheet, FOR_GOOD)
    routine = sheet.routine
    if routine.invigorated:
        rounds, odd = divmod(routine.minutes_invigorated + minutes, MINUTES_A_ROUND)
        # Drunk in a fight, it also covered the round under way, which is worth no minutes.
        tally(play, sheet, invigorated=min(routine.invigorated, INVIGORATED_ROUNDS), minutes_invigorated=odd)
        wear_off(play, sheet, rounds)
    if routine.drunk:
        tally(play, sheet, minutes_drunk=routine.minutes_drunk + minutes)


def daze(play: Play, hero: Hero, minutes: int) -> None:
    """Count these minutes toward fainting, if FM was at 10 before them and still is."""
    if not (hero.on(Addon.ENDURANCE) and hero.sheet.fm == EXHAUSTED):
        return
    sheet = refreshed(play, hero).sheet
    if sheet.fm == EXHAUSTED:
        after = update(play, sheet, minutes_dazed=min(FAINTS_AFTER, sheet.minutes_dazed + minutes))
        if after.collapsed and not hero.sheet.collapsed and after.fp != EXHAUSTED:
            tell_about(play, after, Role.CHANGE, "ttgc.fatigue.faints")


def sleep(play: Play, hero: Hero, hours: int, comfort: int, tolls: list[Toll]) -> None:
    """Rest, as one event with the `tolls` of the same hours."""
    if hours >= FULL_REST:
        fed = not hero.sheet.routine.hungry_days
        recovered = (7 if fed else 3) + comfort
        fp, fm = adjustments(hero)
        why = msg("ttgc.fatigue.full_rest" if fed else "ttgc.fatigue.unfed_rest", comfort=-comfort, fp=fp, fm=fm)
        tolls = [*tolls, Toll(why, fp - recovered, fm - recovered)]
        tally(play, hero.sheet, pv_lost=0, pm_spent=0, sleepless_days=0)
    elif hours >= 2:
        tolls = [*tolls, Toll(msg("ttgc.fatigue.short_rest", hours=hours), -(hours // 2), -(hours // 2))]
    exert(play, hero, tolls, thaw=hours >= LONG_REST)


def obstacle(hero: Hero, relief: Relief, hours: int) -> Message | None:
    sheet, routine = hero.sheet, hero.sheet.routine
    if {Relief.MEAL: routine.meals, Relief.PAUSE: routine.pauses}.get(relief, 0) >= PER_DAY:
        return msg("ttgc.refused.three_a_day", relief=relief.label)
    if relief is Relief.REST and routine.hours_rested + hours > HOURS_A_DAY:
        return msg("ttgc.refused.rested_all_day", name=sheet.name, hours=routine.hours_rested)
    if relief is Relief.MEAL or (relief is Relief.PAUSE and hero.unconscious):
        return unfit(hero)
    return None


def relieve(play: Play, hero: Hero, relief: Relief | None, hours: int, comfort: int, hangover: int) -> None:
    sheet, routine = hero.sheet, hero.sheet.routine
    tolls = sober_up(play, hero, hangover)
    if relief is Relief.REST:
        tally(play, sheet, hours_rested=routine.hours_rested + hours, slept=routine.slept or hours >= FULL_REST)
        sleep(play, hero, hours, comfort, tolls)
        return
    if relief is Relief.MEAL:
        tally(play, sheet, meals=routine.meals + 1, hungry_days=0)
        tire(play, hero, relief.label, -1, -1)
    elif relief is Relief.PAUSE:
        tally(play, sheet, pauses=routine.pauses + 1)
        tire(play, hero, relief.label, -(sheet.fp > PAUSE_FLOOR), -(sheet.fm > PAUSE_FLOOR))
    if tolls:
        exert(play, hero, tolls)


class Recover(Deed):
    """A pause or a rest takes this character's time alone: only the GM moves the table's clock."""

    action = "ttgc.rest"

    relief: Relief
    hours: Hours = FULL_REST
    comfort: Comfort = 0

    @property
    def _minutes(self) -> int:
        return {Relief.PAUSE: PAUSE_MINUTES, Relief.REST: self.hours * 60}.get(self.relief, 0)

    def _checked(self, play: Play) -> Hero:
        hero = hero_of(play, self.character)
        require(play, hero.rules, Addon.ENDURANCE)
        if reason := obstacle(hero, self.relief, self.hours):
            play.forbid(reason)
        if self.relief is Relief.SOBER:
            if not hero.sheet.routine.drunk:
                play.forbid(msg("ttgc.refused.sober", name=hero.sheet.name))
        elif (fight := fight_of(play)) and any(each.character == hero.sheet.id for each in fight.fighters):
            play.forbid(msg("ttgc.refused.in_fight"))
        return hero

    def awaits(self, other: Action) -> bool:
        if isinstance(other, Combat):
            return other.holds_up(self.character)
        return isinstance(other, Recover) and other.character == self.character

    def run(self, play: Play) -> None:
        hero, minutes = self._checked(play), self._minutes
        tell_about(play, hero.sheet, Role.TITLE, "ttgc.rest.title", relief=self.relief.label)
        hangover = ask_hangover(play, hero) if sobers(hero, minutes, self.relief) else 0
        if minutes:
            let_pass(play, refreshed(play, hero), minutes)
        hero = refreshed(play, hero)
        if hero.on(Addon.ENDURANCE):
            relieve(play, hero, self.relief, self.hours, self.comfort, hangover)
            daze(play, hero, minutes)
