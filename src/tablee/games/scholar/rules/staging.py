"""What a prepared scene holds of Scholar: a fight with its sides, a chase, a long action."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from tablee.engine.actions import Target
from tablee.engine.documents import Document, Someone
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import Line, Term
from tablee.engine.play import Finder, Play
from tablee.engine.staging import LARGEST_CAST, Company, ScenePart, Staging, Starter
from tablee.engine.tactics import MOST_ON_A_SIDE
from tablee.games.scholar.rules.catalogue import Count
from tablee.games.scholar.rules.character.conditions import Cover, Vitality
from tablee.games.scholar.rules.character.foes import rested
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.battle_map import on_battle_map
from tablee.games.scholar.rules.fights.departures import give_turn, take_out
from tablee.games.scholar.rules.fights.order import Fight, Terrain, fight_of, sheets_of
from tablee.games.scholar.rules.fights.tactics import Skirmish
from tablee.games.scholar.rules.fights.turns import MOST_FIGHTERS, StartFight
from tablee.games.scholar.rules.rolls.contests import StartTask, Task, Undertaking
from tablee.games.scholar.rules.travel.chase_start import MOST_ENTRANTS, Entrant, StartChase
from tablee.games.scholar.rules.travel.vehicles import RIDES, RideKey, Vehicle
from tablee.locales import Message, msg

S = TypeVar("S", bound=Someone)
Some = Annotated[tuple[Target, ...], Field(max_length=LARGEST_CAST)]


class Side(Term, prefix="scholar.side"):
    PARTY = "party"
    FOES = "foes"


class ScenePlan(Undertaking, ScenePart, domain="scholar"):
    """The cast are the foes, but for `allies` and `bystanders`. A map's tokens come before `distance` and `cover`."""

    kind = "scene_plan"

    allies: Some = ()
    bystanders: Some = ()
    caught_out: Side | None = None
    distance: Count | None = None
    cover: Cover = Cover.NONE
    quarry: Side | None = None
    """Who flees, if the scene has a chase."""
    gap: Count = 20
    terrain: Terrain = Terrain.PLAIN
    party_ride: RideKey | None = None
    foes_ride: RideKey | None = None
    task_name: Line = ""
    """Empty if it has no long action."""

    @property
    def title(self) -> Message:
        return msg("table.kind.scene_plan")

    def sides(self, company: Company) -> dict[Side, list[Character]]:
        def living(people: Sequence[Someone]) -> list[Character]:
            return [who for who in people if isinstance(who, Character) and who.vitality is not Vitality.DEAD]

        cast = [who for who in living(company.cast) if who.id not in self.bystanders]
        party = [*living(company.party), *(who for who in cast if who.id in self.allies)]
        return {Side.PARTY: party, Side.FOES: [who for who in cast if who.id not in self.allies]}


def _ids(sheets: Sequence[Character]) -> tuple[str, ...]:
    return tuple(sheet.id for sheet in sheets)


def _entrants(side: Sequence[Character], ride: str | None, *, fleeing: bool) -> list[Entrant]:
    """Each has a mount of their own. A vehicle takes them all, with the best driver at the wheel."""
    if ride is None or RIDES[ride].skill == "equitation":
        return [Entrant(character=sheet.id, fleeing=fleeing, sample=ride) for sheet in side]
    driver, *others = sorted(side, key=lambda sheet: -sheet.level(RIDES[ride].skill))
    return [Entrant(character=driver.id, fleeing=fleeing, sample=ride, passengers=_ids(others[:MOST_ENTRANTS]))]


def _chase(plan: ScenePlan, sides: dict[Side, list[Character]]) -> Iterator[Starter]:
    """Those who lie in wait stay there."""
    running = {side: [sheet for sheet in sheets if sheet.up and not sheet.hidden] for side, sheets in sides.items()}
    if plan.quarry and all(running.values()):
        rides = {Side.PARTY: plan.party_ride, Side.FOES: plan.foes_ride}
        entrants = (
            entrant
            for side in Side
            for entrant in _entrants(running[side], rides[side], fleeing=side is plan.quarry)[: MOST_ENTRANTS // 2]
        )
        chase = StartChase(entrants=tuple(entrants), gap=plan.gap, terrain=plan.terrain)
        yield Starter(msg("scholar.staging.start_chase"), chase)


def _fight(plan: ScenePlan, sides: dict[Side, list[Character]]) -> Starter:
    fight = StartFight(
        characters=_ids([*sides[Side.PARTY], *sides[Side.FOES]][:MOST_FIGHTERS]),
        allies=tuple(sheet.id for sheet in sides[Side.PARTY] if sheet.id in plan.allies)[:MOST_FIGHTERS],
        surprised=_ids(sides[plan.caught_out][:MOST_FIGHTERS]) if plan.caught_out else (),
        together=True,
        distance=plan.distance,
        cover=plan.cover,
    )
    return Starter(msg("scholar.staging.start_fight"), fight)


class ScholarStaging(Staging):
    part = ScenePlan

    def starters(self, table: Finder, company: Company) -> Sequence[Starter]:
        plan, fight = ScenePlan.of(table, company.scene), fight_of(table)
        sides = plan.sides(company)
        starters = [] if fight and fight.runners else list(_chase(plan, sides))
        if not fight and any(foe.up for foe in sides[Side.FOES]):
            starters.append(_fight(plan, sides))
        under_way = any(task.name == plan.task_name for task in table.all(Task))
        if plan.task_name and (plan.skill or plan.carac) and not under_way:
            task = StartTask(name=plan.task_name, **{name: getattr(plan, name) for name in Undertaking.model_fields})
            starters.append(Starter(msg("scholar.staging.start_task", name=plan.task_name), task))
        return [replace(each, on_opening=fight is None) for each in starters]

    def trial(self, table: Finder, company: Company) -> Skirmish | None:
        plan = ScenePlan.of(table, company.scene)
        party, foes = (_ids(side) for side in plan.sides(company).values())
        if not (party and foes) or max(len(party), len(foes)) > MOST_ON_A_SIDE:
            return None
        if all(on_battle_map(table, id) for id in (*party, *foes)):
            return Skirmish(party=party, foes=foes)
        return Skirmish(party=party, foes=foes, distance=plan.distance, cover=plan.cover)

    def put_aside(self, play: Play) -> Sequence[Document]:
        """The party's vehicles go on with it."""
        cast = {sheet.id for sheet in play.all(Character) if not of_the_party(sheet)}
        vehicles = (each for each in play.all(Vehicle) if each.origin and each.origin[0] in cast)
        return (*play.all(Fight), *play.all(Task), *vehicles)

    def found_again(self, play: Play) -> None:
        fight, present = fight_of(play), sheets_of(play)
        if fight is None:
            return
        runners = (
            runner.edited(passengers=tuple(id for id in runner.passengers if id in present))
            for runner in fight.runners
            if runner.character in present
        )
        fighters = tuple(each for each in fight.fighters if each.character in present)
        current = fight.current if fight.current in present else ""
        play.add(fight.edited(fighters=fighters, runners=tuple(runners), current=current))
        if fight.current and not current:
            give_turn(play)

    def leave(self, play: Play, who: Someone) -> None:
        if isinstance(who, Character):
            take_out(play, who)

    def fresh(self, who: S) -> S:
        return rested(who) if isinstance(who, Character) else who
