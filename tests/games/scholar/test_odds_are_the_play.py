"""The chance on each button outside a fight, against really pressing it, and against the whole rule enumerated."""

import pytest

from tablee.engine.actions import Rolling
from tablee.engine.asking import RollCall
from tablee.engine.odds import odds_of
from tablee.games.scholar.rules import GAME
from tablee.games.scholar.rules.rolls.checks import Foreseen, Unforeseen
from tablee.games.scholar.rules.rolls.contests import Task
from tablee.locales import msg
from tests.games.scholar.kit import ACTIONS, Scene, foe, hero
from tests.games.scholar.test_fight_odds import COVERED
from tests.odds_check import assert_odds_are_the_play

GIFTS = ("renommee:credit", "sixieme_sens", "scientifique", "influence", "contacts", "psycher", "survivor:jungle")
GEAR = ("pieges", "cellulaire_brouille", "mallette_mystere", "trousse_de_soins")
BUFFS = ("aura", "intelligence_supra", "perception_extraordinaire", "connaissance_universelle")
STATES = {
    "fresh": {},
    "tired": {"fatigue": {"winded": 1, "tired": 1}, "exerted": {"unbroken": (0, 0, 60), "total": (0, 0, 1_800)}},
    "wounded": {"wounds": ["light", "superficial", "superficial"]},
    "buffed": {"effects": [{"source": source, "for_scene": True} for source in (*BUFFS, "endurance_surhumaine")]},
}
CASES = [
    ("test", {"skill": "vigilance", "difficulty": 2, "using": ["survivor"]}),
    ("test", {"carac": "charisme", "second_carac": "volonte"}),
    ("asked_test", {"call": "call", "using": ["survivor"]}),
    ("oppose", {"rivals": ["z"], "skill": "baratin", "rival_skill": "psychologie"}),
    ("oppose", {"rivals": ["z", "b"], "stealth": True}),
    ("group_test", {"characters": ["a", "z"], "skill": "vigilance", "difficulty": 1}),
    ("work", {"task": "task", "haste": "rush", "lacking": 1}),
    ("treat", {"target": "b"}),
    ("horror", {"characters": ["a"], "horror": 9}),
    ("hazard", {"characters": ["a"], "peril": "fall", "distance": 9}),
    ("hazard", {"characters": ["a"], "peril": "fire", "exposure": 3}),
    ("hazard", {"characters": ["a"], "peril": "poison"}),
    ("hazard", {"characters": ["a"], "peril": "trap", "difficulty": 3}),
    ("hazard", {"characters": ["a"], "peril": "explosion", "shards": 2, "damage": 6}),
    ("effort", {"characters": ["a"], "exertion": "intense", "span": "minute", "count": 24}),
    ("effort", {"characters": ["a", "z"], "exertion": "intense"}),
    ("cast", {"spell": "guerison", "target": "b", "severity": "serious", "will_first": True}),
    ("cast", {"spell": "attaque_mentale", "target": "z"}),
    ("cast", {"spell": "invocation", "power": 3}),
    ("gimmick", {"gimmick": "sixieme_sens"}),
    ("gimmick", {"gimmick": "scientifique"}),
    ("renown", {"target": "z", "circle": "outside"}),
    ("favour", {"gimmick": "influence", "favour": "information"}),
    ("favour", {"gimmick": "contacts", "favour": "supplies", "amount": 4}),
    ("trap", {}),
    ("smuggle", {}),
    ("wiretap", {"target": "z"}),
    ("sell", {"shelf": "gear", "index": 0}),
    ("create", {"name": "Léa", "rolled": 2}),
]
IDS = [f"{action}-{number}" for number, (action, _) in enumerate(CASES)]


def table(state):
    sheet = hero(
        skills={"vigilance": 2, "soigner": 2, "guerison": 2, "attaque_mentale": 2, "invocation": 2},
        gifts=dict.fromkeys(GIFTS, 2),
        gear=[{"item": item} for item in GEAR],
        pools={"influence": 2, "contacts": 2},
        willpower=2,
        **STATES[state],
    )
    others = hero("b", wounds=["serious"]), foe(skills={"vigilance": 1}, **STATES[state])
    terms = '{"skill": "vigilance", "difficulty": 1}'
    call = RollCall(id="call", about=msg("scholar.die.test"), terms=terms, characters=["a"])
    return Scene(sheet, *others, call, Task(id="task", name="Moteur", skill="mecanique"), exhaustion=True).documents


def action_of(name, fields):
    kind = ACTIONS[name]
    return kind(**{"character": "a"} if "character" in kind.model_fields else {}, **fields)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(("name", "fields"), CASES, ids=IDS)
def test_the_odds_are_the_frequencies_of_play(name, fields, state):
    assert_odds_are_the_play(action_of(name, fields), table(state), plays=300)


SHORT_CUTS = [case for case in CASES if ACTIONS[case[0]].odds is not Foreseen.odds]


@pytest.mark.parametrize(("name", "fields"), SHORT_CUTS, ids=[name for name, _ in SHORT_CUTS])
def test_odds_that_run_only_part_of_their_rule_equal_those_of_all_of_it(name, fields):
    action, state = action_of(name, fields), table("wounded")
    whole = odds_of(action.run, state)
    assert not whole.sampled
    assert whole.outcomes == {outcome: p for outcome, p in action.odds(state, "gm").outcomes.items() if p}


def test_every_rolling_action_is_compared_or_has_no_odds():
    rolling = {kind.action.removeprefix("scholar.") for kind in GAME.actions if issubclass(kind, Rolling)}
    without_odds = {name for name in rolling if issubclass(ACTIONS[name], Unforeseen)}
    assert rolling - without_odds == {name for name, _ in CASES} | COVERED
