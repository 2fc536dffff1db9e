"""Postures, and Light and Dark points ("Mode de combat", "Light & Dark Points")."""

from collections.abc import Iterator

from tablee.engine.actions import Action, Outcome, Rolling
from tablee.engine.narration import confide, give_verdict, tell_about
from tablee.engine.notes import Role, Tone
from tablee.engine.play import Play, State
from tablee.games.ttgc.rules.character.hero import Hero, Weariness, hero_of, refreshed
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Backlash, Omen, Posture, Surge
from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.combat.fight import Slot, fight_for, fight_of
from tablee.games.ttgc.rules.combat.harm import halve_life
from tablee.games.ttgc.rules.combat.order import seat, strike_first
from tablee.games.ttgc.rules.combat.waiting import Combat, CombatDeed
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.rolls.checks import Check
from tablee.games.ttgc.rules.rolls.karma import set_karma
from tablee.games.ttgc.rules.rolls.luck import BAD_DIE, GOOD_DIE
from tablee.games.ttgc.rules.settings import Rules
from tablee.games.ttgc.rules.sheet_changes import shift, update
from tablee.locales import Message, msg

FINAL_SKILL_LEVEL = 5
LAST_TOUR = 3
AFTERMATH = 2
BACKLASH_FATIGUE = {Point.LIGHT: (10, 10), Point.DARK: (8, 0)}
ADVANTAGES = (Omen.NOTHING, Omen.FREE, Omen.FINAL_BOON, Omen.PLUS_10, Omen.PLUS_20, Omen.TWO_ACTIONS)
DISADVANTAGES = (Omen.NOTHING, Omen.COSTLY, Omen.BANE, Omen.MINUS_10, Omen.MINUS_20, Omen.LONGER)


def faces(rules: Rules, point: Point) -> tuple[Omen, ...]:
    """The d6 that a point brings: at once or, for Sépulcrale, with its contre-coup."""
    if rules.v3:
        return (*(GOOD_DIE if point is Point.LIGHT else BAD_DIE)[:5], Omen.NOTHING)
    return ADVANTAGES if point is Point.LIGHT else DISADVANTAGES


class ChangePosture(CombatDeed):
    action = "ttgc.posture"

    posture: Posture

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        require_fit(play, hero, Effort.BODY)
        if hero.stance:
            play.forbid(msg("ttgc.refused.in_stance", name=sheet.name, posture=hero.posture_label))
        fight = fight_for(play, sheet)
        if fight and not fight.free_slot(sheet.id):
            play.forbid(msg("ttgc.refused.posture_late"))
        update(play, sheet, posture=self.posture)
        tell_about(play, sheet, Role.TITLE, "ttgc.posture_taken", posture=self.posture.label)


def obstacles(hero: Hero, point: Point) -> Iterator[Message]:
    sheet = hero.sheet
    if not getattr(sheet, point):
        yield msg("ttgc.refused.no_point", name=sheet.name, point=point.label)
    if hero.stance:
        yield msg("ttgc.refused.in_stance", name=sheet.name, posture=hero.posture_label)
    if sheet.surge_cooldown:
        yield msg("ttgc.refused.point_cooldown", rounds=sheet.surge_cooldown)
    if hero.senseless:
        yield hero.senseless
    elif Weariness.EXHAUSTED in (hero.body, hero.mind):
        yield msg("ttgc.refused.exhausted", name=sheet.name)


