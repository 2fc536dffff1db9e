"""Each starter adventure, from its demo to its last scene: the GM on a laptop, and Ana on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, middle
from tests.browser.scholar_gestures import starting
from tests.browser.sixieme_gestures import show
from tests.browser.ttgc_gestures import attack, play_until


class Evening:
    def __init__(self, table, gm, ana, dice):
        self.table, self.gm, self.ana, self.dice = table, gm, ana, dice

    def go_on_to(self, scene, read_aloud):
        self.gm.tap(f"Passer à : {scene}")
        for screen in (self.gm, self.ana):
            expect(screen.scene.locator("#setting")).to_contain_text(read_aloud)
            expect(screen.scene.locator("#setting img")).to_have_count(1)
        expect(self.gm.scene.locator("#scene-notes")).to_contain_text(re.compile(r"Tablée\s:"))
        expect(self.ana.scene.locator("#scene-notes")).to_have_count(0)

    def follow(self, link):
        """One of those in the scene's notes."""
        self.gm.scene.locator("#scene-notes a.wikilink", has_text=link).first.click()

    def ask(self, roll, answer, *faces):
        self.gm.tap(
            re.compile("^Demander$"),
            self.gm.scene.locator(".roll-call li, #planned-rolls .spread").filter(has_text=roll).first,
        )
        self.dice.load(*faces)
        self.ana.answer(answer)
        expect(self.ana.asks.get_by_role("button", name=answer, include_hidden=True)).to_have_count(0)

    def ask_with_bonus(self, roll, bonus):
        row = self.gm.scene.locator(".roll-call li, #planned-rolls .spread").filter(has_text=roll).first
        self.gm.tap("donner un bonus", row)
        for _ in range(bonus):
            self.gm.tap("+1", self.gm.dialog)
        self.gm.assert_fits()
        self.gm.tap("Demander", self.gm.dialog.locator("footer"))

    def show_to_ana(self, page, words):
        self.follow(page)
        self.gm.tap("Ana", self.gm.page.get_by_role("group", name=re.compile(f"Montrer.*{page}")))
        expect(self.ana.dialog).to_contain_text(words)
        self.ana.page.keyboard.press("Escape")

    def draw(self, table, face, words):
        self.follow(table)
        self.dice.load(face)
        self.gm.tap(starting("Tirer 1d"))
        expect(self.ana.card).to_contain_text(words)

    def take(self, thing):
        self.gm.tap(re.compile(f"^Poser.*{thing}"), self.gm.scene)
        show(self.ana, "Scène")
        self.ana.tap(re.compile(f"^Prendre.*{thing}"), self.ana.scene)
        expect(self.gm.card).to_contain_text(re.compile(f"prend.*{thing}"))

    def walk(self, hero, x, y):
        phone = MapScreen(self.ana).ready()
        phone.tap_token(hero)
        phone.view.focus()
        start = [int(phone.token(hero).get_attribute(f"data-{axis}")) for axis in "xy"]
        for steps, keys in ((x - start[0], ("Left", "Right")), (y - start[1], ("Up", "Down"))):
            for _ in range(abs(steps)):
                self.ana.page.keyboard.press(f"Arrow{keys[steps > 0]}")
        self.ana.page.keyboard.press("Enter")
        phone.expect_at(hero, x, y)

    def open_door(self, x, y, behind):
        """Ana stands beside it, and sees who is `behind` only then."""
        phone = MapScreen(self.ana).ready()
        expect(phone.token(behind)).to_have_count(0)
        phone.tap((x, y))
        expect(phone.token(behind)).to_have_count(1)

    def end_the_fight(self):
        self.gm.tap("Terminer le combat", self.gm.scene)
        expect(self.ana.page.locator("#turn")).to_have_count(0)

    def expect_the_end(self):
        expect(self.gm.scene.locator("#scene-notes")).to_contain_text("Pour finir")
        expect(self.gm.scene.get_by_role("button", name="Passer à")).to_have_count(0)


@pytest.fixture
def evening(device, server, demo, dice):
    def begin(game, hero, pitch):
        table = demo(game)
        gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
        expect(ana.sheet).to_contain_text(pitch)
        ana.tap(f"Jouer {hero}")
        expect(ana.sheet.locator("article.sheet")).to_be_visible()
        return Evening(table, gm, ana, dice), gm, ana

    return begin


def test_le_phare_des_cendres(evening, dice):
    night, gm, ana = evening("ttgc", "Maëlle", "elle a juré qu’aucun phare")
    dice.load(3, 10, 10, 10)
    attack(ana, "Espadon", "Loup de suie 1")
    expect(gm.card).to_contain_text("Loup de suie 1 subit")
    night.end_the_fight()

    night.go_on_to("La maison du gardien", "Deux bols de soupe")
    night.walk("Maëlle", 9, 7)
    night.open_door(9.5, 7, "Pia")
    night.ask("Rassurer Pia", "Lancer pour Maëlle", 20)
    night.show_to_ana("Gravé sous la lanterne", "garde endormi")

    night.go_on_to("La cent-douzième marche", "une marche de trop")
    night.ask("Soulever la poutre", "Lancer pour Maëlle", 20)

    night.go_on_to("L’épave de l’Alcyon", "Vous en avez mis, du temps")
    night.draw("Ce que rend la marée", 1, "Papa, je rentre mardi")
    night.take("Cloche de l’Alcyon")

    night.go_on_to("La chambre du feu", "Est-elle rentrée")
    gm.tap("Lancer le combat", gm.scene)
    expect(gm.page.locator("#turn")).to_be_visible()
    play_until(gm, "Maëlle")
    night.ask("Lui dire qu’elle est rentrée", "Lancer pour Maëlle", 20)
    expect(gm.card).to_contain_text("Réussite")
    night.end_the_fight()
    night.expect_the_end()


