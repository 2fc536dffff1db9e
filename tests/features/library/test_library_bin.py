"""The bin gives back what it took, and players are told nothing of it."""

import pytest

from tablee.app import GAMES
from tablee.errors import Conflict, Forbidden, NotFound
from tests.drawings import drawing
from tests.features.library.shelves import add_npc, tree, write
from tests.support import Seated, exported, imported


@pytest.fixture
def table(party):
    return party("scholar")


def documents(seat):
    return {each["id"]: each for each in seat.view["documents"]}


def test_a_folder_comes_back_whole(table):
    gm = table.gm
    write(gm, "Quai", "Phare", folder="Acte/Port")
    gm.act("file", things=["Quai"], before="Phare")
    gm.act("blank_map", name="Cave", columns=6, rows=6, folder="Acte")
    gm.act("draw_door", map="Cave", line={"x1": 3, "y1": 1, "x2": 3, "y2": 2})
    before = documents(gm)
    gm.act("bin", things=["Acte"])
    assert tree(gm) == []
    assert not {"door", "map", "handout", "filing"} & {each["kind"] for each in gm.view["documents"]}
    with pytest.raises(NotFound):
        gm.act("show_handout", handout="Quai")
    gm.act("restore", things=["Acte"])
    assert documents(gm) == before


def test_a_thing_whose_folder_is_gone_brings_its_path_back(table):
    write(table.gm, "Quai", folder="Acte/Port")
    table.gm.act("bin", things=["Quai"])
    table.gm.act("bin", things=["Acte"])
    table.gm.act("restore", things=["Quai"])
    assert tree(table.gm) == ["Acte/", "  Port/", "    Quai"]
    table.gm.act("restore", things=["Acte"])
    assert tree(table.gm) == ["Acte/", "  Port/", "    Quai", "Acte 2/", "  Port/"]


def test_a_page_that_was_shown_leaves_the_players_and_returns_unshown(table):
    write(table.gm, "Quai")
    table.gm.act("show_handout", handout="Quai")
    table.gm.act("bin", things=["Quai"])
    assert "Quai" not in str(table.ana.view)
    table.gm.act("restore", things=["Quai"])
    assert "Quai" not in str(table.ana.view)
    assert tree(table.gm, marks=True) == ["Quai"]


@pytest.mark.parametrize("game", GAMES)
def test_someone_on_stage_leaves_it_as_part_of_the_evening(party, game):
    table = party(game)
    add_npc(table.gm, "Garde")
    table.gm.act("bin", things=["Garde"])
    assert "Garde" not in str(table.ana.view)
    assert "bin" not in table.ana.text
    table.gm.act("undo")
    assert tree(table.gm, find="garde", marks=True) == ["Garde (shown)"]
    table.gm.act("bin", things=["Garde"])
    table.gm.act("restore", things=["Garde"])
    assert tree(table.gm, find="garde", marks=True) == ["Garde"]


def test_a_player_s_character_comes_back_to_them(table):
    table.ana.act("scholar.character", name="Nour")
    before = table.ana["Nour"]
    table.gm.act("bin", things=["Nour"])
    table.gm.act("restore", things=["Nour"])
    assert table.ana["Nour"] == before


def test_what_is_being_played_stays_out_of_the_bin(table):
    table.gm.act("blank_map", name="Cave", columns=6, rows=6, folder="Acte")
    table.gm.act("show_map", map="Cave")
    table.ana.act("scholar.character", name="Nour")
    table.ana.act("roll", expression="1d6", real_dice=True)
    for thing, key in [("Acte", "in_play"), ("Nour", "awaited")]:
        with pytest.raises(Conflict) as refusal:
            table.gm.act("bin", things=[thing])
        assert refusal.value.message.key == f"table.library.{key}"


def test_emptying_takes_one_thing_or_all(table):
    write(table.gm, "Un", "Deux", "Trois")
    table.gm.act("bin", things=["Un", "Deux", "Trois"])
    table.gm.act("empty_bin", things=["Deux"])
    assert [each["called"] for each in table.gm.view["documents"] if each["kind"] == "binned"] == ["Un", "Trois"]
    table.gm.act("empty_bin")
    with pytest.raises(NotFound):
        table.gm.act("restore", things=["Un"])


def test_the_bin_keeps_its_pictures_and_travels_with_an_export(table, host, server):
    add_npc(table.gm, "Garde")
    pictures = f"/api/v1/tables/{table.links.table}/pictures"
    picture = server.client(table.gm.token).post(f"{pictures}?of=Garde", content=drawing()).json()["picture"]
    table.gm.act("bin", things=["Garde"])
    table.gm.act("forget_pictures")
    links = imported(host, exported(table.gm.session))
    gm = Seated(host.authenticate(links.table, links.gm_token), links.gm_token)
    gm.act("restore", things=["Garde"])
    assert gm[f"picture-{gm['Garde']['id']}"]["picture"] == picture
    assert server.client(gm.token).get(f"/api/v1/tables/{links.table}/pictures/{picture}").status_code == 200


def test_a_player_s_page_is_neither_copied_nor_binned_with_the_folder_it_was_filed_in(table):
    table.ana.act("handout", name="Carnet", text="Mes soupçons")
    table.ana.act("show_handout", handout="Carnet")
    table.gm.act("file", things=["Carnet"], folder="Joueurs")
    for action, fields in [("bin", {"things": ["Carnet"]}), ("rename", {"document": "Carnet", "name": "Mien"})]:
        with pytest.raises(Forbidden):
            table.gm.act(action, **fields)
    table.ana.act("hide_handout", handout="Carnet")
    before = documents(table.ana)
    table.gm.act("duplicate", things=["Joueurs"])
    table.gm.act("bin", things=["Joueurs"])
    assert tree(table.gm) == ["Joueurs 2/"]
    assert "Carnet" not in str(table.gm.view)
    assert documents(table.ana) == before
