"""Around the game: choosing a character, the first hint, the menu and free dice."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES
from tests.browser.measures import in_view, room

PITCHES = {"ttgc": "Chevalier", "scholar": "Garde du corps", "sixieme": "Humaine"}


@pytest.mark.parametrize("game", GAMES)
def test_a_character_on_offer_is_presented_previewed_and_taken_in_one_tap(device, server, demo, game):
    table = demo(game)
    ana, bob = (device("phone").sit(server, seat) for seat in (table.ana, table.bob))
    card = ana.sheet.locator(".on-offer > li", has=ana.page.get_by_role("heading", name=HEROES[game]))
    expect(card).to_contain_text(PITCHES[game])
    card.get_by_text("Voir sa fiche").click()
    expect(card.locator("details")).to_contain_text(re.compile(r"\d"))
    ana.assert_fits()
    expect(ana.sheet.get_by_role("button", name="Saisir un personnage")).to_contain_text("fiche papier")

    ana.tap(f"Jouer {HEROES[game]}")
    expect(ana.sheet.locator(".hero")).to_contain_text(HEROES[game])
    assert ana.taps == 1
    expect(bob.sheet.locator(".on-offer > li")).to_have_count(2)


def test_the_first_hint_scrolls_with_the_sheet_and_goes_for_good(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana = device("phone").sit(server, table.ana)
    hint = ana.page.locator("#first-run")
    assert in_view(hint)
    with_hint = room(ana)
    ana.tap("J’ai compris")
    expect(hint).to_be_hidden()
    assert room(ana) == with_hint
    ana.page.reload()
    expect(ana.live().page.locator(".hero")).to_be_visible()
    expect(hint).to_be_hidden()


def test_the_jump_bar_stays_in_view_and_leads_to_each_section(device, server, demo):
    table = demo("scholar")
    table.ana.act("claim", character="Gaspard")
    ana = device("phone").sit(server, table.ana)
    buttons = ana.sheet.locator(".sections button").all()
    assert len(buttons) > 2
    for button in reversed(buttons):
        button.click()
        expect(button).to_have_attribute("aria-current", "true")
        expect(ana.page.locator(f"#{button.get_attribute('data-jump')}")).to_be_in_viewport()
        assert in_view(button)


@pytest.mark.parametrize("game", GAMES)
def test_the_menu_opens_on_play_with_settings_folded_and_what_destroys_last(device, server, demo, game):
    table = demo(game)
    ana, gm = (device("phone").sit(server, seat) for seat in (table.ana, table.gm))
    ana.tap("Menu")
    entries = ana.dialog.locator(".destination")
    expect(entries.first).to_contain_text("Lancer des dés")
    for name in ("Lancer des dés", "Tout le journal", "Emporter ma fiche"):
        assert in_view(entries.filter(has_text=name))
    for name in ("Règles du jeu", "Raccourcis clavier", "Manuel"):
        expect(entries.filter(has_text=name)).to_have_count(1)
    expect(ana.dialog.get_by_label("Toujours lancer mes vrais dés")).to_be_hidden()
    expect(ana.dialog.locator(".destinations > :not(.destination), .destination:not(:has(.icon *))")).to_have_count(0)
    expect(ana.dialog.locator(".danger")).to_have_count(0)
    gm.tap("Menu")
    expect(gm.dialog.locator("section").last.locator(".danger")).to_have_text(
        [re.compile("Retirer de la table"), re.compile("supprimer")]
    )
    gm.assert_fits()


def open_dice(screen):
    screen.tap("Menu")
    screen.tap("Lancer des dés")
    return screen.dialog.get_by_label("Dés à lancer")


def test_free_dice_are_tapped_into_a_tray_and_rolled_again_in_one_tap(device, server, party, dice):
    table = party("scholar")
    ana = device("phone").sit(server, table.ana)
    notation = open_dice(ana)
    for name in ("d10$", "d100", "^\\+1", "d10$", "^\\+1", "^\\+1", "^−1"):
        ana.tap(re.compile(name), ana.dialog)
    expect(notation).to_have_value("2d10+1d100+2")
    ana.assert_fits()
    dice.load(3, 4, 50)
    ana.tap("Lancer", ana.dialog.locator("footer"))
    expect(ana.card).to_contain_text("Total : 59")

    open_dice(ana)
    ana.dialog.get_by_label("Le MJ et moi").check()
    ana.tap("Ajouter un d6", ana.dialog)
    ana.tap("Vider", ana.dialog)
    expect(notation).to_have_value("")
    dice.load(1, 1, 1)
    ana.tap("2d10+1d100+2", ana.dialog)
    expect(ana.card).to_contain_text("Total : 5")
    expect(ana.dialog).to_be_hidden()
    assert table.bob.text.count("Total") == 1


def test_free_dice_keep_the_secrecy_that_is_set_on_the_sheet(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana = device("phone").sit(server, table.ana)
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_role("radio", name="Le MJ et moi").check()
    open_dice(ana).fill("1d20")
    ana.tap("Lancer", ana.dialog.locator("footer"))
    expect(ana.card).to_contain_text("1d20")
    assert ("1d20" in table.gm.text, "1d20" in table.bob.text) == (True, False)


def test_a_message_sent_before_the_scripts_load_stays_in_its_box_and_out_of_the_address(device, server, party):
    table, ana = party("ttgc"), device("laptop")
    ana.page.route("**/*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    ana.visit(server, f"/gm/{table.ana.token}")
    address, box = ana.page.url, ana.page.get_by_placeholder("Un mot")
    box.fill("Le traître est Bob")
    box.press("Enter")
    ana.page.wait_for_load_state("networkidle")
    expect(box).to_have_value("Le traître est Bob")
    assert ana.page.url == address
