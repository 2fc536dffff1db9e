"""A chase's pace within the tour, who follows whom, and each ride's own figures."""

import pytest

from tablee.errors import BadInput, Refusal
from tablee.games.scholar.rules.character.foes import Figures
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.travel.vehicles import RIDES, Vehicle
from tests.games.scholar.kit import Scene, foe, hero
from tests.games.scholar.test_chases import chase, new_tour

GUNMAN = {"weapons": ["carabine"]}


def riding(rider, gap=20, **ride):
    """A flees on that ride from Z, who is on foot."""
    scene = Scene(rider, foe(weapons=["gros_calibre"]))
    scene.do("chase", [6, 5, 1, 2], entrants=[{"character": "a", "fleeing": True, **ride}, {"character": "z"}], gap=gap)
    return scene


def ride_of(scene, id="a"):
    return scene[scene["fight"].carrier(id).vehicle]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("aim", {"target": "z"}),
        ("move", {"pace": "normal"}),
        ("attack", {"target": "z"}),
        ("test", {"skill": "vigilance", "as_action": True}),
    ],
)
def test_flat_out_one_does_nothing_else(action, fields):
    scene = chase(driver=GUNMAN)
    scene.do("drive", [5, 5, 1, 1], pace="maximum")
    with pytest.raises(Refusal):
        scene.do(action, **fields)


def test_flat_out_one_does_not_even_use_a_reserved_dodge():
    scene = chase(driver={"stance": {"usual": (1, 1)}})
    scene.do("drive", [5, 5, 1, 1], pace="maximum")
    scene.do("attack", [4, 4, 1, 1], character="z", target="a", distance=1)
    assert scene.played.asked == ()


@pytest.mark.parametrize(
    ("action", "fields", "total"),
    [
        ("attack", {"target": "z", "distance": 30}, 3 + 3 + 1 - 2),
        ("test", {"skill": "vigilance", "as_action": True}, 4),
    ],
)
def test_a_fast_pace_costs_two_on_the_tour_s_action_once(action, fields, total):
    scene = chase(driver=GUNMAN)
    scene.do("drive", [5, 5, 1], pace="fast")
    assert f": {total}" in scene.do(action, [1, 2], **fields)


def test_a_shot_at_full_skill_rules_out_a_fast_pace_unless_both_were_declared():
    scene = chase(driver=GUNMAN)
    scene.do("attack", [1, 2], target="z")
    with pytest.raises(Refusal, match="Le déplacement"):
        scene.do("drive", pace="fast")
    scene.do("drive", [5, 5])
    scene = chase(driver=GUNMAN)
    scene.do("declare", actions=2)
    assert "Multiple actions −2" in scene.do("attack", [1, 2], target="z")
    assert "Multiple actions" not in scene.do("drive", [5, 5, 1], pace="fast")


def test_last_tour_s_pace_does_not_bind_a_driver():
    scene = chase(driver=GUNMAN)
    scene.do("drive", [5, 5, 1, 1], pace="maximum")
    new_tour(scene)
    assert "Attack: 7" in scene.do("attack", [1, 2], target="z", distance=30)


def test_a_sword_does_not_reach_across_a_chase():
    with pytest.raises(Refusal, match="25 m"):
        chase(gap=25, driver={"weapons": ["epee"]}).do("attack", target="z")


def test_a_minor_incident_lowers_the_pace_for_that_tour_only():
    scene = chase(car={}, start={"pace": "fast"}, acceleration_rules=True)
    assert "(9): 15 m" in scene.do("drive", [3, 3], pace="fast")
    new_tour(scene)
    assert "17 m" in scene.do("drive", [5, 5, 1, 1], pace="maximum")


def test_after_a_spin_one_has_to_speed_up_again():
    scene = chase(car={}, start={"pace": "fast"}, acceleration_rules=True)
    scene.do("drive", [1, 2], pace="fast")
    new_tour(scene)
    with pytest.raises(Refusal):
        scene.do("drive", pace="fast")


