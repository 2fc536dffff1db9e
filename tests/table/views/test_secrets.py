import json
from fractions import Fraction

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound


def test_a_whisper_and_a_secret_roll_are_for_their_sender_and_the_gm(party):
    table = party("ttgc")
    table.ana.act("say", text="I pocket the ring", secret=True)
    table.ana.act("roll", expression="1d20", secret=True, dice=[17])
    for reader in (table.ana, table.gm):
        assert "I pocket the ring" in reader.text
        assert "Total: 17" in reader.text
    assert table.bob.text == "Ana joins the table\nBob joins the table"


def test_a_secret_roll_is_revealed_once_by_its_sender(party):
    table = party("ttgc")
    entry = table.ana.act("roll", expression="1d20", secret=True, dice=[17])
    with pytest.raises(NotFound):
        table.bob.act("reveal", entry=entry)
    table.ana.act("reveal", entry=entry)
    assert "Total: 17" in table.bob.text
    with pytest.raises(Conflict):
        table.gm.act("reveal", entry=entry)


def test_a_blind_roll_and_its_karma_wait_for_the_gm_s_reveal(party, dice):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("preferences", real_dice=True)
    dice.load(66)
    entry = table.ana.act("test", character="Léa", stats=["force"], blind=True)
    assert (table.ana.journal[-1]["text"], table.ana["Léa"]["karma"]) == ("Léa tests Strength", 0)
    assert "Super-critical failure" in table.gm.text
    with pytest.raises(Forbidden):
        table.ana.act("reveal", entry=entry)
    table.gm.act("karma", character="Léa", shift=3)
    table.gm.act("reveal", entry=entry)
    assert table.ana["Léa"]["karma"] == 5
    assert "Karma: 3 → 5" in table.bob.journal[-1]["text"]


def test_a_blind_roll_takes_no_dice_from_its_player(party):
    with pytest.raises(BadInput):
        party("ttgc").ana.act("roll", expression="1d20", blind=True, dice=[20])


def test_notes_are_private_even_from_the_gm(party):
    table = party("ttgc")
    table.ana.act("notes", text="Bob is a traitor")
    assert ["traitor" in json.dumps(seat.view) + seat.text for seat in (table.ana, table.bob, table.gm)] == [
        True,
        False,
        False,
    ]


def test_a_hidden_foe_is_refused_like_one_that_does_not_exist(party):
    table = party("scholar")
    table.ana.act("character", name="Léa")

    def refusal():
        with pytest.raises(NotFound) as refused:
            table.ana.odds("attack", character="Léa", target="Ghost")
        return refused.value.text("en")

    before = refusal()
    table.gm.act("character", name="Ghost", npc=True, hidden=True)
    assert refusal() == before


def test_a_player_s_odds_stop_before_the_foe_s_defence(party):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.gm.act("character", name="Thug", npc=True)
    assert table.ana.odds("attack", character="Léa", target="Thug") == {
        "miss": Fraction(15, 36),
        "hit": Fraction(21, 36),
    }
    assert "light" in table.gm.odds("attack", character="Léa", target="Thug")
