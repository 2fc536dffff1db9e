"""The chance on a button is that of pressing it."""

from fractions import Fraction

import icepool
import pytest

from tablee.app import GAMES
from tablee.engine.actions import Rolling
from tablee.games.sixieme.rules.character.creation import Create
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.rolls.calls import Call, Stakes
from tablee.games.sixieme.rules.rolls.checks import Check
from tablee.games.sixieme.rules.rolls.pot import Pot
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import msg
from tests.odds_check import assert_odds_are_the_play

ADDONS = [{"name": name, "value": value, "competence": "naturel"} for name, value in (("Elf", 6), ("Bow", 5))]
LEA = Character(id="lea", name="Léa", addons=ADDONS, trucs=[{"name": "Rope", "value": 4, "uses": 1}])
HURT = LEA.edited(
    desagrements=[{"name": "Limp", "value": -8, "competence": "naturel"}],
    grosses_merdes=[{"name": "Sleep"}],
    pouvoir=-3,
)
AROUND = [
    Pot(dice=5),
    Character(id="tom", name="Tom", trucs=[{"name": "Lamp", "value": 3, "zone": "amateur"}]),
    Artefact(id="grail", name="Grail", value=7, bearer="lea"),
    Gauge(id="door", name="Door", objective=6),
    Call(
        id="ray", about=msg("sixieme.call.attack"), waiting=("lea",), bonus=2, stakes=Stakes(threshold=2, attack=True)
    ),
]


def check(**fields):
    return Check(character="lea", **({} if "combo" in fields else {"competence": "naturel"}) | fields)


# The faces that succeed, counted by hand: those that leave enough, and the critique.
CHECKS = {
    "plain": (check(), LEA, {}, 11),
    "hurt": (check(), HURT, {}, 3),
    "boosted past +9": (check(trucs=("Rope", "Grail", "Lamp")), LEA, {}, 20),
    "boosted to a fumble": (check(trucs=("Rope", "Grail"), bonus=1), LEA, {}, 19),
    "no fumbles": (check(trucs=("Rope", "Grail"), bonus=1), LEA, {"fumble": False}, 20),
    "hurt and boosted": (check(trucs=("Rope",), threshold=2), HURT, {"mode": "stricte"}, 2),
    "combo": (check(combo=("Elf", "Rope")), HURT, {"successes_too": True}, 10),
    "defence": (check(call="ray"), LEA, {}, 8),
    "for a gauge": (check(gauge="door"), HURT, {}, 3),
    "to heal": (check(aim="Sleep", trucs=("Grail",), bonus=5), HURT, {}, 5),
}
COVERED = {Check, Create}


def test_every_rolling_action_is_covered():
    assert {kind for kind in GAMES["sixieme"].actions if issubclass(kind, Rolling)} == COVERED


@pytest.mark.parametrize(("action", "sheet", "rules", "faces"), CHECKS.values(), ids=CHECKS)
def test_a_roll_s_odds_are_those_of_its_whole_rule_and_of_playing_it(action, sheet, rules, faces):
    state = {each.id: each for each in (Rules(**rules), sheet, *AROUND)}
    odds = action.odds(state, "gm")
    assert odds == Rolling.odds(action, state, "gm")
    assert odds.chance(lambda outcome: outcome.success) == Fraction(faces, 20)
    assert_odds_are_the_play(action, state, plays=600)


def test_a_newcomer_s_odds_are_those_of_ten_dice():
    ten = 10 @ icepool.d6
    odds = assert_odds_are_the_play(Create(name="Nova"), [Rules()], plays=600)
    assert odds == {str(total): Fraction(ways, ten.denominator()) for total, ways in ten.items()}
