import itertools
import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from markdown_it import MarkdownIt

from tablee.app import GAMES
from tablee.engine.live import Throw
from tablee.engine.notes import Note, shown
from tablee.errors import BadInput, Forbidden, NotFound, TableeError
from tablee.features.recap.build import recap_of
from tablee.features.recap.luck import rollers
from tablee.features.recap.markdown import markdown
from tablee.features.recap.translate import plain_recap
from tablee.locales import LANGUAGES
from tests.secrets_kept import blind_roll_and_the_pot, blind_test, foe_s_numbers, gm_rolls_for_a_player
from tests.support import exported, imported
from tests.table.monkey import any_request

FRIDAY = datetime(2031, 3, 7, 20, 0).astimezone().astimezone(UTC)


class Clock:
    def __init__(self):
        self.time = FRIDAY

    def wait(self, **span):
        self.time += timedelta(**span)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("tablee.table.state.ledger.now", lambda: clock.time.isoformat(timespec="milliseconds"))
    return clock


def recap(reader, evening=None, **version):
    return plain_recap(recap_of(reader.session, evening, **version), "en")


def changes(told, name):
    (sheet,) = (each for each in told["sheets"] if each["name"] == name)
    return {line["label"]: (line["before"], line["after"]) for line in sheet["lines"] if line["changed"]}


def feats(told):
    return [(each["feat"], each["player"], [die["face"] for die in each["dice"]]) for each in told["rolls"]]


def thrown(told):
    return {each["player"]: [series["title"] for series in each["series"]] for each in told["dice"]}


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.bob.act("character", name="Tom")
    return table


def force(seat, name, *dice, **fields):
    return seat.act("test", character=name, stats=["force"], dice=dice, **fields)


def test_an_evening_of_the_great_cosmos(table, clock):
    force(table.ana, "Léa", 42)
    force(table.bob, "Tom", 55)
    clock.wait(hours=2, minutes=5)
    force(table.bob, "Tom", 95)
    told = recap(table.gm)
    assert told["evening"]["title"] == "Evening 1, 7 March 2031"
    assert told["summary"] == "2\u00a0h\u00a005 of play, 7 actions, 2 great rolls."
    assert (changes(told, "Léa"), changes(told, "Tom")) == ({"Karma": ("0", "−2")}, {"Karma": ("0", "1")})
    assert feats(told) == [("Super-critical success", "Ana", [42]), ("Critical failure", "Bob", [95])]
    assert thrown(told) == {"Ana": ["1 d100"], "Bob": ["2 d100"]}
    assert [bar["count"] for bar in told["dice"][1]["series"][0]["bars"]] == [0, 0, 0, 0, 0, 1, 0, 0, 0, 1]


def test_an_evening_of_scholar_keeps_a_fumble_that_volonte_mended(party):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.ana.act("test", character="Léa", skill="vigilance", dice=[1, 1])
    table.ana.answer("reroll")
    table.ana.answer(dice=[6, 6])
    table.ana.answer(dice=[4])
    told = recap(table.ana)
    assert feats(told) == [("Critical failure", "Ana", [1, 1]), ("Critical success", "Ana", [6, 6, 4])]
    assert (list(changes(told, "Léa").values()), thrown(told)) == ([("3", "2")], {"Ana": ["5 d6"]})


def test_an_evening_of_sixieme_monde_has_its_paliers_critiques_and_fumbles(party):
    table = party("sixieme")
    table.ana.act("character", name="Léa", pouvoir=6)
    table.gm.act("gauge", name="Zzzabur", paliers=[{"at": 5, "label": "Back door"}, {"at": 10, "label": "Treasure"}])
    table.ana.act("buy", character="Léa", successes=6, gauge="Zzzabur", fill=6)
    table.ana.act("test", character="Léa", competence="perception", bonus=7, dice=[7, 3])
    table.bob.act("character", name="Tom")
    table.bob.act("test", character="Tom", competence="perception", dice=[20])
    told = recap(table.gm, players=True)
    assert told["paliers"] == ["Zzzabur: Back door (milestone 5)"]
    assert feats(told) == [("Critical", "Ana", [7, 3]), ("Fumble", "Bob", [20])]
    assert changes(told, "Léa") == {"Power": ("6", "0")}
    assert "Treasure" not in str(told)


