"""A Workshop thing is known by its id, whatever it is called."""

import pytest

from tablee.errors import BadInput, NotFound, Refusal
from tablee.games.scholar.rules.custom.first_release import Bestiary, Workshop, is_outdated, spread_lists
from tablee.testing import play_out
from tests.games.scholar.kit import Scene, hero

RIFLE = {"name": "Tromblon", "skill": "armes_d_epaule", "damage": 7, "price": 3, "capacity": 2, "firearm": True}
DANCE = {"name": "Danse", "carac": "agilite"}
GRACE = {"name": "Danse", "carac": "agilite", "summary": "La grâce"}


@pytest.fixture
def scene():
    scene = Scene(hero(caracs={"agilite": 5}, cents=1_000, xp=20))
    scene.do("invent", own_weapon=RIFLE, own_skill=DANCE, own_gimmick=GRACE)
    scene.do("buy", weapon="tromblon")
    scene.do("improve", skill="autre:danse")
    scene.do("improve", gimmick="autre", choice="DANSE")
    return scene


def rifle(scene, who="a"):
    arm = scene[who].arsenal[0]
    return arm.label, arm.stats.skill, arm.stats.damage


def names(scene, section):
    return [each.name for each in scene.documents.values() if each.kind == f"own_{section[:-1]}"]


def test_a_removed_weapon_keeps_its_figures_and_its_bearer_is_named(scene):
    assert "It stays as it is on the sheets of: A" in scene.do("invent", forget="Tromblon")
    scene.do("invent", own_race={"name": "Lutin"})
    assert (rifle(scene), names(scene, "weapons")) == (("Tromblon", "armes_d_epaule", 7), [])


def test_a_new_thing_under_a_removed_one_s_name_is_another_thing(scene):
    scene.do("invent", forget="Tromblon")
    scene.do("invent", own_weapon=RIFLE | {"damage": 2})
    scene.do("buy", weapon="Tromblon")
    assert [(arm.label, arm.stats.damage) for arm in scene["a"].arsenal[:2]] == [("Tromblon (2)", 7), ("Tromblon", 2)]


def test_a_removed_skill_still_rolls_on_its_carac_and_a_namesake_gimmick_stays(scene):
    scene.do("task", name="Bal", skill="autre:Danse")
    with pytest.raises(BadInput, match="plusieurs listes"):
        scene.do("invent", forget="Danse")
    scene.do("invent", forget="danse", section="skills")
    assert (names(scene, "skills"), names(scene, "gimmicks"), scene["Bal"].carac) == ([], ["Danse"], "agilite")
    assert "Agility +5, Danse +1, Danse +2" in scene.do("test", [3, 3, 2], skill="autre:Danse")


def test_a_rename_reaches_sheets_long_actions_and_the_once_a_scenario_limit(scene):
    scene.do("task", name="Bal", skill="autre:Danse")
    scene.set("a", magazines=[{"weapon": scene["a"].weapons[0].id, "spent": 1}])
    scene.do("invent", own_skill=DANCE | {"id": "Danse", "name": "Valse"})
    scene.do("invent", own_gimmick=GRACE | {"id": scene["a"].inventions.gimmicks[0].id, "name": "Grâce"})
    scene.do("invent", own_weapon=RIFLE | {"id": "tromblon", "name": "Pétoire", "damage": 8})
    assert "Agility +5, Valse +1, Grâce +2" in scene.do("work", [3, 3, 2], task=scene["Bal"].id)
    assert (rifle(scene), scene["a"].rounds(scene["a"].arsenal[0])) == (("Pétoire", "armes_d_epaule", 8), 1)
    for wish in ({"skill": "autre:Valse"}, {"gimmick": "autre", "choice": "Grâce"}):
        with pytest.raises(Refusal, match="un seul niveau"):
            scene.do("improve", **wish)


def test_a_rename_takes_no_other_s_name_and_a_sign_makes_a_name(scene):
    scene.do("invent", own_skill={"name": "Danse+"})
    assert names(scene, "skills") == ["Danse", "Danse+"]
    with pytest.raises(BadInput):
        scene.do("invent", own_skill={"id": "Danse+", "name": "danse"})
    with pytest.raises(NotFound):
        scene.do("invent", own_skill={"id": "Tango", "name": "Polka"})


