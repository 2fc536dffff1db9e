"""Days, nights, rest and what runs out with them ("Règle de l'endurance")."""

import pytest

from tablee.errors import Forbidden


@pytest.fixture
def t(table):
    t = table("endurance")
    t.hero()
    return t


def night(t, **fields):
    return t.do("next_day", day=t.gm["clock"]["day"], nights=[{"sleeper": "Léa", **fields}])


def feels_fatigue(t):
    """At FP 6, a Force test is at −10."""
    return "Needs 40" in t.do("test", "Léa", stats=["force"], roll=[30])


def drink(t, potion):
    t.do("item", "Léa", name="Fiole", potion=potion)
    t.do("drink", "Léa", item="Fiole")


@pytest.mark.parametrize(
    ("before", "slept", "after"),
    [
        ((9, 0), {}, (3, -3)),
        ((9, 5), {"ate": False}, (9, 5)),
        ((9, 9), {"hours": 2}, (9, 9)),
        ((9, 9), {"hours": 7}, (7, 7)),
        ((9, 9), {"hours": 8}, (3, 3)),
        ((10, 9), {"hours": 11}, (10, 4)),
        ((10, 9), {"hours": 12}, (4, 3)),
        ((8, 0), {"hours": 0}, (10, 6)),
    ],
)
def test_a_day_and_its_night_are_one_sum(t, before, slept, after):
    t.set("Léa", fp=before[0], fm=before[1])
    night(t, **slept)
    assert t.read("Léa", "fp", "fm") == after


@pytest.mark.parametrize("said", [{}, {"hours": 0}])
@pytest.mark.parametrize("rest", [{"action": "rest", "character": "Léa"}, {"action": "time", "minutes": 480}])
def test_a_full_rest_is_that_day_s_sleep_and_not_the_next_one_s(t, rest, said):
    t.set("Léa", fp=9)
    t.do(relief="rest", **rest)
    night(t, **said)
    assert (t.read("Léa", "fp"), t.read("Léa", "routine")["sleepless_days"]) == (3, 0)
    night(t, hours=0)
    assert t.read("Léa", "fp") == 7


def test_seven_hours_by_day_do_not_stand_for_the_night_and_a_day_has_24(t):
    t.do("rest", "Léa", relief="rest", hours=7)
    night(t, hours=0)
    assert t.read("Léa", "fp") == 1
    t.do("rest", "Léa", relief="rest", hours=24)
    assert t.refusal("rest", "Léa", relief="rest", hours=1) == "rested_all_day"
    night(t)
    t.do("rest", "Léa", relief="rest", hours=1)


def test_only_the_gm_moves_the_clock_and_never_backward(t):
    t.do("rest", "Léa", relief="rest", hours=12, by=t.ana)
    for request in ({"action": "time", "minutes": 1}, {"action": "next_day", "day": 1}):
        with pytest.raises(Forbidden):
            t.do(**request, by=t.ana)
    with pytest.raises(Forbidden):
        t.ana.act("edit", document="clock", values={"day": 2})
    assert (t.gm["clock"]["day"], t.gm["clock"]["minute"]) == (1, 8 * 60)
    t.do("time", minutes=24 * 60)
    t.do("time", minutes=120)
    assert "Day 2, 10:00" in night(t)


def test_a_rest_ends_a_backlash(t):
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[1])
    t.do("end_fight")
    assert t.read("Léa", "fp", "fm") == (8, 7)
    assert t.refusal("rest", "Léa", relief="meal") == "backlash"
    t.do("rest", "Léa", relief="rest", hours=12, by=t.ana)
    assert t.read("Léa", "backlash", "surge_cooldown", "fp", "fm") == (None, 0, 1, 0)


def test_a_posture_runs_out_before_the_rest_and_a_meal_takes_no_time(t):
    t.do("point", "Léa", point="dark")
    t.do("rest", "Léa", relief="meal")
    assert t.read("Léa", "surge")
    t.do("rest", "Léa", relief="rest")
    assert t.read("Léa", "surge", "backlash", "pv", "fp") == (None, None, 125, -3 + 8 - 7)


