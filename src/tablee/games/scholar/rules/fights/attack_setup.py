"""An attack as it is declared, worked out before any die ("Le combat", "Le tir en rafale")."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Target
from tablee.engine.maps.documents import Map
from tablee.engine.maps.paths import LONGEST_WALK, Route
from tablee.engine.model import Line
from tablee.engine.modifiers import Modifier, applicable
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import Carac, Count, Score, skill_label
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Tech
from tablee.games.scholar.rules.fights.battle_map import (
    CONTACT,
    WHOLLY,
    Footing,
    around,
    empty_stretches,
    on_battle_map,
)
from tablee.games.scholar.rules.fights.damage import Blow, Intent
from tablee.games.scholar.rules.fights.defences import Defences, defences_of
from tablee.games.scholar.rules.fights.hands import wielding
from tablee.games.scholar.rules.fights.movement import (
    field_of,
    ground_left,
    may_move,
    walk_left,
)
from tablee.games.scholar.rules.fights.order import Fight, crowding, fight_of
from tablee.games.scholar.rules.fights.salvos import Salvo
from tablee.games.scholar.rules.fights.situation import (
    Circumstance,
    Conditions,
    Sightline,
    damage_modifiers,
    heft,
    line_modifiers,
    line_to,
    reach_of,
    recoil,
    weapon_ticks,
)
from tablee.games.scholar.rules.fights.striking import arm_named
from tablee.games.scholar.rules.rolls.checks import Attempt, attempt_by
from tablee.games.scholar.rules.settings import Rules, rules_of
from tablee.games.scholar.rules.travel.vehicles import Vehicle, Zone, vehicle_of
from tablee.locales import msg

USUAL_SIZE = 3
MOUNTED_SKILLS = ("artillerie", "armes_de_vaisseaux")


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


class Declared(Conditions):
    """Who attacks whom, with what and how."""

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

    def aimed_at(self, arm: Arm) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.target, *self.others))) if self.burst or arm.stats.area else (self.target,)

    def knocks_out(self, arm: Arm) -> bool:
        return arm.stats.melee and self.has(Circumstance.KNOCK_OUT)

    def charges(self, setup: Setup) -> bool:
        return bool(setup.fight) and setup.arm.stats.melee and self.has(Circumstance.CHARGE)

    def runs_in(self, setup: Setup) -> bool:
        """A charge from further than a walk rolls a speed die, and may fall short."""
        return self.charges(setup) and may_move(setup.attacker, setup.fight) and not setup.within_a_walk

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
        if self.knocks_out(arm):
            extra.append(Modifier(skill_label(stats.skill), attacker.level(stats.skill)))
        elif stats.melee:
            extra.append(Modifier(msg("scholar.field.heavy"), self.heavy))
        bonuses, stuns = (weapon, *applicable(extra, ())), arm.carried.tech is Tech.STUN
        repeated = bool(self.burst or stats.area)
        return Blow(bonuses, attacker.owner, attacker.audience, stats.piercing, self.intent, stuns, repeated=repeated)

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
            for id in ((self.target,) if stats.area else self.aimed_at(arm))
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
        wasted = empty_stretches(play, self.aimed_at(arm)) if map and len(lines) > 1 else None
        blasted = self._blasted(play, arm, mapped=bool(lines[0].mapped)) if stats.area else ()
        return Setup(attacker, arm, fight, rules, lines[0], to_hit, blow, vehicle, mounted_on, map, blasted, wasted)

    def _blasted(self, play: Play, arm: Arm, *, mapped: bool) -> tuple[tuple[str, int], ...]:
        """On a map, `spacing` serves only for those of `others` who are not on it."""
        centre, others = on_battle_map(play, self.target) if mapped else None, self.aimed_at(arm)[1:]
        if centre is None:
            return tuple((id, self.spacing) for id in others)
        elsewhere = ((id, self.spacing) for id in others if not on_battle_map(play, id))
        return (*around(play, centre[0], arm.stats.area * arm.stats.shards).items(), *elsewhere)

    def way_in(self, play: Play, setup: Setup) -> Route | None:
        """On a map, the steps before a blow. A charge that needs its die goes straight."""
        farthest = setup.gap if self.runs_in(setup) else setup.walk
        return Footing(play, self.character, play.seat).into_contact(self.target, farthest)

    def salvo(self, setup: Setup) -> Salvo:
        if not self.burst:
            return Salvo(barrels=self.barrels, targets=len(self.aimed_at(setup.arm)))
        kick = recoil(setup.attacker, setup.arm, self, setup.rules)
        targets = 1 if setup.vehicle else len(self.aimed_at(setup.arm))
        spacing = self.spacing if setup.wasted is None else 0
        return Salvo(self.burst, 1, kick, self.set_aside, targets, spacing, setup.wasted or 0)

    def defences(
        self, setup: Setup, targets: tuple[Character, ...], fight: Fight | None
    ) -> list[tuple[Defences, Character]]:
        """Only the one at its centre can dodge a blast."""
        melee, defenders = setup.arm.stats.melee, targets[:1] if setup.arm.stats.area else targets
        return [(defences_of(each, fight, melee=melee, feint=self.feint * melee), each) for each in defenders]
