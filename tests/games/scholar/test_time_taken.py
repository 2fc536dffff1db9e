"""Only the GM moves the clock, and each duration ends when the book says."""

import pytest

from tablee.errors import Conflict, Forbidden, Refusal
from tablee.games.scholar.rules.calendar.occupations import time_owed
from tests.games.scholar.kit import Scene, foe, hero

NINE = 9 * 3_600
TOUR, MINUTE, HOUR, DAY = 3, 60, 3_600, 86_400


def waited(scene):
    return scene["clock"].seconds - NINE


def wait(scene, seconds, dice=(), answers=()):
    """In whole hours, minutes and tours."""
    for span, size in (("hour", HOUR), ("minute", MINUTE), ("tour", TOUR)):
        count, seconds = divmod(seconds, size)
        if count:
            scene.do("time", span=span, count=count, dice=dice if not seconds else (), answers=answers)


@pytest.mark.parametrize("seat", ["gm", "seat-a"])
@pytest.mark.parametrize("destiny", [0, 1])
def test_an_hour_s_treatment_saves_the_patient_whom_that_hour_would_have_killed(seat, destiny):
    scene = Scene(hero(skills={"soigner": 4}), hero("b", wounds=["grave"], destiny=destiny, vitality="unconscious"))
    scene.do("treat", [5, 5, 6], seat=seat, target="b", severity="grave")
    if seat != "gm":
        assert waited(scene) == 0
        scene.do("catch_up")
    assert waited(scene) == HOUR
    assert (scene["b"].vitality, scene["b"].destiny, scene.wounds("b")) == ("unconscious", destiny, ["grave"])
    wait(scene, 7 * DAY - TOUR)
    assert scene.wounds("b") == ["grave"]
    wait(scene, TOUR)
    assert (scene["b"].vitality, scene.wounds("b")) == ("conscious", [])


def test_even_the_gm_s_failed_treatment_warns_before_the_hour_kills():
    scene = Scene(hero(), hero("b", wounds=["grave"]))
    said = scene.do("treat", [2, 2, 6], target="b", severity="grave")
    assert "If you let 1 hour pass:" in said
    assert "After 1 hour, B dies" in said
    assert (waited(scene), scene.wounds("b")) == (0, ["grave"])
    scene.do("catch_up", seconds=HOUR)
    assert scene["b"].vitality == "dead"


def test_guerison_thirty_seconds_short_of_the_hour_heals_a_living_patient():
    patient = hero("b", wounds=[{"severity": "grave", "age": HOUR - 30}])
    scene = Scene(hero(skills={"guerison": 3}, gifts={"psycher": 3}, pools={"magic": 1}), patient)
    scene.do("cast", [4, 4], spell="guerison", target="b", severity="grave")
    assert (scene.wounds("b"), scene["b"].vitality, waited(scene)) == (["serious"], "conscious", MINUTE)


def test_a_player_s_day_of_work_waits_for_the_gm_who_alone_is_warned():
    scene = Scene(hero(), hero("b", wounds=["serious"], destiny=1))
    scene.do("task", name="Radeau", skill="athletisme", span="day")
    scene.do("work", [4, 4], seat="seat-a", task=scene["Radeau"].id)
    assert (waited(scene), scene["b"].destiny, scene.wounds("b")) == (0, 1, ["serious"])
    warnings = [note for note in scene.played.notes if note.role == "reminder"]
    assert "After 4 hours, B loses a Fate point" in scene.text
    assert {note.audience for note in warnings} == {("gm",)}


def test_a_favour_s_hour_kills_nobody_and_the_gm_may_leave_it_uncounted():
    scene = Scene(hero(gifts={"influence": 1}, pools={"influence": 1}), hero("b", wounds=["grave"]))
    scene.do("favour", [6], seat="seat-a", gimmick="influence", favour="information")
    assert (waited(scene), scene.wounds("b"), time_owed([scene["a"]])) == (0, ["grave"], HOUR)
    scene.do("catch_up", waive=True)
    assert (waited(scene), scene.effects("a")) == (0, [])
    with pytest.raises(Conflict):
        scene.do("catch_up")


def test_a_scientist_s_five_minutes_wait_too():
    scene = Scene(hero(gifts={"scientifique": 1}))
    scene.do("gimmick", [4, 4, 2], ["fits"], seat="seat-a", gimmick="scientifique")
    assert (waited(scene), time_owed([scene["a"]])) == (0, 5 * MINUTE)


def test_helpers_work_side_by_side_and_one_person_s_hours_add_up():
    scene = Scene(hero(), hero("b"))
    scene.do("task", name="Mur", skill="athletisme", goal=100)
    for who in "abb":
        scene.do("work", [4, 4], seat=f"seat-{who}", character=who, task=scene["Mur"].id)
    with pytest.raises(Conflict):
        scene.do("catch_up", seconds=HOUR)
    scene.do("time", span="minute", count=30)
    scene.do("catch_up", seconds=90 * MINUTE)
    assert (waited(scene), scene.effects("a"), scene.effects("b")) == (2 * HOUR, [], [])


