"""A whole table played at random: every action, answer, closing and undo, with checks after each step."""

import random
from collections import Counter
from dataclasses import dataclass

from tablee.app import GAMES
from tablee.errors import TableeError
from tablee.table.acting.undo import UndoBlocked
from tablee.table.state.documents import Flow
from tablee.table.state.journal import Entry, entry_from
from tablee.table.state.ledger import Ledger
from tests.table.monkey import any_request, look_around

SEATS = ("gm", "gm", "Ana", "Bob")


@dataclass
class Step:
    """One request that went through. `before` and `after` are the documents by id."""

    seat: str
    request: dict
    before: dict
    after: dict
    entries: list[Entry]

    @property
    def notes(self):
        return [note for entry in self.entries for note in entry.notes]


class RandomTable:
    """A game's demo, with Ana and Bob each playing one of its characters."""

    def __init__(self, host, game):
        self.host = host
        links = host.demo(GAMES[game], "fr")
        self.table = links.table
        for name in ("Ana", "Bob"):
            host.join(links.invite, name)
            with self.session(name).look() as sight:
                offered = next(each for each in sight.outlines("character") if each.offered)
            self.act(name, {"action": "claim", "character": offered.id})

    def session(self, seat="gm"):
        return self.host.session(self.table, seat)

    def act(self, seat, request):
        return self.session(seat).act(request)

    def read(self, reading):
        with self.host.database.read() as records:
            return reading(Ledger(records, self.table, "gm"))

    @property
    def state(self):
        """Reading a document checks every value against its bounds."""
        return self.read(lambda ledger: ledger.state)

    @property
    def seq(self):
        return self.read(lambda ledger: ledger.seq)

    def entries_after(self, seq):
        """Those of the preparation too."""
        return self.read(lambda ledger: list(map(entry_from, ledger.records.entries_since(ledger.campaign.id, seq))))

    @property
    def questions(self):
        return [flow.prompt.question for flow in self.state.values() if isinstance(flow, Flow) and flow.prompt]

    def undo(self, seq):
        try:
            return self.act("gm", {"action": "undo", "entry": seq})
        except UndoBlocked as blocked:
            return self.act("gm", {"action": "undo", "entry": seq, "including": list(blocked.including)})

    def standing_since(self, seq):
        """The actions begun after an entry that can still be undone, oldest first."""
        firsts = (entry for entry in self.entries_after(seq) if entry.seq == entry.root and entry.action != "undo")
        return [entry.seq for entry in firsts if entry.undoable and not entry.undone]


def _beyond_undo(ledger, start):
    """The documents written by actions that cannot be undone, such as a seat's preferences and notes."""
    entries = map(entry_from, ledger.records.entries_since(ledger.campaign.id, start))
    seqs = [entry.seq for entry in entries if not entry.undoable and not entry.undoes]
    return {change.after.id for change in ledger.records.changes(ledger.campaign.id, seqs)}


def _next_request(table, source, start, extra):
    if table.questions and source.random() < 0.08:
        return "gm", {"action": "close", "question": source.choice(table.questions)}
    if source.random() < 0.04 and (standing := table.standing_since(start)):
        return "gm", {"action": "undo", "entry": source.choice(standing[-3:])}
    seat = source.choice(SEATS)
    with table.session(seat).look() as sight:
        if extra and source.random() < 0.4 and (request := extra(sight, source)):
            return seat, request
        return seat, any_request(sight, source, look_around(sight, source) if source.random() < 0.3 else ())


def play_at_random(host, game, *, seed=0, steps=300, prepare=None, extra=None, check=None, at_rest=None):
    """Nothing may crash, a refusal changes nothing, the GM can go on, and undoing everything restores the start.

    `prepare(table)` sets the table up first. `extra(sight, source)` proposes requests that chance would rarely
    get right. `check(step)` asserts the game's own laws after each step but an undo. `at_rest(table)` asserts
    that play can go on once every question is closed. Gives how often each action went through.
    """
    source, table, done = random.Random(seed), RandomTable(host, game), Counter()
    if prepare:
        prepare(table)
    start, first = table.seq, table.state
    for _ in range(steps):
        seat, request = _next_request(table, source, start, extra)
        seq, before = table.seq, table.state
        try:
            table.undo(request["entry"]) if request["action"] == "undo" else table.act(seat, request)
        except TableeError as refusal:
            assert request["action"] != "close", request
            assert refusal.text("fr") != refusal.text("en"), request  # noqa: PT017
            assert (table.seq, table.state) == (seq, before), request
            continue
        done[request["action"]] += 1
        if check and request["action"] != "undo":
            check(Step(seat, request, before, table.state, table.entries_after(seq)))
    while table.questions:
        table.act("gm", {"action": "close", "question": table.questions[0]})
    if at_rest:
        at_rest(table)
    for seq in reversed(table.standing_since(start)):
        if not table.read(lambda ledger, seq=seq: ledger.thread(seq)[0].undone):
            table.undo(seq)
    kept, last = table.read(lambda ledger: _beyond_undo(ledger, start)), table.state
    assert [id for id in (first | last).keys() - kept if first.get(id) != last.get(id)] == []
    return done
