"""Distances, aiming, knock-outs, and states that end with their cause."""

from fractions import Fraction

import pytest

from tablee.errors import Refusal
from tests.games.scholar.kit import Scene, fight, foe, hero


def across(metres, *more, **fields):
    scene = Scene(hero(weapons=["epee"], **fields), foe(weapons=["moyen_calibre"]), *more)
    scene.do("fight", [5, 6, 3, 4, 1, 2][: 4 + 2 * len(more)], distance=metres, cover="most")
    return scene


def test_a_blow_reaches_as_far_as_a_walk_and_no_further():
    across(4).do("attack", [1, 2], target="z")
    for metres in (5, 40):
        with pytest.raises(Refusal, match=f"Z est à {metres} m"):
            across(metres).do("attack", target="z")


def test_a_blow_leaves_both_in_contact_and_out_of_cover():
    scene = across(40)
    assert "cover" not in scene.do("attack", [1, 2], target="z", distance=1)
    assert "Range (1 m) +5" in scene.do("attack", [1, 2, 1, 1], character="z", target="a")


def test_running_at_one_foe_brings_his_whole_group_nearer():
    scene = across(12, foe("y", weapons=["moyen_calibre"]))
    assert "A is 4 m from Z" in scene.do("move", [2, 3], pace="maximum", target="z")
    assert "Range (4 m) +2" in scene.do("attack", [1, 2], character="y", target="a")
    assert "Z is 7 m from A" in scene.do("move", character="z", pace="normal", target="a", away=True)


def test_one_moves_once_a_tour_and_a_blow_s_walk_is_that_move():
    scene = across(7)
    scene.do("move", pace="normal", target="z")
    for action, fields in (("move", {"pace": "normal"}), ("attack", {"target": "z"})):
        with pytest.raises(Refusal):
            scene.do(action, **fields)
    scene = across(4)
    scene.do("attack", [1, 2], target="z")
    with pytest.raises(Refusal, match="déjà avancé"):
        scene.do("move", pace="normal")


def test_a_charge_adds_a_speed_die_and_may_fall_short():
    charge = {"target": "z", "circumstances": ["charge"]}
    assert "Charge +1" in across(8).do("attack", [4, 1, 2], **charge)
    assert "A is 2 m from Z" in across(8).do("attack", [3], **charge)
    assert across(8).odds("attack", **charge)["short"] == Fraction(1, 2)
    with pytest.raises(Refusal):
        across(11).do("attack", **charge)


def test_breaking_off_opens_the_distance_and_a_fight_s_distances_end_with_it():
    scene = across(1)
    scene.do("disengage", [5, 5, 1, 2, 4], foes=["z"])
    assert scene["z"].stance.bearing("a").distance == 8
    scene.do("end_fight")
    assert (scene["a"].stance.bearings, scene["z"].stance.bearings) == ((), ())


def test_a_parting_blow_is_struck_with_a_weapon_that_can_be_wielded():
    scene = fight(hero(), foe(weapons=["arme_a_deux_mains", "couteau"], armours=[{"armour": "bouclier"}]))
    assert "Knife" in scene.do("disengage", [5, 5, 1, 2, 4], foes=["z"])


def aiming():
    scene = fight(hero(weapons=["carabine", "derringer"], stance={"usual": (2, 0)}), foe())
    scene.do("aim", target="z")
    return scene


def next_tour(scene):
    tour = scene["fight"].tour
    while scene["fight"].tour == tour:
        scene.next()


def aim_bonus(scene, **fields):
    text = scene.do("attack", [1, 2], target="z", modifier=-9, **fields)
    return next((bonus for bonus in (2, 4) if f"Aim +{bonus}" in text), 0)


@pytest.mark.parametrize(("tours", "bonus"), [(0, 2), (1, 2), (2, 0)])
def test_an_aim_serves_until_the_end_of_the_next_tour(tours, bonus):
    scene = aiming()
    for _ in range(tours):
        next_tour(scene)
    assert aim_bonus(scene) == bonus