def test_a_race_is_renamed_on_its_people_and_leaves_a_draft_when_removed():
    scene = Scene()
    scene.do("invent", own_race={"name": "Lutin", "scale": 1}, own_skill=DANCE)
    scene.do("create", name="Puck", race="lutin")
    scene.do("draft", seat="ana", name="Obéron", race="Lutin", skills=[{"skill": "autre", "subject": "Danse"}])
    scene.do("invent", own_race={"id": "Lutin", "name": "Farfadet", "scale": 1})
    assert (scene["Puck"].people, scene["draft-ana"].plan.race) == ("Farfadet", "Farfadet")
    for name in ("Farfadet", "Danse"):
        scene.do("invent", forget=name)
    plan = scene["draft-ana"].plan
    assert (scene["Puck"].people, plan.name, plan.race, plan.skills) == ("Farfadet", "Obéron", "humain", ())


def test_the_library_follows_a_rename_and_keeps_a_removed_weapon(scene):
    scene.do("foes", name="Garde", weapon="Tromblon", keep=True)
    scene.do("invent", own_weapon=RIFLE | {"id": "Tromblon", "name": "Pétoire"})
    assert "A, Garde, Garde" in scene.do("invent", forget="Pétoire")
    scene.do("foes", name="Garde", from_library=True, copies=2)
    assert rifle(scene, "Garde 2") == ("Pétoire", "armes_d_epaule", 7)


def test_things_stored_without_ids_are_renamed_and_removed_like_the_others():
    lists = {"weapons": [RIFLE]}
    scene = Scene(
        Workshop(inventions=lists), hero(inventions=lists, weapons=[{"weapon": "autre", "nickname": "Tromblon"}])
    )
    scene.documents["bestiary"] = Bestiary(sheets=[scene["a"].edited(id="", name="Garde", npc=True, inventions={})])
    assert is_outdated(scene.documents)
    scene.documents = play_out(spread_lists, *scene.documents.values()).documents
    assert not is_outdated(scene.documents)
    scene.do("invent", own_weapon=RIFLE | {"id": "Tromblon", "name": "Pétoire"})
    scene.do("invent", own_weapon=RIFLE | {"damage": 1})
    assert (scene["Garde"].presence, rifle(scene, "Garde")) == ("model", ("Pétoire", "armes_d_epaule", 7))
    assert (rifle(scene), names(scene, "weapons")) == (("Pétoire", "armes_d_epaule", 7), ["Pétoire", "Tromblon"])


def test_a_character_s_file_brings_what_it_uses_and_the_table_s_namesakes_win(party):
    home, away = party("scholar"), party("scholar")
    home.gm.act("invent", own_weapon=RIFLE, own_skill=DANCE, own_race={"name": "Inutile"})
    home.ana.act("character", name="Léa", skills=[{"skill": "autre:Danse"}], weapons=[{"weapon": "autre:Tromblon"}])
    away.gm.act("invent", own_weapon={"name": "Fronde"}, own_skill={"name": "danse", "carac": "charisme"})
    away.gm.session.import_character(home.gm.session.export_character("Léa")[1].encode())
    away.gm.act("invent", own_gimmick=GRACE)
    things = [(each["kind"], each["name"]) for each in away.gm.view["documents"] if each["kind"].startswith("own_")]
    assert [name for _, name in sorted(things)] == ["Danse", "danse", "Fronde", "Tromblon"]
    assert away.gm["Tromblon"]["damage"] == 7
    held = {section: [each["name"] for each in copies] for section, copies in away.gm["Léa"]["inventions"].items()}
    assert {section: names for section, names in held.items() if names} == {
        "skills": ["danse"],
        "weapons": ["Tromblon"],
    }
    away.gm.act("test", character="Léa", skill="autre:danse", dice=[5, 5])
    assert "Charisma +3, danse +1" in away.gm.text


def test_a_pack_names_things_and_replaces_their_namesakes(party):
    home, away = party("scholar"), party("scholar")
    home.gm.act("invent", own_weapon=RIFLE)
    home.gm.act("foes", name="Garde", weapon="Tromblon", keep=True)
    pack = home.gm.session.export_pack()[1]
    assert "own-" not in pack
    away.gm.act("invent", own_weapon=RIFLE | {"damage": 1})
    away.ana.act("character", name="Léa", weapons=[{"weapon": "autre:Tromblon"}])
    away.gm.session.import_pack(pack.encode())
    away.gm.act("foes", name="Garde", from_library=True, copies=2)
    assert [[each["damage"] for each in away.gm[who]["inventions"]["weapons"]] for who in ("Léa", "Garde 1")] == [
        [7],
        [7],
    ]
