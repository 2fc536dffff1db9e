"""Everything that bears on an attack's roll and damage ("Le tir", "Le corps à corps", the weapon table)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import GM
from tablee.engine.model import Model, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.play import Finder, Play
from tablee.games.scholar.rules.catalogue import (
    BARE_HANDS,
    WEAPONS,
    Adjustment,
    Carac,
    Count,
    Pace,
    Score,
    label,
    spelt,
)
from tablee.games.scholar.rules.character.bonuses import SPECIALITY, effect_modifiers, gimmick_dice
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Tech, Trait
from tablee.games.scholar.rules.fights.battle_map import WHOLLY, Apart, apart
from tablee.games.scholar.rules.fights.hands import has_a_free_hand, wielding
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.rolls.checks import Ticks
from tablee.games.scholar.rules.settings import Rules, ShortRange
from tablee.locales import Message, msg

KMH_PER_METRE = 1.2
"""A metre a tour."""


class Circumstance(Term, prefix="scholar.circumstance"):
    SCOPE = "scope"
    DRAWING = "drawing"
    STILL = "still"
    BUCKSHOT = "buckshot"
    AT_VEHICLE = "at_vehicle"
    CHARGE = "charge"
    KNOCK_OUT = "knock_out"
    LOW = "low"
    PRONE = "prone"
    ABOVE = "above"
    TARGET_DOWN = "target_down"
    OFF_HAND = "off_hand"
    ONE_HAND = "one_hand"
    DEMONIC = "demonic"
    HOLY = "holy"
    MACHINE = "machine"


SHOOTING = {Circumstance.SCOPE: 2, Circumstance.DRAWING: -2, Circumstance.STILL: 4, Circumstance.OFF_HAND: -2}
MELEE = {
    Circumstance.CHARGE: 1,
    Circumstance.LOW: -2,
    Circumstance.PRONE: -4,
    Circumstance.ABOVE: 2,
    Circumstance.TARGET_DOWN: 4,
    Circumstance.OFF_HAND: -2,
}


class Conditions(Model, domain="scholar"):
    """What the table says of one shot or blow. Distance and cover, once given, are remembered for that target.

    On a map they come from the tokens. Only the GM can then give others, which hold for this once.
    """

    modifier: Adjustment = 0
    distance: Count | None = None
    cover: Cover | None = None
    darkness: Annotated[int, Field(ge=0, le=8)] = 0
    circumstances: Annotated[tuple[Circumstance, ...], Field(max_length=20)] = ()
    using: Ticks = ()
    engaged: Score = 0
    """Fighters in the melee that is shot into, the target included."""
    own_speed: Count | None = None
    target_speed: Count | None = None

    def has(self, circumstance: Circumstance) -> bool:
        return circumstance in self.circumstances


@dataclass(frozen=True)
class Sightline:
    """How an attacker stands to one target."""

    distance: int | None
    cover: Cover
    size: int
    own_speed: int = 0
    target_speed: int = 0
    pace: Pace = Pace.NORMAL
    """What shakes a passenger. A driver's pace counts among their own actions instead."""
    mapped: Apart | None = None
    """What the map says, which the GM may have overruled."""


def line_to(
    table: Finder, attacker: Character, target: str, size: int, fight: Fight | None, given: Conditions
) -> Sightline:
    """What is said now, or else the chase's track, the map, what was said before, and the fight's own figures."""
    known = attacker.stance.bearing(target)
    distance, cover = known.distance, known.cover
    mine = theirs = None
    me = fight.fighter(attacker.id) if fight else None
    them = fight.fighter(target) if fight else None
    if fight and me and them:
        if me.foe != them.foe and distance is None:
            distance = fight.distance
        cover = cover or (fight.cover if them.foe and not me.foe else None)
        mine, theirs = fight.carrier(attacker.id), fight.carrier(target)
        if mine and theirs:
            distance = round(abs(mine.position - theirs.position))
    mapped = None if mine or theirs else apart(table, attacker.id, target)
    if mapped:
        distance, cover = mapped.metres, mapped.cover
    separate = mine is not theirs
    speeds = [int(runner.speed * KMH_PER_METRE) if runner and separate else 0 for runner in (mine, theirs)]
    return Sightline(
        distance if given.distance is None else given.distance,
        given.cover or cover or Cover.NONE,
        size,
        speeds[0] if given.own_speed is None else given.own_speed,
        speeds[1] if given.target_speed is None else given.target_speed,
        mine.pace if mine and separate and mine.character != attacker.id else Pace.NORMAL,
        mapped,
    )


def walled_in(line: Sightline, given: Conditions) -> bool:
    """Whether the walls hide all of the target."""
    return line.mapped is not None and line.mapped.screened == WHOLLY and given.cover is None


def heed_the_map(play: Play, line: Sightline, given: Conditions) -> None:
    if line.mapped and play.seat != GM and (given.cover or given.distance is not None):
        play.forbid(msg("scholar.map.gm_decides"))


