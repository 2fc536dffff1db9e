"""Closing, undoing, moving on or removing someone never skips a defence, loses an item or leaves a fight stuck."""

import pytest

from tablee.errors import Refusal


@pytest.fixture
def table(party, dice):
    """Thug plays, then Léa."""
    table = party("scholar", monster_xp=True)
    table.ana.act("character", name="Léa", weapons=[{"weapon": "derringer"}], caracs={"volonte": 0})
    table.gm.act("foes", name="Thug", weapon="grenade", power=3)
    dice.load(1, 2, 5, 5)
    table.gm.act("fight")
    return table


def turn(table):
    return {"tour": table.gm["fight"]["tour"], "turn": table.gm["fight"]["current"]}


def playing(table):
    return table.gm[table.gm["fight"]["current"]]["name"]


def attack_lea(table):
    table.gm.act("attack", character="Thug", target="Léa", dice=[4, 4])
    (asked,) = table.ana.questions
    return asked


@pytest.mark.parametrize("action", ["next", "end_fight", "leave", "remove", "declare", "attack"])
def test_nothing_skips_or_changes_a_defence_that_waits(table, action):
    asked = attack_lea(table)
    fields = {
        "next": turn(table),
        "end_fight": {},
        "leave": {"character": "Léa"},
        "remove": {"document": "Thug"},
        "declare": {"character": "Léa", "defences": 1},
        "attack": {"character": "Léa", "target": "Thug"},
    }
    with pytest.raises(Refusal, match="Quelle défense"):
        table.gm.act(action, **fields[action])
    assert table.ana.questions == [asked]


def test_the_gm_can_force_the_turn_on_and_the_grenade_is_kept(table):
    attack_lea(table)
    table.gm.act("next", force=True, **turn(table))
    assert (table.ana.questions, playing(table), len(table.gm["Thug"]["weapons"])) == ([], "Léa", 1)


def test_undoing_a_waiting_attack_gives_the_action_back(table):
    before = table.gm["Thug"]
    table.gm.act("undo", entry=attack_lea(table)["root"])
    assert (table.ana.questions, table.gm["Thug"]) == ([], before)


def test_closing_a_question_at_the_turn_of_the_tour_still_gives_someone_the_turn(table):
    table.gm.act("next", **turn(table))
    table.gm.act("edit", document="Léa", values={"wounds": [{"severity": "grave"}], "willpower": 1})
    table.gm.act("next", **turn(table))
    table.gm.act("close", question=table.ana.questions[0]["question"])
    assert (table.gm["fight"]["tour"], playing(table)) == (2, "Thug")


def test_closing_the_initiative_leaves_no_half_of_a_fight(table):
    table.gm.act("end_fight")
    table.gm.act("fight", real_dice=True)
    table.gm.act("close", question=table.gm.questions[0]["question"])
    assert [each for each in table.gm.view["documents"] if each["kind"] == "fight"] == []


def test_removing_whoever_plays_hands_the_turn_on_and_undo_brings_it_back(table):
    before = table.gm["fight"]
    entry = table.gm.act("remove", document="Thug")
    assert (playing(table), len(table.gm["fight"]["fighters"])) == ("Léa", 1)
    table.gm.act("undo", entry=entry)
    assert table.gm["fight"] == before


def test_removing_a_fallen_foe_keeps_its_xp(table):
    table.gm.act("edit", document="Thug", values={"vitality": "dead"})
    table.gm.act("remove", document="Thug")
    table.gm.act("end_fight")
    assert table.gm["Léa"]["xp"] == 3


def test_the_gm_s_new_distance_replaces_what_each_remembered(table):
    table.gm.act("attack", character="Léa", target="Thug", distance=30, dice=[1, 2])
    table.gm.act("edit", document="fight", values={"distance": 4})
    table.gm.act("attack", character="Thug", target="Léa", dice=[1, 2])
    assert "Range (4 m)" in table.gm.journal[-1]["text"]


def test_a_weapon_struck_off_a_sheet_takes_its_magazine_along(table):
    table.gm.act("attack", character="Léa", target="Thug", dice=[1, 2])
    table.ana.act("edit", document="Léa", values={"weapons": []})
    assert table.gm["Léa"]["magazines"] == []


@pytest.fixture
def chase(table):
    table.gm.act("vehicle", name="Van", figures={"speed": 20})
    table.gm.act("chase", entrants=[{"character": "Thug", "fleeing": True, "vehicle": "Van"}, {"character": "Léa"}])
    return table


def test_the_pencil_on_a_vehicle_reaches_the_track(chase):
    chase.gm.act("edit", document="Van", values={"speed": 30})
    chase.gm.act("drive", character="Thug", dice=[5, 5])
    assert chase.gm["fight"]["runners"][0]["position"] == 50


def test_removing_a_vehicle_leaves_its_driver_on_foot(chase):
    chase.gm.act("remove", document="Van")
    chase.gm.act("drive", character="Thug", dice=[5, 5])
    assert chase.gm["fight"]["runners"][0]["position"] == 23


def test_closing_a_roll_of_control_does_not_cost_the_move(chase):
    chase.gm.act("drive", character="Thug", pace="maximum", real_dice=True)
    chase.gm.act("close", question=chase.gm.questions[0]["question"])
    chase.gm.act("drive", character="Thug", pace="maximum", dice=[5, 5, 1, 1])
    assert chase.gm["fight"]["runners"][0]["position"] == 42
