import pytest

from tablee.errors import Conflict, Refusal
from tablee.games.scholar.rules.calendar.clock import told
from tablee.games.scholar.rules.calendar.time_effects import foretell
from tablee.games.scholar.rules.health.effort import Exertion, toll
from tablee.locales import translate
from tests.games.scholar.kit import Scene, foe, hero


@pytest.mark.parametrize(
    ("lights", "vitality"), [(2, "conscious"), (3, "unconscious"), (4, "unconscious"), (5, "dead")]
)
def test_the_malus_decides_who_stands_at_constitution_3(lights, vitality):
    scene = Scene(hero(wounds=["light"] * lights))
    scene.do("hazard", [4, 4], characters=["a"], peril="other", damage=4)
    assert scene["a"].vitality == vitality


def test_exhaustion_fells_but_never_kills():
    scene = Scene(hero(wounds=["light"], fatigue={"tired": 5}, willpower=1))
    scene.do("hazard", [4, 4], ["faint"], characters=["a"], peril="other", damage=4)
    assert (scene["a"].strain, scene["a"].vitality) == (7, "unconscious")


def test_increvable_2_shrugs_off_one_of_two_serious_wounds():
    scene = Scene(hero(wounds=["serious"], gifts={"increvable": 2}))
    scene.do("hazard", [5, 5], characters=["a"], peril="other", damage=4)
    assert (scene["a"].malus, scene["a"].up) == (2, True)


def test_a_ten_metre_fall_adds_seven():
    assert "Fall +7" in Scene(hero()).do("hazard", [1, 1], characters=["a"], peril="fall", distance=10)


def test_acid_burns_each_tour_through_armour_until_put_out():
    scene = Scene(hero(caracs={"constitution": 7}, armours=[{"armour": "blindage"}]))
    assert "Burning +12" in scene.do("hazard", [1, 1], characters=["a"], peril="fire", exposure=6, virulence=6)
    scene.do("time", [2, 2], span="tour")
    scene.do("end_effect", seat="seat-a", source="burning")
    scene.do("time", span="tour")
    assert scene.wounds("a") == ["superficial", "light"]


def test_breath_lasts_then_each_tour_wounds():
    scene = Scene(hero(skills={"athletisme": 1}))
    scene.do("hazard", characters=["a"], peril="airless")
    scene.do("time", span="minute", count=2)
    assert (scene.effects("a"), scene.wounds("a")) == (["suffocating"], [])
    scene.do("time", span="tour", count=3)
    assert scene.wounds("a") == ["superficial"] * 3
    scene.do("time", span="minute")
    assert scene["a"].vitality == "dead"


@pytest.mark.parametrize(("dice", "said"), [([5, 5], "minor"), ([4, 5], "major")])
def test_poison_is_constitution_less_virulence(dice, said):
    assert f"{said} effects" in Scene(hero()).do("hazard", dice, characters=["a"], peril="poison", virulence=3)


def test_an_explosion_at_eleven_metres():
    assert "Explosion +6, Range (11 m) −2" in Scene(hero()).do(
        "hazard", [1, 1], characters=["a"], peril="explosion", distance=11, damage=6
    )


def test_a_trap_is_set_then_spotted_or_sprung():
    scene = Scene(hero(gear=[{"item": "pieges"}]), foe())
    assert "difficulty 2, damage +4" in scene.do("trap", [4, 5])
    assert "spots" in scene.do("hazard", [4, 5], characters=["z"], peril="trap", difficulty=2)
    scene.do("hazard", [4, 4, 4, 4], characters=["z"], peril="trap", difficulty=2)
    scene.do("trap", [1, 1, 3, 3])
    assert (scene.wounds("z"), scene.wounds("a")) == (["light"], ["superficial"])


def test_levels_heal_side_by_side_one_wound_at_a_time():
    scene = Scene(
        hero(caracs={"constitution": 9}, wounds=["superficial", "superficial", "light", "light", "serious"]),
        aggravation=False,
    )
    scene.do("time", span="minute")
    assert scene.wounds("a") == ["superficial", "light", "light", "serious"]
    scene.do("time", span="minute", count=59)
    assert scene.wounds("a") == ["light", "serious"]
    scene.do("time", span="week")
    assert scene.wounds("a") == ["serious"]


def test_a_serious_wound_bleeds_into_a_destin_in_four_hours():
    scene = Scene(hero(wounds=["serious"], destiny=3))
    assert "After 4 hours, A loses a Fate point" in scene.do("time", [2], span="hour", count=4)
    assert (scene["a"].destiny, scene.wounds("a")) == (2, ["serious", "light", "light", "light"])


def test_what_bleeding_causes_does_not_bleed():
    scene = Scene(hero(caracs={"constitution": 9}, wounds=["grave"]))
    scene.do("time", span="hour", count=2)
    assert scene.wounds("a") == ["grave", "serious", "serious"]


def test_treating_a_grave_wound_uses_the_kit_and_the_clock():
    scene = Scene(
        hero(skills={"soigner": 2}, gear=[{"item": "trousse_de_soins"}]),
        hero("b", wounds=["grave"], vitality="unconscious"),
    )
    text = scene.do("treat", [4, 5, 3, 4], target="b", severity="grave")
    assert ["Success: 11" in text, "8 → 3" in text, "30 minutes" in text] == [True] * 3
    scene.do("time", span="day", count=6)
    assert scene.wounds("b") == ["grave"]
    scene.do("time", span="day")
    assert (scene.wounds("b"), scene["b"].up) == ([], True)


