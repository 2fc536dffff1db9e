from fractions import Fraction

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tablee.web.ui.screen import Viewpoint, draw_region


@pytest.fixture
def asked(table):
    t = table()
    t.hero("Léa", force=60)
    t.hero("Tom", by=t.bob, force=40)
    return t


def calls(seat):
    with seat.session.look() as sight:
        return [call.id for call in sight.of_kind("roll_call")]


def dock(seat):
    with seat.session.look() as sight:
        return draw_region("dock", sight, Viewpoint(), "fr")


def test_each_player_answers_with_the_asked_modifier_and_the_results_gather(asked):
    asked.do("ask", stats=["force"], modifier=-10, reason="La herse")
    (call,) = calls(asked.ana)
    assert "La herse" in dock(asked.ana)
    with asked.ana.session.look() as sight:
        odds = sight.odds({"action": "asked_test", "call": call, "character": "Léa"})
    assert odds.chance(lambda outcome: outcome.success) == Fraction(50, 100)
    asked.do("asked_test", "Léa", call=call, by=asked.ana, roll=[50])
    assert "La herse" not in dock(asked.ana)
    told = asked.do("asked_test", "Tom", call=call, by=asked.bob, dice=[31])
    assert "Léa: Success" in told
    assert "Tom: Failure" in told
    assert "1 sur 2" in dock(asked.gm)


def test_a_roll_is_made_once_by_those_asked_and_undoing_it_asks_again(asked):
    asked.do("ask", characters=["Léa"], target=30)
    (call,) = calls(asked.gm)
    with pytest.raises(Conflict):
        asked.bob.act("asked_test", character="Tom", call=call)
    with pytest.raises(Forbidden):
        asked.bob.act("asked_test", character="Léa", call=call)
    asked.ana.act("asked_test", character="Léa", call=call, real_dice=True)
    with pytest.raises(Conflict):
        asked.ana.act("asked_test", character="Léa", call=call)
    asked.ana.answer(dice=[20])
    asked.gm.act("undo")
    assert "Success" in asked.do("asked_test", "Léa", call=call, by=asked.ana, roll=[30])
    asked.do("close_ask", call=call)
    assert calls(asked.gm) == []


def test_a_secret_roll_is_known_to_its_player_alone(asked):
    before = asked.bob.journal
    asked.do("ask", characters=["Léa"], stats=["esprit"], reason="Le murmure", secret=True)
    (call,) = calls(asked.ana)
    with pytest.raises(BadInput):
        asked.ana.act("asked_test", character="Léa", call=call)
    with pytest.raises(NotFound):
        asked.bob.act("asked_test", character="Tom", call=call)
    asked.do("asked_test", "Léa", call=call, by=asked.ana, secret=True, roll=[20])
    asked.do("close_ask", call=call)
    assert asked.bob.journal == before


def test_a_roll_that_tests_nothing_is_not_asked(asked):
    with pytest.raises(BadInput):
        asked.gm.act("ask", reason="Rien")
    assert calls(asked.gm) == []
