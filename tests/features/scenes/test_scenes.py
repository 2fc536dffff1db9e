"""Preparing scenes, opening them, and finding them again."""

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound, Refusal
from tablee.table.state.filing import folder_of, path_of
from tests.features.scenes.stagehand import (
    add_foe,
    all_received,
    cards,
    drawn,
    every_game,
    everyone,
    games_with_fights,
    listed,
    of_kind,
    seated,
    thing,
)

PARTY = ["Léa", "Milo"]


@pytest.fixture
def table(party, game):
    """Two scenes, prepared and not yet opened."""
    table = seated(party, game)
    for name in ("Aubergiste", "Espion", "Passeur"):
        add_foe(table, name, in_library=True)
    table.gm.act("handout", name="Lettre", text="Venez à minuit.")
    table.gm.act(
        "prepare_scene",
        name="Auberge",
        description="Un feu crépite. %%Il est magique.%%",
        notes="Le patron ment.",
        cast=["Aubergiste"],
        waiting=["Espion"],
        handouts=["Lettre"],
        folder="Acte 1/Le port",
    )
    table.gm.act("prepare_scene", name="Gué", description="La rivière gronde.", cast=["Passeur"], after="Auberge")
    return table


@every_game
def test_nothing_prepared_reaches_a_player_or_the_evening_s_journal(table):
    received = all_received(table.ana)
    assert [word for word in ("Auberge", "Espion", "Lettre", "crépite", "patron", "Gué") if word in received] == []
    assert cards(table.gm)[0].action.endswith(".character")
    with pytest.raises(Forbidden):
        table.ana.act("open_scene", scene="Auberge")


@every_game
def test_opening_shows_the_text_the_cast_and_the_pages_but_no_secret(table):
    table.gm.act("open_scene", scene="auberge")
    assert (table.ana["scene"]["heading"], table.ana["scene"]["description"]) == ("Auberge", "Un feu crépite.")
    assert listed(table.ana) == [*PARTY, "Aubergiste"]
    assert listed(table.gm) == [*PARTY, "Aubergiste", "Espion"]
    assert thing(table.bob, "Lettre").text == "Venez à minuit."
    received = all_received(table.ana)
    assert [word for word in ("Espion", "magique", "patron", "Gué", "Passeur") if word in received] == []
    assert "Scene: Auberge\nAubergiste enters the scene\n1 page is handed to everyone" in table.ana.text


@every_game
def test_a_scene_is_filed_and_leads_on(table):
    with table.gm.session.look() as sight:
        assert path_of(sight.documents, folder_of(sight.documents, thing(table.gm, "Auberge").id)) == "Acte 1/Le port"
    assert thing(table.gm, "Auberge").next == (thing(table.gm, "Gué").id,)


@every_game
def test_a_scene_is_found_again_as_it_was_left(table):
    table.gm.act("open_scene", scene="Auberge")
    table.gm.act("edit", document="Espion", values={"hidden": False})
    table.gm.act("edit", document="Aubergiste", values={"hidden": True})
    table.gm.act("edit", document="scene", values={"description": "Le feu est mort."})
    table.gm.act("hide_handout", handout="Lettre")
    add_foe(table, "Rat", copies=2)
    table.gm.act("open_scene", scene="Gué")
    assert listed(table.gm) == listed(table.ana) == [*PARTY, "Passeur"]
    table.gm.act("open_scene", scene="Auberge")
    assert listed(table.ana) == [*PARTY, "Espion", "Rat 1", "Rat 2"]
    assert table.ana["scene"]["description"] == "Le feu est mort."
    assert of_kind(table.ana, "handout") == []
    assert thing(table.gm, "Auberge").description.startswith("Un feu crépite.")


@every_game
def test_the_improvised_scene_is_found_again_too(table):
    table.gm.act("edit", document="scene", values={"heading": "Sur la route"})
    add_foe(table, "Colporteur")
    add_foe(table, "Loup", hidden=True)
    with pytest.raises(Conflict):
        table.gm.act("improvise")
    table.gm.act("open_scene", scene="Gué")
    assert listed(table.gm) == [*PARTY, "Passeur"]
    table.gm.act("improvise")
    assert table.ana["scene"]["heading"] == "Sur la route"
    assert (listed(table.gm), listed(table.ana)) == ([*PARTY, "Colporteur", "Loup"], [*PARTY, "Colporteur"])


