"""Earning XP, and the time between two scenarios ("L'expérience", "L'entre-deux", "Gain d'argent")."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Target
from tablee.engine.documents import Presence
from tablee.engine.model import Model, Term
from tablee.engine.narration import confide, tell
from tablee.engine.notes import Role, change_note
from tablee.engine.play import Play, State
from tablee.games.scholar.rules.calendar.clock import end_scene, is_morning_die, let_pass, require_peace
from tablee.games.scholar.rules.catalogue import GIMMICKS, Carac
from tablee.games.scholar.rules.character.gimmick_gear import return_fetish
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.rolls.checks import Unforeseen
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import DAY, money
from tablee.locales import Message, msg

MOST_XP = 100_000


def monster_xp(power: int, rank: int, party: int | None = None) -> Fraction:
    """`party` scales the book's table, which is for three."""
    listed = Fraction(power, 2) if power < 3 else Fraction(2 * power - 3)
    left = listed * (Fraction(3, party) if party else 1) - rank
    return left if left > 0 else Fraction(1, 2 - floor(left))


def earn(play: Play, sheet: Character, xp: Fraction) -> None:
    def richer(now: Character) -> Character:
        whole, part = divmod(Fraction(now.xp_part) + xp, 1)
        return now.edited(
            xp=min(MOST_XP, now.xp + whole), xp_total=min(MOST_XP, now.xp_total + whole), xp_part=str(part)
        )

    before, after = play.change(sheet, richer)
    gained = after.xp + Fraction(after.xp_part) - before.xp - Fraction(before.xp_part)
    confide(play, sheet, Role.CHANGE, "scholar.xp.gains", xp=str(max(Fraction(0), gained)), total=after.xp)
    if gained < xp:
        confide(play, sheet, Role.REMINDER, "scholar.xp.full", limit=MOST_XP)


def _end_scenario(sheet: Character) -> Character:
    """Each end of a scenario allows one more level in everything. A second award is still the same end."""
    return sheet if sheet.rewarded else sheet.edited(improved=(), rewarded=True)


def reward_victory(play: Play, heroes: Sequence[Character], powers: Sequence[int]) -> None:
    rules = rules_of(play)
    for hero in heroes if rules.monster_xp and any(powers) else ():
        party = len(heroes) if rules.xp_by_party else None
        earn(play, hero, sum((monster_xp(power, hero.rank, party) for power in powers if power), Fraction(0)))


class Merit(Model, domain="scholar"):
    character: Target
    xp: Annotated[int, Field(ge=-20, le=100)] = 0


class Award(Action):
    """The book's sample scale for everyone listed, plus each one's own `xp`."""

    action = "scholar.award"
    gm_only = True
    in_menu = False

    merits: Annotated[tuple[Merit, ...], Field(min_length=1, max_length=30)]
    base: bool = True
    minor: Annotated[int, Field(ge=0, le=20)] = 0
    major: Annotated[int, Field(ge=0, le=20)] = 0
    plot: bool = False
    roleplay: bool = False
    heroism: Annotated[int, Field(ge=0, le=2)] = 0

    def run(self, play: Play) -> None:
        shared = self.base + self.minor + 2 * self.major + 3 * self.plot + self.roleplay + self.heroism
        tell(play, Role.TITLE, "scholar.xp.title", xp=shared)
        for merit in self.merits:
            sheet, _ = play.change(play.get(Character, merit.character), _end_scenario)
            earn(play, sheet, Fraction(max(0, shared + merit.xp)))
            if sheet.rewarded and sheet.improved:
                confide(play, sheet, Role.REMINDER, "scholar.xp.same_scenario")


class Interval(Term, prefix="scholar.interval"):
    DAYS = "days"
    SEASON = "season"
    HALF_YEAR = "half_year"
    YEAR = "year"
    TWO_YEARS = "two_years"
    FIVE_YEARS = "five_years"
    TEN_YEARS = "ten_years"

    @property
    def points(self) -> int:
        return list(Interval).index(self)

    def seconds(self, days: int) -> int:
        return DAY * (days, 91, 182, 365, 730, 1_826, 3_652)[self.points]


def income(living: int) -> int:
    return max(0, 2 * living - 1)


def restocked(sheet: Character) -> Character:
    """Volonté and the pools of favours rise to their level, and never fall to it."""
    pools = {key: max(getattr(sheet.pools, key), sheet.gifted(key)) for key, rule in GIMMICKS.items() if rule.pool}
    return sheet.edited(
        willpower=max(sheet.willpower, sheet.secondary(Carac.VOLONTE)), pools=sheet.pools.edited(**pools)
    )


def _heroes(play: Play) -> list[Character]:
    """One who is absent for an evening still starts the next scenario with the others."""
    playing = (Presence.ON_STAGE, Presence.ABSENT)
    return [sheet for sheet in play.every(Character) if sheet.is_living_hero and sheet.presence in playing]


class NewScenario(Unforeseen):
    """Let the entre-deux pass, refill the pools and pay incomes. `days` counts when it is under a season."""

    action = "scholar.scenario"
    gm_only = True

    interval: Interval = Interval.DAYS
    days: Annotated[int, Field(ge=0, le=90)] = 7
    paid: bool = True

    def _begin(self, play: Play, sheet: Character, cents: int) -> None:
        def begun(now: Character) -> Character:
            # A scenario that had no award ends here.
            now = _end_scenario(now).edited(rewarded=False, retrained=(), retrainings=self.interval.points)
            return now.edited(cents=now.cents + cents, magazines=(), outfitting=False, receipts=())

        _, after = play.change(sheet, begun)
        if cents:
            confide(play, sheet, Role.CHANGE, "scholar.scenario.income", amount=money(cents), purse=money(after.cents))
        return_fetish(play, after)

    def _restock(self, play: Play, sheet: Character) -> None:
        before, after = play.change(sheet, restocked)
        was, now = ({"willpower": each.willpower, **dict(each.pools)} for each in (before, after))
        for pool in (pool for pool in was if was[pool] != now[pool]):
            what = msg("scholar.value_of", what=msg(f"scholar.field.{pool}"), name=sheet.name)
            play.say(change_note(what, was[pool], now[pool], sheet.audience))

    def must_finish(self, state: State, question: Message) -> bool:
        return is_morning_die(question)

    def run(self, play: Play) -> None:
        require_peace(play)
        pays = self.paid and rules_of(play).income
        tell(play, Role.TITLE, "scholar.scenario.title", interval=self.interval.label)
        # Before the time passes, since that may ask for dice, and closing the question must cost nobody an income.
        for sheet in _heroes(play):
            self._begin(play, sheet, 100 * income(sheet.living) * pays)
        end_scene(play)
        if seconds := self.interval.seconds(self.days):
            let_pass(play, seconds)
        for sheet in _heroes(play):
            self._restock(play, sheet)
        if self.interval.points:
            tell(play, Role.REMINDER, "scholar.scenario.retrain", count=self.interval.points)
