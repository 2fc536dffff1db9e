"""Heights and taps in Sixième Monde's demo, on a phone of 360 × 740 and on the conteur's laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.measures import in_view, room
from tests.browser.sixieme_gestures import cell, more, tap_cell, tick, unfold

THREE_QUARTERS = 555


@pytest.fixture
def table(demo):
    table = demo("sixieme")
    table.ana.act("claim", character="Capucine")
    table.bob.act("claim", character="Madame Zéphyr")
    return table


def test_the_sheet_opens_on_the_attack_and_every_competence_that_i_have(device, server, table):
    ana = device("phone").sit(server, table.ana)
    assert in_view(ana.sheet.locator("#attack"))
    ana.sheet.locator("[data-understood]").click()
    mine = ana.sheet.locator("#competences .cell").all()
    assert room(ana) >= THREE_QUARTERS
    assert [in_view(each) for each in mine] == [True] * 9
    assert in_view(ana.page.locator(".pinned").get_by_text("Pot"))
    expect(cell(ana, "Manipulation")).to_be_hidden()
    unfold(ana, "Autres compétences")
    expect(cell(ana, "Manipulation")).to_contain_text("Mentir")
    ana.assert_fits()


def test_an_asked_roll_fits_the_line_and_takes_one_tap(device, server, table, dice):
    bob = device("phone").sit(server, table.bob)
    assert room(bob) >= THREE_QUARTERS
    assert in_view(bob.sheet.locator("#attack"))
    dice.load(3)
    bob.answer("Manipulation 11")
    expect(bob.asks).to_contain_text("2 à la jauge")
    assert bob.taps == 1


def test_what_an_asked_roll_does_not_allow_is_a_free_roll_that_keeps_its_secrecy(device, server, table, dice):
    bob = device("phone").sit(server, table.bob)
    unfold(bob, "Options du jet")
    bob.sheet.locator("[name=secrecy][value=secret]").check()
    dice.load(1, 1)
    tap_cell(bob, "Intuition")
    bob.answer("Terminer")
    expect(bob.asks).not_to_contain_text("Terminer")
    tap_cell(bob, "Manipulation")
    expect(bob.asks).to_contain_text("2 à la jauge")
    assert re.findall(r"Zéphyr tests (\w+)", table.ana.text) == ["Manipulation"]


def test_a_test_takes_one_tap_an_attack_two_and_the_same_again_one(device, server, table, dice):
    table.gm.act("edit", document="Le Contrôleur", values={"hidden": False})
    ana = device("phone").sit(server, table.ana)
    target = ana.sheet.get_by_role("radio", name="Le Contrôleur")
    assert in_view(target)
    # 6 − 1 is one réussite, and a critique with a 3 is four.
    dice.load(1, 6, 3, 1)
    target.check()
    ana.taps = 1
    ana.tap("Attaquer : Performance", ana.sheet)
    expect(ana.card).to_contain_text("Le Contrôleur subit 1 dommage")
    assert ana.taps == 2
    ana.tap("Attaquer : Performance", ana.sheet)
    expect(ana.card).to_contain_text("Le Contrôleur subit 4 dommages")
    assert (ana.taps, table.gm["Le Contrôleur"]["life"]) == (3, 5)
    tap_cell(ana, "Perception")
    expect(ana.asks).to_contain_text("1 réussite à dépenser")
    assert (ana.taps, table.gm["Le Contrôleur"]["life"]) == (4, 5)


def test_the_next_foe_is_aimed_at_once_one_falls(device, server, table, dice):
    ana = device("phone").sit(server, table.ana)
    for name in ("Bagagiste 1", "Bagagiste 2"):
        expect(ana.sheet.get_by_role("radio", name=name)).to_be_checked()
        dice.load(1)
        ana.tap("Attaquer : Performance", ana.sheet)
        expect(ana.card).to_contain_text(re.compile(f"{name}.*hors de combat"))
    expect(ana.sheet.locator("#attack")).to_have_count(0)


def test_a_failure_says_what_each_choice_costs_and_then_who_decides(device, server, table, dice):
    ana = device("phone").sit(server, table.ana)
    dice.load(19, 1, 1)
    tap_cell(ana, "Perception")
    advice = ana.page.locator("#advice")
    expect(advice).to_contain_text(re.compile("vous choisissez ce qu’ils coûtent.*le conteur choisit le prix", re.S))
    expect(advice).to_be_visible()
    assert in_view(advice)
    ana.answer("Refuser")
    expect(ana.page.locator("#moment")).to_contain_text("le conteur choisit un désagrément")
    expect(ana.page.locator("#turn")).to_contain_text("Le conteur décide")


def test_the_conteur_sees_everyone_asks_in_one_tap_and_attacks_from_a_foe_s_row(device, server, table):
    table.gm.act("edit", document="Le Contrôleur", values={"hidden": False})
    gm, ana = device("laptop", fresh=True).sit(server, table.gm), device("phone").sit(server, table.ana)
    assert [in_view(row) for row in gm.scene.locator("#party li, #pnjs li").all()] == [True] * 6
    expect(gm.scene.get_by_role("button", name=re.compile("Mode de jeu|Nouvelle partie"))).to_have_count(0)
    gm.tap("Un jet pour tous, seuil 2")
    expect(ana.asks).to_contain_text("seuil 2")
    assert gm.taps == 1

    gm.tap("Le Contrôleur attaque", gm.scene)
    expect(gm.dialog.get_by_role("spinbutton", name="Seuil")).to_have_value("3")
    tick(gm.dialog, "Capucine")
    gm.tap("Attaquer", gm.dialog)
    expect(ana.asks).to_contain_text(re.compile(r"Attaque\s: Le Contrôleur.*Défenses & Protections · seuil 3", re.S))

    # A seuil that was raised is the conteur's secret.
    table.gm.act("edit", document="Le Contrôleur", values={"threshold": 5})
    gm.tap("Le Contrôleur attaque", gm.scene)
    expect(gm.dialog.get_by_label("Seuil secret")).to_be_checked()


def test_the_library_s_trucs_and_pnjs_are_edited_in_their_own_forms(device, server, table):
    table.gm.act("item", name="Lanterne", value=2, permanent=True)
    table.gm.act("foe", name="Chef de gare", in_library=True)
    gm = device("laptop").sit(server, table.gm)

    def edit(name):
        gm.tap(name, gm.page.locator("#library"))
        expect(gm.sheet).to_contain_text(name)
        gm.sheet.get_by_role("button", name="Modifier", exact=True).first.click()

    edit("Lanterne")
    gm.dialog.get_by_role("radio", name="Temporaire").check()
    more(gm, "Utilisations", 2, gm.dialog)
    gm.assert_fits()
    gm.tap("Enregistrer", gm.dialog)
    expect(gm.sheet.locator(".figure dd")).to_have_text(["+2", "5"])
    edit("Chef de gare")
    tick(gm.dialog, "Brutasse")
    gm.tap("Enregistrer", gm.dialog)
    expect(gm.sheet).to_contain_text("Brutasse")