def test_tours_of_aiming_in_a_row_add_up():
    scene = aiming()
    with pytest.raises(Refusal):
        scene.do("aim", target="z")
    next_tour(scene)
    scene.do("aim", target="z")
    assert aim_bonus(scene) == 4


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("move", {"dice": [3], "pace": "fast"}),
        ("test", {"dice": [3, 3], "skill": "vigilance", "as_action": True}),
        ("declare", {"weapon": "derringer"}),
        ("attack", {"dice": [4, 4, 6, 6, 5], "answers": ["dodge_instead"], "character": "z", "target": "a"}),
        ("end_fight", {}),
    ],
)
def test_anything_else_spoils_an_aim(action, fields):
    scene = aiming()
    scene.do(action, **fields)
    assert aim_bonus(scene, weapon="carabine", force=True) == 0


def test_an_aim_is_with_one_weapon_and_never_with_a_sword():
    assert aim_bonus(aiming(), weapon="derringer") == 0
    with pytest.raises(Refusal):
        Scene(hero(weapons=["epee"]), foe()).do("aim", target="z")


@pytest.mark.parametrize(("span", "bonus"), [("tour", 4), ("minute", 2), ("week", 2)])
def test_outside_a_fight_each_aim_waits_for_the_gm_to_pass_a_tour(span, bonus):
    scene = Scene(foe("a", weapons=["epee", "carabine"]), foe())
    scene.do("aim", target="z")
    with pytest.raises(Refusal, match="le MJ"):
        scene.do("aim", target="z")
    scene.do("time", span=span)
    scene.do("aim", target="z")
    assert aim_bonus(scene) == bonus


KNOCK = {"target": "z", "circumstances": ["knock_out"]}


def test_a_knock_out_needs_a_victim_who_is_surprised():
    scene = fight(foe(), hero(weapons=["epee"]))
    scene.do("attack", [1, 2], character="z", target="a")
    with pytest.raises(Refusal, match="Assommer"):
        scene.do("attack", **KNOCK)


def test_surprise_lasts_until_the_victim_acts_or_the_first_tour_ends():
    def ambush():
        scene = Scene(hero(), foe())
        scene.do("fight", [5, 5, 2, 2], surprised=["z"])
        return scene

    assert "Still standing" in ambush().do("attack", [1, 1], **KNOCK)
    acted, late = ambush(), ambush()
    acted.do("attack", [1, 2], character="z", target="a")
    next_tour(late)
    for scene in (acted, late):
        with pytest.raises(Refusal, match="Assommer"):
            scene.do("attack", **KNOCK)


@pytest.mark.parametrize("fields", [{"heavy": 20}, {"feint": 1}, {"weapon": "derringer"}])
def test_a_knock_out_has_no_roll_to_trade_and_is_not_a_shot(fields):
    with pytest.raises(Refusal, match="corps à corps"):
        Scene(hero(weapons=["couteau", "derringer"]), foe()).do("attack", **KNOCK, **fields)


@pytest.mark.parametrize(("armour", "wounds"), [("gilet", [("light", "head")]), ("casque", [])])
def test_a_knock_out_lands_on_the_head(armour, wounds):
    scene = Scene(hero(), foe(armours=[{"armour": armour}]))
    scene.do("attack", [5, 4], **KNOCK)
    assert [(wound.severity, wound.location) for wound in scene["z"].wounds] == wounds


@pytest.mark.parametrize(
    ("weapon", "more"),
    [({"weapon": "gros_calibre", "tech": "fusion"}, []), ({"weapon": "epee", "enchantments": ["fire"]}, [6])],
)
def test_destin_also_saves_from_the_fire_of_the_same_blow(weapon, more):
    scene = Scene(hero(destiny=2), foe(weapons=[weapon]))
    scene.do("attack", [4, 3, 6, 6, 2, *more], ["none"], character="z", target="a")
    scene.do("time", span="minute")
    assert (scene["a"].destiny, scene.effects("a")) == (1, ["senseless"])


