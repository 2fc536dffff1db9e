"""Scholar on a map, from a phone and from the GM's laptop."""

from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, TouchedMap, middle
from tests.browser.scholar_gestures import says, starting, unfold
from tests.games.scholar.warehouse import set_up


def test_a_player_walks_shoots_through_the_gm_s_cover_then_runs(device, server, party, dice):
    table = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), Brute=(5, 3), Tireur=(12, 1))
    table.gm.act("fight", dice=[6, 5, 3, 4, 1, 2])
    table.ana.act("declare", character="Léa", actions=2)
    gm, lea = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    board, phone = MapScreen(gm).ready(), TouchedMap(lea).ready()
    expect(phone.token("Tireur")).to_have_count(0)

    phone.drag(middle(0, 3), middle(2, 3))
    board.expect_at("Léa", 2, 3)
    board.tap_token("Brute")
    unfold(gm, "Couvert", board.panel)
    gm.tap("Demi-couvert", board.panel)

    phone.tap_token("Brute")
    expect(phone.panel).to_contain_text("5 m, courte portée")
    # Dextérité 3 and the skill 2, 2 more at short range, less 2 for two actions and 2 for the cover: a 7.
    expect(phone.panel.get_by_role("button", name=starting("Moyen calibre"))).to_contain_text("58")
    lea.assert_fits()
    dice.load(6, 5, 1, 2, 1, 1)
    lea.tap(starting("Moyen calibre"), phone.panel)
    gm.tap(starting("Encaisser"), gm.asks)
    says(gm, "le MJ tranche")

    lea.tap("Ranger le résultat")
    phone.tap_token("Léa")
    dice.load(3)
    lea.tap(starting("Courir vers"), phone.panel)
    expect(lea.page.locator(".map-aiming")).to_be_visible()
    phone.tap(middle(4, 3))
    board.expect_at("Léa", 4, 3)
