"""Every screen of Sixième Monde."""

import pytest
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen
from tests.browser.rolls import switch_on_television
from tests.browser.sixieme_gestures import more, set_up, show, tap_cell, unfold


@pytest.fixture
def table(demo):
    table = demo("sixieme")
    table.ana.act("claim", character="Capucine")
    return table


def picture_dialog(album, screen, button, name, within=None):
    screen.tap(button, within)
    expect(screen.dialog).to_be_visible()
    album.take(screen, f"sixieme/{name}")
    screen.tap("Fermer", screen.dialog)


def picture_page(album, screen, page, name=""):
    screen.sheet.locator(f"#page-{page}").wait_for()
    album.take(screen, f"sixieme/{name or page}")


def tour_sixieme_sheet(album, device, server, table):
    ana = device("phone").sit(server, table.ana)
    ana.sheet.locator("[data-understood]").click()
    album.take(ana, "sixieme/sheet")
    ana.sheet.locator("#cell-perception").click(button="right")
    album.take(ana, "sixieme/explained")
    unfold(ana, "Options du jet")
    album.take(ana, "sixieme/roll-options")
    unfold(ana, "Options du jet")
    ana.sheet.locator("#sheet-tools").scroll_into_view_if_needed()
    album.take(ana, "sixieme/sheet-end")
    unfold(ana, "Autres compétences")
    ana.sheet.locator("#row-arts").scroll_into_view_if_needed()
    album.take(ana, "sixieme/other-competences")
    unfold(ana, "Autres compétences")
    unfold(ana, "Improviser un combo")
    ana.sheet.locator("#sheet-tools").scroll_into_view_if_needed()
    album.take(ana, "sixieme/combo")
    for button, page in (("Sans dés", "buy"), ("Offrir du pouvoir", "give")):
        ana.tap(button, ana.sheet)
        picture_page(album, ana, page)
        ana.tap("Retour", ana.sheet)
    picture_dialog(album, ana, "Modifier", "pencil", ana.sheet)
    ana.tap("Affaires", ana.sheet)
    picture_page(album, ana, "kit")
    for button, name in (("Patience", "addon"), ("Fumigène", "truc"), ("Noter une", "write")):
        picture_dialog(album, ana, button, name, ana.sheet)
    show(ana, "Scène")
    ana.scene.locator("#pot").scroll_into_view_if_needed()
    album.take(ana, "sixieme/player-scene")


def tour_sixieme_rolls(album, device, server, table, dice):
    table.bob.act("claim", character="Madame Zéphyr")
    album.take(device("phone").sit(server, table.bob), "sixieme/asked-roll")
    ana = device("phone").sit(server, table.ana)
    ana.sheet.locator("[data-understood]").click()

    def after(words, name, place=ana.asks):
        expect(place).to_contain_text(words)
        album.take(ana, f"sixieme/{name}")

    dice.load(3)
    ana.tap("Attaquer : Performance", ana.sheet)
    after("hors de combat", "attack", ana.card)
    dice.load(19, 1, 1)
    tap_cell(ana, "Perception")
    after("Accepter ou refuser", "accept-or-refuse")
    ana.answer("Refuser")
    after("Le conteur décide", "conteur-decides", ana.page.locator("#dock"))
    table.gm.act("suffer", result=next(each["id"] for each in table.gm.view["documents"] if each["kind"] == "result"))
    dice.load(11, 4)
    tap_cell(ana, "Perception")
    after("à dépenser", "critical")
    ana.answer("Répartir")
    unfold(ana, "Jauge et délai")
    more(ana, "Remplir")
    picture_page(album, ana, "spend")
    unfold(ana, "Jauge et délai")
    unfold(ana, "Powas")
    picture_page(album, ana, "spend", "powas")
    ana.tap("Valider", ana.sheet)
    dice.load(20)
    tap_cell(ana, "Perception")
    after("Accepter ou refuser", "fumble")
    ana.answer("Accepter")
    ana.answer("Je la garde")
    ana.answer("Répartir")
    picture_page(album, ana, "suffer")
    ana.tap("Valider", ana.sheet)
    table.gm.act("ask", characters=["Capucine"], threshold=2, secret_threshold=True, inflicts="Sommeil")
    ana.answer("Payer sans lancer")
    picture_page(album, ana, "forgo")
    ana.tap("Retour", ana.sheet)
    dice.load(1)
    ana.answer("Évitement")
    after("seuil secret", "secret-threshold", ana.asks.locator(".result"))


