"""Gear that is used, the clock that work moves, and what a card must not give away."""

from fractions import Fraction

import pytest

from tablee.errors import Refusal
from tablee.games.scholar.rules.travel.vehicles import Vehicle
from tests.games.scholar.kit import Scene, foe, hero

HOUR = 3_600


def carrying(*items, **fields):
    return hero(gear=[{"item": each} if isinstance(each, str) else each for each in items], **fields)


def test_a_lantern_cancels_darkness_within_six_metres_for_an_hour_of_oil():
    scene = Scene(carrying({"item": "lampe", "spent": 9}, weapons=["arc_court"], cents=100), foe())

    def misses(metres):
        return scene.odds("attack", target="z", distance=metres, darkness=8)["miss"]

    dark = misses(6)
    scene.do("light")
    assert misses(6) < dark == misses(7)
    scene.do("time", span="hour")
    assert misses(6) == dark
    with pytest.raises(Refusal, match="plus d’huile"):
        scene.do("light")
    scene.do("refill", item="lampe")
    assert (scene["a"].supplies("lampe"), scene["a"].cents) == (10, 0)


def test_the_wild_eats_four_days_of_food_then_tires():
    scene = Scene(carrying("necessaire_de_survie"), hero("b"), foe())
    scene.do("time", span="day", count=3, wild=True)
    assert [scene[id].fatigue.tired for id in "abz"] == [0, 3, 0]
    scene.do("time", span="day", count=2, wild=True)
    assert [scene[id].fatigue.tired for id in "ab"] == [1, 5]
    assert (scene["a"].supplies("necessaire_de_survie"), scene["b"].vitality) == (0, "unconscious")
    scene.do("time", span="day")
    assert scene["b"].up


def test_the_briefcase_and_the_scrambled_phone():
    scene = Scene(carrying("mallette_mystere", "cellulaire_brouille"), foe(skills={"informatique": 2}))
    assert scene.odds("smuggle") == {"rings": Fraction(1, 6), "silent": Fraction(5, 6)}
    assert "It rings" in scene.do("smuggle", [1])
    assert "Failure: 9" in scene.do("wiretap", [3, 3], target="z")


def test_sneaking_halves_one_s_move_until_one_gives_it_up():
    scene = Scene(hero(), foe())
    scene.do("oppose", [5, 5, 2, 2], rivals=["z"], stealth=True)
    with pytest.raises(Refusal, match="À pas de loup"):
        scene.do("move", pace="normal")
    assert "1.5 m" in scene.do("move", pace="cautious")
    scene.do("end_effect", source="sneaking", seat="seat-a")
    assert "3 m" in scene.do("move", pace="normal")


@pytest.mark.parametrize(
    ("action", "dice", "fields"),
    [("oppose", [2, 2, 5, 5], {"rivals": ["z"], "stealth": True}), ("attack", [2, 2], {"target": "z"})],
)
def test_being_spotted_or_attacking_ends_it(action, dice, fields):
    scene = Scene(hero(effects=[{"source": "sneaking"}]), foe())
    scene.do(action, dice, **fields)
    assert scene.effects("a") == []


@pytest.mark.parametrize(("timed", "hours"), [(True, [1, 1, 3]), (False, [0, 0, 0])])
def test_work_moves_the_clock_and_helpers_share_the_hours(timed, hours):
    scene = Scene(hero(), hero("b"))
    scene.do("task", name="Radeau", skill="athletisme", goal=50, timed=timed)
    passed = []
    for worker, haste in (("a", "steady"), ("b", "steady"), ("b", "care")):
        scene.do("work", [3, 3], character=worker, task=scene["Radeau"].id, haste=haste)
        passed.append(scene["clock"].seconds // HOUR - 9)
    assert passed == hours


def test_pulling_strings_takes_the_caller_s_time():
    scene = Scene(hero(gifts={"influence": 1}, pools={"influence": 1}))
    scene.do("favour", [3], gimmick="influence", favour="information")
    assert scene["clock"].seconds == 9 * HOUR + 30 * 60


@pytest.mark.parametrize(
    ("holding", "sample", "figures"),
    [
        ({"good": "corvette", "fittings": ["ordinateur", "petite_arme"]}, "corvette", ("vaisseaux_moyens", True, True)),
        ({"good": "luxe", "antigrav": True}, "sportive", ("antigrav", False, False)),
    ],
)
def test_one_s_own_vehicle_races_as_it_is_fitted_and_keeps_its_dents(holding, sample, figures):
    scene = Scene(hero(holdings=[holding]), foe())
    entrants = [{"character": "a", "sample": sample, "vehicle_name": "Flèche", "fleeing": True}, {"character": "z"}]
    scene.do("chase", [5, 5, 2, 2], entrants=entrants)
    vehicle = scene["Flèche (A)"]
    assert (vehicle.skill, vehicle.armed, vehicle.computer) == figures
    scene.set(vehicle.id, dents=[{"severity": "light", "zone": "speed"}])
    scene.do("end_fight")
    scene.do("chase", [5, 5, 2, 2], entrants=entrants)
    assert [len(each.dents) for each in scene.documents.values() if isinstance(each, Vehicle)] == [1]


def test_ultra_precision_does_not_clear_jams():
    jam = [{"weapon": "derringer", "jam": 5}]
    scene = Scene(hero(gifts={"ultra_precision:armes_de_poing": 1}, weapons=["derringer"], magazines=jam))
    assert "Failure: 9" in scene.do("repair", [3, 3])


def test_a_player_s_card_is_the_same_whether_or_not_the_foe_wears_mail(party, dice):
    cards = []
    for armour, faces in ((None, [4, 3, 3, 6]), ("cotte_de_maille", [4, 3, 3, 6, 5])):
        table = party("scholar")
        table.ana.act("character", name="Léa", weapons=[{"weapon": "moyen_calibre"}])
        table.gm.act("foes", name="Garde", armour=armour)
        table.gm.act("preferences", habits=[{"topic": "scholar.topic.defend", "standing": "never"}])
        dice.load(*faces)
        table.ana.act("attack", character="Léa", target="Garde")
        cards.append(table.ana.text)
        assert ("limb die" in table.gm.text) == bool(armour)
    assert cards[0] == cards[1]
    assert "Serious wound (limb)" in cards[0]


def test_the_odds_of_a_reroll_do_not_give_away_a_foe_s_volonte(party, dice):
    table = party("scholar")
    gimmicks = [{"gimmick": "magie", "choice": "blanche"}]
    table.ana.act("character", name="Inès", gimmicks=gimmicks, skills=[{"skill": "empathie"}])
    table.gm.act("foes", name="Garde")
    dice.load(2, 2)
    table.ana.act("cast", character="Inès", spell="empathie", target="Garde")
    with table.ana.session.look() as sight:
        assert [offer.chance for offer in sight.questions[0].offers] == [None, None]
