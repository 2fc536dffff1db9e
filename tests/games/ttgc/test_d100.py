from fractions import Fraction

import pytest

from tablee.engine.odds import odds_of
from tablee.errors import BadInput, Refusal
from tablee.games.ttgc.rules import Character, Check, NewCharacter, Rules, ShiftKarma
from tablee.testing import play_out

HERO = Character(id="a", name="Ana")


def roll(dice, *, target=50, karma=0, forced=None, **rules):
    hero = HERO.edited(karma=karma, forced=forced)
    played = play_out(Check(character="a", target=target).run, hero, Rules(**rules), dice=dice)
    after = played.get(Character, "a")
    return played.result.key, after.karma, after.forced


@pytest.mark.parametrize(
    ("dice", "setting", "result", "karma"),
    [
        ([10], {"edition": "3"}, "success", 0),
        ([9], {"edition": "3"}, "critical_success", -1),
        ([10], {}, "critical_success", -1),
        ([50], {}, "success", 0),
        ([51], {}, "failure", 0),
        ([90], {"target": 110}, "success", 0),
        ([91], {"target": 110}, "critical_failure", 1),
        ([8], {"target": 5}, "critical_success", -1),
        ([42], {"target": 5}, "super_critical_success", -2),
        ([66], {"karma": 5}, "super_critical_failure", 7),
        ([45], {"karma": 4}, "success", 4),
        ([45, 3], {"karma": 5}, "super_critical_success", 3),
        ([45, 3], {"karma": 5, "natural_super_criticals": True}, "success", 5),
        ([3, 9], {"karma": 5}, "critical_success", 4),
        ([85, 6], {"karma": -5}, "critical_failure", -4),
        ([42], {"karma": -10}, "critical_success", -10),
        ([2, 3], {"karma": -10}, "success", -10),
        ([66], {"karma": 10}, "critical_failure", 10),
        ([100, 1], {"karma": 10}, "failure", 10),
        ([66], {"karma": 9}, "super_critical_failure", 10),
    ],
)
def test_a_roll_gives_its_result_and_moves_karma(dice, setting, result, karma):
    assert roll(dice, **setting)[:2] == (result, karma)


@pytest.mark.parametrize(
    ("dice", "karma", "forced", "after"),
    [
        ([42], 0, None, ("super_critical_success", -2, "success")),
        ([95], -2, "success", ("success", -2, None)),
        ([66], -2, "success", ("super_critical_failure", 0, "failure")),
        ([5], 2, "failure", ("failure", 2, None)),
        ([5], 0, "success", ("critical_success", -1, None)),
        ([66], 10, "success", ("success", 10, None)),
    ],
)
def test_in_edition_3_a_super_critical_forces_the_next_test(dice, karma, forced, after):
    assert roll(dice, karma=karma, forced=forced, edition="3") == after


def test_in_edition_4_it_forces_nothing():
    assert roll([42]) == ("super_critical_success", -2, None)


@pytest.mark.parametrize(("face", "result"), [(57, "success"), (58, "failure")])
def test_a_mean_of_stats_is_rounded_down(face, result):
    hero = HERO.edited(stats={"force": 55, "agilite": 60})
    assert (
        play_out(Check(character="a", stats=["Force", "AGILITÉ"]).run, hero, Rules(), dice=[face]).result.key == result
    )


def test_a_stat_s_bonus_goes_into_the_mean_and_a_general_one_after_it():
    bonuses = [{"name": "Gauntlets", "value": 10, "stat": "force"}, {"name": "Curse", "value": -3}]
    bonuses.append({"name": "Hat", "value": 20, "stat": "charisme"})
    check = Check(character="a", stats=["force", "esprit"], modifier=5)
    played = play_out(check.run, HERO.edited(bonuses=bonuses), Rules(), dice=[57])
    assert "Needs 57 or less (Mean 55, Curse −3, Modifier +5)" in played.text()
    assert "Il faut 57 ou moins" in played.text("fr")


def test_the_odds_at_50_are_those_counted_from_the_book():
    odds = odds_of(Check(character="a", stats=["force"]).run, {"a": HERO, "settings": Rules()})
    assert {outcome.key: chance * 100 for outcome, chance in odds.outcomes.items()} == {
        "critical_success": 10,
        "success": 39,
        "super_critical_success": 1,
        "failure": 39,
        "super_critical_failure": 1,
        "critical_failure": 10,
    }


def test_good_karma_doubles_the_ways_to_42():
    odds = odds_of(Check(character="a", target=50).run, {"a": HERO.edited(karma=5), "settings": Rules()})
    assert odds.chance(lambda outcome: outcome.key == "super_critical_success") == Fraction(2, 100)


def test_edition_3_has_no_precision():
    with pytest.raises(Refusal):
        play_out(Check(character="a", stats=["precision"]).run, HERO, Rules(edition="3"))


def test_a_test_needs_stats_or_a_target_but_not_both():
    with pytest.raises(BadInput):
        Check(character="a")
    with pytest.raises(BadInput):
        Check(character="a", stats=["force"], target=50)


def test_the_gm_s_shift_stops_at_ten():
    played = play_out(ShiftKarma(character="a", shift=5).run, HERO.edited(karma=8), Rules())
    assert played.get(Character, "a").karma == 10


def test_a_stat_is_capped_at_80_then_85_from_level_3():
    with pytest.raises(Refusal):
        play_out(NewCharacter(name="A", level=2, stats={"force": 81}).run, Rules())
    _, sheet = play_out(
        NewCharacter(name="A", level=3, max_pv=255, stats={"force": 85}).run, Rules()
    ).documents.values()
    assert (sheet.stats.force, sheet.pv) == (85, 255)
