"""The odds of several attacks in a row on one person, each of which meets the wounds and spent defences of the last.

Running the whole rule for every way that six attacks can fall would take minutes. This follows only what the next
attack can notice, through the rule's own steps, and tests hold it equal to the rule.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm

from tablee.engine.odds import Odds, odds_of
from tablee.errors import BadInput
from tablee.games.scholar.rules.character.conditions import Severity, Vitality, Wound, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.attack_setup import Setup
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.games.scholar.rules.fights.damage import Blow, Body
from tablee.games.scholar.rules.fights.defences import defences_of, paid, usual_guard
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.fights.salvos import Salvo, hits_of
from tablee.games.scholar.rules.health.wounds import wounded
from tablee.games.scholar.rules.rolls.checks import Attempt
from tablee.games.scholar.rules.rolls.group_odds import Hail, one_hit

_LIGHT, _SCRATCH = Wound(severity=Severity.LIGHT), Wound(severity=Severity.SUPERFICIAL)


@dataclass(frozen=True)
class Threat:
    """One attack in numbers alone, so that six equal thugs share their odds."""

    to_hit: Attempt
    blow: Blow
    salvo: Salvo
    melee: bool
    shards: int
    charmed: bool

    @classmethod
    def of(cls, attack: Attack, setup: Setup) -> "Threat":
        stats, spells = setup.arm.stats, setup.arm.carried.enchantments
        shards = stats.shards if stats.area else 0
        return cls(setup.to_hit.bare, setup.blow.bare, attack.salvo(setup), stats.melee, shards, bool(spells))


@dataclass(frozen=True)
class Toll:
    """What attacks have done so far."""

    landed: int = 0
    serious: bool = False
    """One of them made a serious wound, or worse."""
    up: bool = True


def _plain(sheet: Character) -> Character:
    """Its wounds as light ones of the same malus, so that equal states merge. One who is down stays so."""
    if not sheet.up:
        return sheet.edited(vitality=Vitality.DEAD, wounds=(), destiny=0, stance=sheet.stance.renewed())
    scratches = sum(wound.severity is Severity.SUPERFICIAL for wound in sheet.wounds)
    return sheet.edited(wounds=(_LIGHT,) * wound_malus(sheet.wounds) + (_SCRATCH,) * (scratches % 2))


@lru_cache(maxsize=1_024)
def _landings(threat: Threat, guard: Attempt | None) -> Odds[tuple[bool, int, int]]:
    """Whether a defence was called for, the hits, and the steps of margin on each."""
    guards = (guard,) if guard else ()
    unopposed = odds_of(lambda play: play.stage(hits_of, threat.to_hit, (), Salvo()))
    wide = unopposed.outcomes.get(None, Fraction(0))
    odds = odds_of(lambda play: play.stage(hits_of, threat.to_hit, guards, threat.salvo))
    ways = {(False, 0, 0): wide, (True, 0, 0): -wide}
    for landed, chance in odds.outcomes.items():
        if landed is None:
            hits, steps = 0, 0
        elif threat.shards:
            hits, steps = threat.shards, 0
        else:
            hits, steps = landed[0][0], landed[1]
        ways[True, hits, steps] = ways.get((True, hits, steps), 0) + chance
    return Odds(ways, odds.error)


@lru_cache(maxsize=4_096)
def _wounded_by(sheet: Character, blow: Blow, body: Body, steps: int) -> dict[tuple[Character, bool], Fraction]:
    """After one hit: the sheet, and whether the wound was serious or worse."""
    ends: dict[tuple[Character, bool], Fraction] = {}
    for taken, chance in odds_of(lambda play: play.stage(one_hit, blow, body, steps)).outcomes.items():
        serious = any(wound.severity.degree >= Severity.SERIOUS.degree for wound in taken)
        end = _hurt(sheet, taken), serious
        ends[end] = ends.get(end, 0) + chance
    return ends


@lru_cache(maxsize=1_024)
def _hurt(sheet: Character, taken: tuple[Wound, ...]) -> Character:
    after = _plain(wounded(sheet, *taken)) if taken else sheet
    faints = taken and after.strain > after.toughness and not after.stance.braced
    return _plain(after.edited(vitality=Vitality.UNCONSCIOUS)) if faints else after


def _battered(
    sheet: Character, blow: Blow, body: Body, hits: int, steps: int
) -> dict[tuple[Character, bool], Fraction]:
    ends = {(sheet, False): Fraction(1)}
    for _ in range(hits):
        earlier, ends = ends, {}
        for (before, serious), chance in earlier.items():
            for (after, worse), odds in _wounded_by(before, blow, body, steps).items():
                ends[after, serious or worse] = ends.get((after, serious or worse), 0) + chance * odds
    return ends


def _endings(sheet: Character, fight: Fight | None, threat: Threat) -> Iterator[tuple[Character, bool, bool, Fraction]]:
    """Each way that one attack can leave its target: the sheet, whether it landed, and whether seriously."""
    defences = defences_of(sheet, fight, melee=threat.melee)
    guard = usual_guard(defences) if defences else None
    defended, body = paid(sheet, guard.cost) if guard else sheet, Hail.on(sheet, threat.blow).body
    for (on_target, hits, steps), chance in _landings(threat, guard and guard.attempt.bare).outcomes.items():
        for (after, serious), odds in _battered(
            defended if on_target else sheet, threat.blow, body, hits, steps
        ).items():
            yield after, bool(hits), serious, chance * odds


@lru_cache(maxsize=1_024)
def _after(sheet: Character, fight: Fight | None, threat: Threat) -> dict[tuple[Character, bool, bool], Fraction]:
    ends: dict[tuple[Character, bool, bool], Fraction] = {}
    for after, landed, serious, chance in _endings(sheet, fight, threat):
        ends[after, landed, serious] = ends.get((after, landed, serious), 0) + chance
    return ends


def toll_of(target: Character, fight: Fight | None, threats: Sequence[Threat], *, spare_fallen: bool) -> Odds[Toll]:
    if any(threat.charmed for threat in threats[:-1]):
        # What a magic weapon does to the next defence is not followed here: better no figure than a wrong one.
        raise BadInput("table.error.no_odds")
    # Whole numbers over one denominator: fractions are too slow for thirty attacks.
    weights, unit = {_plain(target): Counter({(0, False): 1})}, 1
    for threat in threats:
        steps = {
            sheet: {(sheet, False, False): Fraction(1)}
            if spare_fallen and not sheet.up
            else _after(sheet, fight, threat)
            for sheet in weights
        }
        scale = lcm(*(chance.denominator for ends in steps.values() for chance in ends.values()))
        earlier, weights, unit = weights, {}, unit * scale
        for sheet, tallies in earlier.items():
            for (after, landed, serious), chance in steps[sheet].items():
                following, ways = weights.setdefault(after, Counter()), int(chance * scale)
                for (count, was_serious), weight in tallies.items():
                    following[count + landed, was_serious or serious] += weight * ways
    tolls = Counter[Toll]()
    for sheet, tallies in weights.items():
        tolls.update({Toll(*tally, sheet.up): weight for tally, weight in tallies.items()})
    error = sum((2 * _landings(threat, None).error for threat in threats), Fraction(0))
    return Odds({toll: Fraction(weight, unit) for toll, weight in tolls.items() if weight}, error)
