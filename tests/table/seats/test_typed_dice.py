"""Typed dice are marked, and the GM can forbid them."""

import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Forbidden

TESTS = {
    "ttgc": ({"stats": ["force"]}, [41]),
    "scholar": ({"skill": "vigilance"}, [5, 4]),
    "sixieme": ({"competence": "naturel"}, [3]),
}


def may_type(seated):
    try:
        seated.act("roll", expression="1d20", dice=[20])
    except Forbidden:
        return False
    return True


def test_an_entry_says_whether_its_dice_were_typed(party):
    table = party("ttgc")
    table.ana.act("roll", expression="1d20", dice=[20])
    table.ana.act("roll", expression="1d20")
    for dice in ([3], None):
        table.ana.act("roll", expression="1d20", real_dice=True)
        table.ana.answer(dice=dice)
    assert [entry["real_dice"] for entry in table.bob.journal[-6:]] == [True, False, False, True, False, False]


def test_the_gm_forbids_typed_dice_for_a_seat_or_for_the_table(party):
    table = party("ttgc")
    table.gm.act("typed_dice", allowed=False, seat="Ana")
    assert [may_type(each) for each in (table.ana, table.bob, table.gm)] == [False, True, True]
    table.gm.act("typed_dice", allowed=False)
    assert [may_type(each) for each in (table.ana, table.bob, table.join("Cléo"), table.gm)] == [False] * 3 + [True]
    exception = table.gm.act("typed_dice", allowed=True, seat="Bob")
    assert [may_type(each) for each in (table.ana, table.bob)] == [False, True]
    with pytest.raises(BadInput):
        table.gm.act("typed_dice", allowed=True, seat="Bob")
    with pytest.raises(Forbidden):
        table.ana.act("typed_dice", allowed=True)
    table.gm.act("undo", entry=exception)
    assert [may_type(each) for each in (table.ana, table.bob)] == [False, False]


@pytest.mark.parametrize("game", GAMES)
def test_a_forbidden_seat_types_no_face_by_any_way(party, dice, game):
    table, (fields, faces) = party(game), TESTS[game]
    table.ana.act("character", name="Léa")
    table.ana.act("preferences", real_dice=True)
    table.ana.act("test", character="Léa", **fields)
    table.gm.act("typed_dice", allowed=False)
    for way in ({"dice": faces}, {"real_dice": True}):
        with pytest.raises(Forbidden):
            table.ana.act("test", character="Léa", **fields, **way)
    with pytest.raises(Forbidden):
        table.ana.answer(dice=faces)
    dice.load(*faces, *faces)
    table.ana.answer()
    table.ana.act("test", character="Léa", **fields)
    assert not any(asked["dice"] for asked in table.ana.questions)
    assert not any(entry["real_dice"] for entry in table.gm.journal)
