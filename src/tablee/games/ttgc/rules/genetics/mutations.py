"""Mutations, through to the ultimes ("Règle de manipulation génétique")."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Outcome
from tablee.engine.documents import GM
from tablee.engine.narration import confide, give_verdict, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Amount, Option, Play, Question, State
from tablee.errors import BadInput, Conflict
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.lineage import tied
from tablee.games.ttgc.rules.character.perks import LESS_IS_BETTER, Scope
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Grade, Mutation, Symptom, Ultimate
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Gene, GeneId
from tablee.games.ttgc.rules.deeds import Deed, RolledDeed, announce_lore
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.rolls.checks import Trial, check, known_stats
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.games.ttgc.rules.sheet_changes import tell_change, update
from tablee.locales import Message, msg

FULL_GAUGE = 100
MINOR_SYMPTOMS = (Symptom.SLIGHT, Symptom.SLIGHT, Symptom.SLIGHT, Symptom.SLIGHT_SIDE)
MAJOR_SYMPTOMS = (Symptom.STRONG, Symptom.MODERATE_SIDE, Symptom.STRONG_SIDE, Symptom.BOTH)
SUGGESTED = {Symptom.SLIGHT: 5, Symptom.STRONG: 15, Symptom.BOTH: 15}
"""The book gives no figure: the GM is asked, and offered these."""
MAJOR_RESULTS = (Result.SUPER_CRITICAL_SUCCESS, Result.CRITICAL_FAILURE, Result.SUPER_CRITICAL_FAILURE)


def described(mutation: Mutation) -> Message:
    sign = msg("ttgc.mutation.positive" if mutation.positive else "ttgc.mutation.negative")
    return msg("ttgc.mutation.described", grade=mutation.grade.label, sign=sign, symptom=mutation.symptom.label)


def shift_of(mutation: Mutation, gene: Gene) -> int:
    """What it adds to the figure of the gene's first effect."""
    return -mutation.value if gene.perks and gene.perks[0].scope in LESS_IS_BETTER else mutation.value


def _any_of(play: Play, sheet: Character, genes: Sequence[Gene]) -> Gene:
    return genes[throw(play, sheet, msg("ttgc.mutation.which"), len(genes))[0] - 1 if genes[1:] else 0]


def _record(play: Play, sheet: Character, mutation: Mutation, replaced: Mutation | None) -> None:
    def edit(now: Character) -> Character:
        kept = tuple(each for each in now.mutations if each != replaced)
        majors = now.major_mutations + (mutation.grade is Grade.MAJOR)
        return now.edited(mutations=(*kept, mutation), major_mutations=majors)

    play.change(sheet, edit)


def _minor_on(sheet: Character, gene: Gene) -> Mutation | None:
    return next((each for each in sheet.mutations if each.gene == gene.id and each.grade is not Grade.MAJOR), None)


def _mutate(play: Play, hero: Hero, gene: Gene, grade: Grade, *, positive: bool) -> None:
    """A gene's mineures merge, the latest sign winning: a second is irreversible, a third majeure. Majeures stay."""
    sheet = refreshed(play, hero).sheet
    earlier = None if grade is Grade.MAJOR else _minor_on(sheet, gene)
    times = earlier.times + 1 if earlier else 1
    reached = grade
    if earlier:
        reached = Grade.LASTING if times == 2 else Grade.MAJOR
    (face,) = throw(play, sheet, msg("ttgc.mutation.effect_die"), 4)
    symptom = (MAJOR_SYMPTOMS if reached is Grade.MAJOR else MINOR_SYMPTOMS)[face - 1]
    mutation = Mutation(gene=gene.id, grade=reached, positive=positive, symptom=symptom, times=times)
    confide(play, sheet, Role.CHANGE, "ttgc.mutation.told", gene=gene.name, mutation=described(mutation))
    # A karma multiplier is neither good nor bad, so no figure could be a bonus to it.
    measurable = bool(gene.perks) and gene.perks[0].scope is not Scope.KARMA_FACTOR
    if symptom in SUGGESTED and measurable:
        prompt = msg("ttgc.ask.mutation", gene=gene.name, mutation=described(mutation))
        size = play.ask_amount(GM, prompt, Amount(0, 100, SUGGESTED[symptom]))
        mutation = mutation.edited(value=size if positive else -size)
    if symptom not in (Symptom.SLIGHT, Symptom.STRONG) or not measurable:
        confide(play, sheet, Role.REMINDER, "ttgc.reminder.mutation", gene=gene.name)
    _record(play, sheet, mutation, earlier)


def _promote_chains(play: Play, hero: Hero) -> None:
    """Of a parent, a child and a grandchild that all bear a mineure, the parent's becomes majeure."""
    genes = hero.known(Gene)
    for gene in genes:
        minor = {each.gene: each for each in refreshed(play, hero).sheet.mutations if each.grade is not Grade.MAJOR}
        children = {each.id for each in genes if gene.id in each.parents and each.id in minor}
        if gene.id in minor and any(each.id in minor and children & set(each.parents) for each in genes):
            old = minor[gene.id]
            symptom = Symptom.STRONG if old.symptom is Symptom.SLIGHT else Symptom.STRONG_SIDE
            _record(play, hero.sheet, old.edited(grade=Grade.MAJOR, symptom=symptom, value=old.value * 2), old)
            confide(play, hero.sheet, Role.CHANGE, "ttgc.mutation.chain", gene=gene.name)


