"""Pausing at every step gives the same result as not pausing."""

import random

import pytest

from tablee.engine.live import Live, Pausing, Replay, Step, TapeMismatch
from tablee.engine.odds import odds_of
from tablee.engine.play import Amount
from tablee.games.scholar import rules as scholar
from tablee.games.sixieme import rules as sixieme
from tablee.games.ttgc import rules as ttgc
from tablee.locales import msg
from tablee.testing import play_out


class Recorder:
    """Plays at random, fond of extreme faces, and keeps what it did."""

    def __init__(self, seed):
        self.source = random.Random(seed)
        self.dice, self.answers = [], []

    def roll(self, sides, count, by):
        notable = [face for face in (1, 42, 66, sides, sides) if face <= sides]
        faces = [self.source.choice([*notable, *self.source.choices(range(1, sides + 1), k=4)]) for _ in range(count)]
        self.dice += faces
        return tuple(faces)

    def answer(self, seat, question):
        option = self.source.choice(question.options)
        self.answers.append(option.key)
        return option


FIGHTER = scholar.Character(
    id="a",
    name="A",
    owner="ana",
    skills=[{"skill": "armes_tranchantes", "level": 3}],
    gimmicks=[{"gimmick": "intouchable", "level": 2}],
    weapons=[{"weapon": "epee"}],
    armours=[{"armour": "cotte_de_maille"}],
    wounds=[{"severity": "light"}, {"severity": "light"}],
    willpower=2,
    destiny=1,
)
HERO = sixieme.Character(id="a", name="A", addons=[{"name": "Elf", "value": 9, "competence": "intuition"}])
SCENES = {
    "ttgc 4": (
        ttgc.Check(character="a", stats=["force", "esprit"]),
        [ttgc.Rules(), ttgc.Character(id="a", name="A", karma=5)],
    ),
    "ttgc 3": (
        ttgc.Check(character="a", target=40),
        [ttgc.Rules(edition="3"), ttgc.Character(id="a", name="A", karma=-10, forced="success")],
    ),
    "scholar test": (scholar.Check(character="a", skill="vigilance"), [FIGHTER]),
    "scholar attack": (
        scholar.Attack(character="a", target="b", modifier=5),
        [FIGHTER, FIGHTER.edited(id="b", name="B", owner="bob")],
    ),
    "sixieme": (
        sixieme.Check(character="a", competence="intuition"),
        [sixieme.Rules(successes_too=True), sixieme.Pot(dice=9), HERO],
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_pausing_at_every_step_changes_nothing(scene):
    action, documents = SCENES[scene]
    endings = set()
    for seed in range(80):
        recorder = Recorder(seed)
        Live({document.id: document for document in documents}, recorder).run(action.run)
        script = {"dice": recorder.dice, "answers": recorder.answers}
        straight = play_out(action.run, *documents, **script)
        assert play_out(action.run, *documents, **script, pausing=True) == straight
        endings.add(straight.result.key)
    assert len(endings) >= 3


def test_an_amount_is_asked_and_taped_like_any_answer():
    def rule(play):
        amount = play.ask_amount("ana", msg("table.field.amount"), Amount(0, 99, 5))
        return amount + play.roll(msg("table.field.dice"), 6, by="ana")[0]

    assert play_out(rule, answers=[30], dice=[4], pausing=True).result == 34
    assert min(odds_of(rule).outcomes) == 6


def taped(what):
    return Replay([Step(what=what, value="[1]", at=1)], 0, lambda moment: {})


def test_a_tape_from_another_rule_is_refused():
    with pytest.raises(TapeMismatch):
        Live({}, Pausing(), replay=taped("roll 1d8 table.field.dice")).run(
            lambda play: play.roll(msg("table.field.dice"), 6, by="ana")
        )


def test_a_tape_longer_than_its_rule_is_refused():
    with pytest.raises(TapeMismatch):
        Live({}, Pausing(), replay=taped("remove b")).run(lambda play: None)


def test_the_kit_notices_dice_and_answers_left_over():
    with pytest.raises(AssertionError, match="Nobody was asked"):
        play_out(lambda play: None, answers=["dodge"])
    with pytest.raises(Exception, match=r"Trop de dés|Too many dice"):
        play_out(lambda play: None, dice=[1])
