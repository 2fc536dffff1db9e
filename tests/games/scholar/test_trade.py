"""Nothing is lost or paid before the deal is known."""

import pytest

from tablee.errors import BadInput, Conflict, Refusal
from tests.games.scholar.kit import Scene, hero


@pytest.fixture
def table(party):
    table = party("scholar")
    table.ana.act("character", name="Léa", gear=[{"item": "cheval"}, {"item": "sac"}])
    return table


def offer_the_horse(table):
    table.ana.act("sell", character="Léa", shelf="gear", index=0)


def owned(table):
    return [item["item"] for item in table.ana["Léa"]["gear"]], table.ana["Léa"]["cents"]


def test_closing_the_question_of_the_buyer_keeps_the_horse(table):
    offer_the_horse(table)
    table.gm.act("close", question=table.gm.questions[0]["question"])
    assert owned(table) == (["cheval", "sac"], 0)
    assert "No sale for Léa" in table.ana.text


def test_closing_the_seller_s_reroll_keeps_it_too(table, dice):
    offer_the_horse(table)
    dice.load(1, 2)
    table.gm.answer(amount=4)
    table.gm.act("close", question=table.gm.questions[0]["question"])
    assert owned(table) == (["cheval", "sac"], 0)


def test_a_horse_on_offer_is_sold_once(table, dice):
    offer_the_horse(table)
    with pytest.raises(Refusal):
        offer_the_horse(table)
    dice.load(4, 4, 4, 4)
    table.gm.answer(amount=3)
    assert owned(table) == (["sac"], 450)


def test_one_that_went_meanwhile_brings_nothing(table, dice):
    offer_the_horse(table)
    table.ana.act("edit", document="Léa", values={"gear": [{"item": "sac"}]})
    dice.load(4, 4, 4, 4)
    table.gm.answer(amount=3)
    assert owned(table) == (["sac"], 0)


@pytest.mark.parametrize("good", ["grande_maison", "plein_temps"])
def test_a_rented_home_and_a_servant_are_left_but_not_sold(good):
    scene = Scene(hero(holdings=[{"good": good}]))
    with pytest.raises(Refusal):
        scene.do("sell", shelf="holdings", index=0)
    scene.do("sell", shelf="holdings", index=0, parting="drop")
    assert (scene["a"].holdings, scene["a"].cents) == ((), 0)


def test_an_owned_home_sells():
    scene = Scene(hero(holdings=[{"good": "grande_maison", "owned": True}]))
    scene.do("sell", [4, 4, 4, 4], [4], shelf="holdings", thing="grande_maison")
    assert scene["a"].cents == 6 * 250 * 75


def test_the_gm_is_asked_a_ship_s_worth():
    scene = Scene(hero(holdings=[{"good": "chasseur", "fittings": ["petite_arme"]}]), era="space")
    scene.do("sell", [5, 5, 3, 3], [210, 4], seat="seat-a", shelf="holdings", index=0)
    assert (scene.played.asked, scene["a"].cents) == (("gm", "gm"), 210 * 120)


def test_a_grand_chateau_is_owned_or_not_had():
    scene = Scene(hero(cents=200_000))
    with pytest.raises(Refusal):
        scene.do("buy", good="chateau")
    scene.do("buy", good="chateau", owned=True)
    assert scene["a"].cents == 200_000 - 8 * 250 * 100


def newcomer(**rules):
    scene = Scene(**rules)
    scene.do("create", name="Léa")
    return scene, scene["Léa"].id


def test_a_return_gives_back_what_was_paid_for_that_very_thing():
    scene, lea = newcomer()
    for price in (0, None, 2):
        scene.do("buy", character=lea, item="cheval", price=price)
    purses = []
    for _ in range(3):
        scene.do("sell", character=lea, shelf="gear", index=0)
        purses.append(scene["Léa"].cents)
    assert purses == [300, 800, 1_000]


