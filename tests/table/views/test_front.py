"""What a card shows first, and what stays on the latest line."""

import json
import re

import pytest

from tablee.app import GAMES
from tablee.engine.notes import Note, Role, Spot, Tone, shown
from tablee.table.state.journal import Entry
from tablee.table.views.front import front_of
from tablee.web.ui.screen import LOOK_BACK, Viewpoint
from tests.open_page import OpenPage


def throw(words, face, tone=Tone.NEUTRAL):
    return Note(words, tone=tone, dice=shown(6, [face]), spot=Spot.THROW)


def target(words):
    return Note(words, spot=Spot.TARGET)


def paired(*notes):
    return [(each.note.text, [note.text for note in each.targets]) for each in front_of(notes).throws]


def test_a_target_stands_beside_the_next_throw_or_else_the_last():
    assert paired(target("10"), throw("attack", 5), throw("damage", 2)) == [("attack", ["10"]), ("damage", [])]
    assert paired(throw("attack", 5), throw("parry", 2), target("12")) == [("attack", []), ("parry", ["12"])]


def test_only_the_last_three_throws_are_at_the_front_and_the_others_keep_their_dice_in_the_working():
    notes = [throw(str(face), face) for face in range(1, 6)]
    front = front_of(notes)
    assert [each.place for each in front.throws] == [2, 3, 4]
    assert [note.text for note in front.working if not front.shows_dice_of(note)] == ["1", "2"]


def test_a_consequence_is_shown_once_and_before_the_bookkeeping():
    ammunition, kill = Note("Ammunition", Role.CHANGE), Note("Thug dies", Role.CHANGE, spot=Spot.FATAL)
    front = front_of([ammunition, kill])
    assert (front.effects, front.changes) == ((kill,), (ammunition,))


def test_a_fumble_shows_before_its_verdict_and_gives_way_to_it():
    fumble = throw("test", 1, Tone.AWFUL)
    assert front_of([fumble]).tone is Tone.AWFUL
    assert front_of([fumble, Note("Success", Role.VERDICT, Tone.GOOD)]).tone is Tone.GOOD


def test_an_entry_of_the_first_release_shows_all_its_dice():
    notes = [{"text": "Test", "role": "title"}, {"text": "38", "dice": [{"sides": 100, "face": 38, "marks": []}]}]
    stored = {"seq": 1, "root": 1, "at": "", "action": "ttgc.test", "sender": "gm", "seat": "gm", "notes": notes}
    entry = Entry.model_validate_json(json.dumps(stored))
    assert [each.note.dice for each in front_of(entry.notes).loose_dice] == [shown(100, [38])]
    assert "spot" not in entry.stored().body


def line_of(page, seat):
    with seat.session.look() as sight:
        page.catch_up(sight)
    return " ".join(re.sub(r"<[^>]*>", " ", page.regions["latest"]).split())


@pytest.mark.parametrize("game", GAMES)
def test_the_last_result_outlasts_arrivals_but_not_its_undoing(party, dice, game):
    table, page = party(game), OpenPage(Viewpoint())
    dice.load(17)
    seq = table.bob.act("roll", expression="d20")
    assert line_of(page, table.ana) == "Bob lance 1d20 Total : 17 17"
    table.join("Cléo")
    assert "Total : 17" in line_of(page, table.ana)
    table.gm.act("undo", entry=seq)
    assert "17" not in line_of(page, table.ana)


def test_a_result_leaves_the_line_once_it_is_far_behind(party):
    table, page = party("ttgc"), OpenPage(Viewpoint())
    table.bob.act("roll", expression="d20")
    for number in range(LOOK_BACK):
        assert "Total" in line_of(page, table.ana)
        table.join(f"Invité {number}")
    assert line_of(page, table.ana) == f"Invité {LOOK_BACK - 1} rejoint la table"


def test_the_gm_s_link_in_the_chat_is_its_words_to_players(party):
    table = party("scholar")
    table.gm.act("say", text="Voyez [[Meunier coupable|un inconnu]] au [[Moulin]].")
    assert table.ana.journal[-1]["text"] == "GM: Voyez un inconnu au Moulin."
    assert "Meunier coupable" in table.gm.journal[-1]["text"]
