"""Vehicles and mounts, and the damage they take ("Dégâts aux véhicules")."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import GM, Named, Readers
from tablee.engine.model import Bookkeeping, Line, Model, Name, OneOf, Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Option, Play, Question
from tablee.games.scholar.rules.catalogue import FITTINGS, GOODS, Adjustment, Score, SkillKey, load, skill_ref
from tablee.games.scholar.rules.character.conditions import Severity, Vitality, Wound, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Holding, Item, MountTrait, Quality
from tablee.games.scholar.rules.fights.damage import Blow, Body, roll_damage
from tablee.games.scholar.rules.fights.order import Fight, Runner, fight_of, sheets_of
from tablee.games.scholar.rules.health.wounds import reel, suffer
from tablee.locales import msg
from tablee.names import fold


class Rate(Term, prefix="scholar.rate"):
    """Degrees of pace gained or lost in a tour."""

    QUARTER = "quarter"
    THIRD = "third"
    HALF = "half"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"

    def degrees(self, tours: int) -> int:
        """A fractional rate gives one degree once enough tours have passed."""
        index = list(Rate).index(self)
        return index - 2 if index > 2 else min(1, int(Fraction(tours, 4 - index)))


class Zone(Term, prefix="scholar.zone"):
    CONTROL = "control"
    SPEED = "speed"
    WEAPONS = "weapons"
    SYSTEMS = "systems"


class Dent(Model, domain="scholar"):
    severity: Severity
    zone: Zone


class Ride(Model, domain="scholar"):
    skill: SkillKey = "voiture"
    subject: Line = ""
    """For a skill that is learnt by subject, such as Antigrav: which one drives it."""
    speed: Annotated[int, Field(ge=1, le=10_000)] = 15
    speed_die: Annotated[int, Field(ge=2, le=100)] = 10
    handling: Adjustment = 0
    quality: Quality = 0
    protection: Score = 0
    constitution: Score = 3
    """At 3, wound thresholds are the book's table for vehicles."""
    scale: Score = 4
    acceleration: Rate = Rate.ONE
    braking: Rate = Rate.ONE
    armed: bool = False
    computer: bool = False


RIDES = load("rides", Ride)
RideKey = Annotated[str, OneOf("scholar.ride", RIDES)]


_ANTIGRAVS = {"moto": "motos", "voiture": "voitures"}
_CRAFTS = {"moto": ("moto", "bike", "scooter"), "voiture": ("voiture", "car"), "engin": ("engin", "heavy", "truck")}


def _craft(subject: str) -> str:
    """From "Antigrav": which of its three skills a subject means, however it is worded. Any other is itself."""
    words = [word.removesuffix("s") for word in fold(subject).split()]
    found = (craft for craft, names in _CRAFTS.items() if any(word.endswith(names) for word in words))
    return next(found, " ".join(words))


def driving_skill(driver: Character, ride: Ride) -> str:
    known = (each for each in driver.skills if each.skill == ride.skill)
    suited = (each for each in known if not each.subject or _craft(each.subject) == _craft(ride.subject))
    best = max(suited, key=lambda each: each.level, default=None) if ride.subject else None
    return best.ref if best else skill_ref(ride.skill, ride.subject)


def mount_of(owner: Character, item: Item) -> Ride:
    ride = RIDES[item.item]
    return ride.edited(quality=item.quality, constitution=ride.constitution + (MountTrait.STURDY in owner.mount_traits))


def _fitted(holding: Holding, sample: str) -> Ride:
    ride = RIDES[sample].edited(
        armed=any(FITTINGS[fitting].weapon for fitting in holding.fittings), computer="ordinateur" in holding.fittings
    )
    if holding.antigrav and GOODS[holding.good].group == "vehicle":
        return ride.edited(skill="antigrav", subject=_ANTIGRAVS.get(ride.skill, "gros engins"))
    return ride


def garage(owner: Character) -> Iterator[tuple[Item | Holding, str, Ride]]:
    """Each mount or vehicle that someone owns, the sample that stands for it, and its figures as fitted."""
    for item in (item for item in owner.gear if item.stats.mount):
        yield item, item.item, mount_of(owner, item)
    for holding in owner.holdings:
        for sample in GOODS[holding.good].rides:
            yield holding, sample, _fitted(holding, sample)


class Vehicle(Ride, Named):
    """A mount is one too. Its wounds are on its own sheet: read it through `as_it_stands`."""

    kind = "vehicle"
    read_by = Readers.EVERYONE

    dents: Annotated[tuple[Dent, ...], Field(max_length=500)] = ()
    origin: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """The ids of the sheet, the belonging and the sample that it was brought out from."""
    vitality: Annotated[Vitality, Bookkeeping()] = Vitality.CONSCIOUS

    @property
    def alive(self) -> bool:
        return self.skill == "equitation"

    @property
    def body(self) -> Body:
        return Body.evenly_armoured(self.constitution, self.protection)

    def malus(self, zone: Zone) -> int:
        dents = (dent for dent in self.dents if (Zone.CONTROL if self.alive else dent.zone) is zone)
        return wound_malus(Wound(severity=dent.severity) for dent in dents)

    def destroyed(self, zone: Zone) -> bool:
        return Dent(severity=Severity.MORTAL, zone=zone) in self.dents

    @property
    def dead(self) -> bool:
        fatal = any(map(self.destroyed, Zone)) or self.malus(Zone.CONTROL) > self.constitution + 2
        return self.alive and (fatal or self.vitality is Vitality.DEAD)

    @property
    def stranded(self) -> bool:
        if self.alive:
            return self.dead or self.vitality is Vitality.UNCONSCIOUS or self.malus(Zone.CONTROL) > self.constitution
        return self.destroyed(Zone.CONTROL) or self.destroyed(Zone.SPEED)


