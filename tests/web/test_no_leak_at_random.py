"""Random play over every action: whatever the secrets are, a player and the television get the same bytes."""

import os

import pytest

from tablee.app import GAMES
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.session import Session
from tablee.web.ui.screen import Viewpoint
from tests.open_page import OpenPage
from tests.support import Seated
from tests.twin_evenings import SECRET, WORDS, TwinEvenings, assert_alike
from tests.web.test_no_leak import over_http, over_new_sockets

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("TABLEE_SEEDS", "1")))


class Table:
    def __init__(self, host, game):
        self.links = host.demo(GAMES[game], "fr")
        tokens = self.links.gm_token, *(host.join(self.links.invite, name) for name in ("Ana", "Bob"))
        self.gm, self.ana, self.bob = (Seated(host.authenticate(self.links.table, token), token) for token in tokens)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_replies_views_and_pushes_are_alike_after_every_step(host, dice, monkeypatch, game, seed):
    evenings = TwinEvenings(host, dice, monkeypatch, seed=seed, steps=150)

    def received(which):
        evenings.begin(which)
        table = Table(host, game)
        television = Session(host.database, dice, table.links.table, ONLOOKER, borrowed=True)
        screens = {session: OpenPage(Viewpoint(cards=8)) for session in (table.ana.session, television)}
        for requests, answers in evenings.play():
            yield requests, evenings.compared((answers, table.ana.view))
            for session, page in screens.items():
                with session.look() as sight:
                    yield requests, evenings.compared(page.news(sight))
        assert WORDS[which] in table.gm.text
        yield "the journal", evenings.compared(table.ana.journal)

    assert_alike(list(received(0)), list(received(1)))


@pytest.mark.parametrize("game", GAMES)
def test_every_route_is_alike_at_the_end_of_the_evening(server, host, dice, monkeypatch, game):
    evenings = TwinEvenings(host, dice, monkeypatch, seed=100, steps=30)

    def received(which):
        evenings.begin(which)
        table = Table(host, game)
        assert any(SECRET in str(requests) for requests, _ in list(evenings.play()))
        table.ana.act("character", name="Léa")
        replies = *over_new_sockets(server, table, game), *over_http(server, table, game)
        return [("at the end", evenings.compared(reply)) for reply in replies]

    assert_alike(received(0), received(1))
