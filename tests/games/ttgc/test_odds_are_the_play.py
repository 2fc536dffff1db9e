"""The chance on each button, against really pressing it, on sheets in every state."""

from fractions import Fraction

import pytest

from tablee.engine.actions import Rolling
from tablee.engine.asking import RollCall
from tablee.engine.odds import odds_of
from tablee.errors import Refusal
from tablee.games.ttgc.rules import GAME, Character, Crew, Draft, Fight, Gene, Rules
from tablee.games.ttgc.rules.combat.fight import Fighter, Slot
from tablee.games.ttgc.rules.endurance.days import Clock
from tablee.locales import Message
from tests.odds_check import assert_odds_are_the_play

ROLLING = {action.action.removeprefix("ttgc."): action for action in GAME.actions if issubclass(action, Rolling)}

OPTIONS = ["endurance", "grid", "turn_order", "piloting"]
XYORD, FORTRESS = (Rules(extension=name, options=OPTIONS) for name in ("xyord", "ancient_fortress"))
THIRD = Rules(edition="3", options=["destiny"])

SPELL = {"name": "Sort", "school": "astral_magic", "stats": ["esprit"], "amount": "2d6", "pm_cost": 100}
PACT = {"name": "Pacte", "stats": ["force"], "amount": "9", "pv_cost": 20, "karma_shift": 1, "area": 1}
LEA = Character(
    id="lea",
    name="Léa",
    planetary=4,
    aura_points=1,
    goal="Rentrer",
    goal_approved=True,
    owed_levels=[2],
    techniques=[SPELL, PACT],
)
WOLF = Character(id="wolf", name="Loup", npc=True, stats={"force": 60, "agilite": 30})
RAT = Character(id="rat", name="Rat", npc=True, stats={"agilite": 20})
FIGHT = Fight(
    fighters=[Fighter(character=id) for id in ("lea", "wolf", "rat")],
    slots=[Slot(character=id, group=id) for id in ("lea", "wolf", "rat")],
)
BLESSING = [{"name": "Grâce", "value": 15}, {"name": "Œil", "value": 6, "scope": "critical"}]
STATES = {
    "fresh": {},
    "tired": {"fp": 8, "fm": 3},
    "wounded": {"pv": 30, "fp": 5, "fm": 7, "routine": {"pv_lost": 90}},
    "buffed": {"karma": 4, "bonuses": BLESSING, "fm": 8, "routine": {"focused": True}},
    "hexed": {"hexes": [3, 5, 6], "bonuses": BLESSING, "fp": 8},
}
CALL = RollCall(id="call", about=Message("ttgc.action.test"), terms='{"stats": ["esprit"]}', characters=["lea"])
ME = {"character": "lea"}
PLAYED = [
    ("test", ME | {"stats": ["force", "esprit"], "modifier": 5}, [XYORD]),
    ("test", ME | {"target": 40}, [THIRD]),
    ("asked_test", ME | {"call": "call"}, [XYORD, CALL]),
    ("use", ME | {"technique": "Sort", "targets": ["wolf"]}, [XYORD, FIGHT]),
    ("use", ME | {"technique": "Pacte", "targets": ["wolf", "rat"]}, [XYORD, FIGHT]),
    ("sprint", ME, [XYORD, FIGHT]),
    ("concentrate", ME, [XYORD, FIGHT]),
    ("point", ME | {"point": "light"}, [XYORD, FIGHT]),
    ("point", ME | {"point": "dark"}, [THIRD]),
    ("pilot", ME | {"vehicle": "light", "stress": 2}, [XYORD]),
    ("aura", ME | {"victim": "wolf"}, [XYORD]),
    ("intuition", ME, [XYORD]),
    ("luck", ME, [THIRD]),
    ("destiny", ME, [THIRD]),
    ("damage", {"targets": ["lea"], "amount": "1d4"}, [XYORD]),
    ("advance", ME | {"level": 2, "stats": ["chance", "force"]}, [XYORD]),
    ("mutate", ME | {"points": 100}, [FORTRESS, Gene(id="gene", name="Branchies")]),
]
OLD = Character(id="old", name="Zoé", edition_3=True)
DRAFT = Draft(id="draft", name="Zoé", owner="gm")
CONVERSION = DRAFT.edited(source=OLD, afresh=False)
DRAFTED = [
    ("draft_roll", {"draft": "draft", "throwing": "reserves"}, [XYORD, DRAFT]),
    ("draft_roll", {"draft": "draft", "throwing": "stats"}, [XYORD, OLD, CONVERSION]),
]
WITHOUT_OUTCOME = [
    ("fight", {}, [XYORD]),
    ("foes", {"name": "Ours", "actions": 2}, [XYORD, FIGHT]),
    ("next", {"turn": "1:lea"}, [XYORD, FIGHT]),
    ("end_fight", {}, [XYORD, FIGHT]),
    ("time", {"minutes": 15}, [XYORD]),
    (
        "approve",
        {"draft": "draft", "force": True},
        [XYORD, OLD, CONVERSION.edited(stat_dice=[50, 50], assigned={})],
    ),
]


