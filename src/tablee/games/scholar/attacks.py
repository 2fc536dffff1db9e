"""An attack between characters, from the declaration to the wound ("Le combat", "Le tir en rafale")."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Outcome, Rolling, Target
from tablee.engine.documents import SeatId
from tablee.engine.model import Line
from tablee.engine.modifiers import Modifier, applicable
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput
from tablee.games.scholar.aftermath import blast, enchant, fading, knock_out, misfire, spend_rounds, stray_shot
from tablee.games.scholar.belongings import BURST_DICE, Arm, Carried, Tech, Trait
from tablee.games.scholar.catalogue import WEAPONS, Carac, Count, Location, Pace, Score, label, skill_label, spelt
from tablee.games.scholar.checks import Attempt, Mark, attempt_by, prepared
from tablee.games.scholar.combat import (
    HIT,
    Defences,
    aim,
    defences_of,
    defend,
    missed,
    usual_guard,
)
from tablee.games.scholar.conditions import Vitality, Wound
from tablee.games.scholar.damage import Blow, Intent
from tablee.games.scholar.order import Fight, crowding, fight_of, require_action
from tablee.games.scholar.prospects import Hail
from tablee.games.scholar.salvos import Salvo, count_hits, odds_to_hit, odds_to_wound
from tablee.games.scholar.settings import Rules, rules_of
from tablee.games.scholar.sheet import Character
from tablee.games.scholar.situation import (
    Circumstance,
    Conditions,
    Sightline,
    buckshot_damage,
    damage_modifiers,
    line_modifiers,
    line_to,
    reach_of,
    recoil,
    two_handed,
    weapon_modifiers,
)
from tablee.games.scholar.vehicles import Vehicle, Zone, damage_vehicle
from tablee.games.scholar.words import tell
from tablee.games.scholar.wounds import announce_wound, batter, outcome_of, worst
from tablee.locales import msg

USUAL_SIZE = 3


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


def vehicle_of(play: Play, fight: Fight | None, id: str) -> Vehicle | None:
    runner = fight.carrier(id) if fight else None
    return next((each for each in play.all(Vehicle) if each.id == runner.vehicle), None) if runner else None


@dataclass(frozen=True)
class Setup:
    """An attack, worked out before any die."""

    attacker: Character
    arm: Arm
    fight: Fight | None
    rules: Rules
    line: Sightline
    to_hit: Attempt
    blow: Blow
    vehicle: Vehicle | None


class Attack(Conditions, Rolling):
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

    def _targets(self, arm: Arm) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.target, *self.others))) if self.burst or arm.stats.area else (self.target,)

    def _set_up(self, play: Play) -> Setup:
        attacker, rules = play.get(Character, self.character), rules_of(play)
        if attacker.id == self.target:
            raise BadInput("scholar.attack.oneself")
        arm, fight = arm_named(play, attacker, self.weapon), fight_of(play, attacker)
        stats = arm.stats
        vehicle = vehicle_of(play, fight, self.target) if self.has(Circumstance.AT_VEHICLE) else None
        sizes = {fighter.character: fighter.size for fighter in (fight.fighters if fight else ())}
        sizes |= {sheet.id: sheet.size for sheet in play.all(Character)}
        aimed_at = (self.target,) if stats.area else self._targets(arm)
        lines = [
            line_to(attacker, id, vehicle.scale if vehicle else sizes.get(id, USUAL_SIZE), fight, self)
            for id in aimed_at
        ]
        reach = None if stats.melee else reach_of(attacker, arm)
        hardest = min(
            (list(line_modifiers(attacker, line, self, rules, reach)) for line in lines),
            key=lambda found: sum(each.value for each in found),
        )
        extra = [
            *weapon_modifiers(attacker, arm, self),
            *hardest,
            Modifier(msg("scholar.field.modifier"), self.modifier),
        ]
        damage = list(damage_modifiers(attacker, arm, lines[0], self))
        if stats.melee:
            extra += (
                Modifier(msg("scholar.field.feint"), -2 * self.feint),
                Modifier(msg("scholar.field.heavy"), -2 * self.heavy),
            )
            damage.append(Modifier(msg("scholar.field.heavy"), self.heavy))
        elif attacker.stance.target == self.target:
            extra.append(Modifier(msg("scholar.mod.aim"), 2 * attacker.stance.aim))
        if fight:
            extra.append(crowding(attacker))
        if stats.skill in ("artillerie", "armes_de_vaisseaux") and (own := vehicle_of(play, fight, attacker.id)):
            extra += (
                Modifier(Zone.WEAPONS.label, -own.malus(Zone.WEAPONS)),
                Modifier(msg("scholar.field.computer"), 2 * own.computer),
            )
        if self._knocks_out(arm):
            damage.append(Modifier(skill_label(stats.skill), attacker.level(stats.skill)))
        carac = Carac.AGILITE if stats.melee else Carac.DEXTERITE
        to_hit = attempt_by(
            attacker, msg("scholar.die.attack"), carac, stats.skill, *extra, tags=("attack",), ticked=self.using
        )
        bonuses = (damage[0], *applicable(damage[1:], ()))
        blow = Blow(
            bonuses, attacker.owner, attacker.audience, stats.piercing, self.intent, arm.carried.tech is Tech.STUN
        )
        return Setup(attacker, arm, fight, rules, lines[0], to_hit, blow, vehicle)

    def _knocks_out(self, arm: Arm) -> bool:
        return arm.stats.melee and self.has(Circumstance.KNOCK_OUT)

    def _refusals(self, play: Play, setup: Setup, target: Character) -> None:
        attacker, arm, stats = setup.attacker, setup.arm, setup.arm.stats
        rounds, carrier = attacker.rounds(arm), setup.fight and setup.fight.carrier(attacker.id)
        buckshot = stats.buckshot and self.has(Circumstance.BUCKSHOT)
        fired = attacker.stance.fired.count(arm.key) if setup.fight else 0
        refused = {
            "jammed": attacker.magazine(arm).jam,
            "empty": rounds is not None and rounds < (self.burst or self.barrels),
            "too_big": stats.scale > attacker.size + two_handed(attacker, arm, self),
            "no_burst": self.burst and (self.burst > stats.cadence or self.burst not in (*BURST_DICE, 12)),
            "one_barrel": self.barrels > 1 and (self.burst or not arm.has(Trait.BARRELS)),
            "too_fast": stats.shots and fired >= stats.shots,
            "too_far": buckshot and buckshot_damage(setup.line.distance) is None,
            "no_charge": stats.melee and self.has(Circumstance.CHARGE) and setup.fight and attacker.stance.defended,
            "out_of_reach": stats.melee and setup.fight and target.stance.disengaged,
            "no_vehicle": self.has(Circumstance.AT_VEHICLE) and not setup.vehicle,
            "flat_out": carrier and carrier.character == attacker.id and carrier.pace is Pace.MAXIMUM,
        }
        for reason in (reason for reason, holds in refused.items() if holds):
            play.forbid(msg(f"scholar.refused.{reason}", name=attacker.name, weapon=arm.label))

    def _commit(self, play: Play, setup: Setup, targets: list[Character]) -> None:
        """Pay for the action, lose the aim, and remember where each target stands."""
        attacker, arm = setup.attacker, setup.arm

        def engaged(now: Character) -> Character:
            stance = now.stance.edited(held=arm.key, target=self.target, aim=0)
            if setup.fight:
                charged = stance.charged or (arm.stats.melee and self.has(Circumstance.CHARGE))
                stance = stance.edited(acted=stance.acted + 1, fired=(*stance.fired, arm.key), charged=charged)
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

    def vet(self, play: Play, *, free: bool = False) -> tuple[Setup, list[Character]]:
        setup = self._set_up(play)
        targets = [play.get(Character, id) for id in self._targets(setup.arm)]
        require_action(play, setup.attacker, None if free else setup.fight)
        self._refusals(play, setup, targets[0])
        return setup, targets

    def resolve(self, play: Play, *, free: bool = False) -> Outcome:
        """`free` is for an attack that does not wait for its turn."""
        setup, targets = self.vet(play, free=free)
        attacker, arm = setup.attacker, setup.arm
        self._commit(play, setup, targets)
        attacker, targets = attacker.edited(hidden=False), [target.edited(hidden=False) for target in targets]
        names = tuple(target.name for target in targets)
        tell(play, Role.TITLE, "scholar.attack.title", name=attacker.name, target=names, weapon=arm.label)
        if self._knocks_out(arm):
            return knock_out(play, attacker, targets[0], setup.blow)
        hit = aim(play, setup.to_hit, attacker)
        into_melee = self.engaged > 1 and not arm.stats.melee
        if hit.critical < 0 and arm.stats.firearm and not into_melee:
            misfire(play, attacker, arm)
            return missed(play)
        spend_rounds(play, attacker, arm, self.burst or self.barrels)
        if hit.succeeded and not setup.vehicle:
            defenders = self._defences(setup, targets, setup.fight or fight_of(play))
            hit = min([defend(play, defences, each, hit) for defences, each in defenders])
        outcome = self._land(play, setup, targets, hit) if hit.succeeded else missed(play)
        if hit.critical < 0 and into_melee:
            stray_shot(play, attacker, targets[0], setup.blow)
        if arm.stats.area and not hit.succeeded:
            tell(play, Role.REMINDER, "scholar.blast.astray")
        return outcome

    def run(self, play: Play) -> Outcome:
        return self.resolve(play)

    def _salvo(self, setup: Setup) -> Salvo:
        if not self.burst:
            return Salvo(barrels=self.barrels, targets=len(self._targets(setup.arm)))
        kick = recoil(setup.attacker, setup.arm, self, setup.rules)
        targets = 1 if setup.vehicle else len(self._targets(setup.arm))
        return Salvo(self.burst, 1, kick, self.set_aside, targets, self.spacing)

    def _defences(
        self, setup: Setup, targets: list[Character], fight: Fight | None
    ) -> list[tuple[Defences, Character]]:
        """Only the one at its centre can dodge a blast."""
        melee, defenders = setup.arm.stats.melee, targets[:1] if setup.arm.stats.area else targets
        return [(defences_of(each, fight, melee=melee, feint=self.feint * melee), each) for each in defenders]

    def _land(self, play: Play, setup: Setup, targets: list[Character], hit: Mark) -> Outcome:
        stats = setup.arm.stats
        shares, steps = count_hits(play, self._salvo(setup), hit.margin, setup.attacker.owner, setup.attacker.audience)
        if setup.vehicle:
            for _ in range(stats.shards or shares[0]):
                damage_vehicle(play, setup.vehicle, setup.blow, steps)
            play.say(Note(msg("scholar.vehicle.hit", name=setup.vehicle.name), Role.VERDICT, Tone.GOOD))
            return HIT
        wounds: list[Wound] = []
        for index, (target, hits) in enumerate(zip(targets, shares, strict=True)):
            if stats.area:
                taken = blast(play, target, setup.blow, self.spacing if index else 0, stats.area, stats.shards)
            else:
                taken = batter(play, target, setup.blow, hits=hits, steps=steps)
            wounds += taken
            charmed = setup.arm.carried.enchantments or setup.arm.carried.tech is Tech.FUSION
            if hits and charmed and play.get(Character, target.id).vitality is not Vitality.DEAD:
                enchant(play, setup.attacker, setup.arm, target, taken[0].location if taken else Location.LIMB)
        announce_wound(play, worst(wounds))
        return outcome_of(worst(wounds))

    def attempt(self, play: Play) -> Attempt:
        return self._set_up(play).to_hit

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        setup = prepared(self._set_up, state, seat)
        ids, stats, blow = self._targets(setup.arm), setup.arm.stats, setup.blow
        targets = [sheet for id in ids if isinstance(sheet := state.get(id), Character)]
        if self._knocks_out(setup.arm):
            target = find(state, Character, self.target)
            return odds_of(lambda play: knock_out(play, setup.attacker, target, blow), state)
        # Going further would give away a target's dodge, armour and Constitution.
        if len(targets) < len(ids) or setup.vehicle:
            return odds_to_hit(setup.to_hit.bare, self._salvo(setup))
        defenders = self._defences(setup, targets, prepared(fight_of, state, seat))
        guards = tuple(usual_guard(defences).attempt.bare for defences, _ in defenders if defences)
        if not stats.area:
            hails = tuple(Hail.on(target, blow) for target in targets)
            return odds_to_wound(setup.to_hit.bare, guards, self._salvo(setup), hails)
        hails = tuple(
            Hail.on(target, *fading(blow, self.spacing if index else 0, stats.area, stats.shards))
            for index, target in enumerate(targets)
        )
        return odds_to_wound(setup.to_hit.bare, guards, None, hails)
