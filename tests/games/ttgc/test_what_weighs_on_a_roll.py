"""Unconsciousness, exhaustion, aura and situations reach every roll that they should, and no later one."""

from fractions import Fraction

import pytest

from tablee.errors import BadInput
from tests.games.ttgc.test_fights import duel
from tests.games.ttgc.test_odds import odds

ATTEMPTS = {
    "agilite": ("test", {"stats": ["agilite"]}),
    "esprit": ("test", {"stats": ["esprit"]}),
    "chance": ("test", {"stats": ["chance"]}),
    "target": ("test", {"target": 50}),
    "pilot": ("pilot", {"vehicle": "heavy"}),
    "intuition": ("intuition", {}),
    "aura": ("aura", {"victim": "Loup"}),
    "posture": ("posture", {"posture": "offensive"}),
    "point": ("point", {"point": "dark"}),
    "attack": ("use", {"targets": ["Loup"], "amount": "1"}),
}


def xyord(table, *options):
    t = duel(table, "endurance", "piloting", *options, extension="xyord")
    t.set("Loup", aura_points=4)
    return t


def hex_lea(t, face):
    t.set("Léa", anti_aura=0)
    t.do("aura", "Loup", victim="Léa", roll=[face])


@pytest.mark.parametrize(
    ("sheet", "allowed"),
    [
        ({"pv": 1, "fp": 9, "fm": 9}, set(ATTEMPTS)),
        ({"pv": 0}, set()),
        ({"pv": -50}, set()),
        ({"fp": 10, "fm": 10}, set()),
        ({"fp": 10}, {"esprit", "chance", "target", "intuition", "aura"}),
        ({"fm": 10}, {"agilite", "chance", "target", "posture", "attack"}),
    ],
)
def test_what_the_unconscious_and_the_exhausted_may_still_do(table, sheet, allowed):
    t = xyord(table)
    t.set("Léa", aura_points=1, **sheet)
    for name, (action, fields) in ATTEMPTS.items():
        if name not in allowed:
            assert t.refusal(action, "Léa", by=t.ana, **fields) in ("down", "collapsed", "exhausted", "mind_exhausted")
        entry = t.gm.act(action, character="Léa", force=True, **fields)
        assert ("overrule" in t.gm.journal[-1]["text"].lower()) == (name not in allowed)
        t.gm.act("undo", entry=entry)


def test_whoever_collapses_loses_their_turn_and_flies_nothing(table):
    t = xyord(table, "turn_order")
    t.hero("Tom", by=t.bob)
    t.do("fight")
    t.set("Léa", fp=10, fm=10)
    assert t.names(t.fight().slots) == t.names(t.fight(t.bob).slots) == ["Tom", "Loup"]
    assert t.refusal("pilot", "Tom", vehicle="heavy", copilots=["Léa"]) == "collapsed"
    t.do("end_fight")
    t.do("fight")
    assert t.fight().fighter(t.gm["Léa"]["id"]) is None


def test_the_unconscious_tempt_no_luck(table):
    t = duel(table, edition="3")
    t.set("Léa", pv=0)
    assert t.refusal("luck", "Léa") == "down"


@pytest.mark.parametrize(("purposes", "amount"), [(["hindering"], ""), (["offensive"], "1")])
def test_a_psychic_attack_that_lands_tires_once(table, purposes, amount):
    t = duel(table, "endurance")
    t.teach("Loup", "Hurlement", purposes=purposes, amount=amount, psychic=True)
    howl = {"technique": "Hurlement", "targets": ["Léa"]}
    t.do("use", "Loup", roll=[30], answers=["esquive"], **howl)
    assert t.read("Léa", "fm") == 0
    t.do("use", "Loup", answers=["none"], **howl)
    assert t.read("Léa", "fm") == 2


def test_extreme_mental_fatigue_stops_only_the_casting_of_spells(table):
    t = duel(table, "endurance")
    t.teach("Léa", "Élan", purposes=["utility"], cast=1)
    t.teach("Léa", "Rituel", purposes=["utility"], cast=1, school="elemental")
    t.set("Léa", fm=8)
    t.do("fight")
    assert t.refusal("use", "Léa", technique="Rituel") == "no_channelling"
    t.do("use", "Léa", technique="Élan")
    t.next()
    t.set("Léa", fm=7)
    assert "Léa stops casting Élan" in t.do("use", "Léa", technique="Rituel")
    assert t.read("Léa", "casting")["name"] == "Rituel"


