"""A character being created or converted, and what the book asks of it ("Création de personnage")."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.documents import Named, SeatId
from tablee.engine.model import Bookkeeping, Line, Model, Term
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero, lore_of
from tablee.games.ttgc.rules.character.lineage import retyped, unknown_lineage
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Posture
from tablee.games.ttgc.rules.character.stats import NEW_STATS, Shift, Stat, Stats, bad_moves
from tablee.games.ttgc.rules.character.table_content import Limit
from tablee.locales import Message, msg

TALENTS = 4
CARRIED = {name: name for name in ("name", "race", "calling", "talents", "affiliation")} | {
    "posture": "default_posture"
}
"""A conversion's fields that start as the sheet's own."""


class Throwing(Term, prefix="ttgc.throwing"):
    RESERVES = "reserves"
    STATS = "stats"
    MONEY = "money"


class Moves(Model, domain="ttgc"):
    force: Shift = 0
    esprit: Shift = 0
    charisme: Shift = 0
    agilite: Shift = 0
    precision: Shift = 0
    chance: Shift = 0

    def applied(self, stats: Stats) -> Stats:
        return Stats.model_validate({stat: max(0, min(200, stats.of(stat) + getattr(self, stat))) for stat in Stat})


PvDice = Annotated[tuple[Annotated[int, Field(ge=0, le=9)], ...], Field(max_length=10)]


class Draft(Named, domain="ttgc"):
    kind = "draft"

    race: Line = ""
    calling: Line = ""
    owner: Annotated[SeatId, Bookkeeping()]
    source: Annotated[Character | None, Bookkeeping()] = None
    """The edition 3 sheet being converted."""
    afresh: Annotated[bool, Bookkeeping()] = True
    """All is rolled, not Précision and Chance alone."""
    reserve_dice: Annotated[tuple[int, ...], Bookkeeping()] = ()
    pv_dice: Annotated[tuple[int, ...], Bookkeeping()] = ()
    stat_dice: Annotated[tuple[int, ...], Bookkeeping()] = ()
    rerolls: Annotated[tuple[Message, ...], Bookkeeping()] = ()
    """Why the latest dice were rolled again."""
    assigned: Annotated[Stats | None, Bookkeeping()] = None
    moves: Annotated[Moves, Bookkeeping()] = Moves()
    talents: Annotated[tuple[str, ...], Bookkeeping()] = ()
    affiliation: Annotated[str | None, Bookkeeping()] = None
    posture: Annotated[Posture, Bookkeeping()] = Posture.DEFENSIVE
    money: Annotated[int | None, Bookkeeping()] = None
    money_rolled: Annotated[bool, Bookkeeping()] = False
    submitted: Annotated[bool, Bookkeeping()] = False

    @property
    def holder(self) -> SeatId:
        return self.owner

    def glance(self) -> None:
        return None

    @property
    def rolled_stats(self) -> tuple[Stat, ...]:
        return tuple(Stat) if self.afresh else NEW_STATS

    @property
    def movable(self) -> int:
        return 10 if self.afresh else 20

    @property
    def has_reserves(self) -> bool:
        return not self.afresh or bool(self.pv_dice)

    @property
    def sheet(self) -> Character:
        """As far as it is known."""
        sheet = (self.source or Character(name=self.name, owner=self.owner, money=self.money or 0)).edited(
            name=self.name,
            race=self.race,
            calling=self.calling,
            talents=self.talents,
            affiliation=self.affiliation,
            default_posture=self.posture,
            edition_3=False,
        )
        if self.source and (self.race, self.calling) != (self.source.race, self.source.calling):
            sheet = sheet.edited(race_id="", calling_id="")
        if self.pv_dice:
            pv = sum(self.reserve_dice[index] for index in self.pv_dice)
            sheet = sheet.edited(max_pv=pv, max_pm=sum(self.reserve_dice) - pv)
        return sheet.edited(stats=self.moves.applied(self.assigned)) if self.assigned else sheet

    def upon(self, living: Character) -> Self:
        """A conversion, brought up to the sheet as it is now: only what was chosen here departs from it."""
        old = self.source or living
        untouched = (name for name, field in CARRIED.items() if getattr(self, name) == getattr(old, field))
        followed: dict[str, object] = {name: getattr(living, CARRIED[name]) for name in untouched}
        if self.assigned and not self.afresh:
            followed["assigned"] = living.stats.edited(**{stat.value: self.assigned.of(stat) for stat in NEW_STATS})
        return self.edited(source=living, **followed)


def _shortfalls(stats: Stats, limits: Iterable[Limit]) -> tuple[int, int]:
    """Points missing under the minimums, and in excess over the maximums."""
    under, over = dict.fromkeys(Stat, 0), dict.fromkeys(Stat, 0)
    for limit in limits:
        stat = limit.on_stat
        under[stat] = max(under[stat], limit.at_least - stats.of(stat))
        over[stat] = max(over[stat], stats.of(stat) - limit.at_most)
    return sum(under.values()), sum(over.values())


def unmet_limits(draft: Draft, hero: Hero) -> Iterator[Message]:
    """A converted sheet need only have done all that its 20 points could."""
    stats = hero.sheet.stats
    if draft.assigned and not draft.afresh:
        unavoidable = sum(max(0, gap - draft.movable) for gap in _shortfalls(draft.assigned, hero.limits))
        if sum(_shortfalls(stats, hero.limits)) <= unavoidable:
            return
    yield from broken_limits(hero)


def broken_limits(hero: Hero) -> Iterator[Message]:
    for limit in hero.limits:
        score = hero.sheet.stats.of(limit.on_stat)
        if not limit.at_least <= score <= limit.at_most:
            yield msg(
                "ttgc.refused.limit", stat=limit.on_stat.label, score=score, low=limit.at_least, high=limit.at_most
            )


def stat_faults(draft: Draft, assigned: Stats) -> Iterator[Message]:
    if sorted(assigned.of(stat) for stat in draft.rolled_stats) != sorted(draft.stat_dice):
        yield msg("ttgc.refused.each_die_once")
    yield from bad_moves(assigned, draft.moves.applied(assigned), draft.movable, draft.sheet.level)


def draft_faults(draft: Draft, hero: Hero) -> Iterator[Message]:
    yield from unmet_limits(draft, hero)
    offered = {talent.id for talent in hero.talents_on_offer}
    if draft.source and set(draft.talents) == set(draft.source.talents):
        return
    if not set(draft.talents) <= offered:
        yield msg("ttgc.refused.talent_closed")
    elif len(draft.talents) != (wanted := min(TALENTS, len(offered))):
        yield msg("ttgc.refused.talent_count", wanted=wanted, count=len(draft.talents))


def _conversion_faults(draft: Draft) -> Iterator[Message]:
    """ "Conversion d'un personnage" keeps what a sheet has. It may fill in the talents or affiliation that it lacks."""
    if old := draft.source:
        changed = {
            "name": draft.name != old.name,
            "race": draft.race != old.race,
            "calling": draft.calling != old.calling,
            "talents": bool(old.talents) and set(draft.talents) != set(old.talents),
            "affiliation": old.affiliation not in (None, draft.affiliation),
        }
        for field in (field for field, differs in changed.items() if differs):
            yield msg("ttgc.refused.conversion_keeps", field=msg(f"ttgc.field.{field}"))


def require_sound_changes(play: Play, before: Draft, after: Draft) -> None:
    standing = set(_conversion_faults(before))
    overreach = (fault for fault in _conversion_faults(after) if fault not in standing)
    for fault in (*unknown_lineage(*retyped(before.sheet, after.sheet), lore_of(play), play.seat), *overreach):
        play.forbid(fault)
