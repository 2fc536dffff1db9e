"""A sheet read with the table's rules and content: every value that follows from them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from tablee.engine.model import Term
from tablee.engine.play import Finder, Play, State, find
from tablee.engine.read_tracking import all_of
from tablee.errors import BadInput, NotFound
from tablee.games.ttgc.rules.character.elements import Coefficient, Element, through_elements
from tablee.games.ttgc.rules.character.perks import LESS_IS_BETTER, Perk, Scope
from tablee.games.ttgc.rules.character.sheet import EXHAUSTED, Character
from tablee.games.ttgc.rules.character.states import Gear, Omen
from tablee.games.ttgc.rules.character.stats import NEW_STATS, OLD_STATS, Stat
from tablee.games.ttgc.rules.character.table_content import (
    Affiliation,
    Calling,
    Gene,
    GeneSort,
    L,
    Limit,
    Lore,
    Point,
    Race,
    Skill,
    Talent,
    only,
    shelved,
)
from tablee.games.ttgc.rules.character.techniques import Sort, Technique
from tablee.games.ttgc.rules.settings import Addon, Rules, SkillModel, rules_of
from tablee.locales import Message, Text, msg
from tablee.names import matching

COINS_PER_SLOT = 5_000
BODILY = (Stat.FORCE, Stat.PRECISION, Stat.AGILITE)


class Weariness(Term, prefix="ttgc.weariness"):
    FRESH = "fresh"
    LIGHT = "light"
    MODERATE = "moderate"
    EXTREME = "extreme"
    EXHAUSTED = "exhausted"


class Strain(NamedTuple):
    """What a state of fatigue takes from tests, adds to the échec critique band, and takes from movement."""

    tests: int = 0
    fumble: int = 0
    move: int = 0


_STRAINS = {Weariness.LIGHT: Strain(5), Weariness.MODERATE: Strain(10, 0, 1), Weariness.EXTREME: Strain(30, 5, 2)}


def weariness(points: int) -> Weariness:
    return list(Weariness)[max(0, min(4, (points - 2) // 2))]


def money_slots(money: int) -> int:
    return -(-money // COINS_PER_SLOT)


class Effect(NamedTuple):
    label: Text
    scope: Scope
    value: int
    stat: Stat | None = None
    element: Element | None = None
    genetic: bool = False


def _effects(label: Text, perks: Iterable[Perk]) -> Iterator[Effect]:
    return (Effect(label, perk.scope, perk.value, perk.stat, perk.element) for perk in perks)


_UNNAMED = msg("ttgc.unnamed_bonus")


def _effects_of(source: Lore | Technique) -> Iterator[Effect]:
    """A roll's working is public, so hidden content goes unnamed, except a situation, which the GM ticks by name."""
    hidden = isinstance(source, Lore) and source.hidden
    for effect in _effects(source.name, source.perks):
        yield effect._replace(label=_UNNAMED) if hidden and effect.scope is not Scope.SITUATION else effect


def _expressed(gene: Gene, effect: Effect, times: int, mutated: list[int]) -> Iterator[Effect]:
    """One effect of a gene, for that many alleles. A positive mutation helps, whichever way the figure then goes."""
    if effect.scope is Scope.COEFFICIENT:
        percent = 100 + (effect.value - 100) * times - sum(mutated)
        # Resistance stops at immunity, unless the gene itself absorbs the element.
        percent = percent if effect.value < 0 else max(0, percent)
        if percent != 100:
            yield effect._replace(value=percent, genetic=True)
        return
    if effect.scope is Scope.KARMA_FACTOR:
        if times:
            yield effect._replace(value=max(0, 1 + (effect.value - 1) * times))
        return
    if times:
        yield effect._replace(value=effect.value * times)
    # A situation is ticked by its name, and its mutation along with it.
    named = gene.hidden or effect.scope is Scope.SITUATION
    label = effect.label if named else msg("ttgc.mutation.of", gene=gene.name)
    yield from (
        effect._replace(label=label, value=-size if effect.scope in LESS_IS_BETTER else size) for size in mutated
    )


