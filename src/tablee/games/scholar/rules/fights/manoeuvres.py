"""A tour's other actions: aiming, reloading, repairing, moving, jumping and breaking off."""

from math import inf
from typing import Annotated, Self

from pydantic import Field, model_validator

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import SeatId
from tablee.engine.maps.documents import Coordinate, Map
from tablee.engine.maps.paths import Route
from tablee.engine.maps.tokens import together
from tablee.engine.model import Line, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, give_verdict, rule_on, tell_about
from tablee.engine.notes import Note, Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import BARE_HANDS, Carac, Pace
from tablee.games.scholar.rules.character.conditions import Severity
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Trait
from tablee.games.scholar.rules.fights.aftermath import REPAIR_POINTS
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.games.scholar.rules.fights.battle_map import CONTACT, Footing, apart, in_metres
from tablee.games.scholar.rules.fights.exchanges import Threat, toll_of
from tablee.games.scholar.rules.fights.hands import can_wield, wielding
from tablee.games.scholar.rules.fights.movement import (
    at_most,
    field_of,
    follow_route,
    ground_left,
    melee_foes,
    require_legs,
    require_room_to_move,
    run,
    run_dice,
    set_apart,
    speed_up,
    step,
    walk,
)
from tablee.games.scholar.rules.fights.order import (
    Fight,
    crowding,
    fight_of,
    require_free,
    require_turn,
    sheets_of,
    take_action,
)
from tablee.games.scholar.rules.fights.situation import weapon_ticks
from tablee.games.scholar.rules.fights.striking import Striking, arm_named
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Foreseen,
    Tested,
    Ticks,
    attempt_by,
    bonus_dice,
    judged_test,
    odds_for,
    prepared,
)
from tablee.games.scholar.rules.rolls.contests import progress_after
from tablee.games.scholar.rules.units import decimal
from tablee.games.scholar.rules.witnesses import (
    seeing_all,
)
from tablee.locales import msg

HELD = Outcome("held", msg("scholar.disengage.held"), 0, success=False)
FREE = Outcome("free", msg("scholar.disengage.gets_away"), 1, success=True)
_STOPPING = (Severity.SERIOUS, Severity.GRAVE, Severity.MORTAL)


class Aim(Action):
    """+2 on the next shot at that target, for each tour in a row spent aiming with that weapon."""

    action = "scholar.aim"
    in_menu = False

    character: Actor
    target: Target
    weapon: Line | None = None

    def run(self, play: Play) -> None:
        character, target = play.get(Character, self.character), play.get(Character, self.target)
        if character.id == target.id:
            raise BadInput("scholar.attack.oneself")
        arm = arm_named(play, character, self.weapon)
        if not self.weapon and arm.stats.melee:
            arm = next((each for each in character.arsenal if not each.stats.melee), arm)
        if arm.stats.melee:
            play.forbid(msg("scholar.aim.no_gun", weapon=arm.label))
        fight = take_action(play, character)
        stance = wielding(character, arm).stance
        if stance.aimed and (fight or (stance.aim and stance.target == target.id)):
            play.forbid(msg("scholar.aim.once" if fight else "scholar.aim.wait"))
        tours = stance.aim + 1 if stance.target == target.id else 1
        play.change(character, lambda now: wielding(now, arm).posed(aim=tours, target=target.id, aimed=True))
        title = msg("scholar.aim.title", name=character.name, target=target.name, bonus=2 * tours)
        play.say(Note(title, Role.TITLE, audience=seeing_all(character, target)))


class Reload(Action):
    """One action; a crossbow takes the whole tour."""

    action = "scholar.reload"
    in_menu = False

    character: Actor
    weapon: Line | None = None

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        arm = arm_named(play, character, self.weapon)
        if not character.magazine(arm).spent and not character.magazine(arm).stretched:
            raise Conflict("scholar.shot.full")
        take_action(play, character, whole=arm.stats.slow and not arm.has(Trait.RAPID_FIRE))
        play.change(character, lambda now: now.loaded(arm, spent=0, stretched=False))
        tell_about(play, character, Role.TITLE, "scholar.shot.reloads", weapon=arm.label)


class Repair(Tested):
    """From "Enrayement": a long action of Intelligence and the weapon's skill, one roll a tour."""

    action = "scholar.repair"

    character: Actor
    weapon: Line | None = None
    using: Ticks = ()

    def attempt(self, play: Play) -> Attempt:
        character = play.get(Character, self.character)
        arm = arm_named(play, character, self.weapon)
        ticked = self.using + weapon_ticks(character, arm)
        return attempt_by(character, msg("scholar.die.test"), Carac.INTELLIGENCE, arm.stats.skill, ticked=ticked)

    def run(self, play: Play) -> Outcome:
        character = play.get(Character, self.character)
        arm = arm_named(play, character, self.weapon)
        jam = character.magazine(arm).jam
        if not jam:
            raise Conflict("scholar.shot.not_jammed")
        take_action(play, character, whole=True)
        tell_about(play, character, Role.TITLE, "scholar.shot.repairs", weapon=arm.label)
        mark = judged_test(play, self.attempt(play), character)
        left = max(0, REPAIR_POINTS - progress_after(REPAIR_POINTS - jam, mark))
        play.change(character, lambda now: now.loaded(arm, jam=left))
        tell_about(
            play, character, Role.CHANGE, "scholar.shot.repair_left" if left else "scholar.shot.repaired", points=left
        )
        return mark.result.outcome


