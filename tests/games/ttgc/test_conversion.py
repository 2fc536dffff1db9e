"""A conversion changes Précision, Chance and 20 moved points, and nothing else ("Conversion d'un personnage")."""

import pytest

from tablee.errors import TableeError


def start(t, **sheet):
    t.ana.act("character", name="Léa", edition_3=True, **sheet)
    lea = t.gm["Léa"]["id"]
    t.do("draft", "Léa", by=t.ana)
    t.do("draft_roll", draft="Léa", throwing="stats", roll=[40, 60], by=t.ana)
    return lea


def choose(t, **fields):
    t.do("draft_choose", draft="Léa", assigned={"precision": 40, "chance": 60}, submit=True, by=t.ana, **fields)


def test_what_happened_meanwhile_is_kept(table):
    t = table("endurance")
    lea = start(t)
    choose(t, moves={"force": -5, "esprit": 5}, posture="defensive")
    t.do("adjust", lea, gauge="money", shift=500)
    t.set(lea, force=58, max_pv=300, pv=290, fp=7, posture="offensive", default_posture="offensive")
    t.do("edit", document=lea, values={"name": "Léna"})
    assert "Strength: 58 → 53" in t.do("approve", draft="Léa")
    assert t.read("Léna", "money", "max_pv", "pv", "fp", "posture") == (500, 300, 290, 7, "offensive")
    assert t.read("Léna", "force", "esprit", "precision", "chance") == (53, 55, 40, 60)
    assert t.read("Léna", "default_posture", "edition_3") == ("offensive", False)


def test_moves_that_no_longer_fit_the_sheet_are_refused(table):
    t = table()
    lea = start(t)
    choose(t, moves={"force": 20, "esprit": -20})
    t.set(lea, force=61)
    assert t.refusal("approve", draft="Léa") == "ttgc.stat_out_of_bounds"
    t.set(lea, force=60)
    t.do("approve", draft="Léa")
    assert t.read("Léa", "force") == 80


def test_approval_keeps_what_it_does_not_name_and_money_is_not_rolled(table):
    t = table("piloting")
    start(t, intuition=5, planetary=4, money=4_000)
    for request in ({"action": "draft_roll", "throwing": "money"}, {"action": "draft_choose", "money": 12}):
        with pytest.raises(TableeError, match="conversion"):
            t.do(**request, draft="Léa", by=t.ana)
    choose(t)
    t.do("approve", draft="Léa")
    assert t.read("Léa", "intuition", "planetary", "money") == (5, 4, 4_000)


def test_race_talents_and_affiliation_stay(table):
    t = table()
    t.do("sample")
    start(t, race="Humain", talents=["Pied léger"], affiliation=affiliation(t))
    for change in ({"race": "Succube"}, {"name": "Léna"}, {"talents": ["Yeux de nuit"]}):
        assert t.refusal("draft_choose", draft="Léa", by=t.ana, **change) == "conversion_keeps"
    choose(t, posture="defensive")
    t.do("approve", draft="Léa")
    assert t.read("Léa", "talents", "affiliation") == ([t.gm["Pied léger"]["id"]], affiliation(t))


def affiliation(t):
    return next(each["id"] for each in t.gm.view["documents"] if each["kind"] == "affiliation")


def test_points_already_held_are_not_rolled_again(table):
    t = table(extension="ancient_fortress", skill_model="progressive")
    start(t, dna=4, skill_points=2)
    choose(t)
    t.do("approve", draft="Léa")
    assert t.read("Léa", "dna", "skill_points") == (4, 2)


def test_a_conversion_goes_with_its_sheet(table):
    t = table()
    t.do("remove", document=start(t))
    assert [each for each in t.gm.view["documents"] if each["kind"] == "draft"] == []


def test_nothing_tests_the_chance_of_a_sheet_that_has_none(table):
    t = table(extension="ancient_fortress")
    t.do("define", gene={"name": "Muscle"})
    t.ana.act(
        "character",
        name="Léa",
        edition_3=True,
        stats=dict.fromkeys(("force", "esprit", "charisme"), 70) | {"agilite": 60},
    )
    t.do("level", "Léa", level=2)
    assert t.refusal("advance", "Léa", level=2, stats=["chance"]) == "unconverted"
    assert t.refusal("mutate", "Léa", points=100) == "unconverted"
    t.do("mutate", "Léa", points=99)
    t.do("advance", "Léa", level=2, stats=["force"], roll=[1, 80], force=True)
    t.do("level", "Léa", level=3)
    t.do("advance", "Léa", level=3, roll=[7, 1, 80], force=True)
    assert t.read("Léa", "agilite", "precision", "chance") == (67, 50, 50)


@pytest.mark.parametrize("level", [3, 4])
def test_closing_a_level_s_choice_leaves_it_to_be_taken(table, level):
    t = table()
    t.hero(level=level - 1)
    t.do("level", "Léa", level=level)
    t.ana.act("advance", character="Léa", level=level)
    assert t.refusal("advance", "Léa", level=level) == "table.error.question_waits"
    t.gm.act("close", question=t.gm.questions[0]["question"])
    assert t.read("Léa", "owed_levels") == [level]


def test_closing_the_split_of_level_5_s_points_grants_nothing(table):
    t = table()
    t.hero(level=4)
    t.gm.act("level", character="Léa", level=5)
    t.gm.act("close", question=t.gm.questions[0]["question"])
    t.do("level", "Léa", level=5, answers=[2])
    assert t.read("Léa", "level", "light", "dark") == (5, 3, 2)


def test_the_gm_is_told_what_a_player_s_paper_sheet_brings(table):
    t = table()
    said = t.do("character", name="Léa", karma=10, light=9, dark=1, dna=500, by=t.ana)
    assert "Léa comes with: Karma 10, Light points 9, DNA 500." in said
    assert "comes with" not in t.do("character", name="Tom", light=1, by=t.bob)


def test_a_draft_is_neither_approved_nor_restarted_over_its_awaited_dice(table):
    t = table()
    t.ana.act("draft", name="Léa")
    t.ana.act("draft_roll", draft="Léa", throwing="money", real_dice=True)
    waits = {t.refusal("approve", draft="Léa"), t.refusal("draft_choose", draft="Léa", restart=True)}
    assert waits == {"table.error.question_waits"}
