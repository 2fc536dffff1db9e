"""An attack between characters, from the declaration to the wound ("Le combat", "Le tir en rafale")."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Rolling, Target
from tablee.engine.documents import SeatId
from tablee.engine.model import Line
from tablee.engine.modifiers import Modifier, applicable
from tablee.engine.narration import give_verdict, rule_on, tell
from tablee.engine.notes import Role, Tone
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import WEAPONS, Carac, Count, Pace, Score, label, skill_label, spelt
from tablee.games.scholar.rules.character.conditions import Cover, Wound
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import BURST_DICE, Arm, Carried, Tech, Trait
from tablee.games.scholar.rules.fights.aftermath import (
    caught_in,
    enchant,
    fading,
    knock_out,
    misfire,
    spend_rounds,
    stray_shot,
    use_up,
)
from tablee.games.scholar.rules.fights.combat import HIT, aim, defend, missed
from tablee.games.scholar.rules.fights.damage import Blow, Intent
from tablee.games.scholar.rules.fights.defences import Defences, defences_of, usual_guard
from tablee.games.scholar.rules.fights.hands import wielding
from tablee.games.scholar.rules.fights.movement import (
    CONTACT,
    may_move,
    require_legs,
    run,
    run_dice,
    set_apart,
    step,
    walk_left,
)
from tablee.games.scholar.rules.fights.order import Fight, crowding, fight_of, require_action
from tablee.games.scholar.rules.fights.salvos import Salvo, count_hits, odds_to_hit, odds_to_wound
from tablee.games.scholar.rules.fights.situation import (
    Circumstance,
    Conditions,
    Sightline,
    buckshot_damage,
    damage_modifiers,
    heft,
    line_modifiers,
    line_to,
    reach_of,
    recoil,
    two_handed,
    weapon_ticks,
)
from tablee.games.scholar.rules.health.wounds import announce_wound, outcome_of, pummel, worst
from tablee.games.scholar.rules.rolls.checks import Attempt, Mark, attempt_by, bonus_dice, prepared
from tablee.games.scholar.rules.rolls.group_odds import Hail
from tablee.games.scholar.rules.settings import Rules, rules_of
from tablee.games.scholar.rules.travel.mounts import damage_ride
from tablee.games.scholar.rules.travel.vehicles import Vehicle, Zone, vehicle_of
from tablee.locales import msg

USUAL_SIZE = 3
MOUNTED_SKILLS = ("artillerie", "armes_de_vaisseaux")
SHORT = Outcome("short", msg("scholar.attack.short"), -1, success=False)


def arm_named(play: Play, character: Character, typed: str | None) -> Arm:
    if not typed:
        return character.held
    if arm := character.weapon_named(typed):
        return arm
    key = spelt(typed, ((key, label("weapon", key)) for key in WEAPONS))
    if key is None:
        raise BadInput("scholar.attack.not_carried", name=character.name, weapon=typed)
    play.forbid(msg("scholar.attack.not_carried", name=character.name, weapon=label("weapon", key)))
    return character.arm(Carried(weapon=key))


class Striking(Action):
    """It may put a defence to someone. Two at once on one person would count the same tour twice."""

    @property
    @abstractmethod
    def involved(self) -> frozenset[str]:
        """The ids of those who strike or may have to defend."""

    def awaits(self, other: Action) -> bool:
        return bool(self.involved & involved(other))


def involved(action: Action) -> frozenset[str]:
    return action.involved if isinstance(action, Striking) else frozenset()


def unaware(target: Character, attacker: Character, fight: Fight | None) -> bool:
    """From "Surprise". Of someone who is not fighting, the table is the judge."""
    fighter = fight and fight.fighter(target.id)
    unseen = attacker.hidden or attacker.under("sneaking")
    return bool(not fighter or unseen or not target.able or (fighter.surprised and target.stance.fresh))


@dataclass(frozen=True)
class Setup:
    """An attack, worked out before any die."""

    attacker: Character
    """With the weapon in hand."""
    arm: Arm
    fight: Fight | None
    rules: Rules
    line: Sightline
    to_hit: Attempt
    blow: Blow
    vehicle: Vehicle | None
    mounted_on: Vehicle | None

    @property
    def gap(self) -> int:
        """The metres to cover before a blow can land."""
        return max(0, (self.line.distance or 0) - CONTACT) if self.fight and self.arm.stats.melee else 0

    @property
    def within_a_walk(self) -> bool:
        return self.gap <= walk_left(self.attacker, self.fight)


class Attack(Conditions, Striking, Rolling):
    """`weapon` defaults to the one last used. `burst` is the cadence die; `others` share a burst or a blast."""

    action = "scholar.attack"
    in_menu = False

    character: Actor
    target: Target
    weapon: Line | None = None
    intent: Intent = Intent.HARM
    burst: Annotated[int, Field(ge=0, le=12)] = 0
    set_aside: Score = 0
    """Steps of margin kept from a burst's count, for each bullet's damage."""
    others: Annotated[tuple[Target, ...], Field(max_length=12)] = ()
    spacing: Count = 0
    barrels: Annotated[int, Field(ge=1, le=8)] = 1
    feint: Score = 0
    heavy: Score = 0

    @property
    def involved(self) -> frozenset[str]:
        return frozenset((self.character, self.target, *self.others))

    def _targets(self, arm: Arm) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.target, *self.others))) if self.burst or arm.stats.area else (self.target,)

    def _line(self, attacker: Character, arm: Arm, target: str, size: int, fight: Fight | None) -> Sightline:
        line = line_to(attacker, target, size, fight, self)
        if not arm.stats.melee:
            return line
        # Cover from afar is left behind on the way in.
        remembered = attacker.stance.bearing(target).cover if (line.distance or 0) <= CONTACT else None
        return replace(line, cover=self.cover or remembered or Cover.NONE)

    def _to_hit(self, attacker: Character, arm: Arm, *extra: Modifier) -> Attempt:
        stats = arm.stats
        modifiers = [
            Modifier(msg("scholar.accuracy"), stats.accuracy),
            heft(attacker, arm, self),
            *extra,
            Modifier(msg("scholar.field.modifier"), self.modifier),
        ]
        if stats.melee:
            modifiers.append(Modifier(msg("scholar.field.feint"), -2 * self.feint))
            modifiers.append(Modifier(msg("scholar.field.heavy"), -2 * self.heavy))
        elif attacker.stance.target == self.target:
            modifiers.append(Modifier(msg("scholar.mod.aim"), 2 * attacker.stance.aim))
        why, carac = msg("scholar.die.attack"), Carac.AGILITE if stats.melee else Carac.DEXTERITE
        ticked = self.using + weapon_ticks(attacker, arm)
        return attempt_by(attacker, why, carac, stats.skill, *modifiers, tags=("attack",), ticked=ticked)

    def _blow(self, attacker: Character, arm: Arm, line: Sightline, vehicle: Vehicle | None) -> Blow:
        stats = arm.stats
        weapon, *extra = damage_modifiers(attacker, arm, line, self, machine=bool(vehicle and not vehicle.alive))
        if self._knocks_out(arm):
            extra.append(Modifier(skill_label(stats.skill), attacker.level(stats.skill)))
        elif stats.melee:
            extra.append(Modifier(msg("scholar.field.heavy"), self.heavy))
        bonuses, stuns = (weapon, *applicable(extra, ())), arm.carried.tech is Tech.STUN
        return Blow(bonuses, attacker.owner, attacker.audience, stats.piercing, self.intent, stuns)

    def set_up(self, play: Play) -> Setup:
        attacker, rules = play.get(Character, self.character), rules_of(play)
        if attacker.id == self.target:
            raise BadInput("scholar.attack.oneself")
        arm, fight = arm_named(play, attacker, self.weapon), fight_of(play, attacker)
        attacker, stats = wielding(attacker, arm), arm.stats
        vehicle = vehicle_of(play, fight, self.target) if self.has(Circumstance.AT_VEHICLE) else None
        sizes = {fighter.character: fighter.size for fighter in (fight.fighters if fight else ())}
        sizes |= {sheet.id: sheet.size for sheet in play.all(Character)}
        lines = [
            self._line(attacker, arm, id, vehicle.scale if vehicle else sizes.get(id, USUAL_SIZE), fight)
            for id in ((self.target,) if stats.area else self._targets(arm))
        ]
        reach = None if stats.melee else reach_of(attacker, arm)
        extra = min(
            (list(line_modifiers(attacker, line, self, rules, reach)) for line in lines),
            key=lambda found: sum(each.value for each in found),
        )
        if fight:
            extra.append(crowding(attacker))
        mounted_on = vehicle_of(play, fight, attacker.id) if stats.skill in MOUNTED_SKILLS else None
        if mounted_on:
            extra.append(Modifier(Zone.WEAPONS.label, -mounted_on.malus(Zone.WEAPONS)))
            extra.append(Modifier(msg("scholar.field.computer"), 2 * mounted_on.computer))
        to_hit, blow = self._to_hit(attacker, arm, *extra), self._blow(attacker, arm, lines[0], vehicle)
        return Setup(attacker, arm, fight, rules, lines[0], to_hit, blow, vehicle, mounted_on)

    def _knocks_out(self, arm: Arm) -> bool:
        return arm.stats.melee and self.has(Circumstance.KNOCK_OUT)

    def _charges(self, setup: Setup) -> bool:
        return bool(setup.fight) and setup.arm.stats.melee and self.has(Circumstance.CHARGE)

    def _runs_in(self, setup: Setup) -> bool:
        """A charge from further than a walk rolls a speed die, and may fall short."""
        return self._charges(setup) and may_move(setup.attacker, setup.fight) and not setup.within_a_walk

    def _refusals(self, play: Play, setup: Setup, target: Character) -> None:
        attacker, arm, stats = setup.attacker, setup.arm, setup.arm.stats
        rounds, knocks = attacker.rounds(arm), self.has(Circumstance.KNOCK_OUT)
        buckshot = stats.buckshot and self.has(Circumstance.BUCKSHOT)
        fired = attacker.stance.fired.count(arm.key) if setup.fight else 0
        longest_run = attacker.base_move + sum(each.die for each in run_dice(attacker, 1))
        refused = {
            "jammed": attacker.magazine(arm).jam,
            "empty": rounds is not None and rounds < (self.burst or self.barrels),
            "too_big": stats.scale > attacker.size + two_handed(attacker, arm, self),
            "no_burst": self.burst and (self.burst > stats.cadence or self.burst not in (*BURST_DICE, 12)),
            "one_barrel": self.barrels > 1 and (self.burst or not arm.has(Trait.BARRELS)),
            "too_fast": stats.shots and fired >= stats.shots,
            "too_far": buckshot and buckshot_damage(setup.line.distance) is None,
            "no_charge": self._charges(setup) and attacker.stance.defended,
            "out_of_reach": stats.melee and setup.fight and target.stance.disengaged,
            "not_in_contact": setup.gap > longest_run if self._runs_in(setup) else not setup.within_a_walk,
            "no_vehicle": self.has(Circumstance.AT_VEHICLE) and not setup.vehicle,
            "guns_destroyed": setup.mounted_on and setup.mounted_on.destroyed(Zone.WEAPONS),
            "melee_only": not stats.melee and (knocks or self.feint or self.heavy),
            "not_surprised": knocks and (setup.vehicle or not unaware(target, attacker, fight_of(play))),
            "no_roll_to_trade": knocks and (self.feint or self.heavy),
        }
        about_it = {"name": attacker.name, "weapon": arm.label, "target": target.name, "metres": setup.gap + CONTACT}
        for reason in (reason for reason, holds in refused.items() if holds):
            play.forbid(msg(f"scholar.refused.{reason}", **about_it))
        if self._charges(setup):
            require_legs(play, attacker, Pace.FAST)

    def _commit(self, play: Play, setup: Setup, targets: tuple[Character, ...]) -> None:
        """Pay for the action, lose the aim, and remember where each target stands."""
        attacker, arm = setup.attacker, setup.arm

        def engaged(now: Character) -> Character:
            stance = wielding(now, arm).stance.edited(held=arm.key, target=self.target, aim=0)
            if setup.fight:
                stance = stance.edited(
                    acted=stance.acted + 1,
                    fired=(*stance.fired, arm.key),
                    charged=stance.charged or self._charges(setup),
                    moved=stance.moved or bool(setup.gap),
                )
            for target in targets[: 1 if arm.stats.area else None]:
                stance = stance.noting(target.id, self.distance, self.cover)
            return now.without("sneaking").edited(stance=stance, hidden=False)

        play.change(attacker, engaged)
        for target in targets:
            if target.hidden or self.distance is not None:
                play.change(
                    target,
                    lambda now: now.edited(hidden=False, stance=now.stance.noting(attacker.id, self.distance, None)),
                )

    def _close_in(self, play: Play, setup: Setup, attacker: Character, target: Character) -> bool:
        """Whether the blow can be struck. If so, both are now in contact."""
        if self._runs_in(setup):
            metres = int(run(play, attacker, Pace.FAST))
            if metres < setup.gap:
                step(play, play.get(Character, attacker.id), target, setup.fight, metres)
                return False
        set_apart(play, attacker, target, CONTACT)
        if setup.line.cover is not Cover.NONE:
            play.change(attacker, lambda now: now.edited(stance=now.stance.noting(target.id, None, setup.line.cover)))
        return True

    def vet(self, play: Play, *, free: bool = False) -> tuple[Setup, tuple[Character, ...]]:
        setup = self.set_up(play)
        targets = tuple(play.get(Character, id) for id in self._targets(setup.arm))
        require_action(play, setup.attacker, None if free else setup.fight)
        self._refusals(play, setup, targets[0])
        return setup, targets

    def resolve(self, play: Play, *, free: bool = False) -> Outcome:
        """`free` is for an attack that does not wait for its turn."""
        setup, targets = self.vet(play, free=free)
        arm = setup.arm
        self._commit(play, setup, targets)
        attacker, targets = setup.attacker.edited(hidden=False), tuple(each.edited(hidden=False) for each in targets)
        names = tuple(target.name for target in targets)
        tell(play, Role.TITLE, "scholar.attack.title", name=attacker.name, target=names, weapon=arm.label)
        if arm.stats.melee and not self._close_in(play, setup, attacker, targets[0]):
            rule_on(play, msg("scholar.attack.short"), good=False)
            return SHORT
        if self._knocks_out(arm):
            return knock_out(play, attacker, targets[0], setup.blow)
        hit = play.stage(self._exchange, setup, attacker, targets)
        use_up(play, attacker, arm)
        outcome = self._land(play, setup, targets, hit) if hit.succeeded else missed(play)
        if hit.critical < 0 and self._into_melee(arm):
            stray_shot(play, attacker, targets[0], setup.blow)
        if arm.stats.area and not hit.succeeded and not self._misfires(arm, hit):
            tell(play, Role.REMINDER, "scholar.blast.astray")
        return outcome

    def run(self, play: Play) -> Outcome:
        return self.resolve(play)

    def _into_melee(self, arm: Arm) -> bool:
        return self.engaged > 1 and not arm.stats.melee

    def _misfires(self, arm: Arm, hit: Mark) -> bool:
        return hit.critical < 0 and arm.stats.firearm and not self._into_melee(arm)

    def _exchange(self, play: Play, setup: Setup, attacker: Character, targets: tuple[Character, ...]) -> Mark:
        """The roll to hit, as the best defence leaves it."""
        hit = aim(play, setup.to_hit, attacker)
        if self._misfires(setup.arm, hit):
            misfire(play, attacker, setup.arm)
            return hit
        spend_rounds(play, attacker, setup.arm, self.burst or self.barrels)
        if not hit.succeeded or setup.vehicle:
            return hit
        defenders = self._defences(setup, targets, setup.fight or fight_of(play))
        return min([defend(play, defences, each, hit) for defences, each in defenders])

    def salvo(self, setup: Setup) -> Salvo:
        if not self.burst:
            return Salvo(barrels=self.barrels, targets=len(self._targets(setup.arm)))
        kick = recoil(setup.attacker, setup.arm, self, setup.rules)
        targets = 1 if setup.vehicle else len(self._targets(setup.arm))
        return Salvo(self.burst, 1, kick, self.set_aside, targets, self.spacing)

    def _defences(
        self, setup: Setup, targets: tuple[Character, ...], fight: Fight | None
    ) -> list[tuple[Defences, Character]]:
        """Only the one at its centre can dodge a blast."""
        melee, defenders = setup.arm.stats.melee, targets[:1] if setup.arm.stats.area else targets
        return [(defences_of(each, fight, melee=melee, feint=self.feint * melee), each) for each in defenders]

    def _land(self, play: Play, setup: Setup, targets: tuple[Character, ...], hit: Mark) -> Outcome:
        arm, stats = setup.arm, setup.arm.stats
        shares, steps = count_hits(play, self.salvo(setup), hit.margin, setup.attacker.owner, setup.attacker.audience)
        if setup.vehicle:
            for _ in range(stats.shards or shares[0]):
                damage_ride(play, self.target, setup.vehicle, setup.blow, steps)
            give_verdict(play, msg("scholar.vehicle.hit", name=setup.vehicle.name), Tone.GOOD)
            return HIT
        wounds: list[Wound] = []
        for index, (target, share) in enumerate(zip(targets, shares, strict=True)):
            blow, hits = setup.blow, share
            if stats.area:
                blow, hits = caught_in(play, target, blow, self.spacing if index else 0, stats.area, stats.shards)
            taken, struck = pummel(play, target, blow, hits=hits, steps=0 if stats.area else steps)
            wounds += taken
            if struck and (arm.carried.enchantments or arm.carried.tech is Tech.FUSION):
                enchant(play, setup.attacker, arm, target, struck[0])
        announce_wound(play, worst(wounds))
        return outcome_of(worst(wounds))

    def _odds_in_reach(self, setup: Setup, state: State, seat: SeatId) -> Odds[Outcome | None]:
        ids, stats, blow = self._targets(setup.arm), setup.arm.stats, setup.blow
        targets = tuple(sheet for id in ids if isinstance(sheet := state.get(id), Character))
        if self._knocks_out(setup.arm):
            target = find(state, Character, self.target)
            return odds_of(lambda play: knock_out(play, setup.attacker, target, blow), state)
        if setup.vehicle:
            return odds_to_hit(setup.to_hit.bare, Salvo())
        # Going further would give away a target's dodge, armour and Constitution.
        if len(targets) < len(ids):
            return odds_to_hit(setup.to_hit.bare, self.salvo(setup))
        defenders = self._defences(setup, targets, prepared(fight_of, state, seat))
        guards = tuple(usual_guard(defences).attempt.bare for defences, _ in defenders if defences)
        if not stats.area:
            hails = tuple(Hail.on(target, blow) for target in targets)
            return odds_to_wound(setup.to_hit.bare, guards, self.salvo(setup), hails)
        hails = tuple(
            Hail.on(target, *fading(blow, self.spacing if index else 0, stats.area, stats.shards))
            for index, target in enumerate(targets)
        )
        return odds_to_wound(setup.to_hit.bare, guards, None, hails)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """From the rule's own figures, without its notes and writes: a sheet shows one for each target."""
        setup = prepared(self.set_up, state, seat)
        odds = self._odds_in_reach(setup, state, seat)
        if not self._runs_in(setup):
            return odds
        dice, needed = tuple(run_dice(setup.attacker, 1)), setup.gap - setup.attacker.base_move
        arrives = odds_of(lambda play: play.stage(bonus_dice, dice)).chance(lambda metres: metres >= needed)
        outcomes: dict[Outcome | None, Fraction] = {key: arrives * each for key, each in odds.outcomes.items()}
        return replace(odds, outcomes=outcomes | {SHORT: 1 - arrives})
