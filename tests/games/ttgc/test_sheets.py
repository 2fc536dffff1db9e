"""Small print of the chapters on creation, affiliations, bags and skill sheets."""

import pytest

from tablee.errors import Conflict
from tablee.games.ttgc.screens.view import hero_named


def names(t, name):
    with t.gm.session.look() as sight:
        return [each.name for each in hero_named(sight, t.gm[name]["id"]).techniques]


def test_a_fixed_sheet_unfolds_by_level_and_yields_to_one_s_own_final_skill(table):
    t = table(skill_model="fixed")
    t.hero(race="Humain", level=4)
    t.do("define", skill={"name": "Charge", "group": "Humain"})
    t.do("define", skill={"name": "Assaut", "group": "Humain", "sort": "final", "punchline": "Sus !", "from_level": 5})
    assert names(t, "Léa") == ["Charge"]
    t.set("Léa", level=5)
    assert names(t, "Léa") == ["Charge", "Assaut"]
    t.teach("Léa", "Tonnerre", sort="final", punchline="Gronde !")
    assert names(t, "Léa") == ["Tonnerre", "Charge"]


def test_a_new_affiliation_starts_at_level_0_however_it_is_given(table):
    t = table(extension="ancient_fortress")
    for name in ("Ordre", "Guilde"):
        t.do("define", affiliation={"name": name})
    t.hero()
    t.do("edit", document="Léa", values={"affiliation": "Ordre", "rank": 2})
    with pytest.raises(Conflict):
        t.do("affiliate", "Léa", affiliation="Ordre")
    assert t.read("Léa", "rank") == 2
    t.do("edit", document="Léa", values={"affiliation": "Guilde"})
    assert t.read("Léa", "rank") == 0


def test_only_trinkets_stack(table):
    t = table("inventory")
    t.hero()
    assert t.refusal("item", "Léa", name="Enclume", slots=3, stack=10, count=10) == "heavy_stack"


def test_a_player_cannot_write_more_pv_than_the_maximum(table):
    t = table()
    t.hero()
    assert t.refusal("edit", document="Léa", values={"pv": 251}, by=t.ana) == "above_maximum"
    t.do("edit", document="Léa", values={"pv": 200, "max_pv": 200}, by=t.ana)
    assert t.read("Léa", "pv", "max_pv") == (200, 200)


def test_the_gm_is_told_of_a_new_paper_sheet_that_breaks_its_race_s_limits(table):
    t = table()
    t.do("define", race={"name": "Golem", "limits": [{"on_stat": "agilite", "at_most": 40}]})
    assert "Agility 50: the race or class asks for 20 to 40" in t.do("character", name="Bloc", race="Golem", by=t.ana)
    assert "asks for" not in t.do("character", name="Roc", race="Golem", level=3, by=t.bob)


def test_a_reset_ends_passing_effects_and_keeps_lasting_ones(table):
    t = table()
    t.hero(bonuses=[{"name": "Gants", "value": 5}, {"name": "Poison", "value": -10, "rounds": 3}])
    t.do("reset", "Léa")
    assert [each["name"] for each in t.read("Léa", "bonuses")] == ["Gants"]


def test_a_conversion_s_race_cannot_be_edited_either(table):
    t = table()
    t.ana.act("character", name="Léa", race="Humain", edition_3=True)
    t.do("draft", "Léa", by=t.ana)
    (draft,) = (each["id"] for each in t.gm.view["documents"] if each["kind"] == "draft")
    assert t.refusal("edit", document=draft, values={"race": "Succube"}, by=t.ana) == "conversion_keeps"
