"""Every screen of The Tale of Great Cosmos."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen
from tests.browser.rolls import switch_on_television
from tests.browser.ttgc_gestures import play_until


class Guide:
    """Walks one screen through the game's pages and dialogs."""

    def __init__(self, album, screen):
        self.album, self.screen = album, screen

    def take(self, name, part=None):
        if part:
            self.screen.page.locator(part).evaluate("(element) => element.scrollIntoView()")
        self.album.take(self.screen, f"ttgc/{name}")

    def open(self, page, name):
        self.screen.tap(re.compile(f"^{name}"), self.screen.sheet)
        self.screen.sheet.locator(f"#page-{page}").wait_for()

    def back(self):
        self.screen.tap("Retour", self.screen.sheet)
        self.screen.sheet.locator("article[id^=sheet-]").wait_for()

    def dialog(self, name, button=None, within=None):
        if button:
            self.screen.tap(button, within)
        self.screen.dialog.locator(".content").wait_for()
        self.take(name)
        self.screen.page.keyboard.press("Escape")
        expect(self.screen.dialog).to_be_hidden()

    def call_up(self, address):
        self.screen.page.evaluate("async (name) => (await import('/static/js/dialog.js')).open(name)", address)

    def turn_to(self, page):
        self.screen.page.evaluate("async (page) => (await import('/static/js/table.js')).pick({page})", page)
        self.screen.sheet.locator(f"#page-{page}").wait_for()


@pytest.fixture
def guide(album, device, server):
    return lambda kind, seat: Guide(album, device(kind).sit(server, seat))


def tour_ttgc_turn(guide, demo, dice):
    table = demo("ttgc")
    tour = guide("phone", table.ana)
    ana = tour.screen
    ana.sheet.get_by_text("Voir sa fiche").first.click()
    tour.take("on-offer")
    ana.tap("Jouer Maëlle")
    ana.sheet.locator("#arsenal").wait_for()
    tour.take("my-turn")
    ana.tap("Attaquer", ana.sheet)
    ana.sheet.locator("#page-use").wait_for()
    tour.take("targets")
    dice.load(30, 3, 3, 8)
    ana.tap("Loup de suie 1", ana.sheet)
    expect(ana.sheet).to_contain_text("Encore")
    tour.take("hit")
    ana.page.reload()
    ana.live()
    ana.sheet.get_by_role("button", name=re.compile("^Force")).click(button="right")
    tour.take("why-74")
    ana.page.keyboard.press("Escape")
    tour.take("state", "#state")
    tour.take("more", "#tiles")
    tour.dialog("light-point", "Light 3", ana.sheet)
    tour.dialog("gauge", "Points de vie", ana.sheet)
    dice.load(30, 5)
    table.gm.act("use", character="Loup de suie 1", technique="Morsure", targets=["Maëlle"], force=True)
    expect(ana.asks).to_contain_text("Parade")
    tour.take("defence", "#arsenal")
    ana.answer("Parade")
    ana.tap("Riposte possible", ana.sheet)
    tour.dialog("riposte")


def tour_ttgc_pages(guide, demo):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    table.gm.act("end_fight")
    table.gm.act("level", character="Maëlle", level=6)
    tour = guide("phone", table.ana)
    ana = tour.screen
    tour.take("sheet")
    tour.dialog("edit", "Modifier la fiche")
    tour.open("bag", r"Sac \d")
    tour.take("bag")
    tour.dialog("item", "Ajouter un objet")
    tour.dialog("container", "Nouveau contenant")
    tour.back()
    tour.open("skills", "Compétences")
    tour.take("skills")
    tour.dialog("technique", "Nouvelle attaque")
    ana.tap("Brasier", ana.sheet)
    ana.sheet.locator(".chosen-node").wait_for()
    tour.take("skill")
    for page in ("traits", "genes", "rest", "pilot", "level", "library"):
        tour.turn_to(page)
        tour.take(page)
    tour.turn_to("use")
    tour.take("free-attack")


