from fractions import Fraction

import pytest

from tablee.errors import BadInput, Forbidden, Refusal
from tablee.games.scholar.rules import Rules
from tablee.games.scholar.rules.character.creation import Build, Plan, warnings
from tablee.games.scholar.rules.character.experience import monster_xp
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.equipment.belongings import Holding, Item, Worn
from tablee.games.scholar.rules.equipment.sales import sale_percent
from tests.games.scholar.kit import Scene, hero


def build(rules=None, **plan):
    return Build(Plan(**plan), Rules(**rules or {}), Inventions())


def skill(key, level, subject=""):
    return {"skill": key, "level": level, "subject": subject}


@pytest.mark.parametrize(
    ("rules", "plan", "left"),
    [
        ({}, {"archetype": "veteran", "shifts": {"intelligence": 1, "agilite": -1, "dexterite": -1, "force": -2}}, 29),
        (
            {},
            {"archetype": "young", "shifts": {"force": 2, "agilite": 1, "dexterite": 1, "savoir": -1, "pouvoir": -1}},
            14,
        ),
        ({"half_price": ["learning"]}, {"skills": [skill("histoire", 1), skill("societe", 1)]}, 19),
        ({}, {"living": 2}, 22),
        ({}, {"living": 4}, 18),
        ({}, {"gimmicks": [{"gimmick": "chanceux", "level": 2}, {"gimmick": "rapide"}]}, 16),
        ({"with_gimmicks": False}, {}, 22),
        ({"lambdas": "plain", "budget": 25}, {}, 35),
    ],
)
def test_what_is_left_of_the_pcp(rules, plan, left):
    assert (build(rules, **plan).left, list(build(rules, **plan).faults())) == (left, [])


@pytest.mark.parametrize(
    ("rules", "plan", "fault"),
    [
        ({}, {"skills": [skill("vigilance", 5)]}, "skill"),
        ({}, {"skills": [skill("guerison", 2)], "gimmicks": [{"gimmick": "magie", "choice": "Blanche"}]}, "spell"),
        ({}, {"skills": [skill("sciences", 1)]}, "choice"),
        ({}, {"gimmicks": [{"gimmick": "ultra_precision"}]}, "choice"),
        ({}, {"shifts": {"force": 4}}, "carac"),
        ({}, {"shifts": {"force": 3, "agilite": 3, "savoir": 1}}, "budget"),
        ({}, {"archetype": "average", "shifts": {"force": 1}}, "profile"),
        ({"profiles_only": True}, {}, "no_profile"),
        ({"era": "medieval"}, {"skills": [skill("voiture", 1)]}, "era"),
        ({"era": "space"}, {"gimmicks": [{"gimmick": "medium"}]}, "era"),
        ({}, {"gimmicks": [{"gimmick": "teigneux"}]}, "green"),
    ],
)
def test_an_illegal_build_is_refused_with_its_reason_unless_the_gm_insists(rules, plan, fault):
    with pytest.raises(Refusal) as refused:
        Scene(**rules).do("create", name="X", **plan)
    assert refused.value.key == f"scholar.fault.{fault}"
    assert "enters" in Scene(**rules).do("create", [1] * (fault == "green"), name="X", force=True, **plan)


@pytest.mark.parametrize(("lambdas", "secondary"), [("lifted", 3), ("plain", 2)])
def test_lambdas_lose_a_point_everywhere(lambdas, secondary):
    sheet = build({"lambdas": lambdas}).sheet
    assert (sheet.caracs.force, sheet.destiny, sheet.toughness, sheet.initiative) == (
        2,
        secondary,
        secondary,
        secondary,
    )


@pytest.mark.parametrize(
    ("living", "dice", "points"), [(3, [], 10), (4, [5], 15), (2, [], 6), (3, [6, 1], 10), (0, [], 0)]
)
def test_pe_dice(living, dice, points):
    scene = Scene()
    scene.do("create", dice, name="X", living=living, rolled=len(dice))
    assert scene["X"].cents == 100 * points


