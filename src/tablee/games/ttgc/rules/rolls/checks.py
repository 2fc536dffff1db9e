"""A character's test: its target, then all that bears on the die ("Statistiques de base")."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod
from typing import Annotated, Self

from pydantic import Field, model_validator

from tablee.engine.actions import Actor, Concealable, Outcome
from tablee.engine.model import Line
from tablee.engine.narration import confide, give_verdict, tell_about
from tablee.engine.notes import Note, Part, Role, Spot, total
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Option, Play, Question, State
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.hero import Hero, hero_in, hero_of, refreshed
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import OMEN_VALUES, Forced, Omen
from tablee.games.ttgc.rules.character.stats import Shift, Stat, StatList, karma_as_felt
from tablee.games.ttgc.rules.endurance.fitness import efforts_for, require_fit, unfit
from tablee.games.ttgc.rules.rolls.d100 import FORCES, KARMA_SHIFT, Attempt, Result, roll_result, say_result
from tablee.games.ttgc.rules.rolls.karma import shift_karma
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import msg

AURA_PENALTIES = {2: 0, 3: -10, 4: -20}
AURA_REROLL, AURA_PARALYSIS = 5, 6

Situations = Annotated[tuple[Line, ...], Field(max_length=30)]


@dataclass(frozen=True)
class Trial:
    """What is tested."""

    stats: tuple[Stat, ...] = ()
    target: int | None = None
    modifier: int = 0
    scope: Scope = Scope.TESTS
    situations: tuple[str, ...] = ()
    passive: bool = False
    """A defence or a jet passif: it does not head the card, and leaves the next action's omens alone."""
    stripped: bool = False
    final_skill: bool = False


def _modifiers(hero: Hero, trial: Trial, stat: Stat | None) -> list[Part]:
    """Those on one stat or, with None, those on the whole test."""
    parts = [
        Part(effect.label, effect.value)
        for effect in hero.effects
        if effect.stat is stat
        and (
            effect.scope in (Scope.TESTS, trial.scope)
            or (effect.scope is Scope.SITUATION and effect.label in trial.situations)
        )
    ]
    if stat:
        state = hero.weariness_on(stat)
        parts.append(Part(state.label, -hero.strain(state).tests))
    else:
        omens = hero.lasting_omens + (() if trial.passive else hero.sheet.omens)
        parts += (Part(omen.label, OMEN_VALUES.get(omen, 0)) for omen in omens)
        parts += (Part(msg("ttgc.addon.aura"), AURA_PENALTIES.get(face, 0)) for face in hero.sheet.hexes)
        parts.append(Part(msg("ttgc.field.modifier"), trial.modifier))
    return [part for part in parts if part.value < 0 or (part.value and not trial.stripped)]


def _target(hero: Hero, trial: Trial) -> tuple[int, list[Note]]:
    """The mean of the stats, each with its own modifiers, rounded down; then the general ones."""
    sheet, working = hero.sheet, []
    scores = [(Part(stat.label, sheet.stats.of(stat)), *_modifiers(hero, trial, stat)) for stat in trial.stats]
    if trial.target is not None:
        start: tuple[Part, ...] = (Part(msg("ttgc.field.target"), trial.target),)
    elif len(scores) == 1:
        start = scores[0]
    else:
        mean = sum(map(total, scores)) // len(scores)
        parts = tuple(part for score in scores for part in score)
        working.append(Note(msg("ttgc.mean", count=len(scores), mean=mean), audience=sheet.audience, parts=parts))
        start = (Part(msg("ttgc.mean_part"), mean),)
    parts = (*start, *_modifiers(hero, trial, None))
    target = total(parts)
    needed = Note(msg("ttgc.target", target=target), audience=sheet.audience, parts=parts, spot=Spot.TARGET)
    return target, [*working, needed]


def _attempt(hero: Hero, trial: Trial, target: int) -> Attempt:
    sheet = hero.sheet

    def widening(scope: Scope) -> int:
        values = (effect.value for effect in hero.of(scope) if effect.stat in (None, *trial.stats))
        return sum(value for value in values if not trial.stripped or (value > 0) == (scope is Scope.FUMBLE))

    strained = max((hero.strain(hero.weariness_on(stat)).fumble for stat in trial.stats), default=0)
    return Attempt(
        target,
        sheet.karma,
        hero.rules,
        sheet.forced if hero.rules.v3 else None,
        sheet.owner,
        sheet.audience,
        msg(f"ttgc.defence.{trial.scope}") if trial.scope in (Scope.PARADE, Scope.ESQUIVE) else None,
        wider_low=widening(Scope.CRITICAL),
        wider_high=widening(Scope.FUMBLE) + strained,
        no_fumble=trial.final_skill and not hero.rules.v3,
    )


def foresee(hero: Hero, trial: Trial) -> tuple[Attempt, tuple[Part, ...]]:
    """What a test would face just now, and the sum that makes its target."""
    trial = replace(trial, stripped=trial.stripped or aura_strips(hero.sheet))
    target, working = _target(hero, trial)
    return _attempt(hero, trial, target), working[-1].parts


def _roll(play: Play, hero: Hero, trial: Trial) -> Result:
    target, working = _target(hero, trial)
    for note in working:
        play.say(note)
    return play.stage(roll_result, _attempt(hero, trial, target))


def _takes_reroll(play: Play, hero: Hero, result: Result) -> bool:
    """It costs nothing, so odds count on it."""
    # Not the result's own key, which the recap would count as one more roll.
    give_verdict(play, msg("ttgc.plain", text=result.label), result.tone, to=hero.sheet.witnesses)
    options = (Option("no", msg("ttgc.answer.no"), False), Option("yes", msg("ttgc.answer.yes"), True))
    return play.ask(hero.sheet.owner, Question(msg("ttgc.ask.reroll", result=result.label), options, True))


