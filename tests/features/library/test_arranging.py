"""Folders, moving, renaming and duplicating, as the GM's library then lists them."""

import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tests.features.library.shelves import add_npc, tree, write
from tests.features.scenes.stagehand import drawn


@pytest.fixture
def table(party):
    return party("scholar")


def test_a_path_makes_its_folders_once_however_it_is_typed(table):
    write(table.gm, "Quai", "Phare", "Halle")
    table.gm.act("file", things=["Quai"], folder="Acte 1/Le marché")
    table.gm.act("file", things=["Phare"], folder=" /ACTE  1 \\ le marche/")
    assert tree(table.gm) == ["Acte 1/", "  Le marché/", "    Phare", "    Quai", "Halle"]


def test_things_go_by_name_with_numbers_in_order_until_one_is_placed_by_hand(table):
    write(table.gm, "Scène 10", "scene 2", "Écluse", "Zinc", folder="A")
    assert tree(table.gm) == ["A/", "  Écluse", "  scene 2", "  Scène 10", "  Zinc"]
    table.gm.act("file", things=["Zinc"], before="scene 2")
    assert tree(table.gm) == ["A/", "  Écluse", "  Zinc", "  scene 2", "  Scène 10"]
    table.gm.act("file", things=["Écluse", "Zinc"], after="scene 2")
    assert tree(table.gm) == ["A/", "  scene 2", "  Écluse", "  Zinc", "  Scène 10"]
    assert tree(table.gm, sorting="name") == ["A/", "  Écluse", "  scene 2", "  Scène 10", "  Zinc"]
    assert tree(table.gm, sorting="newest") == ["A/", "  Zinc", "  Écluse", "  scene 2", "  Scène 10"]


def test_a_thing_chosen_with_its_folder_stays_in_it(table):
    write(table.gm, "Quai", folder="Port")
    table.gm.act("file", things=["Quai", "Port"], folder="Ville")
    assert tree(table.gm) == ["Ville/", "  Port/", "    Quai"]


@pytest.mark.parametrize(
    ("action", "fields", "key"),
    [
        ("file", {"things": ["A"], "folder": "A/B"}, "into_itself"),
        ("file", {"things": ["A"], "folder": "A/new"}, "into_itself"),
        ("file", {"things": ["A"], "folder": "/".join("cdefghijklm")}, "too_deep"),
        ("file", {"things": ["Quai"], "folder": "/".join("cdefghijklmno")}, "too_deep"),
        ("file", {"things": ["Quai"], "folder": "../up"}, "bad_folder_name"),
        ("file", {"things": ["Quai"], "folder": "x" * 81}, "bad_folder_name"),
        ("file", {"things": ["Quai"], "folder": "A", "before": "B"}, "one_place"),
        ("new_folder", {"name": "b", "folder": "a"}, "folder_exists"),
        ("new_folder", {"name": "1/2"}, "bad_folder_name"),
        ("rename", {"document": "Z", "name": "à"}, "folder_exists"),
    ],
)
def test_what_would_break_the_tree_is_refused_and_changes_nothing(table, action, fields, key):
    write(table.gm, "Quai", folder="A/B")
    table.gm.act("new_folder", name="Z")
    with pytest.raises((BadInput, Conflict)) as refusal:
        table.gm.act(action, **fields)
    assert refusal.value.message.key == f"table.library.{key}"
    assert tree(table.gm) == ["A/", "  B/", "    Quai", "Z/"]


def test_folders_nest_twelve_deep(table):
    write(table.gm, "Quai", folder="/".join("abcdefghijkl"))
    assert tree(table.gm)[-1] == " " * 24 + "Quai"


def test_three_letters_find_a_thing_whatever_its_case_and_accents(table):
    write(table.gm, "Un vieil éléphant", "Célébration", "Élève", "Quai", folder="Zoo")
    add_npc(table.gm, "Eleanor")
    assert tree(table.gm, find="ELE") == ["Eleanor", "Élève", "Un vieil éléphant", "Célébration"]
    assert tree(table.gm, find="ele vie") == ["Un vieil éléphant"]
    assert tree(table.gm, find="éle", family="npc") == ["Eleanor"]
    assert tree(table.gm, find="zoo") == ["Zoo/"]


def test_tidying_has_no_card_and_an_undo_and_a_redo_of_its_own(table):
    write(table.gm, "Quai")
    table.ana.act("say", text="Bonsoir")
    table.gm.act("file", things=["Quai"], folder="Port")
    table.gm.act("rename", document="Port", name="Rade")
    with table.gm.session.look() as sight:
        assert sight.cards(1)[0].action == "say"
    table.gm.act("undo")
    assert tree(table.gm) == ["Rade/", "  Quai"]
    for action, expected in [
        ({"action": "undo", "preparation": True}, ["Port/", "  Quai"]),
        ({"action": "undo", "preparation": True}, ["Quai"]),
        ({"action": "redo"}, ["Port/", "  Quai"]),
        ({"action": "redo"}, ["Rade/", "  Quai"]),
        ({"action": "undo", "preparation": True}, ["Port/", "  Quai"]),
    ]:
        table.gm.session.act(action)
        assert tree(table.gm) == expected
    table.gm.act("new_folder", name="Autre")
    with pytest.raises(Conflict):
        table.gm.act("redo")