@every_game
def test_a_hidden_newcomer_waits_in_the_library_until_shown(table):
    table.gm.act("open_scene", scene="Gué")
    add_foe(table, "Troll", hidden=True)
    assert listed(table.gm) == [*PARTY, "Passeur"]
    table.gm.act("edit", document="Troll", values={"hidden": False})
    assert listed(table.ana) == [*PARTY, "Passeur", "Troll"]
    assert table.ana.text.endswith("Troll enters the scene")
    add_foe(table, "Ogre", hidden=True, on_stage=True)
    assert (listed(table.gm)[-1], listed(table.ana)[-1]) == ("Ogre", "Troll")


@every_game
def test_rewriting_the_open_scene_shows_nothing_until_it_is_opened_again(table):
    table.gm.act("open_scene", scene="Gué")
    table.gm.act("prepare_scene", scene="Gué", description="La crue monte.", cast=["Aubergiste"])
    assert "crue" not in all_received(table.ana)
    assert "Montrer les retouches" in drawn(table.gm)
    table.gm.act("open_scene", scene="Gué")
    assert (table.ana["scene"]["heading"], table.ana["scene"]["description"]) == ("Gué", "La crue monte.")
    assert listed(table.ana) == [*PARTY, "Aubergiste"]
    assert "Montrer les retouches" not in drawn(table.gm)


@every_game
def test_one_undo_takes_an_opening_back_whole(table):
    before = table.ana.view["documents"]
    table.gm.act("open_scene", scene="Auberge")
    table.gm.act("gm_notes", document="Gué", text="Péage : trois sous.")
    table.gm.act("undo")
    assert table.ana.view["documents"] == before
    assert "Auberge" not in all_received(table.ana)
    assert thing(table.gm, "Gué").notes == "Péage : trois sous."


@every_game
def test_a_model_gives_numbered_copies_which_go_when_dropped(table):
    add_foe(table, "Loup", as_model=True)
    table.gm.act("prepare_scene", name="Forêt", cast=["Loup", "Loup"], waiting=["Loup"])
    table.gm.act("add_to_scene", scene="Forêt", character="Loup", copies=2)
    table.gm.act("drop_from_scene", scene="Forêt", document="Loup 5")
    assert [name for name in everyone(table.gm) if "Loup" in name] == ["Loup", "Loup 1", "Loup 2", "Loup 3", "Loup 4"]
    table.gm.act("open_scene", scene="Forêt")
    assert listed(table.ana) == [*PARTY, "Loup 1", "Loup 2", "Loup 4"]


@every_game
def test_npcs_can_be_made_for_a_scene(table):
    add_foe(table, "Brigand", copies=2, for_scene="Gué", hidden=True)
    table.gm.act("open_scene", scene="Gué")
    assert listed(table.gm) == [*PARTY, "Passeur", "Brigand 1", "Brigand 2"]
    assert listed(table.ana) == [*PARTY, "Passeur"]


@every_game
def test_the_dead_stay_dead_when_their_scene_comes_back(table):
    table.gm.act("open_scene", scene="Gué")
    table.gm.act("open_scene", scene="Auberge")
    table.gm.act("presence", character="Passeur", presence="dead")
    table.gm.act("remove", document="Espion")
    table.gm.act("open_scene", scene="Gué")
    assert listed(table.gm) == PARTY
    table.gm.act("open_scene", scene="Auberge")
    assert listed(table.gm) == [*PARTY, "Aubergiste"]


@every_game
def test_bad_preparation_is_refused_and_changes_nothing(table):
    with pytest.raises(BadInput):
        table.gm.act("prepare_scene", description="Sans nom")
    with pytest.raises(NotFound):
        table.gm.act("prepare_scene", name="Cave", cast=["Personne"])
    assert [scene.name for scene in of_kind(table.gm, "prepared_scene")] == ["Auberge", "Gué"]


@every_game
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_editor_draws_with_each_search_open(table, language):
    scene = thing(table.gm, "Auberge").id
    table.gm.act("blank_map", name="Cave")
    for what, offered in (("cast", "Passeur"), ("map", "Cave"), ("handouts", "Lettre"), ("next", "Gué")):
        assert offered in drawn(table.gm, language, open=scene, adding=what + scene)
    assert "Auberge" not in drawn(table.ana, language, open=scene, adding="cast" + scene)


