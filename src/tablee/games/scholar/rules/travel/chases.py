"""Chases: pace, control, collisions and escape ("Les poursuites", "Collision", "Résultat des courses")."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import SeatId
from tablee.engine.model import Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import give_verdict, tell_about
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import Adjustment, Pace
from tablee.games.scholar.rules.character.conditions import Severity
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.fights.movement import cover_ground, require_legs, run_dice
from tablee.games.scholar.rules.fights.order import (
    Fight,
    Runner,
    require_free,
    require_turn,
    sheets_of,
    take_action,
    use_action,
)
from tablee.games.scholar.rules.fights.striking import involved
from tablee.games.scholar.rules.fights.turns import current_fight
from tablee.games.scholar.rules.health.wounds import batter, worst
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Foreseen,
    Mark,
    Tested,
    Ticks,
    attempt_by,
    odds_for,
    prepared,
    roll_test,
)
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.travel.mounts import damage_ride
from tablee.games.scholar.rules.travel.vehicles import (
    Vehicle,
    Zone,
    driving_skill,
    shake_occupants,
    vehicle_of,
)
from tablee.games.scholar.rules.units import decimal
from tablee.games.scholar.rules.witnesses import (
    heard_by,
)
from tablee.locales import Message, msg

ESCAPE_FACTOR = 10
_PACE_MODIFIERS = {Pace.STOPPED: 4, Pace.CAUTIOUS: 4, Pace.NORMAL: 2, Pace.FAST: 0, Pace.MAXIMUM: -2}


class Handling(Term, prefix="scholar.handling"):
    ACCIDENT = "accident"
    SPIN = "spin"
    INCIDENT = "incident"
    CLEAN = "clean"

    @classmethod
    def of(cls, mark: Mark) -> "Handling":
        return list(cls)[min(3, max(0, (mark.total - 1) // 3))]


def _as_handling(mark: Mark) -> Outcome:
    handling = Handling.of(mark)
    return Outcome(handling.value, handling.label, list(Handling).index(handling), handling is Handling.CLEAN)


def _runner_of(fight: Fight, id: str) -> Runner:
    runner = next((runner for runner in fight.runners if runner.character == id), None)
    if runner is None:
        raise Conflict("scholar.chase.not_in")
    return runner


def _steer(play: Play, id: str, edit: Callable[[Runner], Runner]) -> Fight:
    def steered(now: Fight) -> Fight:
        return now.steered(lambda runner: edit(runner) if runner.character == id else runner)

    return play.change(current_fight(play), steered)[1]


def gap_behind(fight: Fight, quarry: Runner) -> tuple[float, int]:
    """The distance to the pursuer least left behind, and the distance at which that one is lost."""
    gaps = (
        (quarry.position - runner.position, ESCAPE_FACTOR * runner.base)
        for runner in fight.runners
        if not runner.fleeing
    )
    return min(gaps, key=lambda gap: gap[0] - gap[1], default=(0, 0))


def lead_of(fight: Fight, quarry: Runner, name: str) -> Message:
    gap, limit = gap_behind(fight, quarry)
    level = any(not runner.fleeing and runner.position == quarry.position for runner in fight.runners)
    if quarry.escaped:
        key = "escapes"
    elif level:
        key = "caught"
    elif gap > 0:
        key = "gap"
    else:
        key = "overtaken"
    return msg(f"scholar.chase.{key}", name=name, gap=decimal(abs(gap)), limit=limit)


def _at_large(play: Play, fight: Fight) -> list[tuple[Runner, Character]]:
    """Those who still flee: nobody chases a body."""
    sheets = sheets_of(play)
    fleeing = (each for each in fight.runners if each.fleeing and not each.escaped and each.character in sheets)
    return [(each, sheets[each.character]) for each in fleeing if sheets[each.character].up]


class Drive(Tested):
    """One tour's move in a chase. `manoeuvre` is a malus to Contrôle that, on a success, adds to a speed die.

    A pursuer stops level with the first quarry that it reaches, unless it would `overtake`.
    """

    action = "scholar.drive"

    character: Actor
    pace: Pace = Pace.NORMAL
    manoeuvre: Annotated[int, Field(ge=0, le=10)] = 0
    modifier: Adjustment = 0
    using: Ticks = ()
    overtake: bool = False

    def attempt(self, play: Play) -> Attempt:
        driver, fight = play.get(Character, self.character), current_fight(play)
        runner, vehicle = _runner_of(fight, driver.id), vehicle_of(play, fight, driver.id)
        extra = [
            Modifier(self.pace.label, _PACE_MODIFIERS[self.pace]),
            Modifier(fight.terrain.label, fight.terrain.modifier),
            Modifier(msg("scholar.field.slippery"), -2 * fight.slippery),
            Modifier(msg("scholar.field.manoeuvre"), -self.manoeuvre),
            Modifier(msg("scholar.field.modifier"), self.modifier),
        ]
        skill = "acrobaties"
        if vehicle:
            skill = driving_skill(driver, vehicle)
            extra.append(Modifier(msg("scholar.field.handling"), vehicle.handling + vehicle.quality))
            extra.append(Modifier(msg("scholar.field.computer"), 2 * vehicle.computer))
            harm = msg("scholar.chase.mount_wounds" if vehicle.alive else "scholar.field.dents")
            extra.append(Modifier(harm, -vehicle.malus(Zone.CONTROL)))
            if rules_of(play).acceleration_rules:
                excess = runner.cruising.degree - self.pace.degree - vehicle.braking.degrees(runner.steady + 1)
                extra.append(Modifier(msg("scholar.chase.braking"), -2 * max(0, excess)))
        tags = ("control",) if vehicle else ()
        return attempt_by(
            driver, msg("scholar.die.control"), driver.skill(skill).carac, skill, *extra, tags=tags, ticked=self.using
        )

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_for(prepared(self.attempt, state, seat), _as_handling)

    def _refusals(self, play: Play, driver: Character, fight: Fight, runner: Runner, vehicle: Vehicle | None) -> None:
        require_free(play, driver)
        if runner.moved_in == fight.tour:
            play.forbid(msg("scholar.chase.moved", name=driver.name))
        require_turn(play, driver, fight)
        if self.manoeuvre and not self.pace.dice:
            play.forbid(msg("scholar.chase.slow_manoeuvre"))
        stance = driver.stance
        if self.pace is Pace.MAXIMUM and not stance.fresh:
            play.forbid(msg("scholar.turn.needs_whole", name=driver.name))
        elif self.pace is Pace.FAST and stance.acted >= stance.actions:
            play.forbid(msg("scholar.chase.no_action_left", name=driver.name))
        if vehicle is None:
            require_legs(play, driver, self.pace)
        elif self.pace.degree and vehicle.stranded:
            play.forbid(msg("scholar.chase.wrecked", name=vehicle.name))
        elif rules_of(play).acceleration_rules:
            gained = self.pace.degree - runner.cruising.degree
            if gained > vehicle.acceleration.degrees(runner.steady + 1):
                play.forbid(msg("scholar.chase.sluggish", name=vehicle.name, pace=runner.cruising.label))

    def _pay(self, play: Play, driver: Character, fight: Fight) -> None:
        """From "Le déplacement". A fast move that opens the tour declares itself, so that one can still act at -2."""
        if self.pace is Pace.FAST and driver.stance.fresh and driver.stance.actions == 1:
            play.change(driver, lambda now: now.posed(actions=2))
        if self.pace.dice:
            use_action(play, driver, fight, whole=self.pace is Pace.MAXIMUM)
        _steer(play, driver.id, lambda now: now.edited(moved_in=fight.tour, underway=True))

    def _ground(
        self, play: Play, driver: Character, runner: Runner, vehicle: Vehicle | None, pace: Pace, bonus: int
    ) -> float:
        dice = run_dice(driver, pace.dice)
        if vehicle:
            dice = [Modifier(msg("scholar.die.speed"), die=vehicle.speed_die)] * pace.dice
            dice.append(Modifier(msg("scholar.field.dents"), -vehicle.malus(Zone.SPEED)))
        return cover_ground(play, driver, runner.base, pace, [*dice, Modifier(msg("scholar.field.manoeuvre"), bonus)])

    def _pace_after(self, handling: Handling) -> Pace:
        if handling is Handling.CLEAN:
            return self.pace
        if handling is Handling.INCIDENT:
            return list(Pace)[max(0, self.pace.degree - 1)]
        return min(self.pace, Pace.CAUTIOUS, key=lambda pace: pace.degree)

    def _advance(self, play: Play, pace: Pace, metres: float, throttle: Pace | None) -> float:
        """Gives the ground really gained."""
        fight = current_fight(play)
        runner = _runner_of(fight, self.character)
        position = runner.position + metres
        if not (runner.fleeing or self.overtake):
            ahead = (each.position for each, _ in _at_large(play, fight) if each.position >= runner.position)
            position = min((position, *ahead))
        steady = runner.steady + 1 if (throttle or pace) is runner.cruising else 0
        moved = {"position": position, "pace": pace, "throttle": throttle, "speed": metres, "steady": steady}
        _steer(play, self.character, lambda now: now.edited(underway=False, **moved))
        return position - runner.position

    def run(self, play: Play) -> Outcome:
        driver, fight = play.get(Character, self.character), current_fight(play)
        runner, vehicle = _runner_of(fight, driver.id), vehicle_of(play, fight, driver.id)
        self._refusals(play, driver, fight, runner, vehicle)
        attempt = self.attempt(play)
        self._pay(play, driver, fight)
        table, play = play, heard_by(play, driver.witnesses)
        tell_about(play, driver, Role.TITLE, "scholar.move.title", pace=self.pace.label)
        mark = roll_test(play, attempt, driver)
        handling = Handling.of(mark)
        play.conclude(_as_handling(mark))
        pace = self._pace_after(handling)
        metres = self._ground(play, driver, runner, vehicle, pace, self.manoeuvre * mark.succeeded)
        gained = self._advance(play, pace, metres, self.pace if handling is Handling.INCIDENT else None)
        verdict = msg("scholar.chase.verdict", result=handling.label, total=mark.total, metres=decimal(gained))
        give_verdict(play, verdict, Tone.GOOD if handling is Handling.CLEAN else Tone.BAD)
        if gained < metres:
            tell_about(play, driver, Role.DETAIL, "scholar.chase.stays_level", metres=decimal(metres))
        if handling is Handling.ACCIDENT:
            lost = int(self._ground(play, driver, runner, vehicle, self.pace, 0))
            crash(play, runner, vehicle, Blow((Modifier(Handling.ACCIDENT.label, lost),), driver.owner))
        _report_gaps(table)
        return _as_handling(mark)

    def awaits(self, other: Action) -> bool:
        return self.character in involved(other)

    def on_close(self, play: Play) -> None:
        """A move that was never made is given back."""
        fight = current_fight(play)
        if not _runner_of(fight, self.character).underway:
            return
        _steer(play, self.character, lambda now: now.edited(moved_in=fight.tour - 1, underway=False))

        def refunded(now: Character) -> Character:
            stance = now.stance.edited(acted=max(0, now.stance.acted - bool(self.pace.dice)))
            return now.edited(stance=stance.renewed() if stance.fresh else stance)

        play.change(play.get(Character, self.character), refunded)


def crash(play: Play, runner: Runner, vehicle: Vehicle | None, blow: Blow) -> Severity | None:
    if vehicle is None:
        wound = worst(batter(play, play.get(Character, runner.character), blow))
        return wound.severity if wound else None
    severity = damage_ride(play, runner.character, vehicle, blow)
    shake_occupants(play, runner, vehicle)
    return severity


def _report_gaps(play: Play) -> None:
    fight = current_fight(play)
    for quarry, sheet in _at_large(play, fight):
        gap, limit = gap_behind(fight, quarry)
        if gap >= limit:
            _steer(play, quarry.character, lambda now: now.edited(escaped=True))
        lead = lead_of(fight, quarry.edited(escaped=gap >= limit), sheet.name)
        play.say(Note(lead, Role.CHANGE, audience=sheet.witnesses))


class Impact(Term, prefix="scholar.impact"):
    REAR = "rear"
    SIDE = "side"
    FRONT = "front"

    def force(self, rammer: float, rammed: float) -> int:
        return int({Impact.REAR: abs(rammer - rammed), Impact.SIDE: rammer, Impact.FRONT: rammer + rammed}[self])


def _as_damage(severity: Severity | None, *, alive: bool) -> Outcome:
    if severity is None:
        return Outcome("none", msg("scholar.odds.no_damage"), 0, success=False)
    said = msg(f"scholar.wound.{severity}" if alive else f"scholar.dent.{severity}")
    return Outcome(severity.value, said, 1 + severity.degree, success=True)


class Ram(Foreseen):
    """From "Collision": drive into another vehicle. Both take the damage; the outcome is the rammed one's."""

    action = "scholar.ram"

    character: Actor
    target: Target
    impact: Impact = Impact.REAR

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_of(self.run, state, seat=seat, force=True)

    def run(self, play: Play) -> Outcome:
        driver, fight = play.get(Character, self.character), current_fight(play)
        mine, theirs = _runner_of(fight, driver.id), _runner_of(fight, self.target)
        if mine == theirs:
            raise BadInput("scholar.attack.oneself")
        own, rammed = vehicle_of(play, fight, driver.id), vehicle_of(play, fight, self.target)
        if not (own and rammed):
            play.forbid(msg("scholar.chase.vehicles_only"))
        if own and (own.stranded or not mine.speed):
            play.forbid(msg("scholar.chase.standing_still", name=own.name))
        if mine.position != theirs.position:
            play.forbid(msg("scholar.chase.too_far"))
        take_action(play, driver)
        play = heard_by(play, play.get(Character, self.target).witnesses)
        name = rammed.name if rammed else play.get(Character, self.target).name
        tell_about(play, driver, Role.TITLE, "scholar.chase.rams", target=name, impact=self.impact.label)
        blow = Blow((Modifier(self.impact.label, self.impact.force(mine.speed, theirs.speed)),), driver.owner)
        outcome = _as_damage(crash(play, theirs, rammed, blow), alive=not rammed or rammed.alive)
        play.conclude(outcome)
        crash(play, mine, own, blow)
        give_verdict(play, self.impact.label)
        return outcome