def _second_thoughts(play: Play, hero: Hero, trial: Trial, result: Result) -> Result:
    """The aura and the doubles that reopen a result. A forced échec beats the doubles."""
    sheet = hero.sheet
    if AURA_REROLL in sheet.hexes and result is Result.SUCCESS:
        confide(play, sheet, Role.DETAIL, "ttgc.aura.reroll")
        result = _roll(play, hero, replace(trial, stripped=True))
    omens = () if trial.passive or sheet.forced is Forced.FAILURE else sheet.omens
    failed = result in (Result.FAILURE, Result.CRITICAL_FAILURE)
    if Omen.REROLL in omens and failed and _takes_reroll(play, hero, result):
        result = _roll(play, hero, trial)
    if Omen.SAFE in omens and result is Result.FAILURE:
        play.say(Note(Omen.SAFE.label, audience=sheet.audience))
        return Result.SUCCESS
    return result


def use_omens(play: Play, hero: Hero) -> None:
    if hero.sheet.omens or hero.sheet.tempted_luck:
        update(play, hero.sheet, omens=(), tempted_luck=False)
    for omen in hero.sheet.omens:
        if omen in (Omen.BOON, Omen.BANE):
            confide(play, hero.sheet, Role.REMINDER, "ttgc.reminder.omen", omen=omen.label)


def aura_lets_act(play: Play, hero: Hero) -> bool:
    """Spend the aura dice that wait on this roll. A 6 first asks for a jet d'esprit passif."""
    sheet = hero.sheet
    if sheet.hexes:
        update(play, sheet, hexes=())
    if AURA_PARALYSIS not in sheet.hexes:
        return True
    tell_about(play, sheet, Role.CHANGE, "ttgc.aura.resists")
    if check(play, refreshed(play, hero), Trial((Stat.ESPRIT,), passive=True, stripped=True)).succeeded:
        return True
    give_verdict(play, msg("ttgc.aura.paralysed"), Result.FAILURE.tone, to=sheet.witnesses)
    return False


def aura_strips(sheet: Character) -> bool:
    return any(face in AURA_PENALTIES for face in sheet.hexes)


def check(play: Play, hero: Hero, trial: Trial) -> Result:
    """A test, with what it does to karma and, in edition 3, to the next test."""
    sheet = hero.sheet
    if not trial.passive:
        use_omens(play, hero)
    if not aura_lets_act(play, hero):
        return Result.FAILURE
    if AURA_PARALYSIS in sheet.hexes:
        hero = replace(hero, sheet=sheet.edited(karma=refreshed(play, hero).sheet.karma))
    if aura_strips(sheet):
        confide(play, sheet, Role.DETAIL, "ttgc.aura.stripped")
        trial = replace(trial, stripped=True)
    result = _second_thoughts(play, hero, trial, _roll(play, hero, trial))
    say_result(play, result, Role.DETAIL if trial.passive else Role.VERDICT, sheet.witnesses)
    if result in KARMA_SHIFT:
        shift_karma(play, hero, KARMA_SHIFT[result] * prod(each.value for each in hero.of(Scope.KARMA_FACTOR)))
    following = FORCES.get(result) if hero.rules.v3 else None
    if hero.rules.v3 and (sheet.forced or following):
        update(play, sheet, forced=following)
    if following:
        confide(play, sheet, Role.CHANGE, "ttgc.next_test", forced=following.label)
    return result


@lru_cache(maxsize=1_024)
def _odds_of_one_throw(attempt: Attempt) -> Odds[Outcome | None]:
    return odds_of(lambda play: roll_result(play, attempt).outcome)


def known_stats(play: Play, hero: Hero, stats: tuple[Stat, ...]) -> tuple[Stat, ...]:
    for stat in stats:
        if stat not in hero.stats:
            key = "ttgc.not_in_edition" if hero.rules.v3 else "ttgc.refused.unconverted"
            play.forbid(msg(key, name=hero.sheet.name, stat=stat.label))
    return tuple(dict.fromkeys(stats))


class Check(Concealable):
    action = "ttgc.test"
    in_menu = False

    character: Actor
    stats: StatList = ()
    target: Annotated[int | None, Field(ge=-200, le=300)] = None
    modifier: Shift = 0
    situations: Situations = ()
    """Names of the talents and bonuses whose situation holds."""

    @model_validator(mode="after")
    def _one_kind_of_target(self) -> Self:
        if bool(self.stats) == (self.target is not None):
            raise BadInput("ttgc.stats_or_target")
        return self

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        stats = known_stats(play, hero, self.stats)
        require_fit(play, hero, *efforts_for(stats))
        key = "ttgc.test.title" if stats else "ttgc.test.title_set"
        tell_about(play, hero.sheet, Role.TITLE, key, stats=tuple(stat.label for stat in stats))
        return check(play, hero, self.trial(stats)).outcome

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        """A sheet shows a dozen of these, so a test that is a single throw is looked up. It equals the rule's."""
        hero, trial = hero_in(state, self.character), self.trial(tuple(dict.fromkeys(self.stats)))
        refused = unfit(hero, *efforts_for(self.stats)) or not set(self.stats) <= set(hero.stats)
        if refused or hero.sheet.hexes or hero.sheet.omens:
            return super().odds(state, seat)
        attempt = _attempt(hero, trial, _target(hero, trial)[0])
        return _odds_of_one_throw(replace(attempt, karma=karma_as_felt(attempt.karma)))

    def trial(self, stats: tuple[Stat, ...]) -> Trial:
        return Trial(stats, self.target, self.modifier, situations=self.situations)
