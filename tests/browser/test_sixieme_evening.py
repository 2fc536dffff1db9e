"""An evening of Sixième Monde, played through its own screens."""

import re

from playwright.sync_api import expect

from tests.browser.screens import SITE
from tests.browser.sixieme_gestures import cell, more, open_drawer, tap_cell, unfold
from tests.browser.test_first_evening import free_port
from tests.support import ServerProcess

SPARE_CELLS = ("Sauvagerie", "Naturel", "Primitif", "Séduction")


def create(screen, name, *placed):
    """Real dice give the values wanted, then ones; each is named and placed with one tap."""
    spares = [(f"Babiole {n}", 1, SPARE_CELLS[n // 3]) for n in range(10 - len(placed))]
    screen.taps = 0
    screen.tap("Créer un personnage")
    screen.dialog.get_by_label("Nom").fill(name)
    screen.dialog.get_by_label("Je lance de vrais dés").check()
    screen.tap("Lancer les dix dés")
    screen.enter_dice(*(value for _, value, _ in (*placed, *spares)))
    for done, (addon, _, competence) in enumerate((*placed, *spares)):
        expect(screen.sheet).to_contain_text(re.compile(f"{10 - done} dés? à placer"))
        screen.sheet.get_by_label("Nommez").fill(addon)
        tap_cell(screen, competence)
    assert screen.taps == 13
    unfold(screen, "Options du jet")
    screen.sheet.get_by_label("Je lance de vrais dés").check()
    unfold(screen, "Options du jet")
    screen.assert_fits()
    screen.taps = 0


def test_the_closing_scene(device, tmp_path):
    port = free_port()
    with ServerProcess(tmp_path, "--public-url", f"http://{SITE}:{port}", port=port) as server:
        gm = device("laptop")
        gm.page.goto(server.host_link)
        gm.page.get_by_label("Nom de la table").fill("Vendredi")
        gm.page.get_by_role("radio", name="Sixième Monde").check()
        gm.tap("Créer la table")
        gm.live().tap("Inviter")
        link = gm.dialog.get_by_label("Ou envoyez ce lien").input_value()
        gm.tap("Fermer", gm.dialog)
        lea, tom, zoe = (device("phone").join(link, name) for name in ("Ana", "Bob", "Cléo"))
        expect(gm.scene).to_contain_text("Pot commun · 9 dés")
        create(lea, "Léa", ("Elfe", 6, "Perception"), ("Curieuse", 1, "Perception"))
        create(tom, "Tom", ("Nain", 6, "Résistance"), ("Armure", 6, "Résistance"))
        create(zoe, "Zoé", ("Fée", 5, "Manipulation"), ("Bagout", 5, "Manipulation"), ("Aplomb", 5, "Manipulation"))

        tap_cell(lea, "Perception")
        lea.enter_dice(18)
        expect(lea.asks).to_contain_text("3 échecs (écart −11)")
        lea.tap("Accepter", lea.asks)
        expect(gm.scene).to_contain_text("Pot commun · 12 dés")
        lea.tap("Répartir", lea.asks)
        lea.sheet.get_by_role("textbox", name="Désagrément").fill("Entorse")
        more(lea, "Valeur", within=lea.sheet.locator("#fold-trouble"))
        expect(lea.sheet).to_contain_text("Reste 0 pour le récit")
        lea.assert_fits()
        lea.tap("Valider", lea.sheet)
        expect(cell(lea, "Perception").locator(".value")).to_have_text("6")

        gm.tap("Ouvrir une jauge")
        gm.dialog.get_by_label("Nom").fill("Zzzabur")
        gm.tap("Valider", gm.dialog)
        expect(gm.scene).to_contain_text("0 / 6")
        gm.tap("Demander un jet")
        gm.dialog.get_by_role("checkbox", name="Léa").uncheck()
        gm.dialog.get_by_role("radio", name="Zzzabur").check()
        gm.tap("Demander", gm.dialog)

        expect(tom.sheet).to_contain_text("cerclées répondent à")
        tap_cell(tom, "Résistance")
        tom.enter_dice(19)
        expect(tom.asks).to_contain_text("2 échecs (écart −7)")
        tom.tap("2d6 + 2 du pot", tom.asks)
        tom.enter_dice(3, 4, 2, 5)
        expect(tom.latest).to_contain_text("2 réussites")
        expect(gm.card).to_contain_text("−7 + 14 sur 4d6 = 7")
        tom.tap("2 à la jauge", tom.asks)
        expect(gm.scene).to_contain_text("2 / 6")
        expect(gm.scene).to_contain_text("Pot commun · 10 dés")

        expect(zoe.sheet).to_contain_text("cerclées répondent à")
        tap_cell(zoe, "Manipulation")
        zoe.enter_dice(15)
        expect(zoe.asks).to_contain_text("Dé de critique")
        zoe.enter_dice(4)
        expect(zoe.asks).to_contain_text("5 réussites à dépenser")
        zoe.tap("Répartir", zoe.asks)
        expect(zoe.sheet.get_by_role("spinbutton", name="Remplir")).to_have_value("4")
        zoe.assert_fits()
        zoe.tap("Valider (+1 pouvoir)", zoe.sheet)
        expect(gm.card).to_contain_text("Objectif atteint")

        gm.tap("Attaquer")
        gm.dialog.get_by_role("checkbox", name="Tom").check()
        gm.dialog.get_by_label("Pour quoi").fill("Rayon paralysant")
        more(gm, "Seuil", 2, gm.dialog)
        open_drawer(gm, "Effet")
        gm.dialog.get_by_label("à infliger").fill("Paralysie")
        gm.tap("Attaquer", gm.dialog)
        expect(tom.asks.locator("button[form]").first).to_be_visible()
        tom.tap("Résistance 12", tom.asks)
        tom.enter_dice(9)
        expect(tom.asks).to_contain_text("1 réussite, pour un seuil de 3")
        tom.tap("En rester là", tom.asks)
        expect(lea.page.locator("#strip")).to_contain_text("Grosse merde · Tom · Paralysie 2")
        assert (lea.taps, tom.taps, zoe.taps) == (6, 8, 5)

        server.restart()
        for screen in (gm, lea, tom, zoe):
            screen.page.reload()
            expect(screen.live().page.locator("#strip")).to_contain_text("Tom · Paralysie 2")
            expect(screen.scene).to_contain_text("Pot commun · 10 dés")
            expect(screen.scene).to_contain_text("6 / 6")
            expect(screen.scene.locator(".jauge .badge")).to_have_text(["Tom +2", "Zoé +4"])
            expect(screen.asks).to_be_empty()
        expect(cell(lea, "Perception")).to_contain_text("Entorse −1")
        expect(zoe.sheet).to_contain_text("Pouvoir 1")


def test_the_pot_fills_once_a_player_and_an_open_roll_explains_itself_until_it_is_undone(device, server, party, dice):
    table = party("sixieme")
    gm = device("laptop").sit(server, table.gm)
    addons, trucs = [{"name": "Vigie", "value": 7, "competence": "perception"}], [{"name": "Jumelles", "value": 2}]
    table.ana.act("character", name="Léa", addons=addons, trucs=trucs, pouvoir=5)
    for name, pot in (("Cléo", 9), ("Dan", 10), ("Eve", 11)):
        table.join(name)
        expect(gm.scene).to_contain_text(f"Pot commun · {pot} dés")
    lea = device("phone").sit(server, table.ana)
    explained = r"Vigie 7 = 7.*7 moins un d20.*7 faces sur 20.*2d6 du pot.*2 powas"
    expect(cell(lea, "Perception")).to_have_attribute("data-hint", re.compile(explained, re.S))

    lea.sheet.get_by_role("checkbox", name="Jumelles").check()
    expect(cell(lea, "Perception")).to_contain_text(re.compile(r"9\s*45"))
    dice.load(18)
    tap_cell(lea, "Perception")
    expect(gm.card).to_contain_text(re.compile(r"Perception\s*7\s*Jumelles\s*\+2"))
    expect(gm.card).to_contain_text("Score 9 − d20 18 = −9, soit 2 échecs")
    lea.page.reload()
    # To pass −9, 2d6 need 10 (6 ways in 36), 3d6 have 135 ways in 216, and 4d6 have 1,170 in 1,296.
    offers = [
        "Accepter et choisir le prix : 2d6 au pot",
        "récit seulement",
        r"2d6\s*17",
        r"2d6 \+ 1 du pot\s*6[23]",
        r"2d6 \+ 2 du pot\s*90",
    ]
    lea.live().unfold()
    expect(lea.asks.get_by_role("button")).to_have_text([re.compile(each.replace(" :", r"\s:")) for each in offers])
    lea.tap("Accepter", lea.asks)
    expect(gm.scene).to_contain_text("Pot commun · 13 dés")
    expect(lea.sheet.locator("#boosts")).to_contain_text("2 utilisations")

    gm.tap("Annuler", gm.card)
    expect(gm.scene).to_contain_text("Pot commun · 11 dés")
    expect(lea.sheet.locator("#boosts")).to_contain_text("3 utilisations")
    gm.tap("Modifier le pot")
    gm.dialog.get_by_role("spinbutton", name="Dés").fill("3")
    gm.tap("Enregistrer", gm.dialog)
    expect(lea.page.locator("#cards")).to_contain_text("11 → 3")


def test_a_plain_roll_takes_two_taps_either_way(device, server, party, dice):
    ana = device("phone").sit(server, party("sixieme").ana)
    create(ana, "Léa", ("Elfe", 6, "Évitement"), ("Souple", 6, "Évitement"))
    unfold(ana, "Options du jet")
    ana.sheet.get_by_label("Je lance de vrais dés").uncheck()
    unfold(ana, "Autres compétences")
    for typed in ("evitement", "SOUPLE", "esquiver"):
        ana.sheet.get_by_role("searchbox").fill("")
        expect(ana.sheet.locator(".cell")).to_have_count(24)
        ana.sheet.get_by_role("searchbox").fill(typed)
        expect(ana.sheet.locator("#others .cell .name")).to_have_text(["Évitement"])
    ana.sheet.get_by_role("searchbox").fill("")
    expect(ana.sheet.locator(".cell")).to_have_count(24)
    for face, choice, shown in ((1, "Garder 2 pouvoir", "Pouvoir 2"), (18, "Récit seulement", "Pot commun · 9 dés")):
        dice.load(face)
        ana.taps = 0
        tap_cell(ana, "Évitement")
        ana.tap(choice, ana.asks)
        expect(ana.page.locator("body")).to_contain_text(shown)
        expect(ana.asks).to_be_empty()
        assert ana.taps == 2


def test_a_paper_sheet_is_copied_then_warned_past_nine_and_pays_for_an_asked_roll(device, server, party):
    table = party("sixieme")
    ana = device("phone").sit(server, table.ana)
    ana.tap("Menu")
    ana.tap("Saisir un personnage", ana.dialog)
    ana.dialog.get_by_label("Peuple").fill("Elfe")
    ana.dialog.get_by_label("Nom").fill("Léa")
    ana.dialog.get_by_label("Pouvoir").fill("5")
    for shelf, name, value, competence in (
        ("Addons", "Elfe", 9, "Perception"),
        ("Désagréments", "Myope", -2, "Perception"),
        ("Trucs temporaires", "Jumelles", 5, None),
        ("Trucs temporaires", "Drone", 6, None),
    ):
        ana.tap(f"Ajouter : {shelf}")
        row = ana.dialog.get_by_role("group", name=shelf).locator("[data-row]").last
        row.get_by_label("Nom").fill(name)
        row.get_by_label("Valeur").fill(str(value))
        if competence:
            row.get_by_role("combobox").select_option(label=competence)
    ana.assert_fits()
    ana.tap("Valider")
    expect(cell(ana, "Perception").locator(".value")).to_have_text("7")
    for truc in ("Jumelles", "Drone"):
        ana.sheet.locator("#boosts").get_by_label(truc).check()
    expect(ana.sheet).to_contain_text("Ces trucs font +11, mais seuls +9 comptent")
    expect(cell(ana, "Perception").locator(".value")).to_have_text("16")

    table.gm.act("ask", characters=["Léa"], threshold=2)
    ana.answer("Payer sans lancer")
    ana.tap("Payer 2", ana.sheet)
    ana.tap("Terminer")
    expect(ana.asks).to_be_empty()
    expect(ana.sheet).to_contain_text("Pouvoir 3")
