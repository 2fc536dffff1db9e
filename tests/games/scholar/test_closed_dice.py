"""Closing a real die loses neither what was won nor what was suffered."""

import pytest

MAGE = {"name": "Léa", "gimmicks": [{"gimmick": "points_de_magie", "choice": "magic"}]}


@pytest.fixture
def table(party):
    table = party("scholar")
    table.ana.act("preferences", real_dice=True)
    return table


def close(table):
    table.gm.act("close", question=table.gm.questions[0]["question"])


@pytest.mark.parametrize(("action", "fields"), [("time", {"span": "night"}), ("scenario", {"days": 1})])
def test_the_morning_s_magic_still_comes(table, dice, action, fields):
    table.ana.act("character", magic=0, **MAGE)
    table.gm.act(action, **fields)
    dice.load(2)
    close(table)
    assert table.gm["Léa"]["pools"]["magic"] == 2


@pytest.mark.parametrize("rolled", [False, True])
def test_a_treatment_stands_once_its_test_is_passed(table, rolled):
    table.ana.act("character", name="Léa", skills=[{"skill": "soigner", "level": 4}])
    table.bob.act("character", name="Marc")
    table.gm.act("edit", document="Marc", values={"wounds": [{"severity": "grave"}]})
    table.ana.act("treat", character="Léa", target="Marc", severity="grave")
    if rolled:
        table.ana.answer(dice=[5, 5])
    close(table)
    assert [wound["treated"] for wound in table.gm["Marc"]["wounds"]] == [rolled]


def test_whoever_destin_saves_stays_down_for_an_hour_at_least(table, dice):
    table.ana.act("character", name="Léa", caracs={"volonte": 0})
    table.gm.act("foes", name="Sbire", weapon="fusil")
    dice.load(4, 4, 6, 6)
    table.gm.act("attack", character="Sbire", target="Léa", distance=10)
    table.gm.answer("none")
    close(table)
    states = []
    for minutes in (59, 1):
        table.gm.act("time", span="minute", count=minutes)
        states.append(table.gm["Léa"]["vitality"])
    assert states == ["unconscious", "conscious"]
