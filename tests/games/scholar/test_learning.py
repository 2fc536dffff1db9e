"""Levels are counted by scenario and by skill, and a new character is made once."""

import pytest

from tablee.errors import BadInput, Conflict, NotFound, Refusal
from tests.games.scholar.kit import Scene, hero


def award(scene, xp=9):
    return scene.do("award", merits=[{"character": "a", "xp": xp}])


def levels(scene):
    return {each.ref: each.level for each in scene["a"].skills}


def test_the_second_level_waits_for_the_end_of_the_next_scenario():
    scene = Scene(hero(skills={"vigilance": 1}))
    award(scene)
    scene.do("improve", skill="vigilance")
    for event in (award, lambda scene: scene.do("scenario")):
        event(scene)
        with pytest.raises(Refusal):
            scene.do("improve", skill="vigilance")
    award(scene)
    scene.do("improve", skill="vigilance")
    assert (levels(scene), scene["a"].xp) == ({"vigilance": 3}, 30 - 2 - 3)


def test_a_scenario_with_no_award_ends_when_the_next_begins():
    scene = Scene(hero(xp=3))
    scene.do("improve", skill="vigilance")
    scene.do("scenario")
    scene.do("improve", skill="vigilance")
    assert levels(scene) == {"vigilance": 2}


@pytest.mark.parametrize(
    "wish", [{"skill": key} for key in ("langues", "sciences", "autre", "teigneux", "vaisseaux_lourds")]
)
def test_a_skill_is_opened_on_the_same_terms_as_at_creation(wish):
    scene = Scene(hero(skills={"sciences:Biologie": 3, "histoire": 1}, xp=9, retrainings=1))
    with pytest.raises(Refusal):
        scene.do("improve", **wish)
    with pytest.raises(Refusal):
        scene.do("retrain", gain=wish["skill"], loss="histoire")


@pytest.mark.parametrize("wish", [{"skill": "acrobaties"}, {"skill": "sciences", "subject": "biologie"}])
def test_learning_never_raises_a_known_skill_at_a_price_not_shown(wish):
    scene = Scene(hero(skills={"acrobaties": 3, "sciences:Biologie": 3}, xp=9))
    with pytest.raises(Conflict, match="déjà au niveau 3"):
        scene.do("improve", level=1, **wish)


def test_a_new_subject_costs_one_xp_and_a_stray_one_is_dropped():
    scene = Scene(hero(skills={"sciences:Biologie": 3, "acrobaties": 1}, xp=9))
    scene.do("improve", skill="sciences", subject="Chimie", level=1)
    scene.do("improve", skill="acrobaties", subject="Chimie")
    assert (levels(scene), scene["a"].xp) == ({"sciences:Biologie": 3, "acrobaties": 2, "sciences:Chimie": 1}, 6)


def test_a_special_sense_is_chosen_when_it_is_learnt():
    scene = Scene(hero(gifts={"psycher": 1}, xp=1))
    with pytest.raises(Refusal):
        scene.do("improve", skill="sens_special", subject="odorat")
    scene.do("improve", skill="sens_special", subject="Vision thermique")
    assert scene["a"].skills[0].subject == "heat_sight"


def test_a_gimmick_s_own_words_are_read_as_typed_and_an_unknown_invention_is_refused():
    scene = Scene(hero(gifts={"survivor:Forêt": 1}, xp=9))
    scene.do("improve", gimmick="survivor", choice="foret")
    assert [(gift.choice, gift.level) for gift in scene["a"].gimmicks] == [("Forêt", 2)]
    with pytest.raises(NotFound):
        scene.do("improve", gimmick="autre", choice="Invisible")