class SpendPoint(CombatDeed, Rolling):
    action = "ttgc.point"

    point: Point

    def awaits(self, other: Action) -> bool:
        """A point interrupts no action, whoever's it is."""
        return isinstance(other, Combat) or (isinstance(other, Check) and other.character == self.character)

    def must_finish(self, state: State, question: Message) -> bool:
        return True

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        sheet, light = hero.sheet, self.point is Point.LIGHT
        for obstacle in obstacles(hero, self.point):
            play.forbid(obstacle)
        tell_about(play, sheet, Role.TITLE, "ttgc.surge.title", point=self.point.label)
        shift(play, sheet, self.point, -1)
        set_karma(play, sheet, KARMA_LIMIT if light else -KARMA_LIMIT)
        surge = Surge(point=self.point, karma_before=sheet.karma)
        omen = self._in_edition_3(play, hero, surge) if hero.rules.v3 else self._in_edition_4(play, hero, surge)
        return Outcome(omen.value, omen.label, list(Omen).index(omen))

    def _in_edition_3(self, play: Play, hero: Hero, surge: Surge) -> Omen:
        sheet, light = hero.sheet, self.point is Point.LIGHT
        posture = Posture.DEFENSIVE if light else Posture.OFFENSIVE
        unlocked = sheet.level >= FINAL_SKILL_LEVEL
        update(play, sheet, posture=posture, surge=surge if unlocked else None)
        tell_about(play, sheet, Role.CHANGE, "ttgc.posture_taken", posture=posture.label)
        (face,) = throw(play, sheet, msg("ttgc.luck_die.good" if light else "ttgc.luck_die.bad"), 6)
        omen = faces(hero.rules, self.point)[face - 1]
        if omen is not Omen.NOTHING:
            play.change(sheet, lambda now: now.edited(omens=(*now.omens, omen)))
        give_verdict(play, omen.label, to=sheet.witnesses)
        if unlocked:
            confide(play, sheet, Role.CHANGE, "ttgc.surge.unlocked")
        return omen

    def _in_edition_4(self, play: Play, hero: Hero, surge: Surge) -> Omen:
        sheet, omen = update(play, hero.sheet, surge=surge), Omen.NOTHING
        tire(play, hero, self.point.label, -6, -6)
        if self.point is Point.LIGHT:
            strike_first(play, hero)
            omen = ADVANTAGES[throw(play, sheet, msg("ttgc.surge.advantage"), 6)[0] - 1]
            update(play, sheet, surge=surge.edited(omen=omen))
            confide(play, sheet, Role.CHANGE, "ttgc.surge.omen", die=msg("ttgc.surge.advantage"), omen=omen.label)
            if omen is Omen.TWO_ACTIONS and sheet.actions == 1 and fight_for(play, sheet):
                seat(play, [refreshed(play, hero)])
        give_verdict(play, msg(f"ttgc.stance.{self.point}"), Tone.GOOD, to=sheet.witnesses)
        return omen


def _drop_second_action(play: Play, sheet: Character) -> None:
    def unplayed(slot: Slot) -> bool:
        return slot.character == sheet.id and slot.number >= sheet.actions and not (slot.spent or slot.done)

    fight = fight_of(play)
    if fight and any(map(unplayed, fight.slots)):
        play.change(fight, lambda now: now.edited(slots=tuple(slot for slot in now.slots if not unplayed(slot))))


def leave_surge(play: Play, hero: Hero, *, in_full: bool, mid_round: bool = False) -> bool:
    """All of a posture's end that needs no die, and whether a désavantage is due.

    The aftermath covers the next two rounds and, `mid_round`, the rest of this one.
    """
    sheet = refreshed(play, hero).sheet
    surge = sheet.surge
    if surge is None:
        return False
    if hero.rules.v3:
        update(play, sheet, surge=None)
        return False
    rounds = AFTERMATH + mid_round
    update(play, sheet, surge=None, surge_cooldown=rounds, posture=sheet.default_posture)
    tell_about(play, sheet, Role.CHANGE, "ttgc.surge.ends", posture=msg(f"ttgc.stance.{surge.point}"))
    if surge.omen is Omen.TWO_ACTIONS:
        _drop_second_action(play, sheet)
    if hero.rules.restore_karma:
        set_karma(play, sheet, surge.karma_before)
    if surge.point is Point.DARK and not surge.revived:
        tell_about(play, sheet, Role.CHANGE, "ttgc.surge.apocalypse")
        halve_life(play, sheet)
    if not in_full and surge.tour < LAST_TOUR:
        return False
    tell_about(play, sheet, Role.CHANGE, f"ttgc.backlash.{surge.point}")
    update(play, sheet, backlash=Backlash(point=surge.point, rounds=rounds))
    tire(play, hero, msg("ttgc.backlash.name"), *BACKLASH_FATIGUE[surge.point])
    return surge.point is Point.DARK


def roll_disadvantage(play: Play, sheet: Character) -> None:
    omen = DISADVANTAGES[throw(play, sheet, msg("ttgc.surge.disadvantage"), 6)[0] - 1]
    confide(play, sheet, Role.CHANGE, "ttgc.surge.omen", die=msg("ttgc.surge.disadvantage"), omen=omen.label)

    def edit(now: Character) -> Character:
        if now.backlash is None:
            return now
        rounds = now.backlash.rounds
        if omen is Omen.LONGER:
            rounds += AFTERMATH
        omens = (*now.omens, omen) if omen is Omen.BANE else now.omens
        return now.edited(backlash=now.backlash.edited(omen=omen, rounds=rounds), omens=omens)

    play.change(sheet, edit)
