"""Scholar System: the sheet, each page and dialog, the GM's tools and the map."""

import pytest

from tests.browser.map_gestures import MapScreen, TouchedMap
from tests.browser.scholar_gestures import starting, tick, unfold
from tests.games.scholar.warehouse import set_up

NO_DEFENCE = [{"topic": "scholar.topic.defend", "standing": "never"}]
_GO = "async (picks) => (await import('/static/js/table.js')).pick(picks)"
_OPEN = "async (name) => (await import('/static/js/dialog.js')).open(name)"


@pytest.fixture
def visit(album):
    """Pictures a page, a section of it, or a dialog, by its name."""

    class Visit:
        def take(self, screen, name):
            screen.page.wait_for_timeout(150)
            album.take(screen, f"scholar/{name}")

        def page(self, screen, page, name=None):
            screen.page.evaluate(_GO, {"page": page})
            screen.sheet.locator(f"#page-{page}" if page else "#tests").wait_for()
            self.take(screen, name or page)

        def part(self, screen, selector, name):
            screen.sheet.locator(selector).evaluate("(each) => each.scrollIntoView()")
            self.take(screen, name)

        def dialog(self, screen, address, name):
            screen.page.evaluate(_OPEN, address)
            screen.dialog.locator(".content").wait_for()
            self.take(screen, name)
            screen.page.keyboard.press("Escape")

    return Visit()


def playing(device, server, table, name):
    table.gm.act("preferences", habits=NO_DEFENCE)
    screen = device("phone").sit(server, table.ana)
    screen.tap(f"Jouer {name}")
    screen.sheet.locator("#tests").wait_for()
    return screen


def tour_scholar_fight(visit, device, server, demo, dice):
    table = demo("scholar")
    nour = playing(device, server, table, "Nour")
    visit.take(nour, "my-turn")
    tick(nour, "Rafale d6")
    nour.sheet.locator(".also").first.wait_for()
    visit.take(nour, "burst")
    dice.load(4, 5, 4, 6, 5)
    nour.tap(starting("Sbire 1"), nour.sheet)
    nour.sheet.locator(".fallen").wait_for()
    visit.take(nour, "kill")
    nour.page.reload()
    for summary, name in (("Situation", "situation"), ("Déclarer", "declaring"), ("Viser", "manoeuvres")):
        unfold(nour.live(), summary)
        visit.part(nour, "#attack", name)
        unfold(nour, summary)
    table.gm.act("edit", document="Nour", values={"wounds": [{"severity": "serious"}, {"severity": "light"}]})
    nour.sheet.locator(".wound").first.wait_for()
    for section in ("tests", "wounds", "kit"):
        visit.part(nour, f"#{section}", section)
    visit.page(nour, "fight", "order")


def tour_scholar_sheet(visit, device, server, demo):
    table = demo("scholar")
    table.gm.act("end_fight")
    visit.take(device("phone").sit(server, table.bob), "on-offer")
    elise = playing(device, server, table, "Élise")
    visit.take(elise, "sheet")
    unfold(elise, "Options du jet")
    visit.part(elise, "#tests", "roll-options")
    visit.part(elise, "#attack", "attack-at-rest")
    for page in ("magic", "contest", "progress", "shop"):
        visit.page(elise, page)
    unfold(elise, starting("Armes"))
    visit.part(elise, "#counters", "counter")
    visit.dialog(elise, f"game/edit?character={table.gm['Élise']['id']}", "pencil")


def tour_scholar_creation(visit, device, server, party):
    table = party("scholar")
    ana = device("phone").sit(server, table.ana)
    visit.page(ana, "create")
    ana.sheet.get_by_label("Nom", exact=True).fill("Inès")
    ana.tap("Limier")
    unfold(ana, "Race")
    visit.part(ana, "#races", "create-race")
    for step in ("caracs", "gimmicks", "skills", "living"):
        ana.sheet.locator(".step[open] [data-next-step]").click()
        visit.take(ana, f"create-{step}")
    ana.tap("Créer et s’équiper")
    ana.sheet.locator("#outfitting").wait_for()
    visit.take(ana, "outfitting")
    visit.dialog(ana, "game/character", "paper-sheet")
    gifts = [{"gimmick": "arme_fetiche", "level": 2}]
    table.bob.act("character", name="Marc", gimmicks=gifts, weapons=[{"weapon": "epee"}])
    visit.page(device("phone").sit(server, table.bob), "traits")


def tour_scholar_gm(visit, device, server, demo):
    table = demo("scholar")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    for name in ("Nour", "Gaspard"):
        table.gm.act("next", tour=1, turn=table.gm[name]["id"])
    gm.sheet.locator("#attack.mine").wait_for()
    visit.take(gm, "gm-stage")
    visit.page(gm, "", "gm-npc")
    for page in ("volley", "fight", "foes", "hazards", "horror", "group", "time", "rewards", "workshop", "rules"):
        visit.page(gm, page, f"gm-{page}")
    for address, name in (
        ("setup", "tools"),
        ("game/ask", "ask"),
        ("game/ground", "ground"),
        ("game/foes", "quick-npc"),
        ("game/character?npc=1", "full-npc"),
        ("game/invention?kind=own_weapon", "invention"),
        ("game/vehicle", "vehicle"),
        ("game/settings", "settings"),
    ):
        visit.dialog(gm, address, f"gm-{name}")


def tour_scholar_chase(visit, device, server, party, dice):
    table = party("scholar")
    table.ana.act("character", name="Marc", skills=[{"skill": "voiture", "level": 4}])
    table.gm.act("foes", name="Sbire")
    table.gm.act("invent", own_weapon={"name": "Tromblon", "damage": 7})
    gm = device("laptop", fresh=True).sit(server, table.gm)
    visit.page(gm, "fight", "gm-muster")
    visit.page(gm, "chase", "gm-chase")
    gm.page.evaluate(_GO, {"open": table.gm["Tromblon"]["id"]})
    visit.take(gm, "gm-own-weapon")
    dice.load(6, 5, 1, 2)
    entrants = [{"character": "Marc", "fleeing": True, "sample": "voiture"}, {"character": "Sbire", "sample": "moto"}]
    table.gm.act("chase", entrants=entrants, gap=40)
    visit.take(device("phone").sit(server, table.ana), "chase")


def tour_scholar_map(visit, device, server, party):
    table = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), Brute=(5, 3), Tireur=(12, 1))
    table.gm.act("fight", dice=[6, 5, 3, 4, 1, 2])
    lea = device("phone").sit(server, table.ana)
    TouchedMap(lea).ready().tap_token("Brute")
    visit.take(lea, "token")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    board = MapScreen(gm).ready()
    gm.tap("Dangers", gm.scene)
    tick(gm, "Explosion")
    gm.tap("Faire exploser sur la carte")
    board.token("Brute").hover(force=True)
    visit.take(gm, "gm-blast")
