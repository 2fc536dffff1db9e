"""An attack between characters, from the declaration to the wound ("Le combat", "Le tir en rafale")."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Rolling, Target
from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import Map
from tablee.engine.maps.paths import LONGEST_WALK, Route
from tablee.engine.model import Line
from tablee.engine.modifiers import Modifier, applicable
from tablee.engine.narration import give_verdict, rule_on, tell
from tablee.engine.notes import Note, Role, Tone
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
from tablee.games.scholar.rules.fights.battle_map import (
    CONTACT,
    WHOLLY,
    Footing,
    around,
    empty_stretches,
    on_battle_map,
)
from tablee.games.scholar.rules.fights.combat import HIT, aim, defend, missed
from tablee.games.scholar.rules.fights.damage import Blow, Intent
from tablee.games.scholar.rules.fights.defences import Defences, defences_of, usual_guard
from tablee.games.scholar.rules.fights.hands import wielding
from tablee.games.scholar.rules.fights.movement import (
    field_of,
    follow_route,
    ground_left,
    may_move,
    require_legs,
    require_room_to_move,
    run,
    run_dice,
    set_apart,
    speed_up,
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
    heed_the_map,
    heft,
    line_modifiers,
    line_to,
    map_reading,
    reach_of,
    recoil,
    two_handed,
    walled_in,
    weapon_ticks,
)
from tablee.games.scholar.rules.health.wounds import announce_wound, outcome_of, pummel, worst
from tablee.games.scholar.rules.rolls.checks import Attempt, Mark, attempt_by, bonus_dice, prepared
from tablee.games.scholar.rules.rolls.group_odds import Hail
from tablee.games.scholar.rules.settings import Rules, rules_of
from tablee.games.scholar.rules.travel.mounts import damage_ride
from tablee.games.scholar.rules.travel.vehicles import Vehicle, Zone, vehicle_of
from tablee.games.scholar.rules.witnesses import (
    by_witnesses,
    heard_by,
    in_common,
    seeing_all,
    seeing_any,
    seen_by,
)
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
    unseen = attacker.hidden or attacker.under("sneaking") or not attacker.known_to(target.owner)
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
    map: Map | None = None
    """The one that gives the distance."""
    blasted: tuple[tuple[str, int], ...] = ()
    """Those whom a blast reaches besides its target, and how far from it they are."""
    wasted: int | None = None
    """The hits that a burst loses between its targets, if the map tells."""

    @property
    def gap(self) -> float:
        """The metres to cover before a blow can land."""
        if not self.arm.stats.melee:
            return 0
        if self.map and self.line.mapped:
            return self.line.mapped.to_contact
        return max(0, (self.line.distance or 0) - CONTACT) if self.fight else 0

    @property
    def walk(self) -> float:
        """The ground that costs nothing. Outside a fight, nobody counts it."""
        if self.map is None:
            return walk_left(self.attacker, self.fight)
        return ground_left(self.attacker, self.map) if self.fight else LONGEST_WALK * self.map.scale

    @property
    def within_a_walk(self) -> bool:
        return self.gap <= self.walk

    @property
    def before_dice(self) -> float:
        """The part of a charge that is sure."""
        return self.walk if self.map else self.attacker.base_move


class Attack(Conditions, Striking, Rolling):
    """`weapon` defaults to the one last used. `burst` is the cadence die; `others` share a burst or a blast.

    On a map, a blast reaches whoever stands near, and a blow is struck after walking into contact.
    """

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

    def caught(self, play: Play) -> tuple[str, ...]:
        return tuple(id for id, _ in self.set_up(play).blasted)

    def _targets(self, arm: Arm) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.target, *self.others))) if self.burst or arm.stats.area else (self.target,)

    def _line(
        self, play: Play, attacker: Character, arm: Arm, target: str, size: int, fight: Fight | None
    ) -> Sightline:
        line = line_to(play, attacker, target, size, fight, self)
        if not arm.stats.melee:
            return line
        # Cover from afar is left behind on the way in.
        if line.mapped:
            in_contact = not line.mapped.to_contact and line.mapped.screened < WHOLLY
            return line if in_contact else replace(line, cover=self.cover or Cover.NONE)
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
            self._line(play, attacker, arm, id, vehicle.scale if vehicle else sizes.get(id, USUAL_SIZE), fight)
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
        map = field_of(play, attacker, fight) if lines[0].mapped and self.distance is None else None
        wasted = empty_stretches(play, self._targets(arm)) if map and len(lines) > 1 else None
        blasted = self._blasted(play, arm, mapped=bool(lines[0].mapped)) if stats.area else ()
        return Setup(attacker, arm, fight, rules, lines[0], to_hit, blow, vehicle, mounted_on, map, blasted, wasted)

    def _blasted(self, play: Play, arm: Arm, *, mapped: bool) -> tuple[tuple[str, int], ...]:
        """On a map, `spacing` serves only for those of `others` who are not on it."""
        centre, others = on_battle_map(play, self.target) if mapped else None, self._targets(arm)[1:]
        if centre is None:
            return tuple((id, self.spacing) for id in others)
        elsewhere = ((id, self.spacing) for id in others if not on_battle_map(play, id))
        return (*around(play, centre[0], arm.stats.area * arm.stats.shards).items(), *elsewhere)

    def way_in(self, play: Play, setup: Setup) -> Route | None:
        """On a map, the steps before a blow. A charge that needs its die goes straight."""
        farthest = setup.gap if self._runs_in(setup) else setup.walk
        return Footing(play, self.character, play.seat).into_contact(self.target, farthest)

    def _map_refusals(self, play: Play, setup: Setup, targets: tuple[Character, ...]) -> None:
        heed_the_map(play, setup.line, self)
        if setup.arm.stats.melee:
            if setup.map and setup.gap:
                require_room_to_move(play, setup.attacker, setup.fight)
            near = setup.within_a_walk or self._runs_in(setup)
            if setup.map and near and not self.way_in(play, setup):
                key = "no_straight_line" if self._runs_in(setup) else "no_way_in"
                play.forbid(msg(f"scholar.map.{key}", name=setup.attacker.name, target=targets[0].name))
            return
        for target in targets:
            if walled_in(line_to(play, setup.attacker, target.id, target.size, setup.fight, self), self):
                play.forbid(msg("scholar.map.no_line", name=setup.attacker.name, target=target.name))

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
        longest_run = setup.before_dice + sum(each.die for each in run_dice(attacker, 1))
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
        about_it = {
            "name": attacker.name,
            "weapon": arm.label,
            "target": target.name,
            "metres": setup.line.distance or 0,
        }
        for reason in (reason for reason, holds in refused.items() if holds):
            on_map = setup.map and reason == "not_in_contact"
            play.forbid(msg("scholar.map.too_far_to_strike" if on_map else f"scholar.refused.{reason}", **about_it))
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
                    moved=stance.moved or (self._runs_in(setup) if setup.map else bool(setup.gap)),
                )
            for target in () if setup.line.mapped else targets[: 1 if arm.stats.area else None]:
                stance = stance.noting(target.id, self.distance, self.cover)
            return now.without("sneaking").edited(stance=stance, hidden=False)

        _, revealed = play.change(attacker, engaged)

        def attacked(now: Character) -> Character:
            distance = self.distance if revealed.known_to(now.owner) and not setup.line.mapped else None
            return now.edited(hidden=False, stance=now.stance.noting(attacker.id, distance, None))

        for target in targets:
            if target.hidden or self.distance is not None:
                play.change(target, attacked)

    def _walk_in(self, play: Play, setup: Setup, map: Map, attacker: Character) -> bool:
        route = self.way_in(play, setup)
        metres = speed_up(play, attacker, Pace.FAST, setup.fight) if self._runs_in(setup) else setup.walk
        # With no way in, the GM has overruled the map.
        return route is None or follow_route(play, attacker, map, route, metres, setup.fight).end == route.end

    def _close_in(self, play: Play, setup: Setup, attacker: Character, target: Character) -> bool:
        """Whether the blow can be struck. If so, both are now in contact."""
        if setup.map:
            return self._walk_in(play, setup, setup.map, attacker)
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
        ids = (self.target,) if setup.arm.stats.area and setup.line.mapped else self._targets(setup.arm)
        targets = tuple(play.get(Character, id) for id in ids)
        require_action(play, setup.attacker, None if free else setup.fight)
        self._refusals(play, setup, targets[0])
        if setup.line.mapped and not free:
            self._map_refusals(play, setup, targets)
        return setup, targets

    def _announce(self, play: Play, arm: Arm, targets: tuple[Character, ...]) -> None:
        """Those who see the target but not the attacker learn of the attack, and no more."""
        attacker = play.get(Character, self.character)
        for audience, names in by_witnesses(*targets).items():
            if not seen_by(attacker, audience):
                tell(play, Role.TITLE, "scholar.map.from_nowhere", to=audience, target=names)
            both = in_common(audience, attacker.witnesses)
            tell(play, Role.TITLE, "scholar.attack.title", to=both, name=attacker.name, target=names, weapon=arm.label)

    def _set_off(self, play: Play, setup: Setup, targets: tuple[Character, ...]) -> bool:
        """Tell of the attack, and close in for a blow. One who steps out of the dark to strike is named once seen."""
        attacker, melee = setup.attacker.edited(hidden=False), setup.arm.stats.melee
        emerges = melee and attacker.veiled
        if not emerges:
            self._announce(play, setup.arm, targets)
        arrived = not melee or self._close_in(play, setup, attacker, targets[0])
        attacker = play.get(Character, attacker.id)
        if emerges and (arrived or not attacker.veiled):
            self._announce(play, setup.arm, targets)
        audience = seeing_all(attacker, targets[0])
        if not arrived:
            rule_on(play, msg("scholar.attack.short"), good=False, to=audience)
        for said in map_reading(setup.line, self, None if melee else reach_of(attacker, setup.arm)):
            play.say(Note(said, audience=audience))
        return arrived

    def resolve(self, play: Play, *, free: bool = False) -> Outcome:
        """`free` is for an attack that does not wait for its turn."""
        setup, targets = self.vet(play, free=free)
        arm = setup.arm
        self._commit(play, setup, targets)
        targets = tuple(each.edited(hidden=False) for each in targets)
        if not self._set_off(play, setup, targets):
            return SHORT
        attacker = setup.attacker.edited(hidden=False, in_sight_of=play.get(Character, self.character).in_sight_of)
        if setup.map and arm.stats.melee:
            # The last steps may have changed who sees the target.
            targets = tuple(play.get(Character, each.id) for each in targets)
        near = heard_by(play, seeing_any(*targets))
        if self._knocks_out(arm):
            return knock_out(near, attacker, targets[0], setup.blow)
        hit = near.stage(self._exchange, setup, attacker, targets)
        use_up(play, attacker, arm)
        outcome = self._land(play, setup, targets, hit) if hit.succeeded else missed(near)
        if hit.critical < 0 and self._into_melee(arm):
            stray_shot(play, attacker, targets[0], setup.blow)
        if arm.stats.area and not hit.succeeded and not self._misfires(arm, hit):
            tell(near, Role.REMINDER, "scholar.blast.astray")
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
        return min([defend(heard_by(play, each.witnesses), defences, each, hit) for defences, each in defenders])

    def salvo(self, setup: Setup) -> Salvo:
        if not self.burst:
            return Salvo(barrels=self.barrels, targets=len(self._targets(setup.arm)))
        kick = recoil(setup.attacker, setup.arm, self, setup.rules)
        targets = 1 if setup.vehicle else len(self._targets(setup.arm))
        spacing = self.spacing if setup.wasted is None else 0
        return Salvo(self.burst, 1, kick, self.set_aside, targets, spacing, setup.wasted or 0)

    def _defences(
        self, setup: Setup, targets: tuple[Character, ...], fight: Fight | None
    ) -> list[tuple[Defences, Character]]:
        """Only the one at its centre can dodge a blast."""
        melee, defenders = setup.arm.stats.melee, targets[:1] if setup.arm.stats.area else targets
        return [(defences_of(each, fight, melee=melee, feint=self.feint * melee), each) for each in defenders]

    def _blast(self, play: Play, setup: Setup, target: Character) -> Iterator[tuple[Character, Blow, int]]:
        """Those whom the thrower cannot see come last, and the GM rolls for them: a die would give them away."""
        victims = [(target, 0), *((play.get(Character, id), metres) for id, metres in setup.blasted)]
        thrower, stats = setup.attacker.owner, setup.arm.stats
        for victim, metres in sorted(victims, key=lambda pair: (not pair[0].known_to(thrower), pair[0].veiled)):
            blow = setup.blow if victim.known_to(thrower) else replace(setup.blow, by=GM)
            yield victim, *caught_in(play, victim, blow, metres, stats.area, stats.shards)

    def _land(self, play: Play, setup: Setup, targets: tuple[Character, ...], hit: Mark) -> Outcome:
        arm, stats, attacker, audience = setup.arm, setup.arm.stats, setup.attacker, seeing_any(*targets)
        near = heard_by(play, audience)
        salvo = self.salvo(setup)
        shares, steps = count_hits(near, salvo, hit.margin, attacker.owner, attacker.audience, seeing_all(*targets))
        if setup.vehicle:
            for _ in range(stats.shards or shares[0]):
                damage_ride(near, self.target, setup.vehicle, setup.blow, steps)
            give_verdict(near, msg("scholar.vehicle.hit", name=setup.vehicle.name), Tone.GOOD)
            return HIT
        shots = ((target, setup.blow, share) for target, share in zip(targets, shares, strict=True))
        wounds: list[tuple[Character, Wound]] = []
        for victim, blow, hits in self._blast(play, setup, targets[0]) if stats.area else shots:
            beside = heard_by(play, victim.witnesses)
            taken, struck = pummel(beside, victim, blow, hits=hits, steps=0 if stats.area else steps)
            wounds += ((victim, wound) for wound in taken)
            if struck and (arm.carried.enchantments or arm.carried.tech is Tech.FUSION):
                enchant(beside, attacker if victim.known_to(attacker.owner) else victim, arm, victim, struck[0])
        announce_wound(near, worst(wound for victim, wound in wounds if seen_by(victim, audience)))
        return outcome_of(worst(wound for victim, wound in wounds if victim.known_to(play.seat)))

    def _odds_in_reach(self, setup: Setup, state: State, seat: SeatId) -> Odds[Outcome | None]:
        ids, stats, blow = self._targets(setup.arm), setup.arm.stats, setup.blow
        if stats.area:
            ids = (self.target, *(id for id, _ in setup.blasted))
        targets = tuple(sheet for id in ids if isinstance(sheet := state.get(id), Character))
        if self._knocks_out(setup.arm):
            target = find(state, Character, self.target)
            return odds_of(lambda play: knock_out(play, setup.attacker, target, blow), state)
        if setup.vehicle:
            return odds_to_hit(setup.to_hit.bare, Salvo())
        # Going further would give away a target's dodge, armour and Constitution. On a map, only the GM knows
        # everyone whom a blast reaches.
        if len(targets) < len(ids) or (stats.area and setup.line.mapped and seat != GM):
            return odds_to_hit(setup.to_hit.bare, self.salvo(setup))
        defenders = self._defences(setup, targets, prepared(fight_of, state, seat))
        guards = tuple(usual_guard(defences).attempt.bare for defences, _ in defenders if defences)
        if not stats.area:
            hails = tuple(Hail.on(target, blow) for target in targets)
            return odds_to_wound(setup.to_hit.bare, guards, self.salvo(setup), hails)
        hails = tuple(
            Hail.on(target, *fading(blow, dict(setup.blasted).get(target.id, 0), stats.area, stats.shards))
            for target in targets
        )
        return odds_to_wound(setup.to_hit.bare, guards, None, hails)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """From the rule's own figures, without its notes and writes: a sheet shows one for each target."""
        setup = prepared(self.set_up, state, seat)
        odds = self._odds_in_reach(setup, state, seat)
        if not self._runs_in(setup):
            return odds
        dice, needed = tuple(run_dice(setup.attacker, 1)), setup.gap - setup.before_dice
        arrives = odds_of(lambda play: play.stage(bonus_dice, dice)).chance(lambda metres: metres >= needed)
        outcomes: dict[Outcome | None, Fraction] = {key: arrives * each for key, each in odds.outcomes.items()}
        return replace(odds, outcomes=outcomes | {SHORT: 1 - arrives})
