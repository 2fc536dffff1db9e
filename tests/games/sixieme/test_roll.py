from fractions import Fraction
from itertools import accumulate

import pytest

from tablee.engine.odds import odds_of
from tablee.errors import Conflict, Refusal
from tablee.games.sixieme.rules import Character, Check, NewCharacter, Pot, Rules
from tablee.games.sixieme.rules.grid import niveau_of
from tablee.games.sixieme.rules.rolls.checks import bare_roll
from tablee.games.sixieme.rules.rolls.pot import dice_for_arrival
from tablee.games.sixieme.rules.rolls.tally import throw_d20
from tablee.testing import play_out

SCORES = (-9, 7, 19, 21, 26, 31, 36)


def roll(score, dice, answers=(), *, threshold=1, pot=5, **rules):
    addons = [
        {"name": f"Gift {left}", "value": min(9, left), "competence": "intuition"} for left in range(score, 0, -9)
    ]
    hero = Character(id="a", name="Léa", addons=addons)
    check = Check(character="a", competence="intuition", threshold=threshold)
    played = play_out(check.run, hero, Rules(**rules), Pot(dice=pot), dice=dice, answers=answers)
    return int(played.result.key), played.get(Pot, "pot").dice


def net(score, *dice, threshold=1, rescue=0):
    return play_out(lambda play: bare_roll(play, score, threshold, rescue), dice=dice).result.net


def test_the_book_s_ten_examples():
    assert [net(7, face) for face in (11, 12, 13, 18, 6)] == [-1, -1, -2, -3, 1]
    assert [net(17, face) for face in (13, 12, 11, 6, 18)] == [1, 1, 2, 3, -1]


def test_a_critique_meets_any_threshold_and_adds_its_die():
    assert net(12, 12, 3, threshold=4) == 7
    assert net(20, 20, 2) == 3
    assert (net(0, 1), net(21, 1)) == (-1, 4)


def test_a_fumble_costs_two():
    assert [net(score, 20) for score in SCORES] == [-8, -5, -3, -1, 0, 1, 2]


def test_the_fumble_can_be_switched_off():
    assert roll(7, [20], ["accept"], fumble=False) == (-3, 8)
    assert roll(21, [20], fumble=False) == (1, 5)


@pytest.mark.parametrize(
    ("score", "dice", "answer", "rules", "after"),
    [
        (7, [18], "accept", {}, (-3, 8)),
        (7, [18, 6, 6], "refuse-0", {"mode": "stricte"}, (1, 6)),
        (7, [18, 6, 5], "refuse-0", {"mode": "stricte"}, (0, 6)),
        (7, [18, 1, 2], "refuse-0", {"mode": "stricte"}, (-2, 6)),
        (7, [18, 4, 4, 3, 3, 3], "refuse-2", {}, (2, 3)),
        (12, [13, 1, 1], "refuse-1", {"mode": "stricte", "pot": 1}, (1, 0)),
        (19, [20, 4, 4, 4], "refuse-0", {"mode": "stricte"}, (1, 5)),
        (17, [13, 2, 5], "draw-2", {"successes_too": True}, (3, 3)),
    ],
)
def test_accepting_and_refusing_move_the_pot(score, dice, answer, rules, after):
    assert roll(score, dice, [answer], **rules) == after


def test_a_draw_never_exceeds_the_pot():
    with pytest.raises(Conflict):
        roll(12, [13], ["refuse-2"], mode="stricte", pot=1)


def test_falling_short_of_the_threshold_makes_no_dice():
    assert roll(17, [11], threshold=3) == (2, 5)


def test_rescue_dice_are_rolled_only_on_a_failure():
    assert net(7, 6, rescue=2) == 1
    assert net(21, 20, 6, 4, rescue=2) == 1


def test_the_dice_limit_follows_the_score():
    assert [niveau_of(score).rank for score in (0, 1, 10, 11, 20, 21)] == [1, 2, 2, 3, 3, 4]


def test_the_pot_for_one_to_five_players():
    assert list(accumulate(map(dice_for_arrival, range(5)))) == [4, 7, 9, 10, 11]


def test_a_score_is_its_addons_less_its_desagrement():
    hero = Character(
        id="a",
        name="Léa",
        addons=[{"name": "Supple", "value": 7, "competence": "evitement"}],
        desagrements=[{"name": "Sprain", "value": -1, "competence": "Évitement"}],
    )
    played = play_out(Check(character="a", competence="EVITEMENT", bonus=2).run, hero, Rules(), dice=[2])
    assert "Evasion 6 (Supple 7, Sprain −1)\nScore 8, threshold 1 (Evasion 6, Bonus +2)" in played.text()
    assert played.result.key == "2"


def test_a_competence_holds_three_addons():
    with pytest.raises(Refusal):
        play_out(NewCharacter(name="Léa", addons=[{"name": "Gift", "competence": "naturel"}] * 4).run)


def test_without_the_fumble_a_twenty_is_a_plain_difference():
    nets = [play_out(lambda play, s=s: throw_d20(play, s, 1, False, "gm"), dice=[20]).result.net for s in SCORES]
    assert nets == [-6, -3, -1, 1, 2, 3, 4]


def test_the_sheet_s_odds_are_those_of_the_whole_rule():
    state = {each.id: each for each in (Rules(), Pot(), Character(id="a", name="Léa"))}
    for bonus, threshold in ((-3, 1), (7, 1), (20, 3), (26, 2)):
        check = Check(character="a", competence="naturel", bonus=bonus, threshold=threshold)
        assert check.odds(state, "gm") == odds_of(check.run, state)
    assert check.odds(state, "gm").chance(lambda outcome: outcome.success) == Fraction(19, 20)