def tour_ttgc_creation(guide, party, dice):
    table = party("ttgc")
    table.gm.act("sample")
    tour = guide("phone", table.ana)
    ana = tour.screen
    ana.tap("Créer un personnage")
    ana.dialog.get_by_label("Nom", exact=True).fill("Isaure")
    for choice in ("Astréen", "Mage"):
        ana.dialog.get_by_role("radio", name=choice).check()
    tour.take("create-origins")
    ana.tap("Continuer")
    ana.sheet.locator(".throwing").wait_for()
    tour.take("create-throw")
    dice.load(12, 88, 45, 67, 31, 94, 23, 56, 72, 40, 62, 34, 48, 71, 55, 29)
    ana.tap("Lancer 10d100")
    ana.sheet.locator(".splits").wait_for()
    ana.page.reload()
    ana.live()
    tour.take("create-reserves")
    ana.tap("Magie", ana.sheet)
    ana.tap("Lancer 6d100")
    ana.sheet.locator(".assign").wait_for()
    ana.page.reload()
    ana.live()
    tour.take("create-stats")
    ana.tap("Continuer")
    for index in range(4):
        ana.sheet.locator("[name='talents[]']").nth(index).check()
    tour.take("create-finish", ".steps")
    ana.tap("Soumettre au MJ")
    ana.sheet.locator(".vacant").wait_for()
    tour.take("create-waiting")
    gm = guide("laptop", table.gm)
    gm.screen.tap("Examiner Isaure")
    gm.screen.sheet.locator("#page-draft").wait_for()
    gm.take("create-review")


def tour_ttgc_edition_3(guide, party):
    table = party("ttgc", edition="3", options=["destiny"])
    tour = guide("phone", table.ana)
    tour.dialog("paper-sheet", "Saisir un personnage")
    table.ana.act("character", name="Léa", race="Humain", stats={"force": 62, "esprit": 38})
    tour.screen.sheet.locator("#tests").wait_for()
    tour.take("edition-3")
    for page in ("traits", "skills", "bag"):
        tour.turn_to(page)
        tour.take(f"empty-{page}")


def tour_ttgc_gm(album, device, server, demo):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    tour = Guide(album, device("laptop", fresh=True).sit(server, table.gm))
    play_until(tour.screen, "Loup de suie 2")
    expect(tour.screen.sheet.locator(".hero")).to_contain_text("Loup de suie 2")
    tour.take("gm-fight")
    tour.turn_to("fight")
    tour.take("gm-fight-page")
    for page in ("day", "rules", "library"):
        tour.turn_to(page)
        tour.take(f"gm-{page}")
    album.take(switch_on_television(device, server, table), "ttgc/television-fight")


def tour_ttgc_gm_dialogs(guide, demo):
    table = demo("ttgc")
    tour = guide("laptop", table.gm)
    for name, address in {
        "ask": "ask",
        "damage": "damage",
        "foes": "foes",
        "start-fight": "fight",
        "loot": "loot",
        "settings": "settings",
        "adjust": f"adjust?character={table.gm['Maëlle']['id']}",
        "library-npc": "foes?folder=",
        "library-full-npc": "character?npc=1&folder=",
        "library-item": "library_item",
        **{f"define-{kind}": f"define?kind={kind}" for kind in ("race", "talent", "gene", "skill")},
    }.items():
        tour.call_up(f"game/{address}")
        tour.dialog(f"gm-{name}")


def tour_ttgc_prepared_fight(guide, party):
    table = party("ttgc", options=["turn_order"])
    table.ana.act("character", name="Léa")
    for name in ("Loup", "Garde"):
        table.gm.act("foes", name=name, in_library=True)
    table.gm.act("prepare_scene", name="Embuscade", cast=["Loup", "Garde"])
    tour = guide("laptop", table.gm)
    tour.screen.tap("Embuscade")
    tour.take("gm-sides", ".sides")
    table.gm.act("open_scene", scene="Embuscade")
    table.gm.act("fight", ties="simultaneous")
    player = guide("phone", table.ana)
    player.take("sealed-action", "[id^=declare]")


def tour_ttgc_area(guide, demo):
    table = demo("ttgc")
    table.ana.act("claim", character="Orphée")
    nova = {"name": "Nova", "school": "elemental", "stats": ["esprit"], "amount": "2d10", "reach": 6, "area": 1}
    table.gm.act("technique", character="Orphée", written=nova)
    table.gm.act("adjust", character="Orphée", gauge="extra_action", shift=1)
    tour = guide("phone", table.ana)
    ana = tour.screen
    tour.open("use", "Nova")
    tour.take("area-targets")
    board = MapScreen(ana).ready()
    board.tap_token("Loup de suie 1")
    expect(board.panel).to_contain_text("Atteint aussi")
    tour.take("area-on-the-map")