def test_a_player_renames_their_own_character_and_nothing_else(table):
    table.ana.act("scholar.character", name="Nour")
    write(table.gm, "Quai", "Secret")
    table.gm.act("show_handout", handout="Quai")
    table.ana.act("rename", document="Nour", name="Noor")
    assert table.gm["Noor"]["kind"] == "character"
    for name, refusal in [("Noor", Forbidden), ("Quai", Forbidden), ("Secret", NotFound)]:
        with pytest.raises(refusal):
            table.bob.act("rename", document=name, name="Mien")


def test_a_renamed_race_is_renamed_on_the_sheets(party):
    gm = party("ttgc").gm
    gm.act("ttgc.define", race={"name": "Nain"})
    add_npc(gm, "Brann", race="Nain")
    gm.act("rename", document="Nain", name="Gnome")
    assert gm["Brann"]["race"] == "Gnome"


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_someone_on_stage_waits_in_the_library(party, game):
    table = party(game)
    add_npc(table.gm, "Garde 1")
    before = table.ana.view["documents"], table.ana.view["glances"], table.ana.journal
    table.gm.act("duplicate", things=["Garde 1"])
    table.gm.act("duplicate", things=["Garde 1"])
    assert tree(table.gm, find="garde", marks=True) == ["Garde 1 (shown)", "Garde 2", "Garde 3"]
    assert (table.ana.view["documents"], table.ana.view["glances"], table.ana.journal) == before


def test_a_folder_s_copy_is_shown_to_nobody_and_links_within_itself(table, server):
    write(table.gm, "Quai", folder="Acte/Port")
    write(table.gm, "Ailleurs")
    table.gm.act("handout", name="Plan", text="[[Quai]], [[Ailleurs]]", folder="Acte")
    table.gm.act("show_handout", handout="Quai")
    old = {name: table.gm[name]["id"] for name in ("Quai", "Plan", "Ailleurs")}
    table.gm.act("duplicate", things=["Acte"])
    assert tree(table.gm, marks=True) == [
        *("Acte/", "  Port/", "    Quai (shown)", "  Plan"),
        *("Acte 2/", "  Port/", "    Quai", "  Plan"),
        "Ailleurs",
    ]
    table.gm.act("rename", document=old["Quai"], name="Vieux quai")
    (copy,) = (each for each in table.gm.view["documents"] if each.get("name") == "Plan" and each["id"] != old["Plan"])
    pages = f"/api/v1/tables/{table.links.table}/pages"
    client = server.client(table.gm.token)
    assert sorted(client.get(f"{pages}/{copy['id']}").json()["links"]) == ["Ailleurs", "Quai"]
    assert sorted(client.get(f"{pages}/{old['Plan']}").json()["links"]) == ["Ailleurs", "Vieux quai"]


def test_a_map_s_copy_has_doors_of_its_own_and_not_the_party(table):
    gm = table.gm
    table.ana.act("scholar.character", name="Nour")
    gm.act("blank_map", name="Cave", columns=6, rows=6)
    gm.act("show_map", map="Cave")
    gm.act("draw_door", line={"x1": 3, "y1": 1, "x2": 3, "y2": 2})
    gm.act("token", character="Nour", x=1, y=1)
    gm.act("duplicate", things=["Cave"])
    maps = [gm["Cave"]["id"], gm["Cave 2"]["id"]]
    on = {kind: [each["map"] for each in gm.view["documents"] if each["kind"] == kind] for kind in ("door", "token")}
    assert on == {"door": maps, "token": maps[:1]}
    assert tree(gm, find="cave", marks=True) == ["Cave (shown)", "Cave 2"]


def test_the_gm_alone_tells_namesakes_apart_by_their_folders(table):
    for folder in ("Acte 1", "Acte 2", "Acte 2/Acte 1"):
        write(table.gm, "Quai", folder=folder)
    table.gm.act("show_handout", handout="acte 2/quai")
    with pytest.raises(NotFound):
        table.ana.act("rename", document="Acte 2/Quai", name="Port")
    table.gm.act("rename", document="Acte 1/Quai", name="Jetée")
    assert tree(table.gm, marks=True) == ["Acte 1/", "  Jetée", "Acte 2/", "  Acte 1/", "    Quai", "  Quai (shown)"]


def test_the_scene_being_played_is_marked(table):
    for name in ("Quai", "Tour"):
        table.gm.act("prepare_scene", name=name)
    for name in ("Quai", "Tour"):
        table.gm.act("open_scene", scene=name)
        lines = drawn(table.gm).split('<li id="filed-')[1:]
        assert [f'title="{name}"' in line for line in lines if "remark playing" in line] == [True]