class Jump(Term, prefix="scholar.jump"):
    LONG = "long"
    HIGH = "high"


class Move(Foreseen):
    """From "Le déplacement", "Sauts": one move a tour. A fast one is an action, and a flat-out one the whole tour.

    With a `target`, it closes the distance to them or, `away`, opens it. On a map, `x` and `y` are a square to go
    towards, and what is left of the move can be used in further legs.
    """

    action = "scholar.move"

    character: Actor
    pace: Pace = Pace.FAST
    jump: Jump | None = None
    target: Target | None = None
    away: bool = False
    x: Coordinate | None = None
    y: Coordinate | None = None

    @model_validator(mode="after")
    def _one_heading(self) -> Self:
        if (self.x is None) != (self.y is None) or (self.target and self.x is not None):
            raise BadInput("scholar.map.square_or_target")
        return self

    def _reaching(self, ground: float) -> Outcome:
        metres = ground / {Jump.LONG: 2, Jump.HIGH: 10, None: 1}[self.jump]
        return Outcome(f"{metres:g}", msg("scholar.move.metres", metres=decimal(metres)), round(metres * 100))

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """One die at a time: with Rapide, the rule's four dice fall 20,736 ways."""
        mover = find(state, Character, self.character)
        sure, dice = walk(mover.base_move, self.pace), tuple(run_dice(mover, self.pace.dice))
        return odds_of(lambda play: self._reaching(sure + play.stage(bonus_dice, dice)))

    def _set_off(self, play: Play, character: Character, fight: Fight | None, *, in_legs: bool) -> None:
        require_legs(play, character, self.pace)
        if self.pace.dice:
            take_action(play, character, whole=self.pace is Pace.MAXIMUM)
        else:
            require_free(play, character)
        if fight is None:
            return
        if fight.carrier(character.id):
            play.forbid(msg("scholar.move.in_a_chase", name=character.name))
        elif character.stance.moved and not in_legs:
            play.forbid(msg("scholar.chase.moved", name=character.name))
        if not self.pace.dice:
            require_turn(play, character, fight)
        if not in_legs:
            play.change(character, lambda now: now.posed(moved=True))

    def _route(self, play: Play, character: Character, map: Map | None, fight: Fight | None) -> Route | None:
        """To the square given, or towards the target. Whatever the map refuses, it refuses here, before the dice."""
        if map:
            require_room_to_move(play, character, fight)
        if map and self.target and not self.away and together(play, character.id, self.target):
            if way := Footing(play, character.id, play.seat).into_contact(self.target):
                return way
            raise Conflict("scholar.map.no_route")
        if self.x is None or self.y is None:
            return None
        if map is None:
            raise Conflict("scholar.map.not_on_one", name=character.name)
        route = Footing(play, character.id, play.seat).route((self.x, self.y))
        if route is None:
            raise Conflict("scholar.map.no_route")
        if not route.steps:
            raise BadInput("table.error.nothing_changed")
        metres, left = in_metres(route.length, map), ground_left(character, map, self.pace)
        if not self.pace.dice and metres > left + 0.001:
            key = "scholar.map.too_far" if character.stance.moved else "scholar.map.too_far_to_walk"
            play.forbid(msg(key, name=character.name, metres=decimal(metres), left=decimal(left)))
        return route

    def _cross(self, play: Play, character: Character, map: Map, route: Route | None, fight: Fight | None) -> Outcome:
        """On a map. What is told once it has moved goes to those who saw it both before and after."""
        left = speed_up(play, character, self.pace, fight)
        gained = play.get(Character, character.id).stance.gained - character.stance.gained
        outcome = self._reaching(walk(character.base_move, self.pace) + gained if fight else left)
        if self.pace.dice or self.jump:
            self._judge(play, character, outcome)
        if route:
            follow_route(play, character, map, route, left if self.pace.dice or self.target else inf, fight)
        elif self.target:
            step(play, character, play.get(Character, self.target), fight, -left if self.away else left)
        after = play.get(Character, character.id)
        if fight and (left := ground_left(after, map)) >= map.scale:
            confide(play, after, Role.REMINDER, "scholar.map.ground_left", metres=decimal(left))
        return outcome

    def _judge(self, play: Play, character: Character, outcome: Outcome) -> None:
        verdict = msg(f"scholar.move.{self.jump or 'metres'}", metres=decimal(outcome.rank / 100))
        give_verdict(play, verdict, to=character.witnesses)

    def run(self, play: Play) -> Outcome:
        character = play.get(Character, self.character)
        if character.id == self.target:
            raise BadInput("scholar.attack.oneself")
        fight = fight_of(play, character)
        map = field_of(play, character, fight)
        self._set_off(play, character, fight, in_legs=bool(map) and not self.pace.dice)
        route = self._route(play, character, map, fight)
        tell_about(play, character, Role.TITLE, "scholar.move.title", pace=self.pace.label)
        if map:
            return self._cross(play, character, map, route, fight)
        metres = run(play, character, self.pace)
        outcome = self._reaching(metres)
        self._judge(play, character, outcome)
        if self.target:
            step(play, character, play.get(Character, self.target), fight, -int(metres) if self.away else int(metres))
        return outcome


