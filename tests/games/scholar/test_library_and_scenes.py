"""Scholar's things in the library, its prepared scenes, and the tests that its GM asks for."""

from fractions import Fraction

import pytest

from tablee.engine.overlay import Overlay
from tablee.engine.staging import Company
from tablee.errors import NotFound
from tests.features.scenes.stagehand import all_received, drawn, listed, of_kind, seated, thing

CUIRASS = {"name": "Cuirasse du roi", "covers": ["chest", "limb"], "protection": 4, "bulk": 1, "price": 6}
RING = {"name": "Anneau d’ombre", "summary": "Froid au toucher", "skill": "furtivite", "bonus": 2}


@pytest.fixture
def table(party):
    return seated(party, "scholar")


def test_a_hidden_thing_reaches_nobody_until_it_is_given_and_then_only_its_holder(table):
    own = {"own_weapon": {"name": "Tromblon", "price": 1}, "own_skill": {"name": "Valse"}, "own_item": RING}
    table.gm.act("invent", hidden=True, **own)
    table.ana.act("character", name="Zoé", weapons=[{"weapon": "autre:Tromblon"}], purse=9)
    assert table.ana["Zoé"]["inventions"]["weapons"] == []
    with pytest.raises(NotFound):
        table.ana.act("buy", character="Zoé", weapon="Tromblon")
    table.gm.act("give_item", item="anneau d'ombre", character="Léa")
    assert "Froid au toucher" in drawn(table.ana, page="shop")
    assert [word for word in ("Tromblon", "Valse", "Anneau") if word in all_received(table.bob)] == []
    table.gm.act("edit", document="Tromblon", values={"hidden": False})
    assert "Tromblon" in drawn(table.bob, page="shop")


def test_own_armour_and_items_count_follow_a_change_and_survive_the_pencil(table):
    table.gm.act("invent", own_armour=CUIRASS, own_item=RING)
    table.ana.act("buy", character="Léa", invention="cuirasse du roi")
    table.gm.act("give_item", item=RING["name"], character="Léa")
    table.gm.act("rename", document=RING["name"], name="Anneau de nuit")
    table.gm.act("invent", own_armour=CUIRASS | {"protection": 5})
    table.ana.act("edit", document="Léa", values={"armours": [{"armour": "autre:Cuirasse du roi", "quality": 1}]})
    lea = thing(table.ana, "Léa")
    assert [lea.protection(place) for place in ("chest", "leg", "arm", "head")] == [5, 5, 5, 0]
    assert lea.cents == -600
    table.ana.act("test", character="Léa", skill="furtivite", dice=[3, 3])
    assert "Anneau de nuit +2" in table.ana.text
    table.gm.act("bin", things=["Anneau de nuit"])
    assert thing(table.ana, "Léa").gear[0].bonus() == 2


def test_an_untrained_skill_of_the_table_s_rolls_on_its_carac_though_no_sheet_holds_it(table):
    table.gm.act("edit", document="Léa", values={"caracs.agilite": 6})
    table.gm.act("invent", own_skill={"name": "Valse", "carac": "agilite"})
    assert table.ana["Léa"]["inventions"]["skills"] == []
    table.ana.act("test", character="Léa", skill="autre:Valse", dice=[1, 3])
    table.gm.act("group_test", characters=["Léa"], skill="autre:Valse", dice=[1, 3])
    assert table.ana.text.count("Agility +6") == 2


def test_a_change_rewrites_only_the_sheets_that_have_the_thing_in_the_library_too(table):
    table.gm.act("invent", own_weapon={"name": "Tromblon", "damage": 7})
    table.gm.act("foes", name="Garde", weapon="Tromblon", in_library=True)
    table.gm.act("foes", name="Badaud", in_library=True)
    before = [thing(table.gm, name) for name in ("Léa", "Badaud")]
    table.gm.act("edit", document="Tromblon", values={"damage": 9})
    assert thing(table.gm, "Garde").held.stats.damage == 9
    assert [thing(table.gm, name) for name in ("Léa", "Badaud")] == before


def test_a_shelved_npc_is_an_unhurt_model_that_replaces_its_namesake(table):
    table.gm.act("foes", name="Sbire", copies=2, score=4)
    table.gm.act("hazard", characters=["Sbire 1"], peril="other", damage=4, dice=[4, 4])
    for name in ("Sbire 2", "Sbire 1"):
        table.gm.act("shelve", character=name)
    model = thing(table.gm, "Sbire")
    assert (model.presence, model.wounds, model.caracs.force) == ("model", (), 4)
    assert listed(table.ana) == ["Léa", "Milo", "Sbire 1", "Sbire 2"]
    table.gm.act("shelve", name="sbire")
    with pytest.raises(NotFound):
        table.gm.act("foes", name="Sbire", from_library=True)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_each_kind_of_thing_opens_for_the_gm_and_once_offered_for_a_player(table, language):
    kinds = ("skill", "weapon", "armour", "item", "race", "gimmick")
    table.gm.act("invent", **{f"own_{kind}": {"name": f"Ma {kind}"} for kind in kinds})
    for kind in kinds:
        id = thing(table.gm, f"Ma {kind}").id
        assert f"figures-{id}" in drawn(table.gm, language, open=id)
        assert f"figures-{id}" not in drawn(table.ana, language, open=id)


