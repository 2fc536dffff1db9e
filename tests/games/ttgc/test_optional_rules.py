import pytest

from tablee.errors import BadInput, Forbidden, Refusal
from tablee.games.ttgc.rules import Character, Rules
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.endurance.fatigue import adjustments


def test_an_extension_sets_which_rules_fit(table):
    def on(**rules):
        return [name for name in ("piloting", "aura", "genetics", "ranks", "endurance") if Rules(**rules).on(name)]

    assert on(extension="cosmorigins") == on(extension="orianis", options=[]) == ["piloting"]
    assert on(extension="xyord", options=[]) == ["aura"]
    assert on(extension="ancient_fortress") == ["genetics", "ranks", "endurance"]
    assert on(extension="abyssal_dive", options=[]) == on(edition="3", extension="xyord") == []
    with pytest.raises(BadInput):
        table().do("rules", options=["aura"])


@pytest.mark.parametrize(
    ("face", "tie", "hunch"),
    [(2, "neutral", "True"), (3, "neutral", "No"), (4, "neutral", "False"), (3, "success", "True")],
)
def test_a_hunch_s_truth_is_for_the_gm_alone_once_a_situation(table, face, tie, hunch):
    t = table(intuition_tie=tie)
    t.hero()
    assert t.do("intuition", "Léa", by=t.ana, roll=[face]).endswith(f"{hunch} hunch")
    assert t.ana.journal[-1]["text"] == "Léa listens to their intuition\nThe GM gives the hunch"
    with pytest.raises(Refusal):
        t.do("intuition", "Léa")
    t.do("time")
    t.do("intuition", "Léa", roll=[1])


@pytest.mark.parametrize(
    ("luck", "picks", "test", "answers", "karma", "said"),
    [
        ([4, 5], [], [41], [], 1, "Needs 40"),
        ([4, 4], [], [95, 30], ["yes"], -1, "\nSuccess"),
        ([5, 5], [], [80], [], -1, "\nSuccess"),
        ([5, 6], [], [55], [], 1, "Needs 50"),
        ([6, 6], ["unparryable", "plus_20"], [70], [], -1, "Needs 70"),
    ],
)
def test_a_jet_de_chance_moves_karma_and_bears_on_the_next_test(table, luck, picks, test, answers, karma, said):
    t = table(edition="3")
    t.hero()
    t.do("luck", "Léa", roll=luck, answers=picks)
    assert said in t.do("test", "Léa", stats=["force"], roll=test, answers=answers)
    assert t.read("Léa", "karma", "omens") == (karma, [])


def test_a_double_3_swaps_places_with_the_chosen_ally(table, dice):
    t = table(edition="3")
    t.hero()
    t.hero("Tom", by=t.bob)
    t.do("foes", name="Loup")
    t.do("fight")
    t.place("Léa", 0, 0)
    before = t.square("Léa"), t.square("Tom")
    dice.load(3, 3)
    t.ana.act("luck", character="Léa")
    assert [each["choice"] for each in t.ana.questions[0]["choices"]] == ["none", t.gm["Tom"]["id"]]
    t.ana.answer(t.gm["Tom"]["id"])
    assert ((t.square("Tom"), t.square("Léa")), "Léa and Tom swap places" in t.bob.text) == (before, True)


def test_edition_3_s_races_destiny_and_sanity(table):
    t = table("destiny", "sanity", edition="3")
    t.hero(race="succube")
    assert t.read("Léa", "light", "dark", "sanity_points") == (1, 2, 150)
    t.do("adjust", "Léa", by=t.ana, gauge="sanity_points", shift=10)
    t.do("adjust", "Léa", gauge="sanity_points", shift=5)
    assert t.read("Léa", "sanity_points") == 155
    assert "madness" in t.do("adjust", "Léa", by=t.ana, gauge="sanity_points", shift=200, loss=True)
    t.do("goal", "Léa", by=t.ana, goal="Rentrer")
    with pytest.raises(Refusal):
        t.do("destiny", "Léa")
    for face, said in ((5, "smiles"), (6, "toll")):
        t.do("goal", "Léa", goal="Rentrer")
        assert said in t.do("destiny", "Léa", roll=[face])
    with pytest.raises(Refusal):
        t.do("adjust", "Léa", gauge="money", shift=100_001)