def test_a_critical_defence_is_the_defender_s(table, dice):
    table.gm.act("technique", character="Léa", written={"name": "Sword", "stats": ["force"], "amount": "5"})
    dice.load(20, 3)
    table.ana.act("use", character="Léa", technique="Sword", targets=["Tom"])
    table.bob.answer("parade")
    (roll,) = recap(table.gm, players=True)["rolls"]
    assert (roll["player"], roll["occasion"], roll["dice"]) == ("Bob", "Tom · Parry", [{"sides": 100, "face": 3}])


def test_a_foe_s_fumbled_dodge_is_named_for_the_gm_and_kept_from_players(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.gm.act("character", name="Thug", npc=True)
    dice.load(5, 5, 1, 1, 4, 2)
    table.ana.act("attack", character="Léa", target="Thug")
    while table.gm.questions:
        with table.gm.session.look() as sight:
            offered = {offer.key for offer in sight.questions[-1].offers}
        table.gm.answer(*offered & {"keep", "dodge"})
    whole, shared = recap(table.gm), recap(table.gm, players=True)
    assert [(each["feat"], each["player"], each["occasion"]) for each in whole["rolls"]] == [
        ("Critical failure", "GM", "Dodge")
    ]
    assert (shared["rolls"], thrown(shared)) == ([], {"Ana": ["4 d6"]})


def test_dice_are_set_against_exact_odds(table):
    table.ana.act("roll", expression="3d6", dice=[2, 2, 5])
    (series,) = recap(table.gm)["dice"][0]["series"]
    assert [(bar["count"], bar["expected"]) for bar in series["bars"]] == [(n, 0.5) for n in (0, 2, 0, 0, 1, 0)]
    # Of 216 throws, 56 total under 9 and 135 over it.
    assert series["text"].startswith(
        "Mean 3, against 3.5 expected. That many dice total less 26% of the time, and more 62%"
    )


def test_dice_count_as_they_fell_whether_dropped_rerolled_or_clamped(table):
    table.ana.act("roll", expression="2d20kh1 + 1d6ro1min4 + 2dF", dice=[3, 18, 1, 2, -1, 1])
    means = {each["title"]: (each["mean"], each["expected"]) for each in recap(table.bob)["dice"][0]["series"]}
    assert means == {"2 d20": (10.5, 10.5), "2 d6": (1.5, 3.5), "2 dF": (0, 0)}


def test_a_die_that_no_note_draws_does_not_pass_for_another_s():
    stray, pair = Throw(by="gm", sides=6, faces=(3,)), Throw(by="ana", sides=6, faces=(3, 5))
    assert list(rollers([Note("", dice=shown(6, [3, 5]))], [stray, pair])) == [[pair]]


def test_what_is_undone_does_not_count_until_it_is_restored(table):
    force(table.bob, "Tom", 55)
    undo = table.gm.act("undo", entry=force(table.ana, "Léa", 42))
    told = recap(table.gm)
    assert (changes(told, "Léa"), feats(told), list(thrown(told))) == ({}, [], ["Bob"])
    table.gm.act("undo", entry=undo)
    told = recap(table.gm)
    assert (changes(told, "Léa"), len(feats(told))) == ({"Karma": ("0", "−2")}, 1)


def test_a_pause_of_four_hours_ends_an_evening_and_a_visit_without_dice_is_none(table, clock):
    assert (recap(table.gm)["evenings"], recap(table.gm)["sheets"]) == ([], [])
    force(table.ana, "Léa", 42)
    clock.wait(hours=3, minutes=59)
    force(table.ana, "Léa", 5)
    clock.wait(hours=2, minutes=30)
    table.gm.act("roll", expression="1d6", secret=True)
    clock.wait(hours=1, minutes=31)
    force(table.ana, "Léa", 95)
    clock.wait(days=3)
    table.gm.act("karma", character="Léa", shift=3)
    clock.wait(days=4)
    force(table.ana, "Léa", 66)
    karma = [changes(recap(table.gm, evening), "Léa")["Karma"] for evening in (1, 2, 3, None)]
    assert karma == [("0", "−3"), ("−3", "−2"), ("1", "3"), ("1", "3")]
    for wrong in (0, -1, 4):
        with pytest.raises(NotFound, match="3"):
            recap(table.gm, wrong)


def test_each_version_holds_only_its_reader_s_secrets(table):
    force(table.bob, "Tom", 55)
    secret = force(table.ana, "Léa", 42, secret=True)
    readers = recap(table.gm), recap(table.ana), recap(table.bob), recap(table.ana, players=True)
    assert [len(told["rolls"]) for told in readers] == [1, 1, 0, 0]
    assert [[each["name"] for each in told["sheets"] if not each["private"]] for told in readers] == [
        ["Léa", "Tom"],
        ["Léa"],
        ["Tom"],
        [],
    ]
    assert (recap(table.gm, seat="bob"), recap(table.gm, players=True)) == readers[2:]
    table.ana.act("reveal", entry=secret)
    told = recap(table.bob)
    assert (feats(told), thrown(told)["Ana"]) == ([("Super-critical success", "Ana", [42])], ["1 d100"])
    for seat in ("Ana", "gm"):
        with pytest.raises(Forbidden):
            recap(table.bob, seat=seat)
    with pytest.raises(BadInput):
        recap(table.gm, seat="Bob", players=True)


def secret_rolls(table, dice, which):
    for _ in range(3 * which):
        table.bob.act("roll", expression="1d20", secret=True)


def hidden_hero(table, dice, which):
    table.gm.act("character", name=("Ghost", "Dragon")[which], hidden=True)
    table.gm.act("test", character=("Ghost", "Dragon")[which], stats=["force"], dice=[(42, 66)[which]])


def private_purse(table, dice, which):
    table.gm.act("edit", document="Léa", values={"money": 10 + which})


def hidden_gauge(table, dice, which):
    table.gm.act("gauge", name=("Trap", "Traitor")[which], hidden=True, objective=3)
    table.gm.act("edit", document=("Trap", "Traitor")[which], values={"points": 3})


@pytest.mark.parametrize(
    ("game", "secret"),
    [
        ("ttgc", blind_test),
        ("ttgc", secret_rolls),
        ("ttgc", hidden_hero),
        ("ttgc", private_purse),
        ("scholar", gm_rolls_for_a_player),
        ("scholar", foe_s_numbers),
        ("sixieme", blind_roll_and_the_pot),
        ("sixieme", hidden_gauge),
    ],
)
def test_changing_a_secret_changes_no_byte_of_the_players_version(party, dice, clock, game, secret):
    def saved(which):
        clock.time = FRIDAY
        table = party(game)
        table.ana.act("character", name="Léa")
        table.ana.act("roll", expression="2d6", dice=[3, 4])
        clock.wait(minutes=10 + 80 * which * (secret is secret_rolls))
        secret(table, dice, which)
        return [markdown(recap(table.gm, players=players), "en").encode() for players in (True, False)]

    (first, first_for_gm), (second, second_for_gm) = saved(0), saved(1)
    assert first == second
    assert first_for_gm != second_for_gm


def test_users_words_stay_words_in_markdown(party):
    name = "*a* <b>|[c](d) `e` &amp; ~~f~~ \\ #"
    table = party("sixieme")
    table.join(name).act("character", name=name, addons=[{"name": name, "value": 7, "competence": "perception"}])
    table.gm.act("test", character=name, competence="perception", dice=[7, 3])
    table.gm.act("edit", document=name, values={"addons": []})
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown(recap(table.gm), "en"))
    words = [token.content for block in blocks for token in block.children or () if token.type == "text"]
    assert {f"{name} ({name})", f"{name} (Perception)", name} <= set(words)
    assert sum(f" · {name} · {name}" in each for each in words) == 1


@pytest.mark.parametrize("game", GAMES)
def test_any_evening_reads_in_both_languages_and_survives_an_export(host, game):
    links, source = host.demo(GAMES[game], "fr"), random.Random(0)
    gm = host.session(links.table)
    gm.act({"action": "roll", "expression": "1d6"})
    for _ in range(120):
        with gm.look() as sight:
            request = any_request(sight, source)
        with suppress(TableeError):
            gm.act(request)
    copy = host.session(imported(host, exported(gm)).table)
    for language, players in itertools.product(LANGUAGES, (False, True)):
        ours, theirs = (
            markdown(plain_recap(recap_of(each, players=players), language), language) for each in (gm, copy)
        )
        assert ours == theirs
        assert "█" in ours