def test_one_saved_by_destin_wakes_on_time():
    scene = Scene(hero(destiny=1))
    scene.do("hazard", [6, 6, 2], characters=["a"], peril="other", damage=6)
    assert ["comes round" in scene.do("time", span="hour") for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("gifts", "days", "points"),
    [({}, 1, 1), ({}, 3, 3), ({}, 4, 3), ({}, 5, 4), ({}, 30, 6), ({"moral_d_acier": 1}, 1, 2)],
)
def test_volonte_comes_back_each_morning_then_every_other(gifts, days, points):
    at_once, daily = Scene(hero(gifts=gifts)), Scene(hero(gifts=gifts))
    at_once.do("time", span="day", count=days)
    for _ in range(days):
        daily.do("time", span="day")
    assert (at_once["a"].willpower, daily["a"].willpower) == (points, points)


def test_time_moves_once_for_two_taps_and_not_in_a_fight():
    scene = Scene(hero())
    scene.do("time", span="night", at=9 * 3_600)
    assert scene["clock"].seconds == 31 * 3_600
    with pytest.raises(Conflict):
        scene.do("time", span="night", at=9 * 3_600)
    scene.do("fight", [3, 3])
    with pytest.raises(Refusal):
        scene.do("time", span="hour")


@pytest.mark.parametrize(
    ("exertion", "gifts", "seconds", "boxes"),
    [
        ("light", {}, 60, [0, 0, 0, 0]),
        ("light", {}, 4 * 3_600, [1, 2, 0, 0]),
        ("moderate", {}, 2 * 3_600, [1, 1, 1, 0]),
        ("intense", {}, 2 * 3_600, [0, 1, 1, 1]),
        ("light", {"endurant": 1}, 4 * 3_600, [1, 0, 0, 0]),
    ],
)
def test_effort_ticks_the_book_s_table_at_athletisme_2(exertion, gifts, seconds, boxes):
    assert toll(hero(skills={"athletisme": 2}, gifts=gifts), Exertion(exertion), seconds) == boxes


def test_fatigue_weighs_on_rolls_and_clears_with_rest():
    scene = Scene(hero(), exhaustion=True)
    scene.do("effort", characters=["a"], exertion="light", count=2)
    assert "Exhaustion −3" in scene.do("test", [3, 3], skill="vigilance")
    scene.do("time", span="minute", count=61)
    assert dict(scene["a"].fatigue) == {"winded": 0, "tired": 1, "exhausted": 0}


def test_earth_stiffens_then_petrifies_then_lets_go():
    scene = Scene(hero(effects=[{"source": "petrifying_leg", "intensity": 2, "left": 3_600}]))
    scene.do("time", span="hour")
    assert "no running) −2" in scene.do("test", [3, 3], skill="acrobaties")
    with pytest.raises(Refusal):
        scene.do("move", pace="fast")
    scene.do("time", span="hour", count=2)
    assert scene.effects("a") == []


@pytest.mark.parametrize(
    ("horror", "dice", "sanity", "effects"),
    [
        (5, [3, 3], 6, []),
        (5, [2, 3, 1], 6, ["trembling"]),
        (9, [2, 3, 1, 2], 5, ["phobia"]),
        (9, [1, 2, 6, 2, 5], 4, ["amnesia", "nightmares", "fainted"]),
    ],
)
def test_sanity_and_its_crises(horror, dice, sanity, effects):
    scene = Scene(hero())
    scene.do("horror", dice, characters=["a"], horror=horror)
    assert (scene["a"].sanity, scene.effects("a")) == (sanity, effects)
    scene.do("end_scene")
    assert (scene.effects("a"), scene["a"].up) == (
        [key for key in effects if key not in ("trembling", "fainted")],
        True,
    )


def test_sanity_stops_at_zero_and_lasting_effects_can_stay_private():
    scene = Scene(hero(caracs={"volonte": 1}, sanity=2))
    assert "−3, a level 3" in scene.do("horror", [1, 2, 4, 4, 2], characters=["a"], horror=9, discreet=True)
    assert scene["a"].sanity == 0
    assert [note.audience for note in scene.played.notes if "paranoia" in str(note.text)] == [("seat-a",)]


def test_each_tour_beasts_come_on_three_or_less_and_a_withered_chest_winds():
    scene = Scene(hero(effects=[{"source": source, "left": 6} for source in ("hunted", "necrosis_trunk")]))
    assert ["Beasts appear" in scene.do("time", [face], span="tour") for face in (3, 4)] == [True, False]
    assert (scene["a"].fatigue.winded, scene.effects("a")) == (2, [])


def test_with_no_athletisme_a_test_recalls_that_one_cannot_swim():
    assert [
        "cannot swim" in Scene(hero(skills={"athletisme": level})).do("test", [3, 3], skill="athletisme")
        for level in (0, 1)
    ] == [True, False]


def test_the_preview_of_a_long_wait_goes_through_each_destin_to_the_death_that_follows():
    scene = Scene(hero(wounds=["serious"], destiny=2))
    said = [translate(line, "en") for line in told(foretell(scene["a"], 86_400, aggravation=True))]
    # Three light wounds bring the malus to 5; each of the next three would take it past Constitution + 2.
    assert said[-2:] == ["After 4 hours, A loses a Fate point (2 times in all)", "After 6 hours, A dies"]
    scene.do("time", [3, 3], span="day")
    assert (scene["a"].destiny, scene["a"].vitality) == (0, "dead")


def test_a_withered_chest_with_no_end_lets_a_week_pass():
    scene = Scene(hero(effects=[{"source": "necrosis_trunk"}]))
    scene.do("time", span="week")
    assert (scene["a"].vitality, scene["a"].fatigue.winded) == ("unconscious", 30)
