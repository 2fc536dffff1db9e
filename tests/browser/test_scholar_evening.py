"""A whole evening of Scholar through its screens: a GM on a laptop, three players on phones, every tap counted."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.scholar_gestures import nudge, reserve_a_defence, starting, taps, tick, tool, unfold, visit


def build(screen, name, caracs, gimmicks, skills):
    screen.tap("Créer un personnage")
    screen.sheet.get_by_label("Nom", exact=True).fill(name)
    for step, picks in (("Caractéristiques", caracs), ("Gimmicks", gimmicks)):
        unfold(screen, starting(step))
        nudge(screen, **picks)
    unfold(screen, starting("Compétences"))
    for family, picks in skills.items():
        if family != "Base":
            unfold(screen, starting(family), screen.sheet.locator("#step-skills"))
        nudge(screen, **picks)
    screen.assert_fits()


def equip(screen, spent, left, **counters):
    expect(screen.sheet.locator(".budget")).to_contain_text(spent)
    expect(screen.sheet.locator(".complaint")).to_have_count(0)
    screen.tap("Créer et s’équiper")
    expect(screen.sheet.locator(".budget")).to_contain_text("10 PE")
    for counter, ware in counters.items():
        shelf = screen.sheet.locator(f"#counter-{counter}")
        shelf.locator("summary").click()
        screen.tap(starting(ware), shelf)
        expect(screen.sheet.locator("#belongings")).to_contain_text(ware)
    expect(screen.sheet.locator(".budget dd").first).to_have_text(left)
    screen.assert_fits()
    screen.tap("Terminer la création")


def figures(screen):
    return screen.sheet.locator("#signs")


def three_characters(gm, lea, marc, ines):
    skills = {
        "Base": {"Acrobaties": 3, "Athlétisme": 3, "Vigilance": 3, "Corps à corps": 3},
        "Armes": {"Armes d’épaule": 5, "Armes de poing": 2},
    }
    build(
        lea,
        "Léa",
        {"Dextérité": 1, "Force": 1, "Charisme": -1, "Savoir": -1},
        {"Increvable": 1, "Réflexes éclairs": 1},
        skills,
    )
    expect(lea.sheet.locator("#faults")).to_contain_text("4 au plus à la création")
    expect(gm.scene).to_contain_text("Le budget est dépassé de 1 PCP")
    lea.page.reload()
    expect(lea.live().sheet.locator(".budget")).to_contain_text("21/20")
    unfold(lea, starting("Compétences"))
    unfold(lea, starting("Armes"))
    nudge(lea, **{"Armes d’épaule": -1})
    equip(lea, "20/20", "0 PE", weapon="Fusil d’assaut", armour="Cuir rigide")
    expect(figures(lea)).to_contain_text(re.compile(r"Initiative\s*7\s*Vitesse\s*3\+d8"))

    skills = {
        "Base": {"Acrobaties": 2, "Baratin": 3, "Vigilance": 2},
        "Déplacement": {"Voiture": 4},
        "Armes": {"Armes de poing": 3},
        "Technique": {"Mécanique": 3},
    }
    build(marc, "Marc", {"Dextérité": 1}, {"Pilote hors pair": 1}, skills)
    expect(marc.sheet.locator("#faults")).to_contain_text("on ne sait pas nager")
    equip(
        marc,
        "20/20",
        "1 PE",
        weapon="Moyen calibre",
        armour="Gilet pare-balles",
        vehicle="Grosse moto, voiture moyenne",
    )
    expect(figures(marc)).to_contain_text(re.compile(r"Initiative\s*6\s*Vitesse\s*3\+d6"))

    skills = {
        "Base": {"Soigner": 4, "Psychologie": 4, "Remarquer": 4, "Vigilance": 2},
        "Sciences et érudition": {"Occultisme": 4, "Histoire": 3, "Sciences": 4},
        "Sorts": {"Guérison": 2},
    }
    build(
        ines, "Inès", {"Intelligence": 1, "Agilité": -1, "Dextérité": -1, "Force": -2}, {"Magie (blanche)": 2}, skills
    )
    unfold(ines, "Profil")
    tick(ines, "Vieil expérimenté")
    ines.sheet.get_by_label("Sciences · Sujet").first.fill("Biologie")
    equip(ines, "29/29", "6 PE", item="Trousse de soins", weapon="Petit calibre")
    expect(figures(ines)).to_contain_text(re.compile(r"Initiative\s*5\s*Vitesse\s*3\+d4"))


def gunfight(gm, lea, marc, ines, dice):
    gm.tap("PNJ", gm.scene)
    gm.sheet.get_by_role("spinbutton", name="Exemplaires").fill("6")
    gm.tap(starting("Sbire"), gm.sheet)
    gm.tap("Menu")
    unfold(gm, "Mes préférences", gm.dialog)
    with gm.page.expect_response(lambda response: "never" in (response.request.post_data or "")):
        gm.dialog.get_by_role("group", name="Se défendre").get_by_label("Jamais").check()
    gm.tap("Fermer", gm.dialog)
    unfold(lea, "Viser")
    lea.tap("Viser Sbire 1")
    expect(lea.latest).to_contain_text("Léa vise Sbire 1")

    gm.tap("Combat", gm.scene)
    gm.sheet.get_by_label("Distance").fill("12")
    gm.sheet.get_by_label("Couvert des PNJ").select_option(label="Demi-couvert")
    dice.load(5, 5, 2, 2, 2, 3, 3, 5, 5)
    with taps(gm, 1):
        gm.tap("Lancer l’initiative")
    order = gm.scene.locator("#order li:not(.down) .who b")
    thugs = [f"Sbire {number}" for number in range(1, 7)]
    expect(order).to_have_text(["Léa", *thugs, "Inès", "Marc"])
    for player in (lea, marc):
        with taps(player, 2):
            reserve_a_defence(player)
        expect(player.sheet.locator("#tour")).to_contain_text("−2 à chacune")

    dice.load(4, 5, 4, 5, 4, 2, 3, 1, 1, 6, 5)
    with taps(lea, 3):
        tick(lea, "Rafale d6")
        tick(lea, "Toucher aussi Sbire 2")
        spacing = lea.sheet.get_by_role("spinbutton", name="Mètres entre les cibles")
        expect(spacing).to_have_value("0")
        spacing.fill("3")
        lea.tap(starting("Sbire 1"), lea.sheet)
    for said in ("Attaque : 15", "5 balles touchent sur 6", "Sbire 1 perd connaissance", "Sbire 2 succombe", "30 → 24"):
        expect(gm.card).to_contain_text(said)
    for said in (
        "Visée +2",
        "Demi-couvert −2",
        "Actions multiples −2",
        "1 touche perdue entre les cibles ; répartition : 2, 2",
        "Malus (Sbire 1) : −4 → −5",
    ):
        expect(gm.card).to_contain_text(said)
    for dealt in ("16, poitrine", "12, membre", "9, membre", "18, tête"):
        expect(gm.card).to_contain_text(f"Dégâts : {dealt}")
    expect(lea.card).not_to_contain_text("Constitution")
    lea.assert_fits()
    lea.tap("Fin du tour")

    dice.load(4, 5, 4, 4, 5, 4, 3, 3, 4, 5, 1, 1, 2)
    with taps(gm, 5):
        gm.tap("Tir groupé")
        for thug, hero in (("Sbire 3", "Marc"), ("Sbire 4", "Inès"), ("Sbire 5", "Léa")):
            tick(gm, hero, gm.sheet.get_by_role("group", name=thug))
        gm.assert_fits()
        gm.tap("Feu", gm.sheet)
    with taps(marc, 1):
        marc.tap("Esquiver", marc.asks)
    ines.tap("Encaisser", ines.asks)
    for said in ("passe de 13 à 11", "15 − 5 = 10", "Inès subit : Blessure sérieuse", "s’enraye"):
        expect(gm.card).to_contain_text(said)
    expect(gm.card).to_contain_text("Marc subit : Blessure superficielle (poitrine)")
    for player, malus in ((marc, "Aucun malus de blessure"), (ines, "Malus −2 à tout")):
        expect(player.sheet.locator("#malus")).to_have_text(malus)
    expect(ines.sheet.locator("#effects")).to_contain_text("Saigne")
    expect(order).to_have_text(["Léa", *thugs[2:], "Marc", "Inès"])
    gm.tap("Sbire 5", gm.scene)
    expect(gm.sheet.get_by_role("button", name="Désenrayer (5 points)")).to_be_visible()
    gm.tap("Fin du tour")
    gm.tap("Sbire 6 joue")
    expect(gm.sheet.locator("h2").first).to_have_text("Sbire 6")
    unfold(gm, "Viser")
    dice.load(4, 2)
    gm.tap("Maximum", gm.sheet)
    expect(gm.card.locator(".verdict")).to_have_text("9 m")
    gm.tap("Fin du tour")
    for player, name in ((marc, "Marc"), (ines, "Inès")):
        expect(player.page.locator("#turn")).to_contain_text("À vous de jouer")
        expect(lea.page.locator("#turn")).to_contain_text(f"{name} joue")
        player.tap("Fin du tour")
    lea.page.reload()
    expect(lea.live().page.locator("#turn")).to_contain_text(re.compile(r"Tour 2.*À vous de jouer"))
    expect(lea.sheet.locator("#tour")).to_contain_text("1 action, 1 défense")
    gm.tap("Terminer le combat", gm.scene)


def chase(gm, lea, marc, dice):
    tool(gm, "Poursuite")
    for label, option in (
        ("Rôle de Marc", "Fuit"),
        ("Véhicule de Marc", "Voiture · Grosse moto, voiture moyenne"),
        ("Rôle de Léa", "Avec Marc"),
        ("Rôle de Sbire 3", "Poursuit"),
        ("Véhicule de Sbire 3", "Fourgon"),
        ("Terrain", "Terrain encombré"),
    ):
        gm.sheet.get_by_label(label).select_option(label=option)
    gm.sheet.get_by_label("Écart").fill("40")
    expect(gm.sheet.get_by_role("button", name="Lancer la poursuite")).to_have_attribute(
        "data-send", re.compile('"gap": "40"')
    )
    gm.assert_fits()
    dice.load(5, 6, 1, 2, 1, 5, 5)
    gm.tap("Lancer la poursuite")
    expect(marc.sheet.locator(".track")).to_contain_text("40 m d’avance, semés à 150 m")
    dice.load(3, 4, 2, 7, 5, 3, 4, 5, 5, 2, 2)
    with taps(marc, 1):
        marc.tap(starting("Maximum"), marc.sheet)
    expect(marc.latest).to_contain_text("Ça passe (13) : 27 m")
    for said in ("Maximum −2", "Terrain encombré −2", "Pilote hors pair +2"):
        expect(gm.card).to_contain_text(said)
    marc.assert_fits()
    marc.tap("Fin du tour")
    with taps(gm, 2):
        gm.tap("Sbire 3 joue")
        gm.tap(starting("Rapide"), gm.sheet.locator("[data-watch=drive]", has_text="Fourgon"))
    expect(gm.card.locator(".verdict")).to_have_text("Embardée (8) : 15 m")
    expect(lea.sheet.locator(".track")).to_contain_text("52 m d’avance")
    gm.tap("Fin du tour")
    expect(lea.page.locator("#turn")).to_contain_text("À vous de jouer")
    lea.tap(starting("Sbire 3"), lea.sheet)
    lea.tap("Garder", lea.asks)
    for said in ("Allure (Maximum) −4", "Distance (52 m) −4", "Tireur à 32 km/h −1"):
        expect(gm.card).to_contain_text(said)
    gm.tap("Terminer le combat", gm.scene)


def horror(gm, marc, ines, dice):
    dice.load(5, 6, 3, 4, 3, 4, 4, 4, 1, 1, 2)
    with taps(gm, 4):
        tool(gm, "Horreur")
        tick(gm, re.compile("^9$"))
        expect(gm.sheet.locator(".chip", has_text="Léa")).to_contain_text("17 %")
        gm.tap("Tester la santé mentale")
    marc.tap("Garder", marc.asks)
    expect(ines.asks).to_contain_text("Inès : 5")
    expect(gm.card).not_to_contain_text("Crise")
    ines.tap("Relancer", ines.asks)
    expect(marc.sheet.locator("#effects")).to_contain_text("Tremblements")
    expect(ines.sheet.locator("#effects")).to_contain_text("Phobie")
    expect(figures(ines)).to_contain_text(re.compile(r"Volonté\s*2.*Mental\s*5", re.DOTALL))
    for said in ("Léa : 11, garde son calme", "Marc : 7, crise de niveau 1", "Inès : 6, crise de niveau 2"):
        expect(gm.card).to_contain_text(said)


def healing(gm, marc, ines, dice):
    gm.tap("Horloge", gm.scene)
    expect(gm.sheet).to_contain_text(re.compile("Après (4 heures|3 heures 59 minutes), Inès perd un point de Destin"))
    dice.load(3, 3, 2, 4)
    with taps(ines, 1):
        ines.tap("Soigner Inès")
    expect(ines.latest).to_contain_text("Réussite : 11")
    for said in ("Trousse de soins +1", "Difficulté −2", "Blessures −2", "Trousse de soins : 8 → 5"):
        expect(ines.card).to_contain_text(said)
    expect(ines.sheet.locator("#effects")).not_to_contain_text("Saigne")
    expect(ines.sheet.locator(".wound")).to_contain_text("guérie dans 1 jour")
    gm.tap("Laisser passer 2 minutes", gm.scene.locator("#time-owed"))
    expect(marc.sheet.locator(".wound")).to_have_count(0)
    gm.tap("Fin de la scène")
    expect(marc.sheet.locator("#effects")).to_have_count(0)
    gm.tap("+ 1 jour")
    expect(ines.sheet.locator(".wound")).to_have_count(0)
    expect(ines.sheet.locator("#effects")).to_contain_text("Phobie")


def experience(gm, lea, ines):
    tool(gm, "Fin du scénario")
    tick(gm, "Bonne interprétation")
    gm.tap("+1", gm.sheet.get_by_role("group", name="Objectifs majeurs"))
    expect(gm.sheet).to_contain_text("Léa gagne 4 XP")
    gm.tap("Donner les XP")
    expect(lea.latest).to_contain_text("4 XP")
    visit(lea, "Progression")
    lea.tap(starting("Armes de poing"), lea.sheet)
    expect(lea.sheet.get_by_role("button", name="Armes de poing")).to_contain_text("3 › 4")
    expect(lea.card).to_contain_text("Armes de poing à 3, pour 3 XP")
    expect(lea.page.locator("[aria-busy]")).to_have_count(0)
    lea.tap(starting("Armes de poing"), lea.sheet)
    expect(lea.page.get_by_role("alert")).to_contain_text("un seul niveau par scénario")
    visit(ines, "Progression")
    ines.tap(starting("Guérison"), ines.sheet)
    expect(ines.page.get_by_role("alert")).to_contain_text("ne dépasse pas son domaine")
    gm.sheet.get_by_label("Temps écoulé").select_option(label="Une saison")
    gm.tap("Nouveau scénario", gm.sheet)
    expect(gm.card).to_contain_text("Léa touche 5 PE")
    expect(lea.sheet).to_contain_text("1 échange à faire")
    lea.assert_fits()


def test_an_evening_with_no_paper(device, server, party, dice):
    table = party("scholar", era="medieval")
    gm = device("laptop").sit(server, table.gm)
    tool(gm, "Réglages")
    gm.tap("Contemporain", gm.sheet)
    expect(gm.sheet).to_contain_text("1 PE = 100 €")
    lea, marc, ines = (device("phone").sit(server, seat) for seat in (table.ana, table.bob, table.join("Zoé")))
    three_characters(gm, lea, marc, ines)
    gunfight(gm, lea, marc, ines, dice)
    chase(gm, lea, marc, dice)
    horror(gm, marc, ines, dice)
    healing(gm, marc, ines, dice)
    experience(gm, lea, ines)


def test_the_usual_gestures_stay_within_their_budgets(device, server, party, dice):
    table = party("scholar")
    table.ana.act(
        "character",
        name="Léa",
        skills=[{"skill": "vigilance", "level": 2}],
        weapons=[{"weapon": "couteau"}, {"weapon": "moyen_calibre"}],
    )
    table.gm.act("foes", name="Sbire", copies=6, weapon="moyen_calibre", constitution=6)
    table.gm.act("preferences", habits=[{"topic": "scholar.topic.defend", "standing": "never"}])
    gm, lea = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    dice.load(4, 4, 4, 4)
    with taps(lea, 2):
        tick(lea, "Difficile −2")
        lea.tap(starting("Vigilance"), lea.sheet)
    expect(lea.latest).to_contain_text("Réussite : 11")
    expect(lea.page.locator("[aria-busy]")).to_have_count(0)
    with taps(lea, 1):
        lea.tap(starting("Vigilance"), lea.sheet)
    expect(lea.latest).to_contain_text("Réussite : 13")

    dice.load(4, 4, 4, 3, 5, 5, 5, 3, 5, 5, 5, 5)
    with taps(lea, 2):
        tick(lea, "Moyen calibre")
        lea.tap(starting("Sbire 1"), lea.sheet)
    expect(lea.latest).to_contain_text("Blessure superficielle (abdomen)")
    expect(lea.page.locator("[aria-busy]")).to_have_count(0)
    with taps(lea, 1):
        lea.tap(starting("Sbire 1"), lea.sheet)
    expect(lea.latest).to_contain_text("Blessure légère (poitrine)")
    with taps(gm, 1):
        gm.tap("Annuler", gm.page.locator(".card", has_text="Blessure légère"))
    expect(lea.sheet.locator(".count")).to_have_text("5/6")
    with taps(lea, 3):
        unfold(lea, "Situation")
        unfold(lea, "Zone visée")
        tick(lea, "Tête")
    lea.tap(starting("Sbire 1"), lea.sheet)
    expect(lea.latest).to_contain_text("Blessure sérieuse (tête)")

    dice.load(1, 2, 5, 5, *[2, 3] * 6)
    table.gm.act("fight", together=True)
    expect(gm.page.locator("#turn")).to_contain_text("Sbire 2 joue")
    with taps(gm, 2):
        gm.tap("Tir groupé")
        gm.tap("Tous sur Léa")
    expect(gm.card.locator(".verdict")).to_have_text("0 attaque touche sur 6")


@pytest.mark.parametrize(("kind", "locale"), [("phone", "fr-FR"), ("laptop", "en-GB")])
def test_every_page_of_the_demo_opens_and_fits(device, server, kind, locale):
    links = server.host.demo(GAMES["scholar"], locale[:2])
    gm = device(kind, locale).visit(server, links.gm_path).live()
    for tab, pages in (
        ("scene", "time fight foes hazards"),
        ("tools", "chase group horror rewards workshop rules"),
        ("sheet", "shop contest progress"),
    ):
        for page in pages.split():
            if kind == "phone":
                gm.page.locator(f".tabs [data-show={'sheet' if tab == 'sheet' else 'scene'}]").click()
            if tab == "tools":
                gm.scene.locator("[data-open=setup]").click()
            within = gm.dialog if tab == "tools" else gm.page.locator(f"#{tab}")
            within.locator(f"[data-pick*='\"{page}\"']").first.click()
            expect(gm.sheet.locator(f"#page-{page}")).to_be_visible()
            gm.page.evaluate("document.querySelectorAll('#sheet details').forEach((each) => (each.open = true))")
            gm.assert_fits()
            gm.sheet.locator("header button").first.click()
            expect(figures(gm)).to_be_visible()
