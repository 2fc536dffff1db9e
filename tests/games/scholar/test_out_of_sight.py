"""Two tables that differ only in someone whom Ana cannot see send her the same bytes."""

import re
from itertools import count
from types import SimpleNamespace

import pytest

from tablee.errors import TableeError
from tests.features.scenes.stagehand import all_received, listed
from tests.games.scholar.warehouse import set_up

UNSHOWN = re.compile(r"\b[0-9a-f]{10}\b|\d{4}-\d\d-\d\dT[\d:.+Z]+")
NAMES = ("Vouivre", "Tarasque")
LURKS = ((12, 0), (15, 1))


def refusal(seat, action, **fields):
    with pytest.raises(TableeError) as refused:
        seat.act(action, **fields)
    return type(refused.value), refused.value.message.key


def lurking(table, dice, name, which):
    """It acts and suffers behind the wall, in a fight and out of one."""
    for action, fields in (
        ("test", {"character": name, "skill": "vigilance"}),
        ("group_test", {"characters": [name], "skill": "vigilance"}),
        ("horror", {"characters": [name], "horror": 0}),
        ("hazard", {"characters": [name], "peril": "poison"}),
        ("oppose", {"character": name, "rivals": ["Léa"], "stealth": False, "skill": "vigilance"}),
        ("aim", {"character": name, "target": "Léa"}),
        ("cover", {"character": name, "cover": "half"}),
        ("move", {"character": name, "x": 17 + which, "y": 0}),
    ):
        dice.seed(which)
        table.gm.act(action, **fields)
    table.gm.act("fight", dice=[6, 5, 3, 4, 1, 2])
    table.gm.act("fight", characters=[name], dice=[1, 3 + which])
    table.gm.act("arrange", places=[{"character": name, "rank": which}])


def fighting_another(table, dice, name, which):
    table.gm.act("foes", name="Victime", hidden=True)
    table.gm.act("token", character="Victime", x=18, y=0)
    dice.seed(which)
    table.gm.act("attack", character=name, target="Victime", modifier=10 * which)
    while table.gm.questions:
        table.gm.answer("dodge")
    table.gm.act("volley", orders=[{"shooter": name}], target="Victime", modifier=-20)


def shooting_from_the_dark(table, dice, name, which):
    table.gm.act("fog", dark=True)
    table.gm.act("token", character=name, x=8 + which, y=2)
    table.gm.act("attack", character=name, target="Léa", dice=[5, 5])
    assert "An attack on Léa, from somewhere unseen" in table.ana.text
    table.ana.answer("none")
    table.gm.answer(dice=[2, 2])
    assert table.ana["Léa"]["wounds"]


def caught_in_a_blast(table, dice, name, which):
    """In the dark beside the brute, or far from it."""
    table.gm.act("fog", dark=True)
    table.gm.act("token", character="Brute", x=7, y=3, light=0.5)
    table.gm.act("token", character=name, x=9 if which else 19, y=3)
    table.gm.act("edit", document="Brute", values={"vitality": "unconscious"})
    odds = table.ana.odds("attack", character="Léa", target="Brute", weapon="grenade")
    dice.load(6, 6, 6, 6)
    table.ana.act("attack", character="Léa", target="Brute", weapon="grenade", dice=[6, 5, *[1, 1] * 3])
    assert bool(table.gm[name]["wounds"]) == bool(which)
    return odds


def named_by_a_player(table, dice, name, which):
    asked = (("attack", "target"), ("aim", "target"), ("move", "target"), ("treat", "target"))
    return [refusal(table.ana, action, character="Léa", **{field: NAMES[0]}) for action, field in asked]


def seen_by_another_alone(table, dice, name, which):
    table.gm.act("fog", shared=False)
    table.gm.act("token", character="Milo", x=11, y=3)
    assert name in listed(table.bob)
    table.gm.act("fight", dice=[1, 2, 6, 5, 3, 4, 1, 3])
    table.bob.act("attack", character="Milo", target=name, dice=[2 + which, 1], modifier=-9)
    table.bob.answer("keep")
    table.gm.act("attack", character=name, target="Milo", dice=[1, 2], modifier=-9)
    assert "Dexterity +3, Handguns +1" not in table.bob.text
    assert f"{name} attacks Milo" in table.bob.text


def from_here_or_there(table, dice, name, which):
    """It has one name in both tables. It walks into view from two places, and out again to two others."""
    table.gm.act("foes", name="Rôdeur", hidden=True)
    table.gm.act("token", character="Rôdeur", x=10 + which, y=4)
    table.gm.act("edit", document="Rôdeur", values={"hidden": False})
    table.gm.act("move", character="Rôdeur", x=9, y=6, dice=[5 + which])
    assert "Rôdeur" in listed(table.ana)
    table.gm.act("move", character="Rôdeur", x=10 + which, y=4, dice=[6])
    assert "Rôdeur" not in listed(table.ana)


@pytest.mark.parametrize(
    "evening",
    [
        lurking,
        fighting_another,
        shooting_from_the_dark,
        caught_in_a_blast,
        named_by_a_player,
        seen_by_another_alone,
        from_here_or_there,
    ],
)
def test_someone_out_of_sight_changes_no_byte(party, dice, monkeypatch, evening):
    received = []
    for which, name in enumerate(NAMES):
        table = party("scholar")
        # Some lists are in the order of their ids, so both tables draw theirs in the same order.
        ids = map(f"{which}{{:09x}}".format, count())
        monkeypatch.setattr(
            "tablee.table.state.ledger.secrets", SimpleNamespace(token_hex=lambda _, ids=ids: next(ids))
        )
        set_up(table, Léa=(0, 2), Milo=(0, 5), Brute=(8, 3), **{name: LURKS[which]})
        table.gm.act("edit", document=name, values={"caracs.charisme": 4 + which})
        result = evening(table, dice, name, which)
        received.append((result, UNSHOWN.sub("", all_received(table.ana)).split(",")))
        assert name not in "".join(received[-1][1])
    assert received[0][0] == received[1][0]
    assert received[0][1] == received[1][1]


def test_one_who_steps_out_of_the_dark_to_strike_is_named(party):
    table = set_up(party("scholar"), Léa=(0, 2), Milo=(0, 7), Brute=(3, 2))
    table.gm.act("fog", dark=True)
    assert "Brute" not in listed(table.ana)
    table.gm.act("attack", character="Brute", target="Léa", weapon="poings", dice=[1, 2])
    assert "Brute attacks Léa" in table.ana.text
    assert "Brute covers" not in table.ana.text


def test_the_turn_of_someone_unseen_makes_no_pause_of_its_own(party):
    def turns_seen(**lurker):
        table, seen = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), **lurker), []
        table.gm.act("fight", characters=["Léa", "Milo", *lurker], dice=[5, 5, 1, 2, *[6, 5] * len(lurker)])
        if lurker:
            table.gm.act("arrange", places=[{"character": "Vouivre", "rank": 10}])
        names = {table.gm[name]["id"]: name for name in ("Léa", "Milo")}
        for _ in range(4):
            table.gm.act("next", tour=table.gm["fight"]["tour"], turn=table.gm["fight"]["current"])
            seen.append((table.ana["fight"]["tour"], names.get(table.ana["fight"]["current"])))
        return seen

    assert turns_seen(Vouivre=LURKS[0]) == turns_seen() == [(1, "Milo"), (1, None), (2, "Léa"), (2, "Milo")]