def test_a_fusion_graze_does_not_lessen_a_fire():
    scene = Scene(
        hero(weapons=[{"weapon": "derringer", "tech": "fusion"}]), foe(effects=[{"source": "burning", "intensity": 10}])
    )
    scene.do("attack", [4, 3, 1, 1], ["none"], target="z")
    assert scene["z"].under("burning") == 10


@pytest.mark.parametrize(("location", "part"), [(6, "head"), (5, "trunk")])
def test_arme_de_la_mort_withers_where_it_lands_even_without_a_wound(location, part):
    scene = Scene(hero(weapons=[{"weapon": "couteau", "enchantments": ["death"]}]), foe(caracs={"constitution": 6}))
    scene.do("attack", [4, 3, location, 1, 3], ["none"], target="z")
    assert (scene.wounds("z"), scene.effects("z")) == ([], [f"necrosis_{part}"])


def test_armour_that_is_equal_on_arms_and_legs_counts_on_a_limb():
    scene = Scene(hero(weapons=["moyen_calibre"]), foe(armours=[{"armour": "blindage"}]))
    assert "14 − 7 = 7" in scene.do("attack", [4, 3, 3, 5], ["none"], target="z")


def test_grenades_go_one_at_a_time_and_the_next_stays_in_hand():
    scene = Scene(hero(weapons=["couteau", "grenade", "grenade"]), foe())
    scene.do("attack", [1, 2], target="z", weapon="grenade")
    scene.do("attack", [1, 2], target="z")
    assert [each.weapon for each in scene["a"].weapons] == ["couteau"]


def test_a_volley_fires_bursts_as_far_as_each_weapon_and_its_rounds_allow():
    low = foe("x", weapons=["fusil_d_assaut"], magazines=[{"weapon": "fusil_d_assaut", "spent": 25}])
    scene = Scene(hero(), foe(weapons=["fusil_d_assaut"]), foe("y", weapons=["derringer"]), low)
    scene.do("volley", [1, 2] * 3, orders=[{"shooter": id} for id in "zyx"], target="a", burst=10)
    assert [scene[id].rounds(scene[id].held) for id in "zyx"] == [24, 1, 1]


def test_in_a_volley_those_too_far_for_a_blow_run_closer():
    scene = across(12, foe("y", weapons=["griffes"]))
    text = scene.do("volley", [1, 2, 5], orders=[{"shooter": "z"}, {"shooter": "y"}], target="a")
    assert ("Y is 4 m from A" in text, scene["y"].stance.acted) == (True, 1)


def beaten():
    scene = fight(hero(), foe(power=3), monster_xp=True)
    scene.set("z", vitality="unconscious")
    return scene


def test_a_body_that_joins_the_next_fight_pays_no_more_xp():
    scene = beaten()
    scene.do("end_fight")
    scene.do("fight", [5, 5, 2, 2])
    scene.do("end_fight")
    assert scene["a"].xp == 3


@pytest.mark.parametrize("wakes", [False, True])
def test_a_foe_taken_out_and_put_back_pays_once(wakes):
    scene = beaten()
    scene.do("leave", character="z")
    scene.set("z", vitality="conscious" if wakes else "dead")
    scene.do("fight", [2, 2], characters=["z"])
    scene.set("z", vitality="dead")
    scene.do("end_fight")
    assert scene["a"].xp == 3


def test_a_foe_who_gets_up_to_fight_again_is_a_new_victory():
    scene = beaten()
    scene.do("end_fight")
    scene.do("fight", [5, 5, 2, 2])
    scene.set("z", vitality="conscious")
    scene.next()
    scene.set("z", vitality="dead")
    scene.do("end_fight")
    assert scene["a"].xp == 6
