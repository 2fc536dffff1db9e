"""A name is a label: things can be renamed, deleted and share a name without a sheet noticing."""

import pytest

from tablee.errors import TableeError
from tablee.table.state.ledger import Ledger
from tests.games.ttgc.conftest import Table
from tests.support import Seated, imported
from tests.table.test_frozen import released


def force(value):
    return [{"stat": "force", "value": value}]


@pytest.fixture
def t(table):
    """Bloc tests Force at 50 + 20 + 8 + 5 + 3 + 2 + 1."""
    t = table(skill_model="fixed")
    t.do("define", race={"name": "Golem", "perks": force(20), "limits": [{"on_stat": "agilite", "at_most": 40}]})
    t.do("define", calling={"name": "Lutteur", "perks": force(8)}, affiliation={"name": "Arène"})
    t.do("define", talent={"name": "Poigne", "for_race": "golem", "natural": True, "perks": force(5)})
    t.do("define", talent={"name": "Prise", "for_calling": "Lutteur", "natural": True, "perks": force(3)})
    t.do("define", talent={"name": "Ovation", "for_affiliation": "Arène", "perks": force(2)})
    t.do("define", skill={"name": "Entraîné", "group": "Arène", "sort": "passive", "perks": force(1)})
    t.ana.act("character", name="Bloc", race="GOLEM", calling="lutteur", affiliation="Arène")
    return t


def score(t, name="Bloc"):
    return int(t.do("test", name, stats=["force"], roll=[20]).partition("Needs ")[2][:2])


def rename(t, old, new):
    return t.do("edit", document=old, values={"name": new})


def test_renaming_changes_no_result(t):
    for name in ("Golem", "Lutteur", "Arène", "Poigne", "Entraîné"):
        rename(t, name, f"{name} antique")
        assert score(t) == 89
    t.do("define", race={"name": "Golem", "perks": force(-20)})
    assert (score(t), t.read("Bloc", "race", "calling")) == (89, ("Golem antique", "Lutteur antique"))
    assert t.gm["Poigne antique"]["for_race"] == "Golem antique"


def test_a_rename_is_undone_whole(t):
    before = t.gm["Bloc"], t.gm["Poigne"]
    t.gm.act("undo", entry=t.gm.act("edit", document="Golem", values={"name": "Roc"}))
    assert (t.gm["Bloc"], t.gm["Poigne"]) == before


def test_a_released_sheet_follows_its_race_s_new_name(host):
    gm = Seated(host.session(table := imported(host, released("ttgc.json")).table), None)
    assert gm["Maëlle"]["race_id"] == ""
    race = gm[gm["Maëlle"]["race"]]["id"]
    gm.act("edit", document=race, values={"name": "Terrien"})
    assert (gm["Maëlle"]["race"], gm["Maëlle"]["race_id"]) == ("Terrien", race)
    with host.database.read() as records:
        state = Ledger(records, table, "gm").state
    assert {"race", "calling", "talent"} <= {each.kind for each in state[gm["Maëlle"]["id"]].content_in(state)}


def test_a_name_is_taken_once_but_a_sign_makes_another(t):
    t.do("define", race={"name": "Golem+", "perks": force(30)})
    with pytest.raises(TableeError, match="existe déjà"):
        rename(t, "Golem+", "gOLEM")
    t.bob.act("character", name="Roc", race="golem+")
    assert (score(t), score(t, "Roc")) == (89, 80)
    t.do("remove", document="Golem+")
    assert score(t, "Roc") == 50


@pytest.mark.parametrize(
    ("gone", "left", "tied"),
    [("Poigne", 84, ""), ("Arène", 86, "Ovation, Entraîné"), ("Entraîné", 88, ""), ("Golem", 69, "Poigne")],
)
def test_a_deletion_says_who_is_affected_and_can_be_undone_later(t, gone, left, tied):
    seq = t.gm.act("remove", document=gone)
    said = t.gm.journal[-1]["text"]
    assert "Bloc loses the effects of" in said
    assert (tied in said, "To review" in said, "Bloc loses" in t.bob.text) == (True, bool(tied), False)
    assert score(t) == left
    t.set("Bloc", pv=10)
    t.gm.act("undo", entry=seq)
    assert score(t) == 89


