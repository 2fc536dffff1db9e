from fractions import Fraction

from tablee.dice.bars import bar, bars


def test_the_largest_value_takes_the_whole_width():
    assert bars([6, 3, 0], 4) == ["████", "██", ""]
    assert bars([], 4) == []


def test_only_a_fine_bar_ends_in_a_part_of_a_block():
    assert bar(Fraction(7, 16), 4) == "██"
    assert bar(Fraction(7, 16), 4, fine=True) == "█▊"