def test_piloting(table):
    t = table("piloting")
    t.hero(planetary=3, astral=9)
    t.hero("Tom", planetary=4)
    assert float(t.ana.odds("pilot", character="Léa", vehicle="single_seater", stress=2)["success"]) == 3 / 8
    assert t.do("pilot", "Léa", vehicle="very_heavy", stress=2).endswith("Failure")
    assert t.do("pilot", "Léa", vehicle="light", copilots=["Tom"]).endswith("Success")
    assert t.do("pilot", "Léa", vehicle="fighter", roll=[1]).endswith("Failure")
    t.do("define", talent={"name": "Brevet", "natural": True, "astral_licence": True})
    assert t.do("pilot", "Léa", vehicle="world_ship", roll=[9]).endswith("Success")
    assert t.do("pilot", "Léa", vehicle="world_ship", stress=1).endswith("Failure")


@pytest.mark.parametrize(
    ("face", "test", "said"),
    [
        (1, [60], "\nSuccess"),
        (2, [60], "\nFailure"),
        (4, [60], "Needs 30"),
        (5, [55, 55], "\nFailure"),
        (6, [55], "prevents"),
    ],
)
def test_an_aura_waits_on_the_next_test_and_feeds_anti_aura(table, face, test, said):
    t = table(extension="xyord")
    t.do("define", race={"name": "Xyord", "has_aura": True})
    t.hero(race="Xyord")
    t.hero("Tom", by=t.bob, bonuses=[{"name": "Gants", "value": 10}])
    t.do("adjust", "Léa", gauge="aura_points", shift=9)
    t.do("aura", "Léa", victim="Tom", roll=[face])
    assert said in t.do("test", "Tom", stats=["force"], roll=test)
    assert t.read("Tom", "anti_aura") == 1
    t.do("aura", "Léa", victim="Tom", answers=["yes"])
    assert (t.read("Léa", "aura_points"), *t.read("Tom", "anti_aura", "hexes")) == (2, 0, [])
    t.do("reset", "Léa")
    assert t.read("Léa", "aura_points") == 0


@pytest.fixture
def mutant(table):
    t = table(extension="ancient_fortress")
    for name, parents in (("A", []), ("B", ["A"]), ("C", ["B"])):
        t.do("define", gene={"name": name, "parents": parents, "perks": [{"value": 2, "stat": "force"}]})
    t.hero(dna=9)
    return t


def test_genes_need_their_parents_and_follow_their_kind(mutant):
    t = mutant
    t.do("define", gene={"name": "N", "gene_sort": "negative", "excludes": ["B"], "perks": [{"value": -3}]})
    t.do("define", gene={"name": "I", "gene_sort": "innate"})
    t.do("define", gene={"name": "S", "gene_sort": "special", "most_points": 3})
    t.do("gene", "Léa", gene="A")
    with pytest.raises(Refusal):
        t.do("gene", "Léa", gene="B")
    for gene in "ANISSS":
        t.do("gene", "Léa", gene=gene)
    with pytest.raises(Refusal):
        t.do("gene", "Léa", gene="B")
    assert ([each["active"] for each in t.read("Léa", "alleles")], t.read("Léa", "dna")) == ([2, 1, 2, 3], 2)
    assert "Needs 51" in t.do("test", "Léa", stats=["force"], roll=[30])


def test_each_100_points_is_a_mutation_and_a_second_on_one_gene_is_for_good(mutant):
    t = mutant
    t.set("Léa", mutation_points=90)
    t.do("mutate", "Léa", points=140, roll=[30, 1, 4, 80, 1, 2], answers=[5])
    (mutation,) = t.read("Léa", "mutations")
    assert (t.read("Léa", "mutation_points"), mutation["grade"], mutation["value"]) == (30, "lasting", -5)
    assert "Needs 45" in t.do("test", "Léa", stats=["force"], roll=[30])
    with pytest.raises(Refusal):
        t.do("therapy", "Léa", gene="A")


def test_a_chain_of_three_promotes_its_parent_and_three_majors_bring_an_ultimate(mutant):
    t = mutant
    t.do("mutate", "Léa", points=200, roll=[5, 1, 1, 4, 30, 3, 4], answers=[5])
    assert [(each["grade"], each["value"]) for each in t.read("Léa", "mutations")][-1] == ("major", 10)
    t.do("therapy", "Léa", gene="C")
    t.do("mutate", "Léa", points=200, roll=[66, 2, 2, 4, 95, 3, 2], answers=["withered"])
    assert t.read("Léa", "major_mutations", "max_pv") == (3, 125)
    t.do("mutate", "Léa", bite=True, roll=[1, 2, 1], answers=["random"])
    assert t.read("Léa", "race", "ultimate") == ("Abomination", "abomination")