def table_of(documents, **sheet):
    return {each.id: each for each in (LEA.edited(**sheet), WOLF, RAT, Clock(), Crew(), *documents)}


def chance(name, documents, sheet, **fields):
    return ROLLING[name](**ME, **fields).odds(table_of(documents, **sheet), "gm").chance(lambda each: each.success)


def named(cases):
    return pytest.mark.parametrize(("name", "fields", "documents"), cases, ids=[case[0] for case in cases])


def test_every_rolling_action_is_compared():
    assert {name for name, _, _ in PLAYED + DRAFTED + WITHOUT_OUTCOME} == ROLLING.keys()


@pytest.mark.parametrize("state", STATES)
@named(PLAYED)
def test_the_odds_are_those_of_playing(name, fields, documents, state):
    action, table = ROLLING[name](**fields), table_of(documents, **STATES[state])
    assert None not in assert_odds_are_the_play(action, table, plays=250)


@named(DRAFTED)
def test_a_draft_s_odds_are_those_of_its_first_throw(name, fields, documents):
    assert_odds_are_the_play(ROLLING[name](**fields), table_of(documents), plays=400)


@named(WITHOUT_OUTCOME)
def test_dice_that_decide_nothing_for_their_sender_show_no_chance(name, fields, documents):
    assert assert_odds_are_the_play(ROLLING[name](**fields), table_of(documents), plays=5) == {None: 1}


@pytest.mark.parametrize("state", [*STATES.values(), {"karma": -7}, {"karma": 10}, {"forced": "failure"}])
@named([case for case in PLAYED if case[0] in ("test", "use", "aura")])
def test_odds_worked_out_apart_are_exactly_the_rule_s(name, fields, documents, state):
    if state.get("karma") == 10 and fields.get("technique") == "Pacte":
        state = {"karma": 9}
    action, table = ROLLING[name](**fields), table_of(documents, **state)
    assert action.odds(table, "gm").outcomes == odds_of(action.run, table).outcomes


def test_the_pm_paid_tire_before_the_test():
    assert chance("use", [XYORD], {"fm": 2}, technique="Sort") == Fraction(50, 100)
    assert chance("use", [XYORD], {"fm": 3}, technique="Sort") == Fraction(45, 100)


def test_a_skill_s_own_karma_brings_its_d10():
    scores = [face if face in (42, 66) else face - pull for face in range(1, 101) for pull in range(1, 11)]
    assert chance("use", [XYORD], {"karma": 3}, technique="Pacte") == Fraction(1, 2)
    assert chance("use", [XYORD], {"karma": 4}, technique="Pacte") == Fraction(sum(s <= 50 for s in scores), 1_000)


@pytest.mark.parametrize("name", ["use", "sprint"])
def test_an_action_granted_by_the_gm_tires_before_its_test(name):
    acted = FIGHT.edited(slots=[Slot(character="lea", group="lea", spent=True)])
    assert chance(name, [XYORD, acted], {"fp": 3, "openings": [{"cause": "granted"}]}) == Fraction(45, 100)


def test_a_double_4_counts_its_free_reroll():
    # 50 réussites, and 49 échecs rolled again: a 66 stands.
    assert chance("test", [THIRD], {"omens": ["reroll"]}, stats=["force"]) == Fraction(745, 1_000)


def test_a_cast_shows_the_odds_of_its_release_once_paid_for():
    slow = {"fm": 3, "techniques": [SPELL | {"cast": 2}]}
    assert chance("use", [XYORD, FIGHT], slow, technique="Sort") == Fraction(45, 100)


def test_an_attack_on_a_crowd_has_exact_odds():
    rats = [RAT.edited(id=f"rat-{number}") for number in range(12)]
    # At 50, an attack is super-critical on 1 face, critical on 10 and plain on 39. They are parried on 1, 11 and 50.
    stopped = sum(faces * Fraction(parried, 100) ** 12 for faces, parried in ((1, 1), (10, 11), (39, 50))) / 100
    assert chance("use", [XYORD, *rats], {}, targets=[rat.id for rat in rats]) == Fraction(1, 2) - stopped


def test_a_test_that_would_be_refused_shows_no_odds():
    with pytest.raises(Refusal):
        chance("test", [XYORD], {"pv": 0}, stats=["force"])
