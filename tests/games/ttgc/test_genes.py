"""A gene's effect grows with its alleles, and a mutation helps or harms ("Règle de manipulation génétique")."""

import pytest

POSITIVE, NEGATIVE, FUMBLE = 30, 80, 95
"""Faces of the Chance test at 50: a mineure of each sign, and a negative majeure."""
FIRE = {"scope": "coefficient", "element": "feu"}


@pytest.fixture
def gene(table):
    def with_gene(perk, alleles, race=(), elements=(), **fields):
        t = table(extension="ancient_fortress")
        t.do("define", race={"name": "Sylphe", "perks": race}, gene={"name": "Gène", "perks": [perk], **fields})
        t.hero(race="Sylphe", dna=9, elements=list(elements))
        for _ in range(alleles):
            t.do("gene", "Léa", gene="Gène")
        return t

    return with_gene


def burnt(t):
    t.set("Léa", pv=200)
    t.do("damage", targets=["Léa"], amount=40, elements=["feu"])
    return 200 - t.read("Léa", "pv")


def mutate(t, chance, effect, *size):
    t.do("mutate", "Léa", points=100, roll=[chance, effect], answers=size)


def needs(t, **fields):
    said = t.do("test", "Léa", stats=["force"], roll=[20], **fields)
    return int(said.partition("Needs ")[2][:2])


@pytest.mark.parametrize(
    ("percent", "sort", "alleles", "damage"),
    [
        (50, "normal", 0, 40),
        (50, "normal", 1, 20),
        (50, "normal", 2, 0),
        (75, "normal", 2, 20),
        (50, "special", 3, 0),
        (150, "negative", 0, 80),
        (150, "negative", 1, 60),
        (150, "negative", 2, 40),
        (-25, "normal", 1, -10),
    ],
)
def test_a_coefficient_moves_away_from_100_with_each_allele(gene, percent, sort, alleles, damage):
    assert burnt(gene(FIRE | {"value": percent}, alleles, gene_sort=sort)) == damage


@pytest.mark.parametrize(
    ("born", "damage"),
    [
        ({"race": [FIRE | {"value": 0}]}, 0),
        ({"race": [FIRE | {"value": 150}]}, 30),
        ({"race": [FIRE | {"value": -50}]}, -20),
        ({"elements": ["eau"]}, 0),
        ({"elements": ["plante"]}, 40),
    ],
)
def test_a_resistance_never_makes_things_worse(gene, born, damage):
    assert burnt(gene(FIRE | {"value": 50}, 1, **born)) == damage


@pytest.mark.parametrize(("chance", "damage"), [(NEGATIVE, 22), (POSITIVE, 18)])
def test_a_mutation_moves_a_coefficient_by_its_points(gene, chance, damage):
    t = gene(FIRE | {"value": 50}, 1)
    mutate(t, chance, 1, 5)
    assert burnt(t) == damage


@pytest.mark.parametrize(("chance", "band"), [(NEGATIVE, 19), (POSITIVE, 9)])
def test_a_negative_mutation_widens_the_critical_failures(gene, chance, band):
    t = gene({"scope": "fumble", "value": 2}, 0, gene_sort="negative")
    mutate(t, chance, 1, 5)
    assert t.gm.odds("test", character="Léa", stats=["force"])["critical_failure"] * 100 == band


def test_a_mutation_of_a_situation_applies_when_it_is_ticked(gene):
    t = gene({"scope": "situation", "value": 10}, 1)
    mutate(t, POSITIVE, 1, 5)
    assert (needs(t), needs(t, situations=["Gène"])) == (50, 65)


def test_a_karma_multiplier_grows_by_steps_and_no_mutation_turns_it_round(gene):
    t = gene({"scope": "karma_factor", "value": 2}, 2)
    mutate(t, NEGATIVE, 1)
    t.do("test", "Léa", stats=["force"], roll=[FUMBLE])
    assert t.read("Léa", "karma") == 3


@pytest.mark.parametrize(("chance", "score"), [(NEGATIVE, 30), (POSITIVE, 40)])
def test_a_major_mutation_outlasts_a_minor_one_and_its_cure(gene, chance, score):
    t = gene({"stat": "force", "value": 2}, 0)
    mutate(t, FUMBLE, 1, 15)
    mutate(t, chance, 2, 5)
    assert (needs(t), t.read("Léa", "major_mutations")) == (score, 1)
    t.do("therapy", "Léa", gene="Gène")
    assert needs(t) == 35
    assert t.refusal("therapy", "Léa", gene="Gène") == "incurable"


def test_a_second_major_adds_to_the_first_and_three_minors_make_one(gene):
    t = gene({"stat": "force", "value": 2}, 0)
    mutate(t, FUMBLE, 1, 15)
    for size in (5, 5, 10):
        mutate(t, NEGATIVE, 1, size)
    assert (needs(t), t.read("Léa", "major_mutations")) == (25, 2)
