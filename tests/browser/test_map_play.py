"""Playing on a map: by touch, with a mouse, by keyboard, and on the television."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, TouchedMap, middle
from tests.features.maps import cellar


@pytest.fixture
def table(party):
    return cellar.set_up(party("sixieme"))


def test_a_phone_drags_a_token_along_its_way_through_a_push_and_opens_a_door(server, table, device):
    ana = TouchedMap(device("phone").sit(server, table.ana)).ready()
    ana.pinch(middle(2, 2), 0.9)
    shot = ana.shot
    ana.press(middle(1, 1))
    ana.slide(middle(4, 1))
    expect(ana.measure).to_have_text("3 cases · 4,5 m")
    table.bob.act("token", character="Basile", x=2, y=4)
    ana.expect_at("Basile", 2, 4)
    assert ana.shot == shot
    ana.slide(middle(4, 2))
    expect(ana.measure).to_have_text("3,4 cases · 5,1 m")
    ana.screen.assert_fits()
    ana.release()
    ana.expect_at("Alba", 4, 2)
    left, _, width, _ = ana.shot
    assert (left + width, width) == pytest.approx((6.5, shot[2]))

    expect(ana.token("Ghoul")).to_have_count(0)
    ana.tap((5.05, 2.5))
    expect(ana.token("Ghoul")).to_have_count(1)
    ana.tap_token("Alba")
    ana.screen.assert_fits()
    ana.screen.tap("Refermer la porte", ana.panel)
    expect(ana.token("Ghoul")).to_have_count(0)

    table.gm.act("door", door=cellar.door_of(table), state="locked")
    ana.screen.tap("Ouvrir la porte", ana.panel)
    expect(ana.page.locator(".toast")).to_contain_text("verrouillée")


def test_fingers_pan_and_pinch_and_only_the_tiles_in_view_are_fetched(server, party, device):
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    cellar.bring(table, cellar.universal_vtt((), (), cellar.Image.new("RGB", (40 * 64, 20 * 64)), size=(40, 20)))
    table.gm.act("token", character="Alba", map="Cellar", x=2, y=2)
    table.gm.act("show_map", map="Cellar")
    phone, fetched = device("phone"), []
    phone.page.on("request", lambda request: fetched.append(request.url))
    phone.sit(server, table.ana)
    assert not [url for url in fetched if "/tiles/" in url or "/js/map/" in url]

    ana = TouchedMap(phone).ready()
    expect(ana.page.locator(".map-tiles image:not(.coming)").first).to_be_attached()
    tiles = {re.search(r"tiles/(\d+)/(\d+)", url).groups() for url in fetched if "/tiles/" in url}
    assert tiles == {("64", "0"), ("64", "1")}
    assert not [url for url in fetched if "workshop" in url]

    left, _, width, _ = ana.shot
    ana.drag(middle(6, 5), middle(3, 5))
    assert ana.shot[0] == pytest.approx(left + 3, abs=0.1)
    ana.pinch(middle(6, 5), 0.4)
    assert ana.shot[2] == pytest.approx(width / 0.4, rel=0.02)
    expect(ana.page.locator('.map-tiles image[href*="/tiles/64/"]')).to_have_count(0)
    expect(ana.page.locator('.map-tiles image[href*="/tiles/16/0/0"]')).to_have_count(1)


def test_pings_templates_and_pins_reach_the_others_and_the_television(server, table, device):
    table.gm.act("handout", name="Le puits", text="Il est à sec.")
    gm, ana = MapScreen(device("laptop").sit(server, table.gm)), TouchedMap(device("phone").sit(server, table.ana))
    tv = MapScreen(device("laptop").visit(server, f"/tv/{server.host.television_token(table.links.table)}").live())
    for each in (gm, ana, tv):
        each.ready()
    expect(tv.token("Alba")).to_be_in_viewport()
    assert "Ghoul" not in tv.page.content()

    ana.press(middle(3, 4))
    for each in (gm, tv):
        expect(each.page.locator(".map-status")).to_have_text("Ana montre la case 4, 5")
    ana.release()

    ana.choose("Mesurer")
    ana.drag(middle(0, 5), middle(4, 2))
    expect(ana.measure).to_have_text("5 cases · 7,5 m")
    ana.choose("Gabarit", "Cône")
    ana.drag(middle(1, 4), middle(3, 4))
    expect(tv.page.locator(".map-tag")).to_have_text("3 m")
    gm.tap(middle(3, 4))
    gm.screen.tap("Retirer le gabarit", gm.panel)
    expect(ana.page.locator(".map-tag")).to_have_count(0)

    gm.screen.tap("Épingler")
    gm.screen.tap("Le puits", gm.panel)
    gm.tap(middle(3, 3))
    expect(gm.page.locator(".map-pin")).to_have_count(1)
    table.gm.act("show_handout", handout="Le puits")
    expect(ana.page.locator(".map-pin")).to_have_count(1)
    ana.page.keyboard.press("Escape")
    ana.ready().choose("Déplacer")
    ana.tap((3.5, 3.4))
    ana.screen.tap("Lire", ana.panel)
    expect(ana.screen.sheet).to_contain_text("Il est à sec.")


def test_the_keyboard_walks_a_token_and_the_list_tells_what_is_in_sight(server, table, device):
    ana = MapScreen(device("laptop").sit(server, table.ana)).ready()
    keys = ana.page.keyboard
    ana.board.get_by_role("button", name="Ce qui est en vue").press("Enter")
    expect(ana.panel.get_by_role("listitem")).to_have_text(
        [re.compile("Alba.*colonne 2, ligne 2"), re.compile("Basile.*2 cases au sud"), re.compile("Porte fermée")]
    )
    ana.screen.assert_fits()
    ana.panel.get_by_role("button", name="Alba").press("Enter")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown"):
        keys.press(key)
    expect(ana.page.locator(".map-status")).to_have_text("5, 3. 3,4 cases · 5,1 m")
    keys.press("Enter")
    ana.expect_at("Alba", 4, 2)
    keys.press("Enter")
    ana.panel.get_by_role("button", name="Ouvrir la porte").press("Enter")
    expect(ana.token("Ghoul")).to_have_count(1)


def test_the_gm_lifts_a_token_over_a_wall_undoes_it_and_sees_as_a_player(server, table, device):
    gm = MapScreen(device("laptop", fresh=True).sit(server, table.gm)).ready()
    gm.drag(middle(8, 2), middle(3, 2))
    gm.expect_at("Ghoul", 3, 2)
    assert "Ghoul" in cellar.places(table.ana)
    gm.screen.tap("Annuler la dernière action", gm.board)
    gm.expect_at("Ghoul", 8, 2)

    ana = MapScreen(device("laptop").sit(server, table.ana)).ready()
    gm.screen.tap("Réglages de la carte")
    gm.panel.get_by_role("link", name="Ana").click()
    gm.page.wait_for_url("**~*")
    gm.ready()
    for layer, attribute in ((".map-fog path", "d"), (".map-fog", "data-tiles"), (".map-walls", "d")):
        assert gm.page.locator(layer).get_attribute(attribute) == ana.page.locator(layer).get_attribute(attribute)
    expect(gm.page.locator(".map-tiles image:not(.coming)").first).to_be_attached()
    expect(gm.page.locator("[data-token]")).to_have_count(2)
    expect(gm.page.locator("[data-token].movable")).to_have_count(0)


def test_a_phone_turns_to_a_foe_who_comes_into_sight(server, table, device):
    table.gm.act("token", character="Alba", x=4, y=2)
    table.gm.act("token", character="Ghoul", x=11, y=2)
    ana = TouchedMap(device("phone").sit(server, table.ana)).ready()
    table.gm.act("door", door=cellar.door_of(table), state="open")
    for name in ("Ghoul", "Alba"):
        expect(ana.token(name)).to_be_in_viewport(ratio=0.9)


def test_a_map_starts_when_a_busy_page_hears_at_once_that_it_was_out_of_view_then_in_it(server, table, device):
    screen = device("laptop")
    screen.page.add_init_script(
        """window.IntersectionObserver = class extends IntersectionObserver {
            constructor(heard) {
                super((all) => heard([{target: all[0].target, isIntersecting: false}, ...all]));
            }
        }"""
    )
    expect(MapScreen(screen.sit(server, table.gm)).ready().token("Alba")).to_be_in_viewport()
