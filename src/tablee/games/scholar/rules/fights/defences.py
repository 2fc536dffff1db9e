"""The defences open to someone who is hit, and what each takes out of their tour ("La défense")."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

from tablee.engine.modifiers import Modifier
from tablee.engine.play import Option
from tablee.errors import Conflict
from tablee.games.scholar.rules.catalogue import Carac
from tablee.games.scholar.rules.character.bonuses import ticks_for
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm
from tablee.games.scholar.rules.fights.hands import can_wield, second_weapon, shield_on_arm
from tablee.games.scholar.rules.fights.order import Fight, crowding
from tablee.games.scholar.rules.fights.situation import Conditions, heft, weapon_ticks
from tablee.games.scholar.rules.rolls.checks import Attempt, attempt_by
from tablee.locales import Text, msg

MOST_TICKS = 2
"""Each one doubles the choices, and Discord shows 25 buttons at most."""


class Cost(Enum):
    """What a defence takes out of the defender's tour."""

    FREE = auto()
    RESERVED = auto()
    AN_ACTION = auto()
    ONE_MORE = auto()
    THE_TOUR = auto()


_SUFFIXES = {Cost.ONE_MORE: "_too", Cost.AN_ACTION: "_instead", Cost.THE_TOUR: "_fully"}


@dataclass(frozen=True)
class Guard:
    attempt: Attempt
    cost: Cost = Cost.FREE
    costs_the_turn: bool = False
    ticked: bool = False
    """It counts on a speciality or the like, which only the defender can claim."""

    @property
    def appeal(self) -> tuple[bool, bool, float]:
        """Left to itself, a defender claims nothing, keeps their turn, then takes the better chance."""
        strength = sum(item.value + (item.die and (item.die + 1) / 2) for item in self.attempt.modifiers)
        return not self.ticked, not self.costs_the_turn, strength


Defences = tuple[Option[Guard | None], ...]


@dataclass(frozen=True)
class _Way:
    """A dodge or a parry, before its cost."""

    key: str
    skill: str
    modifiers: tuple[Modifier, ...] = ()
    ticked: tuple[str, ...] = ()

    def attempt(self, target: Character, *ticked: str) -> Attempt:
        why, ticks = msg(f"scholar.die.{self.key}"), self.ticked + ticked
        return attempt_by(target, why, Carac.AGILITE, self.skill, *self.modifiers, tags=(self.key,), ticked=ticks)

    def claims(self, target: Character) -> Iterator[dict[str, Text]]:
        """Each set of ticks that could apply, starting with none."""
        offered = ticks_for(target, self.skill, Carac.AGILITE, (self.key,))
        ticks = [tick for tick in offered if tick[0] not in self.ticked][:MOST_TICKS]
        return (dict(chosen) for count in range(len(ticks) + 1) for chosen in combinations(ticks, count))


def _parry(target: Character, hindered: Modifier) -> _Way:
    """With the better of what is in hand, or else by Corps à corps."""
    worn = shield_on_arm(target)
    shield = Modifier(msg("scholar.mod.shield"), worn.parry if worn else 0)

    def with_arm(arm: Arm) -> _Way:
        heavy = heft(target, arm, Conditions())
        return _Way("parry", arm.stats.skill, (shield, hindered, heavy), weapon_ticks(target, arm))

    held = (arm for arm in (target.held, second_weapon(target)) if arm and arm.stats.melee and can_wield(target, arm))
    ways = (*map(with_arm, held), _Way("parry", "corps_a_corps", (shield, hindered)))
    return max(ways, key=lambda way: Guard(way.attempt(target)).appeal)


def _costs(target: Character, fight: Fight | None) -> list[Cost]:
    stance = target.stance
    if fight is None or not fight.fighter(target.id):
        return [Cost.FREE]
    if stance.charged:
        return []
    # With a single action declared, giving that one up is already the full defence.
    fully = [Cost.THE_TOUR] if stance.fresh and stance.actions + stance.defences > 1 else []
    if stance.defended < stance.defences:
        return [Cost.RESERVED, *fully]
    undeclared = stance.fresh and target.id not in fight.done
    costs = [Cost.ONE_MORE] if undeclared else []
    if stance.acted < stance.actions:
        costs.append(Cost.AN_ACTION)
    return costs + fully


def defences_of(target: Character, fight: Fight | None, *, melee: bool, feint: int = 0) -> Defences:
    costs = _costs(target, fight) if target.able else []
    if not costs:
        return ()
    hindered = Modifier(msg("scholar.field.feint"), -2 * feint)
    ways = [_Way("dodge", "acrobaties", (hindered,)), *([_parry(target, hindered)] if melee else [])]
    attempts = [(way.key, claim, way.attempt(target, *claim)) for way in ways for claim in way.claims(target)]
    to_play = fight is not None and target.id not in fight.done
    options: list[Option[Guard | None]] = []
    for cost in costs:
        malus = () if cost in (Cost.FREE, Cost.THE_TOUR) else (crowding(target, extra=cost is Cost.ONE_MORE),)
        costs_the_turn = to_play and cost in (Cost.AN_ACTION, Cost.THE_TOUR)
        for way, claim, attempt in attempts:
            key = way + _SUFFIXES.get(cost, "")
            said = msg(f"scholar.defence.{key}")
            if claim:
                said = msg("scholar.defence.claiming", defence=said, ticks=tuple(claim.values()))
            guard = Guard(attempt.plus(*malus), cost, costs_the_turn, ticked=bool(claim))
            options.append(Option("+".join((key, *claim)), said, guard))
    return tuple(options)


def usual_guard(defences: Defences) -> Guard:
    return max((option.value for option in defences if option.value), key=lambda guard: guard.appeal)


def paid(target: Character, cost: Cost) -> Character:
    """Any defence also spoils an aim."""
    stance = target.stance
    if cost is Cost.FREE:
        return target.posed(aim=0)
    available = {Cost.RESERVED: stance.defended < stance.defences, Cost.AN_ACTION: stance.acted < stance.actions}
    if not available.get(cost, stance.fresh):
        raise Conflict("scholar.defence.gone")
    if cost is Cost.THE_TOUR:
        return target.posed(actions=0, defences=1, defended=1, aim=0)
    return target.posed(
        defended=stance.defended + 1,
        defences=stance.defences + (cost is not Cost.RESERVED),
        actions=stance.actions - (cost is Cost.AN_ACTION),
        aim=0,
    )
