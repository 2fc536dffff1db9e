"""Actions that wait: for an answer, for real dice, through a restart."""

import json
import sqlite3
from contextlib import closing

import pytest

from tablee.errors import BadInput, Conflict, Forbidden
from tablee.table.host import Host
from tests.support import Seated


@pytest.fixture
def duel(party):
    table = party("scholar")
    table.ana.act("character", name="Léa", weapons=[{"weapon": "moyen_calibre"}])
    table.bob.act("character", name="Marc", weapons=[{"weapon": "moyen_calibre"}])
    return table


@pytest.mark.parametrize(
    ("game", "action", "dice_faces", "answer", "verdict"),
    [
        ("ttgc", {"stats": ["force"], "real_dice": True}, [], {"dice": [42]}, "Super-critical success"),
        ("scholar", {"skill": "vigilance"}, [1, 2, 5, 5], {"choice": "reroll"}, "Success: 13, margin 3"),
        ("sixieme", {"competence": "naturel"}, [3, 6], {"choice": "refuse-0"}, "1 success"),
    ],
)
def test_a_waiting_action_survives_a_restart(party, host, dice, game, action, dice_faces, answer, verdict):
    table = party(game)
    table.ana.act("character", name="Léa")
    dice.load(*dice_faces)
    table.ana.act("test", character="léa", **action)
    asked = table.ana.questions
    host.database.close()
    with Host(host.database.path, draw=dice) as reopened:
        ana = Seated(reopened.authenticate(table.links.table, table.ana.token), None)
        assert ana.questions == asked
        ana.answer(**answer)
        assert verdict in ana.journal[-1]["text"]
        assert ana.questions == []


def test_an_announced_total_holds_and_a_wound_taken_meanwhile_stays(duel, dice):
    dice.load(4, 4)
    duel.ana.act("attack", character="Léa", target="Marc")
    for name in ("Léa", "Marc"):
        duel.gm.act("edit", document=name, values={"wounds": [{"severity": "serious"}]})
    assert "An attack at 11" in duel.bob.questions[0]["text"]
    dice.load(4, 2)
    duel.bob.answer("none")
    assert [wound["severity"] for wound in duel.bob["Marc"]["wounds"]] == ["serious", "light"]


def test_a_question_gives_each_option_its_odds(duel, dice):
    dice.load(4, 4)
    duel.ana.act("attack", character="Léa", target="Marc")
    # Stopping an 11 takes a defence of 11, so 8 or more on 2d6 at +3.
    assert [(each["choice"], each["chance"]) for each in duel.bob.questions[0]["choices"]] == [
        ("none", "0"),
        ("dodge", "5/12"),
    ]


def test_only_the_asked_seat_or_the_gm_answers_and_only_once(duel, dice):
    dice.load(4, 4, 1, 1)
    question = duel.ana.act("attack", character="Léa", target="Marc")
    assert duel.ana.questions == []
    with pytest.raises(Forbidden):
        duel.ana.act("answer", question=question, choice="none")
    with pytest.raises(BadInput, match="dodge"):
        duel.bob.act("answer", question=question, choice="parry")
    duel.gm.act("answer", question=question, choice="none")
    assert "The GM answers for Bob" in duel.ana.text
    with pytest.raises(Conflict):
        duel.bob.act("answer", question=question, choice="dodge")


def test_standing_answers_spare_the_questions(duel, dice):
    duel.ana.act("preferences", habits=[{"topic": "scholar.topic.reroll_failure", "standing": "always"}])
    duel.bob.act("preferences", habits=[{"topic": "scholar.topic.defend", "standing": "never"}])
    dice.load(1, 2, 4, 4, 4, 2)
    duel.ana.act("attack", character="Léa", target="Marc")
    assert duel.gm.questions == []
    assert (duel.gm["Léa"]["willpower"], len(duel.gm["Marc"]["wounds"])) == (2, 1)


def test_real_dice_are_each_seat_s_own_setting(duel, dice):
    duel.bob.act("preferences", real_dice=True)
    dice.load(4, 4)
    duel.ana.act("attack", character="Léa", target="Marc")
    duel.bob.answer("dodge")
    assert duel.bob.questions[0]["dice"] == {"sides": 6, "count": 2}
    before = duel.gm.journal
    for faces in ([3, 7], [3], [3, 3, 3]):
        with pytest.raises(BadInput):
            duel.bob.answer(dice=faces)
    assert duel.gm.journal == before
    duel.bob.answer(dice="5 5")
    assert duel.ana.journal[-1]["text"].endswith("Miss")


def test_a_player_s_dice_are_never_the_defender_s(duel, dice):
    duel.bob.act("preferences", habits=[{"topic": "scholar.topic.defend", "standing": "always"}])
    dice.load(5, 5)
    duel.ana.act("attack", character="Léa", target="Marc", dice=[4, 4, 1, 1])
    assert "Dodge at 13" in duel.ana.text


def test_running_out_of_dice_after_the_server_rolled_is_no_free_reroll(duel, dice):
    duel.bob.act("preferences", habits=[{"topic": "scholar.topic.defend", "standing": "always"}])
    dice.load(3, 4)
    duel.ana.act("attack", character="Léa", target="Marc", dice=[5, 5])
    assert "Location, then damage" in duel.ana.questions[0]["text"]


def test_of_two_players_reaching_for_the_last_die_the_second_is_told(party, dice):
    table = party("sixieme")
    table.gm.act("edit", document="pot", values={"dice": 1})
    for player, name in ((table.ana, "Léa"), (table.bob, "Tom")):
        player.act("character", name=name)
        player.act("test", character=name, competence="naturel", dice=[3])
    table.ana.answer("refuse-1")
    assert "0 left" in table.bob.questions[0]["choices"][-1]["unavailable"]
    with pytest.raises(Conflict):
        table.bob.answer("refuse-1")
    table.bob.answer("accept")
    assert table.bob["pot"]["dice"] == 1


def test_a_tape_that_no_longer_fits_says_so_and_the_gm_closes_it(duel, host, dice, monkeypatch):
    dice.load(4, 4)
    question = duel.ana.act("attack", character="Léa", target="Marc")
    with closing(sqlite3.connect(host.database.path)) as connection, connection:
        (body,) = connection.execute("SELECT body FROM documents WHERE kind = 'flow'").fetchone()
        flow = json.loads(body)
        flow["tape"][-1]["what"] = "roll 3d6 of an older rule"
        connection.execute("UPDATE documents SET body = ? WHERE kind = 'flow'", [json.dumps(flow)])
    monkeypatch.setattr("tablee.table.state.snapshots._kept", {})
    with pytest.raises(Conflict, match=r"rules have changed|règles ont changé"):
        duel.bob.answer("none")
    duel.gm.act("close", question=question)
    assert duel.bob.questions == []
    assert "The attack lands, at 11" in duel.bob.text


def test_a_repeated_key_acts_once_after_a_restart_too(party, host):
    table = party("ttgc")
    roll = {"action": "roll", "expression": "1d20"}
    first = table.ana.session.act(roll, "tap-1")
    assert table.bob.session.act(roll, "tap-1") == first + 1
    with Host(host.database.path) as reopened:
        assert reopened.authenticate(table.links.table, table.ana.token).act(roll, "tap-1") == first
    assert table.gm.text.count("Ana rolls") == 1
