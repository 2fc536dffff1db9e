from fractions import Fraction

import pytest

from tablee.cli.main import commands


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("roll 2d6 + 3 --dice 3,4", {"total": 10}),
        ("roll -1d4+3 --dice 4", {"total": -1}),
        ("roll 4dF --dice -1,0,1,1", {"total": 1}),
        ("odds 1d2+1", {"odds": {"2": "1/2", "3": "1/2"}}),
        ("roll 1d2 --odds", {"odds": {"1": "1/2", "2": "1/2"}}),
        ("ttgc test --target 50 --karma=5 --dice 45,3", {"outcome": "super_critical_success", "score": 42, "karma": 3}),
        ("ttgc test --target 50 --karma=−5 --dice 85,6", {"outcome": "critical_failure", "score": 91, "karma": -4}),
        ("ttgc test --target 50 --edition 3 --dice 10", {"outcome": "success", "score": 10, "karma": 0}),
        ("ttgc test --target 50 --dice 00", {"outcome": "critical_failure", "score": 100, "karma": 1}),
        ("scholar test --bonus=5 --dice 6,6,6,6,2", {"outcome": "critical_success", "total": 31, "margin": 21}),
        ("scholar test --bonus -1 --dice '3, 4'", {"outcome": "failure", "total": 6, "margin": -4}),
        ("scholar attack --bonus=4 --damage 6 --constitution 3 --dice 3,3,6,4", {"wound": "grave"}),
        ("scholar attack --bonus=4 --damage 6 --constitution 3 --armour 4 --dice 3,3,1,4", {"wound": "none"}),
        ("scholar attack --bonus=7 --defence=7 --damage 6 --constitution 3 --dice 3,4,3,4", {"wound": "miss"}),
        ("sixieme test --score=12 --threshold 4 --dice 12,3", {"net": 7, "success": True, "critical": True}),
        ("sixieme test --score=19 --rescue 3 --dice 20,4,4,4", {"net": 1, "success": True, "fumble": True}),
        ("sixieme test --score=-9 --dice 20", {"net": -8, "success": False, "critical": False, "fumble": True}),
    ],
)
def test_a_command_s_json(tablee, line, expected):
    assert tablee.json(line).items() >= expected.items()


def test_odds_are_fractions_and_state_their_cut(tablee):
    reply = tablee.json("scholar test --bonus=0 --odds")
    assert reply["odds"] == {
        "critical_success": "1/36",
        "success": "5/36",
        "failure": "29/36",
        "critical_failure": "1/36",
    }
    assert Fraction(reply["error"]) < Fraction(1, 10_000)
    assert tablee.json("sixieme test --score=7 --odds")["odds"]["-5"] == "1/20"
    assert "Chance of success: 50.00%" in tablee("ttgc test --target 50 --odds")


def test_a_result_explains_itself_in_either_language(tablee):
    assert (
        tablee("--lang fr ttgc test --target 50 --dice 51") == "Il faut 50 ou moins\nLe d100 fait 51\n51 > 50\nÉchec\n"
    )
    assert tablee("ttgc test --target 50 --dice 51 --lang=EN").endswith("Failure\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scholar test --bonus=1 --dice 3", "Too few dice"),
        ("scholar test --bonus=1 --dice 3,4,5", "Too many dice"),
        ("scholar test --bonus=1 --dice 3,7", "A d6 cannot show 7"),
        ("scholar test --bonus=1 --dice 3,x", "“x” is not a die face"),
        ("scholar test --bonus=1 --dice ''", "Too few dice"),
        ("scholar test --bonus=1 --dice 3,4 --odds", "not both"),
        ("scholar test --bonus=big", "--bonus cannot be “big”"),
        ("scholar test --bonus=1.5", "--bonus cannot be “1.5”"),
        ("scholar test --bonus=1 --bonus=2", "twice"),
        ("scholar test --bonus=1 --luck 2", "no option --luck"),
        ("scholar test --lang fr", "Il manque une valeur pour --bonus"),
        ("ttgc test --target 50 --karma=11", "--karma runs from −10 to 10"),
        ("ttgc test --target 50 --edition 5", "--edition cannot be “5”"),
        ("roll 2d6 --lang de", "fr or en"),
        ("roll", "nothing to roll"),
        ("dance", "Cannot read “dance”"),
    ],
)
def test_bad_input_names_its_cause(tablee, line, cause):
    assert cause in tablee.refuses(line)


@pytest.mark.parametrize("command", commands())
def test_help_speaks_french(tablee, command):
    # The window prints nothing, so it alone has no --json.
    assert ("Port (4" if command == "window" else "Répondre en JSON") in tablee(f"{command} --help --lang fr")
