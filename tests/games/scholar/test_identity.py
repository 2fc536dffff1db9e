"""Two things of one name stay two things."""

import pytest

from tablee.games.scholar.rules import Character
from tablee.games.scholar.rules.character.bonuses import own_ticks, ticks_for
from tablee.games.scholar.rules.character.conditions import Effect
from tablee.games.scholar.rules.equipment.belongings import Carried
from tablee.locales import translate
from tests.games.scholar.kit import Scene, foe, hero


def names(sheet):
    return [translate(arm.label, "en") for arm in sheet.arsenal[:-1]]


def rounds(sheet):
    return [sheet.rounds(arm) for arm in sheet.arsenal[:-1]]


@pytest.mark.parametrize("second", ["derringer#2", "Derringer 2", "DERRINGER  2"])
def test_a_second_derringer_has_its_own_name_rounds_and_quality(second):
    scene = Scene(hero(weapons=["derringer"], cents=1000), foe())
    scene.do("buy", weapon="derringer", quality=1)
    for _ in range(2):
        scene.do("attack", target="z", weapon="derringer", dice=[1, 2])
    assert (names(scene["a"]), rounds(scene["a"])) == (["Derringer", "Derringer 2"], [0, 2])
    # 3 on the dice, Dextérité 3 and 1 for its quality.
    assert "7" in scene.do("attack", target="z", weapon=second, dice=[1, 2])
    assert rounds(scene["a"]) == [0, 1]


def test_a_renamed_weapon_keeps_its_rounds_and_stays_in_hand():
    scene = Scene(hero(weapons=["couteau", "derringer"]), foe())
    scene.do("attack", target="z", weapon="derringer", dice=[1, 2])
    knife, gun = scene["a"].weapons
    scene.set("a", weapons=(knife, gun.edited(nickname="Betsy")))
    assert (scene["a"].held.label, scene["a"].rounds(scene["a"].held)) == ("Betsy", 1)
    scene.do("attack", target="z", weapon="betsy", dice=[1, 2])
    assert rounds(scene["a"]) == [None, 0]


def test_the_twin_that_is_left_keeps_its_rounds_and_answers_to_the_plain_name():
    sheet = hero(weapons=["derringer", "derringer"], magazines=[{"weapon": "derringer", "spent": 2}])
    sheet = sheet.losing("weapons", sheet.weapons[0])
    assert sheet.weapon_named("derringer").key == "derringer#2"
    assert rounds(sheet.gaining("weapons", Carried(weapon="derringer"))) == [2, 2]


def test_a_sheet_stored_without_ids_keeps_its_magazines_and_its_hand():
    stored = {
        "name": "A",
        "weapons": [{"weapon": "epee"}, {"weapon": "derringer", "nickname": "Betsy"}],
        "magazines": [{"weapon": "Betsy", "spent": 1}],
        "stance": {"held": "Betsy"},
    }
    sheet = Character.model_validate(stored)
    assert (sheet.held.label, sheet.rounds(sheet.held)) == ("Betsy", 1)


def test_regenerations_run_side_by_side_and_end_one_at_a_time():
    sheet = hero()
    for subject in ("serious", "light"):
        sheet = sheet.affected(Effect(source="regeneration", subject=subject, left=60))
    assert [effect.subject for effect in sheet.ending(sheet.effects[0]).effects] == ["light"]


def test_a_second_dose_neither_weakens_nor_shortens_the_first():
    sheet = hero(effects=[{"source": "burning", "intensity": 10}, {"source": "soaked", "left": 7200}])
    sheet = sheet.affected(Effect(source="burning", intensity=3)).affected(Effect(source="soaked", left=3600))
    assert [(effect.intensity, effect.left) for effect in sheet.effects] == [(10, None), (1, 7200)]


def test_a_roll_offers_only_the_ticks_that_reach_it():
    sheet = hero(gifts={"survivor:jungle": 1}).edited(skills=[{"skill": "mecanique", "speciality": "moteurs"}])
    offered = {skill: [key for key, _ in ticks_for(sheet, skill)] for skill in ("mecanique", "vigilance", "soigner")}
    assert offered == {"mecanique": ["speciality"], "vigilance": ["survivor:jungle"], "soigner": []}


def test_a_tick_can_be_one_person_s_by_name_or_id():
    using = ("survivor", "A@speciality", "z@recall")
    assert (own_ticks(hero(), using), own_ticks(foe(), using)) == (("survivor", "speciality"), ("survivor", "recall"))
