"""The printed sheet. Each optional rule brings its own part."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from tablee.engine.documents import Document
from tablee.engine.play import find
from tablee.games.ttgc.rules.character.elements import Element, effectiveness
from tablee.games.ttgc.rules.character.hero import Hero, money_slots, weariness
from tablee.games.ttgc.rules.character.sheet import EXHAUSTED, MOST_AURA, RESTED, Character
from tablee.games.ttgc.rules.character.states import Gear, Item
from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT, Stat, karma_die_sign
from tablee.games.ttgc.rules.character.table_content import Gene, Lore
from tablee.games.ttgc.rules.genetics.genes import notation
from tablee.games.ttgc.rules.genetics.mutations import described
from tablee.games.ttgc.rules.settings import Addon, Extension, Rules
from tablee.games.ttgc.rules.summaries import perk_text, summary
from tablee.locales import Message, msg, number
from tablee.plugin.paper import (
    Blank,
    Block,
    Cell,
    Column,
    Figure,
    Figures,
    Paper,
    Stretch,
    Table,
    Track,
    Value,
    Writing,
    listed,
    reminder,
    table,
)


def _label(name: str) -> Message:
    return msg(f"ttgc.field.{name}")


def _heading(hero: Hero) -> list[list[Blank]]:
    sheet, absent = hero.sheet, hero.rules.absent
    rows: list[dict[str, tuple[Value, int]]] = [
        {"race": (sheet.race, 3), "calling": (sheet.calling, 3), "level": (sheet.level, 1), "xp": (sheet.xp, 1)},
        {
            "affiliation": (hero.affiliation.name if hero.affiliation else "", 3),
            "rank": (sheet.rank, 2),
            "default_posture": (sheet.default_posture.label, 3),
            "elements": (listed(each.label for each in sheet.elements), 2),
            "origin": (sheet.origin, 2),
            "belief": (sheet.belief.label, 2),
        },
    ]
    return [[Blank(_label(name), *shown) for name, shown in row.items() if name not in absent] for row in rows]


def _stats(hero: Hero) -> list[Figure]:
    def figure(stat: Stat) -> Figure:
        base, score = hero.sheet.stats.of(stat), hero.score(stat)
        return Figure(stat.label, score, msg("ttgc.paper.base", score=base) if score != base else "")

    figures = [figure(stat) for stat in Stat if stat not in hero.rules.absent]
    return [*figures, Figure(_label("intuition"), hero.sheet.intuition)]


def _reserves(hero: Hero) -> list[Figure]:
    sheet = hero.sheet

    def out_of(name: str, now: int, most: int) -> Figure:
        return Figure(_label(name), now, msg("ttgc.paper.most", most=most))

    figures = [out_of("pv", sheet.pv, sheet.max_pv), out_of("pm", sheet.pm, sheet.max_pm)]
    if hero.on(Addon.SANITY):
        figures.append(out_of("sanity_points", sheet.sanity_points, hero.race.max_sanity))
    figures += [Figure(_label(name), getattr(sheet, name)) for name in ("light", "dark")]
    if hero.on(Addon.GRID):
        figures.append(Figure(msg("ttgc.scope.move"), hero.move))
    return [*figures, Figure(_label("actions"), hero.actions), Figure(_label("money"), sheet.money)]


def _extras(hero: Hero) -> list[Figure]:
    sheet = hero.sheet
    figures = {
        "planetary": sheet.planetary,
        "astral": hero.piloting(astral=True),
        "aura_points": f"{sheet.aura_points} / {MOST_AURA}",
        "anti_aura": sheet.anti_aura,
        "dna": sheet.dna,
        "mutation_points": sheet.mutation_points,
        "skill_points": sheet.skill_points,
    }
    return [Figure(_label(name), str(value)) for name, value in figures.items() if name not in hero.rules.absent]


def _tracks(hero: Hero) -> Iterator[Track]:
    pulls = {1: msg("ttgc.paper.karma_adds"), 0: msg("ttgc.paper.karma_even"), -1: msg("ttgc.paper.karma_takes")}
    karma = groupby(range(-KARMA_LIMIT, KARMA_LIMIT + 1), karma_die_sign)
    yield Track(_label("karma"), [Stretch(pulls[sign], list(marks)) for sign, marks in karma], hero.sheet.karma)
    if hero.on(Addon.ENDURANCE):
        states = groupby(range(RESTED, EXHAUSTED + 1), weariness)
        stretches = [Stretch(state.label, list(marks)) for state, marks in states]
        yield Track(_label("fp"), stretches, hero.sheet.fp)
        yield Track(_label("fm"), stretches, hero.sheet.fm)


def _techniques(hero: Hero) -> Table:
    rows = (
        (
            Cell(each.name, listed([each.punchline, each.conditions, each.description]), strong=True),
            each.sort.label,
            listed(summary(each, hero.rules)),
        )
        for each in hero.techniques
    )
    columns = [Column(_label("technique")), Column(_label("sort"), 11), Column(msg("ttgc.paper.workings"))]
    return table(msg("ttgc.paper.techniques"), columns, rows, least=7, spare=2)


def _traits(hero: Hero) -> Table:
    sources = (hero.race, hero.calling, hero.affiliation)
    lore: list[Lore] = [*(each for each in sources if each and (each.perks or each.description)), *hero.talents]
    rows = [
        (Cell(each.name, _label(each.kind), strong=True), Cell(listed(map(perk_text, each.perks)), each.description))
        for each in lore
    ]
    for bonus in hero.sheet.bonuses:
        lasts = msg("ttgc.screen.rounds", count=bonus.rounds) if bonus.rounds else ""
        rows.append((Cell(bonus.name, lasts, strong=True), Cell(perk_text(bonus))))
    columns = [Column(_label("talent")), Column(_label("perks"))]
    return table(msg("ttgc.paper.traits"), columns, rows, least=6, spare=1)


def _genes(hero: Hero) -> Table:
    mutations = {each.gene: each for each in hero.sheet.mutations}

    def row(gene: Gene) -> tuple[Cell | Value, ...]:
        mutation = mutations.get(gene.id)
        mutated = (
            Cell(number(mutation.value, signed=True) if mutation.value else "", described(mutation)) if mutation else ""
        )
        name = Cell(gene.name, listed([gene.gene_sort.label, *map(perk_text, gene.perks)]), strong=True)
        return name, notation(hero.alleles(gene.id)), mutated

    bearing = {*mutations, *(effect.label for effect in hero.effects)}
    rows = [row(gene) for gene in hero.known(Gene) if hero.alleles(gene.id) or bearing & {gene.id, gene.name}]
    if hero.sheet.ultimate:
        rows.append((msg("ttgc.mutation.ultimate"), "", hero.sheet.ultimate.label))
    columns = [Column(_label("gene")), Column(msg("ttgc.paper.alleles"), 11), Column(msg("ttgc.paper.mutation"))]
    return table(msg("ttgc.page.genes"), columns, rows, least=5, spare=1)


def _item(item: Item) -> tuple[Cell | Value, ...]:
    facts = [
        item.gear.label if item.gear is not Gear.THING else "",
        msg("ttgc.perk.reduction", value=item.protection) if item.protection else "",
        item.potion.label if item.potion else "",
        msg("ttgc.brief.pv_cost", value=f"+{item.restores_pv}") if item.restores_pv else "",
        msg("ttgc.brief.pm_cost", value=f"+{item.restores_pm}") if item.restores_pm else "",
    ]
    return Cell(item.name, listed(facts)), item.count, item.weight, item.container


def _bag(hero: Hero, *, blank: bool) -> Table:
    sheet = hero.sheet
    rows = [_item(item) for item in sheet.items]
    if sheet.money:
        rows.append((_label("money"), sheet.money, money_slots(sheet.money), ""))
    rows += [(Cell(each.name, msg("ttgc.paper.holds", count=each.room)), 1, "", "") for each in sheet.containers]
    columns = [
        Column(_label("item")),
        Column(_label("count"), 10),
        Column(_label("slots"), 8),
        Column(_label("container"), 22),
    ]
    title = msg("ttgc.paper.bag", load="……" if blank else hero.load, capacity="……" if blank else hero.capacity)
    return table(title, columns, rows, least=12, spare=3)


def _elements() -> Table:
    columns = [Column(msg("ttgc.paper.struck")), *(Column(each.label, 7) for each in Element)]
    rows = (
        (struck.label, *(Cell(share, strong=True) if share != 100 else "·" for share in shares))
        for struck in Element
        for shares in [[effectiveness(striking, struck) for striking in Element]]
    )
    return table(msg("ttgc.paper.elements"), columns, rows, reference=True)


def _recalled(hero: Hero) -> Iterator[str]:
    yield from ("test", "karma", "defence", f"intuition_{hero.rules.intuition_tie}")
    yield from ("forced", "luck") if hero.rules.v3 else ("points",)
    yield from (addon for addon in (Addon.GRID, Addon.ENDURANCE, Addon.PILOTING) if hero.on(addon))
    if hero.on(Addon.INVENTORY):
        yield "capacity" if hero.rules.v3 else "overload"


def paper(sheet: Character | None, known: Mapping[str, Document]) -> Paper:
    rules = find(known, Rules, "settings")
    lore = tuple(each for each in known.values() if isinstance(each, Lore)) if sheet else ()
    hero = Hero(sheet or Character(name="?"), rules, lore)
    heading, tracks = _heading(hero), list(_tracks(hero))
    figures = [Figures(_stats(hero), strong=True), Figures(_reserves(hero)), Figures(_extras(hero))]
    if sheet is None:
        heading = [[replace(each, value="") for each in row] for row in heading]
        tracks = [replace(each, at="") for each in tracks]
        unknown = msg("ttgc.paper.most", most="……")
        figures = [
            replace(row, figures=[Figure(f.label, "", f.note and unknown) for f in row.figures]) for row in figures
        ]
    blocks: list[Block] = [*(row for row in figures if row.figures), *tracks, _techniques(hero), _traits(hero)]
    if hero.on(Addon.DESTINY):
        blocks.append(Writing(_label("goal"), hero.sheet.goal, 1))
    if hero.has_genes:
        blocks.append(_genes(hero))
    blocks.append(reminder("ttgc.paper.rule", _recalled(hero), critical=9 if rules.v3 else 10))
    blocks += [] if rules.v3 else [_elements()]
    potions = ", ".join(f"{item.name} ×{item.count}" for item in hero.sheet.items)
    bag = _bag(hero, blank=sheet is None) if hero.on(Addon.INVENTORY) else Writing(msg("ttgc.page.bag"), potions, 8)
    blocks += [bag, Writing(msg("web.print.notes"), lines=5)]
    extension = rules.extension.label if rules.extension is not Extension.NONE and not rules.v3 else ""
    return Paper("#5b3fc4", listed([rules.edition.label, extension]), heading, blocks)
