"""Parade and esquive ("Mode de combat")."""

from collections.abc import Callable
from typing import NamedTuple

from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Option, Play, Question, Topic
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.states import Cause, Opening, Posture
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.combat.harm import grant
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.rolls.checks import Trial, check
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.locales import msg

DEFEND = Topic("ttgc.topic.defend")
DEFENDS_WITH = {Scope.PARADE: Stat.FORCE, Scope.ESQUIVE: Stat.AGILITE}

Defending = Callable[[Play, Hero, str, Technique, Result], bool]


class Guard(NamedTuple):
    """A way to defend, with the situation that it draws on, if any."""

    way: Scope
    situation: str = ""

    @property
    def option(self) -> "Option[Guard | None]":
        label = msg(f"ttgc.defence.{self.way}")
        if self.situation:
            label = msg("ttgc.defence.with", way=label, situation=self.situation)
        return Option(f"{self.way} {self.situation}".strip(), label, self)


def _guards(hero: Hero, way: Scope) -> list[Guard]:
    fitting = (each.label for each in hero.of(Scope.SITUATION) if each.stat in (None, DEFENDS_WITH[way]))
    return [Guard(way), *(Guard(way, name) for name in dict.fromkeys(fitting) if isinstance(name, str))]


def _attempt(play: Play, hero: Hero, guard: Guard) -> Result:
    situations = (guard.situation,) if guard.situation else ()
    return check(play, hero, Trial((DEFENDS_WITH[guard.way],), scope=guard.way, situations=situations, passive=True))


def defend(play: Play, hero: Hero, attacker: str, technique: Technique, attack: Result) -> bool:
    """Whether the attack is stopped. A defence must be at least as critical as the attack."""
    sheet = hero.sheet
    if hero.helpless or hero.stance is Point.DARK or (not hero.stance and sheet.posture is Posture.OFFENSIVE):
        confide(play, sheet, Role.DETAIL, "ttgc.defence.none", why=hero.helpless or hero.posture_label)
        return False
    barred = {Scope.PARADE: technique.unparryable, Scope.ESQUIVE: technique.undodgeable}
    ways = [way for way in DEFENDS_WITH if not barred[way]]
    automatic = hero.stance is Point.LIGHT and len(ways) == 2 and attack is not Result.SUPER_CRITICAL_SUCCESS
    if automatic and throw(play, sheet, msg("ttgc.defence.automatic"), 10)[0] <= 7:
        tell_about(play, sheet, Role.CHANGE, "ttgc.defence.illuminated")
        return True
    if not ways:
        confide(play, sheet, Role.DETAIL, "ttgc.defence.none", why=msg("ttgc.defence.unstoppable"))
        return False
    best = Guard(max(ways, key=lambda way: hero.score(DEFENDS_WITH[way]) + hero.sum_of(way)))
    options: list[Option[Guard | None]] = [Option("none", msg("ttgc.defence.take"), None)]
    options += (guard.option for way in ways for guard in _guards(hero, way))
    question = Question(
        msg("ttgc.ask.defend", name=sheet.name, needed=msg(f"ttgc.needed.{attack}")),
        tuple(options),
        best,
        DEFEND,
        best,
        lambda trial, guard: guard is not None and _attempt(trial, hero, guard).tier >= attack.tier,
    )
    guard = play.ask(sheet.owner, question)
    if guard is None:
        return False
    label = msg(f"ttgc.defence.{guard.way}")
    confide(play, sheet, Role.DETAIL, "ttgc.defence.tries", way=label)
    result = _attempt(play, hero, guard)
    stopped = result.tier >= attack.tier
    if stopped:
        key = "ttgc.defence.holds"
    elif result.succeeded:
        key = "ttgc.defence.too_weak"
    else:
        key = "ttgc.defence.fails"
    tell_about(play, sheet, Role.CHANGE, key, way=label, result=result.label)
    if stopped and result is not Result.SUCCESS:
        cause = Cause.RIPOSTE if guard.way is Scope.PARADE else Cause.COUNTER
        grant(play, sheet, Opening(cause=cause, against=attacker))
    return stopped


def _without_trace(play: Play, hero: Hero, attacker: str, technique: Technique, attack: Result) -> bool:
    stopped = defend(play, hero, attacker, technique, attack)
    play.change(hero.sheet, lambda _: hero.sheet)
    return stopped


def defend_for_odds(play: Play, hero: Hero, attacker: str, technique: Technique, attack: Result) -> bool:
    """A defender's karma and riposte bear on no other defence. Left out, the runs add up instead of multiplying."""
    return play.stage(_without_trace, hero, attacker, technique, attack)
