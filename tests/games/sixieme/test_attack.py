"""A roll made against a PNJ, and what a result shows first."""

import pytest

from tablee.engine.notes import Role, Spot, Tone
from tablee.errors import BadInput, Conflict, TableeError
from tablee.games.sixieme.awaited import awaited
from tablee.locales import translate


@pytest.fixture
def fight(table):
    table.gm.act("foe", name="Ogre", niveau="professionnel")
    return table


def notes(seat):
    with seat.session.look() as sight:
        return list(sight.cards(1)[0].notes)


def spotted(seat, spot):
    return [translate(note.text, "en") for note in notes(seat) if note.spot is spot]


def test_every_reussite_is_a_dommage_and_nothing_is_left_to_decide(fight):
    # 14 − 3 starts three fives.
    fight.roll(14, 3, foe="Ogre")
    assert (fight.gm["Ogre"]["life"], fight.all("result"), fight.gm["Léa"]["pouvoir"]) == (7, [], 0)
    assert "Léa attacks Ogre" in fight.bob.text
    assert spotted(fight.bob, Spot.EFFECT) == ["Ogre takes 3 damage: hurt"]
    fight.gm.act("undo")
    assert fight.gm["Ogre"]["life"] == 10


def test_a_debt_is_repaid_before_the_blow(fight):
    fight.set("Léa", pouvoir=-1)
    fight.roll(14, 3, foe="Ogre")
    assert (fight.gm["Ogre"]["life"], fight.gm["Léa"]["pouvoir"]) == (8, 0)


def test_a_refusal_and_pouvoir_both_still_strike(fight):
    fight.roll(7, 9, foe="Ogre")
    fight.ana.answer("refuse-0")
    fight.ana.answer(dice=[6])
    assert fight.gm["Ogre"]["life"] == 9
    fight.roll(7, 3, foe="Ogre", threshold=2)
    fight.ana.act("commit", result=fight.result["id"], pouvoir=1)
    assert (fight.gm["Ogre"]["life"], fight.all("result")) == (8, [])


def test_a_miss_hurts_nobody_and_its_echecs_are_allotted(fight):
    fight.roll(7, 18, foe="Ogre")
    fight.ana.answer("accept")
    assert (fight.gm["Ogre"]["life"], fight.result["stage"], fight.result["budget"]) == (10, "failures", 3)


def test_the_reussites_are_kept_if_the_pnj_falls_first_and_the_fallen_are_refused(fight):
    fight.roll(7, 3, foe="Ogre", threshold=2)
    fight.set("Ogre", life=1)
    fight.roll(14, 3, who="Tom", foe="Ogre")
    assert spotted(fight.ana, Spot.FATAL) == ["Ogre takes 3 damage: out of action"]
    fight.ana.act("commit", result=fight.result["id"], pouvoir=1)
    assert fight.result["stage"] == "surplus"
    with pytest.raises(Conflict):
        fight.roll(14, 3, foe="Ogre")


def test_an_attack_serves_nothing_else_and_names_no_hidden_pnj(fight):
    fight.gm.act("gauge", name="Door")
    with pytest.raises(BadInput):
        fight.roll(14, 3, foe="Ogre", gauge="Door")
    fight.gm.act("foe", name="Wraith", niveau="amateur", hidden=True)
    with pytest.raises(TableeError):
        fight.roll(14, 3, foe=fight.gm["Wraith"]["id"])
    fight.gm.act("test", character="Léa", competence="perception", bonus=14, foe="Wraith", dice=[3])
    assert (fight.gm["Wraith"]["life"], "Wraith" in fight.ana.text + str(fight.ana.view)) == (2, False)


def test_a_waiting_fumble_already_shows_its_verdict_its_d20_and_its_seuil(table):
    table.roll(11, 20, threshold=2)
    (verdict,) = (note for note in notes(table.ana) if note.role is Role.VERDICT)
    (throw,) = (note for note in notes(table.ana) if note.spot is Spot.THROW)
    assert (translate(verdict.text, "en"), verdict.tone) == ("Fumble: 4 failures", Tone.AWFUL)
    assert ([die.face for die in throw.dice], [part.value for part in throw.parts]) == ([20], [11, -20])
    assert spotted(table.ana, Spot.TARGET) == ["Threshold: 2 successes"]


@pytest.mark.parametrize(
    ("terms", "label"),
    [
        ({}, "Accept and pick the price: 3d6 to the pot"),
        ({"gauge": "Door"}, "Accept: −3 to the gauge, 3d6 to the pot"),
        ({"attack": True, "threshold": 2}, "Accept: take 5 failures, 3d6 to the pot"),
        ({"inflicts": "Sleep", "threshold": 2}, "Accept: Sleep 5, 3d6 to the pot"),
        ({"attack": True, "threshold": 2, "secret_threshold": True}, "Accept: 3d6 to the pot"),
    ],
)
def test_accepting_says_what_it_costs_unless_that_is_secret(table, terms, label):
    table.gm.act("gauge", name="Door")
    table.gm.act("ask", characters=["Léa"], **terms)
    table.roll(7, 18, call=table.call)
    with table.ana.session.look() as sight:
        assert translate(sight.questions[0].offers[0].label, "en") == label


def test_a_player_is_called_for_a_roll_a_result_and_a_floor_that_was_given(table):
    def calls():
        with table.ana.session.look() as sight:
            return [translate(each.call, "en") for each in awaited(sight) if each.seat == sight.seat]

    table.gm.act("floor", player="Ana")
    assert calls() == ["You have the floor"]
    table.gm.act("ask", characters=["Léa"])
    assert calls() == ["Your roll", "You have the floor"]
    table.roll(14, 3, call=table.call)
    assert calls() == ["A result awaits you"]
