"""The answers to an asked roll gather on one card."""

import pytest


@pytest.fixture
def table(party):
    table = party("sixieme")
    for seat, name in ((table.ana, "Léa"), (table.bob, "Tom")):
        seat.act("character", name=name, addons=[{"name": "Œil", "value": 9, "competence": "perception"}] * 2)
    return table


def of_kind(seat, kind):
    return [each for each in seat.view["documents"] if each["kind"] == kind]


def answers(seat):
    with seat.session.look() as sight:
        return [
            (each.verdict and dict(each.verdict.args)["count"], each.success) for each in sight.of_kind("call_result")
        ]


def ask(table, **terms):
    table.gm.act("ask", characters=["Léa", "Tom"], **terms)
    return of_kind(table.gm, "call")[0]["id"]


def roll(seat, name, call, face, **fields):
    return seat.act("test", character=name, competence="perception", call=call, dice=[face], **fields)


def test_each_answer_joins_the_card_and_leaves_it_when_undone(table):
    call = ask(table)
    # A score of 18 less 12 is an écart of 6, and less 17 an écart of 1.
    roll(table.ana, "Léa", call, 12)
    second = roll(table.bob, "Tom", call, 17)
    assert sorted(answers(table.gm)) == sorted(answers(table.ana)) == [(1, True), (2, True)]
    table.gm.act("undo", entry=second)
    assert answers(table.gm) == [(2, True)]


def test_a_hidden_character_s_roll_is_gathered_for_its_player_and_the_conteur_alone(table):
    call = ask(table)
    table.gm.act("edit", document="Léa", values={"hidden": True})
    roll(table.ana, "Léa", call, 12)
    assert (answers(table.gm), answers(table.ana), answers(table.bob)) == ([(2, True)], [(2, True)], [])


@pytest.mark.parametrize("threshold", [1, 9])
def test_the_card_says_nothing_of_a_secret_seuil_before_its_release(table, threshold):
    roll(table.ana, "Léa", ask(table, threshold=threshold, secret_threshold=True), 12)
    table.ana.act("commit", result=of_kind(table.ana, "result")[0]["id"])
    table.gm.act("release", result=of_kind(table.gm, "result")[0]["id"])
    assert answers(table.bob) == [(None, False)]


def test_closing_the_card_stops_waiting_and_so_does_withdrawing_the_roll(table):
    roll(table.ana, "Léa", ask(table), 12)
    table.gm.act("close_ask", call=of_kind(table.gm, "roll_call")[0]["id"])
    table.gm.act("withdraw", call=ask(table))
    assert [kind for kind in ("call", "roll_call", "call_result") if of_kind(table.gm, kind)] == []