def test_a_troll_comes_with_its_scale_tongue_and_teigneux():
    scene = Scene(budget=30)
    scene.do("draft", name="Gr")
    scene.do(
        "create", [2, 3], name="Grok", race="Troll", language="troll", gimmicks=[{"gimmick": "teigneux", "level": 2}]
    )
    sheet = scene["Grok"]
    assert (
        sheet.caracs.force,
        sheet.size,
        sheet.level("langues:Troll"),
        sheet.level("teigneux"),
        sheet.pools.swarm,
        sheet.rank,
    ) == (6, 4, 3, 2, 5, 1)
    assert "draft-gm" not in scene.documents


def test_traps_are_warned_of():
    sheet = hero(caracs={"constitution": 1, "force": 1}, weapons=["arme_a_deux_mains"])
    assert [warning.key.rpartition(".")[2] for warning in warnings(sheet)] == ["frail", "cannot_swim", "too_heavy"]


def test_the_table_s_own_skills_weapons_races_and_gimmicks_play_like_the_book_s():
    scene = Scene()
    scene.do(
        "invent",
        own_skill={"name": "Fouet", "carac": "agilite", "family": "weapons"},
        own_race={"name": "Fée", "scale": 1, "caracs": {"agilite": 6}},
    )
    scene.do(
        "create",
        name="X",
        race="fee",
        skills=[skill("autre", 2, "Fouet")],
        gimmicks=[{"gimmick": "autre", "choice": "Vif"}],
    )
    scene.do(
        "invent", own_weapon={"name": "Dard", "damage": 2, "price": 3}, own_gimmick={"name": "Vif", "carac": "agilite"}
    )
    scene.do("buy", character=scene["X"].id, weapon="dard")
    assert (scene["X"].size, scene["X"].initiative, scene["X"].held.stats.damage, scene["X"].cents) == (1, 5, 2, 700)
    assert "Agility +6, Fouet +2, Vif +3" in scene.do(
        "test", [3, 3, 3], ["keep"], character=scene["X"].id, skill="autre:Fouet"
    )


def test_npcs_come_by_six_and_are_kept_unhurt():
    scene = Scene()
    scene.do("foes", name="Rat", copies=6, score=2, weapon="Épée")
    scene.set(scene["Rat 6"].id, wounds=[{"severity": "light"}])
    scene.do("shelve", character=scene["Rat 6"].id)
    scene.do("foes", name="rat", from_library=True, copies=2)
    assert (scene["Rat 8"].level("armes_tranchantes"), scene["Rat 8"].wounds, scene["Rat 8"].destiny) == (1, (), 0)


@pytest.mark.parametrize(
    ("wish", "cost"),
    [
        ({"skill": "vigilance"}, 3),
        ({"skill": "histoire"}, 1),
        ({"gimmick": "chanceux"}, 4),
        ({"gimmick": "rapide"}, 2),
        ({"carac": "force"}, 12),
    ],
)
def test_xp_buy_one_level_a_scenario(wish, cost):
    scene = Scene(hero(xp=40, skills={"vigilance": 2}, gifts={"chanceux": 1}), carac_xp=True)
    scene.do("improve", **wish)
    assert scene["a"].xp == 40 - cost
    with pytest.raises(Refusal):
        scene.do("improve", **wish)
    scene.do("scenario")
    scene.do("improve", **wish)


def test_an_award_follows_the_sample_scale():
    scene = Scene(hero(), hero("b"))
    scene.do("award", merits=[{"character": "a"}, {"character": "b", "xp": 1}], major=1, roleplay=True)
    assert [(scene[id].xp, scene[id].xp_total) for id in "ab"] == [(4, 4), (5, 5)]


def test_monster_xp_by_level_and_by_party():
    assert [monster_xp(power, 1) for power in (3, 2, 1)] == [2, Fraction(1, 2), Fraction(1, 3)]
    assert [monster_xp(3, 0, size) for size in (1, 2, 4, 5)] == [9, Fraction(9, 2), Fraction(9, 4), Fraction(9, 5)]


def test_a_spell_is_written_in_a_grimoire_for_three_xp():
    scene = Scene(hero(xp=3, skills={"aura": 1}, gear=[{"item": "grimoire"}]))
    scene.do("improve", inscribe="aura")
    assert (scene["a"].xp, scene["a"].gear[0].topics) == (0, ("aura",))


