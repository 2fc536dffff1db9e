"""What is in each hand, and the defences that it allows."""

import re

import pytest

from tablee.errors import BadInput, Refusal
from tablee.games.scholar.rules.fights.defences import Cost, defences_of, usual_guard
from tests.games.scholar.kit import Scene, fight, foe, hero

SWORDSMAN = {"armes_tranchantes": 2, "armes_a_deux_mains": 4, "corps_a_corps": 1}
LARGE_SHIELD = [{"armour": "grand_bouclier"}]


def defence(scene, answer):
    """The total of A's defence on dice of 2 and 3, against a critical blow from Z that does no harm."""
    text = scene.do("attack", [6, 6, 1, 2, 3, 1, 1], [answer], character="z", target="a", modifier=-6)
    return int(re.search(r"(?:Parry|Dodge) at (\d+)", text)[1])


def test_two_weapons_lessen_the_malus_of_a_blow_but_not_of_a_shot():
    scene = fight(hero(weapons=["derringer", "epee", "couteau"]), foe())
    assert "holds: Sword, Knife" in scene.do("declare", actions=2, two_weapons=True)
    assert "Multiple actions −1" in scene.do("attack", [1, 2], target="z", weapon="couteau")
    assert "Multiple actions −2" in scene.do("attack", [1, 2], target="z", weapon="derringer", distance=9)


def test_two_swords_of_one_name_make_a_pair_and_a_great_sword_does_not():
    assert "Sword, Sword 2" in Scene(hero(weapons=["epee", "epee"])).do("declare", two_weapons=True)
    with pytest.raises(Refusal):
        Scene(hero(weapons=["arme_a_deux_mains", "couteau"])).do("declare", two_weapons=True)


def test_the_second_weapon_is_the_one_chosen_and_stays_when_it_strikes():
    scene = Scene(hero(weapons=["epee", "baton", "couteau"]), foe())
    scene.do("declare", second_weapon="couteau")
    scene.do("attack", [1, 2], target="z", weapon="couteau")
    assert (scene["a"].stance.held, scene["a"].stance.off_hand) == ("couteau", "epee")


def test_a_parry_has_the_second_weapon_s_relief_or_the_shield_never_both():
    sheet = hero(skills=SWORDSMAN, weapons=["epee", "couteau"], armours=LARGE_SHIELD)
    paired, shielded = fight(sheet, foe()), fight(sheet, foe())
    paired.do("declare", defences=1, two_weapons=True)
    shielded.do("declare", defences=1, two_weapons=True)
    shielded.do("declare", shield=True)
    assert (defence(paired, "parry"), defence(shielded, "parry")) == (5 + 3 + 2 - 1, 5 + 3 + 2 + 5 - 2)


@pytest.mark.parametrize(
    ("weapons", "armours", "added"),
    [
        (["derringer", "arme_a_deux_mains"], LARGE_SHIELD, 1 + 5),
        (["arme_a_deux_mains"], LARGE_SHIELD, 1 + 5),
        (["arme_a_deux_mains"], [], 4),
        (["derringer", "epee"], [], 1),
        (["fusil"], LARGE_SHIELD, 1),
        (["arc_court"], LARGE_SHIELD, 1),
        (["epee"], [{"armour": "bouclier", "quality": 1}], 2 + 4),
        (["epee"], [{"armour": "bouclier", "quality": -1}], 2 + 2),
    ],
)
def test_one_parries_with_what_is_in_hand(weapons, armours, added):
    assert defence(Scene(hero(skills=SWORDSMAN, weapons=weapons, armours=armours), foe()), "parry") == 5 + 3 + added


def test_a_weapon_too_heavy_for_its_bearer_hinders_a_parry_too():
    weak = hero(skills=SWORDSMAN, weapons=["arme_a_deux_mains"], caracs={"force": 2})
    assert defence(Scene(weak, foe()), "parry") == 5 + 3 + 4 - 2


def test_a_great_sword_takes_putting_the_shield_away():
    scene = Scene(hero(skills=SWORDSMAN, weapons=["arme_a_deux_mains"], armours=LARGE_SHIELD), foe())
    with pytest.raises(Refusal, match="trop grande"):
        scene.do("attack", target="z")
    scene.do("declare", shield=False)
    assert defence(scene, "parry") == 5 + 3 + 4
    with pytest.raises(BadInput):
        scene.do("declare", character="z", shield=True)


@pytest.mark.parametrize(
    ("speciality", "answer", "added"), [("épée", "parry", 1), ("duel", "parry", -1), ("duel", "parry+speciality", 1)]
)
def test_a_speciality_reaches_a_parry(speciality, answer, added):
    sheet = hero(weapons=["epee"]).edited(skills=[{"skill": "armes_tranchantes", "level": 2, "speciality": speciality}])
    assert defence(Scene(sheet, foe()), answer) == 5 + 3 + 2 + added


def test_a_speciality_reaches_a_dodge_a_break_and_a_repair():
    skills = [{"skill": skill, "level": 2, "speciality": "bars"} for skill in ("acrobaties", "armes_de_poing")]
    sheet = hero(weapons=["derringer"], magazines=[{"weapon": "derringer", "jam": 5}]).edited(skills=skills)
    assert [defence(Scene(sheet, foe()), key) for key in ("dodge", "dodge+speciality")] == [9, 11]
    scene = Scene(sheet, foe(vitality="unconscious"))
    assert "Gets 5 m away" in scene.do("disengage", [3, 3, 2], foes=["z"], using=["speciality"])
    scene.do("repair", [3, 3], using=["speciality"])
    assert scene["a"].magazines[0].jam == 2


def test_a_speciality_that_names_the_weapon_needs_no_tick():
    skills = [{"skill": "armes_de_poing", "speciality": "DERRINGER"}]
    scene = Scene(hero(weapons=["derringer", "gros_calibre"]).edited(skills=skills), foe())
    assert "DERRINGER) +1" in scene.do("attack", [1, 2], target="z")
    assert "DERRINGER) −1" in scene.do("attack", [1, 2], target="z", weapon="gros_calibre")


@pytest.mark.parametrize("declared", [{"defences": 1}, {"actions": 2}, {"actions": 2, "defences": 2}])
@pytest.mark.parametrize("passed", [False, True])
def test_whatever_one_declared_a_tour_not_begun_can_go_on_a_full_defence(declared, passed):
    scene = fight(hero(), foe())
    scene.do("declare", **declared)
    if passed:
        scene.next()
    assert defence(scene, "dodge_fully") == 5 + 3
    with pytest.raises(Refusal, match="Le tour"):
        scene.do("attack", target="z")
    scene.do("attack", [4, 4, 1, 1], character="z", target="a", force=True)
    assert scene.played.asked == ()


def test_left_to_itself_a_defender_keeps_a_turn_to_come_and_gives_up_one_that_is_past():
    scene = fight(hero(stance={"usual": (1, 1)}), foe())
    costs = [usual_guard(defences_of(scene["a"], scene["fight"], melee=False)).cost]
    scene.next()
    costs.append(usual_guard(defences_of(scene["a"], scene["fight"], melee=False)).cost)
    assert costs == [Cost.RESERVED, Cost.THE_TOUR]