@games_with_fights
def test_the_fight_is_between_the_cast_and_the_party_whatever_the_library_holds(table):
    for batch in range(10):
        add_foe(table, f"Figurant {batch}", copies=30, folder="Foule")
    table.gm.act("open_scene", scene="Auberge", fight=True)
    fighters = [thing(table.gm, each.character).name for each in thing(table.gm, "fight").fighters]
    assert sorted(fighters) == ["Aubergiste", "Espion", "Léa", "Milo"]
    assert "Espion" not in all_received(table.ana)
    table.gm.act("undo")
    assert (of_kind(table.gm, "fight"), listed(table.gm)) == ([], PARTY)


@games_with_fights
def test_a_fight_is_put_aside_with_its_scene(table):
    table.gm.act("open_scene", scene="Auberge", fight=True)
    fight = thing(table.gm, "fight")
    table.gm.act("open_scene", scene="Gué")
    assert of_kind(table.gm, "fight") == []
    table.gm.act("open_scene", scene="Auberge", fight=True)
    assert thing(table.gm, "fight") == fight


@pytest.mark.parametrize("game", ["scholar"])
def test_a_fight_that_waits_for_real_dice_holds_the_scene_and_goes_on(table):
    table.gm.act("open_scene", scene="Gué", fight=True, real_dice=True)
    with pytest.raises(Refusal):
        table.gm.act("open_scene", scene="Auberge")
    while table.gm.questions:
        table.gm.answer()
    assert len(thing(table.gm, "fight").fighters) == 3


def cellar(table):
    """Two rooms, with a wall between the entry and the Passeur."""
    table.gm.act("blank_map", name="Cave", columns=10, rows=4)
    table.gm.act("walls", map="Cave", draw=[{"x1": 5, "y1": 0, "x2": 5, "y2": 4}])
    table.gm.act("fog", map="Cave", mode="sight")
    table.gm.act("token", map="Cave", character="Passeur", x=8, y=1)
    table.gm.act("prepare_scene", scene="Gué", map="Cave", x=1, y=2)


def squares(seat):
    return {thing(seat, token.character).name: token.square for token in of_kind(seat, "token")}


@every_game
def test_opening_leads_the_party_onto_the_map_and_names_nobody_under_its_fog(table):
    cellar(table)
    table.gm.act("token", map="Cave", character="Aubergiste", x=3, y=0)
    table.gm.act("open_scene", scene="Gué")
    assert squares(table.gm) == {"Passeur": (8, 1), "Aubergiste": (3, 0), "Léa": (1, 2), "Milo": (2, 2)}
    assert listed(table.ana) == [*PARTY, "Aubergiste"]
    assert "Passeur" not in all_received(table.ana)
    assert "Hors de vue" in drawn(table.gm)


@every_game
@pytest.mark.parametrize(("fog", "announced"), [("sight", False), ("manual", False), ("off", True)])
def test_one_of_the_cast_with_no_token_is_announced_only_where_there_is_no_fog(table, fog, announced):
    cellar(table)
    table.gm.act("remove_token", map="Cave", character="Passeur")
    table.gm.act("fog", map="Cave", mode=fog)
    table.gm.act("open_scene", scene="Gué")
    assert ("Passeur" in all_received(table.ana)) == announced
    assert table.gm["Passeur"]["hidden"] != announced


@every_game
def test_showing_someone_who_is_under_the_fog_names_them_to_nobody(table):
    cellar(table)
    table.gm.act("prepare_scene", scene="Gué", waiting=["Passeur"])
    table.gm.act("open_scene", scene="Gué")
    table.gm.act("edit", document="Passeur", values={"hidden": False})
    assert "Passeur" not in all_received(table.ana)
    table.gm.act("token", character="Léa", x=7, y=1)
    assert listed(table.ana) == [*PARTY, "Passeur"]


@every_game
def test_a_map_leaves_with_its_scene_and_comes_back_as_it_was(table):
    cellar(table)
    table.gm.act("open_scene", scene="Gué")
    table.ana.act("token", character="Léa", x=4, y=0)
    table.gm.act("open_scene", scene="Auberge")
    assert of_kind(table.ana, "map") == []
    table.gm.act("open_scene", scene="Gué")
    assert squares(table.gm)["Léa"] == (4, 0)
    assert [map.name for map in of_kind(table.ana, "map")] == ["Cave"]
    assert "Passeur" not in all_received(table.ana)