def test_a_player_cannot_let_the_time_pass(party):
    with pytest.raises(Forbidden):
        party("scholar").ana.act("catch_up")


def test_a_treatment_in_a_fight_keeps_the_healer_busy_for_its_minute():
    scene = Scene(hero(skills={"soigner": 4}), hero("b", wounds=["serious"]))
    scene.do("fight", [5, 5, 2, 2])
    scene.do("treat", [4, 4, 1], target="b")
    while scene["fight"].tour < 20:
        scene.next()
    with pytest.raises(Refusal, match="soins"):
        scene.do("test", skill="vigilance", as_action=True)
    while scene["fight"].tour < 21:
        scene.next()
    assert scene.effects("a") == []


@pytest.mark.parametrize(
    ("wound", "lasts"),
    [("superficial", MINUTE), ("light", HOUR), ({"severity": "serious", "treated": True}, DAY)],
)
def test_a_wound_lasts_to_its_last_tour(wound, lasts):
    scene = Scene(foe("a", wounds=[wound]))
    wait(scene, lasts - TOUR)
    assert len(scene.wounds("a")) == 1
    wait(scene, TOUR)
    assert scene.wounds("a") == []


def test_bleeding_strikes_on_the_hour():
    scene = Scene(hero(wounds=["serious"]))
    wait(scene, HOUR - TOUR)
    assert scene.wounds("a") == ["serious"]
    wait(scene, TOUR)
    assert scene.wounds("a") == ["serious", "light"]


def test_volonte_comes_back_at_seven_sharp():
    scene = Scene(hero())
    wait(scene, 22 * HOUR - TOUR)
    assert scene["a"].willpower == 0
    wait(scene, TOUR)
    assert scene["a"].willpower == 1


def test_breath_is_held_to_its_last_tour():
    scene = Scene(hero(skills={"athletisme": 1}))
    scene.do("hazard", characters=["a"], peril="airless")
    wait(scene, (3 + 1) * 30)
    assert scene.wounds("a") == []
    wait(scene, TOUR)
    assert scene.wounds("a") == ["superficial"]


def test_a_dose_of_oil_lights_for_an_hour():
    scene = Scene(hero(gear=[{"item": "lampe"}]))
    scene.do("light")
    wait(scene, HOUR - TOUR)
    assert scene.effects("a") == ["lamplit"]
    wait(scene, TOUR)
    assert scene.effects("a") == []


@pytest.mark.parametrize(("tours", "left"), [(19, ["burning"]), (20, [])])
def test_a_fire_left_alone_burns_out_after_twenty_tours(tours, left):
    scene = Scene(hero(effects=[{"source": "burning", "intensity": 3}]))
    scene.do("time", [1, 1] * tours, span="tour", count=tours)
    assert scene.effects("a") == left


def walker():
    return Scene(hero(skills={"athletisme": 2}), exhaustion=True)


def boxes(scene):
    return tuple(count for _, count in scene["a"].fatigue)


def test_four_marches_of_an_hour_tire_as_one_of_four():
    whole, parts = walker(), walker()
    whole.do("effort", characters=["a"], exertion="light", count=4)
    seen = []
    for _ in range(4):
        parts.do("effort", characters=["a"], exertion="light")
        seen.append(boxes(parts))
    assert seen == [(1, 0, 0), (1, 1, 0), (1, 1, 0), (1, 2, 0)]
    assert (boxes(whole), parts["a"].vitality) == ((1, 2, 0), "conscious")


@pytest.mark.parametrize(("pause", "after"), [(HOUR - TOUR, (1, 1, 0)), (HOUR, (1, 0, 0))])
def test_only_an_hour_s_rest_starts_the_hours_afresh(pause, after):
    scene = walker()
    scene.do("effort", characters=["a"], exertion="light")
    wait(scene, pause)
    scene.do("effort", characters=["a"], exertion="light")
    assert boxes(scene) == after


@pytest.mark.parametrize(("pause", "tired"), [(MINUTE - TOUR, 1), (MINUTE, 2)])
def test_a_minute_s_rest_makes_the_next_sprint_a_new_one(pause, tired):
    scene = walker()
    scene.do("effort", characters=["a"], exertion="intense", span="tour", count=2)
    wait(scene, pause)
    scene.do("effort", characters=["a"], exertion="intense", span="tour", count=2)
    assert boxes(scene) == (0, tired, 0)


def test_closing_one_player_s_dice_leaves_nobody_unpaid_or_behind_the_clock(party):
    table = party("scholar")
    table.bob.act("character", name="Marc")
    table.gm.act("edit", document="Marc", values={"wounds": [{"severity": "light"}]})
    table.ana.act("character", name="Léa", gimmicks=[{"gimmick": "points_de_magie", "choice": "magic"}])
    table.ana.act("preferences", real_dice=True)
    table.gm.act("scenario", days=1)
    table.gm.act("close", question=table.gm.questions[0]["question"])
    assert (table.gm["Marc"]["wounds"], table.gm["Marc"]["cents"], table.gm["Léa"]["cents"]) == ([], 500, 500)
