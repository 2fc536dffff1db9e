"""What passes between the players of Sixième Monde: the pot, the floor, jauges and blows."""

import re

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.sixieme_gestures import (
    cell,
    demo,
    more,
    open_kit,
    phones,
    seats,
    set_up,
    show,
    tap_cell,
    tick,
    unfold,
)

__all__ = ["demo", "phones", "seats"]


def test_of_two_players_reaching_for_the_last_die_the_second_is_told(phones, dice):
    ana, bob, conteur = phones
    conteur.act("edit", document="pot", values={"dice": 1})
    for screen, competence in ((ana, "Perception"), (bob, "Résistance")):
        dice.load(14)
        tap_cell(screen, competence)
        expect(screen.asks.get_by_role("button", name="+ 1 du pot")).to_be_enabled()
    # 11 − 14, and two dice make up 4 or more 33 times in 36.
    expect(ana.asks).to_contain_text("1 échec (écart −3)")
    expect(ana.asks.get_by_role("button", name="+ 1 du pot")).to_contain_text(re.compile(r"92\s%"))
    ana.assert_fits()
    dice.load(2, 2)
    ana.tap("+ 1 du pot", ana.asks)
    expect(ana.latest).to_contain_text("1 réussite")
    expect(bob.asks.get_by_role("button", name="+ 1 du pot")).to_be_disabled()
    expect(bob.asks).to_contain_text("il en reste 0")
    bob.assert_fits()
    bob.tap("Récit seulement", bob.asks)
    expect(bob.asks).to_be_empty()
    assert conteur["pot"]["dice"] == 1


def test_the_third_fumble_fills_the_pot_and_the_floor_must_pass(phones, dice):
    ana, bob, conteur = phones
    for choice in ("Je la garde", "Je la garde", None):
        dice.load(20)
        tap_cell(ana, "Perception")
        ana.tap("Récit seulement", ana.asks)
        if choice:
            ana.tap(choice, ana.asks)
            expect(ana.asks).to_be_empty()
    # Bob is the only one who could be named, so nobody is asked.
    expect(bob.page.locator("#turn.mine")).to_contain_text("Vous avez la parole")
    expect(bob.sheet).to_contain_text("Pouvoir 3")
    show(bob, "Journal")
    expect(bob.card).to_contain_text("Troisième fumble de suite")
    bob.assert_fits()
    # 11 − 20 is two échecs, and each fumble adds two. Then 3d6 for each of two players.
    assert conteur["pot"]["dice"] == 7 + 3 * 4 + 2 * 3


def test_with_reussites_aussi_a_success_draws_on_the_pot(demo, dice):
    gm, ana, conteur = demo
    set_up(gm, "Mode de jeu")
    tick(gm.dialog, "Réussites aussi")
    gm.tap("Enregistrer")
    expect(ana.scene).to_contain_text("Réussites aussi")
    dice.load(7)
    tap_cell(ana, "Perception")
    expect(ana.asks.get_by_role("button", name="Puiser")).to_have_count(3)
    ana.assert_fits()
    dice.load(2, 5)
    ana.tap("Puiser 2d6", ana.asks)
    # 11 − 7 + 7 is three réussites.
    ana.tap("Garder 2 pouvoir", ana.asks)
    expect(ana.sheet).to_contain_text("Pouvoir 4")
    assert conteur["pot"]["dice"] == 5


def test_an_attack_on_another_player_gives_them_a_seuil_to_resist(phones, dice):
    ana, bob, _ = phones
    dice.load(1)
    tap_cell(bob, "Sauvagerie")
    bob.tap("Répartir", bob.asks)
    tick(bob.sheet.locator("#fold-strike"), "Capucine")
    more(bob, "Dommages en plus")
    bob.sheet.get_by_label("à infliger").fill("Sonnée")
    expect(bob.sheet.locator("#till")).to_contain_text("Seuil 2 à atteindre")
    bob.assert_fits()
    bob.tap("Valider", bob.sheet)
    expect(ana.asks).to_contain_text("Attaque de Boulon")
    ana.assert_fits()
    dice.load(6)
    ana.tap("Évitement 4", ana.asks)
    ana.tap("Accepter", ana.asks)
    # One échec against a seuil of 2.
    expect(bob.page.locator("#strip")).to_contain_text("Capucine · Sonnée 3")