def test_affiliation_levels_bring_talents_and_bind_from_3(mutant):
    t = mutant
    t.do("define", affiliation={"name": "Guilde", "top_rank": 3})
    t.do("define", talent={"name": "Réseau", "for_affiliation": "Guilde", "rank": 1})
    t.do("affiliate", "Léa", by=t.ana, affiliation="Guilde")
    assert "gains the talent Réseau" in t.do("adjust", "Léa", gauge="rank", shift=1)
    t.do("adjust", "Léa", gauge="rank", shift=9)
    assert t.read("Léa", "rank") == 3
    with pytest.raises(Refusal):
        t.do("affiliate", "Léa", by=t.ana)


def test_hidden_content_given_to_a_character_is_not_named_to_players(mutant):
    t = mutant
    t.do("define", affiliation={"name": "Secret cult", "hidden": True, "perks": [{"value": 7}]})
    t.do("define", talent={"name": "Secret sign", "for_affiliation": "Secret cult", "rank": 1, "hidden": True})
    t.do("define", gene={"name": "Secret gills", "hidden": True})
    assert "Secret cult" in t.do("affiliate", "Léa", affiliation="Secret cult")
    assert "Unknown effect +7" in t.do("test", "Léa", by=t.ana, stats=["force"], dice=[50])
    t.do("adjust", "Léa", gauge="rank", shift=1)
    assert "Secret gills" in t.do("gene", "Léa", gene="Secret gills", force=True)
    assert "Secret cult" in t.do("affiliate", "Léa")
    assert "Secret" not in t.ana.text + t.bob.text


def test_a_purse_is_not_overdrawn_by_adjusting_it(table):
    t = table()
    t.hero(money=30)
    assert t.refusal("adjust", "Léa", by=t.ana, gauge="money", shift=31, loss=True) == "money"
    t.do("adjust", "Léa", by=t.ana, gauge="money", shift=30, loss=True)
    assert t.read("Léa", "money") == 0


def test_starting_fatigue_overflow_and_the_12_hour_rest(table):
    t = table("endurance", "sanity")
    t.ana.act("character", name="Léa", stats={"force": 75, "esprit": 78})
    assert t.read("Léa", "fp", "fm") == (-2, -3)
    t.set("Léa", fp=8, fm=4)
    t.do("adjust", "Léa", gauge="fp", shift=5)
    assert t.read("Léa", "fp", "fm") == (10, 7)
    with pytest.raises(Refusal):
        t.do("point", "Léa", point="dark")
    assert "12 h of rest needed" in t.do("rest", "Léa", relief="rest", hours=5)
    assert t.read("Léa", "fp", "fm") == (10, 5)
    t.do("rest", "Léa", relief="rest", hours=12, comfort=1)
    assert t.read("Léa", "fp", "fm") == (0, -3)


@pytest.mark.parametrize(("grace", "expected"), [(False, [3, 8, 10]), (True, [1, 6, 10])])
def test_hunger_grows_each_day(table, grace, expected):
    t = table("endurance", privation_grace_day=grace)
    t.hero()
    for day, points in enumerate(expected, 1):
        t.do("next_day", day=day, nights=[{"sleeper": "Léa", "ate": False, "hours": 1}])
        assert t.read("Léa", "fp", "fm") == (points, points)
    t.set("Léa", fp=9, fm=6, force=60)
    t.do("rest", "Léa", relief="rest")
    assert t.read("Léa", "fp", "fm") == (5, 3)


def test_a_day_s_card_tells_only_where_each_gauge_ends(table):
    t = table("endurance")
    t.hero(fp=5, fm=5)
    said = t.do("next_day", day=1)
    assert [line for line in said.splitlines() if "→" in line] == ["Léa · PF: 5 → −1", "Léa · MF: 5 → −1"]


def test_meals_pauses_wounds_and_potions(table):
    t = table("endurance", "inventory")
    t.hero(fp=7, fm=4)
    for _ in range(3):
        t.do("rest", "Léa", relief="pause")
    assert t.read("Léa", "fp", "fm") == (4, 3)
    with pytest.raises(Refusal):
        t.do("rest", "Léa", relief="pause")
    t.do("time", minutes=60, relief="meal")
    for amount in (60, 60, 130):
        t.do("damage", targets=["Léa"], amount=amount)
    assert t.read("Léa", "fp", "fm") == (5, 7)
    t.do("item", "Léa", name="Élixir", potion="phoenix", restores_pv=80)
    with pytest.raises(Refusal):
        t.do("drink", "Léa", item="elixir")
    t.do("drink", "Léa", item="elixir", force=True)
    assert t.read("Léa", "fp", "fm", "pv", "items") == (0, 4, 80, [])
    t.do("item", "Léa", name="Rhum", potion="alcohol")
    t.do("drink", "Léa", item="Rhum")
    assert "Needs 50" in t.do("test", "Léa", stats=["esprit"], roll=[30])
    t.do("rest", "Léa", relief="sober", answers=[3])
    assert "Needs 40" in t.do("test", "Léa", stats=["esprit"], roll=[30])


