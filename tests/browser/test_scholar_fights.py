"""A melee and a collision through Scholar's screens."""

import re

from playwright.sync_api import expect

from tests.browser.scholar_gestures import says, starting, taps, tick, tool, unfold


def test_a_knight_runs_in_changes_hands_and_parries_in_her_speciality(device, server, party, dice):
    table = party("scholar", era="medieval")
    table.ana.act(
        "character",
        name="Aude",
        caracs={"volonte": 0},
        skills=[{"skill": "armes_tranchantes", "level": 3, "speciality": "duel"}],
        weapons=[{"weapon": "epee"}, {"weapon": "epee"}],
        armours=[{"armour": "bouclier", "quality": 1}],
    )
    table.gm.act("foes", name="Bandit", copies=2, weapon="epee_courte")
    dice.load(5, 6, 1, 2)
    table.gm.act("fight", distance=12, cover="half", together=True)
    gm, aude = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)

    expect(aude.sheet.get_by_role("button", name=starting("Bandit 2"))).to_contain_text("hors d’atteinte")
    aude.tap(starting("Bandit 1"), aude.sheet)
    expect(aude.page.get_by_role("alert")).to_contain_text("Bandit 1 est à 12 m")
    unfold(aude, "Déclarer")
    hands = aude.sheet.locator("#hands")
    expect(hands).to_contain_text("En main : Épée, Bouclier")
    aude.tap("Deux armes : Épée 2")
    expect(hands).to_contain_text("En main : Épée, Épée 2")
    aude.tap("Prendre le bouclier")
    expect(hands).to_contain_text("En main : Épée, Bouclier")
    aude.tap("Défenses réservées +1")
    expect(aude.sheet.locator("#tour")).to_contain_text("−2 à chacune")
    aude.assert_fits()
    dice.load(5)
    with taps(aude, 1):
        aude.tap("Courir vers Bandit 1")
    says(gm, "Aude est à 4 m de Bandit 1")
    expect(aude.sheet.get_by_role("button", name=starting("Bandit 2"))).to_contain_text("4 m")
    aude.tap("Fin du tour")

    dice.load(4, 4, 2, 2, 1, 2)
    gm.tap("Tir groupé")
    gm.assert_fits()
    gm.tap("Tous sur Aude")
    aude.assert_fits()
    aude.tap(re.compile("^Parer · .*duel"), aude.asks)
    # 4 on the dice, Agilité 3, the skill's 3, the shield's 4, the speciality's 1, and -2 for two actions.
    says(gm, "Parade à 13")
    expect(aude.sheet.get_by_role("button", name=starting("Bandit 1"))).to_contain_text("1 m")


def test_a_pursuer_catches_up_rams_and_is_left_behind(device, server, party, dice):
    table = party("scholar")
    table.ana.act("character", name="Marc", caracs={"volonte": 0}, skills=[{"skill": "voiture", "level": 4}])
    for _ in range(2):
        table.gm.act("buy", character="Marc", good="luxe", price=0)
    table.gm.act("foes", name="Sbire", training=4)
    gm, marc = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    tool(gm, "Poursuite")
    gm.sheet.get_by_label("Rôle de Marc").select_option(label="Poursuit")
    gm.sheet.get_by_label("Véhicule de Marc").select_option(value="sportive@luxe#2")
    gm.sheet.get_by_label("Rôle de Sbire").select_option(label="Fuit")
    gm.sheet.get_by_label("Véhicule de Sbire").select_option(label="Fourgon")
    start = gm.sheet.get_by_role("button", name="Lancer la poursuite")
    expect(start).to_have_attribute("data-send", re.compile("fourgon"))
    gm.assert_fits()
    dice.load(6, 5, 1, 2)
    gm.tap("Lancer la poursuite")

    dice.load(3, 3, 5)
    marc.tap(starting("Rapide"), marc.sheet)
    says(gm, "Sbire est rattrapé")
    expect(marc.sheet.locator("#tour")).to_contain_text("−2 à chacune")
    unfold(marc, "Ajuster", marc.sheet.locator("[data-watch=drive]"))
    tick(marc, "Doubler les fuyards")
    marc.assert_fits()
    # 25 m a tour against 15 adds 10. The van has 3 of plating, and the sports car 1.
    dice.load(2, 3, 4, 6)
    marc.tap("Choc par l’arrière sur Sbire", marc.sheet)
    for vehicle in ("Fourgon (Sbire)", "Sportive 2 (Marc)"):
        expect(gm.asks).to_contain_text(f"{vehicle} : que subissent les occupants")
        gm.tap("Indemne", gm.asks)
        expect(gm.page.locator("[aria-busy]")).to_have_count(0)
    expect(gm.card.locator(".verdict")).to_have_text("Choc par l’arrière")
    vehicles = gm.scene.locator("#vehicles li")
    expect(vehicles.filter(has_text="Fourgon")).to_contain_text("−1")
    expect(vehicles.filter(has_text="2 (Marc)")).to_contain_text("détruite")
    expect(marc.sheet.locator(".track")).to_contain_text("Marc · À l’arrêt")
    expect(marc.sheet.get_by_role("button", name="Choc")).to_have_count(0)

    marc.tap("Fin du tour")
    expect(gm.page.locator("#turn")).to_contain_text("Sbire joue")
    table.gm.act("arrange", places=[{"character": "Sbire", "position": 205}])
    gm.tap("Sbire joue")
    dice.load(3, 3)
    gm.tap(starting("Normale"), gm.sheet.locator("[data-watch=drive]", has_text="Fourgon"))
    expect(marc.sheet.locator(".track")).to_contain_text("Sbire sème ses poursuivants")
