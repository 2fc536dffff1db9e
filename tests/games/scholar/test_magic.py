from fractions import Fraction

import pytest

from tablee.errors import Refusal
from tests.games.scholar.kit import Scene, foe, hero


def mage(spell, level=2, *others, rules=None, **fields):
    return Scene(
        hero(**{"willpower": 3, "skills": {spell: level}, "gifts": {"psycher": 6}} | fields), *others, **rules or {}
    )


def cast(scene, dice=(), answers=("keep",), **fields):
    return scene.do("cast", dice, answers if dice else (), spell=scene["a"].skills[0].skill, **fields)


@pytest.mark.parametrize(("total", "left"), [(9, "grave"), (10, "serious"), (13, "light"), (16, "superficial")])
def test_guerison_on_a_grave_wound(total, left):
    scene = mage("guerison", 2, hero("b", wounds=["grave"], caracs={"constitution": 5}))
    cast(scene, [4, 4], target="b", severity="grave", modifier=total - 9)
    assert (scene.wounds("b"), scene["a"].willpower) == ([left], 2)


def test_the_switches_double_guerison_and_let_a_five_pass():
    scene = mage("guerison", 2, hero("b", wounds=["serious"]), rules={"guerison_factor": 2, "spell_success": "5"})
    assert scene.odds("cast", spell="guerison", target="b", severity="serious")["success"] == Fraction(32, 36)
    assert "Complexity −4" in cast(scene, [2, 2], target="b", severity="serious")
    assert scene.wounds("b") == ["light"]


def test_a_projectile_takes_only_the_shooting_maluses():
    text = cast(
        mage("projectile", 2, foe()), [3, 3, 5, 5], target="z", distance=15, cover="half", circumstances=["still"]
    )
    assert "Damage: 11, chest (Location 5, Damage +5, Power +3, Bolt +2, Half cover −2, Range (15 m) −2)" in text


def test_a_mind_blast_adds_its_margin_and_hides_the_foe_s_will():
    scene = mage("attaque_mentale", 6, foe(armours=[{"armour": "gilet"}]))
    cast(scene, [4, 4, 4, 4], target="z")
    assert scene.wounds("z") == ["light"]
    assert [note.audience for note in scene.played.notes if "complexity" in str(note.parts)] == [("gm",)]


def test_endurance_2_turns_13_into_a_superficial_wound():
    scene = mage("endurance_surhumaine")
    cast(scene)
    assert "13 − 2 = 11" in scene.do("hazard", [4, 5], characters=["a"], peril="other")
    assert scene.wounds("a") == ["superficial"]


@pytest.mark.parametrize(
    ("spell", "dice", "skill"),
    [
        ("connaissance_universelle", [], "histoire"),
        ("intelligence_supra", [2], "mecanique"),
        ("perception_extraordinaire", [], "vigilance"),
        ("aura", [], "baratin"),
        ("force_surhumaine", [], "athletisme"),
        ("agilite_surnaturelle", [], "furtivite"),
    ],
)
def test_a_bonus_die_lasts_the_scene(spell, dice, skill):
    scene = mage(spell, 3, willpower=1)
    cast(scene, dice, ())
    assert "Success: 15" in scene.do("test", [3, 3, 6], skill=skill)
    scene.do("end_scene")
    assert "Failure: 9" in scene.do("test", [3, 3], skill=skill)


def test_pheromones_add_their_level_to_one_skill():
    scene = mage("pheromones", willpower=1)
    cast(scene, [1], (), choice="allure")
    assert ["allure +2" in scene.do("test", [3, 3], skill=skill) for skill in ("credit", "baratin")] == [True, False]


@pytest.mark.parametrize(
    ("form", "figures"), [("wolf", (5, 2, 2, 2)), ("bear", (2, 5, 5, 4)), ("bear_force", (3, 3, 5, 3))]
)
def test_a_form_changes_the_sheet(form, figures):
    scene = mage("change_forme", 5)
    cast(scene, choice=form)
    sheet = scene["a"]
    assert (sheet.carac("agilite"), sheet.toughness, sheet.carac("force"), sheet.size) == figures
    assert (sheet.held.key == "griffes") == (form != "bear_force")


def test_a_smaller_body_may_faint_under_the_same_wounds():
    scene = mage("change_forme", 5, wounds=["serious", "light"], willpower=1)
    cast(scene, choice="wolf")
    assert scene["a"].vitality == "unconscious"


def test_change_visage_costs_a_level_a_change_and_one_for_a_likeness():
    cast(mage("change_visage"), disguise={"sex": True, "beauty": 1})
    with pytest.raises(Refusal, match="3"):
        cast(mage("change_visage"), disguise={"sex": True, "beauty": 1, "someone": True})


def test_regeneration_takes_its_time():
    scene = mage("regeneration", 4, wounds=["serious"])
    cast(scene, severity="serious")
    scene.do("time", span="minute", count=9)
    assert scene.wounds("a") == ["serious"]
    scene.do("time", span="minute")
    assert scene.wounds("a") == ["light"]


