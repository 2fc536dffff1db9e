"""Levels ("Expérience et niveaux")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Outcome
from tablee.engine.documents import GM
from tablee.engine.model import Term
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Amount, Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.draft import Moves
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.skills import points_for_level
from tablee.games.ttgc.rules.character.stats import Stat, StatList, bad_moves, stat_cap
from tablee.games.ttgc.rules.combat.surges import FINAL_SKILL_LEVEL
from tablee.games.ttgc.rules.deeds import Deed, RolledDeed
from tablee.games.ttgc.rules.genetics.genes import dna_for_level
from tablee.games.ttgc.rules.prompts import choose, throw
from tablee.games.ttgc.rules.rolls.checks import Trial, check, known_stats
from tablee.games.ttgc.rules.sheet_changes import shift, tell_change
from tablee.locales import Message, msg

POINTS_AT_5 = 3
MOVED_AT_5 = 10


class Pool(Term, prefix="ttgc.pool"):
    PV = "pv"
    PM = "pm"


class GrantLevel(Deed):
    """The level's choices and dice then wait for the player."""

    action = "ttgc.level"
    gm_only = True

    level: Annotated[int, Field(ge=2, le=100)]

    def awaits(self, other: Action) -> bool:
        return isinstance(other, GrantLevel) and other.character == self.character

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet, level = hero.sheet, self.level
        if level != sheet.level + 1:
            raise Conflict("ttgc.refused.level", name=sheet.name, level=sheet.level)
        tell_about(play, sheet, Role.TITLE, "ttgc.level.reached", level=level)
        if level == FINAL_SKILL_LEVEL:
            # Asked first, so that closing the question grants nothing.
            light = play.ask_amount(GM, msg("ttgc.ask.light_points", name=sheet.name), Amount(0, POINTS_AT_5, 1))
            shift(play, sheet, "light", light, high=100)
            shift(play, sheet, "dark", POINTS_AT_5 - light, high=100)
        elif hero.rules.v3 or level > FINAL_SKILL_LEVEL:
            confide(play, sheet, Role.REMINDER, "ttgc.reminder.level")
        owed = () if hero.rules.v3 or level in sheet.owed_levels else (level,)
        play.change(sheet, lambda now: now.edited(level=level, owed_levels=now.owed_levels + owed, newborn=False))


def _raise_stat(play: Play, sheet: Character, stat: Stat, sides: int, level: int) -> None:
    (gain,) = throw(play, sheet, stat.label, sides)
    cap = stat_cap(level)

    def edit(now: Character) -> Character:
        score = now.stats.of(stat)
        return now.edited(stats=now.stats.edited(**{stat.value: max(score, min(cap, score + gain))}))

    before, after = play.change(sheet, edit)
    tell_change(play, before, after, stat)
    if before.stats.of(stat) + gain > cap:
        confide(play, sheet, Role.REMINDER, "ttgc.level.capped", stat=stat.label, cap=cap)


def _choose_pool(play: Play, sheet: Character, sides: int, count: int) -> Pool:
    return choose(play, sheet.owner, msg("ttgc.ask.pool", count=count, sides=sides), Pool)


def _raise_pool(play: Play, sheet: Character, pool: Pool, sides: int, count: int) -> None:
    gain = sum(throw(play, sheet, pool.label, sides, count))
    shift(play, sheet, f"max_{pool}", gain)
    shift(play, sheet, pool, gain)


def _weakest(play: Play, hero: Hero) -> Stat:
    scores = {stat: hero.sheet.stats.of(stat) for stat in hero.stats}
    weakest = [stat for stat, score in scores.items() if score == min(scores.values())]
    return choose(play, hero.sheet.owner, msg("ttgc.ask.weakest"), weakest)


class Advance(RolledDeed):
    """Take a level's gains. Level 2 names one or two `stats`; level 5 may give `moves`."""

    action = "ttgc.advance"

    level: Annotated[int, Field(ge=2, le=100)]
    stats: StatList = ()
    moves: Moves = Moves()

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Advance) and other.character == self.character

    def must_finish(self, state: State, question: Message) -> bool:
        return self.level not in find(state, Character, self.character).owed_levels

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        """The rule's own steps, less the dice that cannot bear on the Chance test and would multiply the runs."""

        def luck(play: Play) -> Outcome:
            hero = self._checked(play)
            if sides := self._raised(play, hero).get(Stat.CHANCE):
                _raise_stat(play, hero.sheet, Stat.CHANCE, sides, self.level)
            self._move_points(play, hero.sheet)
            return check(play, refreshed(play, hero), Trial((Stat.CHANCE,))).outcome

        return odds_of(luck, state, seat=seat, force=self.force)

    def _checked(self, play: Play) -> Hero:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        if sheet.owed_levels[:1] != (self.level,):
            raise Conflict("ttgc.refused.level_taken")
        known_stats(play, hero, (Stat.CHANCE,))
        if self.level == 2 and not 1 <= len(set(self.stats)) == len(self.stats) <= 2:
            raise BadInput("ttgc.refused.one_or_two")
        if self.level == 5:
            for fault in bad_moves(sheet.stats, self.moves.applied(sheet.stats), MOVED_AT_5, self.level):
                play.forbid(fault)
        return hero

    def _raised(self, play: Play, hero: Hero) -> dict[Stat, int]:
        """The die that each stat gains."""
        if self.level == 2:
            return dict.fromkeys(self.stats, 20 // len(self.stats))
        return {_weakest(play, hero): 10} if self.level == 3 else {}

    def _move_points(self, play: Play, sheet: Character) -> None:
        if self.level == 5:
            before, after = play.change(sheet, lambda now: now.edited(stats=self.moves.applied(now.stats)))
            for stat in Stat:
                tell_change(play, before, after, stat)

    def run(self, play: Play) -> Outcome:
        hero = self._checked(play)
        sheet = hero.sheet
        tell_about(play, sheet, Role.TITLE, "ttgc.level.title", level=self.level)
        # The choices come first: until they are made, closing the question leaves the level to be taken.
        raised = self._raised(play, hero)
        pool = _choose_pool(play, sheet, 100, 1) if self.level == 4 else None
        play.change(sheet, lambda now: now.edited(owed_levels=now.owed_levels[1:]))
        for stat, sides in raised.items():
            _raise_stat(play, sheet, stat, sides, self.level)
        if pool:
            _raise_pool(play, sheet, pool, 100, 1)
        self._move_points(play, sheet)
        dna_for_level(play, hero, self.level)
        points_for_level(play, hero, self.level)
        confide(play, sheet, Role.DETAIL, "ttgc.level.luck")
        result = check(play, refreshed(play, hero), Trial((Stat.CHANCE,)))
        if result.succeeded:
            _raise_pool(play, sheet, _choose_pool(play, sheet, 20, 2), 20, 2)
        return result.outcome
