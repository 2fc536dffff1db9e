"""Random actions, answers, undos and restarts. The model is the list of states that the table went through."""

import os
import random

import pytest

from tablee.app import GAMES
from tablee.errors import TableeError
from tablee.table.acting.requests import requests_of
from tablee.table.acting.undo import UndoBlocked
from tablee.table.host import Host
from tablee.table.state.ledger import Ledger
from tablee.web.ui.screen import Viewpoint
from tests.open_page import OpenPage
from tests.support import Seated, exported, imported
from tests.table.monkey import any_request, look_around

pytestmark = pytest.mark.slow

STEPS = 150
SEEDS = range(int(os.environ.get("TABLEE_SEEDS", "1")))


def stands_alone(game, request):
    """Whether undoing it goes back just one step: an answer's undo takes its whole action."""
    kind = requests_of(game)[request["action"]]
    return getattr(kind, "undoable", request["action"] not in ("answer", "close"))


class Evening:
    def __init__(self, location, dice, game):
        self._open = lambda: Host(location, draw=dice)
        self.host = self._open()
        links = self.host.demo(GAMES[game], "fr")
        self.table = links.table
        for name in ("Ana", "Bob"):
            self.host.join(links.invite, name)
            with self.session(name).look() as sight:
                offered = next(each for each in sight.outlines("character") if each.offered)
            self.session(name).act({"action": "claim", "character": offered.id})

    def session(self, seat="gm"):
        return self.host.session(self.table, seat)

    def state(self, table=None):
        """Reading a document checks every value against its bounds."""
        with self.host.database.read() as records:
            return list(Ledger(records, table or self.table, "gm").state.values())

    def restart(self):
        self.host.database.close()
        self.host = self._open()

    def undo(self, seq):
        try:
            return self.session().act({"action": "undo", "entry": seq})
        except UndoBlocked as blocked:
            return self.session().act({"action": "undo", "entry": seq, "including": list(blocked.including)})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_nothing_crashes_pages_keep_up_and_undo_restores_the_exact_state(location, dice, monkeypatch, game, seed):
    source = random.Random(seed)
    ids = random.Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    evening, done = Evening(location, dice, game), []
    pages = {"gm": OpenPage(Viewpoint(cards=4)), "Ana": OpenPage(Viewpoint(cards=4))}
    for _ in range(STEPS):
        before, session = evening.state(), evening.session(source.choice(["gm", "gm", "Ana", "Bob"]))
        with session.look() as sight:
            request = any_request(sight, source, look_around(sight, source))
        try:
            seq = session.act(request)
        except TableeError as refusal:
            assert refusal.text("fr") != ""  # noqa: PT017
            assert evening.state() == before, request
            continue
        done.append(request["action"])
        after = evening.state()
        with evening.session(seat := source.choice(list(pages))).look() as sight:
            pages[seat].catch_up(sight)
        if source.random() < 0.05:
            evening.restart()
            assert evening.state() == after
        if source.random() < 0.2 and stands_alone(GAMES[game], request):
            undo = evening.undo(seq)
            assert evening.state() == before, request
            if source.random() < 0.5:
                evening.undo(undo)
                assert evening.state() == after, request
    assert len(set(done)) >= 8

    copy = imported(evening.host, exported(evening.session())).table
    assert evening.state(copy) == evening.state()
    for seat in ("gm", "Ana"):
        assert Seated(evening.host.session(copy, seat), None).journal == Seated(evening.session(seat), None).journal
    evening.host.database.close()
