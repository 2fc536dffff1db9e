from fractions import Fraction

import pytest

from tablee.engine.odds import odds_of
from tablee.games.scholar import rules as scholar
from tablee.games.scholar.rules.fights.combat import Assault, attack
from tablee.games.sixieme import rules as sixieme
from tablee.games.sixieme.rules.rolls.checks import bare_roll
from tablee.games.ttgc import rules as ttgc
from tablee.locales import msg

pytestmark = pytest.mark.slow

WHY = msg("scholar.die.test")
SHOOTER = scholar.Character(id="a", name="A", weapons=[{"weapon": "fusil"}])
FALLEN = scholar.Character(id="b", name="B", vitality="unconscious", armours=[{"armour": "cotte_de_maille"}])
DEFENDED = Assault.bare(bonus=-1, defence=2, damage=6, constitution=3, armour=1)

CASES = {
    "ttgc": (
        ttgc.Check(character="a", stats=["force"]).run,
        [ttgc.Rules(edition="3"), ttgc.Character(id="a", name="A", karma=7)],
    ),
    "scholar attack on a sheet": (scholar.Attack(character="a", target="b").run, [SHOOTER, FALLEN]),
    "scholar attack with a defence": (lambda play: attack(play, DEFENDED).key, []),
    "sixieme": (
        sixieme.Check(character="a", competence="intuition", bonus=7).run,
        [sixieme.Rules(), sixieme.Pot(), sixieme.Character(id="a", name="A")],
    ),
    "sixieme rescue": (lambda play: bare_roll(play, 7, 2, 3).net, []),
}


@pytest.mark.parametrize("case", CASES)
def test_staged_odds_equal_plain_enumeration(case):
    rule, documents = CASES[case]
    state = {document.id: document for document in documents}
    staged = odds_of(rule, state)
    assert not staged.sampled
    assert sum(staged.outcomes.values()) == 1
    assert staged == odds_of(rule, state, staged=False, max_runs=10**6)


def fill_pot(play):
    (face,) = play.roll(WHY, 2, by="gm")
    play.change(sixieme.Pot(), lambda pot: pot.edited(dice=pot.dice + face))


def test_stages_with_equal_results_but_different_writes_stay_apart():
    def rule(play):
        play.stage(fill_pot)
        play.stage(fill_pot)
        return play.get(sixieme.Pot, "pot").dice

    for start in (0, 10):
        expected = {start + 2: Fraction(1, 4), start + 3: Fraction(1, 2), start + 4: Fraction(1, 4)}
        assert odds_of(rule, {"pot": sixieme.Pot(dice=start)}).outcomes == expected


def test_an_explosion_is_cut_and_says_by_how_much():
    odds = odds_of(lambda play: play.explode(WHY, 6, by="gm"))
    assert (odds.outcomes[5], odds.outcomes[7], odds.outcomes[13]) == (
        Fraction(1, 6),
        Fraction(1, 36),
        Fraction(1, 216),
    )
    assert 6 not in odds.outcomes
    assert 0 < odds.error < Fraction(1, 10_000)


def test_past_the_cost_cap_odds_are_sampled_and_marked():
    odds = odds_of(lambda play: len(set(play.roll(WHY, 6, 10, by="gm"))) == 6)
    assert odds.sampled
    assert float(odds.outcomes[True]) == pytest.approx(16435440 / 6**10, abs=0.03)
