"""Échecs, debt, and what the conteur settles, on Sixième Monde's demo."""

import re

from playwright.sync_api import expect

from tests.browser.sixieme_gestures import (
    cell,
    demo,
    more,
    open_drawer,
    open_kit,
    seats,
    set_up,
    tap_cell,
    tick,
    unfold,
)

__all__ = ["demo", "seats"]


def lines(sheet, shelf):
    return {each["name"]: each["value"] for each in sheet[shelf]}


def test_failures_worsen_a_trouble_and_drain_a_gauge(demo, dice):
    gm, ana, conteur = demo
    conteur.act("write", character="Capucine", desagrement={"name": "Trac", "value": -4, "competence": "seduction"})
    dice.load(19)
    tap_cell(ana, "Séduction")
    ana.tap("Accepter", ana.asks)
    expect(ana.asks).to_contain_text("4 échecs à répartir")
    ana.tap("Répartir", ana.asks)
    more(ana, "Trac")
    expect(ana.sheet).to_contain_text("Reste 2 pour le récit")
    unfold(ana, "Vider une jauge")
    expect(ana.sheet.locator("#fold-drain").get_by_role("radio")).to_have_count(1)
    more(ana, "Points", 3)
    expect(ana.sheet).to_contain_text("Reste 0 pour le récit")
    ana.assert_fits()
    ana.tap("Valider", ana.sheet)
    expect(cell(ana, "Séduction")).to_contain_text("Trac −5")
    expect(gm.scene).to_contain_text("0 / 9")


def test_an_addon_is_created_a_use_counted_and_a_line_erased(demo, dice):
    _, ana, conteur = demo
    unfold(ana, "Options du jet")
    ana.sheet.get_by_label("Pour soigner").select_option(label="Créer un truc ou un addon")
    dice.load(1)
    tap_cell(ana, "Perception")
    ana.tap("Répartir", ana.asks)
    row = ana.sheet.locator("#new_addons-0")
    row.get_by_role("textbox").fill("Flair")
    row.get_by_label("Compétence").select_option(label="Intuition")
    more(ana, "Valeur", 2, row)
    expect(ana.sheet.locator("#till")).to_contain_text("Capucine note Flair 2")
    ana.assert_fits()
    ana.tap("Valider", ana.sheet)
    expect(cell(ana, "Intuition").locator(".value")).to_have_text("6")
    assert conteur["Capucine"]["pouvoir"] == 2

    open_kit(ana)
    for truc, left in (("Fumigène", 2), ("Projecteur", 4)):
        ana.tap(truc, ana.sheet)
        ana.tap("Compter une utilisation")
        expect(ana.page.locator("#cards")).to_contain_text(f"encore {left} utilisations")
    ana.tap("Flair", ana.sheet)
    ana.tap("Effacer", ana.dialog)
    ana.confirm()
    expect(ana.sheet).not_to_contain_text("Flair")
    assert "Flair" not in lines(conteur["Capucine"], "addons")


def test_the_conteur_allots_a_secret_gauge(demo, dice):
    gm, ana, conteur = demo
    conteur.act("gauge", name="Alarme", hidden=True)
    gm.tap("Demander un jet")
    gm.dialog.get_by_role("checkbox", name="Boulon").uncheck()
    gm.dialog.get_by_role("radio", name="Alarme").check()
    gm.tap("Demander", gm.dialog)
    expect(ana.sheet).to_contain_text("cerclées répondent à")
    dice.load(1)
    tap_cell(ana, "Perception")
    ana.answer("Remettre au conteur")
    gm.tap("Donner le résultat")
    expect(gm.asks).to_contain_text("2 à la jauge")
    expect(ana.page.locator("#turn")).to_contain_text("Le conteur décide")
    gm.tap("Répartir", gm.asks)
    expect(gm.sheet.locator("#till")).to_contain_text(re.compile(r"Alarme\s: 0 → 2"))
    gm.tap("Valider", gm.sheet)
    expect(ana.latest).to_contain_text("Capucine dépense ses réussites")
    assert conteur["Alarme"]["points"] == 2
    assert "Alarme" not in ana.page.content()