def test_a_thing_pencilled_in_is_returned_for_nothing():
    scene, lea = newcomer()
    scene.set(lea, weapons=[{"weapon": "mitrailleuse"}])
    scene.do("sell", character=lea, shelf="weapons", index=0)
    assert scene["Léa"].cents == 1_000


def test_a_returned_ship_gives_back_its_fittings():
    scene, lea = newcomer(era="space")
    scene.do("buy", character=lea, good="chasseur")
    scene.do("fit", character=lea, thing="chasseur", fitting="petite_arme")
    assert scene["Léa"].cents == 0
    scene.do("sell", character=lea, shelf="holdings", thing="chasseur")
    assert scene["Léa"].cents == 1_000


def test_a_sheet_stored_without_receipts_gets_the_listed_price_back():
    scene = Scene(hero(outfitting=True, cents=500, gear=[{"item": "cheval"}]))
    scene.do("buy", item="sac", price=0)
    for _ in range(2):
        scene.do("sell", shelf="gear", index=0)
    assert scene["a"].cents == 1_000


def test_the_second_of_two_is_the_one_dropped():
    scene = Scene(hero(weapons=["derringer", {"weapon": "derringer", "quality": 1}]))
    second = scene["a"].weapons[1].id
    assert "Derringer 2" in scene.do("sell", shelf="weapons", thing=second, parting="drop")
    assert [each.quality for each in scene["a"].weapons] == [0]
    with pytest.raises(Conflict):
        scene.do("sell", shelf="weapons", thing=second, parting="drop")
    with pytest.raises(BadInput):
        scene.do("sell", shelf="weapons")


def swordsman(level=1, **fields):
    return Scene(
        hero(gifts={"arme_fetiche": level}, weapons=[{"weapon": "epee", "traits": ["quick"]}, "couteau"], **fields)
    )


def traits(scene):
    return {each.weapon: list(each.traits) for each in scene["a"].weapons}


def test_a_lost_fetish_comes_back_once_with_the_next_scenario():
    scene = swordsman()
    scene.do("sell", shelf="weapons", index=0, parting="drop")
    with pytest.raises(Refusal):
        scene.do("customise", weapon="couteau", traits=["deadly"])
    scene.do("time", span="week")
    assert traits(scene) == {"couteau": []}
    for _ in range(2):
        scene.do("scenario")
    assert (len(scene["a"].weapons), traits(scene)) == (2, {"couteau": [], "epee": ["quick"]})


def test_so_does_one_that_the_gm_rubs_out(party):
    table = party("scholar")
    sword = {"weapon": "epee", "traits": ["quick"]}
    table.ana.act("character", name="Léa", gimmicks=[{"gimmick": "arme_fetiche"}], weapons=[sword])
    table.gm.act("edit", document="Léa", values={"weapons": []})
    table.gm.act("scenario")
    assert [each["traits"] for each in table.ana["Léa"]["weapons"]] == [["quick"]]


def test_a_fetish_is_not_for_sale_and_one_sold_by_the_gm_s_leave_stays_sold():
    scene = swordsman()
    with pytest.raises(Refusal):
        scene.do("sell", shelf="weapons", index=0)
    scene.do("sell", [4, 4, 4, 4], [3], force=True, shelf="weapons", index=0)
    scene.do("scenario")
    assert traits(scene) == {"couteau": []}


@pytest.mark.parametrize(
    "change", [{"weapon": "epee", "traits": ["deadly"]}, {"weapon": "couteau", "traits": ["quick"]}, {}]
)
def test_an_asset_stands_once_creation_is_over(change):
    with pytest.raises(Refusal):
        swordsman().do("customise", **change)
    scene = swordsman(outfitting=True)
    scene.do("customise", **change)
    assert traits(scene) == {"epee": [], "couteau": []} | ({change["weapon"]: change["traits"]} if change else {})


def test_a_new_level_adds_an_asset():
    scene = swordsman(2)
    scene.do("customise", weapon="Épée", traits=["quick", "deadly"])
    assert traits(scene)["epee"] == ["quick", "deadly"]
