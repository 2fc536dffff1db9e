"""Evenings played by keyboard alone."""

import re

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.typist import Typist

CELLS = ("Perception", "Perception", *("Intuition", "Stratégie", "Sauvagerie", "Performance") * 2)


def cell(screen, name):
    return screen.sheet.locator(".cell", has=screen.page.get_by_text(name, exact=True))


def open_table(gm, server):
    gm.visit(server, f"/host/{server.host.host_token()}")
    gm.write(gm.page.get_by_label("Nom de la table"), "Vendredi")
    gm.reach(gm.page.get_by_role("radio", name="Sixième Monde"))
    gm.push("Créer la table")
    gm.live()
    with server.host.database.read() as records:
        return records.campaign(gm.page.locator("body").get_attribute("data-table")).invite


def create(ana):
    """Perception 7."""
    ana.push("Créer un personnage")
    expect(ana.dialog.get_by_label("Nom")).to_be_focused()
    ana.type("Léa")
    ana.tick(ana.dialog.get_by_label("Je lance de vrais dés"))
    ana.push("Lancer les dix dés")
    ana.throw(6, *[1] * 9)
    for done, competence in enumerate(CELLS):
        expect(ana.sheet).to_contain_text(re.compile(f"{10 - done} dés? à placer"))
        ana.write(ana.sheet.get_by_label("Nommez"), f"Don {done}")
        ana.reach(cell(ana, competence))
        ana.press("Enter")
    expect(ana.sheet.get_by_text("Options du jet")).to_be_visible()
    ana.assert_has_a_place()


def test_an_evening_of_sixieme_monde_from_an_empty_server(device, server, dice):
    gm, ana = Typist(device("laptop")), Typist(device("phone"))
    ana.visit(server, f"/join/{open_table(gm, server)}")
    ana.write(ana.page.get_by_label("Votre prénom"), "Ana")
    ana.press("Enter")
    ana.live()
    create(ana)

    # 7 − 18 is three échecs. The question takes the focus, and gives it back.
    dice.load(18)
    ana.reach(cell(ana, "Perception"))
    ana.press("Enter")
    expect(ana.page.locator("#dock")).to_be_focused()
    ana.push("Accepter", ana.asks)
    ana.push(re.compile(r"^\s*Récit seulement"), ana.asks)
    expect(ana.asks).to_be_empty()
    expect(cell(ana, "Perception")).to_be_focused()
    expect(gm.scene).to_contain_text("Pot commun · 7 dés")

    gm.search("ouvrir une jauge")
    expect(gm.dialog.get_by_label("Nom")).to_be_focused()
    gm.type("Zzzabur")
    gm.press("Enter")
    expect(gm.scene).to_contain_text("0 / 6")
    gm.search("demander un jet")
    gm.reach(gm.dialog.get_by_role("radio", name="Zzzabur"))
    gm.push("Demander", gm.dialog)
    expect(ana.sheet).to_contain_text("cerclées répondent à")

    # A critique with a 4 brings five points.
    dice.load(7, 4)
    ana.search("percep")
    ana.push("5 à la jauge", ana.asks)
    expect(gm.scene).to_contain_text("5 / 6")
    ana.assert_has_a_place()

    ana.press("c")
    ana.type("Et 1 point pour finir ?")
    ana.press("Enter", "Escape")
    expect(gm.card).to_contain_text("Et 1 point pour finir ?")
    gm.press("n")
    gm.type("Zzzabur s’éveille")
    gm.press("Escape", "Control+z")
    expect(gm.page.locator(".card.undone")).to_contain_text("Et 1 point")
    gm.press("Control+z")
    expect(gm.scene).to_contain_text("0 / 6")
    gm.search("eveille")
    expect(gm.page.locator(".notes form textarea")).to_be_focused()

    ana.press("j")
    critical = ana.page.locator(".card", has_text="Critique").last
    ana.push("Pourquoi", critical)
    expect(ana.dialog.locator(".rule").first).to_contain_text("Chapitre « Critique »")
    ana.press("Escape")
    expect(critical.get_by_role("button", name="Pourquoi")).to_be_focused()


def test_a_gm_runs_a_scholar_fight_with_shortcuts(device, server, host, dice):
    gm = Typist(device("laptop"))
    gm.visit(server, host.demo(GAMES["scholar"], "fr").gm_path).live()
    turn = gm.page.locator("#turn")
    expect(turn).to_contain_text("Nour joue")

    # A miss, then the offer of a Volonté point, which the GM declines.
    dice.load(1, 2)
    gm.press("f")
    target = gm.sheet.get_by_role("button", name=re.compile(r"^\s*Sbire 1")).first
    gm.reach(target)
    gm.press("Enter")
    expect(gm.page.locator("#dock")).to_be_focused()
    gm.press("Tab", "Enter")
    expect(gm.asks).to_be_empty()
    expect(target).to_be_focused()

    gm.press("p")
    expect(gm.dialog.get_by_role("button", name=re.compile("Épingler.*Sbire 1"))).to_be_focused()
    gm.press("Enter")
    expect(gm.page.locator("#favourites")).to_contain_text("Sbire 1")
    gm.press("Escape", "t")
    expect(turn).to_contain_text("Gaspard joue")

    # Out of her turn it is refused, and the GM overrules.
    dice.load(1, 1, 6)
    gm.press("1")
    expect(gm.page.locator(".toast")).to_be_focused()
    gm.press("Tab", "Enter")
    expect(gm.page.locator("#dock")).to_be_focused()
    gm.press("Tab", "Enter")
    expect(gm.card).to_contain_text("Échec critique")
    gm.assert_has_a_place()
    gm.press("w")
    expect(gm.dialog).to_contain_text("Double 1 et double 6")
    gm.press("Escape")

    gm.search("sbire 2")
    expect(gm.sheet.get_by_role("heading", name="Sbire 2")).to_be_visible()
    expect(gm.sheet).to_be_focused()


def test_a_ttgc_player_rolls_real_dice_from_the_sheet(device, server, host):
    links, ana = host.demo(GAMES["ttgc"], "fr"), Typist(device("phone"))
    ana.visit(server, links.invite_path)
    ana.write(ana.page.get_by_label("Votre prénom"), "Ana")
    ana.press("Enter")
    ana.live()
    ana.push(re.compile("^Jouer"), ana.sheet)
    ana.reach(ana.sheet.locator(".roll-menu > summary").first)
    ana.press("Enter")
    ana.tick(ana.sheet.get_by_label("Je lance de vrais dés").first)
    force = ana.sheet.get_by_role("button", name="Force").first
    ana.reach(force)
    ana.press("Enter")
    ana.throw(42)
    expect(ana.latest).to_contain_text("Réussite super-critique")
    expect(force).to_be_focused()
    ana.search("esprit")
    ana.throw(66)
    expect(ana.latest).to_contain_text("Échec super-critique")
    ana.assert_has_a_place()
