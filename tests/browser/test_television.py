"""The screen for the room, and the GM seeing as a player."""

import re

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.map_gestures import MapScreen
from tests.browser.screens import Screen
from tests.drawings import drawing
from tests.support import Seated

_CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("[data-fit]")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className)"""


def demo(server, game):
    links = server.host.demo(GAMES[game], "fr")
    return Seated(server.host.authenticate(links.table, links.gm_token), links.gm_token)


def switched_on(device, server, gm):
    tv = device("laptop")
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    return tv.visit(server, f"/tv/{server.host.television_token(gm.session.table)}").live()


def assert_whole(tv):
    assert tv.page.evaluate(_CUT_OFF) == []
    tv.assert_fits()


def test_the_gm_opens_it_here_or_makes_a_link_for_another_device(device, server, party):
    table = party("scholar")
    table.gm.act("say", text="Entre nous", secret=True)
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Télévision")
    gm.assert_fits()
    with gm.page.context.expect_page() as opened:
        gm.dialog.get_by_role("link", name="Ouvrir l’écran").click()
    gm.tap("Créer un lien")
    gm.confirm()
    link = gm.dialog.get_by_label("À taper").input_value()
    gm.assert_fits()
    screens = Screen(opened.value).live(), device("phone").visit(server, re.search("/tv/.*", link)[0]).live()
    table.ana.act("say", text="Bonsoir")
    for tv in screens:
        expect(tv.card).to_contain_text("Bonsoir")
        assert "Entre nous" not in tv.page.content()
        tv.assert_fits()


def test_it_follows_a_fight_on_the_grid_and_a_hidden_foe_s_entrance(device, server):
    gm = demo(server, "ttgc")
    tv = switched_on(device, server, gm)
    expect(tv.page.locator(".tv-turn")).to_contain_text("Maëlle")
    assert "Veilleur" not in tv.page.content()
    gm.act("board", character="Maëlle", x=0, y=7)
    gm.act("edit", document="Le Veilleur", values={"hidden": False})
    board = MapScreen(tv)
    board.expect_at("Maëlle", 0, 7)
    board.expect_at("Le Veilleur", 4, 0)
    with tv.page.expect_response("**/tiles/**") as fetched:
        server.client(gm.token).post(f"/api/v1/tables/{gm.session.table}/pictures?of=fight", content=drawing())
    assert fetched.value.status == 200
    with gm.session.look() as sight:
        turn = sight.documents["fight"].turn
    gm.act("next", turn=turn)
    expect(tv.page.locator("[aria-current]")).to_contain_text("Orphée")
    assert_whole(tv)


def test_it_follows_scholar_s_turns_and_gives_the_stage_to_a_handout(device, server):
    gm = demo(server, "scholar")
    tv = switched_on(device, server, gm)
    expect(tv.page.locator("[aria-current]")).to_contain_text("Nour")
    assert_whole(tv)
    gm.act("handout", name="Le journal de bord", text="Rien à signaler.\n\n" * 14 + "Ils arrivent.")
    gm.act("show_handout", handout="Le journal de bord")
    gm.act("say", text="Lisez bien")
    expect(tv.card).to_contain_text("Lisez bien")
    expect(tv.page.get_by_text("Ils arrivent.")).to_be_in_viewport()
    assert_whole(tv)
    gm.act("next", tour=1, turn=gm["Nour"]["id"])
    expect(tv.page.get_by_text("Ils arrivent.")).to_be_hidden()
    expect(tv.page.locator("[aria-current]")).to_contain_text("Gaspard")


def test_it_shows_the_pot_and_the_jauges_that_are_not_secret(device, server):
    gm = demo(server, "sixieme")
    tv = switched_on(device, server, gm)
    gm.act("edit", document="pot", values={"dice": 7})
    gm.act("gauge", name="Fuir", objective=12)
    gm.act("gauge", name="Trahison", objective=5, hidden=True)
    gm.act("say", text="Alors ?")
    expect(tv.card).to_contain_text("Alors")
    expect(tv.page.locator(".pot .die")).to_have_count(7)
    expect(tv.page.locator(".jauge")).to_contain_text(["2 / 9", "0 / 12"])
    assert "Trahison" not in tv.page.content()
    assert_whole(tv)


def test_the_gm_sees_as_a_player_in_one_tap_and_can_do_nothing_there(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("notes", text="Je soupçonne le MJ")
    table.gm.act("character", name="Spectre", npc=True, hidden=True)
    table.gm.act("handout", name="Le rêve", text="Une porte")
    gm = device("phone").sit(server, table.gm)
    gm.page.get_by_role("link", name="Voir comme Ana").click()
    expect(gm.live().sheet).to_contain_text("Léa")
    assert re.search("Spectre|soupçonne|Le rêve", gm.page.content()) is None
    gm.assert_fits()

    before = table.gm.journal
    gm.tap("Force")
    expect(gm.page.get_by_role("alert")).to_contain_text("ne sert qu’à regarder")
    assert table.gm.journal == before
    table.gm.act("show_handout", handout="Le rêve", to=["Ana"])
    expect(gm.dialog).to_contain_text("Une porte")
    gm.page.keyboard.press("Escape")
    gm.page.reload()
    gm.page.get_by_role("link", name="Retour au MJ").click()
    expect(gm.live().scene).to_contain_text("Spectre")
