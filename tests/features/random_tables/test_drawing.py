import json
from fractions import Fraction

import pytest

from tablee.app import GAMES
from tablee.engine.odds import odds_of
from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tablee.features.random_tables.actions import DrawRow
from tablee.features.random_tables.documents import RandomTable, Row
from tablee.features.random_tables.drawing import Drawing
from tests.support import exported, imported

FOREST = [{"text": "Wolves", "weight": 3}, {"text": "A pedlar"}, {"text": "Rain", "weight": 2}]
WEATHER = [{"text": "Storm", "faces": "2 à 4"}, {"text": "Clouds", "faces": "05–09"}, {"text": "Sun", "faces": "9-11"}]


def rows(*texts):
    return [{"text": text} for text in texts]


def verdict(seat):
    return next(note["text"] for note in seat.journal[-1]["notes"] if note["role"] == "verdict")


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.gm.act("random_table", name="Forest", rows=FOREST, folder="Act 1/Roads")
    return table


@pytest.mark.parametrize("game", GAMES)
def test_rows_take_the_faces_of_one_die_in_order(party, game):
    gm = party(game).gm
    gm.act("random_table", name="Forest", rows=FOREST)
    drawn = []
    for face in range(1, 7):
        gm.act("draw", random_table="forest", dice=[face])
        drawn.append(verdict(gm))
    assert drawn == ["Wolves", "Wolves", "Wolves", "A pedlar", "Rain", "Rain"]
    assert gm.journal[-1]["real_dice"]
    assert gm.odds("draw", random_table="Forest") == {
        "Wolves": Fraction(1, 2),
        "A pedlar": Fraction(1, 6),
        "Rain": Fraction(1, 3),
    }
    with pytest.raises(BadInput):
        gm.act("draw", random_table="Forest", dice=[7])


def test_the_odds_come_through_the_api(table, server):
    path = f"/api/v1/tables/{table.links.table}/odds"
    asked = {"action": "draw", "random_table": "Forest"}
    odds = server.client(table.gm.token).post(path, json=asked).json()
    assert odds == {"odds": {"Wolves": "1/2", "A pedlar": "1/6", "Rain": "1/3"}}
    assert server.client(table.ana.token).post(path, json=asked).status_code == 404


def test_ranges_are_read_on_the_table_s_dice_and_their_faults_are_flagged(table):
    table.gm.act("random_table", name="Weather", expression="2d6", rows=[*WEATHER, {"text": "Snow", "faces": 13}])
    assert table.gm.odds("draw", random_table="Weather") == {
        "Storm": Fraction(1 + 2 + 3, 36),
        "Clouds": Fraction(4 + 5 + 6 + 5 + 4, 36),
        "Sun": Fraction(3 + 2, 36),
        "": Fraction(1, 36),
    }
    with table.gm.session.look() as sight:
        flagged = [(note.text.key, dict(note.text.args)["which"]) for note in sight.card(sight.seq).notes[1:]]
    assert [(key.rpartition(".")[2], which) for key, which in flagged] == [
        ("gap", ("12",)),
        ("overlap", ("9",)),
        ("out_of_reach", ("4",)),
    ]
    table.gm.act("draw", random_table="Weather", dice="6 6")
    assert verdict(table.ana) == "No row for this result"


@pytest.mark.parametrize(("given", "expression"), [(FOREST, ""), (WEATHER, "2d6"), (rows("a", "b", "a"), "")])
def test_the_odds_are_those_of_the_rule(given, expression):
    state, action = {"t": RandomTable(id="t", name="T", rows=given, expression=expression)}, DrawRow(random_table="t")

    played = odds_of(lambda play: Drawing(play).words_from(state["t"]) or "", state, seat="gm")
    assert {outcome.key: chance for outcome, chance in action.odds(state, "gm").outcomes.items()} == played.outcomes


@pytest.mark.parametrize(("typed", "kept"), [("96-00", "96-100"), ("00", "100"), (" 01 – 05 ", "1-5"), (7, "7")])
def test_a_range_is_read_as_books_print_it(typed, kept):
    assert Row(text="x", faces=typed).faces == kept


@pytest.mark.parametrize(
    "fields",
    [
        {"rows": [{"text": "a", "faces": "1"}, {"text": "b"}]},
        {"rows": [{"text": "a", "faces": "5-2"}]},
        {"rows": [{"text": "a", "weight": 0}]},
        {"rows": [{"text": " "}]},
        {"rows": [{"text": "a", "faces": "1"}], "expression": "many"},
        {"rows": [{"text": "a", "faces": "1-999999"}]},
        {"rows": rows(*"x" * 1001)},
    ],
)
def test_a_table_that_no_die_can_read_changes_nothing(table, fields):
    with pytest.raises(BadInput):
        table.gm.act("random_table", random_table="Forest", **fields)
    assert len(table.gm["Forest"]["rows"]) == 3