def _ultimate(play: Play, hero: Hero) -> None:
    sheet = refreshed(play, hero).sheet
    left = [each for each in Ultimate if each is not sheet.ultimate]
    options: list[Option[Ultimate | None]] = [Option("random", msg("ttgc.mutation.random"), None)]
    options += (Option(each.value, each.label, each) for each in left)
    ultimate = play.ask(GM, Question(msg("ttgc.ask.ultimate", name=sheet.name), tuple(options), None))
    ultimate = ultimate or left[throw(play, sheet, msg("ttgc.mutation.ultimate"), len(left))[0] - 1]

    def edit(now: Character) -> Character:
        now = now.edited(ultimate=ultimate)
        if ultimate is Ultimate.ABOMINATION:
            monster = now.edited(race="Abomination", calling="Abomination", race_id="", calling_id="")
            return tied(monster.edited(talents=(), alleles=(), affiliation=None, rank=0), hero.lore)
        if ultimate is Ultimate.WITHERED:
            return now.edited(max_pv=now.max_pv // 2, pv=min(now.pv, now.max_pv // 2))
        return now.edited(pv=min(0, now.pv)) if ultimate is Ultimate.FATAL else now

    before, after = play.change(sheet, edit)
    tell_about(play, sheet, Role.CHANGE, f"ttgc.mutation.ending.{ultimate}")
    for field in ("max_pv", "pv"):
        tell_change(play, before, after, field)
    give_verdict(play, ultimate.label, Result.FAILURE.tone, to=sheet.witnesses)


def _undergo(play: Play, hero: Hero, result: Result) -> None:
    sheet, genes = refreshed(play, hero).sheet, [gene for gene in hero.known(Gene) if not gene.hidden]
    gene = _any_of(play, sheet, genes)
    _mutate(play, hero, gene, Grade.MAJOR if result in MAJOR_RESULTS else Grade.MINOR, positive=result.succeeded)
    children = [each for each in genes if gene.id in each.parents]
    relatives = [each for each in genes if each in children or each.id in gene.parents]
    if result is Result.CRITICAL_SUCCESS and relatives:
        _mutate(play, hero, _any_of(play, sheet, relatives), Grade.MINOR, positive=True)
    for child in children if result is Result.SUPER_CRITICAL_FAILURE else ():
        _mutate(play, hero, child, Grade.LASTING, positive=False)
    _promote_chains(play, hero)
    after = refreshed(play, hero).sheet
    if after.major_mutations >= max(3, sheet.major_mutations + 1) and after.ultimate in (None, Ultimate.WITHERED):
        _ultimate(play, hero)


class Expose(RolledDeed):
    """Gain Pμ, and mutate at each full 100. A zombie's `bite` first brings a majeure. The first gives the outcome."""

    action = "ttgc.mutate"
    gm_only = True

    points: Annotated[int, Field(ge=0, le=1_000)] = 0
    bite: bool = False

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Expose) and other.character == self.character

    def must_finish(self, state: State, question: Message) -> bool:
        return True

    def run(self, play: Play) -> Outcome | None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        if not hero.has_genes:
            play.forbid(msg("ttgc.refused.no_genes", name=sheet.name))
        if all(gene.hidden for gene in hero.known(Gene)):
            raise BadInput("ttgc.refused.no_tree")
        count, left = divmod(sheet.mutation_points + self.points, FULL_GAUGE)
        if count:
            known_stats(play, hero, (Stat.CHANCE,))
        tell_about(
            play, sheet, Role.TITLE, "ttgc.mutation.bitten" if self.bite else "ttgc.mutation.title", points=self.points
        )
        tell_change(play, sheet, update(play, sheet, mutation_points=left), "mutation_points")
        results = [Result.CRITICAL_FAILURE] if self.bite else []
        if self.bite:
            play.conclude(results[0].outcome)
            _undergo(play, hero, results[0])
        for _ in range(count):
            results.append(check(play, refreshed(play, hero), Trial((Stat.CHANCE,))))
            play.conclude(results[0].outcome)
            _undergo(play, hero, results[-1])
        return results[0].outcome if results else None


class Therapy(Deed):
    action = "ttgc.therapy"
    gm_only = True

    gene: GeneId

    def run(self, play: Play) -> None:
        sheet, gene = play.get(Character, self.character), play.get(Gene, self.gene)
        mutation = _minor_on(sheet, gene) or next((each for each in sheet.mutations if each.gene == gene.id), None)
        if mutation is None:
            raise Conflict("ttgc.refused.no_mutation", gene=gene.name)
        if mutation.grade is not Grade.MINOR:
            play.forbid(msg("ttgc.refused.incurable"))
        majors = max(0, sheet.major_mutations - (mutation.grade is Grade.MAJOR))
        kept = list(sheet.mutations)
        kept.remove(mutation)
        update(play, sheet, mutations=tuple(kept), major_mutations=majors)
        announce_lore(play, sheet, gene, "ttgc.mutation.cured", gene=gene.name)