def test_extreme_fatigue_widens_the_failures_and_concentration_halves_it(table):
    t = table("endurance")
    t.hero(fp=8, force=60)
    said = t.do("test", "Léa", stats=["force"], roll=[86])
    assert ("Needs 30" in said, "Critical failure" in said) == (True, True)
    t.do("fight")
    t.do("concentrate", "Léa", roll=[20])
    t.next()
    said = t.do("test", "Léa", stats=["force"], roll=[88])
    assert ("Needs 45" in said, said.endswith("Failure")) == (True, True)
    t.do("adjust", "Léa", gauge="extra_action", shift=1)
    t.teach("Léa", "Saut", purposes=["utility"])
    t.do("use", "Léa", technique="Saut")
    t.do("use", "Léa", technique="Saut")
    assert t.read("Léa", "fp") == 9


def test_each_potion_s_effect_on_fatigue(table):
    t = table("endurance", "inventory")
    t.hero()
    book = {
        "healing": (-1, 0), "healing_plus": (-2, 0), "healing_max": (-3, 0),
        "strong_healing": (-2, 0), "strong_healing_plus": (-3, 0), "strong_healing_max": (-4, 0),
        "mana": (0, 0), "mana_plus": (0, -1), "mana_max": (0, -2),
        "strong_mana": (0, -2), "strong_mana_plus": (0, -3), "strong_mana_max": (0, -4),
        "energising": (-5, 3),
    }  # fmt: skip
    for potion, (fp, fm) in book.items():
        t.set("Léa", fp=5, fm=5)
        t.gm.act("item", character="Léa", name="Fiole", potion=potion)
        t.gm.act("drink", character="Léa", item="Fiole")
        assert t.read("Léa", "fp", "fm") == (5 + fp, 5 + fm), potion


@pytest.mark.parametrize(
    ("score", "sanity", "expected"),
    [(59, 76, (0, -2)), (60, 75, (-1, -1)), (74, 51, (-1, -1)), (80, 50, (-2, 0)), (81, 25, (-3, 0)), (20, 10, (0, 4))],
)
def test_stats_and_sanity_adjust_fatigue(score, sanity, expected):
    sheet = Character(name="A", stats={"force": score, "esprit": score}, sanity_points=sanity)
    assert adjustments(Hero(sheet, Rules(options=["endurance", "sanity"]))) == expected


def test_total_exhaustion_stops_everything_until_the_gm_overrules(table):
    t = table("endurance")
    t.hero(fp=9, fm=9)
    assert "passes out" in t.do("adjust", "Léa", gauge="fm", shift=2)
    with pytest.raises(Refusal):
        t.do("use", "Léa", targets=["Léa"])
    assert "Needs 20" in t.do("use", "Léa", targets=["Léa"], force=True, roll=[60])


@pytest.mark.parametrize(("ultimate", "pv"), [("fatal", 0), ("zombie", 250)])
def test_the_gm_picks_the_ultimate(mutant, ultimate, pv):
    t = mutant
    t.do("mutate", "Léa", points=300, roll=[42, 1, 2, 95, 2, 2, 95, 3, 3], answers=[ultimate])
    assert t.read("Léa", "ultimate", "pv") == (ultimate, pv)


def test_only_the_gm_grants_xp_and_later_points(table):
    t = table()
    t.hero()
    for gauge in ("xp", "light"):
        with pytest.raises(Forbidden):
            t.do("adjust", "Léa", by=t.ana, gauge=gauge, shift=2)
        t.do("adjust", "Léa", gauge=gauge, shift=2)
    assert t.read("Léa", "xp", "light") == (2, 3)


def test_an_innate_gene_closes_with_the_first_night(mutant):
    t = mutant
    t.do("define", gene={"name": "I", "gene_sort": "innate"})
    t.do("next_day", day=1)
    assert t.refusal("gene", "Léa", gene="I") == "innate"


def test_mental_exhaustion_bars_magic_and_concentration(table):
    t = table("endurance")
    t.hero(fm=10)
    t.teach("Léa", "Lueur", purposes=["utility"], school="elemental")
    t.do("fight")
    assert (t.refusal("use", "Léa", technique="Lueur"), t.refusal("concentrate", "Léa")) == (
        "no_magic",
        "mind_exhausted",
    )


def test_the_gm_has_a_reason_and_an_override_for_a_missing_point(table):
    t = table()
    t.hero(dark=0)
    assert t.refusal("point", "Léa", point="dark") == "no_point"
    t.do("point", "Léa", point="dark", force=True)
    assert t.read("Léa", "dark", "karma") == (0, -10)
