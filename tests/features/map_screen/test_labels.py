import pytest

from tablee.features.map_screen.labels import lines_of, short_name


@pytest.mark.parametrize(
    ("name", "size", "short"),
    [
        ("Maëlle", 1, "Maëlle"),
        ("Loup de suie 12", 1, "Loup 12"),
        ("Le Veilleur", 1, "Veilleur"),
        ("Madame Zéphyr", 1, "Zéphyr"),
        ("Le Veilleur", 2, "Le Veilleur"),
        ("Contrebandier 2", 1, "Contre… 2"),
    ],
)
def test_a_name_keeps_its_last_capitalised_word_and_its_number(name, size, short):
    assert short_name(name, size) == short


def test_states_are_wrapped_to_the_width_of_their_token():
    assert lines_of(["Blessure grave", "Désarçonnement"], 1) == ["Blessure", "grave", "Désarçonne…"]
