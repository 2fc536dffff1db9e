"""The odds of a fight's and a chase's actions are those of playing them, on fresh sheets and on worn ones."""

from fractions import Fraction

import icepool
import pytest

from tablee.engine.odds import odds_of
from tablee.errors import BadInput
from tests.games.scholar.kit import ACTIONS, Scene, foe, hero
from tests.games.scholar.test_odds import marks
from tests.odds_check import assert_odds_are_the_play

pytestmark = pytest.mark.slow

STATES = {
    "fresh": {},
    "worn": {"wounds": ["light", "superficial"], "fatigue": {"tired": 1}},
    "buffed": {
        "effects": [{"source": "agilite_surnaturelle", "intensity": 2}, {"source": "endurance_surhumaine"}],
        "gifts": {"increvable": 1, "rapide": 1, "pilote_hors_pair": 1, "reflexes_eclairs": 1},
    },
}
SKILLS = {"armes_d_epaule": 3, "armes_tranchantes": 3, "acrobaties": 3, "voiture": 2, "armes_de_poing": 2}
RUNNERS = [{"character": "a", "sample": "voiture"}, {"character": "z", "fleeing": True, "sample": "moto"}]


def at_peace(state):
    weapons = ["epee", "fusil_d_assaut", "grenade", "derringer"]
    mine = {"weapons": weapons, "magazines": [{"weapon": "derringer", "jam": 5}], "stance": {"usual": (1, 1)}}
    mail = {"armours": [{"armour": "cotte_de_maille"}]}
    return Scene(
        hero(skills=SKILLS, **mine, **STATES[state]),
        foe(skills=SKILLS, weapons=["epee"], **mail, **STATES[state]),
        foe("y", skills=SKILLS, weapons=["pistolet_mitrailleur"]),
        foe("x", skills=SKILLS, weapons=["petit_calibre"]),
    )


def fighting(state, distance=3):
    scene = at_peace(state)
    reflexes = [1] * (state == "buffed")
    scene.do("fight", [6, 5, *reflexes, 4, 4, *reflexes, 2, 2, 1, 1], distance=distance)
    return scene


def apart(state):
    return fighting(state, 8)


def chasing(state):
    scene = fighting(state)
    scene.do("chase", entrants=RUNNERS, gap=0)
    return scene


CASES = {
    "blow": (fighting, "attack", {"target": "z", "feint": 1}),
    "charge": (apart, "attack", {"target": "z", "circumstances": ["charge"]}),
    "spread": (fighting, "attack", {"target": "z", "weapon": "fusil_d_assaut", "burst": 6, "others": ["y"]}),
    "grenade": (apart, "attack", {"target": "z", "weapon": "grenade", "others": ["y"], "spacing": 3}),
    "knock-out": (at_peace, "attack", {"target": "z", "circumstances": ["knock_out"]}),
    "tyres": (
        chasing,
        "attack",
        {"target": "z", "weapon": "fusil_d_assaut", "burst": 3, "circumstances": ["at_vehicle"], "distance": 30},
    ),
    "all at one": (apart, "volley", {"orders": [{"shooter": id} for id in "zyx"], "target": "a", "burst": 3}),
    "each their own": (
        fighting,
        "volley",
        {"orders": [{"shooter": "y", "target": "a"}, {"shooter": "x", "target": "z"}]},
    ),
    "initiative": (at_peace, "fight", {"surprised": ["a"]}),
    "getaway": (at_peace, "chase", {"entrants": RUNNERS}),
    "control": (chasing, "drive", {"pace": "maximum", "manoeuvre": 2}),
    "collision": (chasing, "ram", {"target": "z"}),
    "jump": (fighting, "move", {"pace": "maximum", "jump": "long"}),
    "break": (fighting, "disengage", {"foes": ["z", "y"]}),
    "jam": (fighting, "repair", {"weapon": "derringer"}),
}
COVERED = {action for _, action, _ in CASES.values()}


def prepared(case, state):
    scene, action, fields = CASES[case]
    kind = ACTIONS[action]
    return kind(**{"character": "a"} if "character" in kind.model_fields else {}, **fields), scene(state).documents


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("case", CASES)
def test_the_odds_shown_are_those_of_playing(case, state):
    assert_odds_are_the_play(*prepared(case, state), plays=400)


def by_key(odds):
    return {outcome.key: chance for outcome, chance in odds.outcomes.items() if chance}


@pytest.mark.parametrize(
    ("case", "state"), [("blow", "worn"), ("control", "fresh"), ("jam", "worn"), ("jump", "buffed")]
)
def test_the_quick_odds_equal_those_of_the_whole_rule(case, state):
    action, documents = prepared(case, state)
    whole = odds_of(action.run, documents)
    assert not whole.sampled
    assert by_key(action.odds(documents, "gm")) == by_key(whole)


def test_a_break_counts_the_parting_blow():
    swordsman = foe(caracs={"agilite": 4, "force": 4}, skills={"armes_tranchantes": 3}, weapons=["epee"])
    scene = Scene(hero(skills={"acrobaties": 4}), swordsman)
    scene.do("fight", [6, 5, 1, 2])
    # The sword and Force add 7, and a serious wound takes 14.
    spared = marks(7).map(lambda mark: mark[1] < 10 or 2 @ icepool.d6 + 7 + (mark[1] - 10) // 3 < 14, star=False)
    chance = scene.odds("disengage", foes=["z"])["free"]
    assert (chance, round(100 * chance)) == (Fraction(30, 36) * spared.probability(True), 25)
    del scene.documents["z"]
    assert scene.odds("disengage", foes=["z"])["free"] == Fraction(30, 36)


def test_a_volley_s_second_shot_meets_the_dodge_that_the_first_left():
    shooters = (foe(id, weapons=["derringer"]) for id in "zy")
    scene = Scene(hero(caracs={"constitution": 20}, stance={"usual": (1, 1)}, skills={"acrobaties": 2}), *shooters)
    scene.do("fight", [6, 5, 3, 4, 1, 2])
    scene.do("test", [3, 3], skill="vigilance", as_action=True)

    def lands(hit, dodge):
        return hit[1] >= 10 and (hit[0] or dodge[1] < 10 or hit[1] - (dodge[1] - 9) >= 10)

    def count(first, second, dodge):
        return int(lands(first, dodge) + (second[1] >= 10) if first[1] >= 10 else lands(second, dodge))

    model = icepool.map(count, marks(3), marks(3), marks(3), star=False)
    odds = scene.odds("volley", orders=[{"shooter": "z"}, {"shooter": "y"}], target="a")
    assert all(abs(odds[str(landed)] - model.probability(landed)) < 1e-4 for landed in range(3))


def test_a_volley_whose_shots_change_each_other_s_rolls_shows_no_odds():
    with pytest.raises(BadInput):
        at_peace("fresh").odds("volley", orders=[{"shooter": "y", "target": "z"}, {"shooter": "z", "target": "a"}])