@pytest.mark.parametrize(
    ("spell", "dice", "fields", "said"),
    [
        ("sens_special", [], {"choice": "heat_sight"}, "out to 10 m"),
        ("sens_special", [], {"choice": "deep_sight"}, "25 cm"),
        ("sens_special", [], {"choice": "wave_sense"}, "250 m"),
        ("sens_de_la_magie", [], {}, "within 50 m"),
        ("telepathie", [4, 4], {}, "carries 100 m"),
        ("telekinesie", [1, 5, 5], {"load": 2}, "up to 8 kg, and moves the object 1 m"),
        ("telekinesie", [1, 3, 3], {"load": 2}, "only 0.5 kg"),
        ("empathie", [4, 4], {"target": "z"}, "whether the target lies."),
        ("empathie", [5, 6], {"target": "z"}, "its mood"),
        ("domination_animale", [3, 3], {}, "flees"),
        ("domination_animale", [4, 5, 4], {"target": "z"}, "for 4 hours"),
        ("domination_animale", [5, 6], {"target": "z"}, "for good"),
    ],
)
def test_a_spell_says_what_it_reaches(spell, dice, fields, said):
    assert said in cast(mage(spell, 2, foe()), dice, **fields)


def test_a_summoned_creature_joins_the_fight_and_stays_while_paid_for():
    scene = mage("invocation")
    scene.do("fight", [5, 5])
    cast(scene, [4, 4, 1, 2], power=2, creature="Imp")
    assert (scene["Imp"].owner, len(scene["fight"].fighters)) == ("seat-a", 2)
    for answer in ("keep", "drop"):
        scene.next()
        scene.next(answers=[answer])
    assert (scene["a"].willpower, [each for each in scene.documents if each.startswith("new")]) == (1, [])


def test_a_botched_summoning_turns_on_its_caster_for_some_tours():
    scene = mage("invocation")
    assert "attacks A" in cast(scene, [1, 2, 2], creature="Imp")
    scene.do("time", span="tour", count=2)
    assert [each for each in scene.documents if each.startswith("new")] == []


def test_a_slow_spell_holds_its_caster_in_a_fight():
    scene = mage("intelligence_supra")
    scene.do("fight", [5, 5])
    cast(scene, [2], ())
    scene.next()
    with pytest.raises(Refusal):
        scene.do("move")
    scene.next()
    assert scene["a"].under("intelligence_supra") == 2


@pytest.mark.parametrize(
    ("will_first", "left"), [((False, False), (3, 0)), ((True, False), (2, 1)), ((True, True), (1, 2))]
)
def test_two_points_come_from_any_mix_of_both_pools(will_first, left):
    scene = mage("aura", pools={"magic": 2})
    for first in will_first:
        cast(scene, will_first=first)
    assert (scene["a"].willpower, scene["a"].pools.magic) == left


def test_implants_run_on_energy_alone_and_nothing_is_free():
    with pytest.raises(Refusal):
        cast(mage("aura", gifts={"implants": 2}, willpower=0, pools={"magic": 2}))


@pytest.mark.parametrize(("level", "points"), [(1, 1), (3, 3), (4, 4)])
def test_half_the_die_each_morning(level, points):
    scene = Scene(hero(gifts={"points_de_magie:magic": level}, steady_magic=True))
    scene.do("time", span="night")
    assert scene["a"].pools.magic == points


def test_a_parasite_2_adds_four_to_the_morning_s_d6_which_never_lowers_the_pool():
    scene = Scene(hero(gifts={"points_de_magie:magic": 3, "parasite": 2}), foe(), foe("y"))
    scene.do("time", [5], span="night")
    scene.do("time", [2], span="night")
    scene.do("drain", answers=["yes"], seat="seat-a", target="z", points=4)
    assert (scene["a"].pools.magic, scene["a"].pools.stolen, scene["z"].vitality) == (5, 4, "dead")
    with pytest.raises(Refusal):
        scene.do("drain", target="y")


def test_a_grimoire_helps_always_and_a_scroll_once():
    scene = mage("telepathie", gear=[{"item": item, "topics": ["telepathie"]} for item in ("grimoire", "parchemin")])
    assert "Spellbook +1, Scroll +2" in cast(scene, [3, 3], scroll=True)
    assert [item.item for item in scene["a"].gear] == ["grimoire"]


def test_a_scroll_lends_an_unlearnt_spell_of_an_open_domain():
    scene = mage("telepathie", gear=[{"item": "parchemin", "topics": ["perception_extraordinaire"]}])
    assert [each.skill for each in scene["a"].castable] == ["telepathie", "perception_extraordinaire"]
    with pytest.raises(Refusal):
        scene.do("cast", spell="perception_extraordinaire")
    scene.do("cast", spell="perception_extraordinaire", scroll=True)
    assert (scene["a"].under("perception_extraordinaire"), scene["a"].gear) == (2, ())


def test_rapidite_is_paid_for_each_tour():
    scene = mage("rapidite_surhumaine", 3)
    scene.do("fight", [5, 5])
    scene.do("declare", actions=3)
    cast(scene)
    scene.next(answers=["keep"])
    assert (
        scene["a"].willpower,
        "Multiple actions −1" in scene.do("test", [4, 4], ["keep"], skill="vigilance", as_action=True),
    ) == (1, True)