def test_an_entre_deux_moves_a_skill_once_however_it_is_spelt():
    scene = Scene(hero(skills={"sciences:Biologie": 2, "histoire": 2, "vigilance": 2}))
    scene.do("scenario", interval="half_year")
    scene.do("retrain", gain="sciences", subject="biologie", loss="histoire")
    for gain in ("sciences", "sciences:Biologie", "Sciences:BIOLOGIE"):
        with pytest.raises(Refusal):
            scene.do("retrain", gain=gain, loss="vigilance")
    assert levels(scene) == {"sciences:Biologie": 3, "histoire": 1, "vigilance": 2}


def test_xp_take_a_carac_no_further_than_three_past_its_race_s_base():
    scene = Scene(hero(race="elfe", caracs={"agilite": 6, "force": 5}, xp=99), carac_xp=True)
    scene.do("improve", carac="agilite")
    with pytest.raises(Refusal):
        scene.do("improve", carac="force")
    assert (scene["a"].caracs.agilite, scene["a"].xp) == (7, 99 - 21)


def test_an_award_stops_at_the_most_that_a_sheet_holds():
    scene = Scene(hero(xp=99_998, xp_total=100_000))
    said = award(scene, 4)
    assert (scene["a"].xp, scene["a"].xp_total) == (100_000, 100_000)
    assert "gains 2 XP" in said
    assert "XP stop at 100000" in said


def test_a_semi_homme_of_pouvoir_seven_has_a_native_language():
    scene = Scene()
    scene.do("create", name="Pip", race="semi_homme", shifts={"pouvoir": 3}, language="Hobbit")
    assert scene["Pip"].level("langues:Hobbit") == 7


def test_an_accepted_draft_does_not_come_back_and_makes_no_twin(party):
    table, plan = party("scholar"), {"name": "Léa", "skills": [{"skill": "vigilance", "level": 5}]}
    table.ana.act("draft", **plan)
    table.gm.act("create", owner="Ana", force=True, **plan)
    table.ana.act("draft", **plan)
    with pytest.raises(Conflict):
        table.gm.act("create", owner="Ana", force=True, **plan)
    kinds = [each["kind"] for each in table.gm.view["documents"]]
    assert (kinds.count("character"), kinds.count("draft")) == (1, 0)


GOBLIN = {
    "name": "Zog",
    "race": "gobelin",
    "gimmicks": [{"gimmick": "points_de_magie:magic", "level": 3}, {"gimmick": "teigneux", "level": 2}],
}


def test_a_paper_sheet_has_its_pools_savings_and_goods():
    scene = Scene()
    scene.do("character", **GOBLIN)
    assert (scene["Zog"].pools.magic, scene["Zog"].pools.swarm) == (3, 4)
    scene.do("character", **GOBLIN | {"name": "Zug"}, magic=0, swarm=5, savings=60, holdings=[{"good": "studio"}])
    zug = scene["Zug"]
    assert (zug.pools.magic, zug.pools.swarm, zug.savings, zug.holdings[0].good) == (0, 5, 60, "studio")


def test_the_gm_is_told_what_a_player_s_paper_sheet_claims(party):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    assert "claims" not in table.gm.text
    table.ana.act("character", name="Riche", xp=900, purse=50, destiny_left=9, holdings=[{"good": "yacht"}])
    claims = table.gm.text.partition("Riche’s sheet claims")[2]
    assert all(said in claims for said in ("900", "50", "9", "Yacht"))
    assert "900" not in table.bob.text


def test_the_era_already_chosen_resets_nothing_unless_the_gm_insists():
    with pytest.raises(BadInput):
        Scene().do("preset", era="modern")
    scene = Scene(budget=30, carac_xp=True)
    with pytest.raises(Refusal) as refusal:
        scene.do("preset", era="modern")
    assert dict(refusal.value.message.args)["options"][0].key == "scholar.field.budget"
    assert "30 → 20" in scene.do("preset", era="modern", force=True)


def test_another_era_s_card_names_each_change():
    said = Scene(budget=30).do("preset", era="medieval")
    assert all(change in said for change in ("30 → 20", "€ → po", "100 → 1"))