def test_a_wreck_stands_still_and_rams_nothing():
    scene = chase(car={"speed": 20}, gap=0, driver=GUNMAN)
    scene.do("ram", [3, 1, 6, 1], ["none", "none"], target="z", impact="side")
    assert scene["fight"].carrier("z").speed == 0
    new_tour(scene)
    assert "Target at" not in scene.do("attack", [1, 2], target="z", modifier=-9)
    with pytest.raises(Refusal, match="à l’arrêt"):
        scene.do("ram", character="z", target="a")


def test_whoever_makes_no_move_in_a_tour_has_stopped():
    scene = chase(car={"speed": 20})
    scene.do("drive", [5, 5])
    new_tour(scene)
    assert [runner.speed for runner in scene["fight"].runners] == [20, 0]


def two_quarries():
    scene = Scene(hero(), foe("y"), foe())
    entrants = [
        {"character": "a", "sample": "sportive"},
        {"character": "y", "fleeing": True},
        {"character": "z", "fleeing": True, "sample": "citadine"},
    ]
    scene.do("chase", [6, 5, 3, 4, 1, 2], entrants=entrants, gap=10)
    scene.do("drive", [5, 5], character="z")
    return scene


def test_a_pursuer_stops_level_with_a_quarry_and_says_how_far_it_went():
    scene = two_quarries()
    assert "): 10 m" in scene.do("drive", [5, 5])
    assert scene["fight"].carrier("a").position == 10


def test_a_pursuer_drives_past_a_body_or_a_quarry_that_it_chooses_to_overtake():
    dead, passed = two_quarries(), two_quarries()
    dead.set("y", vitality="dead")
    dead.do("drive", [5, 5])
    assert "Y is overtaken by 10 m" in passed.do("drive", [5, 5], overtake=True)
    assert [scene["fight"].carrier("a").position for scene in (dead, passed)] == [20, 20]


def test_a_pursuer_placed_ahead_is_not_pulled_back():
    scene = two_quarries()
    scene.do("arrange", places=[{"character": "a", "position": 30}])
    scene.do("drive", [5, 5])
    assert scene["fight"].carrier("a").position == 50


def test_a_quick_npc_s_training_drives_too():
    driver = Figures(training=4).sheet("A", Inventions()).edited(id="a")
    assert "Car +4" in riding(driver, sample="voiture").do("drive", [3, 3])


STABLE = [{"item": "poney", "quality": 2}, {"item": "cheval", "quality": -1}, {"item": "cheval", "quality": 1}]


@pytest.mark.parametrize(("belonging", "said"), [("", "Handling −1"), ("cheval#2", "Handling +1")])
def test_the_quality_is_that_of_the_mount_ridden(belonging, said):
    assert said in riding(hero(gear=STABLE), sample="cheval", belonging=belonging).do("drive", [5, 5])


def test_a_mount_that_is_not_on_the_sheet_is_refused_before_any_die():
    with pytest.raises(BadInput):
        Scene(hero(gear=STABLE), foe()).do(
            "chase",
            entrants=[
                {"character": "a", "fleeing": True, "sample": "cheval", "belonging": "poney"},
                {"character": "z"},
            ],
        )


def test_each_of_two_cars_keeps_its_own_dents_through_a_change_of_name():
    scene = riding(hero(holdings=[{"good": "luxe"}] * 2), sample="sportive", vehicle_name="Car")
    scene.set(ride_of(scene).id, name="Old Faithful", dents=[{"severity": "light", "zone": "speed"}])
    scene.set("a", name="Renamed")
    dents = []
    for belonging in ("luxe#2", "luxe"):
        mine = {"character": "a", "fleeing": True, "sample": "sportive", "belonging": belonging, "vehicle_name": "Car"}
        scene.do("chase", entrants=[mine, {"character": "z"}])
        dents.append(len(ride_of(scene).dents))
    assert dents == [0, 1]


def test_one_vehicle_has_one_driver():
    scene = Scene(hero(), foe(), Vehicle(id="car", name="Car"))
    with pytest.raises(BadInput):
        scene.do("chase", entrants=[{"character": id, "fleeing": id == "a", "vehicle": "car"} for id in "az"])


