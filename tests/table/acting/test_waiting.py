"""An action that waits reads the table as it was, stores little, and is never refused once its die has fallen."""

import json

import pytest

from tablee.app import GAMES
from tablee.engine.actions import Rolling
from tablee.engine.documents import Sheet
from tablee.engine.notes import Note
from tablee.errors import BadInput, Refusal
from tablee.games.scholar import rules as scholar
from tablee.locales import msg
from tablee.table.acting import running
from tablee.table.acting.actions import actions_of
from tablee.table.state.ledger import Ledger
from tests.support import Seated, exported, imported

WHY = msg("table.field.dice")


class RollCall(Rolling):
    """Lists the cast before each of three dice, then tells all three lists."""

    action = "scholar.roll_call"

    def run(self, play):
        lists = []
        for _ in range(3):
            lists.append(" ".join(sheet.name for sheet in play.all(Sheet)))
            play.roll(WHY, 6, by=play.seat)
        play.say(Note(" / ".join(lists)))


class Overflow(Rolling):
    action = "scholar.overflow"

    early: bool = False

    def run(self, play):
        if not self.early:
            play.roll(WHY, 6, by=play.seat)
        play.change(play.all(scholar.Character)[0], lambda sheet: sheet.edited(name="x" * 81))


@pytest.fixture
def table(party):
    table = party("scholar")
    for name in ("A", "B", "C"):
        table.gm.act("character", name=name)
    return table


@pytest.fixture
def start(table, host, dice, monkeypatch):
    known = {**actions_of(GAMES["scholar"]), RollCall.action: RollCall, Overflow.action: Overflow}
    monkeypatch.setattr(running, "actions_of", lambda game: known)
    return lambda action: table.gm.session.once(lambda ledger: running.start(ledger, action, dice), None)


@pytest.mark.parametrize("moved", [False, True])
def test_each_stretch_of_an_action_reads_the_table_of_its_own_moment(table, host, start, moved):
    start(RollCall(real_dice=True))
    removal = table.gm.act("remove", document="A")
    table.gm.act("edit", document="B", values={"name": "Bis"})
    table.gm.act("character", name="D")
    table.gm.answer(dice=[1])
    table.gm.act("undo", entry=removal)
    table.gm.act("remove", document="C")
    table.gm.answer(dice=[1])
    table.gm.act("remove", document="D")
    gm = Seated(host.session(imported(host, exported(table.gm.session)).table), None) if moved else table.gm
    gm.answer(dice=[1])
    assert gm.journal[-1]["text"] == "A B C / Bis C D / A Bis D"


def test_the_past_is_every_earlier_state(table, host):
    def read(reading):
        with host.database.read() as records:
            return reading(Ledger(records, table.links.table, "gm"))

    states = dict([read(lambda ledger: (ledger.seq, list(ledger.state.items())))])
    steps = [("remove", {"document": "B"}), ("undo", {}), ("edit", {"document": "A", "values": {"name": "Z"}})]
    for action, fields in [*steps, ("remove", {"document": "Z"}), ("character", {"name": "E"}), ("undo", {})]:
        seq = table.gm.act(action, **fields)
        states[seq] = read(lambda ledger: list(ledger.state.items()))
    assert read(lambda ledger: {seq: list(ledger.state_at(seq).items()) for seq in states}) == states


def test_a_bound_met_before_the_die_is_a_refusal(table, start):
    before = table.gm.journal
    with pytest.raises(BadInput, match="80"):
        start(Overflow(early=True))
    assert table.gm.journal == before


@pytest.mark.parametrize("asked", [False, True])
def test_a_bound_met_after_the_server_s_die_stops_the_action_and_keeps_the_die(table, start, dice, asked):
    dice.load(5)
    start(Overflow(real_dice=asked))
    if asked:
        table.gm.answer()
    assert "the GM settles the rest" in table.ana.journal[-1]["text"]
    assert "80" in table.gm.journal[-1]["text"]
    assert "80" not in table.ana.text
    assert table.gm.questions == []


def test_a_full_table_refuses_a_roll_before_its_die_or_not_at_all(table, dice, monkeypatch):
    monkeypatch.setattr("tablee.table.state.ledger.MAX_DOCUMENTS", size := len(table.gm.view["documents"]))
    monkeypatch.setattr(running, "MAX_DOCUMENTS", size)
    monkeypatch.setattr(running, "ROOM_FOR_ROLLS", 2)
    with pytest.raises(BadInput, match=str(size)):
        table.gm.act("character", name="One too many")
    for name in ("A", "B"):
        dice.load(1, 2)
        table.gm.act("test", character=name, skill="vigilance")
    assert len(table.gm.questions) == 2
    for faces in ((1, 2), (5, 5)):
        dice.load(*faces)
        with pytest.raises(BadInput, match=str(size)):
            table.gm.act("test", character="C", skill="vigilance")
        assert dice(6, 2) == faces


def test_removing_someone_waits_for_their_question_unless_forced(table, dice):
    dice.load(1, 2)
    table.gm.act("test", character="A", skill="vigilance")
    table.gm.act("remove", document="B")
    with pytest.raises(Refusal) as refusal:
        table.gm.act("remove", document="A")
    assert table.gm.questions[0]["text"] in refusal.value.text("en")
    table.gm.act("remove", document="A", force=True)
    assert table.gm.questions == []
    assert "Closed by the GM" in table.gm.journal[-2]["text"]


def test_a_wait_for_dice_that_its_rule_no_longer_has_says_so(table, start, monkeypatch):
    start(RollCall(real_dice=True))
    assert table.gm.questions[0]["unavailable"] is None
    monkeypatch.setattr(RollCall, "run", lambda self, play: play.roll(WHY, 8, by=play.seat))
    assert "The GM can undo or close it" in table.gm.questions[0]["unavailable"]


def test_a_wait_stores_no_sheet(table, start):
    start(RollCall(real_dice=True))
    table.gm.answer(dice=[1])
    assert json.dumps(json.loads(exported(table.gm.session))["journal"][-2:]).count("caracs") == 0
