"""Closing, undoing and starting afresh lose nothing and skip nothing."""

import pytest

from tablee.errors import BadInput, Conflict, Refusal


def waiting(table):
    return sorted(table.gm[id]["name"] for call in table.all("call") for id in call["waiting"])


def close(table):
    table.gm.act("close", question=table.gm.questions[-1]["question"])


@pytest.mark.parametrize("order", [("Léa", "Tom"), ("Tom", "Léa")])
def test_one_answer_to_an_asked_roll_is_undone_alone(table, order):
    table.gm.act("ask", characters=["Léa", "Tom"], threshold=2)
    call = table.call
    roll = {"competence": "naturel", "bonus": 12, "call": call, "dice": [1]}
    first, _ = (table.player(name).act("test", character=name, **roll) for name in order)
    table.gm.act("undo", entry=first)
    assert (waiting(table), len(table.all("result"))) == ([order[0]], 1)
    with pytest.raises(Conflict):
        table.player(order[1]).act("test", character=order[1], **roll)
    table.player(order[0]).act("test", character=order[0], **roll)
    assert waiting(table) == []


def test_a_request_is_named_by_its_title_and_withdrawn_from_all_at_once(table):
    table.gm.act("character", name="Zoé")
    table.gm.act("ask", characters=["Léa", "Tom", "Zoé"], reason="Look")
    table.gm.act("ask", characters=["Tom"], reason="Listen")
    table.roll(12, 1, call="jet demande : look")
    table.gm.act("withdraw", call="Asked roll: Look")
    assert waiting(table) == ["Tom"]


@pytest.mark.parametrize("own", [{"threshold": 2}, {"gauge": "Door"}, {"aim": "new"}])
def test_an_option_that_an_asked_roll_would_ignore_is_refused(table, own):
    table.gm.act("gauge", name="Door")
    table.gm.act("ask", characters=["Léa"])
    with pytest.raises(BadInput, match="déjà son seuil"):
        table.roll(12, 1, call=table.call, **own)


@pytest.mark.parametrize("dice", [{"real_dice": True}, {"dice": [19]}])
def test_closing_a_defence_asks_it_again_and_gives_the_uses_back(table, dice):
    table.set("Léa", trucs=[{"name": "Smoke", "uses": 1}, {"name": "Ward", "value": 2, "permanent": True, "wear": 9}])
    table.set("Tom", trucs=[{"name": "Lamp", "zone": "amateur"}])
    table.gm.act("artefact", name="Grail", to="Léa")
    table.gm.act("ask", characters=["Léa"], threshold=3, inflicts="Sleep")

    def belongings():
        trucs = (truc for name in ("Léa", "Tom") for truc in table.gm[name]["trucs"])
        return sorted(trucs, key=lambda truc: truc["name"]), table.gm["Grail"], table.pot

    before, trucs = belongings(), ["Smoke", "Ward", "Lamp", "Grail"]
    table.ana.act("test", character="Léa", competence="blocage", trucs=trucs, call=table.call, **dice)
    assert (waiting(table), table.values("Léa", "trucs")) == ([], {"Ward": 1})
    close(table)
    assert (belongings(), waiting(table), table.all("underway")) == (before, ["Léa"], [])
    table.ana.act("forgo", character="Léa", successes=1, call=table.call)
    assert table.values("Léa", "grosses_merdes") == {"Sleep": 2}


def test_closing_after_the_result_gives_nothing_back(table):
    table.set("Léa", trucs=[{"name": "Smoke"}])
    table.gm.act("ask", characters=["Léa"])
    table.roll(7, 20, trucs=["Smoke"], call=table.call)
    table.ana.answer("accept")
    assert "who has the floor" in table.ana.questions[0]["text"]
    close(table)
    assert (table.gm["Léa"]["trucs"][0]["uses"], waiting(table), table.result["budget"]) == (2, [], 5)


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        ({"action": "amend", "thing": "Rope", "name": "Cord"}, ["Lamp", "Map"]),
        ({"action": "erase", "thing": "Lamp"}, ["Rope", "Map"]),
        ({"action": "erase", "thing": "Rope"}, ["Lamp", "Map"]),
    ],
)
def test_a_grosse_merde_evicts_one_truc_whatever_happens_while_its_victim_chooses(open_table, meanwhile, left):
    table = open_table(slots=3)
    table.set("Léa", trucs=[{"name": name} for name in ("Rope", "Lamp", "Map")])
    table.gm.act("write", character="Léa", grosse_merde={"name": "Sleep"})
    table.ana.session.act(meanwhile | {"character": "Léa"})
    table.ana.answer("drop-1")
    assert (list(table.values("Léa", "trucs")), table.gm.questions) == (left, [])


def test_a_new_evening_waits_for_an_open_refusal(table):
    table.roll(7, 18)
    with pytest.raises(Refusal, match="Accepter ou refuser"):
        table.gm.act("evening", players=["Ana"])
    table.gm.act("evening", players=["Ana"], force=True)
    assert (table.gm.questions, table.pot) == ([], 4)
