"""The character sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.documents import Audience, Document, Sheet
from tablee.engine.model import Bookkeeping, GmOnly, Line, Model
from tablee.engine.play import find
from tablee.games.ttgc.rules.character.elements import Elements
from tablee.games.ttgc.rules.character.perks import Bonus
from tablee.games.ttgc.rules.character.states import (
    Alleles,
    Backlash,
    Container,
    Countdown,
    Forced,
    Item,
    Mutation,
    Omen,
    Opening,
    Posture,
    Routine,
    Surge,
    Ultimate,
)
from tablee.games.ttgc.rules.character.stats import MOST, Karma, Reserve, Score, Small, Stats, out_of_bounds
from tablee.games.ttgc.rules.character.table_content import (
    BOOK_RACES,
    Affiliation,
    AffiliationId,
    Alignment,
    Calling,
    Gene,
    GeneSort,
    Lore,
    Race,
    Rank,
    Skill,
    Talent,
    TalentId,
    designates,
    linked,
    only,
)
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.settings import Addon, Rules, SkillModel
from tablee.locales import Message, msg

RESTED, EXHAUSTED = -3, 10
FAINTS_AFTER = 3 * 60
"""Minutes at FM 10. The book says a few hours."""
MOST_AURA = 4
MOST_MONEY = 1_000_000_000
MOST_BONUSES = 50
DOWN = msg("ttgc.condition.down")

Fatigue = Annotated[int, Field(ge=RESTED, le=EXHAUSTED)]
Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]
Intuition = Annotated[int, Field(ge=0, le=6)]
Talents = Annotated[tuple[TalentId, ...], Field(max_length=50)]
Actions = Annotated[int, Field(ge=1, le=10)]


class Profile(Model, domain="ttgc"):
    """What a player copies from a paper sheet."""

    race: Line = ""
    calling: Line = ""
    level: Annotated[int, Field(ge=1, le=100)] = 1
    max_pv: Reserve = 250
    max_pm: Reserve = 250
    intuition: Intuition = 3
    money: Money = 0
    stats: Stats = Stats()
    default_posture: Posture = Posture.DEFENSIVE
    affiliation: AffiliationId | None = None
    edition_3: bool = False
    talents: Talents = ()
    elements: Elements = ()
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=MOST_BONUSES)] = ()


class Character(Profile, Sheet):
    affiliation: Annotated[AffiliationId | None, GmOnly()] = None
    pv: Annotated[int, Field(ge=-MOST, le=MOST)] = 250
    pm: Reserve = 250
    xp: Reserve = 0
    planetary: Score = 0
    astral: Score = 0
    origin: Line = ""
    belief: Alignment = Alignment.NEUTRAL
    karma: Annotated[Karma, GmOnly()] = 0
    light: Annotated[Small, GmOnly()] = 1
    dark: Annotated[Small, GmOnly()] = 1
    actions: Annotated[Actions, GmOnly()] = 1
    sanity_points: Annotated[int, Field(ge=-1_000, le=1_000), GmOnly()] = 100
    fp: Annotated[Fatigue, GmOnly()] = 0
    fm: Annotated[Fatigue, GmOnly()] = 0
    aura_points: Annotated[int, Field(ge=0, le=MOST_AURA), GmOnly()] = 0
    anti_aura: Annotated[Reserve, GmOnly()] = 0
    rank: Annotated[Rank, GmOnly()] = 0
    dna: Annotated[Reserve, GmOnly()] = 0
    mutation_points: Annotated[int, Field(ge=0, le=99), GmOnly()] = 0
    skill_points: Annotated[Reserve, GmOnly()] = 0
    purse: Annotated[Score | None, GmOnly()] = None
    posture: Annotated[Posture, GmOnly()] = Posture.DEFENSIVE
    forced: Annotated[Forced | None, GmOnly()] = None

    race_id: Annotated[str, Bookkeeping()] = ""
    calling_id: Annotated[str, Bookkeeping()] = ""
    """The table's own race and class. `race` and `calling` are their labels, or free text where it has none."""
    approved_as: Annotated[tuple[str, ...], Bookkeeping()] = ()
    newborn: Annotated[bool, Bookkeeping()] = False
    """Still being created, as far as innate genes go."""
    owed_levels: Annotated[tuple[int, ...], Bookkeeping()] = ()
    last_level_paid_nothing: Annotated[bool, Bookkeeping()] = False
    techniques: Annotated[tuple[Technique, ...], Bookkeeping()] = ()
    learnt: Annotated[tuple[str, ...], Bookkeeping()] = ()
    blessings: Annotated[tuple[str, ...], Bookkeeping()] = ()
    items: Annotated[tuple[Item, ...], Bookkeeping()] = ()
    containers: Annotated[tuple[Container, ...], Bookkeeping()] = ()
    alleles: Annotated[tuple[Alleles, ...], Bookkeeping()] = ()
    mutations: Annotated[tuple[Mutation, ...], Bookkeeping()] = ()
    major_mutations: Annotated[int, Bookkeeping()] = 0
    ultimate: Annotated[Ultimate | None, Bookkeeping()] = None
    goal: Annotated[str, Bookkeeping()] = ""
    goal_approved: Annotated[bool, Bookkeeping()] = False
    routine: Annotated[Routine, Bookkeeping()] = Routine()
    minutes_dazed: Annotated[int, Bookkeeping()] = 0
    """How long FM has stood at 10."""
    had_hunch: Annotated[bool, Bookkeeping()] = False
    tempted_luck: Annotated[bool, Bookkeeping()] = False
    omens: Annotated[tuple[Omen, ...], Bookkeeping()] = ()
    """For the next action alone."""
    hexes: Annotated[tuple[int, ...], Bookkeeping()] = ()
    """Faces of the aura dice that wait on the next test."""
    surge: Annotated[Surge | None, Bookkeeping()] = None
    backlash: Annotated[Backlash | None, Bookkeeping()] = None
    surge_cooldown: Annotated[int, Bookkeeping()] = 0
    openings: Annotated[tuple[Opening, ...], Bookkeeping()] = ()
    provoked_by: Annotated[str, Bookkeeping()] = ""
    casting: Annotated[Countdown | None, Bookkeeping()] = None
    cooldowns: Annotated[tuple[Countdown, ...], Bookkeeping()] = ()

    @property
    def audience(self) -> Audience:
        return (self.owner,) if self.npc or self.veiled else None

    @property
    def down(self) -> bool:
        return self.pv <= 0

    @property
    def numbed(self) -> bool:
        """Revigoration or alcohol hides every effect of its fatigue."""
        return bool(self.routine.invigorated or self.routine.drunk)

    @property
    def collapsed(self) -> bool:
        """Passed out from épuisement total, or after hours of épuisement mental."""
        spent = self.fm == EXHAUSTED and (self.fp == EXHAUSTED or self.minutes_dazed >= FAINTS_AFTER)
        return spent and not (self.numbed or self.npc)

    @property
    def unconscious(self) -> bool:
        return self.down or self.collapsed

    @property
    def is_down(self) -> bool:
        return self.unconscious

    @property
    def condition(self) -> Message:
        if self.unconscious:
            return DOWN
        if self.pv >= self.max_pv:
            return msg("ttgc.condition.unhurt")
        return msg("ttgc.condition.hurt" if self.pv * 2 > self.max_pv else "ttgc.condition.badly_hurt")

    def race_in(self, lore: Sequence[Lore]) -> Race | None:
        return linked(only(Race, lore), self.race, self.race_id) or linked(BOOK_RACES, self.race)

    def calling_in(self, lore: Sequence[Lore]) -> Calling | None:
        return linked(only(Calling, lore), self.calling, self.calling_id)

    def affiliation_in(self, lore: Sequence[Lore]) -> Affiliation | None:
        return next((each for each in only(Affiliation, lore) if each.id == self.affiliation), None)

    def may_have(self, talent: Talent, lore: Sequence[Lore]) -> bool:
        wanted = ((talent.for_race, self.race), (talent.for_calling, self.calling))
        return all(designates(typed, own, lore) for typed, own in wanted if typed)

    def fixed_skills_in(self, lore: Sequence[Lore]) -> list[Skill]:
        affiliation = self.affiliation_in(lore)
        groups = (self.race, self.calling, self.origin, affiliation.name if affiliation else "")
        grouped = (skill for skill in only(Skill, lore) if skill.group)
        return [skill for skill in grouped if any(designates(skill.group, group, lore) for group in groups)]

    def content_in(self, state: Mapping[str, Document]) -> Iterator[Document]:
        lore, rules = only(Lore, state.values()), find(state, Rules, "settings")
        yield from filter(None, (self.race_in(lore), self.calling_in(lore)))
        for talent in only(Talent, lore):
            inherited = talent.for_affiliation == self.affiliation if talent.for_affiliation else talent.natural
            if inherited and self.may_have(talent, lore):
                yield talent
        if rules.skills is SkillModel.FIXED:
            yield from self.fixed_skills_in(lore)
        if rules.on(Addon.GENETICS) and not self.npc:
            yield from (gene for gene in only(Gene, lore) if gene.gene_sort is GeneSort.NEGATIVE)

    def faults(self) -> Iterator[Message]:
        yield from out_of_bounds(self.stats, self.level, edition_3=self.edition_3)
        for gauge, now, most in (("pv", self.pv, self.max_pv), ("pm", self.pm, self.max_pm)):
            if now > most:
                yield msg("ttgc.refused.above_maximum", gauge=msg(f"ttgc.field.{gauge}"), value=now, most=most)
        identity = (self.name, self.race, self.calling)
        if self.approved_as not in ((), identity):
            yield msg("ttgc.refused.identity_locked", wanted=tuple(filter(None, identity)))
