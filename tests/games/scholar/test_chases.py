import pytest

from tablee.errors import Refusal
from tablee.games.scholar.rules.travel.chases import Impact
from tablee.games.scholar.rules.travel.vehicles import Vehicle, Zone
from tablee.web.ui.screen import Viewpoint, draw_region
from tests.games.scholar.kit import Scene, foe, hero


def chase(*, car=None, gap=20, start=None, driver=None, **rules):
    """A flees from Z: on foot, or each in a car with those figures."""
    cars = [Vehicle(id=f"car-{id}", name=f"Car {id}", **car) for id in "az"] if car is not None else []
    scene = Scene(hero(**driver or {}), foe(), *cars, **rules)
    entrants = [{"character": id, "fleeing": id == "a", "vehicle": f"car-{id}" if cars else None} for id in "az"]
    scene.do("chase", [5, 5, 2, 2], entrants=entrants, gap=gap, **start or {})
    return scene


def new_tour(scene):
    scene.next()
    scene.next()


@pytest.mark.parametrize(("dice", "metres"), [([4, 5, 4, 2], 9), ([4, 4, 4], 7), ([2, 3], 1.5)])
def test_control_decides_how_far_one_gets_flat_out(dice, metres):
    scene = chase()
    scene.do("drive", dice, pace="maximum")
    assert scene["fight"].runners[0].position == 20 + metres


def test_an_accident_adds_the_whole_move_to_damage():
    scene = chase()
    assert "Crash +9" in scene.do("drive", [1, 2, 4, 2, 1, 2], pace="maximum", modifier=-1)
    assert (scene["fight"].runners[0].position, scene.wounds("a")) == (21.5, ["light"])


def test_terrain_handling_and_the_pilot_s_gift_all_count():
    scene = chase(
        car={"handling": 1}, start={"terrain": "dense", "slippery": True}, driver={"gifts": {"pilote_hors_pair": 1}}
    )
    assert "Cautious +4, Very cluttered −4, Slippery surface −2, Handling +1, Ace driver +3" in scene.do(
        "drive", [3, 3, 3], pace="cautious"
    )


def test_a_manoeuvre_pays_back_its_malus_in_metres():
    assert "11 m" in chase().do("drive", [5, 5, 5], pace="fast", manoeuvre=3)
    with pytest.raises(Refusal):
        chase().do("drive", pace="normal", manoeuvre=3)


def test_one_moves_once_a_tour():
    scene = chase()
    scene.do("drive", [3, 3])
    with pytest.raises(Refusal):
        scene.do("drive")


def test_acceleration_1_takes_two_tours_from_a_stop_to_normal():
    scene = chase(car={}, start={"pace": "stopped"}, acceleration_rules=True)
    with pytest.raises(Refusal):
        scene.do("drive", pace="normal")
    scene.do("drive", [3, 3], pace="cautious")
    new_tour(scene)
    assert "15 m" in scene.do("drive", [3, 3], pace="normal")


def test_half_an_acceleration_gains_a_degree_every_other_tour():
    scene = chase(car={"acceleration": "half"}, acceleration_rules=True)
    with pytest.raises(Refusal):
        scene.do("drive", pace="fast")
    scene.do("drive", [3, 3])
    new_tour(scene)
    assert "20 m" in scene.do("drive", [4, 4, 5], pace="fast")


def test_braking_from_maximum_to_cautious_costs_four():
    assert "Hard braking −4" in chase(car={}, start={"pace": "maximum"}, acceleration_rules=True).do(
        "drive", [4, 4], pace="cautious"
    )


def test_the_quarry_escapes_at_ten_times_the_pursuer_s_base():
    assert ["gets away" in chase(gap=gap).do("drive", [3, 3]) for gap in (26, 27)] == [False, True]


def test_collisions_take_the_difference_the_rammer_s_speed_or_the_sum():
    assert [impact.force(20, 15) for impact in Impact] == [5, 20, 35]


def test_ramming_dents_both_by_zone_and_asks_the_gm_about_occupants():
    scene = chase(car={}, gap=10)
    with pytest.raises(Refusal):
        scene.do("ram", character="z", target="a")
    scene.do("drive", [5, 5, 8], character="z", pace="fast")
    scene.do("ram", [2, 4, 4, 6], ["light", "none"], character="z", target="a")
    assert (scene["car-a"].malus(Zone.CONTROL), scene["car-z"].destroyed(Zone.SPEED)) == (2, True)
    assert (scene.wounds("a"), scene.wounds("z")) == (["light"], [])
    assert "Damage −2" in scene.do("drive", [5, 5])


def test_a_shot_can_go_at_the_vehicle():
    scene = chase(car={"protection": 2}, gap=12, driver={"weapons": ["gros_calibre"]})
    scene.do("attack", [4, 4, 3, 4], target="z", circumstances=["at_vehicle"])
    assert scene["car-z"].malus(Zone.SPEED) == 1


def test_a_wondrous_mount_is_faster_sturdier_and_fights_better():
    rider = hero(
        gear=[{"item": "cheval", "quality": 1}],
        mount_traits=["swift", "sturdy", "seasoned", "watchful"],
        gifts={"monture_fantastique": 4},
    )
    scene = Scene(rider, foe())
    assert "mount stirs" in scene.do("test", [1, 2, 2, 2], skill="vigilance")
    scene.do(
        "chase", [5, 5, 2, 2], entrants=[{"character": "a", "fleeing": True, "sample": "cheval"}, {"character": "z"}]
    )
    assert "Handling +1" in scene.do("drive", [3, 3])
    assert scene["fight"].runners[0].speed == 5
    scene.do("mount", item="cheval", name="Bolt")
    assert scene["Bolt"].toughness == 6
    assert (
        scene.do("attack", [4, 4, 1, 1], ["none"], character=scene["Bolt"].id, target="z").count("Battle-hardened +1")
        == 2
    )


def test_a_driver_sees_how_far_each_pace_goes_and_cannot_delay_once_moved(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Marc")
    table.gm.act("foes", name="Garde")
    table.gm.act("vehicle", name="Berline", figures={"speed": 15, "speed_die": 10})
    dice.load(5, 5, 2, 2, 4, 4)
    table.gm.act(
        "chase", entrants=[{"character": "Marc", "fleeing": True, "vehicle": "Berline"}, {"character": "Garde"}]
    )

    def shown(region):
        with table.ana.session.look() as sight:
            return draw_region(region, sight, Viewpoint(), "en").replace("\u00a0", " ")

    assert all(f"<small>{ground}</small>" in shown("sheet") for ground in ("7.5 m", "15 m", "15 m + 2d10"))
    assert "Delay" in shown("dock")
    table.ana.act("drive", character="Marc")
    assert "Delay" not in shown("dock")
