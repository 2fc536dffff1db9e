"""Notes, descriptions, models, and who is out of play."""

import pytest

from tablee.engine.documents import Someone
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.features.cast.view import removal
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


@pytest.fixture
def table(party, game):
    return seated(party, game)


def describe(table, name, text):
    table.gm.act("write_text", document=name, field="public_description", text=text)


@every_game
def test_the_gm_s_notes_reach_nobody_even_on_their_own_character(table):
    add_foe(table, "Garde")
    told = cards(table.gm)
    for name in ("Garde", "Léa"):
        table.gm.act("gm_notes", document=name, text=f"Félonie de {name}")
        assert f"Félonie de {name}" in drawn(table.gm, open=thing(table.gm, name).id)
    assert "Félonie" not in all_received(table.ana) + drawn(table.ana, open=thing(table.gm, "Garde").id)
    assert cards(table.gm) == told
    with pytest.raises(Forbidden):
        table.ana.act("gm_notes", document="Léa", text="Rien")


@every_game
def test_a_description_is_read_once_met_and_kept_as_it_then_was(table):
    add_foe(table, "Garde", in_library=True)
    describe(table, "Garde", "Une grande moustache. %%Postiche.%%")
    guard = thing(table.gm, "Garde").id
    assert "moustache" not in drawn(table.ana, open=guard)
    table.gm.act("bring_on", character="Garde")
    assert "Une grande moustache." in drawn(table.ana, open=guard)
    table.gm.act("presence", character="Garde", presence="off_stage")
    describe(table, "Garde", "Rasé de près.")
    table.gm.act("edit", document="Garde", values={"name": "Traître"})
    screen = drawn(table.ana, open=guard)
    assert "Une grande moustache." in screen
    assert [word for word in ("Postiche", "Rasé", "Traître") if word in screen + all_received(table.ana)] == []


@every_game
def test_someone_who_only_lay_in_wait_was_never_met(table):
    add_foe(table, "Espion", in_library=True)
    describe(table, "Espion", "Un long manteau.")
    table.gm.act("bring_on", character="Espion", hidden=True)
    table.gm.act("presence", character="Espion", presence="dead")
    assert [word for word in ("Espion", "manteau") if word in all_received(table.ana)] == []


@every_game
def test_a_model_s_copies_are_numbered_and_have_its_description(table):
    add_foe(table, "Loup", as_model=True)
    describe(table, "Loup", "Des yeux jaunes.")
    table.gm.act("bring_on", character="Loup", copies=2)
    table.gm.act("bring_on", character="Loup")
    assert listed(table.ana) == ["Léa", "Milo", "Loup 1", "Loup 2", "Loup 3"]
    assert "Des yeux jaunes." in drawn(table.ana, open=thing(table.gm, "Loup 3").id)
    with pytest.raises(BadInput):
        table.gm.act("edit", document="Loup", values={"hidden": False})
    with pytest.raises(Conflict):
        table.gm.act("bring_on", character="Loup 1")


@every_game
@pytest.mark.parametrize("presence", ["dead", "absent", "retired"])
def test_someone_out_of_play_leaves_the_lists_and_comes_back(table, presence):
    table.gm.act("presence", character="Léa", presence=presence)
    assert listed(table.gm) == listed(table.ana) == listed(table.bob) == ["Milo"]
    assert "Faire revenir Léa" in drawn(table.gm)
    assert "Léa" in drawn(table.ana, "en", open=thing(table.gm, "Léa").id)
    table.gm.act("bring_on", character="Léa")
    assert listed(table.bob) == ["Léa", "Milo"]


@every_game
def test_the_party_is_never_put_in_the_library(table):
    with pytest.raises(BadInput):
        table.gm.act("presence", character="Léa", presence="model")


@games_with_fights
def test_someone_absent_leaves_the_turn_order(table):
    add_foe(table, "Garde")
    table.gm.act("fight")
    table.gm.act("presence", character="Léa", presence="absent")
    with table.gm.session.look() as sight:
        fighting = {sight.documents[id].name for id in sight.game.tactics.engaged(sight.documents)}
    assert fighting == {"Milo", "Garde"}
    table.gm.act("undo")
    assert listed(table.gm) == ["Léa", "Milo", "Garde"]


@every_game
def test_the_forms_for_npcs_say_where_they_go(table, server):
    table.gm.act("prepare_scene", name="Gué")
    gm, path = server.client(table.gm.token), f"/t/{table.links.table}/dialog/npc"
    for query in ({}, {"whole_sheet": 1}):
        assert 'value="as_model"' in gm.get(path, params=query).text
        assert 'name="for_scene"' in gm.get(path, params=query | {"scene": thing(table.gm, "Gué").id}).text


@every_game
def test_a_form_s_button_for_removing_never_destroys_what_was_prepared(table):
    def remove(name):
        with table.gm.session.look() as sight:
            payload, _ = removal(sight, next(who.id for who in sight.every(Someone) if who.name == name))
        table.gm.session.act(payload)

    add_foe(table, "Corbin", in_library=True)
    table.gm.act("prepare_scene", name="Quai", cast=["Corbin"])
    add_foe(table, "Loup", copies=2, for_scene="Quai")
    table.gm.act("open_scene", scene="Quai")
    add_foe(table, "Rat")
    for name in ("Corbin", "Loup 1", "Rat"):
        remove(name)
    assert listed(table.gm) == ["Léa", "Milo", "Loup 2"]
    assert sorted(everyone(table.gm)) == ["Corbin", "Loup 1", "Loup 2", "Léa", "Milo"]
    for name in ("Corbin", "Loup 1"):
        remove(name)
    table.gm.act("restore", things=[each.id for each in of_kind(table.gm, "binned")])
    assert sorted(everyone(table.gm)) == ["Corbin", "Loup 2", "Léa", "Milo"]
