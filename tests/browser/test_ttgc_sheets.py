"""Bags, nights, conversion and the table's own content, through the screens."""

import re

from playwright.sync_api import expect

from tests.browser.ttgc_gestures import expect_moves, open_page, use_tool


def seated(device, server, table):
    return device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)


def test_potions_are_told_apart_and_dropped_only_on_second_thought(device, server, party):
    table = party("ttgc", options=["endurance"])
    table.ana.act("character", name="Léa")
    table.gm.act("edit", document="Léa", values={"pv": 100})
    table.ana.act("item", character="Léa", name="Fiole", restores_pv=10)
    gm, ana = seated(device, server, table)
    ana.assert_fits()
    open_page(ana, "Sac")
    ana.tap("Ajouter une potion")
    ana.dialog.get_by_label("Nom", exact=True).fill("Fiole")
    ana.dialog.locator("[name=restores_pv]").fill("100")
    ana.assert_fits()
    ana.tap("Ajouter", ana.dialog)
    expect(ana.sheet.locator(".item")).to_have_count(2)
    ana.assert_fits()
    ana.tap("Boire", ana.sheet.locator(".item").last)
    expect(gm.card).to_contain_text("PV : 100 → 200")
    ana.sheet.locator(".item summary").click()
    ana.tap("Jeter")
    ana.page.keyboard.press("Escape")
    expect(ana.sheet.locator(".item")).to_contain_text("+10 PV")
    ana.tap("Jeter")
    ana.confirm()
    expect(ana.sheet.locator(".item")).to_have_count(0)

    use_tool(gm, "Partager un butin")
    gm.dialog.get_by_label("Somme (PO)").fill("30")
    gm.dialog.get_by_role("checkbox", name="Léa").uncheck()
    gm.tap("Répartir", gm.dialog)
    expect(gm.page.get_by_text("Choisissez au moins un personnage.")).to_be_visible()
    assert table.gm["Léa"]["money"] == 0


def test_the_night_s_forecast_knows_who_slept_and_who_drank(device, server, party):
    table = party("ttgc", options=["endurance"])
    for seat, name in ((table.ana, "Léa"), (table.bob, "Tom")):
        seat.act("character", name=name)
        table.gm.act("edit", document=name, values={"fp": 9, "fm": 5})
    table.bob.act("item", character="Tom", name="Vin", potion="alcohol")
    table.bob.act("drink", character="Tom", item="Vin")
    gm, ana = seated(device, server, table)
    use_tool(gm, "Temps et repos")
    lea, tom = (gm.sheet.get_by_role("group", name=name) for name in ("Léa", "Tom"))
    expect(lea).to_contain_text("FP 9 → 3")
    open_page(ana, "Repos")
    ana.tap("Se reposer")
    expect(lea.get_by_label("Sommeil")).to_have_value("0")
    expect(lea).to_contain_text("FP 2 → 3")
    expect(tom).to_contain_text("FM 5 → 2")
    tom.get_by_label("FM après l’alcool").select_option("8")
    expect(tom).to_contain_text("FM 5 → 7")
    gm.assert_fits()
    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.assert_fits()
    gm.sheet.locator("#next-day").click()
    expect(ana.sheet).to_contain_text(re.compile(r"FP\s*3"))
    for count in (1, 2, 3):
        ana.tap(re.compile("^Repas"), ana.sheet)
        expect(ana.sheet).to_contain_text(f"{count} / 3")
    expect(ana.sheet).to_contain_text("trois par jour au plus")
    assert table.gm["Tom"]["fm"] == 7


def test_a_conversion_and_a_level_show_what_follows_from_them(device, server, party, dice):
    table = party("ttgc", options=["endurance", "grid", "inventory"])
    table.ana.act("character", name="Cléo", edition_3=True, money=5001, stats={"force": 20, "agilite": 61})
    table.ana.act("item", character="Cléo", name="Lingot", count=4, slots=2)
    table.gm.act("level", character="Cléo", level=2)
    gm, ana = seated(device, server, table)
    for shown in ("10 / 8 slots", "Agilité −10"):
        expect(ana.sheet).to_contain_text(shown)
    expect_moves(ana, 1)
    ana.tap("Passer au niveau 2")
    expect(ana.sheet).to_contain_text("convertissez d’abord")
    ana.tap("Retour")
    ana.tap("Convertir")
    dice.load(40, 60)
    ana.tap("Lancer 2d100")
    ana.sheet.get_by_role("spinbutton", name="Charisme").fill("-10")
    ana.sheet.get_by_role("spinbutton", name="Force").fill("10")
    ana.tap("Continuer")
    expect(ana.sheet).to_contain_text("La fiche garde tout")
    ana.assert_fits()
    ana.tap("Soumettre au MJ")
    table.gm.act("adjust", character="Cléo", gauge="money", shift=500)
    gm.tap("Examiner Cléo")
    expect(gm.sheet).to_contain_text("5501 pièces d’or")
    gm.assert_fits()
    gm.tap("Approuver le personnage")
    expect(ana.sheet).to_contain_text("10 / 12 slots")
    expect_moves(ana, 4)
    ana.tap("Passer au niveau 2")
    ana.sheet.get_by_role("checkbox", name="Esprit").check()
    dice.load(10, 80)
    ana.tap("Prendre le niveau")
    open_page(ana, "Repos")
    table.gm.act("edit", document="Cléo", values={"fp": 8, "fm": 8})
    ana.tap("Se reposer")
    # Esprit 60 takes one more FM at each full rest.
    expect(ana.sheet.locator(".meters")).to_contain_text(re.compile(r"FP\s*1.*FM\s*0", re.DOTALL))


def test_a_race_is_renamed_then_deleted(device, server, party):
    table = party("ttgc")
    table.gm.act("define", race={"name": "Golem", "perks": [{"stat": "force", "value": 20}]})
    table.ana.act("character", name="Bloc", race="golem")
    gm, ana = seated(device, server, table)
    force = ana.sheet.get_by_role("button", name="Force")
    gm.tap("Menu")
    gm.tap("Univers de la table")
    gm.tap("Modifier Golem")
    gm.dialog.get_by_label("Nom", exact=True).fill("Colosse")
    gm.tap("Enregistrer", gm.dialog)
    expect(ana.sheet).to_contain_text("Colosse")
    expect(force).to_contain_text("70")
    gm.tap("Modifier Colosse")
    gm.dialog.locator("footer .danger").click()
    expect(gm.card).to_contain_text("Bloc perd les effets de Colosse")
    expect(force).to_contain_text("50")
    gm.assert_fits()
