"""One random evening, played twice with different secrets. Ana must not be able to tell which."""

import itertools
import json
import random
import re
from types import SimpleNamespace

from tablee.engine.actions import Concealable
from tablee.errors import TableeError
from tablee.table.acting.undo import UndoBlocked
from tests.table.monkey import any_request, look_around, plausible

SECRET = "SECRET"
"""In a request, it stands for a word that differs between the two evenings."""
WORDS = ("Vouivre", "Tarasque")
NUMBERS = {"ttgc": "stats.agilite", "scholar": "caracs.perception"}


def _words_kept(source):
    """Requests whose words Ana never gets, or no longer has once the last of them is done."""
    seat, words, name = source.choice(["gm", "Bob"]), f"La {SECRET} dort", f"Lettre {source.randrange(10**6)}"
    asides = f"---\ncoupable: {SECRET}\n---\nVenez ce soir. %%{words}%% <!-- {words} -->"
    scene = {"action": "edit", "document": "scene"}
    written = {"action": "handout", "name": name, "text": words}
    shown = {"action": "show_handout", "handout": name}
    undo = "gm", {"action": "undo"}
    return source.choice(
        [
            [(seat, {"action": "say", "text": words, "secret": True})],
            [(seat, {"action": "chat", "text": f"1d100 # {words}", "secret": True})],
            [(seat, {"action": "notes", "text": words})],
            [(seat, {"action": "pin", "name": words, "roll": {"action": "roll", "expression": "1d6"}})],
            [(seat, {"action": "say", "text": words}), undo],
            [("gm", scene | {"values": {"description": words}}), undo],
            [("gm", scene | {"values": {"heading": words}}), ("gm", scene | {"values": {"heading": name}})],
            [("gm", written), ("gm", shown | {"to": ["Bob"]})],
            [("gm", written), ("gm", shown), undo],
            [("gm", written | {"text": asides}), ("gm", shown)],
        ]
    )


class TwinEvenings:
    """The first `play` draws its requests at random, from every action. The second sends the same ones."""

    def __init__(self, host, dice, monkeypatch, *, seed, steps):
        self._host, self._steps, self._source, self._script = host, steps, random.Random(seed), []
        self._dice, self._last_in_the_open = dice, 1
        monkeypatch.setattr("tablee.table.state.ledger.now", lambda: "2000-01-01T00:00:00+00:00")
        monkeypatch.setattr("tablee.table.state.ledger.secrets", SimpleNamespace(token_hex=lambda _: next(self._ids)))

    def begin(self, which):
        """Before opening the table: only its id, which comes first, may differ."""
        self._which, self._unmasked = which, False
        self._dice.seed(0)
        self._ids = itertools.chain([f"table{which}"], map("id{}".format, itertools.count()))

    def _send(self, seat, request):
        session = self._host.session(f"table{self._which}", seat)
        request = json.loads(json.dumps(request).replace(SECRET, WORDS[self._which]))
        try:
            return session.act(request)
        except UndoBlocked as blocked:
            return session.act(request | {"including": list(blocked.including)})

    def _set_up(self):
        """A hidden foe whose name is secret joins in. Another, whose numbers are, only looks on."""
        with self._host.session(f"table{self._which}").look() as sight:
            game, offered = sight.game.key, [each.id for each in sight.outlines("character") if each.offered]
        for seat, character in zip(("Ana", "Bob"), offered, strict=False):
            self._send(seat, {"action": "claim", "character": character})
        self._ids = iter(["masked", "onlooker"])
        for name in (f"Masque-{SECRET}", SECRET):
            self._send("gm", {"action": "foe" if game == "sixieme" else "character", "name": name, "hidden": True})
        if game in NUMBERS:
            self._send("gm", {"action": "edit", "document": "onlooker", "values": {NUMBERS[game]: 4 + self._which}})

    def _draw_step(self):
        """Requests, and whether they are secret: their dice then differ between the two evenings."""
        source = self._source
        if source.random() < 0.15:
            return _words_kept(source), True
        seat = source.choice(["gm", "gm", "Ana", "Bob"])
        with self._host.session("table0", seat).look() as sight:
            if source.random() < 0.15:
                kind = source.choice([kind for kind in sight.requests.values() if issubclass(kind, Concealable)])
                return [(seat, plausible(kind, sight, source) | {"blind": True, "real_dice": None})], True
            if sight.is_gm and source.random() < 0.1:
                asked = [{"action": "close", "question": each.question} for each in sight.questions]
                return [(seat, source.choice([{"action": "undo", "entry": self._last_in_the_open}, *asked]))], False
            request = any_request(sight, source, look_around(sight, source) if source.random() < 0.3 else ())
        text = json.dumps(request)
        unmasks = "masked" in text and request["action"] in ("edit", "assign")
        if unmasks or "onlooker" in text or WORDS[0] in text or request["action"] in ("reveal", "show_handout"):
            return self._draw_step()
        return [(seat, request)], False

    def play(self):
        """Yields after each step: its requests, and what Ana was answered if she sent one."""
        self._set_up()
        for step in range(self._steps):
            if self._which == 0:
                self._script.append(self._draw_step())
            requests, secret = self._script[step]
            self._ids = map(f"id{step}-{{}}".format, itertools.count())
            self._dice.seed(2 * step + (self._which if secret else 0))
            answers = []
            for seat, request in requests:
                try:
                    answer = self._send(seat, request)
                except TableeError as refusal:
                    answer = refusal.text("fr")
                if isinstance(answer, int) and not secret:
                    self._last_in_the_open = answer
                if seat == "Ana":
                    answers.append(answer)
            with self._host.session(f"table{self._which}").look() as sight:
                self._unmasked |= "masked" in sight.documents and not sight.documents["masked"].hidden
            yield requests, answers

    def compared(self, received):
        """As text, without what may differ: the table's id and, once a rule has shown it, the masked foe's name."""
        text = str(received).replace(f"table{self._which}", "table")
        return text.replace(f"Masque-{WORDS[self._which]}", "Masque") if self._unmasked else text


def assert_alike(first, second):
    """Each is a list of what Ana got, with the requests that led to it."""
    for (requests, one), (_, other) in zip(first, second, strict=True):
        pieces = (re.split("(?=[<{])", each) for each in (one, other))
        for piece, twin in itertools.zip_longest(*pieces):
            assert piece == twin, (piece, twin, requests)
