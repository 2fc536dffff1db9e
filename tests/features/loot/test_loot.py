"""Loot is laid out, taken, given, taken back and undone, in each game."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound, TableeError
from tests.features.scenes.stagehand import all_received, drawn, every_game, of_kind, seated, thing


def stocked(party, game):
    """With one item in the library, which no player knows of."""
    table = seated(party, game)
    table.gm.session.import_pack(f'game = "{game}"\n[[item]]\nname = "Fiole bleue"'.encode())
    return table


def holds(table, name):
    """Whether that sheet names the item, by its name or its id."""
    sheet, (item,) = json.dumps(table.gm[name]), (each for each in table.gm.view["documents"] if "item" in each["kind"])
    return item["name"] in sheet or item["id"] in sheet


def lot(table):
    (found,) = of_kind(table.gm, "lot")
    return found.left, {share.name: share.quantity for share in found.shares}


@every_game
def test_an_item_is_unknown_until_laid_out_then_taken_in_one_action(party, game):
    table = stocked(party, game)
    assert "Fiole" not in all_received(table.ana)
    table.gm.act("lay_out", item="fiole BLEUE", quantity=2)
    assert "Take: Fiole bleue" in drawn(table.ana, "en")
    table.ana.act("take_loot", character="Léa", lot="Fiole bleue")
    assert (lot(table), holds(table, "Léa"), holds(table, "Milo")) == ((1, {"Léa": 1}), True, False)
    assert "Léa takes: Fiole bleue" in table.bob.text
    assert "Reprendre à Léa" in drawn(table.gm)
    with pytest.raises(Forbidden):
        table.bob.act("take_loot", character="Léa", lot="Fiole bleue")


@every_game
def test_of_two_who_take_the_last_one_together_one_is_told_who_was_quicker(party, game):
    table = stocked(party, game)
    table.gm.act("lay_out", item="Fiole bleue")

    def take(seat, name):
        try:
            seat.act("take_loot", character=name, lot="Fiole bleue")
        except Conflict as refusal:
            return str(refusal)

    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(take, (table.ana, table.bob), ("Léa", "Milo")))
    winner = ("Léa", "Milo")[answers.index(None)]
    assert [answer for answer in answers if answer] == [f"Trop tard : {winner} a pris le dernier (Fiole bleue)."]
    assert (lot(table), holds(table, "Léa") + holds(table, "Milo")) == ((0, {winner: 1}), 1)


@every_game
def test_the_gm_gives_takes_back_and_undoes(party, game):
    table = stocked(party, game)
    table.gm.act("lay_out", item="Fiole bleue")
    table.gm.act("take_loot", character="Milo", lot="Fiole bleue")
    table.gm.act("return_loot", character="Milo", lot="Fiole bleue")
    assert lot(table) == (1, {})
    with pytest.raises(Conflict, match="Milo n’en a plus autant"):
        table.gm.act("return_loot", character="Milo", lot="Fiole bleue")
    table.gm.act("undo")
    assert (lot(table), holds(table, "Milo")) == ((0, {"Milo": 1}), True)
    table.gm.act("undo")
    assert (lot(table), holds(table, "Milo")) == ((1, {}), False)


@pytest.mark.parametrize("game", ["ttgc", "scholar"])
def test_an_item_given_outright_is_its_holder_s_secret(party, game):
    table = stocked(party, game)
    table.gm.act("give_item", item="Fiole bleue", character="Léa")
    assert "Léa receives: Fiole bleue" in table.ana.text
    assert "Fiole" not in all_received(table.bob)


@every_game
def test_a_scene_keeps_its_loot_out_of_sight_and_what_was_laid_out_stays_there(party, game):
    table = stocked(party, game)
    for name in ("Crypte", "Route"):
        table.gm.act("prepare_scene", name=name)
    table.gm.act("lay_out", item="Fiole bleue", quantity=2, scene="Crypte")
    table.gm.act("open_scene", scene="Crypte")
    assert "Fiole" not in all_received(table.ana)
    assert "show_loot" in drawn(table.gm)
    table.gm.act("show_loot")
    with pytest.raises(Conflict):
        table.gm.act("show_loot")
    table.ana.act("take_loot", character="Léa", lot="Fiole bleue")
    id = of_kind(table.bob, "lot")[0].id
    table.gm.act("open_scene", scene="Route")
    with pytest.raises(NotFound):
        table.bob.act("take_loot", character="Milo", lot=id)
    table.gm.act("open_scene", scene="Crypte")
    assert [each.left for each in of_kind(table.bob, "lot")] == [1]
    table.gm.act("duplicate", things=["Crypte"])
    assert ([each.quantity for each in of_kind(table.gm, "kept_lot")], lot(table)[0]) == ([2, 2], 1)


@every_game
def test_an_item_that_went_to_the_bin_cannot_be_taken(party, game):
    table = stocked(party, game)
    table.gm.act("lay_out", item="Fiole bleue")
    table.gm.act("bin", things=["Fiole bleue"])
    with pytest.raises(TableeError):
        table.ana.act("take_loot", character="Léa", lot="Fiole bleue")
    assert lot(table) == (1, {})
    table.gm.act("clear_loot")
    assert of_kind(table.ana, "lot") == []


def test_money_is_shared_equally_and_the_odd_coin_stays(party):
    table = seated(party, "scholar")
    table.gm.act("lay_out", money=7)
    table.ana.act("share_loot", lot="PE")
    with pytest.raises(Conflict, match="2 parts"):
        table.bob.act("share_loot", lot="PE")
    table.bob.act("take_loot", character="Milo", lot="PE")
    assert [thing(table.gm, name).cents for name in ("Léa", "Milo")] == [300, 400]
    table.gm.act("return_loot", character="Milo", lot="PE")
    assert (thing(table.gm, "Milo").cents, lot(table)) == (0, (4, {"Léa": 3}))


def test_a_game_with_no_money_says_so(party):
    with pytest.raises(BadInput, match="pas d’argent"):
        party("sixieme").gm.act("lay_out", money=3)


def test_scholar_s_book_is_loot_too_and_what_was_dropped_cannot_be_taken_back(party):
    table = seated(party, "scholar")
    table.gm.act("lay_out", item="item:parchemin:projectile")
    table.gm.act("lay_out", item="derringer")
    for each in of_kind(table.ana, "lot"):
        table.ana.act("take_loot", character="Léa", lot=each.id)
    lea = thing(table.ana, "Léa")
    assert (lea.gear[0].topics, lea.weapons[0].weapon) == (("projectile",), "derringer")
    table.ana.act("sell", character="Léa", shelf="weapons", index=0, parting="drop")
    with pytest.raises(Conflict):
        table.gm.act("return_loot", character="Léa", lot="derringer")


def test_who_took_is_not_told_of_someone_hidden(party):
    table = stocked(party, "scholar")
    table.gm.act("foes", name="Voleur", hidden=True)
    table.gm.act("lay_out", item="Fiole bleue")
    table.gm.act("take_loot", character="Voleur", lot="Fiole bleue")
    with pytest.raises(Conflict, match="Il n’en reste plus"):
        table.ana.act("take_loot", character="Léa", lot="Fiole bleue")
    assert "Voleur" not in all_received(table.ana)