def range_band(metres: int, reach: int) -> Message:
    if metres > reach:
        return msg("scholar.map.band.beyond", count=(metres - 1) // reach, reach=reach)
    return msg("scholar.map.band.short" if 2 * metres <= reach else "scholar.map.band.within", reach=reach)


def map_reading(line: Sightline, given: Conditions, reach: int | None) -> Iterator[Message]:
    """Where the distance and the cover come from. `reach` is None in melee."""
    if line.mapped is None:
        return
    if reach and given.distance is None:
        yield msg("scholar.map.range", metres=line.mapped.metres, band=range_band(line.mapped.metres, reach))
    if given.cover or (line.mapped.shelter and line.cover is line.mapped.shelter):
        yield msg("scholar.map.gm_cover", percent=line.mapped.screened, cover=line.cover.label)
    elif reach or line.cover.malus:
        yield msg("scholar.map.cover", percent=line.mapped.screened, cover=line.cover.label)


def range_modifier(distance: int, reach: int, short: ShortRange = ShortRange.BEST) -> int:
    """The book rewards short range twice: within half the reach, and under 6 m."""
    metres = max(1, distance)
    if metres > reach:
        return -2 * ((metres - 1) // reach)
    bonuses = (2 if 2 * metres <= reach else 0), max(0, 6 - metres)
    return max(bonuses) if short is ShortRange.BEST else sum(bonuses)


def reach_of(attacker: Character, arm: Arm) -> int:
    thrown = max(1, attacker.carac(Carac.FORCE) * (3 if arm.has(Trait.FAR) else 2))
    return arm.stats.reach or thrown


def two_handed(attacker: Character, arm: Arm, given: Conditions) -> bool:
    """Assumed whenever the other hand is free."""
    taken = not has_a_free_hand(wielding(attacker, arm))
    thrown = arm.stats.skill == "armes_de_jet"
    return not (taken or thrown or given.has(Circumstance.ONE_HAND) or given.has(Circumstance.OFF_HAND))


def recoil(attacker: Character, arm: Arm, given: Conditions, rules: Rules) -> int:
    grip = rules.two_hands_burst * two_handed(attacker, arm, given)
    return 2 * max(0, arm.stats.strength - arm.has(Trait.LOW_RECOIL) - attacker.carac(Carac.FORCE) - grip)


def _sees_in_the_dark(attacker: Character, metres: int) -> bool:
    goggles = attacker.item("lunettes_infrarouge")
    heat = attacker.under("heat_sight")
    glow = heat and 2 * (attacker.carac(Carac.POUVOIR) + heat)
    return metres <= max(goggles.quantity if goggles else 0, glow, attacker.under("lamplit"))


def line_modifiers(
    attacker: Character, line: Sightline, given: Conditions, rules: Rules, reach: int | None
) -> Iterator[Modifier]:
    """`reach` is None in melee."""
    yield Modifier(msg("scholar.mod.size"), line.size - attacker.size)
    yield Modifier(line.cover.label, line.cover.malus)
    if not _sees_in_the_dark(attacker, 1 if reach is None else line.distance or 1):
        yield Modifier(msg("scholar.field.darkness"), -given.darkness)
    for circumstance, value in (MELEE if reach is None else SHOOTING).items():
        if given.has(circumstance):
            yield Modifier(circumstance.label, value)
    yield Modifier(msg("scholar.mod.pace", pace=line.pace.label), -2 * line.pace.dice)
    if reach is None:
        return
    if line.distance is not None:
        yield Modifier(
            msg("scholar.mod.range", metres=line.distance), range_modifier(line.distance, reach, rules.short_range)
        )
    yield Modifier(msg("scholar.mod.own_speed", speed=line.own_speed), -(line.own_speed // 20))
    yield Modifier(msg("scholar.mod.target_speed", speed=line.target_speed), -(line.target_speed // 20))
    yield Modifier(msg("scholar.mod.engaged"), -2 * given.engaged)


def heft(attacker: Character, arm: Arm, given: Conditions) -> Modifier:
    """From the weapon table's Force requise. An automatic weapon takes it on the cadence die instead."""
    missing = arm.stats.strength - attacker.carac(Carac.FORCE) - 2 * two_handed(attacker, arm, given)
    return Modifier(msg("scholar.mod.too_heavy"), 0 if arm.stats.cadence else -2 * max(0, missing))


def weapon_ticks(character: Character, arm: Arm) -> tuple[str, ...]:
    """A speciality that names this very weapon applies without being ticked."""
    training, carried = character.training(arm.stats.skill), arm.carried
    names = (carried.stem, carried.label), (carried.weapon, label("weapon", carried.weapon))
    return (SPECIALITY,) if training and training.speciality and spelt(training.speciality, names) else ()


def buckshot_damage(distance: int | None) -> int | None:
    row = WEAPONS["chevrotine"]
    band = max(0, (distance or 1) - 1) // row.reach
    return row.damage - 2 * band if band < 3 else None


def damage_modifiers(
    attacker: Character, arm: Arm, line: Sightline, given: Conditions, *, machine: bool
) -> Iterator[Modifier]:
    stats, tech, has = arm.stats, arm.carried.tech, given.has
    yield Modifier(arm.label, stats.damage)
    if stats.buckshot and has(Circumstance.BUCKSHOT):
        slug = WEAPONS.get(arm.carried.weapon, stats).damage
        yield Modifier(label("weapon", "chevrotine"), (buckshot_damage(line.distance) or 0) - slug)
    if stats.adds_force:
        yield Modifier(Carac.FORCE.label, attacker.carac(Carac.FORCE))
    if stats.melee and has(Circumstance.CHARGE):
        yield Modifier(Circumstance.CHARGE.label, 1)
    if arm.carried.weapon == BARE_HANDS and (gift := attacker.gift("coups_mortels")):
        yield Modifier(gift.label, die=gift.die)
    if tech is Tech.ION:
        yield Modifier(tech.label, 2 if has(Circumstance.MACHINE) or machine else -2)
    if tech is Tech.CHAIN:
        yield Modifier(tech.label, die=4)
    for trait, prey in ((Trait.BLESSED, Circumstance.DEMONIC), (Trait.CURSED, Circumstance.HOLY)):
        if arm.has(trait) and has(prey):
            yield Modifier(trait.label, die=3)
    yield from gimmick_dice(attacker, frozenset({"damage"}), given.using)
    yield from effect_modifiers(attacker, frozenset({"damage"}))
