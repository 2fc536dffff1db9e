"""ADN and the gene tree ("Règle de manipulation génétique")."""

from collections.abc import Iterator

from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.states import Alleles
from tablee.games.ttgc.rules.character.table_content import Gene, GeneId, GeneSort
from tablee.games.ttgc.rules.deeds import Deed, announce_lore
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.sheet_changes import shift, update
from tablee.locales import Message, msg

LEVEL_DICE = {3: 4, 6: 6, 9: 8}


def starting_dna(play: Play, hero: Hero) -> None:
    if hero.has_genes:
        shift(play, hero.sheet, "dna", 5 + throw(play, hero.sheet, msg("ttgc.gene.starting_die"), 20)[0])


def dna_for_level(play: Play, hero: Hero, level: int) -> None:
    if hero.has_genes and level in LEVEL_DICE:
        shift(play, hero.sheet, "dna", throw(play, hero.sheet, msg("ttgc.field.dna"), LEVEL_DICE[level])[0])


def notation(active: int) -> str:
    return ("O-O", "X-O", "X-X")[active] if active <= 2 else f"X-X +{active - 2}"


def locks(hero: Hero, gene: Gene) -> Iterator[Message]:
    genes = hero.known(Gene)
    if not hero.has_genes:
        yield msg("ttgc.refused.no_genes", name=hero.sheet.name)
    if missing := tuple(each.name for each in genes if each.id in gene.parents and hero.alleles(each.id) < 2):
        yield msg("ttgc.refused.parent_genes", names=missing)
    for other in genes:
        if gene.rules_out(other) and hero.alleles(other.id):
            yield msg("ttgc.refused.exclusive", gene=other.name)
    if gene.gene_sort is GeneSort.INNATE and not hero.sheet.newborn:
        yield msg("ttgc.refused.innate")
    if not hero.sheet.dna:
        yield msg("ttgc.refused.no_dna")


class ActivateGene(Deed):
    """Spend one point of ADN, for good."""

    action = "ttgc.gene"

    gene: GeneId

    def run(self, play: Play) -> None:
        hero, gene = hero_of(play, self.character), play.get(Gene, self.gene)
        sheet, active = hero.sheet, hero.alleles(gene.id)
        if active >= gene.top:
            raise Conflict("ttgc.refused.gene_full", gene=gene.name)
        for lock in locks(hero, gene):
            play.forbid(lock)
        active = 2 if gene.gene_sort is GeneSort.INNATE else active + 1
        announce_lore(play, sheet, gene, "ttgc.gene.activates", gene=gene.name, alleles=notation(active))
        others = tuple(each for each in sheet.alleles if each.gene != gene.id)
        shift(play, update(play, sheet, alleles=(*others, Alleles(gene=gene.id, active=active))), "dna", -1)