@pytest.mark.parametrize("steps", [[14], [7, 7], [1] * 14])
def test_revigoration_holds_for_14_minutes_and_ends_at_the_15th(t, steps):
    t.set("Léa", fp=6)
    drink(t, "invigorating")
    for minutes in steps:
        t.do("time", minutes=minutes)
    assert not feels_fatigue(t)
    t.do("time", minutes=1)
    assert feels_fatigue(t)


def test_revigoration_drunk_in_round_1_covers_rounds_2_to_6(t):
    t.set("Léa", fp=6)
    t.do("fight")
    drink(t, "invigorating")
    for _ in range(5):
        t.next()
    assert (t.fight().round, feels_fatigue(t)) == (6, False)
    t.next()
    assert feels_fatigue(t)


def test_revigoration_drunk_in_a_fight_ends_with_a_pause(t):
    t.set("Léa", fp=6)
    t.do("fight")
    drink(t, "invigorating")
    t.do("end_fight")
    t.do("rest", "Léa", relief="pause")
    assert feels_fatigue(t)


def test_alcohol_wears_off_in_eight_hours_and_takes_its_toll(t):
    t.set("Léa", fp=6)
    drink(t, "alcohol")
    t.do("time", minutes=8 * 60 - 1)
    assert not feels_fatigue(t)
    t.do("time", minutes=1, answers=[4])
    assert (feels_fatigue(t), t.read("Léa", "fm")) == (True, 4)
    assert t.refusal("rest", "Léa", relief="sober") == "sober"


def test_a_hangover_is_part_of_the_night_and_closing_its_question_changes_nothing(t):
    t.set("Léa", fm=5)
    drink(t, "alcohol")
    before = t.gm["Léa"], t.gm["clock"]
    for request in ({"action": "next_day", "day": 1}, {"action": "rest", "character": "Léa", "relief": "sober"}):
        t.gm.session.act(request)
        t.gm.act("close", question=t.gm.questions[0]["question"])
        assert (t.gm["Léa"], t.gm["clock"]) == before
    night(t, hangover=8)
    assert (t.read("Léa", "fm"), t.read("Léa", "routine")["drunk"]) == (5 + 1 + 8 - 7, False)


def test_three_hours_at_fm_10_bring_a_faint_that_only_12_hours_end(t):
    t.set("Léa", fm=10)
    t.do("time", minutes=179)
    t.do("pay", "Léa", coins=1, force=True)
    assert "passed out" not in t.gm.text
    assert "passes out" in t.do("time", minutes=1)
    assert t.refusal("rest", "Léa", relief="meal") == "collapsed"
    t.do("rest", "Léa", relief="rest", hours=11)
    assert t.refusal("rest", "Léa", relief="meal") == "collapsed"
    t.do("rest", "Léa", relief="rest", hours=12)
    t.set("Léa", fm=10)
    t.do("rest", "Léa", relief="meal")


def test_the_night_that_brings_fm_to_10_starts_the_count(t):
    t.set("Léa", fm=6)
    night(t, hours=0)
    t.do("rest", "Léa", relief="meal")
    night(t, hours=8)
    assert t.refusal("rest", "Léa", relief="meal") == "collapsed"


def test_the_party_s_meal_passes_over_the_unconscious(t):
    t.hero("Tom", t.bob, pv=0)
    assert "No effect on Tom" in t.do("time", minutes=60, relief="meal")
    assert (t.read("Léa", "fp"), t.read("Tom", "fp")) == (-1, 0)


def test_switching_endurance_off_wakes_the_exhausted(t):
    t.set("Léa", fp=10, fm=10, money=5)
    t.do("rules")
    t.do("pay", "Léa", coins=5)
    assert t.read("Léa", "fp", "fm", "money") == (0, 0, 0)


def test_time_waits_for_a_defence(t):
    t.hero("Tom", t.bob)
    t._dice.load(30)
    t.bob.act("use", character="Tom", targets=["Léa"])
    requests = [
        {"action": "time", "minutes": 15},
        {"action": "next_day", "day": 1},
        {"action": "rest", "character": "Léa", "relief": "pause"},
        {"action": "reset", "character": "Léa"},
    ]
    assert {t.refusal(**request) for request in requests} == {"table.error.question_waits"}
