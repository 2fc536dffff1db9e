"""A mount has one set of wounds, on the track and on its sheet."""

import pytest

from tablee.errors import Conflict, Refusal
from tests.games.scholar.kit import Scene, foe, hero
from tests.games.scholar.test_pace_and_rides import ride_of, sheet_of_ride


@pytest.fixture
def scene():
    return Scene(hero(gear=[{"item": "poney"}] * 2, skills={"soigner": 4}), foe(weapons=["fusil"]))


def ride(scene, belonging="poney"):
    entrants = [{"character": "a", "fleeing": True, "sample": "poney", "belonging": belonging}, {"character": "z"}]
    scene.do("chase", [] if "fight" in scene.documents else [6, 5, 1, 2], entrants=entrants, gap=10)


def shoot(scene):
    """15 on Constitution 4: a serious wound."""
    scene.do("attack", [2, 2, 6, 1], character="z", target="a", circumstances=["at_vehicle"], modifier=2)


def control(scene):
    return scene.do("drive", [5, 5], force=True)


def test_a_wound_taken_on_the_track_is_on_the_sheet_whatever_its_name(scene):
    scene.do("mount", item="poney", name="Bolt")
    ride(scene)
    shoot(scene)
    assert (scene.wounds("Bolt"), ride_of(scene).dents, "wounds −2" in control(scene)) == (["serious"], (), True)


def test_a_wound_on_the_sheet_slows_that_mount_and_not_its_twin(scene):
    for name in ("Bolt", "Dash"):
        scene.do("mount", item="poney", name=name)
    scene.set(scene["Dash"].id, wounds=[{"severity": "light"}])
    ride(scene)
    assert "wounds" not in control(scene)
    ride(scene, "poney#2")
    assert "wounds −1" in control(scene)


@pytest.mark.parametrize("vitality", ["unconscious", "dead"])
def test_a_fallen_mount_carries_nobody(scene, vitality):
    scene.do("mount", item="poney", name="Bolt")
    scene.set(scene["Bolt"].id, vitality=vitality)
    ride(scene)
    assert scene["fight"].carrier("a").speed == 0
    with pytest.raises(Refusal):
        scene.do("drive")


def test_a_first_wound_gives_one_sheet_on_which_it_is_treated_and_heals(scene):
    ride(scene)
    shoot(scene)
    with pytest.raises(Conflict):
        scene.do("mount", item="poney", belonging="poney", name="Bolt")
    scene.do("end_fight")
    scene.do("treat", [5, 5, 1], target=sheet_of_ride(scene).id)
    scene.do("time", span="day")
    scene.set("a", willpower=0)
    ride(scene)
    assert (sheet_of_ride(scene).wounds, "wounds" in control(scene)) == ((), False)


def test_dents_stored_on_the_track_move_to_the_sheet_and_count_once(scene):
    ride(scene)
    scene.set(ride_of(scene).id, dents=[{"severity": "light", "zone": "speed"}])
    scene.do("mount", item="poney", name="Bolt")
    assert (scene.wounds("Bolt"), ride_of(scene).dents, "wounds −1" in control(scene)) == (["light"], (), True)


def test_a_sheet_stored_without_the_link_is_found_by_its_name(scene):
    ride(scene)
    scene.set(ride_of(scene).id, name="Poney (A)")
    scene.documents["old"] = foe("old", name="Poney (A)", scale=4, wounds=["serious"])
    assert "wounds −2" in control(scene)


def test_undoing_the_shot_takes_the_new_sheet_away(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Léa", gear=[{"item": "poney"}])
    table.gm.act("foes", name="Sbire", weapon="fusil")
    entrants = [
        {"character": "Léa", "fleeing": True, "sample": "poney", "vehicle_name": "Poney"},
        {"character": "Sbire"},
    ]
    table.gm.act("chase", entrants=entrants, gap=10, dice=[1, 2, 6, 5])
    before = table.gm.view["documents"]
    dice.load(2, 2, 6, 1)
    entry = table.gm.act("attack", character="Sbire", target="Léa", circumstances=["at_vehicle"], modifier=1)
    sheets = [each for each in table.ana.view["documents"] if each["kind"] == "character"]
    assert [(each["name"], len(each["wounds"])) for each in sheets] == [("Léa", 0), ("Poney (Léa)", 1)]
    table.gm.act("undo", entry=entry)
    assert table.gm.view["documents"] == before
