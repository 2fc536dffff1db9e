"""Closing a question never takes back what a level, a new sheet or a mutation has begun to give."""

import pytest


def close(t, *faces):
    return t.do("close", question=t.gm.questions[0]["question"], roll=faces)


def test_a_level_s_2d20_go_to_pv_and_the_whole_level_can_be_undone(table, dice):
    t = table()
    t.hero()
    t.do("level", "Léa", level=2)
    before = t.gm["Léa"]
    dice.load(7, 30)
    entry = t.ana.act("advance", character="Léa", level=2, stats=["force"])
    assert "so that nothing is lost" in close(t, 11, 4)
    assert t.read("Léa", "force", "max_pv", "max_pm", "owed_levels") == (57, 265, 250, [])
    t.gm.act("undo", entry=entry)
    assert t.gm["Léa"] == before


def test_real_dice_already_typed_stand_and_the_others_are_rolled(table):
    t = table(extension="ancient_fortress")
    t.hero(level=2, agilite=40)
    t.do("level", "Léa", level=3)
    t.ana.act("advance", character="Léa", level=3, real_dice=True)
    t.ana.answer(dice=[6])
    close(t, 3, 80)
    assert t.read("Léa", "agilite", "dna", "max_pv") == (46, 3, 250)


def test_a_new_sheet_gets_its_starting_adn(table):
    t = table(extension="ancient_fortress")
    t.do("draft", name="Tom", race="Humain", by=t.bob)
    t.do("draft_roll", draft="Tom", throwing="reserves", roll=[50] * 10)
    t.do("draft_choose", draft="Tom", pv_dice=[0, 1, 2, 3, 4])
    t.do("draft_roll", draft="Tom", throwing="stats", roll=[50] * 6)
    t.do("draft_choose", draft="Tom", assigned={}, submit=True, force=True)
    t.bob.act("preferences", real_dice=True)
    t.gm.act("approve", draft="Tom", force=True)
    close(t, 12)
    assert t.read("Tom", "dna") == 5 + 12


@pytest.mark.parametrize(("points", "later", "sizes"), [(100, [], [-15]), (200, [30, 1], [-15, 5])])
def test_a_mutation_takes_its_suggested_size_and_the_next_one_still_comes(table, dice, points, later, sizes):
    t = table(extension="ancient_fortress")
    t.do("define", gene={"name": "Muscle", "perks": [{"stat": "force", "value": 2}]})
    t.hero()
    dice.load(95, 1)
    t.gm.act("mutate", character="Léa", points=points)
    close(t, *later)
    assert [each["value"] for each in t.read("Léa", "mutations")] == sizes


def test_a_light_point_keeps_its_avantage(table):
    t = table()
    t.hero()
    t.ana.act("point", character="Léa", point="light", real_dice=True)
    close(t, 6)
    assert (t.read("Léa", "light"), t.read("Léa", "surge")["omen"]) == (0, "two_actions")
