"""Piloting ("Règle de pilotage")."""

from typing import Annotated, Self

from pydantic import Field

from tablee.engine.actions import Outcome, Target
from tablee.engine.documents import GM_ONLY, Audience, Document, SeatId
from tablee.engine.model import Bookkeeping, Model, Term
from tablee.engine.narration import confide, give_verdict, tell_about
from tablee.engine.notes import Note, Part, Role, Spot, total
from tablee.engine.play import Play, State, find
from tablee.engine.read_tracking import all_of
from tablee.games.ttgc.rules.character.hero import Hero, hero_in, hero_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.deeds import RolledDeed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.rolls.checks import AURA_REROLL, aura_lets_act, aura_strips
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.rolls.small_dice import modifiers_on
from tablee.games.ttgc.rules.settings import Addon, Rules, require
from tablee.locales import Message, msg

LADDER = (4, 6, 8, 10, 12, 20)


class Vehicle(Term, prefix="ttgc.vehicle"):
    SINGLE_SEATER = "single_seater"
    LIGHT = "light"
    HEAVY = "heavy"
    VERY_HEAVY = "very_heavy"
    FIGHTER = "fighter"
    TWO_SEATER = "two_seater"
    MEDIUM_SHIP = "medium_ship"
    LARGE_SHIP = "large_ship"
    CRUISER = "cruiser"
    TITAN = "titan"
    WORLD_SHIP = "world_ship"

    @property
    def sides(self) -> int:
        return (4, 6, 10, 12, *LADDER, 100)[list(Vehicle).index(self)]

    @property
    def astral(self) -> bool:
        return list(Vehicle).index(self) >= list(Vehicle).index(Vehicle.FIGHTER)


def stressed_die(sides: int, stress: int) -> int | None:
    """None when stress climbs past the d20."""
    larger = (sides, *(step for step in LADDER if step > sides))
    return larger[stress] if stress < len(larger) else None


class Licence(Model, domain="ttgc"):
    character: str
    planetary: int
    astral: int


class Crew(Document, domain="ttgc"):
    """The party's piloting scores, which each roll tells everyone anyway. It is stored empty, and filled when shown."""

    kind = "crew"

    id: str = "crew"
    licences: Annotated[tuple[Licence, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("ttgc.field.copilots")

    def excerpt(self, seat: SeatId, state: State) -> Self | None:
        if not find(state, Rules, "settings").on(Addon.PILOTING):
            return None
        party = (hero_in(state, each.id) for each in all_of(state, Character) if not each.audience)
        return type(self)(
            licences=tuple(
                Licence(character=hero.sheet.id, planetary=hero.sheet.planetary, astral=hero.piloting(astral=True))
                for hero in party
            )
        )


def _licence(play: Play, id: str) -> Licence | None:
    """A player's odds have only the crew's list to go by. In play, that list is empty."""
    return next((each for crew in play.all(Crew) for each in crew.licences if each.character == id), None)


def _copilot(play: Play, id: str, *, astral: bool) -> Part:
    if licence := _licence(play, id):
        return Part(msg("ttgc.field.copilots"), licence.astral if astral else licence.planetary)
    hero = hero_of(play, id)
    require_fit(play, hero, Effort.BODY, Effort.MIND)
    return Part(hero.sheet.name, hero.piloting(astral=astral))


class Pilot(RolledDeed):
    action = "ttgc.pilot"

    vehicle: Vehicle
    stress: Annotated[int, Field(ge=0, le=2)] = 0
    copilots: Annotated[tuple[Target, ...], Field(max_length=20)] = ()

    def run(self, play: Play) -> Outcome:
        hero, astral = hero_of(play, self.character), self.vehicle.astral
        sheet = hero.sheet
        require(play, hero.rules, Addon.PILOTING)
        require_fit(play, hero, Effort.BODY, Effort.MIND)
        others = [id for id in dict.fromkeys(self.copilots) if id != sheet.id]
        crew = (Part(sheet.name, hero.piloting(astral=astral)), *(_copilot(play, id, astral=astral) for id in others))
        tell_about(play, sheet, Role.TITLE, "ttgc.pilot.title", vehicle=self.vehicle.label)
        if not aura_lets_act(play, hero):
            return Result.FAILURE.outcome
        secret = any(hero_of(play, id).sheet.audience for id in others if _licence(play, id) is None)
        audience = GM_ONLY if secret else sheet.audience
        result = self._attempt(play, hero, crew, audience, stripped=aura_strips(sheet))
        if result.succeeded and AURA_REROLL in sheet.hexes:
            confide(play, sheet, Role.DETAIL, "ttgc.aura.reroll")
            result = self._attempt(play, hero, crew, audience, stripped=True)
        give_verdict(play, result.label, result.tone, to=sheet.witnesses)
        return result.outcome

    def _attempt(self, play: Play, hero: Hero, crew: tuple[Part, ...], audience: Audience, *, stripped: bool) -> Result:
        sheet, sides = hero.sheet, stressed_die(self.vehicle.sides, self.stress)
        parts = crew + (modifiers_on(hero, sides, stripped=stripped) if sides else ())
        score = total(parts)
        play.say(Note(msg("ttgc.target", target=score), audience=audience, parts=parts, spot=Spot.TARGET))
        if sides is None:
            confide(play, sheet, Role.DETAIL, "ttgc.pilot.overwhelmed")
            return Result.FAILURE
        if score >= sides:
            confide(play, sheet, Role.DETAIL, "ttgc.pilot.certain", sides=sides)
            return Result.SUCCESS
        (face,) = throw(play, sheet, msg("ttgc.pilot.die", sides=sides, stress=self.stress), sides)
        return Result.SUCCESS if face <= score else Result.FAILURE