def test_nuit_blanche_sur_les_docks(evening, dice):
    night, gm, ana = evening("scholar", "Nour", "pas un client perdu")
    dice.load(5, 6, 6, 5)
    ana.tap(starting("Sbire 1"), ana.sheet)
    gm.answer(starting("Encaisser"))
    expect(gm.scene.locator("#order li", has_text="Sbire 1")).not_to_contain_text("Indemne")
    night.ask("Les faire lâcher prise", "Lancer pour Nour", 5, 6)
    night.end_the_fight()
    night.show_to_ana("Un télégramme pour vous", "N’OUVREZ PAS")

    night.go_on_to("Pleins phares", "Le fourgon défonce la barrière")
    gm.tap("Lancer la poursuite", gm.scene)
    expect(gm.scene.locator(".track")).to_contain_text(re.compile("Gaspard.*Tonio|Tonio.*Gaspard", re.S))
    vehicles = [each["name"] for each in night.table.gm.view["documents"] if each["kind"] == "vehicle"]
    assert vehicles == ["La berline de Gaspard", "Tonio"]
    night.ask_with_bonus("Convaincre la Contremaîtresse", 2)
    expect(ana.asks).to_contain_text("Empathie à −1")
    dice.load(5, 6)
    ana.answer("Lancer pour Nour")
    expect(gm.asks).to_contain_text("Réussite")
    night.end_the_fight()

    night.go_on_to("Le bureau du conservateur", "Quel vol")
    expect(ana.scene).not_to_contain_text(re.compile("se met à fumer|Convaincre"))
    gm.tap("Révéler", gm.scene.locator("#setting"))
    expect(ana.scene).to_contain_text("se met à fumer")
    night.show_to_ana("La fiche du lot 33", "discours du maire")
    night.take("Poids de bronze")

    night.go_on_to("À bord du Sidon", "Il pique du nez")
    night.draw("Les bruits du port", 4, "Un rivet saute")
    night.walk("Nour", 6, 5)
    night.walk("Nour", 3, 4)
    night.open_door(3.5, 4, "Capitaine Okafor")

    night.go_on_to("La pesée", "La caisse a éclaté")
    board = MapScreen(gm).ready()
    board.tap((10, 5))
    gm.tap("Ouverte", board.panel)
    board.drag(middle(3, 4), middle(11, 5))
    expect(MapScreen(ana).ready().token("Ce qui dort dans la caisse")).to_have_count(1)
    gm.tap("Lancer le combat", gm.scene)
    expect(ana.page.locator("#turn")).to_be_attached()
    night.ask("Ouvrir le panneau de fond", "Lancer pour Nour", 5, 6)
    expect(gm.card).to_contain_text("Réussite")
    night.end_the_fight()
    night.expect_the_end()


def test_le_train_de_minuit(evening, dice):
    night, gm, ana = evening("sixieme", "Capucine", "sa pie voleuse")
    dice.load(3)
    gm.answer("Manipulation 11")
    gm.answer("2 à la jauge")
    expect(ana.scene).to_contain_text("Une place sur le marchepied")
    night.show_to_ana("Au fond de ta poche", "compte les boutons")

    night.go_on_to("Le wagon-restaurant", "Votre table habituelle")
    gm.tap("Sortir les jauges", gm.scene)
    night.ask("Faire la conversation", "Séduction 3", 3, 4)
    ana.answer("5 à la jauge")
    expect(ana.scene).to_contain_text("ne tient qu’à un bouton")
    night.draw("Qui monte à cet arrêt", 7, "La Mort, en congé")

    night.go_on_to("Les objets trouvés", "onze chapeaux identiques")
    night.walk("Capucine", 6, 3)
    MapScreen(ana).tap((7, 3.5))
    expect(gm.page.locator(".map-door.open")).to_have_count(1)
    night.walk("Capucine", 10, 3)
    night.open_door(11, 3.5, "La Malle")
    show(ana, "Fiche")
    dice.load(6, 6)
    ana.tap("Attaquer : Performance", ana.sheet)
    expect(gm.card).to_contain_text("La Malle subit")
    night.take("Ours en peluche")

    night.go_on_to("La voiture 6", "une odeur de pain grillé")
    gm.tap("Sortir les jauges", gm.scene)
    night.ask("Passer par le toit", "Naturel 9", 9, 5)
    ana.answer("6 à la jauge")
    expect(ana.scene).to_contain_text("Elle vous prend la main")

    night.go_on_to("Terminus : Hier", "Hier était une très bonne journée")
    gm.tap("Sortir les jauges", gm.scene)
    night.ask_with_bonus("Lui parler de mercredi", 3)
    expect(ana.scene).not_to_contain_text("Firmin")
    dice.load(6, 5)
    ana.answer("Séduction 6")
    ana.answer("6 à la jauge")
    expect(ana.scene).to_contain_text("Il lâche son bouton")
    night.expect_the_end()
