"""The GM's nudge, and who is waited for."""

import json
from contextlib import ExitStack

import pytest

from tablee.app import GAMES
from tablee.features.calls import view
from tests.browser.evenings import put_a_question, take_a_hero
from tests.support import Party, hear, live_screen


def waiting(seat):
    with seat.session.look() as sight:
        return [sight.seats[id] for id in view.waited_for(sight)], len(view.calls(sight))


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_waits_for_whoever_is_called_and_nobody_else_is(host, dice, game):
    table = Party(host, game, {}, host.demo(GAMES[game], "fr"))
    take_a_hero(table, game)
    put_a_question(table, game, dice)
    assert waiting(table.gm)[0] == ["Ana"]
    assert waiting(table.ana)[1] > 0
    assert waiting(table.bob)[1] == 0


def test_an_asked_roll_is_waited_for_until_each_has_answered(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.bob.act("character", name="Max")
    table.gm.act("ask", stats=["force"], secret=True)
    assert waiting(table.gm)[0] == ["Ana", "Bob"]
    assert waiting(table.ana) == ([], 1)
    (call,) = (each["id"] for each in table.ana.view["documents"] if each["kind"] == "roll_call")
    table.ana.act("asked_test", character="Léa", call=call, secret=True)
    assert (waiting(table.gm)[0], waiting(table.ana)) == (["Bob"], ([], 0))


def test_a_nudge_reaches_that_player_s_own_screens_alone(party, server):
    table = party("scholar")
    id, seat, gm = table.links.table, table.ana.session.seat, server.client(table.gm.token)
    eyes = {
        "ana": (id, table.ana.token),
        "bob": (id, table.bob.token),
        "gm": (id, table.gm.token),
        "as ana": (f"{id}~{seat}", table.gm.token),
        "television": (f"{id}~onlooker", table.ana.token),
    }
    with ExitStack() as stack:
        screens = {}
        for name in reversed(eyes):
            assert seat not in gm.get(f"/t/{id}/present").json()
            assert gm.post(f"/t/{id}/nudge", params={"seat": seat}).json() == {"screens": 0}
            screens[name] = stack.enter_context(live_screen(server.url, *eyes[name]))
            screens[name].send("{}")
            screens[name].recv(60)
        assert seat in gm.get(f"/t/{id}/present").json()
        before = table.gm.journal
        assert gm.post(f"/t/{id}/nudge", params={"seat": seat}).json() == {"screens": 1}
        assert json.loads(hear(screens["ana"], "nudge")) == {"signals": [{"nudge": True}]}
        assert table.gm.journal == before
        table.gm.act("say", text="Alors")
        for screen in screens.values():
            assert "Alors" in screen.recv(60)

        statuses = [gm.post(f"/t/{id}/nudge", params={"seat": seat}).status_code for _ in range(10)]
        assert (statuses[:2], 429 in statuses) == ([200, 200], True)
