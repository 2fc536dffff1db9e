from tablee.games.sixieme.rules.character.sheet import Character, Desagrement
from tablee.games.sixieme.rules.grid import Competence, Niveau
from tablee.games.sixieme.rules.outcomes.bills import Novelty
from tablee.games.sixieme.screens import rows

ROPE = Novelty(name="Corde", points=1)


def test_one_more_row_appears_once_the_last_has_a_name_and_a_value():
    assert rows.novelties([]) == [None]
    assert rows.novelties([ROPE]) == [ROPE, None]
    assert None not in rows.novelties([ROPE, Novelty(name="Pelle")])
    assert None not in rows.novelties([ROPE, Novelty(points=1)])
    assert rows.novelties([ROPE] * 6) == [ROPE] * 6


def test_a_new_desagrement_is_priced_on_top_of_the_one_in_its_cell():
    cell, other, *_ = Competence
    sheet = Character(id="ana", name="Ana", desagrements=(Desagrement(name="Entorse", competence=cell, value=-2),))
    assert rows.novelty_size(Novelty(points=1, competence=cell), sheet) == 3
    assert rows.novelty_size(Novelty(points=1, competence=other), sheet) == 1
    assert rows.novelty_size(Novelty(points=1, competence=cell), None) == 1


def test_no_column_is_offered_beyond_the_last():
    assert rows.raised(Niveau.AMATEUR, 1) is Niveau.PROFESSIONNEL
    assert rows.raised(Niveau.AMATEUR, 3) is Niveau.BRUTASSE