def test_players_read_the_drawn_row_and_nothing_else(table):
    table.gm.act("draw", random_table="Forest", dice=[4])
    assert table.ana.journal[-1]["text"] == "The GM draws\nA pedlar"
    assert "Forest" not in json.dumps([table.ana.journal, table.ana.view])
    with pytest.raises(NotFound):
        table.ana.act("draw", random_table="Forest")
    with pytest.raises(Forbidden):
        table.ana.act("random_table", name="Mine", rows=FOREST)
    table.gm.act("draw", random_table="Forest", dice=[5], secret=True)
    assert ("Rain" in table.gm.text, "Rain" in table.ana.text) == (True, False)
    table.gm.act("undo")
    assert table.gm.journal[-2]["undone"]


def test_a_shown_table_is_read_and_drawn_by_players_until_it_is_taken_back(table):
    table.gm.act("random_table", name="Purse", rows=rows("Gold %%cursed%%", "[[Forest]]"))
    table.gm.act("show_table", random_table="Purse")
    assert table.ana.odds("draw", random_table="Purse") == {"Gold": Fraction(1, 2), "[[Forest]]": Fraction(1, 2)}
    table.ana.act("draw", random_table="Purse", dice=[1])
    assert verdict(table.bob) == "Gold"
    assert ("cursed" in table.gm.text, "cursed" in json.dumps([table.bob.journal, table.bob.view])) == (True, False)
    table.ana.act("draw", random_table="Purse", dice=[2])
    assert verdict(table.bob) in ("Wolves", "A pedlar", "Rain")
    assert [die["sides"] for note in table.bob.journal[-1]["notes"] for die in note["dice"]] == [2]
    table.gm.act("show_table", random_table="Purse", shown=False)
    with pytest.raises(NotFound):
        table.ana.act("draw", random_table="Purse")


def test_a_row_rolls_its_dice_and_draws_its_tables_even_once_renamed(table):
    table.gm.act("random_table", name="Road", rows=rows("1d4 riders, [[/r 2d6+3]] coins, a sword (1d8) and [[forest]]"))
    table.gm.act("random_table", random_table="Forest", name="Woods")
    table.gm.act("draw", random_table="Road", dice=[1, 3, 2, 5, 6])
    assert verdict(table.ana) == "3 riders, 10 coins, a sword (1d8) and Rain"


def test_a_link_is_its_words_to_players_and_a_way_there_for_the_gm(table):
    table.gm.act("random_table", name="Clues", rows=rows("[[The traitor|A torn letter]]"))
    table.gm.act("handout", name="The traitor", text="It is the mayor")
    seq = table.gm.act("draw", random_table="Clues")
    assert table.ana.journal[-1]["text"] == "The GM draws\nA torn letter"
    with table.gm.session.look() as sight:
        assert list(sight.card(seq).things) == [table.gm["The traitor"]["id"]]


def test_a_table_that_draws_itself_stops(table):
    table.gm.act("random_table", name="Echo", rows=rows("a [[Echo]]"))
    table.gm.act("draw", random_table="Echo")
    assert verdict(table.ana) == "a a a a a …"
    table.gm.act("random_table", random_table="Echo", rows=rows("[[Echo]]" * 100))
    table.gm.act("draw", random_table="Echo")
    assert sum(len(note["dice"]) for note in table.gm.journal[-1]["notes"]) == 50


def test_real_dice_are_asked_for_and_an_empty_table_is_refused(table):
    table.gm.act("draw", random_table="Forest", real_dice=True)
    assert table.gm.questions[0]["dice"] == {"sides": 6, "count": 1}
    table.gm.answer(dice=[4])
    assert verdict(table.ana) == "A pedlar"
    table.gm.act("random_table", name="Blank")
    with pytest.raises(Conflict):
        table.gm.act("draw", random_table="Blank")


def test_writing_a_table_is_preparation_and_it_travels_in_an_export(table, host):
    assert "Forest" not in table.gm.text
    copy = host.session(imported(host, exported(table.gm.session)).table)
    copy.act({"action": "draw", "random_table": "Forest"})
    table.gm.act("undo", preparation=True)
    with pytest.raises(NotFound):
        table.gm.act("draw", random_table="Forest")