def mount_sheet(vehicle: Vehicle, sheets: Iterable[Character]) -> Character | None:
    def is_it(sheet: Character) -> bool:
        if sheet.stands_for:
            return sheet.stands_for in (vehicle.origin, (vehicle.id,))
        # One stored without that link was given the name that it has on the track.
        return sheet.npc and (sheet.name, sheet.scale) == (vehicle.name, vehicle.scale)

    return next(filter(is_it, sheets), None) if vehicle.alive else None


def as_it_stands(vehicle: Vehicle, sheets: Iterable[Character]) -> Vehicle:
    """A mount, with its sheet's wounds as dents: they all weigh on Contrôle. This copy is never stored."""
    sheet = mount_sheet(vehicle, sheets)
    if sheet is None:
        return vehicle
    wounds = tuple(Dent(severity=wound.severity, zone=Zone.CONTROL) for wound in sheet.wounds)
    return vehicle.edited(dents=(vehicle.dents + wounds)[-500:], constitution=sheet.toughness, vitality=sheet.vitality)


def vehicle_of(play: Play, fight: Fight | None, id: str) -> Vehicle | None:
    runner = fight.carrier(id) if fight else None
    vehicle = next((each for each in play.all(Vehicle) if each.id == runner.vehicle), None) if runner else None
    return as_it_stands(vehicle, play.all(Character)) if vehicle else None


def base_speed(driver: Character, vehicle: Vehicle | None) -> int:
    if vehicle is None:
        return driver.base_move
    return swift(vehicle.speed, driver) if vehicle.alive else vehicle.speed


def swift(speed: int, rider: Character) -> int:
    """From "Monture fantastique"."""
    return speed * 5 // 4 if MountTrait.SWIFT in rider.mount_traits else speed


def keep_on_track(play: Play, vehicle: Vehicle) -> None:
    """Bring its place in a chase in line with its figures: a wreck stands still."""
    fight, sheets = fight_of(play), sheets_of(play)
    vehicle = as_it_stands(vehicle, sheets.values())

    def refitted(runner: Runner) -> Runner:
        if runner.vehicle != vehicle.id or runner.character not in sheets:
            return runner
        runner = runner.edited(base=base_speed(sheets[runner.character], vehicle))
        return runner.halted() if vehicle.stranded else runner

    if fight and fight != fight.steered(refitted):
        play.change(fight, lambda now: now.steered(refitted))


def _zone(vehicle: Vehicle, spot: int) -> Zone:
    return (Zone.CONTROL, Zone.SPEED, Zone.WEAPONS if spot == 5 and vehicle.armed else Zone.SYSTEMS)[(spot - 1) // 2]


def damage_vehicle(play: Play, vehicle: Vehicle, blow: Blow, steps: int = 0) -> Severity | None:
    severity, spot, _ = roll_damage(play, blow, vehicle.body, steps, located=False)
    if severity is None:
        tell(play, Role.CHANGE, "scholar.vehicle.unscathed", name=vehicle.name)
        return None
    dent = Dent(severity=severity, zone=_zone(vehicle, spot))
    before, after = play.change(vehicle, lambda now: now.edited(dents=(*now.dents[-499:], dent)))
    said = msg(f"scholar.dent.{severity}")
    tell(play, Role.CHANGE, "scholar.vehicle.dented", name=vehicle.name, dent=said, zone=dent.zone.label)
    if after.stranded != before.stranded:
        tell(play, Role.CHANGE, "scholar.chase.wrecked", name=vehicle.name)
        keep_on_track(play, after)
    return severity


def shake_occupants(play: Play, runner: Runner, vehicle: Vehicle) -> None:
    """The book is silent, and the vehicle's own damage would kill them all: the GM decides."""
    options: list[Option[Severity | None]] = [Option("none", msg("scholar.condition.unhurt"), None)]
    options += [Option(level.value, msg(f"scholar.wound.{level}"), level) for level in list(Severity)[:-1]]
    severity = play.ask(GM, Question(msg("scholar.vehicle.occupants", name=vehicle.name), tuple(options), None))
    aboard = (runner.character, *runner.passengers)
    for occupant in (sheet for sheet in play.all(Character) if severity and sheet.id in aboard):
        if severity and suffer(play, occupant, Wound(severity=severity)):
            reel(play, occupant)


class AddVehicle(Action):
    """Put a vehicle or mount on the table."""

    action = "scholar.vehicle"
    gm_only = True
    in_menu = False

    name: Name
    figures: Ride = Ride()

    def run(self, play: Play) -> None:
        play.add(Vehicle(name=self.name, **dict(self.figures)))
        tell(play, Role.TITLE, "table.introduced", names=(self.name,), count=1)