def test_a_mistyped_race_or_class_is_refused_wherever_it_is_typed(t):
    assert t.refusal("draft", name="Tom", race="Golme", by=t.bob) == "no_race"
    assert t.refusal("character", name="Tom", calling="Luteur", by=t.bob) == "no_calling"
    assert t.refusal("edit", document="Bloc", values={"race": "Golme"}, by=t.ana) == "no_race"
    t.do("draft", name="Tom", race="succube", by=t.bob)
    assert t.refusal("draft_choose", draft="Tom", race="Golme", by=t.bob) == "no_race"
    assert "no race “Golme”" in t.do("edit", document="Bloc", values={"race": "Golme"})
    assert score(t) == 64
    t.do("character", name="Loup", race="Loup", npc=True)


def test_a_hidden_race_is_refused_like_one_that_does_not_exist(t):
    t.do("define", race={"name": "Liche", "hidden": True})
    with pytest.raises(TableeError) as refused:
        t.bob.act("draft", name="Tom", race="Liche")
    assert refused.value.text("en").count("Liche") == 1


def test_races_are_free_text_until_the_table_has_its_own(table):
    t = table()
    t.hero(race="Sylphe")
    t.do("define", race={"name": "sylphe", "perks": force(10)})
    rename(t, "sylphe", "Zéphyr")
    assert (score(t, "Léa"), t.read("Léa", "race")) == (60, "Zéphyr")


def test_a_draft_keeps_its_renamed_race_s_limits_and_stays_fixed_once_approved(t):
    t.do("draft", name="Tom", race="Golem", by=t.bob)
    t.do("draft_roll", draft="Tom", throwing="reserves", roll=[50] * 10)
    t.do("draft_choose", draft="Tom", pv_dice=[0, 1, 2, 3, 4])
    t.do("draft_roll", draft="Tom", throwing="stats", roll=[50] * 6)
    rename(t, "Golem", "Roc")
    assert t.refusal("draft_choose", draft="Tom", assigned={}, submit=True) == "limit"
    t.do("draft_choose", draft="Tom", assigned={}, moves={"agilite": -10, "force": 10}, submit=True)
    t.do("approve", draft="Tom")
    rename(t, "Roc", "Granit")
    t.do("edit", document="Tom", values={"money": 3}, by=t.bob)
    assert t.refusal("edit", document="Tom", values={"race": "Humain"}, by=t.bob) == "identity_locked"
    assert score(t, "Tom") == 85


def test_a_character_file_brings_all_that_bears_on_the_sheet(t, party, dice):
    other = Table(party("ttgc", skill_model="fixed"), dice)
    other.gm.session.import_character(t.ana.session.export_character("Bloc")[1].encode())
    assert score(other) == 89
    rename(other, "Golem", "Roc")
    assert score(other) == 89


def test_a_character_file_brings_the_negative_genes_that_it_has_not_activated(table):
    t, other = table(extension="ancient_fortress"), table(extension="ancient_fortress")
    t.do("define", gene={"name": "Tremblement", "gene_sort": "negative", "perks": force(-3)})
    t.hero()
    other.gm.session.import_character(t.gm.session.export_character("Léa")[1].encode())
    assert score(other, "Léa") == 44


@pytest.mark.parametrize(
    ("things", "said"),
    [
        (
            '[[skill]]\nname="Oeuf"\nparents_needed=["Poule"]\n[[skill]]\nname="Poule"\nparents_needed=["Oeuf"]',
            "Oeuf → Poule → Oeuf",
        ),
        ('[[gene]]\nname="A"\nparents=["A"]', "A → A"),
        ('[[gene]]\nname="A"\nexcludes=["B"]\n[[gene]]\nname="B"\nparents=["A"]', "B both needs and excludes A"),
    ],
)
def test_a_pack_with_a_tree_that_nobody_could_climb_is_refused(table, things, said):
    t = table()
    before = t.gm.view["documents"]
    with pytest.raises(TableeError) as refused:
        t.gm.session.import_pack(f'game="ttgc"\n{things}'.encode())
    assert (said in refused.value.text("en"), t.gm.view["documents"]) == (True, before)


def test_a_loop_cannot_be_made_by_hand(table):
    t = table()
    t.do("define", gene={"name": "A"})
    t.do("define", gene={"name": "B", "parents": ["A"]})
    t.do("define", gene={"name": "C", "parents": ["B", "A"]})
    with pytest.raises(TableeError, match="A → C → A"):
        t.do("edit", document="A", values={"parents": ["C"]})
    with pytest.raises(TableeError, match="exclu"):
        t.do("define", gene={"name": "D", "parents": ["C"], "excludes": ["A"]})


