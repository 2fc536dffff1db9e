import pytest

from tablee.errors import Conflict, NotFound, Refusal
from tablee.games.ttgc.rules.character.skills import actives_allowed

STATS = {"force": 60, "esprit": 50, "charisme": 40, "agilite": 61, "precision": 45, "chance": 30}


def test_a_character_is_rolled_constrained_approved_and_given_points(table):
    t = table(extension="ancient_fortress", skill_model="progressive")
    t.do("define", calling={"name": "Mage", "limits": [{"on_stat": "esprit", "at_least": 55}]})
    t.do("draft", by=t.ana, name="Léa", calling="mage")
    draft = {"draft": "Léa", "by": t.ana}
    assert "Total 230" in t.do("draft_roll", throwing="reserves", roll=[23] * 10 + [51] * 5 + [50] * 5, **draft)
    with pytest.raises(Conflict):
        t.do("draft_roll", throwing="reserves", **draft)
    t.do("draft_choose", pv_dice=range(5), **draft)
    said = t.do("draft_roll", throwing="stats", roll=[86, *[25] * 6, *STATS.values()], **draft)
    assert ("reroll: 86" in said, "Total 150" in said) == (True, True)
    for bad in ({"assigned": STATS | {"chance": 60}}, {"moves": {"force": -11, "esprit": 11}}, {"submit": True}):
        with pytest.raises(Refusal):
            t.do("draft_choose", **{"assigned": STATS} | bad, **draft)
    t.do("draft_choose", assigned=STATS, moves={"charisme": -5, "esprit": 5}, submit=True, **draft)
    t.do("approve", draft="Léa", roll=[12, 2, 5, 1, 4])
    assert t.read("Léa", "pv", "pm", "esprit", "dna", "skill_points") == (255, 250, 55, 17, 11)
    with pytest.raises(Refusal):
        t.ana.act("edit", document="Léa", values={"race": "Elfe"})


def test_a_conversion_spends_its_20_points_on_constraints_first_and_keeps_racial_points(table):
    t = table()
    t.do("define", calling={"name": "Titan", "limits": [{"on_stat": "force", "at_least": 75}]})
    t.ana.act("character", name="Léa", race="Gardien", calling="Titan", edition_3=True)
    t.do("draft", "Léa", by=t.ana)
    t.do("draft_roll", draft="Léa", throwing="stats", roll=[75, 70, 40, 60])
    chosen = {"draft": "Léa", "assigned": {"precision": 60, "chance": 40}, "submit": True}
    with pytest.raises(Refusal):
        t.do("draft_choose", moves={"force": 15, "chance": -15}, **chosen)
    t.do("draft_choose", moves={"force": 20, "chance": -20}, **chosen)
    t.do("approve", draft="Léa")
    assert t.read("Léa", "force", "precision", "chance", "light", "edition_3") == (70, 60, 20, 2, False)


def test_a_paper_sheet_keeps_its_points_and_edition_3_stops_at_80(table):
    veteran = {"name": "Léa", "level": 6, "stats": {"force": 85}}
    t = table()
    t.ana.act("character", light=0, dark=4, xp=620, **veteran)
    t.gm.act("character", name="Roi", npc=True, actions=2)
    assert (t.read("Léa", "light", "dark", "xp"), t.read("Roi", "light", "dark", "actions")) == ((0, 4, 620), (0, 0, 2))
    with pytest.raises(Refusal, match="80"):
        table(edition="3").ana.act("character", **veteran)


def test_levels_2_to_5_with_their_caps_and_skill_points(table):
    t = table(skill_model="progressive")
    t.hero(force=78, esprit=78, charisme=79, agilite=79, precision=79, chance=79)
    for level in (2, 3, 4):
        t.do("level", "Léa", level=level)
    t.do("level", "Léa", level=5, answers=[2])
    t.do("advance", "Léa", level=2, stats=["force"], roll=[7, 1, 30, 8, 9], answers=["pm"])
    assert t.read("Léa", "force", "skill_points", "max_pm", "pm") == (80, 0, 267, 267)
    with pytest.raises(Conflict):
        t.do("advance", "Léa", level=2, stats=["force"])
    t.do("advance", "Léa", level=3, roll=[7, 1, 85])
    assert t.read("Léa", "esprit", "skill_points") == (85, 2)
    t.do("advance", "Léa", level=4, roll=[40, 3, 85], answers=["pv"])
    assert t.read("Léa", "max_pv", "skill_points") == (290, 4)
    t.do("advance", "Léa", level=5, moves={"esprit": -5, "force": 5}, roll=[2, 85])
    assert t.read("Léa", "force", "esprit", "light", "dark") == (85, 80, 3, 2)


