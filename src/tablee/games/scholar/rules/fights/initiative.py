"""Rolling initiative, and the odds of acting first ("Initiative", "Surprise")."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import lcm

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM
from tablee.engine.modifiers import Modifier
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play
from tablee.games.scholar.rules.character.bonuses import gimmick_dice
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fighter, rank
from tablee.games.scholar.rules.rolls.checks import Attempt, add_up, foresee_sum
from tablee.locales import msg

_Contender = tuple[Attempt, int, int]
"""A bare roll, what the rank adds to it, and the Initiative that settles a tie."""


def _kin(sheet: Character) -> str:
    return sheet.name.rstrip("0123456789 ")


def fighters_of(sheets: Iterable[Character], surprised: Collection[str], *, together: bool) -> list[Fighter]:
    def squad(sheet: Character) -> str:
        return f"{_kin(sheet)} {sheet.initiative} {sheet.id in surprised}" if together and sheet.npc else ""

    return [
        Fighter(
            character=sheet.id,
            size=sheet.size,
            foe=sheet.npc and sheet.owner == GM,
            squad=squad(sheet),
            surprised=sheet.id in surprised,
            beaten=not sheet.up,
        )
        for sheet in sheets
    ]


def _leaders(fighters: Iterable[Fighter]) -> dict[str, Fighter]:
    squads: dict[str, Fighter] = {}
    for fighter in fighters:
        squads.setdefault(fighter.squad or fighter.character, fighter)
    return squads


def _attempt(sheet: Character, surprised: Collection[str]) -> Attempt:
    """A classic roll, so it explodes; wounds and the weapon come in later, through the rank."""
    base = Modifier(msg("scholar.screen.initiative"), sheet.initiative)
    attempt = Attempt(msg("scholar.die.initiative", name=sheet.name), (base,), sheet.owner, sheet.audience, sheet.luck)
    surprise = Modifier(msg("scholar.field.surprised"), -4 if sheet.id in surprised else 0)
    return attempt.plus(*gimmick_dice(sheet, frozenset({"initiative"})), surprise)


def _tiebreaks(play: Play, count: int) -> tuple[int, ...]:
    faces = (0,) * count
    while len(set(faces)) < count:
        faces = play.roll(msg("scholar.die.tie"), 100, count, by=GM)
    return faces


def roll_initiative(
    play: Play, fighters: Sequence[Fighter], sheets: Mapping[str, Character], surprised: Collection[str] = ()
) -> tuple[Fighter, ...]:
    """One roll to each squad; a tie on rank and Initiative is settled once, by a die."""
    squads = {
        squad: leader.edited(roll=add_up(play, _attempt(sheets[leader.character], surprised)).total)
        for squad, leader in _leaders(fighters).items()
    }

    def standing(squad: str) -> tuple[int, int]:
        sheet = sheets[squads[squad].character]
        return rank(squads[squad], sheet), sheet.initiative

    for tied in [list(group) for _, group in groupby(sorted(squads, key=standing), standing)]:
        for squad, face in zip(tied, _tiebreaks(play, len(tied)), strict=True):
            squads[squad] = squads[squad].edited(tiebreak=face)
    leaders = (squads[fighter.squad or fighter.character] for fighter in fighters)
    return tuple(
        fighter.edited(roll=leader.roll, tiebreak=leader.tiebreak)
        for fighter, leader in zip(fighters, leaders, strict=True)
    )


def _standings(contender: _Contender) -> Odds[tuple[int, int]]:
    attempt, shift, initiative = contender
    return odds_of(lambda play: (foresee_sum(play, attempt).total + shift, initiative))


@lru_cache(maxsize=128)
def _leading(field: tuple[_Contender, ...]) -> tuple[dict[_Contender, Fraction], Fraction]:
    """Each kind of contender's chance to lead, and the error from cutting explosions short."""
    odds = {contender: _standings(contender) for contender in dict.fromkeys(field)}
    # Whole numbers over one denominator: fractions are too slow for thirty fighters.
    unit = lcm(*(chance.denominator for each in odds.values() for chance in each.outcomes.values()))
    shares = lcm(*range(1, len(field) + 1))
    below, won = Counter[_Contender](), Counter[_Contender]()
    for standing in sorted({standing for each in odds.values() for standing in each.outcomes}):
        level = {contender: int(each.outcomes.get(standing, 0) * unit) for contender, each in odds.items()}
        for contender in (contender for contender in odds if level[contender]):
            rivals = list(field)
            rivals.remove(contender)
            tied = [level[contender]]
            for rival in rivals:
                under, equal = below[rival], level[rival]
                tied = [same * under + fewer * equal for same, fewer in zip([*tied, 0], [0, *tied], strict=True)]
            won[contender] += sum(ways * shares // (others + 1) for others, ways in enumerate(tied))
        below.update(level)
    chances = {contender: Fraction(won[contender], shares * unit ** len(field)) for contender in odds}
    return chances, sum((odds[contender].error for contender in field), Fraction(0))


def first_to_act(
    sheets: Sequence[Character], surprised: Collection[str] = (), *, together: bool = False
) -> Odds[Outcome | None]:
    """By character; a squad goes by its first member."""
    known = {sheet.id: sheet for sheet in sheets}
    fighters = fighters_of(known.values(), surprised, together=together)
    leaders = [(fighter, known[fighter.character]) for fighter in _leaders(fighters).values()]
    field = tuple((_attempt(sheet, surprised).bare, rank(each, sheet), sheet.initiative) for each, sheet in leaders)
    chances, error = _leading(field)
    names = ((_kin(sheet) or sheet.name) if fighter.squad else sheet.name for fighter, sheet in leaders)
    outcomes = (Outcome(leaders[index][1].id, name, index) for index, name in enumerate(names))
    return Odds({outcome: chances[contender] for outcome, contender in zip(outcomes, field, strict=True)}, error)
