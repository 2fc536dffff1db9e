import pytest

from tablee.names import matching, name_key, unused_name

NAMES = ["Soin", "Soin+", "Feu", "Jean-Luc", "Cœur d’Élan 🐉", "Glace+"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("soin", ["Soin"]),
        ("SOIN+", ["Soin+"]),
        ("soin +", ["Soin+"]),
        ("Soin++", []),
        ("Feu+", []),
        ("Feu-", []),
        ("glace", ["Glace+"]),
        ("jean luc", ["Jean-Luc"]),
        ("coeur d'elan", ["Cœur d’Élan 🐉"]),
    ],
)
def test_a_name_is_found_however_it_is_spelt_but_a_typed_sign_counts(typed, found):
    assert matching(typed, NAMES, str) == found


def test_a_taken_name_gets_the_first_free_number_and_still_fits():
    taken = {name_key(name) for name in ("Bloc", "Bloc 2", "é" * 80)}
    assert [unused_name(name, taken) for name in ("Roc", "BLOC", "e" * 80)] == ["Roc", "BLOC 3", "e" * 78 + " 2"]