def test_the_standard_sheet_counts_skills_by_level(table):
    assert actives_allowed(10) == 18
    t = table(skill_model="standard")
    t.hero()
    for sort, allowed in (("active", 3), ("passive", 5), ("final", 0)):
        for number in range(allowed):
            t.teach("Léa", f"{sort} {number}", sort=sort)
        with pytest.raises(Refusal):
            t.teach("Léa", "One more", sort=sort)


def test_the_tree_needs_parents_points_and_an_aligned_blessing(table):
    t = table(skill_model="progressive")
    t.do("sample", language="en")
    t.hero(skill_points=3, belief="chaos")
    for action, fields in (("learn", {"skill": "Wave"}), ("bless", {"deity": "the Dawn"})):
        with pytest.raises(Refusal):
            t.do(action, "Léa", **fields)
    t.do("learn", "Léa", skill="Rally")
    with pytest.raises(Refusal):
        t.do("learn", "Léa", skill="Hand of dawn")
    t.set("Léa", belief="neutral", pv=100)
    t.do("bless", "Léa", deity="the dawn")
    t.do("learn", "Léa", by=t.ana, skill="Hand of dawn", answers=["yes"])
    t.do("use", "Léa", technique="Hand of dawn", roll=[30, 5, 6, 7])
    assert t.read("Léa", "skill_points", "pv", "pm", "karma") == (0, 118, 210, 1)


def test_a_fixed_sheet_goes_to_its_whole_group_and_a_situation_is_ticked(table):
    t = table(skill_model="fixed")
    t.do("sample", language="en")
    t.hero(race="Human", calling="knight")
    assert "Shield bash" in t.do("use", "Léa", technique="Shield bash", targets=["Léa"], roll=[80])
    assert "Needs 50" in t.do("test", "Léa", stats=["esprit"], roll=[30])
    assert "Needs 60" in t.do("test", "Léa", stats=["esprit"], situations=["Stubborn"], roll=[30])


def test_talents_widen_criticals_double_karma_and_raise_capacity(table):
    t = table("inventory")
    t.do("sample", language="en")
    t.hero(talents=["Keen eye", "Fortune’s toy", "Broad back"], money=150_000)
    assert t.do("test", "Léa", stats=["force"], roll=[15]).endswith("Success")
    t.do("test", "Léa", stats=["precision"], roll=[15])
    assert t.read("Léa", "karma") == -2
    assert "carries 1 slot too many" in t.do("adjust", "Léa", gauge="money", shift=1)


def test_dna_comes_at_levels_3_6_and_9(table):
    t = table(extension="ancient_fortress")
    t.hero(level=5)
    for level, dice in ((6, [6, 80]), (7, [80]), (8, [80]), (9, [8, 80])):
        t.do("level", "Léa", level=level)
        t.do("advance", "Léa", level=level, roll=dice)
    assert t.read("Léa", "dna") == 14


def test_a_table_that_moves_to_edition_4_converts_and_the_gm_may_have_all_rerolled(table):
    t = table(edition="3")
    t.hero()
    t.do("rules", edition="4")
    t.do("draft", "Léa", by=t.ana)
    t.do("draft_choose", draft="Léa", restart=True)
    t.do("draft_roll", draft="Léa", throwing="reserves", roll=[30] * 10)
    t.do("draft_choose", draft="Léa", pv_dice=range(5))
    t.do("draft_roll", draft="Léa", throwing="stats", roll=STATS.values())
    t.do("draft_choose", draft="Léa", assigned=STATS, submit=True)
    t.do("approve", draft="Léa")
    assert t.read("Léa", "max_pv", "pv", "stats") == (150, 150, STATS)


def test_level_4_s_standard_skill_costs_100_pm(table):
    t = table(skill_model="standard")
    t.hero(level=4)
    for number in range(8):
        t.teach("Léa", f"Active {number}", sort="active")
    ninth = {"name": "Comète", "sort": "active"}
    assert t.refusal("technique", "Léa", written=ninth) == "costly_skill"
    t.do("technique", "Léa", written=ninth | {"pm_cost": 100})
    assert len(t.read("Léa", "techniques")) == 9


def test_an_improvement_waits_for_its_level_and_replaces_its_parent(table):
    t = table(skill_model="progressive")
    t.do("sample", language="en")
    t.hero(skill_points=5)
    for skill in ("Spark", "Wave"):
        t.do("learn", "Léa", skill=skill)
    assert t.refusal("learn", "Léa", skill="High tide") == "from_level"
    t.set("Léa", level=3)
    t.do("learn", "Léa", skill="High tide")
    assert t.refusal("learn", "Léa", skill="Rally") == "price"
    with pytest.raises(NotFound):
        t.do("use", "Léa", technique="Wave", targets=["Léa"])
