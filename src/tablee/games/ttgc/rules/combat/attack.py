"""Using an attack or a skill: what it costs, and its test."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tablee.engine.actions import Outcome, Rolling
from tablee.engine.maps.looking import look_around
from tablee.engine.maps.tokens import token_of
from tablee.engine.model import Line
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.errors import BadInput, NotFound
from tablee.games.ttgc.rules.character.elements import Elements
from tablee.games.ttgc.rules.character.hero import Hero, Weariness, hero_of, refreshed
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Cause, Countdown, Omen, Opening
from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT, Shift, Stat, StatList
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Formula, Sort, Technique
from tablee.games.ttgc.rules.combat.defence import Defending, defend, defend_for_odds
from tablee.games.ttgc.rules.combat.fight import (
    Fighter,
    Intent,
    aware_of,
    edit_fighter,
    fight_for,
    in_a_round,
    sheets_named,
    spend_action,
)
from tablee.games.ttgc.rules.combat.harm import Targets, grant, lose_pv, spend_pm
from tablee.games.ttgc.rules.combat.impact import Clash, in_the_area, land
from tablee.games.ttgc.rules.combat.places import require_reach
from tablee.games.ttgc.rules.combat.surges import FINAL_SKILL_LEVEL, leave_surge, roll_disadvantage
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.endurance.fitness import Effort, efforts_for
from tablee.games.ttgc.rules.rolls.checks import Situations, Trial, check, known_stats, use_omens
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.rolls.karma import shift_karma
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.games.ttgc.rules.stand_ins import stand_in
from tablee.games.ttgc.rules.unseen import shared_by
from tablee.locales import Message, msg

PLAIN_ATTACK = Technique(name="—", stats=(Stat.FORCE,), reach=1)
"""What anyone can do with no attack on their sheet."""


def technique_of(hero: Hero, intent: Intent) -> Technique:
    chosen = {
        "stats": intent.stats,
        "amount": intent.amount,
        "elements": intent.elements[:2],
        "punchline": intent.punchline,
        "unparryable": Omen.UNPARRYABLE in hero.sheet.omens,
    }
    technique = hero.technique(intent.technique) if intent.technique else PLAIN_ATTACK
    if changes := {name: value for name, value in chosen.items() if value}:
        technique = technique.edited(**changes)
    return technique if intent.technique or technique.stats == PLAIN_ATTACK.stats else technique.edited(reach=None)


def _cast_of(sheet: Character, technique: Technique) -> Countdown | None:
    return sheet.casting if sheet.casting and sheet.casting.is_for(technique) else None


def costs(hero: Hero, technique: Technique) -> tuple[int, int]:
    """PM and PV. A cast already begun is paid for."""
    omens = hero.sheet.omens + hero.lasting_omens
    if _cast_of(hero.sheet, technique) or Omen.FREE in omens:
        return 0, 0
    factor = 2 if Omen.COSTLY in omens else 1
    return technique.pm_cost * factor, technique.pv_cost * factor


def obstacles(hero: Hero, technique: Technique) -> Iterator[Message]:
    sheet, (pm, _) = hero.sheet, costs(hero, technique)
    casting, spoken = _cast_of(sheet, technique), technique.sort is Sort.FINAL and not hero.rules.v3
    if technique.sort is Sort.FINAL:
        if sheet.level < FINAL_SKILL_LEVEL:
            yield msg("ttgc.refused.final_level")
        elif not sheet.surge:
            yield msg("ttgc.refused.final_posture")
    if casting and casting.rounds:
        yield msg("ttgc.refused.casting", skill=technique.name, rounds=casting.rounds)
    for cooldown in sheet.cooldowns:
        if cooldown.is_for(technique):
            yield msg("ttgc.refused.cooldown", skill=technique.name, rounds=cooldown.rounds)
    if pm > sheet.pm:
        yield msg("ttgc.refused.pm", cost=pm, pm=sheet.pm)
    if not (hero.rules.v3 or casting) and abs(sheet.karma + technique.karma_shift) > KARMA_LIMIT:
        yield msg("ttgc.refused.karma", karma=sheet.karma + technique.karma_shift)
    if technique.magic and hero.mind is Weariness.EXHAUSTED:
        yield msg("ttgc.refused.no_magic", name=sheet.name)
    elif technique.magic and technique.cast and not casting and hero.mind is Weariness.EXTREME:
        yield msg("ttgc.refused.no_channelling", name=sheet.name)
    elif (spoken or Effort.MIND in efforts_for(technique.stats)) and hero.mind is Weariness.EXHAUSTED:
        yield msg("ttgc.refused.mind_exhausted", name=sheet.name)
    if spoken and not technique.punchline:
        yield msg("ttgc.refused.punchline_needed")


def _check_targets(play: Play, hero: Hero, technique: Technique, targets: tuple[str, ...]) -> None:
    for target in targets:
        if not (aimed_at := play.get(Character, target)).listed:
            raise BadInput("table.ask.not_on_stage", name=aimed_at.name)
        if technique.reach is not None or technique.hostile:
            require_reach(play, hero, target, technique.reach)
    if technique.hostile and hero.sheet.provoked_by not in ("", *targets):
        for other in sheets_named(play, [hero.sheet.provoked_by]):
            if not other.unconscious and aware_of(hero.sheet, other):
                play.forbid(msg("ttgc.refused.provoked", name=hero.sheet.name, by=other.name))


def _pay(play: Play, hero: Hero, technique: Technique) -> None:
    pm, pv = costs(hero, technique)
    if pm:
        spend_pm(play, hero, pm)
    if pv:
        lose_pv(play, hero, pv)
    if technique.karma_shift and not _cast_of(hero.sheet, technique):
        shift_karma(play, hero, technique.karma_shift)


def _trial(technique: Technique, intent: Intent) -> Trial:
    scope = Scope.ATTACK if technique.hostile else Scope.TESTS
    stats, final = tuple(dict.fromkeys(technique.stats)), technique.sort is Sort.FINAL
    return Trial(stats, None, intent.modifier, scope, intent.situations, final_skill=final)


def _test(play: Play, hero: Hero, technique: Technique, intent: Intent) -> Result:
    if not technique.stats:
        use_omens(play, hero)
        return Result.SUCCESS
    return check(play, hero, _trial(technique, intent))


def _end_final_skill(play: Play, hero: Hero) -> bool:
    """Using it ends the posture, whatever came of it. Gives whether a désavantage is due."""
    sheet = hero.sheet
    if hero.rules.v3 and sheet.surge:
        grant(play, sheet, Opening(cause=Cause.AFTER_LIGHT if sheet.surge.point is Point.LIGHT else Cause.AFTER_DARK))
    return leave_surge(play, hero, in_full=False, mid_round=in_a_round(play, sheet))


def _after_final_skill(play: Play, hero: Hero, result: Result) -> None:
    sheet = hero.sheet
    if result.succeeded and Omen.FINAL_BOON in hero.lasting_omens:
        confide(play, sheet, Role.REMINDER, "ttgc.reminder.omen", omen=Omen.FINAL_BOON.label)
    if hero.rules.v3 and result is Result.FAILURE:
        confide(play, sheet, Role.REMINDER, "ttgc.reminder.partial")
    if _end_final_skill(play, hero):
        roll_disadvantage(play, sheet)


def break_off(play: Play, hero: Hero, intent: Intent) -> None:
    """An action closed midway stays paid for, so a Final Skill is not there to be used again."""
    # The skill may have been erased meanwhile.
    with suppress(NotFound):
        if technique_of(hero, intent).sort is Sort.FINAL:
            _end_final_skill(play, hero)


def _step_out(play: Play, sheet: Character) -> Character:
    """Whoever lay in wait is revealed, to those whom the fog lets see them."""
    token = token_of(play, sheet.id)
    if not (sheet.hidden or (token and token.hidden)):
        return sheet
    sheet = update(play, sheet, hidden=False)
    if token and token.hidden:
        play.change(token, lambda now: now.edited(hidden=False))
        look_around(play)
        sheet = play.get(Character, sheet.id)
    tell_about(play, sheet, Role.CHANGE, "ttgc.attack.steps_out")
    return sheet


def _name_the_targets(play: Play, sheet: Character, technique: Technique, intent: Intent) -> None:
    aimed_at = [play.get(Character, id) for id in intent.targets]
    names = tuple(other.name for other in aimed_at if not other.veiled)
    if intent.technique:
        key = "ttgc.attack.title" if names else "ttgc.attack.title_alone"
    else:
        key = "ttgc.attack.plain" if names else "ttgc.attack.plain_alone"
    tell_about(play, sheet, Role.TITLE, key, skill=technique.name, targets=names)
    for other in (each for each in aimed_at if each.veiled):
        tell(play, Role.CHANGE, "ttgc.attack.aims_at", name=other.name, to=shared_by(sheet.witnesses, other.witnesses))
    if sheet.veiled and names and technique.hostile:
        tell(play, Role.TITLE, "ttgc.attack.from_the_dark", targets=names)


def _announce(play: Play, sheet: Character, technique: Technique, intent: Intent) -> None:
    if technique.hostile:
        sheet = _step_out(play, sheet)
    _name_the_targets(play, sheet, technique, intent)
    if sheet.casting and not _cast_of(sheet, technique):
        confide(play, sheet, Role.CHANGE, "ttgc.skill.abandoned", skill=sheet.casting.name)
    if technique.punchline:
        tell_about(play, sheet, Role.CHANGE, "ttgc.skill.punchline", words=technique.punchline)
    if technique.conditions:
        confide(play, sheet, Role.REMINDER, "ttgc.reminder.conditions", conditions=technique.conditions)


def _release(
    play: Play, hero: Hero, intent: Intent, cause: Cause | None, clash: Clash, defending: Defending
) -> Outcome:
    """The test and what follows it, on the sheet as paying has left it."""
    technique = technique_of(hero, intent)
    cooldowns = tuple(each for each in hero.sheet.cooldowns if not each.is_for(technique))
    if technique.cooldown and fight_for(play, hero.sheet):
        cooldowns += (Countdown(id=technique.key, name=technique.name, rounds=technique.cooldown + 1),)
    hero = replace(hero, sheet=update(play, hero.sheet, casting=None, cooldowns=cooldowns))
    result = _test(play, hero, technique, intent)
    outcome = (
        land(play, hero, technique, intent, result, cause, clash, defending) if result.succeeded else result.outcome
    )
    play.conclude(outcome)
    if technique.sort is Sort.FINAL:
        _after_final_skill(play, refreshed(play, hero), result)
    return outcome


def perform(play: Play, hero: Hero, intent: Intent, cause: Cause | None, clash: Clash) -> Outcome | None:
    """All that follows the checks. None when the skill has only begun to be cast."""
    sheet, technique = hero.sheet, technique_of(hero, intent)
    _announce(play, sheet, technique, intent)
    _pay(play, hero, technique)
    if technique.cast and fight_for(play, sheet) and not _cast_of(sheet, technique):
        update(play, sheet, casting=Countdown(id=technique.key, name=technique.name, rounds=technique.cast))
        confide(play, sheet, Role.CHANGE, "ttgc.skill.casting", skill=technique.name, rounds=technique.cast)
        return None
    return _release(play, hero, intent, cause, clash, defend)


def _rivals(play: Play, sheet: Character, opening: Opening | None) -> tuple[str, ...]:
    """Those who act at the same moment, itself included. An extra action is outside the order."""
    fight = fight_for(play, sheet)
    together = fight and fight.simultaneous and fight.playing(sheet.id) and not opening
    return tuple(slot.character for slot in fight.now) if fight and together else ()


def _seal(play: Play, sheet: Character, intent: Intent) -> None:
    token = token_of(play, sheet.id)

    def edit(now: Fighter) -> Fighter:
        return now.edited(intent=intent, aimed_from=token.square if token and not now.heading else None)

    edit_fighter(play, sheet.id, edit)
    tell_about(play, sheet, Role.TITLE, "ttgc.sealed.title")


class Use(CombatDeed, Rolling):
    """Attack, or use a skill. With no `technique`, a plain attack.

    `stats`, `amount`, `elements` and `punchline` replace its own.
    """

    action = "ttgc.use"

    technique: Line = ""
    targets: Targets = ()
    stats: StatList = ()
    modifier: Shift = 0
    situations: Situations = ()
    amount: Formula = ""
    elements: Elements = ()
    punchline: Line = ""

    @property
    def _intent(self) -> Intent:
        fields = {name: value for name, value in self if name in Intent.model_fields}
        return Intent.model_validate(fields | {"targets": tuple(dict.fromkeys(self.targets))})

    def holds_up(self, character: str) -> bool:
        return character == self.character or character in self.targets

    def caught(self, play: Play) -> tuple[str, ...]:
        hero = hero_of(play, self.character)
        return in_the_area(play, hero, technique_of(hero, self._intent), self.targets or (self.character,))

    def on_close(self, play: Play) -> None:
        break_off(play, hero_of(play, self.character), self._intent)

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        """The rule's own steps, less its waits: a button shows them before one's turn, a cast or an unsealing.

        Only a target that the seat may read defends itself.
        """
        intent = self._intent

        def at_once(play: Play) -> Outcome:
            stand_in(play, state, intent.targets)
            hero = hero_of(play, self.character)
            technique = technique_of(hero, intent)
            opening = spend_action(play, hero, intent.targets, technique)
            _pay(play, hero, technique)
            return _release(play, hero, intent, None, Clash(_rivals(play, hero.sheet, opening)), defend_for_odds)

        return odds_of(at_once, state, seat=seat, force=True)

    def run(self, play: Play) -> Outcome | None:
        hero, intent = hero_of(play, self.character), self._intent
        sheet, technique = hero.sheet, technique_of(hero, intent)
        if technique.sort is Sort.PASSIVE:
            raise BadInput("ttgc.refused.passive", skill=technique.name)
        if technique.hostile and not intent.targets:
            raise BadInput("ttgc.refused.no_target")
        known_stats(play, hero, technique.stats)
        for obstacle in obstacles(hero, technique):
            play.forbid(obstacle)
        opening = spend_action(play, hero, intent.targets, technique)
        _check_targets(play, hero, technique, intent.targets)
        if _rivals(play, sheet, opening):
            _seal(play, sheet, intent.edited(technique=technique.key) if intent.technique else intent)
            return None
        return perform(play, hero, intent, opening.cause if opening else None, Clash())
