import pytest

from tablee.errors import Conflict, Forbidden
from tablee.table.acting.undo import UndoBlocked


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.bob.act("character", name="Tom")
    return table


def test_undo_covers_every_step_of_an_action(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Léa", weapons=[{"weapon": "fusil"}])
    table.bob.act("character", name="Marc")
    before = table.gm.view
    dice.load(1, 2, 4, 4, 6, 6, 3)
    first = table.ana.act("attack", character="Léa", target="Marc")
    table.ana.answer("reroll")
    last = table.bob.answer("none")
    assert (table.gm["Léa"]["willpower"], table.gm["Marc"]["destiny"]) == (2, 2)
    table.gm.act("undo", entry=last)
    assert table.gm.view == before
    assert [entry["undone"] for entry in table.bob.journal if entry["seq"] >= first] == [True, True, True, False]


def test_undoing_a_waiting_action_withdraws_its_question(table):
    table.ana.act("test", character="Léa", stats=["force"], real_dice=True)
    table.gm.act("undo")
    assert table.ana.questions == []


def test_undos_chain(table):
    for shift in (1, 2, 3):
        table.gm.act("karma", character="Léa", shift=shift)
    for karma in (3, 1, 0):
        table.gm.act("undo")
        assert table.ana["Léa"]["karma"] == karma


def test_a_blocked_undo_lists_what_must_go_with_it_and_nothing_else(table):
    first = table.ana.act("test", character="Léa", stats=["force"], dice=[42])
    table.gm.act("karma", character="Tom", shift=4)
    later = table.gm.act("karma", character="Léa", shift=1)
    with pytest.raises(UndoBlocked) as blocked:
        table.gm.act("undo", entry=first)
    assert list(blocked.value.including) == [later]
    assert "Léa’s karma: +1" in blocked.value.text("en")
    table.gm.act("undo", entry=first, including=[later])
    assert (table.gm["Léa"]["karma"], table.gm["Tom"]["karma"]) == (0, 4)


def test_undo_never_erases_a_change_made_while_the_action_waited(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.ana.act("preferences", real_dice=True)
    first = table.ana.act("test", character="Léa", skill="vigilance", dice=[1, 2])
    table.gm.act("edit", document="Léa", values={"concept": "Soldier"})
    table.ana.answer("reroll")
    table.gm.act("undo", entry=first)
    assert (table.ana["Léa"]["concept"], table.ana["Léa"]["willpower"]) == ("Soldier", 3)


def test_an_undo_can_be_taken_back(table):
    entry = table.gm.act("karma", character="Léa", shift=2)
    table.gm.act("undo", entry=table.gm.act("undo", entry=entry))
    assert table.ana["Léa"]["karma"] == 2
    table.gm.act("undo", entry=entry)
    assert table.ana["Léa"]["karma"] == 0


def test_a_removed_character_comes_back_in_its_place(table):
    before = table.gm.view
    table.gm.act("remove", document="Léa")
    table.gm.act("undo")
    assert table.gm.view == before


def test_what_cannot_be_undone(table):
    entry = table.ana.act("roll", expression="1d20")
    with pytest.raises(Forbidden):
        table.ana.act("undo", entry=entry)
    table.gm.act("undo", entry=entry)
    for impossible in (entry, table.gm.journal[0]["seq"]):
        with pytest.raises(Conflict):
            table.gm.act("undo", entry=impossible)


def test_later_actions_that_come_back_to_the_same_value_go_with_an_undo(table):
    first, *later = (table.gm.act("edit", document="Léa", values={"karma": karma}) for karma in (5, 7, 5))
    with pytest.raises(UndoBlocked) as blocked:
        table.gm.act("undo", entry=first)
    assert list(blocked.value.including) == later
    table.gm.act("undo", entry=first, including=later)
    assert table.gm["Léa"]["karma"] == 0
