import pytest

from tablee.app import main


@pytest.mark.parametrize(
    ("amount", "element", "against", "damage"),
    [
        (30, "Eau", "Feu", 60),
        (30, "FIRE", "water", 0),
        (25, "terre", "feu", 31),
        (10, "Élec", "METAL", 20),
        (10, "electricite", "Sang", 20),
        (10, "Ténèbres", "lumière", 20),
        (25, "terre,air", "feu", 46),
    ],
)
def test_the_column_attacks_the_row(tablee, amount, element, against, damage):
    assert tablee.json(f"ttgc damage --amount {amount} --element {element} --against {against}")["damage"] == damage


def test_an_unknown_element_is_named(capsys):
    assert main(["--lang=en", "ttgc", "damage", "--amount=5", "--element=cheese", "--against=feu"]) != 0
    assert "“cheese” is not an element" in capsys.readouterr().err
