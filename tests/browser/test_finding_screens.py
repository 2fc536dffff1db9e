"""The search box, Why and favourites, by finger and by key."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES


def look_for(screen, typed):
    screen.tap("Chercher")
    screen.dialog.get_by_role("searchbox").fill(typed)


@pytest.mark.parametrize(
    ("game", "stat", "faces", "rule"),
    [
        ("ttgc", "Force", [42], "42 et 66, les super-critiques"),
        ("scholar", "Vigilance", [6, 6, 1], "Double 1 et double 6"),
        ("sixieme", "Perception", [20], "Le fumble"),
    ],
)
def test_a_phone_rolls_from_the_box_and_asks_why_in_two_taps(device, server, party, dice, game, stat, faces, rule):
    table = party(game)
    table.ana.act("character", name="Léa")
    ana = device("phone").sit(server, table.ana)
    look_for(ana, stat[:5].upper())
    expect(ana.dialog.locator(".hit").first).to_contain_text(re.compile(f"{stat}.*Lancer · Léa.*%", re.DOTALL))
    ana.assert_fits()
    dice.load(*faces)
    ana.tap(stat, ana.dialog)
    expect(ana.latest).to_contain_text(stat)
    ana.taps = 0
    ana.tap("Journal", ana.page.locator(".tabs"))
    ana.tap("Pourquoi", ana.card)
    opened = ana.dialog.locator(".rule[open]").first
    for words in (rule, "Chapitre", "Règle du livre", "Arbitrage de Tablée"):
        expect(opened).to_contain_text(words)
    assert ana.taps == 2
    ana.assert_fits()
    ana.tap("Toutes les règles")
    expect(ana.dialog).to_contain_text("Le jeu appartient à ses auteurs")
    ana.assert_fits()


def test_hits_lead_to_an_entry_a_rule_a_page_and_back(device, server, host):
    gm = device("phone").visit(server, host.demo(GAMES["scholar"], "fr").gm_path).live()
    look_for(gm, "epee")
    gm.tap("Épée courte", gm.dialog)
    expect(gm.dialog.locator(".figures-of")).to_contain_text("PE")
    gm.assert_fits()
    gm.tap("Retour", gm.dialog)
    expect(gm.dialog.get_by_role("searchbox")).to_have_value("epee")
    gm.dialog.get_by_role("searchbox").fill("balle perdue")
    gm.tap("Enrayement", gm.dialog)
    expect(gm.dialog).to_contain_text("Seules les armes à feu")
    gm.assert_fits()
    gm.tap("Fermer", gm.dialog)
    look_for(gm, "horreur")
    gm.dialog.locator(".hit", has_text="Action").first.click()
    expect(gm.sheet.locator("#page-horror")).to_be_visible()
    look_for(gm, "recap")
    gm.dialog.locator(".hit", has_text="Action").first.click()
    expect(gm.page).to_have_url(re.compile("/recap$"))


def test_a_favourite_is_one_tap_or_one_key_and_stays_secret(device, server, party, dice):
    table = party("ttgc")
    table.gm.act("character", name="Ogre", npc=True, stats={"force": 60})
    gm = device("laptop").sit(server, table.gm)
    gm.sheet.get_by_text("Options du jet").first.click()
    gm.sheet.locator("[name=secrecy][value=secret]").first.check()
    look_for(gm, "ogre force")
    gm.tap("Épingler", gm.dialog)
    gm.dialog.get_by_label("Nom").fill("Rencontre")
    gm.dialog.get_by_label("Dés à lancer").fill("2d6")
    gm.tap(re.compile("^Épingler$"), gm.dialog)
    expect(gm.dialog.locator("[data-favourite]")).to_have_count(2)
    gm.assert_fits()
    gm.page.reload()
    strip = gm.live().page.locator("#favourites")
    expect(strip.locator("[data-favourite]")).to_have_text(
        [re.compile(r"Ogre · Force.*60.%", re.S), re.compile("Renc")]
    )
    gm.assert_fits()

    dice.load(30, 3, 4)
    gm.tap("Ogre", strip)
    expect(gm.card).to_contain_text("Ogre teste Force")
    # An AZERTY keyboard's 2, without Shift.
    gm.page.locator("body").dispatch_event("keydown", {"key": "é", "code": "Digit2"})
    expect(gm.card).to_contain_text("Total : 7")
    assert ("Total: 7" in table.ana.text, "Ogre tests" in table.ana.text) == (False, False)
    table.gm.act("edit", document="Ogre", values={"stats.force": 50})
    expect(strip).to_contain_text("50 %")

    phone = device("phone").sit(server, table.gm)
    dice.load(6, 6)
    phone.tap("Chercher")
    expect(phone.dialog).to_contain_text("Rencontre")
    phone.assert_fits()
    phone.tap("Rencontre", phone.dialog)
    expect(phone.latest).to_contain_text("Total : 12")


def test_shortcuts_spare_what_is_typed_and_can_be_turned_off(device, server, party):
    table = party("ttgc")
    table.gm.act("pin", roll={"action": "roll", "expression": "d20"})
    gm = device("laptop").sit(server, table.gm)
    expect(gm.page.locator("#favourites")).to_contain_text("1d20")
    keys = gm.page.keyboard
    keys.type("c1 pomme / ?")
    expect(gm.page.locator(".composer [name=text]")).to_have_value("1 pomme / ?")
    keys.press("Escape")
    keys.press("?")
    gm.dialog.get_by_label("Raccourcis à une touche").uncheck()
    gm.assert_fits()
    keys.press("Escape")
    keys.type("1p")
    keys.press("Control+k")
    keys.type("d4")
    keys.press("Enter")
    expect(gm.card).to_contain_text("1d4")
    assert "1d20" not in table.gm.text
