"""The GM tidies the library with a mouse, a finger and a keyboard, and lays their screen out."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.features.library.shelves import add_npc, write


def names(gm):
    return gm.page.locator("#library .filed .called > span")


def row(gm, name):
    return gm.page.locator("#library .filed").filter(has=gm.page.get_by_text(name, exact=True))


def entry(gm, name):
    return row(gm, name).locator(".entry")


def through_its_menu(gm, name, choice):
    row(gm, name).hover()
    gm.tap("Organiser", row(gm, name))
    gm.tap(choice, gm.dialog)


def test_a_mouse_drags_selects_bins_and_takes_it_back(server, party, device):
    table = party("scholar")
    write(table.gm, "Halle", "Phare", "Quai")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    gm.tap("Nouveau…")
    gm.tap("Dossier", gm.dialog)
    gm.dialog.get_by_label("Nom").fill("Port")
    gm.tap("Créer", gm.dialog)
    expect(names(gm)).to_have_text(["Port", "Halle", "Phare", "Quai"])

    entry(gm, "Phare").click(modifiers=["Control"])
    entry(gm, "Quai").click(modifiers=["Shift"])
    expect(gm.page.locator("#selected")).to_have_text("2")
    entry(gm, "Quai").drag_to(entry(gm, "Port"))
    expect(gm.page.locator("#tidied")).to_have_text(re.compile(r"Rangé dans Port\s: Phare, Quai"))
    expect(names(gm)).to_have_text(["Port", "Halle"])
    entry(gm, "Port").click()
    expect(names(gm)).to_have_text(["Port", "Phare", "Quai", "Halle"])
    entry(gm, "Quai").drag_to(entry(gm, "Phare"), target_position={"x": 60, "y": 4})
    expect(names(gm)).to_have_text(["Port", "Quai", "Phare", "Halle"])
    gm.assert_fits()

    entry(gm, "Port").drag_to(gm.page.get_by_role("button", name="Corbeille", exact=True))
    expect(names(gm)).to_have_text(["Halle"])
    gm.tap("Défaire")
    expect(names(gm)).to_have_text(["Port", "Quai", "Phare", "Halle"])
    gm.tap("Refaire")
    expect(names(gm)).to_have_text(["Halle"])
    gm.tap("Corbeille")
    expect(gm.dialog).to_contain_text("2 éléments")
    gm.assert_fits()
    gm.tap("Restaurer", gm.dialog)
    expect(gm.dialog).to_contain_text("La corbeille est vide.")
    expect(names(gm)).to_have_text(["Port", "Quai", "Phare", "Halle"])


def test_a_finger_does_as_much_on_a_phone(server, party, device):
    table = party("sixieme")
    write(table.gm, "Phare", "Quai")
    gm = device("phone").sit(server, table.gm)
    gm.tap("Bibliothèque", gm.page.locator(".tabs"))
    gm.tap("Sélectionner")
    entry(gm, "Phare").click()
    entry(gm, "Quai").click()
    gm.assert_fits()
    gm.tap("Déplacer vers…")
    gm.dialog.get_by_label("nouveau dossier").fill("Port")
    gm.assert_fits()
    gm.tap("Déplacer", gm.dialog)
    entry(gm, "Port").click()
    through_its_menu(gm, "Quai", "Monter")
    expect(names(gm)).to_have_text(["Port", "Quai", "Phare"])
    through_its_menu(gm, "Quai", "Dupliquer")
    through_its_menu(gm, "Quai 2", "Déplacer vers…")
    gm.tap("Hors de tout dossier", gm.dialog)
    expect(names(gm)).to_have_text(["Port", "Quai", "Phare", "Quai 2"])
    entry(gm, "Quai 2").click()
    gm.tap("Organiser", gm.sheet)
    gm.dialog.get_by_label("Nom").fill("Jetée")
    gm.tap("Renommer", gm.dialog)
    expect(gm.sheet.locator("h2")).to_have_text("Jetée")
    gm.assert_fits()


@pytest.mark.parametrize("game", GAMES)
def test_three_letters_and_enter_open_an_npc_beside_the_stage(server, party, device, game):
    table = party(game)
    for name in ("Aubergiste", "Éléonore", "Zacharie"):
        add_npc(table.gm, name, in_library=True, folder="Acte 1/Le port")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    gm.page.get_by_label("Trouver dans la bibliothèque").fill("ele")
    gm.page.keyboard.press("Enter")
    expect(gm.sheet.locator("h2").first).to_have_text("Éléonore")
    expect(row(gm, "Éléonore")).to_contain_text("Acte 1/Le port")
    for pane in (gm.sheet, gm.scene, gm.page.locator("#cards")):
        expect(pane).to_be_in_viewport()
    gm.assert_fits()
    entry(gm, "Éléonore").press("Delete")
    expect(gm.page.locator("#library")).to_contain_text("Rien ne s’appelle ainsi.")


def test_a_new_thing_lands_in_its_folder_and_opens(server, party, device):
    table = party("sixieme")
    table.gm.act("new_folder", name="Trésor")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    through_its_menu(gm, "Trésor", "Nouveau dans ce dossier")
    gm.tap("Truc ou artefact", gm.dialog)
    gm.dialog.locator("[name=name]").fill("Clé rouillée")
    gm.page.keyboard.press("Enter")
    expect(gm.sheet.locator("h2").first).to_have_text("Clé rouillée")
    expect(row(gm, "Clé rouillée")).to_have_attribute("data-path", "Trésor")


@pytest.mark.parametrize("size", ["laptop", "tablet", "upright"])
def test_the_stage_holds_a_page_or_the_map_with_a_sheet_beside_it(server, party, device, size):
    table = party("scholar")
    table.ana.act("scholar.character", name="Nour")
    write(table.gm, "Quai")
    table.gm.act("blank_map", name="Cave", columns=8, rows=6)
    gm = device(size, fresh=True).sit(server, table.gm)
    staged, views = gm.page.locator("#staged"), gm.page.locator("#views")
    expect(gm.sheet).to_be_hidden()
    if size != "laptop":
        gm.tap("Bibliothèque")
    entry(gm, "Quai").click()
    gm.tap("Mettre au centre", gm.sheet)
    expect(staged.locator("h2")).to_have_text("Quai")
    expect(gm.scene).to_be_hidden()
    gm.tap("Fiche", views)
    expect(gm.sheet.locator("h2")).to_have_text("Nour")
    expect(staged).to_be_in_viewport()
    gm.assert_fits()

    table.gm.act("show_map", map="Cave")
    gm.tap("Carte", views)
    expect(staged).to_be_hidden()
    box = gm.page.locator("#map").bounding_box()
    assert box["width"] >= 600
    assert box["height"] >= 400
    expect(gm.sheet).to_be_in_viewport()
    expect(gm.page.locator(".composer")).to_be_in_viewport()


def test_a_phone_has_a_map_tab_while_a_map_is_shown(server, party, device):
    table = party("scholar")
    table.gm.act("blank_map", name="Cave", columns=8, rows=6)
    ana, gm = (device("phone").sit(server, seat) for seat in (table.ana, table.gm))
    tab = ana.page.locator(".tabs [data-show=map]")
    expect(tab).to_be_hidden()
    table.gm.act("show_map", map="Cave")
    tab.click()
    expect(ana.page.locator("#map")).to_be_in_viewport()
    expect(gm.page.locator(".tabs button:visible")).to_have_count(6)
    gm.assert_fits()
    table.gm.act("hide_map", map="Cave")
    expect(tab).to_be_hidden()
    expect(ana.scene).to_be_visible()
