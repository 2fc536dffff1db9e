from fractions import Fraction

from tablee.app import main


def test_a_comparison_adds_success_and_chance(tablee):
    assert tablee.json("roll '1d100<=45' --dice 00").items() >= {"total": 100, "success": False}.items()
    assert tablee.json("odds '1d100<=45'")["chance"] == "9/20"
    assert "success" not in tablee.json("roll 1d20")


def test_the_histogram_has_mean_median_and_at_least(tablee):
    lines = tablee("odds 2d6").splitlines()
    assert lines[1].split() == ["Total", "Exactly", "At", "least"]
    assert lines[7].split() == ["7", "16.67%", "58.33%", "█" * 30]
    assert lines[-1] == "Mean 7 · median 7 · from 2 to 12"


def test_a_wide_histogram_is_grouped_to_fit_a_terminal(tablee):
    lines = tablee("odds 1000d6 --lang fr").splitlines()
    assert len(lines) < 45
    assert lines[-1].startswith("Moyenne 3500 ")


def test_the_cut_of_exploding_dice_is_stated(tablee):
    assert "right to within 0.003%" in tablee("odds '1d6!'")
    assert Fraction(tablee.json("odds '1d6!'")["error"]) == Fraction(1, 6**6)


def test_a_hint_is_a_warning_and_the_roll_happens(capsys):
    assert main(["roll", "10d10>=8", "--lang", "en"]) == 0
    printed = capsys.readouterr()
    assert "10d10cs>=8" in printed.err
    assert printed.out.endswith(">= 8 ✓\n")