@pytest.mark.parametrize(("item", "die"), [("poney", 4), ("cheval", 8), ("pur_sang", 10), ("monture_de_guerre", 6)])
def test_a_mount_s_sheet_runs_with_the_book_s_die(item, die):
    scene = Scene(hero(gear=[{"item": item}]))
    scene.do("mount", item=item, name="Bolt")
    assert scene.do("move", [die], character=scene["Bolt"].id).endswith(f"{4 + die} m")
    assert scene["Bolt"].speed_die == die


@pytest.mark.parametrize(
    ("subject", "level"), [("motos", 0), ("Gros engins", 0), ("voitures", 4), ("Voiture antigrav", 4), ("cars", 4)]
)
def test_antigrav_is_three_skills(subject, level):
    driver = hero(skills={f"antigrav:{subject}": 4}, holdings=[{"good": "luxe", "antigrav": True}])
    # Dextérité 3, a normal pace +2 and handling +1.
    assert f"({10 + 6 + level})" in riding(driver, sample="sportive").do("drive", [5, 5])


@pytest.mark.parametrize("severity", ["grave", "mortal"])
def test_a_ship_s_guns_fire_at_a_malus_until_they_are_destroyed(severity):
    gun = {"weapons": [{"name": "Laser", "skill": "armes_de_vaisseaux", "reach": 30}]}
    scene = riding(hero(weapons=[{"weapon": "autre", "nickname": "Laser"}], inventions=gun), sample="chasseur")
    scene.set(ride_of(scene).id, dents=[{"severity": severity, "zone": "weapons"}])
    if severity == "grave":
        assert "−4" in scene.do("attack", [1, 2], target="z", own_speed=0)
    else:
        with pytest.raises(Refusal, match="Dégâts aux véhicules"):
            scene.do("attack", target="z")


def sheet_of_ride(scene):
    return next(each for each in scene.documents.values() if each.kind == "character" and each.id not in "az")


def shoot_the_pony(dice, tech=None):
    scene = riding(hero(), gap=10, sample="poney", vehicle_name="Pony")
    scene.set("z", weapons=[{"weapon": "fusil", "tech": tech}])
    scene.do("attack", [2, 2, *dice], character="z", target="a", circumstances=["at_vehicle"], modifier=2)
    return scene


def test_a_mount_takes_wounds_and_a_mortal_one_stops_it():
    scene = shoot_the_pony([6, 6])
    assert "Mortal wound (head)" in scene.text
    assert (sheet_of_ride(scene).vitality, scene["fight"].carrier("a").speed) == ("dead", 0)
    with pytest.raises(Refusal):
        scene.do("drive", pace="maximum")


def test_a_mount_s_wound_weighs_on_control_wherever_it_lands():
    # 15 on Constitution 4 is a serious wound.
    assert "wounds −2" in shoot_the_pony([6, 1]).do("drive", [5, 5])


def test_an_ion_weapon_takes_a_mount_for_a_living_thing():
    assert [wound.severity for wound in sheet_of_ride(shoot_the_pony([6, 1], "ion")).wounds] == ["light"]


@pytest.mark.parametrize(("rammer", "rammed"), ["za", "az"])
def test_a_collision_is_between_vehicles(rammer, rammed):
    with pytest.raises(Refusal, match="Collision"):
        riding(hero(), gap=0, sample="sportive").do("ram", character=rammer, target=rammed)


def test_a_passenger_who_leaves_the_fight_leaves_the_car():
    scene = Scene(hero(), hero("b"), foe(), Vehicle(id="car", name="Car", **dict(RIDES["voiture"])))
    entrants = [{"character": "a", "fleeing": True, "vehicle": "car", "passengers": ["b"]}, {"character": "z"}]
    scene.do("chase", [6, 5, 3, 4, 1, 2], entrants=entrants)
    scene.do("leave", character="b")
    assert scene["fight"].carrier("b") is None