def prepared(table, **plan):
    for name in ("Brute", "Guide", "Badaud"):
        table.gm.act("foes", name=name, in_library=True)
    table.gm.act("prepare_scene", name="Quai", cast=["Brute", "Guide", "Badaud"])
    id = thing(table.gm, "Quai").id
    table.gm.act("edit", document=f"staging-{id}", values={"allies": ["Guide"], "bystanders": ["Badaud"], **plan})
    return id


def start(table, scene, index):
    with table.gm.session.look() as sight:
        documents = Overlay(sight.documents)
        starter = sight.game.staging.starters(documents, Company.on_stage(documents, scene))[index]
    table.gm.act(starter.action.action, **starter.action.model_dump(mode="json"))


def test_a_prepared_fight_has_its_sides_its_surprise_and_its_ground(table):
    prepared(table, caught_out="party", distance=12, cover="half")
    table.gm.act("open_scene", scene="Quai", fight=True)
    (fight,) = of_kind(table.gm, "fight")
    sides = {thing(table.gm, each.character).name: (each.foe, each.surprised) for each in fight.fighters}
    assert sides == {"Léa": (False, True), "Milo": (False, True), "Guide": (False, True), "Brute": (True, False)}
    assert (fight.distance, fight.cover) == (12, "half")


def test_a_chase_and_a_long_action_are_put_aside_and_found_again_without_the_absent(table):
    scene = prepared(table, quarry="party", gap=30, foes_ride="cheval", task_name="Le treuil", skill="mecanique")
    table.gm.act("open_scene", scene="Quai")
    start(table, scene, 2)
    start(table, scene, 0)
    left = of_kind(table.gm, "fight")[0]
    assert sorted((each.position, bool(each.vehicle)) for each in left.runners) == [(0, True), *[(30, False)] * 3]
    table.gm.act("prepare_scene", name="Taverne")
    table.gm.act("open_scene", scene="Taverne")
    assert [of_kind(table.ana, kind) for kind in ("fight", "task", "vehicle")] == [[], [], []]
    table.gm.act("presence", character="Milo", presence="absent")
    table.gm.act("open_scene", scene="Quai")
    found, milo = of_kind(table.gm, "fight")[0], thing(table.gm, "Milo").id
    assert found.fighters == tuple(each for each in left.fighters if each.character != milo)
    assert found.runners == tuple(each for each in left.runners if each.character != milo)
    assert found.current not in ("", milo)
    assert ([task.name for task in of_kind(table.ana, "task")], len(of_kind(table.gm, "vehicle"))) == (["Le treuil"], 1)


@pytest.mark.parametrize("presence", ["dead", "absent", "retired"])
def test_whoever_is_out_of_play_leaves_the_turn_order_and_passes_the_turn(table, presence):
    table.gm.act("fight", dice=[6, 5, 1, 2])
    table.gm.act("presence", character="Léa", presence=presence)
    (fight,) = of_kind(table.gm, "fight")
    assert [each.character for each in fight.fighters] == [fight.current] == [thing(table.gm, "Milo").id]


def test_an_absent_hero_starts_the_next_scenario_with_the_others(table):
    table.gm.act("presence", character="Milo", presence="absent")
    table.gm.act("scenario")
    assert thing(table.gm, "Milo").cents == thing(table.gm, "Léa").cents > 0


def test_an_asked_test_has_the_gm_s_terms_and_the_player_s_odds(table):
    table.gm.act("ask", characters=["Léa"], skill="vigilance", difficulty=2, reason="Un bruit")
    (call,) = of_kind(table.ana, "roll_call")
    assert "Un bruit: Alertness at −2" in table.ana.text
    # Perception 3 less 2 needs a 9: 10 ways of 36, of which a double 6.
    odds = table.ana.odds("asked_test", character="Léa", call=call.id)
    assert (odds["success"], odds["critical_success"]) == (Fraction(9, 36), Fraction(1, 36))
    table.ana.act("asked_test", character="Léa", call=call.id, dice=[4, 5])
    assert "Success" in table.gm.journal[-1]["text"]


def test_coming_back_to_a_fight_does_not_start_the_scene_s_chase(table):
    scene = prepared(table, quarry="party", gap=30)
    table.gm.act("open_scene", scene="Quai")
    start(table, scene, 1)
    table.gm.act("improvise")
    table.gm.act("open_scene", scene="Quai", fight=True)
    (fight,) = of_kind(table.gm, "fight")
    assert fight.runners == ()