def test_a_renamed_skill_goes_on_cooling_and_its_effect_is_renewed_not_doubled(table):
    t = table()
    t.hero()
    cry = {"purposes": ["strengthening"], "cooldown": 1, "duration": 5, "perks": force(10)}
    t.teach("Léa", "Cri", **cry)
    t.do("fight")
    t.do("use", "Léa", technique="Cri")
    t.next()
    t.do("technique", "Léa", replaces="Cri", written={"name": "Hurlement", **cry})
    assert t.refusal("use", "Léa", technique="Hurlement") == "cooldown"
    t.teach("Léa", "Cri", purposes=["utility"])
    t.do("use", "Léa", technique="Cri")
    t.next()
    t.do("use", "Léa", technique="Hurlement")
    assert (score(t, "Léa"), [each["name"] for each in t.read("Léa", "bonuses")]) == (60, ["Hurlement"])


def test_two_characters_skills_of_one_name_are_two_effects(table):
    t = table()
    t.hero()
    t.hero("Tom", t.bob)
    for name, value in (("Léa", 10), ("Tom", 3)):
        t.teach(name, "Cri", purposes=["strengthening"], perks=force(value))
        t.do("use", name, technique="Cri", targets=["Léa"])
    t.do("technique", "Tom", replaces="Cri", written={"name": "Murmure"})
    assert (score(t, "Léa"), [each["name"] for each in t.read("Léa", "bonuses")]) == (63, ["Cri", "Murmure"])


def test_a_sign_tells_two_skills_apart_and_a_final_skill_needs_its_punchline(table):
    t = table()
    t.hero(level=5)
    t.teach("Léa", "Soin")
    t.teach("Léa", "Soin+")
    t.do("technique", "Léa", replaces="soin+")
    assert [each["name"] for each in t.read("Léa", "techniques")] == ["Soin"]
    assert t.refusal("technique", "Léa", written={"name": "Fin", "sort": "final"}) == "punchline_needed"


def test_an_exported_loop_comes_in_whole_goes_out_again_and_can_be_mended(table):
    t, other = table(), table()
    genes = '[[gene]]\nname="A"\nparents=["B"]\n[[gene]]\nname="B"\nparents=["A"]'
    t.gm.session.import_pack(f'game="ttgc"\nversion=1\n{genes}'.encode())
    assert ("A → B → A" in t.gm.text, "A → B → A" in t.ana.text) == (True, False)
    rename(t, "B", "C")
    other.gm.session.import_pack(t.gm.session.export_pack()[1].encode())
    assert (other.gm["A"]["parents"], other.gm["C"]["parents"]) == ([other.gm["C"]["id"]], [other.gm["A"]["id"]])
    other.do("edit", document="A", values={"parents": []})
    with pytest.raises(TableeError, match="A → C → A"):
        other.do("edit", document="A", values={"parents": ["C"]})


@pytest.fixture
def blessed(table):
    t = table(skill_model="progressive")
    t.hero(skill_points=9)
    for name in ("Soin", "Halo"):
        t.do("define", skill={"name": name, "school": "divine", "deity": "Aube"})
    t.do("bless", "Léa", deity="aube")
    return t


def test_a_blessing_follows_its_deity_s_new_name_once_every_skill_bears_it(blessed):
    t = blessed
    assert "change it too in: Halo" in t.do("edit", document="Soin", values={"deity": "Aurore"})
    assert t.refusal("learn", "Léa", skill="Soin") == "unblessed"
    t.gm.act("undo", entry=t.gm.act("edit", document="Halo", values={"deity": "Aurore"}))
    assert t.read("Léa", "blessings") == ["Aube"]
    t.do("edit", document="Halo", values={"deity": "Aurore"})
    t.do("learn", "Léa", skill="Soin", by=t.ana)
    assert t.read("Léa", "blessings", "skill_points") == (["Aurore"], 8)


def test_a_pack_that_renames_a_deity_keeps_its_blessings(blessed):
    session = blessed.gm.session
    session.import_pack(session.export_pack()[1].replace("Aube", "Aurore").encode())
    assert blessed.read("Léa", "blessings") == ["Aurore"]
