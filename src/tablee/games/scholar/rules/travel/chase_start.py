"""Starting a chase: who is in it, on what, and how far apart ("Les poursuites")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Outcome, Target
from tablee.engine.documents import SeatId
from tablee.engine.model import Line, Model, Reference
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import Count, Pace
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.initiative import first_to_act
from tablee.games.scholar.rules.fights.movement import walk
from tablee.games.scholar.rules.fights.order import (
    Fight,
    Runner,
    Terrain,
    fight_of,
    sheets_of,
)
from tablee.games.scholar.rules.fights.turns import OPENERS, first_of, open_fight
from tablee.games.scholar.rules.rolls.checks import (
    Foreseen,
    prepared,
)
from tablee.games.scholar.rules.travel.chases import Drive, Ram
from tablee.games.scholar.rules.travel.vehicles import (
    RIDES,
    Ride,
    RideKey,
    Vehicle,
    as_it_stands,
    base_speed,
    garage,
)
from tablee.locales import msg

MOST_ENTRANTS = 20


class Entrant(Model, domain="scholar"):
    """On foot, unless given a `vehicle` of the table's or a `sample` to add to it, fitted as the one they own.

    `belonging` is the id of the mount or vehicle on their sheet, when several go by that sample.
    """

    character: Target
    fleeing: bool = False
    vehicle: Annotated[str, Reference("vehicle")] | None = None
    sample: RideKey | None = None
    belonging: Line = ""
    vehicle_name: Line = ""
    passengers: Annotated[tuple[Target, ...], Field(max_length=MOST_ENTRANTS)] = ()


def _own_ride(driver: Character, entrant: Entrant) -> tuple[str, Ride] | None:
    owned = ((thing.id, ride) for thing, sample, ride in garage(driver) if sample == entrant.sample)
    found = next((each for each in owned if entrant.belonging in ("", each[0])), None)
    if entrant.belonging and not found:
        raise BadInput("scholar.gift.lacks", name=driver.name, what=entrant.belonging)
    return found


def _bring_out(play: Play, driver: Character, entrant: Entrant, sample: str) -> Vehicle:
    """One that has been out before comes back with its dents, whatever it or its driver is now called."""
    belonging, ride = _own_ride(driver, entrant) or ("", RIDES[sample])
    origin, called = (driver.id, belonging, sample), entrant.vehicle_name
    name = f"{called[:36]} ({driver.name[:40]})" if called else driver.name

    def is_it(other: Vehicle) -> bool:
        if other.origin:
            return other.origin == origin
        # One stored without an origin was known by its name.
        return bool(called) and (other.name, other.skill) == (name, ride.skill)

    def refitted(now: Vehicle) -> Vehicle:
        fittings = {"armed": now.armed or ride.armed, "computer": now.computer or ride.computer}
        return now.edited(origin=origin, quality=ride.quality, subject=now.subject or ride.subject, **fittings)

    if earlier := next(filter(is_it, play.all(Vehicle)), None):
        return play.change(earlier, refitted)[1]
    return play.add(Vehicle(name=name, origin=origin, **dict(ride)))


class StartChase(Foreseen):
    """Lay a track inside the fight, starting one if need be. Those who flee begin `gap` metres ahead."""

    action = "scholar.chase"
    gm_only = True

    entrants: Annotated[tuple[Entrant, ...], Field(min_length=2, max_length=MOST_ENTRANTS)]
    gap: Count = 20
    terrain: Terrain = Terrain.PLAIN
    slippery: bool = False
    pace: Pace = Pace.NORMAL

    def _runner(self, play: Play, entrant: Entrant, fight: Fight) -> Runner:
        driver = play.get(Character, entrant.character)
        vehicle = play.get(Vehicle, entrant.vehicle) if entrant.vehicle else None
        if entrant.sample and not vehicle:
            vehicle = _bring_out(play, driver, entrant, entrant.sample)
        base = base_speed(driver, vehicle)
        runner = Runner(
            character=driver.id,
            vehicle=vehicle and vehicle.id,
            passengers=entrant.passengers,
            fleeing=entrant.fleeing,
            base=base,
            position=self.gap * entrant.fleeing,
            pace=self.pace,
            speed=walk(base, self.pace),
            moved_in=fight.tour if driver.id in fight.done else 0,
        )
        stranded = vehicle and as_it_stands(vehicle, play.all(Character)).stranded
        return runner.halted() if stranded else runner

    @property
    def _ids(self) -> list[str]:
        return [id for entrant in self.entrants for id in (entrant.character, *entrant.passengers)]

    def _newcomers(self, fight: Fight | None) -> list[str]:
        return [id for id in self._ids if not (fight and fight.fighter(id))]

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Who is first among those who roll initiative."""
        ids = self._newcomers(prepared(fight_of, state, seat))
        if not ids:
            raise BadInput("table.error.no_odds")
        return first_to_act([find(state, Character, id) for id in ids])

    def awaits(self, other: Action) -> bool:
        return other.action in OPENERS or isinstance(other, Drive | Ram)

    def run(self, play: Play) -> Outcome | None:
        ids, newcomers = self._ids, self._newcomers(fight_of(play))
        places = ids + [entrant.vehicle for entrant in self.entrants if entrant.vehicle]
        if len({entrant.fleeing for entrant in self.entrants}) < 2 or len(set(places)) < len(places):
            raise BadInput("scholar.chase.sides")
        for entrant in (each for each in self.entrants if each.belonging):
            _own_ride(play.get(Character, entrant.character), entrant)
        tell(play, Role.TITLE, "scholar.chase.starts", gap=self.gap, terrain=self.terrain.label)
        for sheet in (sheet for sheet in play.all(Character) if sheet.hidden and sheet.id in ids):
            play.change(sheet, lambda now: now.edited(hidden=False))
        fight = open_fight(play, ids)
        runners = tuple(self._runner(play, entrant, fight) for entrant in self.entrants)
        play.change(fight, lambda now: now.edited(runners=runners, terrain=self.terrain, slippery=self.slippery))
        give_verdict(play, msg("scholar.turn.ready"))
        return first_of(fight, sheets_of(play), newcomers)