class Disengage(Striking, Foreseen):
    """From "Quitter le combat": `foes` are those in melee with the character, who strike if they have yet to."""

    action = "scholar.disengage"

    character: Actor
    foes: Annotated[tuple[Target, ...], Field(min_length=1, max_length=12)]
    using: Ticks = ()

    @property
    def involved(self) -> frozenset[str]:
        return frozenset((self.character, *self.foes))

    def _attempt(self, play: Play) -> Attempt:
        character = play.get(Character, self.character)
        if character.id in self.foes:
            raise BadInput("scholar.attack.oneself")
        extra = [Modifier(msg("scholar.field.foes"), -2 * len(set(self.foes)))]
        if fight_of(play, character):
            extra.append(crowding(character))
        why = msg("scholar.die.dodge")
        return attempt_by(character, why, Carac.AGILITE, "acrobaties", *extra, tags=("dodge",), ticked=self.using)

    def _parting_blow(self, play: Play, foe: Character) -> Attack | None:
        """With the weapon in hand if it serves in melee, or else the first that does."""
        fight = fight_of(play, foe)
        owed = fight is None or (foe.id not in fight.done and foe.stance.acted < foe.stance.actions)
        if not (foe.able and owed):
            return None
        blades = (arm.key for arm in (foe.held, *foe.arsenal) if arm.stats.melee and can_wield(foe, arm))
        return Attack(character=foe.id, target=self.character, weapon=next(blades, BARE_HANDS), distance=CONTACT)

    def _exposure(self, play: Play) -> tuple[Character, tuple[Threat, ...]]:
        """The character once the action is paid for, and the blows to come from the foes that can be read."""
        character, known = play.get(Character, self.character), sheets_of(play)
        take_action(play, character)
        blows = (self._parting_blow(play, known[id]) for id in dict.fromkeys(self.foes) if id in known)
        return play.get(Character, character.id), tuple(Threat.of(each, each.set_up(play)) for each in blows if each)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """A seat that cannot read the foes' sheets gets the dodge alone."""
        dodge = odds_for(prepared(self._attempt, state, seat))
        character, threats = prepared(self._exposure, state, seat)
        tolls = toll_of(character, prepared(fight_of, state, seat), threats, spare_fallen=True)
        chance = dodge.chance(lambda outcome: bool(outcome and outcome.success))
        chance *= tolls.chance(lambda toll: toll.up and not toll.serious)
        return Odds({HELD: 1 - chance, FREE: chance}, dodge.error + tolls.error)

    def _runs_the_gauntlet(self, play: Play) -> bool:
        """Whether the parting blows let the character go."""
        stopped = False
        for id in dict.fromkeys(self.foes):
            blow = self._parting_blow(play, play.get(Character, id))
            if blow and play.get(Character, self.character).up:
                stopped |= blow.resolve(play, free=True).key in _STOPPING
        return not stopped and play.get(Character, self.character).up

    def run(self, play: Play) -> Outcome:
        character, attempt = play.get(Character, self.character), self._attempt(play)
        fight = take_action(play, character)
        if fight and character.stance.moved:
            play.forbid(msg("scholar.chase.moved", name=character.name))
        if left_out := tuple(foe.name for foe in melee_foes(play, character, fight) if foe.id not in self.foes):
            play.forbid(msg("scholar.map.also_in_melee", foes=left_out))
        tell_about(play, character, Role.TITLE, "scholar.disengage.title")
        mark = judged_test(play, attempt, character)
        if not self._runs_the_gauntlet(play) or not mark.succeeded:
            rule_on(play, msg("scholar.disengage.held"), good=False, to=character.witnesses)
            return HELD
        _, after = play.change(character, lambda now: now.posed(disengaged=bool(fight), moved=bool(fight)))
        metres = speed_up(play, after, at_most(after, Pace.FAST), fight)
        for id in (id for id in dict.fromkeys(self.foes) if not apart(play, after.id, id)):
            set_apart(play, after, play.get(Character, id), CONTACT + int(metres))
        rule_on(play, msg("scholar.disengage.free", metres=decimal(metres)), good=True, to=after.witnesses)
        if fight and field_of(play, after, fight):
            confide(play, after, Role.REMINDER, "scholar.map.ground_left", metres=decimal(metres))
        return FREE