def test_an_interlude_pays_debts_first_and_swaps_levels():
    scene = Scene(hero(living=4, cents=-300, skills={"vigilance": 2, "histoire": 1}))
    assert "earns 7 PE, and has 4 PE" in scene.do("scenario", interval="season")
    scene.do("retrain", gain="vigilance", loss="histoire")
    assert (scene["a"].level("vigilance"), scene["a"].level("histoire")) == (3, 0)
    with pytest.raises(Refusal):
        scene.do("retrain", gain="survie", loss="vigilance")


def test_slots_of_niveau_de_vie():
    goods = ("moyenne_gamme", "haut_de_gamme", "luxe", "bas_de_gamme")
    assert [Holding(good=good).slots(3) for good in goods] == [1, 2, 3, Fraction(1, 2)]
    assert (
        Holding(good="moyenne_gamme", antigrav=True).living,
        Holding(good="manoir", owned=True, grounds=True, sharers=3).slots(3),
    ) == (4, 2)
    scene = Scene(hero(outfitting=True))
    scene.do("buy", good="luxe")
    with pytest.raises(Refusal):
        scene.do("buy", good="haut_de_gamme")


def test_quality_changes_quantity_bulk_and_price():
    assert (Item(item="sac", quality=1).quantity, Item(item="grimoire", quality=1).quantity) == (25, 5)
    assert (
        Worn(armour="gilet", quality=1).bulk,
        Worn(armour="gilet", quality=1).cents,
        Item(item="sac", quality=-1).cents,
    ) == (1, 600, 50)
    assert (
        hero(weapons=[{"weapon": "moyen_calibre", "interfaced": True}], gifts={"interface": 1}).held.stats.accuracy == 1
    )


def test_debt_stops_at_ten_pe_and_creation_allows_none():
    scene = Scene(hero())
    scene.do("buy", weapon="fusil_d_assaut")
    with pytest.raises(Refusal):
        scene.do("buy", weapon="epee")
    with pytest.raises(Refusal):
        Scene(hero(outfitting=True)).do("buy", item="sac")


def test_a_later_purchase_is_its_level_times_its_base_and_can_be_pooled():
    scene = Scene(hero(cents=10_000), hero("b", cents=5_000))
    scene.do("pay", character="b", payment="give", amount=50, target="a")
    scene.do("buy", good="moyenne_gamme")
    assert (scene["a"].cents, scene["b"].cents) == (0, 0)
    with pytest.raises(Forbidden):
        scene.do("pay", seat="seat-a", payment="receive", amount=1)


def test_a_sale_goes_by_the_opposed_margin():
    assert [sale_percent(margin) for margin in (-7, -6, -4, -3, -1, 0, 2, 3, 5, 6, 8, 9)] == [
        25,
        50,
        50,
        75,
        75,
        90,
        90,
        120,
        120,
        150,
        150,
        180,
    ]
    scene = Scene(hero(weapons=["gros_calibre"]))
    scene.do("sell", [5, 5, 3, 3], [4], shelf="weapons", index=0)
    assert (scene["a"].cents, scene["a"].weapons) == (600, ())


def test_spending_a_whole_fortune_lowers_the_niveau_de_vie():
    scene = Scene(hero(outfitting=True))
    scene.do("buy", good="fortune_3")
    scene.do("ready")
    scene.do("pay", payment="withdraw", amount=250)
    assert (scene["a"].cents, scene["a"].living) == (25_000, 2)
    with pytest.raises(BadInput):
        scene.do("pay", payment="withdraw", amount=1)


def test_a_ship_is_priced_by_the_gm_and_holds_what_fits():
    scene = Scene(hero(cents=2_000), era="space")
    with pytest.raises(Refusal):
        scene.do("buy", good="chasseur")
    scene.do("buy", good="chasseur", price=0)
    scene.do("fit", index=0, fitting="petite_arme")
    assert (scene["a"].cents, scene["a"].holdings[0].room_left) == (1_000, 0)
    with pytest.raises(Refusal):
        scene.do("fit", index=0, fitting="cellules")
