from fractions import Fraction

import pytest

from tablee.engine.odds import odds_of
from tablee.errors import Refusal
from tablee.games.scholar.rules import Character, Check, NewCharacter
from tablee.games.scholar.rules.rolls.checks import bare_attempt, judged_test
from tablee.locales import msg
from tablee.testing import play_out

HERO = Character(id="a", name="Léa", owner="ana", skills=[{"skill": "vigilance", "level": 2}])
WATCH = Check(character="a", skill="vigilance")


def bare(bonus):
    return lambda play: judged_test(play, bare_attempt(msg("scholar.die.test"), bonus))


@pytest.mark.parametrize(
    ("bonus", "dice", "result", "total"),
    [
        (5, [3, 4], "success", 12),
        (5, [2, 3], "success", 10),
        (5, [2, 2], "failure", 9),
        (10, [1, 1], "critical_failure", 9),
        (5, [6, 6, 6, 6, 2], "critical_success", 31),
        (-6, [6, 6, 1], "critical_success", 10),
    ],
)
def test_two_dice_and_the_bonus_must_reach_ten(bonus, dice, result, total):
    mark = play_out(bare(bonus), dice=dice).result
    assert (mark.result, mark.total, mark.margin) == (result, total, total - 10)


@pytest.mark.parametrize(("bonus", "ways"), [(-6, 1), (0, 6), (4, 26), (10, 35)])
def test_the_chance_of_success(bonus, ways):
    assert odds_of(bare(bonus)).chance(lambda mark: mark.succeeded) == Fraction(ways, 36)


def test_volonte_rerolls_even_a_double_one_and_costs_a_point():
    played = play_out(WATCH.run, HERO.edited(willpower=3), dice=[1, 1, 3, 4], answers=["reroll"])
    assert (played.result.key, played.get(Character, "a").willpower, played.asked) == ("success", 2, ("ana",))


def test_the_better_of_the_two_rolls_stands():
    played = play_out(WATCH.run, HERO.edited(willpower=1), dice=[2, 2, 1, 2], answers=["reroll"])
    assert played.text().endswith("Failure: 9")


def test_any_ordinary_failure_is_better_than_a_double_one():
    played = play_out(WATCH.run, HERO.edited(willpower=1), dice=[1, 1, 1, 2], answers=["reroll"])
    assert played.result.key == "failure"


def test_without_volonte_nobody_is_asked():
    assert play_out(WATCH.run, HERO, dice=[1, 2]).asked == ()


def test_with_no_skill_a_carac_counts_twice_at_minus_two():
    played = play_out(Check(character="a", carac="force").run, HERO.edited(caracs={"force": 4}), dice=[2, 2])
    assert "Success: 10, margin 0" in played.text()


def test_wounds_heavy_armour_and_gimmicks_are_each_named():
    hero = HERO.edited(
        wounds=[{"severity": "serious"}], armours=[{"armour": "cuirasse"}], gimmicks=[{"gimmick": "sens_du_detail"}]
    )
    sneaking = play_out(Check(character="a", skill="Furtivité").run, hero, dice=[5, 5]).text()
    assert "(2d6 10, Agility +3, Stealth +0, Encumbrance −1, Wounds −2)" in sneaking
    searching = play_out(Check(character="a", skill="remarquer").run, hero, dice=[5, 5, 3]).text("fr")
    assert "(2d6 10, Perception +3, Remarquer / Fouiller +0, Sens du détail +3, Blessures −2)" in searching


def test_the_unconscious_roll_only_if_the_gm_insists():
    fallen = HERO.edited(vitality="unconscious")
    with pytest.raises(Refusal):
        play_out(WATCH.run, fallen)
    assert "overrules" in play_out(WATCH.run, fallen, dice=[3, 4], force=True).text()


def test_a_new_sheet_derives_its_secondary_values():
    skills = [{"skill": "Armes d'épaule", "level": 4}, {"skill": "athletisme", "level": 3}]
    new = NewCharacter(name="Léa", caracs={"pouvoir": 2, "volonte": 4}, skills=skills)
    (sheet,) = play_out(new.run).documents.values()
    assert (sheet.initiative, sheet.speed_die, sheet.willpower, sheet.destiny) == (7, 8, 4, 2)