def test_a_blow_at_a_pnj_takes_two_taps_and_the_fallen_are_not_offered(phones, dice):
    _, bob, conteur = phones
    conteur.act("edit", document="Le Contrôleur", values={"hidden": False})
    for target, left in (("Bagagiste 1", 3), ("Le Contrôleur", 2)):
        dice.load(1)
        bob.taps = 0
        tap_cell(bob, "Sauvagerie")
        expect(bob.asks.get_by_role("button", name="Frapper")).to_have_count(left)
        bob.assert_fits()
        bob.tap(re.compile(rf"Frapper {target}\s+2 dommages"), bob.asks)
        expect(bob.asks).to_be_empty()
        assert bob.taps == 2
    assert [conteur[name]["life"] for name in ("Bagagiste 1", "Bagagiste 2", "Le Contrôleur")] == [0, 1, 8]


def test_the_conteur_nudges_a_gauge_and_a_player_rolls_for_it_from_the_scene(demo, dice):
    gm, ana, _ = demo
    gm.tap(re.compile(r"Monter à bord\s: \+1"), gm.scene)
    show(ana, "Scène")
    expect(ana.scene).to_contain_text("✓ 3 · Une place sur le marchepied")
    ana.assert_fits()
    ana.tap("Lancer pour cette jauge")
    expect(ana.sheet.locator(".roll-menu summary")).to_contain_text("Monter à bord")
    dice.load(1)
    tap_cell(ana, "Perception")
    ana.tap("2 à la jauge", ana.asks)
    expect(gm.scene).to_contain_text("5 / 9")
    gm.assert_fits()


def test_alone_on_the_demo_three_taps_refuse_an_echec_and_win_a_palier(host, server, device, dice):
    gm = device("laptop").visit(server, host.demo(GAMES["sixieme"], "fr").gm_path).live()
    expect(gm.asks).to_contain_text("Baratiner les bagagistes")
    gm.assert_fits()
    dice.load(13, 4, 4, 1)
    gm.tap("Manipulation 11", gm.asks)
    gm.tap("1d6 + 2 du pot", gm.asks)
    gm.tap("2 à la jauge", gm.asks)
    expect(gm.card).to_contain_text("Palier 3 atteint")
    expect(gm.scene).to_contain_text("Pot commun · 3 dés")


def test_every_dialog_and_page_fits_a_conteur_s_phone(seats, server, device):
    gm = device("phone").sit(server, seats[0])
    gm.assert_fits()
    for name in ("Confier un artefact", "Mode de jeu", "Nouvelle partie"):
        set_up(gm, name)
        gm.assert_fits()
        gm.tap("Fermer", gm.dialog)
    conteur = ("Demander un jet", "Attaquer", "Pouvoir", "Bagagiste 1 attaque", "Modifier le pot")
    for name in (*conteur, "Ouvrir une jauge", "Ajouter des PNJ", re.compile("Bagagiste 1.*seuil")):
        gm.tap(name, gm.scene)
        expect(gm.dialog).to_be_visible()
        gm.assert_fits()
        gm.tap("Fermer", gm.dialog)
    show(gm, "Fiche")
    unfold(gm, "Options du jet")
    unfold(gm, "Autres compétences")
    unfold(gm, "Improviser un combo")
    gm.assert_fits()
    open_kit(gm)
    for name in ("Noter une ligne", "Acolytes, richesses", "Patience", "Fumigène"):
        gm.tap(name, gm.sheet)
        expect(gm.dialog).to_be_visible()
        gm.assert_fits()
        gm.tap("Fermer", gm.dialog)


def test_a_roll_is_made_refused_and_spent_by_keyboard(phones, dice):
    ana, _, conteur = phones

    def reach(name):
        target = ana.page.get_by_role("button", name=name).first
        expect(target).to_be_enabled()
        for _ in range(80):
            if target.evaluate("(button) => button === document.activeElement"):
                return ana.page.keyboard.press("Enter")
            ana.page.keyboard.press("Tab")
        raise AssertionError(name)

    dice.load(13, 6, 6)
    for name in ("Perception", "1d6 + 1 du pot", "Répartir", "Valider (+1 pouvoir)"):
        reach(name)
    expect(cell(ana, "Perception")).to_be_visible()
    assert conteur["Capucine"]["pouvoir"] == 3
