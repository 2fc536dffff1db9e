"""A prepared fight's chance of victory, and trials with the library's NPCs."""

import pytest

from tablee.engine.maps.documents import Fog, Map, Token
from tablee.features.trial import victories
from tablee.features.trial.set_up import set_up
from tests.features.scenes.stagehand import add_foe, games_with_fights, listed, seated, thing
from tests.features.trial.arena import certain_duel


def names(sheets):
    return [sheet.name for sheet in sheets]


@games_with_fights
def test_a_scene_is_tried_with_its_own_cast_on_its_map_without_fog(party, game):
    table = seated(party, game)
    add_foe(table, "Badaud")
    add_foe(table, "Loup", as_model=True)
    table.gm.act("blank_map", name="Clairière", columns=8, rows=4)
    table.gm.act("fog", map="Clairière", mode="manual")
    table.gm.act("prepare_scene", name="Forêt", cast=["Loup"], waiting=["Loup"], map="Clairière")
    for y, name in enumerate(("Loup 1", "Loup 2")):
        table.gm.act("token", map="Clairière", character=name, x=6, y=y)
    journal = table.gm.journal
    trial = set_up(table.gm.session, {"scene": "Forêt"})
    assert (names(trial.party), names(trial.foes)) == (["Léa", "Milo"], ["Loup 1", "Loup 2"])
    assert [each.fog for each in trial.state.values() if isinstance(each, Map)] == [Fog.OFF]
    assert sum(isinstance(each, Token) for each in trial.state.values()) == 4
    assert len(trial.fight(0).fates) == 4
    assert (table.gm.journal, listed(table.gm)) == (journal, ["Léa", "Milo", "Badaud"])


@games_with_fights
def test_the_library_s_npcs_fight_only_when_they_are_chosen(party, game, server):
    table = seated(party, game)
    add_foe(table, "Badaud")
    add_foe(table, "Ogre", in_library=True)
    assert names(set_up(table.gm.session, {}).foes) == ["Badaud"]
    trial = set_up(table.gm.session, {"foes": ["Ogre"]})
    assert (names(trial.foes), len(trial.fight(0).fates)) == (["Ogre"], 3)
    assert "1 NPC in the library" in server.client(table.gm.token).get(f"/t/{table.links.table}/trial").text


@pytest.fixture
def played(monkeypatch):
    """The trials that were really played."""
    trials, tallies = [], victories.tallies
    monkeypatch.setattr(victories, "FIGHTS", 8)
    monkeypatch.setattr(victories, "tallies", lambda *arguments: trials.append(arguments) or tallies(*arguments))
    return trials


def test_a_chance_of_victory_is_kept_until_a_fighter_changes(party, server, played):
    table = certain_duel(party("ttgc", options=["turn_order"]))
    table.gm.act("presence", character="Loup", presence="off_stage")
    table.gm.act("prepare_scene", name="Forêt", cast=["Loup"])
    gm, path = server.client(table.gm.token), f"/api/v1/tables/{table.links.table}/scenes/Forêt/victory"
    journal = table.gm.journal
    assert gm.get(path).json()["summary"] == "100% to win · All but won"
    assert table.gm.journal == journal
    table.gm.act("say", text="Bonsoir")
    table.gm.act("prepare_scene", scene="Forêt", description="Il fait nuit.")
    assert (gm.get(path).json()["chance"], len(played)) == ("1", 1)
    table.gm.act("edit", document=thing(table.gm, "Loup").id, values={"pv": 9_000, "max_pv": 9_000})
    assert (gm.get(path).json()["chance"], len(played)) == ("0", 2)