@pytest.mark.parametrize(
    ("face", "chance"),
    [(1, 60), (2, 60), (3, 50), (4, 40), (5, 36), (6, 30)],
)
def test_aura_weighs_on_one_piloting_roll(table, face, chance):
    t = xyord(table)
    t.set("Léa", planetary=6)
    hex_lea(t, face)
    flight = {"character": "Léa", "vehicle": "heavy"}
    assert odds(t.ana, "pilot", **flight)[1] == Fraction(chance, 100)
    t.ana.act("pilot", **flight)
    assert (t.read("Léa", "hexes"), odds(t.ana, "pilot", **flight)[1]) == ([], Fraction(6, 10))


def test_aura_makes_a_sure_pilot_roll(table):
    t = xyord(table)
    t.set("Léa", planetary=4)
    hex_lea(t, 3)
    told = t.do("pilot", "Léa", vehicle="single_seater", roll=[4])
    assert ("Aura −1" in told, "Failure" in told) == (True, True)


@pytest.mark.parametrize(("face", "chance"), [(3, Fraction(2, 6)), (4, Fraction(2, 6)), (5, Fraction(1, 4))])
def test_aura_weighs_on_intuition_and_tells_the_player_nothing(table, face, chance):
    t = xyord(table)
    t.set("Léa", intuition=4)
    hex_lea(t, face)
    assert odds(t.ana, "intuition", character="Léa")[1] == chance
    t.do("intuition", "Léa", by=t.ana, roll=[1, 6] if face == 5 else [6])
    assert ("False" in t.gm.journal[-1]["text"], "False" in t.ana.text) == (True, False)
    assert "rerolled" not in t.ana.journal[-1]["text"]


def test_an_avantage_and_a_desavantage_weigh_on_every_roll(table):
    t = xyord(table)
    t.set("Léa", planetary=5)
    flight = {"character": "Léa", "vehicle": "heavy"}
    t.do("point", "Léa", point="light", roll=[5])
    assert odds(t.ana, "pilot", **flight)[1] == Fraction(7, 10)
    assert odds(t.ana, "intuition", character="Léa")[1] == Fraction(3, 6)
    hex_lea(t, 5)
    assert odds(t.ana, "pilot", **flight)[1] == Fraction(7, 10) * Fraction(5, 10)
    t.do("reset", "Léa")
    t.do("point", "Léa", point="dark")
    t.do("fight")
    t.do("end_fight", roll=[4])
    assert odds(t.ana, "pilot", **flight)[1] == Fraction(4, 10)


def test_aura_strips_an_attack_s_damage_bonuses_once(table):
    t = xyord(table)
    t.set(
        "Léa", bonuses=[{"name": name, "scope": "damage", "value": value} for name, value in (("Fil", 9), ("Mal", -2))]
    )
    hex_lea(t, 2)
    for pv in (182, 155):
        t.do("use", "Léa", targets=["Loup"], amount="20", roll=[30])
        assert t.read("Loup", "pv") == pv
    with pytest.raises(BadInput):
        t.gm.act("aura", character="Loup", victim="Loup")


def test_a_player_has_the_odds_of_an_aura_on_a_foe(table):
    t = xyord(table)
    t.set("Léa", aura_points=1)
    assert odds(t.ana, "aura", character="Léa", victim="Loup")[1] == Fraction(5, 6)


def test_a_defence_is_offered_with_each_situation_that_fits_it(table, dice):
    t = duel(table)
    t.set("Léa", bonuses=[{"name": "Sous-bois", "scope": "situation", "stat": "agilite", "value": 20}])
    dice.load(30)
    t.gm.act("use", character="Loup", technique="Croc", targets=["Léa"])
    assert [(each["choice"], each["chance"]) for each in t.ana.questions[0]["choices"][1:]] == [
        ("parade", "3/5"),
        ("esquive", "61/100"),
        ("esquive Sous-bois", "4/5"),
    ]
    dice.load(81)
    t.ana.answer("esquive sous-bois")
    assert t.read("Léa", "pv") == 255


@pytest.mark.parametrize(("action", "needed"), [("sprint", 86), ("concentrate", 45)])
def test_a_sprint_and_a_concentration_take_a_modifier_and_a_situation(table, action, needed):
    t = duel(table, "grid", "endurance")
    t.set("Léa", fm=8, bonuses=[{"name": "Calme", "scope": "situation", "value": 20}])
    t.do("fight")
    assert f"Needs {needed}" in t.do(action, "Léa", modifier=5, situations=["Calme"], roll=[30])


def test_concentration_eases_the_next_round_alone(table):
    t = duel(table, "endurance")
    t.set("Léa", fp=6)
    t.do("fight")
    t.do("concentrate", "Léa")
    for needed in (50, 55, 50):
        assert f"Needs {needed}" in t.do("test", "Léa", stats=["force"], roll=[30])
        t.next()
