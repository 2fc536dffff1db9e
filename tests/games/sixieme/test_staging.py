"""Prepared jauges and seuils, the library's trucs, and PNJs under the fog."""

import json
import re

import pytest

from tablee.engine.live import Live, Pausing
from tablee.errors import BadInput, Conflict, NotFound, Refusal
from tablee.games.sixieme.rules.grid import GRID, Category
from tablee.web.ui.screen import Screen, Viewpoint
from tests.features.scenes.stagehand import all_received, drawn, everyone, listed, of_kind, seated, thing


@pytest.fixture
def table(party):
    table = seated(party, "sixieme")
    table.gm.act("foe", name="Contrôleur", niveau="amateur", life=5, in_library=True)
    table.gm.act("prepare_scene", name="Train", waiting=["Contrôleur"])
    table.gm.act("prepare_scene", name="Quai")
    table.gm.act("plan_gauge", scene="Train", name="Freiner", niveau="professionnel")
    table.gm.act("plan_gauge", scene="Train", name="Soupçons", objective=6, hidden=True, lasting=True)
    return table


def gauges(seat):
    return {gauge.name: (gauge.points, gauge.objective) for gauge in of_kind(seat, "gauge")}


def test_starting_a_scene_sets_out_its_gauges_and_its_foes_once(table):
    table.gm.act("open_scene", scene="Train")
    assert (gauges(table.gm), listed(table.ana)) == ({}, ["Léa", "Milo"])
    table.gm.act("set_out")
    # Three réussites a palier, and three paliers for a professionnel.
    assert gauges(table.gm) == {"Freiner": (0, 9), "Soupçons": (0, 6)}
    assert (gauges(table.ana), listed(table.ana)) == ({"Freiner": (0, 9)}, ["Léa", "Milo", "Contrôleur"])
    assert "Soupçons" not in all_received(table.ana)
    with pytest.raises(Conflict):
        table.gm.act("set_out")


def test_a_gauge_stays_with_its_scene_unless_it_follows_the_party(table):
    table.gm.act("open_scene", scene="Train", fight=True)
    table.gm.act("fill", gauge="Freiner", points=4)
    table.gm.act("open_scene", scene="Quai")
    assert gauges(table.gm) == {"Soupçons": (0, 6)}
    table.gm.act("open_scene", scene="Train", fight=True)
    assert gauges(table.gm) == {"Freiner": (4, 9), "Soupçons": (0, 6)}


def test_a_palier_past_the_objective_is_refused_while_preparing(table):
    with pytest.raises(BadInput):
        table.gm.act("plan_gauge", scene="Quai", name="Fuir", objective=3, paliers=[{"at": 5}])


def test_a_prepared_roll_is_offered_once_its_gauge_is_out(table):
    table.gm.act("plan_roll", scene="Train", reason="Tirer le frein", threshold=2, for_gauge="freiner")
    assert "Tirer le frein" in drawn(table.gm, open=thing(table.gm, "Train").id)
    table.gm.act("open_scene", scene="Train")
    assert "Tirer le frein" not in drawn(table.gm)
    table.gm.act("set_out")
    assert "Tirer le frein" in drawn(table.gm)
    assert "Tirer le frein" not in all_received(table.ana)


def test_a_model_s_copy_starts_unhurt(table):
    table.gm.act("edit", document="Contrôleur", values={"life": 1})
    table.gm.act("presence", character="Contrôleur", presence="model")
    table.gm.act("bring_on", character="Contrôleur")
    assert thing(table.gm, "Contrôleur 1").life == 5


def test_someone_absent_is_no_longer_waited_for(table):
    table.gm.act("ask", characters=["Léa", "Milo"])
    table.gm.act("presence", character="Léa", presence="absent")
    assert [call.waiting for call in of_kind(table.gm, "call")] == [(thing(table.gm, "Milo").id,)]
    with pytest.raises(Refusal):
        table.gm.act("ask", characters=["Léa"])


