"""Several NPCs attacking in one go."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Outcome, Target
from tablee.engine.documents import SeatId
from tablee.engine.model import Model
from tablee.engine.narration import give_verdict, tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import Adjustment, Pace
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import BURST_DICE
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.games.scholar.rules.fights.combat import MISS
from tablee.games.scholar.rules.fights.exchanges import Threat, toll_of
from tablee.games.scholar.rules.fights.movement import at_most, may_move, melee_foes, speed_up, step
from tablee.games.scholar.rules.fights.order import Fight, fight_of, require_action, use_action
from tablee.games.scholar.rules.fights.situation import walled_in
from tablee.games.scholar.rules.fights.striking import Striking
from tablee.games.scholar.rules.rolls.checks import Foreseen, prepared
from tablee.games.scholar.rules.witnesses import (
    seeing_all,
)
from tablee.locales import msg


class Shot(Model, domain="scholar"):
    shooter: Actor
    target: Target | None = None


def largest_burst(character: Character, most: int) -> int:
    """The largest cadence die up to `most` that the weapon in hand and its rounds allow, or 0."""
    arm = character.held
    limit = min(most, arm.stats.cadence, character.rounds(arm) or most)
    return max((die for die in (*BURST_DICE, 12) if die <= limit), default=0)


def _as_outcome(landed: int, count: int) -> Outcome:
    return Outcome(str(landed), msg("scholar.odds.out_of", passed=landed, count=count), landed, bool(landed))


def _in_reach(play: Play, attack: Attack) -> bool:
    setup = attack.set_up(play)
    if not setup.arm.stats.melee:
        return not walled_in(setup.line, attack)
    if setup.map is None or not setup.within_a_walk:
        return setup.within_a_walk
    held = setup.gap and melee_foes(play, setup.attacker, setup.fight)
    return not held and attack.way_in(play, setup) is not None


class Volley(Striking, Foreseen):
    """Several NPCs attack, each with the weapon in hand: at their own `target`, or else all at one.

    Automatic weapons fire their largest die up to `burst`. Whoever is too far for a blow, or has no line of fire,
    runs closer instead.
    """

    action = "scholar.volley"
    gm_only = True

    orders: Annotated[tuple[Shot, ...], Field(min_length=1, max_length=30)]
    target: Target | None = None
    burst: Annotated[int, Field(ge=0, le=12)] = 0
    modifier: Adjustment = 0

    @property
    def _pairs(self) -> list[tuple[str, str]]:
        return [(shot.shooter, target) for shot in self.orders if (target := self.target or shot.target)]

    @property
    def involved(self) -> frozenset[str]:
        return frozenset(id for pair in self._pairs for id in pair)

    def _attacks(self, play: Play) -> tuple[Attack, ...]:
        if not self._pairs:
            raise BadInput("scholar.volley.no_target")
        bursts = {id: largest_burst(play.get(Character, id), self.burst) for id, _ in self._pairs}
        return tuple(
            Attack(character=id, target=target, burst=bursts[id], modifier=self.modifier) for id, target in self._pairs
        )

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        attacks, fight = prepared(self._attacks, state, seat), prepared(fight_of, state, seat)
        shooters = {each.character for each in attacks}
        if len(shooters) < len(attacks) or any(each.target in shooters for each in attacks):
            # Their earlier shots or wounds would change the later rolls, which `toll_of` does not follow.
            raise BadInput("table.error.no_odds")
        threats: dict[str, list[Threat]] = {}
        walkers = False
        for each in attacks:
            setup = prepared(each.set_up, state, seat)
            if setup.map and len(attacks) > 1 and (setup.blasted or (setup.gap and walkers)):
                # A blast hurts those whom others aim at, and one who walks in may take the next one's square.
                raise BadInput("table.error.no_odds")
            walkers |= bool(setup.map and setup.gap)
            if ready(setup.attacker, setup.fight) and prepared(partial(_in_reach, attack=each), state, seat):
                threats.setdefault(each.target, []).append(Threat.of(each, setup))
        counts, error = {0: Fraction(1)}, Fraction(0)
        for id, aimed in threats.items():
            tolls = toll_of(find(state, Character, id), fight, aimed, spare_fallen=bool(self.target))
            earlier, counts, error = counts, {}, error + tolls.error
            for count, chance in earlier.items():
                for toll, odds in tolls.outcomes.items():
                    counts[count + toll.landed] = counts.get(count + toll.landed, 0) + chance * odds
        return Odds({_as_outcome(count, len(attacks)): chance for count, chance in counts.items()}, error)

    def _runs_closer(self, play: Play, attack: Attack) -> bool:
        setup = attack.set_up(play)
        free = may_move(setup.attacker, setup.fight) and not melee_foes(play, setup.attacker, setup.fight)
        return free and not _in_reach(play, attack)

    def _approach(self, play: Play, runner: Character, target: Character) -> None:
        fight, pace = fight_of(play, runner), at_most(runner, Pace.FAST)
        use_action(play, runner, fight)
        play.change(runner, lambda now: now.posed(moved=True))
        tell_about(play, runner, Role.TITLE, "scholar.move.title", pace=pace.label)
        step(play, runner, target, fight, speed_up(play, runner, pace, fight))

    def run(self, play: Play) -> Outcome:
        attacks = self._attacks(play)
        # Refusals come before any die, so each attack is first checked on its own.
        for each in attacks:
            if self._runs_closer(play, each):
                runner = play.get(Character, each.character)
                require_action(play, runner, fight_of(play, runner))
            else:
                each.vet(play)
        landed = []
        for each in attacks:
            shooter, victim = play.get(Character, each.character), play.get(Character, each.target)
            if not ready(shooter, fight_of(play, shooter)) or (self.target and not victim.up):
                tell_about(play, shooter, Role.DETAIL, "scholar.volley.holds")
            elif self._runs_closer(play, each):
                self._approach(play, shooter, victim)
            elif not (self.force or _in_reach(play, each)):
                tell_about(play, shooter, Role.DETAIL, "scholar.volley.holds")
            else:
                burst = largest_burst(shooter, self.burst)
                landed.append(each.edited(burst=burst).resolve(play) != MISS)
        involved = (play.get(Character, id) for id in self.involved)
        verdict = msg("scholar.volley.verdict", hits=sum(landed), count=len(landed))
        give_verdict(play, verdict, to=seeing_all(*involved))
        return _as_outcome(sum(landed), len(attacks))


def ready(character: Character, fight: Fight | None) -> bool:
    """Able to attack now with the weapon in hand."""
    arm = character.held
    spent = fight is not None and character.stance.acted >= character.stance.actions
    shots = character.stance.fired.count(arm.key) if fight else 0
    spent |= 0 < arm.stats.shots <= shots
    return character.able and not spent and character.rounds(arm) != 0 and not character.magazine(arm).jam
