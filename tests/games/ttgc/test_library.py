"""Items, loot and prepared fights."""

import pytest

from tablee.errors import Conflict, Refusal
from tablee.web.ui.screen import Viewpoint, render

SWORD = {"name": "Lame noire", "amount": "25", "stats": ["force"], "description": "Froide. %%Maudite%%"}


def drawn(seat, **picks):
    with seat.session.look() as sight:
        return "".join(render(sight, Viewpoint(picks=picks), "en").regions.values())


def test_an_item_is_unknown_until_it_is_shown_and_preparing_it_makes_no_card(table):
    t = table()
    before = t.ana.view, t.gm.journal
    t.gm.act("define", item=SWORD, folder="Trésors")
    t.gm.act("define", talent={"name": "Don", "hidden": True})
    assert (t.ana.view, t.gm.journal) == before
    id = t.gm["Lame noire"]["id"]
    assert "Show to the players" in drawn(t.gm, open=id)
    t.gm.act("edit", document="Lame noire", values={"hidden": False})
    assert ("Froide" in drawn(t.ana, open=id), "Maudite" in str(t.ana.view)) == (True, False)


def test_a_weapon_s_attack_goes_with_whoever_carries_it(table):
    t = table()
    t.hero("Léa", force=60)
    t.hero("Tom", by=t.bob)
    t.do("foes", name="Loup")
    t.gm.act("define", item=SWORD)
    t.gm.act("give_item", item="Lame noire", character="Léa")
    assert ("Froide" in drawn(t.ana, page="bag"), "Maudite" in str(t.ana.view)) == (True, False)
    t.do("use", "Léa", by=t.ana, technique="Lame noire", targets=["Loup"], roll=[30])
    t.do("give", "Léa", by=t.ana, item="Lame noire", to="Tom")
    t.do("use", "Tom", by=t.bob, technique="Lame noire", targets=["Loup"], roll=[30])
    assert (t.read("Loup", "pv"), "Lame noire" in drawn(t.ana).split('id="arsenal"')[1][:3000]) == (50, False)


def test_a_talent_is_given_once_and_then_counts(table):
    t = table()
    t.hero("Léa", force=40)
    t.gm.act("define", talent={"name": "Poigne", "hidden": True, "perks": [{"value": 10, "stat": "force"}]})
    t.gm.act("give_item", item="Poigne", character="Léa")
    assert "Poigne +10" in t.do("test", "Léa", by=t.ana, stats=["force"], roll=[50])
    with pytest.raises(Conflict):
        t.gm.act("give_item", item="Poigne", character="Léa")


def test_loot_respects_a_bag_s_hard_limits(table):
    t = table("inventory")
    t.hero("Léa")
    t.gm.act("define", item={"name": "Hache", "slots": 4, "gear": "two_handed"})
    t.gm.act("give_item", item="Hache", character="Léa")
    with pytest.raises(Refusal):
        t.gm.act("give_item", item="Hache", character="Léa")


def test_renaming_a_race_reaches_the_npcs_of_the_library(table):
    t = table()
    t.gm.act("define", race={"name": "Ondin"})
    t.gm.act("character", name="Nérée", race="Ondin", npc=True, in_library=True)
    t.gm.act("rename", document="Ondin", name="Triton")
    assert t.gm["Nérée"]["race"] == "Triton"


@pytest.fixture
def ambush(table):
    t = table("grid", "turn_order")
    t.hero("Léa", agilite=70)
    for name, agilite in (("Loup", 60), ("Garde", 40), ("Enfant", 30)):
        t.gm.act("foes", name=name, agilite=agilite, amount="5", in_library=True)
    t.gm.act("prepare_scene", name="Embuscade", cast=["Loup", "Garde", "Enfant"])
    t.gm.act("prepare_scene", name="Taverne")
    sides = {"allies": ["Garde"], "bystanders": ["Enfant"]}
    t.gm.act("edit", document=f"staging-{t.gm['Embuscade']['id']}", values=sides)
    return t


def test_a_prepared_fight_leaves_out_bystanders_and_is_found_again_as_it_was_left(ambush):
    t = ambush
    assert "Bystander" in drawn(t.gm, open=t.gm["Embuscade"]["id"])
    t.do("open_scene", scene="Embuscade", fight=True)
    t.do("move", "Léa", x=2, y=4)
    t.next()
    before = t.fight(), t.map().tokens
    assert t.names(before[0].slots) == ["Léa", "Loup", "Garde"]
    t.do("open_scene", scene="Taverne")
    assert (t.fight(), t.map()) == (None, None)
    t.do("fight")
    t.do("end_fight")
    t.do("open_scene", scene="Embuscade")
    assert (t.fight(), t.map().tokens) == before


@pytest.mark.parametrize("presence", ["dead", "absent", "retired"])
def test_whoever_is_gone_leaves_the_turn_order_and_the_map(ambush, presence):
    t = ambush
    t.do("open_scene", scene="Embuscade", fight=True)
    t.gm.act("presence", character="Léa", presence=presence)
    assert (t.names(t.fight().slots), t.names(t.fight().now), len(t.map().tokens)) == (["Loup", "Garde"], ["Loup"], 2)


def test_a_scene_keeps_a_roll_that_players_learn_of_only_when_it_is_asked(ambush):
    t = ambush
    before = t.ana.view, t.gm.journal
    t.gm.act("ask", scene="Embuscade", stats=["esprit"], modifier=-20, reason="Le guetteur")
    assert (t.ana.view, t.gm.journal) == before
    assert "Le guetteur" in drawn(t.gm, open=t.gm["Embuscade"]["id"])
    t.do("open_scene", scene="Embuscade")
    assert ("Le guetteur" in drawn(t.gm), "Le guetteur" in drawn(t.ana)) == (True, False)