def test_a_foe_under_the_fog_is_in_no_list_card_or_refusal(table):
    table.gm.act("blank_map", name="Wagon", columns=6, rows=2)
    table.gm.act("fog", map="Wagon", mode="manual")
    table.gm.act("token", map="Wagon", character="Contrôleur", x=5, y=1)
    table.gm.act("prepare_scene", scene="Train", map="Wagon")
    table.gm.act("open_scene", scene="Train", fight=True)
    table.gm.act("grant", characters=["Léa"], amount=9)
    with pytest.raises(NotFound):
        table.ana.act("buy", character="Léa", foes=["Contrôleur"])
    table.gm.act("buy", character="Léa", successes=2, foes=["Contrôleur"])
    table.gm.act("buy", character="Léa", successes=2, foes=["Contrôleur"], inflicts="Ligoté")
    assert thing(table.gm, "Contrôleur").life == 3
    assert "Contrôleur" not in all_received(table.ana)


def test_the_library_s_trucs_are_unseen_until_they_are_handed_over(table):
    table.gm.act("item", name="Lanterne", value=2, uses=5, folder="Butin")
    table.gm.act("item", name="Montre", value=3, artefact=True)
    page = drawn(table.gm, open=thing(table.gm, "Lanterne").id)
    assert re.findall("<dd[^>]*>(.*?)</dd>", page) == ["+2", "5"]
    assert "Lanterne" not in all_received(table.ana)
    for item in ("Lanterne", "Montre"):
        table.gm.act("give_item", item=item, character="Léa")
    assert [(truc.name, truc.value, truc.uses) for truc in thing(table.ana, "Léa").trucs] == [("Lanterne", 2, 5)]
    assert [(each.name, each.value) for each in of_kind(table.ana, "artefact")] == [("Montre", 3)]


def test_a_pack_leaves_the_library_s_foes_where_they_are(table, party):
    table.gm.act("foe", name="Porteur", copies=2, for_scene="Quai")
    table.gm.session.import_pack('game = "sixieme"\n[[foe]]\nname = "Contrôleur"\nhidden = false\nlife = 9'.encode())
    assert (thing(table.gm, "Contrôleur").life, listed(table.gm)) == (9, ["Léa", "Milo"])
    other = party("sixieme")
    other.gm.session.import_pack(table.gm.session.export_pack()[1].encode())
    assert (everyone(other.gm), listed(other.gm)) == (["Contrôleur"], [])


def token_panel(seat, tapped, actor=None):
    with seat.session.look() as sight:
        return Screen(sight, Viewpoint()).draw("sixieme/token", who=sight.outline(tapped.id), actor=actor)


def test_a_foe_s_token_offers_the_blow_after_an_offensive_roll(table):
    table.gm.act("open_scene", scene="Train", fight=True)
    foe, lea = thing(table.gm, "Contrôleur"), thing(table.gm, "Léa")
    assert f'"foe": "{foe.id}"' in token_panel(table.ana, foe, lea)
    assert f"game/foe?id={foe.id}" in token_panel(table.gm, foe)
    assert f"game/ask?character={lea.id}" in token_panel(table.gm, lea)
    table.ana.act("test", character="Léa", competence=GRID[Category.OFFENSES][0], bonus=14, dice=[3])
    # 14 − 3 starts three fives, so three réussites, and each is a dommage.
    table.ana.session.act(json.loads(re.search("data-send='([^']*)'", token_panel(table.ana, foe, lea))[1]))
    assert thing(table.gm, "Contrôleur").life == 2


def test_a_truc_that_was_taken_goes_back_unless_it_was_used(table):
    table.gm.act("item", name="Corde", uses=2)
    lea, rope = thing(table.gm, "Léa"), thing(table.gm, "Corde")
    table.gm.act("give_item", item="Corde", character="Léa", quantity=2)
    table.ana.act("use", character="Léa", thing="Corde")
    with table.gm.session.look() as sight:
        state, loot = dict(sight.documents), sight.game.loot
    run = Live(state, Pausing()).run(lambda play: loot.take_back(play, lea, rope.id, 1))
    assert [(truc.name, truc.uses) for truc in run.writes[lea.id].trucs] == [("Corde", 1)]
    with pytest.raises(Conflict):
        Live(state, Pausing()).run(lambda play: loot.take_back(play, lea, rope.id, 2))