_PASSING = ("pv", "pm", "karma", "fp", "fm", "forced", "routine", "openings", "provoked_by", "casting", "cooldowns")
"""What every blow changes, and neither effects nor techniques depend on."""
_lasting = attrgetter(*(name for name in Character.model_fields if name not in _PASSING))


@lru_cache(maxsize=1_024)
def _last_reading(id: str) -> "list[tuple[object, Hero | None]]":
    return [(None, None)]


@dataclass(frozen=True)
class Hero:
    sheet: Character
    rules: Rules
    lore: tuple[Lore, ...] = ()

    @cached_property
    def _earlier(self) -> "Hero | None":
        """The last reading of this sheet, if only passing values have changed since: its work still holds."""
        basis, kept = (_lasting(self.sheet), self.rules, self.lore), _last_reading(self.sheet.id)
        was, earlier = kept[0]
        earlier = earlier if was == basis else None
        kept[0] = basis, earlier or self
        return earlier

    def known(self, kind: type[L]) -> list[L]:
        return only(kind, self.lore)

    def on(self, addon: str) -> bool:
        """Bags and fatigue are kept for player characters alone."""
        return self.rules.on(addon) and not (self.sheet.npc and addon in (Addon.ENDURANCE, Addon.INVENTORY))

    @property
    def stats(self) -> tuple[Stat, ...]:
        """A player's sheet from edition 3 gets its last two on conversion."""
        old = self.rules.v3 or (self.sheet.edition_3 and not self.sheet.npc)
        return OLD_STATS if old else OLD_STATS + NEW_STATS

    @cached_property
    def race(self) -> Race:
        return self.sheet.race_in(self.lore) or Race(name=self.sheet.race or "?")

    @cached_property
    def calling(self) -> Calling | None:
        return self.sheet.calling_in(self.lore)

    @property
    def limits(self) -> tuple[Limit, ...]:
        return self.race.limits + (self.calling.limits if self.calling else ())

    @property
    def affiliation(self) -> Affiliation | None:
        return self.sheet.affiliation_in(self.lore)

    @property
    def has_genes(self) -> bool:
        return self.on(Addon.GENETICS) and self.race.humanoid and not self.sheet.npc

    @property
    def talents_on_offer(self) -> list[Talent]:
        offered = (each for each in self.known(Talent) if not (each.natural or each.for_affiliation or each.hidden))
        return [each for each in offered if self.sheet.may_have(each, self.lore) and not self.has_genes]

    @cached_property
    def talents(self) -> list[Talent]:
        if self._earlier:
            return self._earlier.talents
        sheet = self.sheet

        def granted(talent: Talent) -> bool:
            if not ((talent.natural or talent.for_affiliation) and sheet.may_have(talent, self.lore)):
                return False
            if talent.for_affiliation:
                earned = sheet.rank >= talent.rank or not self.on(Addon.RANKS)
                return talent.for_affiliation == sheet.affiliation and earned and self.affiliation is not None
            return talent.natural

        return [talent for talent in self.known(Talent) if talent.id in sheet.talents or granted(talent)]

    def alleles(self, gene: str) -> int:
        return next((each.active for each in self.sheet.alleles if each.gene == gene), 0)

    @cached_property
    def techniques(self) -> list[Technique]:
        if self._earlier:
            return self._earlier.techniques
        sheet, skills = self.sheet, []
        if self.rules.skills is SkillModel.PROGRESSIVE:
            skills = [skill for skill in self.known(Skill) if skill.id in sheet.learnt]
        elif self.rules.skills is SkillModel.FIXED:
            skills = [skill for skill in sheet.fixed_skills_in(self.lore) if sheet.level >= skill.from_level]
            if any(each.sort is Sort.FINAL for each in sheet.techniques):
                skills = [skill for skill in skills if skill.sort is not Sort.FINAL]
        replaced = {parent for skill in skills if skill.improvement for parent in skill.parents_needed}
        own = {each.key for each in sheet.techniques}
        weapons = {item.attack.key: item.attack for item in sheet.items if item.attack and item.attack.key not in own}
        return [*sheet.techniques, *weapons.values(), *(skill for skill in skills if skill.id not in replaced)]

    def technique(self, typed: str) -> Technique:
        """By its key or, from a script, by its name."""
        found = [each for each in self.techniques if each.key == typed]
        found = found or matching(typed, self.techniques, lambda each: each.name)
        if not found:
            raise NotFound("ttgc.refused.no_technique", name=self.sheet.name, skill=typed)
        if found[1:]:
            raise BadInput("table.error.ambiguous", name=typed, ids=tuple(each.key for each in found))
        return found[0]

    @property
    def usable(self) -> list[Technique]:
        return [each for each in self.techniques if each.sort is not Sort.PASSIVE]

    def _genetic_effects(self) -> Iterator[Effect]:
        for gene in self.known(Gene):
            active = self.alleles(gene.id)
            times = max(0, 2 - active) if gene.gene_sort is GeneSort.NEGATIVE else active
            mutated = [each.value for each in self.sheet.mutations if each.gene == gene.id and each.value]
            for index, effect in enumerate(_effects_of(gene)):
                # A mutation bears on the gene's first effect.
                yield from _expressed(gene, effect, times, [] if index else mutated)

    @cached_property
    def _own_effects(self) -> list[Effect]:
        passives = (each for each in self.techniques if each.sort is Sort.PASSIVE)
        sources: tuple[Lore | Technique | None, ...] = (
            self.race,
            self.calling,
            self.affiliation,
            *self.talents,
            *passives,
        )
        found = [effect for source in sources if source for effect in _effects_of(source)]
        found += (effect for bonus in self.sheet.bonuses for effect in _effects(bonus.name, [bonus]))
        return [*found, *self._genetic_effects()] if self.has_genes else found

    @cached_property
    def effects(self) -> list[Effect]:
        if self._earlier:
            return self._earlier.effects
        found = list(self._own_effects)
        if self.overload:
            found.append(Effect(msg("ttgc.overload"), Scope.TESTS, -5 * self.overload, Stat.AGILITE))
        for gear in Gear if self.on(Addon.INVENTORY) else ():
            # One piece of each kind is worn: the best.
            if pieces := [item for item in self.sheet.items if item.gear is gear and item.protection]:
                worn = max(pieces, key=lambda item: item.protection)
                found.append(Effect(worn.name, Scope.REDUCTION, worn.protection))
        return found

    def of(self, scope: Scope) -> list[Effect]:
        return [effect for effect in self.effects if effect.scope is scope]

    def through_elements(self, amount: int, striking: Iterable[Element]) -> tuple[int, list[Message]]:
        """What is left of an amount once these elements have met its own and its coefficients, and why."""
        coefficients = self.of(Scope.COEFFICIENT)
        own = [Coefficient(e.element, e.value, e.label if e.genetic else None) for e in coefficients if e.element]
        return through_elements(amount, striking, self.sheet.elements, own)

    def sum_of(self, scope: Scope) -> int:
        return sum(effect.value for effect in self.of(scope))

    def score(self, stat: Stat) -> int:
        """The stat with what changes the stat itself. Fatigue only weighs on tests."""
        return self.sheet.stats.of(stat) + sum(effect.value for effect in self.of(Scope.TESTS) if effect.stat is stat)

    @property
    def capacity(self) -> int:
        percent = 100 + sum(effect.value for effect in self._own_effects if effect.scope is Scope.CAPACITY)
        return max(0, 4 * (self.sheet.stats.force // 10) * percent // 100)

    @property
    def load(self) -> int:
        return sum(item.weight for item in self.sheet.items) + money_slots(self.sheet.money)

    @cached_property
    def overload(self) -> int:
        return max(0, self.load - self.capacity) if self.on(Addon.INVENTORY) and not self.rules.v3 else 0

    @property
    def move(self) -> int:
        if self.body is Weariness.EXHAUSTED:
            return 0
        squares = -(-self.score(Stat.AGILITE) // 20) + self.sum_of(Scope.MOVE) - self.strain(self.body).move
        return max(0, squares // 2 if self.overload else squares)

    def _felt(self, points: int) -> Weariness:
        return weariness(points) if self.on(Addon.ENDURANCE) and not self.sheet.numbed else Weariness.FRESH

    @cached_property
    def body(self) -> Weariness:
        return self._felt(self.sheet.fp)

    @cached_property
    def mind(self) -> Weariness:
        return self._felt(self.sheet.fm)

    def strain(self, state: Weariness) -> Strain:
        if state is Weariness.EXHAUSTED:
            return _STRAINS[Weariness.EXTREME]
        strain = _STRAINS.get(state, Strain())
        if not self.sheet.routine.focused:
            return strain
        return Strain() if state is Weariness.LIGHT else Strain(*(figure // 2 for figure in strain))

    def weariness_on(self, stat: Stat) -> Weariness:
        if stat in BODILY:
            return self.body
        return self.mind if stat is Stat.ESPRIT else Weariness.FRESH

    @property
    def needs_long_rest(self) -> bool:
        return self.on(Addon.ENDURANCE) and EXHAUSTED in (self.sheet.fp, self.sheet.fm)

    @property
    def stance(self) -> Point | None:
        """Edition 4's special posture, if any."""
        return self.sheet.surge.point if self.sheet.surge and not self.rules.v3 else None

    @property
    def posture_label(self) -> Message:
        return msg(f"ttgc.stance.{self.stance}") if self.stance else self.sheet.posture.label

    def reeling(self, point: Point) -> bool:
        return self.sheet.backlash is not None and self.sheet.backlash.point is point

    @property
    def lasting_omens(self) -> tuple[Omen, ...]:
        return tuple(state.omen for state in (self.sheet.surge, self.sheet.backlash) if state)

    @property
    def actions(self) -> int:
        return max(self.sheet.actions, 2 if Omen.TWO_ACTIONS in self.lasting_omens else 1)

    @property
    def unconscious(self) -> bool:
        return self.sheet.down or (self.on(Addon.ENDURANCE) and self.sheet.collapsed)

    @property
    def senseless(self) -> Message | None:
        """Why it can do nothing at all."""
        name = self.sheet.name
        if self.unconscious:
            return msg("ttgc.refused.down" if self.sheet.down else "ttgc.refused.collapsed", name=name)
        return msg("ttgc.refused.backlash", name=name) if self.reeling(Point.LIGHT) else None

    @property
    def helpless(self) -> Message | None:
        """Why it can neither take its turn, move nor defend."""
        if self.senseless or self.body is not Weariness.EXHAUSTED:
            return self.senseless
        return msg("ttgc.refused.exhausted", name=self.sheet.name)

    def piloting(self, *, astral: bool) -> int:
        if not astral:
            return self.sheet.planetary
        return self.sheet.astral if any(talent.astral_licence for talent in self.talents) else 0


def lore_of(play: Finder) -> tuple[Lore, ...]:
    return shelved(play.all(Lore))


def hero_from(play: Play, sheet: Character) -> Hero:
    return Hero(sheet, rules_of(play), lore_of(play))


def hero_of(play: Play, id: str) -> Hero:
    return hero_from(play, play.get(Character, id))


def hero_in(state: State, id: str) -> Hero:
    lore = shelved(all_of(state, Lore))
    return Hero(find(state, Character, id), find(state, Rules, "settings"), lore)


def heroes_of(play: Play) -> dict[str, Hero]:
    rules, lore = rules_of(play), lore_of(play)
    return {sheet.id: Hero(sheet, rules, lore) for sheet in play.all(Character)}


def refreshed(play: Play, hero: Hero) -> Hero:
    return Hero(play.get(Character, hero.sheet.id), hero.rules, hero.lore)
