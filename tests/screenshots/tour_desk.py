"""The GM's screen, the scene, the library, the map and the shared dialogs."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.map_gestures import MapScreen
from tests.features.scenes.stagehand import add_foe, seated

LETTER = """Ma chère sœur,

Le passeur ne traverse plus après la **nuit tombée**. Retrouve-moi sur [[Le gué]], et viens seule.

---

> [!secret]
> Elle est écrite de la main du passeur : [[/r 2d6]] pour s’en apercevoir.
"""
RUMOURS = ("Le passeur a deux ombres", "On a vu des feux sur l’autre rive", "Le meunier paie en pièces neuves")
WALLS = ((1, 1, 15, 1), (15, 1, 15, 9), (15, 9, 1, 9), (1, 9, 1, 1), (8, 1, 8, 9), (11, 6, 15, 6))


def line(*ends):
    return dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True))


def prepared(party, game):
    """A table with one of each thing in its library."""
    table = seated(party, game)
    gm = table.gm
    gm.act("prepare_scene", name="Le moulin", folder="Acte 1")
    gm.act("prepare_scene", name="Le gué", folder="Acte 1", description="La rivière gronde sous la brume.")
    gm.act("prepare_scene", scene="Le gué", notes="Le passeur ment sur le prix, et siffle ses complices.")
    gm.act("add_to_scene", scene="Le gué", leads_to="Le moulin")
    gm.act("handout", name="Lettre d’Isaure", text=LETTER)
    gm.act("random_table", name="Rumeurs", rows=[{"text": text} for text in RUMOURS])
    add_foe(table, "Brigand des marais", copies=3, in_library=True)
    gm.act("blank_map", name="Cave", columns=16, rows=10)
    gm.act("walls", map="Cave", draw=[line(*wall) for wall in WALLS], fill=[{"x": x, "y": 7} for x in (3, 4, 6)])
    gm.act("draw_door", map="Cave", line=line(8, 4, 8, 5))
    gm.act("fog", map="Cave", mode="sight")
    for number, (x, y) in enumerate(((5, 3), (6, 3), (12, 3)), 1):
        gm.act("token", map="Cave", character=f"Brigand des marais {number}", x=x, y=y)
    gm.act("prepare_scene", scene="Le gué", map="Cave", x=5, y=4)
    return table


def picture_dialog(album, screen, dialog, name):
    screen.page.evaluate("async (name) => (await import('/static/js/dialog.js')).open(name)", dialog)
    expect(screen.dialog.locator(".content > *").first).to_be_attached()
    album.take(screen, name)
    screen.dialog.evaluate("(dialog) => dialog.close()")


def show_tab(screen, tab):
    """For the pictures at a phone's width, whatever the screen's own."""
    screen.page.evaluate("async (tab) => (await import('/static/js/table.js')).showTab(tab)", tab)


@pytest.mark.parametrize("game", GAMES)
def tour_stage(album, device, server, demo, game):
    table = demo(game)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    if gm.page.locator(".map-board").count():
        MapScreen(gm).ready()
    album.take(gm, f"{game}/stage")
    picture_dialog(album, gm, "setup", f"{game}/gm-tools")
    gm.scene.locator(".npc button.person, #pnjs button.person").first.click()
    expect(gm.page.locator(".beside:visible, dialog[open]").first).to_be_visible()
    album.take(gm, f"{game}/stage-with-a-foe")
    ana = device("phone").sit(server, table.ana)
    ana.tap("Jouer")
    ana.sheet.locator("article.sheet").wait_for()
    show_tab(ana, "scene")
    album.take(ana, f"{game}/scene")


@pytest.mark.parametrize("game", GAMES)
def tour_library(album, device, server, party, game):
    table = prepared(party, game)
    gm = device("laptop").sit(server, table.gm)
    library = gm.page.locator("#library")
    gm.tap("Acte 1", library)
    show_tab(gm, "library")
    expect(library).to_contain_text("Le gué")
    album.take(gm, f"{game}/library")
    for name, picture in (("Le gué", "prepared-scene"), ("Lettre d’Isaure", "page"), ("Rumeurs", "random-table")):
        library.get_by_role("searchbox").fill(name)
        gm.tap(name, library)
        expect(gm.page.locator(".thing > header h2", has_text=name)).to_be_visible()
        album.take(gm, f"{game}/{picture}")
    picture_dialog(album, gm, "library/new", f"{game}/library-new")


@pytest.mark.parametrize("game", GAMES)
def tour_map(album, device, server, party, game):
    table = prepared(party, game)
    table.gm.act("open_scene", scene="Le gué")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    map = MapScreen(gm).ready()
    show_tab(gm, "map")
    album.take(gm, f"{game}/map")
    # As on an iPhone: a window that fills the screen could not be resized for the pictures.
    gm.page.evaluate("delete Element.prototype.requestFullscreen")
    gm.tap("Plein écran")
    map.choose("Murs, portes et lumières")
    album.take(gm, f"{game}/map-full-screen")
    ana = device("phone").sit(server, table.ana)
    MapScreen(ana).ready().tap_token("Brigand des marais 1")
    album.take(ana, f"{game}/map-of-a-player")


def tour_dialogs(album, device, server, party):
    table = prepared(party, "scholar")
    table.gm.act("open_scene", scene="Le gué")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    letter, lea = table.gm["Lettre d’Isaure"]["id"], table.gm["Léa"]["id"]
    named = {f"library/thing/{letter}": "tidy", f"library/move?things={letter}": "move", f"assign/{lea}": "assign"}
    named |= {"library/bin": "bin", f"handout/{letter}": "handout", "memory": "whole-journal"}
    plain = ("scenes", "describe", "new-scene", "new-map", "import", "export", "search", "rules", "favourites")
    for dialog in (*plain, "shortcuts", "files", "pictures", "access", "manage", *named):
        picture_dialog(album, gm, dialog, f"dialogs/{named.get(dialog, dialog)}")


def tour_loot(album, device, server, party):
    table = seated(party, "ttgc")
    table.gm.act("lay_out", money=120)
    album.take(device("laptop", fresh=True).sit(server, table.gm), "ttgc/loot-laid-out")
    album.take(device("phone").sit(server, table.ana), "ttgc/loot-to-take")


def tour_side_pages(album, device, server, demo):
    table = demo("ttgc")
    for seat in (table.ana, table.bob) * 6:
        seat.act("roll", expression="1d100")
    gm = device("laptop").sit(server, table.gm)
    album.take(gm.visit(server, f"/t/{table.links.table}/recap"), "ttgc/recap")
    gm.visit(server, f"/t/{table.links.table}/trial")
    gm.page.get_by_text("Nombre de combats et dés").click()
    gm.page.get_by_label("Nombre de combats", exact=True).fill("10")
    gm.tap("Jouer les combats")
    expect(gm.page.locator("#chance")).to_be_visible()
    album.take(gm, "ttgc/trial")
    album.take(gm.visit(server, "/odds"), "entrance/odds")
    album.take(gm.visit(server, "/odds/scholar"), "scholar/odds")