def test_the_conteur_settles_the_rolls_of_someone_who_left(demo, dice):
    gm, ana, conteur = demo
    dice.load(1)
    tap_cell(ana, "Perception")
    gm.tap("Garder 1 pouvoir", gm.scene.locator("#open-rolls"))
    expect(ana.sheet).to_contain_text("Pouvoir 3")

    dice.load(19)
    tap_cell(ana, "Perception")
    expect(gm.scene.locator("#open-rolls")).to_contain_text("Capucine teste Perception")
    gm.asks.get_by_text("Répondre pour").click()
    gm.tap("Accepter", gm.asks)
    gm.tap("Répartir", gm.scene.locator("#open-rolls"))
    unfold(gm, "Abîmer")
    more(gm, "Longue-vue")
    expect(gm.sheet).to_contain_text("Reste 0 pour le récit")
    gm.tap("Valider", gm.sheet)
    expect(gm.scene.locator("#open-rolls")).to_have_count(0)
    expect(ana.asks).to_be_empty()
    assert lines(conteur["Capucine"], "addons")["Longue-vue"] == 5


def test_ready_made_characters_at_a_polite_table(device, server, party):
    table = party("sixieme")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.tap("Proposer trois personnages")
    ana.tap("Jouer Boulon")
    expect(cell(ana, "Résistance").locator(".value")).to_have_text("12")
    set_up(gm, "Mode de jeu")
    tick(gm.dialog, "Parler poliment")
    gm.tap("Enregistrer")
    gm.tap("Attaquer")
    gm.dialog.get_by_role("checkbox", name="Boulon").check()
    open_drawer(gm, "Effet")
    gm.dialog.get_by_label("Gros pépin à infliger").fill("Panne")
    gm.tap("Attaquer", gm.dialog)
    ana.answer("Payer sans lancer")
    ana.tap("Plutôt échouer")
    expect(ana.sheet.locator("#till")).to_contain_text("Boulon note Panne 2")
    ana.tap("Payer 1", ana.sheet)
    for screen in (gm, ana):
        expect(screen.page.locator("#strip")).to_contain_text("Gros pépin · Boulon · Panne 2")
        assert "merde" not in screen.page.locator("body").text_content().lower()


def test_each_payment_says_when_it_goes_into_debt(demo, dice):
    _, ana, conteur = demo
    conteur.act("edit", document="settings", values={"debt": 1})

    def passes_two_pouvoir(place, label, steps):
        more(ana, label, steps, place)
        expect(place.get_by_role("spinbutton", name=label)).to_have_value("2")
        expect(place.locator(".warning")).to_have_count(0)
        more(ana, label, within=place)
        expect(place.locator(".warning")).to_contain_text("Dette de 1")
        ana.assert_fits()
        more(ana, label, within=place)
        expect(place.locator(".warning")).to_contain_text("tomberait à −2")

    ana.tap("Offrir du pouvoir")
    more(ana, "Pouvoir", 2)
    expect(ana.sheet.locator(".warning")).to_contain_text("Capucine peut donner 2 pouvoir")
    ana.tap("Retour à la fiche")

    open_kit(ana)
    for addon, warnings in (("Sourire", []), ("Patience", ["Dette de 1"])):
        ana.tap(addon, ana.sheet)
        expect(ana.dialog).to_contain_text("Déplacer")
        expect(ana.dialog.locator(".warning")).to_have_text([re.compile(each) for each in warnings])
        ana.tap("Fermer", ana.dialog)

    conteur.act("ask", characters=["Capucine"], threshold=4, secret_threshold=True)
    ana.answer("Payer sans lancer")
    passes_two_pouvoir(ana.sheet, "Réussites", 1)
    ana.tap("Retour à la fiche")
    expect(ana.sheet).to_contain_text("cerclées répondent à")
    dice.load(1)
    tap_cell(ana, "Perception")
    passes_two_pouvoir(ana.asks, "Pouvoir à ajouter", 2)
    assert conteur["Capucine"]["pouvoir"] == 2


def test_a_double_tap_acts_once_however_fast_the_table_answers(demo, dice):
    _, ana, conteur = demo
    dice.load(1, 1)
    cell(ana, "Perception").hover()
    for count in (1, 2):
        ana.page.mouse.down(click_count=count)
        ana.page.mouse.up(click_count=count)
        expect(ana.asks).to_contain_text("1 réussite à dépenser")
        expect(ana.sheet.locator("[aria-busy]")).to_have_count(0)
    assert [each["kind"] for each in conteur.view["documents"]].count("result") == 1