def tour_sixieme_creation(album, device, server, demo, dice):
    ana = device("phone").sit(server, demo("sixieme").ana)
    ana.sheet.locator("summary").first.click()
    album.take(ana, "sixieme/on-offer")
    picture_dialog(album, ana, "Saisir un personnage", "paper-sheet", ana.sheet)
    ana.tap("Créer un personnage", ana.sheet)
    ana.dialog.get_by_label("Nom").fill("Nova")
    album.take(ana, "sixieme/create")
    dice.load(6, 5, 5, 4, 4, 3, 3, 2, 2, 1)
    ana.tap("Lancer les dix dés")
    expect(ana.sheet).to_contain_text("10 dés à placer")
    ana.page.reload()
    ana.live().sheet.get_by_label("Nommez").fill("Sirène")
    album.take(ana, "sixieme/placing")
    tap_cell(ana, "Séduction")
    expect(ana.sheet).to_contain_text("9 dés à placer")
    album.take(ana, "sixieme/placing-next")


def tour_sixieme_conteur(album, device, server, table):
    gm = device("laptop", fresh=True).sit(server, table.gm)
    album.take(gm, "sixieme/conteur")
    for button, name in (
        ("Demander un jet", "ask"),
        ("Bagagiste 1 attaque", "foe-attacks"),
        ("Bagagiste 2", "foe"),
        ("Ajouter des PNJ", "new-foes"),
        ("Ouvrir une jauge", "new-gauge"),
        ("Modifier le pot", "pot"),
    ):
        picture_dialog(album, gm, button, name, gm.scene)
    tools = gm.scene.locator("#play-tools")
    picture_dialog(album, gm, "Attaquer", "attack-by-anyone", tools)
    gm.tap("Pouvoir", tools)
    expect(gm.dialog).to_be_visible()
    album.take(gm, "sixieme/pouvoir")
    gm.tap("Fixer un prix")
    expect(gm.dialog).to_contain_text("hors des règles")
    album.take(gm, "sixieme/price")
    gm.tap("Fermer", gm.dialog)
    for button, name in (("Confier un", "artefact"), ("Nouvelle partie", "evening"), ("Mode de jeu", "settings")):
        set_up(gm, button)
        album.take(gm, f"sixieme/{name}")
        gm.tap("Fermer", gm.dialog)


def tour_sixieme_prepared_scene(album, device, server, table):
    table.gm.act("prepare_scene", name="Le fourgon")
    table.gm.act("plan_gauge", scene="Le fourgon", name="Forcer le coffre")
    table.gm.act("plan_roll", scene="Le fourgon", reason="Repérer le piège", threshold=2)
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Le fourgon", gm.page.locator("#library"))
    gm.page.locator("[id^=rolls-of]").scroll_into_view_if_needed()
    album.take(gm, "sixieme/prepared-scene")


def tour_sixieme_token(album, device, server, table):
    ana = device("phone").sit(server, table.ana)
    board = MapScreen(ana)
    board.ready()
    board.token("Bagagiste 1").click()
    expect(board.panel).to_contain_text("Performance")
    album.take(ana, "sixieme/token")


def tour_sixieme_television(album, device, server, table):
    album.take(switch_on_television(device, server, table), "sixieme/television-at-rest")


def tour_sixieme_library(album, device, server, table):
    table.gm.act("item", name="Lanterne sourde", about="Elle n’éclaire que son porteur.", value=3, zone="amateur")
    table.gm.act("foe", name="Chef de gare", niveau="brutasse", in_library=True)
    for thing, name in (("Lanterne sourde", "item"), ("Chef de gare", "library-foe")):
        gm = device("laptop").sit(server, table.gm)
        gm.tap(thing, gm.page.locator("#library"))
        expect(gm.sheet).to_contain_text(thing)
        album.take(gm, f"sixieme/{name}")
        gm.sheet.get_by_role("button", name="Modifier", exact=True).first.click()
        expect(gm.dialog).to_be_visible()
        album.take(gm, f"sixieme/{name}-form")
        gm.tap("Fermer", gm.dialog)
