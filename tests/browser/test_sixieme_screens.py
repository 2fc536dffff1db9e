"""The rest of Sixième Monde's screens, on its demo."""

import re

from playwright.sync_api import expect

from tests.browser.sixieme_gestures import (
    cell,
    demo,
    more,
    open_drawer,
    open_kit,
    seats,
    set_up,
    tap_cell,
    tick,
    unfold,
)

__all__ = ["demo", "seats"]


def test_a_secret_threshold_with_trucs_then_a_split(demo, dice):
    gm, ana, conteur = demo
    gm.tap("Demander un jet")
    open_drawer(gm, "Compétence imposée")
    gm.dialog.get_by_label("Catégorie").select_option(label="Observations & Environnement")
    more(gm, "Seuil", within=gm.dialog)
    tick(gm.dialog, "Seuil secret")
    gm.tap("Demander", gm.dialog)
    # An acolyte may answer anything.
    expect(ana.sheet.locator(".called .name")).to_have_text(["Intuition", "Perception", "Stratégie", "Margot la pie"])
    tick(ana.sheet.locator("#boosts"), "Fumigène", "Projecteur")
    dice.load(1)
    ana.tap("Perception 16", ana.asks)
    expect(ana.asks).to_contain_text("3 réussites, pour un seuil secret")
    more(ana, "Pouvoir à ajouter", 2, ana.asks)
    ana.answer("Remettre au conteur")
    expect(gm.asks).to_contain_text("5 réussites, pour votre seuil de 2")
    expect(ana.page.locator("#cards")).not_to_contain_text("seuil 2")
    expect(gm.scene.locator("#open-rolls")).to_contain_text("Boulon")
    gm.tap("Retirer la demande")
    expect(gm.scene.locator("#open-rolls")).to_have_count(0)
    gm.tap("Donner le résultat")
    ana.tap("Répartir", ana.asks)
    unfold(ana, "Soigner")
    more(ana, "Rouille")
    expect(ana.sheet).to_contain_text("Rouille (Boulon) : −2 → −1")
    unfold(ana, "Créer")
    ana.sheet.get_by_role("textbox", name="Nouveau truc").fill("Corde")
    more(ana, "Valeur", within=ana.sheet.locator("#new_trucs-0"))
    expect(ana.sheet).to_contain_text("Dette de 1")
    ana.assert_fits()
    ana.tap("Valider (−1 pouvoir)")
    expect(ana.sheet.locator("#boosts")).to_contain_text("Corde +1")
    assert (conteur["Boulon"]["trucs"][0]["uses"], conteur["Capucine"]["pouvoir"]) == (4, -1)


def test_a_fireball_a_charm_and_its_lifting(demo):
    gm, ana, conteur = demo
    gm.tap("Ajouter des PNJ")
    gm.dialog.get_by_label("Nom").fill("Rat")
    more(gm, "Combien", 4, gm.dialog)
    gm.tap("Valider", gm.dialog)
    ana.tap("Sans dés", ana.sheet)
    more(ana, "Réussites", 2)
    unfold(ana, "Frapper")
    tick(ana.sheet, *(f"Rat {number}" for number in range(1, 6)))
    expect(ana.sheet).to_contain_text("5 cibles, pour 1 au plus")
    unfold(ana, "Powas")
    tick(ana.sheet.get_by_role("group", name="Portée", exact=True), "300 m")
    tick(ana.sheet.get_by_role("group", name="Cibles", exact=True), "coût 2")
    expect(ana.sheet).to_contain_text("Dette de 4")
    ana.assert_fits()
    ana.tap("Payer 6")
    expect(ana.scene.get_by_text("hors de combat")).to_have_count(5)

    ana.tap("Sans dés", ana.sheet)
    unfold(ana, "Frapper")
    tick(ana.sheet, "Bagagiste 1")
    ana.sheet.get_by_label("à infliger").fill("Sommeil")
    unfold(ana, "Powas")
    tick(ana.sheet.get_by_role("group", name="Durée", exact=True), "coût 1")
    ana.tap("Payer 2")
    gm.tap(re.compile("Bagagiste 1.*Sommeil"), gm.scene)
    expect(gm.dialog).to_contain_text("Niveau 1 × durée 5 = 5 pouvoir")
    gm.tap("L’en débarrasser")
    expect(gm.card).to_contain_text("se libère")
    assert [conteur[name]["pouvoir"] for name in ("Bagagiste 2", "Le Contrôleur")] == [0, 3]
    gm.tap("Le Contrôleur", gm.scene.locator("#pnjs"))
    more(gm, "Seuil", within=gm.dialog)
    gm.tap("Enregistrer")
    expect(gm.scene).to_contain_text("Professionnel, seuil 4")


def test_a_combo_a_fumble_a_delay_and_bought_failures(demo, dice):
    gm, ana, conteur = demo
    unfold(ana, "Improviser un combo")
    tick(ana.sheet.locator("[data-watch=combo]"), "Arc d’if 6", "Fumigène 3")
    dice.load(20)
    ana.tap("Lancer à 9")
    ana.tap("Récit seulement", ana.asks)
    ana.tap("Bob (+1 pouvoir)", ana.asks)
    expect(gm.page.locator("#turn")).to_contain_text("Bob a la parole")
    expect(gm.scene.locator("#floor")).to_contain_text("se tait depuis le plus longtemps · 1 fumble")

    unfold(ana, "Options du jet")
    ana.sheet.get_by_label("Pour une jauge").select_option(label="Monter à bord")
    dice.load(1)
    tap_cell(ana, "Perception")
    ana.tap("Répartir", ana.asks)
    ana.tap("−1", ana.sheet.get_by_role("group", name="Remplir"))
    more(ana, "Diviser le délai par 2")
    expect(ana.sheet.locator("#till")).to_contain_text("1 min → 30 s")
    ana.tap("Valider", ana.sheet)
    expect(ana.scene).to_contain_text("✓ 3 · Une place sur le marchepied")
    assert "fourgon" not in ana.page.content()

    ana.tap("Sans dés", ana.sheet)
    ana.tap("Plutôt échouer")
    more(ana, "Échecs")
    ana.tap("Payer 2", ana.sheet)
    ana.tap("Répartir", ana.asks)
    unfold(ana, "Abîmer")
    more(ana, "Longue-vue")
    ana.tap("Valider", ana.sheet)
    expect(cell(ana, "Perception").locator(".value")).to_have_text("10")
    assert (conteur["Capucine"]["pouvoir"], conteur["pot"]["dice"]) == (0, 7 + 5 + 2)


def test_sharing_the_loot(demo):
    gm, ana, conteur = demo
    gm.tap("Pouvoir", gm.scene.locator("#play-tools"))
    more(gm, "Pouvoir", 3, gm.dialog)
    gm.tap("Valider", gm.dialog)
    expect(ana.sheet).to_contain_text("Pouvoir 6")
    gm.tap("Pouvoir", gm.scene.locator("#play-tools"))
    gm.tap("Fixer un prix")
    gm.dialog.get_by_role("radio", name="Capucine").check()
    gm.dialog.get_by_label("Pour quoi").fill("Arrêter le temps")
    gm.tap("Demander", gm.dialog)
    ana.tap("Payer (reste 5)")
    ana.tap("Offrir du pouvoir")
    tick(ana.sheet, "Boulon")
    ana.tap("Offrir", ana.sheet.locator("#till"))
    expect(ana.sheet).to_contain_text("Pouvoir 4")

    set_up(gm, "Confier un artefact")
    gm.dialog.get_by_label("Nom").fill("Graal")
    tick(gm.dialog, "Capucine")
    gm.tap("Valider", gm.dialog)
    conteur.act("assign", character="Madame Zéphyr", seat="Ana")
    open_kit(ana)
    ana.tap("Graal", ana.sheet)
    ana.tap("Transmettre")
    tick(ana.dialog, "Madame Zéphyr")
    ana.tap("Valider", ana.dialog)
    expect(ana.latest).to_contain_text("Graal passe à Madame Zéphyr")
    ana.tap("Patience", ana.sheet)
    ana.dialog.get_by_label("Compétence").select_option(label="Stratégie")
    ana.tap("Déplacer : 3 pouvoir")
    ana.tap(re.compile("Patience.*Stratégie"), ana.sheet)
    ana.dialog.get_by_label("Nom").fill("Ruse")
    ana.tap("Enregistrer")
    expect(ana.sheet).to_contain_text("Ruse")
    ana.tap("Acolytes, richesses et notes")
    ana.dialog.get_by_label("Acolyte 3").fill("Bill")
    ana.tap("Enregistrer")
    expect(ana.latest).to_contain_text("modifie")
    ana.assert_fits()
    ana.tap("Retour à la fiche")
    expect(ana.sheet.locator("#cell-acolyte_3")).to_contain_text("Bill")
    expect(cell(ana, "Stratégie")).to_contain_text("Ruse 5")
    assert conteur["Capucine"]["pouvoir"] == 1


def test_the_table_s_rules_a_custom_gauge_and_next_week(demo):
    gm, ana, conteur = demo
    gm.tap("Donner la parole")
    expect(ana.page.locator("#turn.mine")).to_contain_text("Vous avez la parole")
    set_up(gm, "Mode de jeu")
    expect(gm.dialog.get_by_text("La partie a commencé")).to_be_hidden()
    tick(gm.dialog, "Stricte", "Réussites aussi")
    expect(gm.dialog.get_by_text("La partie a commencé")).to_be_visible()
    open_drawer(gm, "Powas et limites")
    gm.dialog.get_by_role("group", name="Amateur").get_by_label("Portée ★").fill("1 lieue")
    gm.dialog.get_by_text("Noms des catégories").click()
    gm.dialog.get_by_label("Perception").fill("Flair")
    gm.tap("Enregistrer")
    expect(ana.scene).to_contain_text("Stricte + Réussites aussi")
    expect(cell(ana, "Flair")).to_be_visible()
    assert conteur["settings"]["amateur"]["portee"] == "1 lieue"

    gm.tap("Ouvrir une jauge")
    gm.dialog.get_by_label("Nom").fill("Zzzabur")
    tick(gm.dialog, "Sans l’objectif")
    open_drawer(gm, "Délai")
    gm.dialog.get_by_label("Délai").fill("8")
    gm.dialog.get_by_text("Mes propres paliers").click()
    for index, at in enumerate((5, 10, 15)):
        gm.dialog.get_by_label("Palier", exact=True).nth(index).fill(str(at))
    gm.tap("Valider", gm.dialog)
    expect(gm.scene).to_contain_text("0 / 15")
    expect(ana.scene).to_contain_text(re.compile(r"8 h\s*0 / \?"))

    set_up(gm, "Nouvelle partie")
    tick(gm.dialog, "Bob")
    gm.tap("Commencer")
    ana.tap("Je m’assieds : 3d6 au pot")
    expect(ana.scene).to_contain_text("Pot commun · 7 dés")
    expect(ana.asks).to_be_empty()


def test_a_second_character_loot_and_a_truc_evicted_or_extended(demo, dice):
    gm, ana, conteur = demo
    conteur.act("edit", document="settings", values={"slots": 2})
    open_kit(gm)
    for kind, name in (("Truc", "Corde"), ("Grosse merde", "Charme")):
        gm.tap("Noter une ligne")
        gm.tap(kind, gm.dialog)
        expect(gm.dialog.locator("[aria-pressed=true]")).to_have_text(kind)
        gm.dialog.get_by_label("Nom").fill(name)
        gm.tap("Ajouter", gm.dialog)
        expect(gm.sheet).to_contain_text(name)
    ana.tap("Fumigène 3", ana.asks)
    expect(gm.sheet).to_contain_text("2 sur 2")

    unfold(ana, "Options du jet")
    ana.sheet.get_by_label("Pour soigner").select_option(label="Corde (Capucine) · seuil 1")
    dice.load(11, 3)
    tap_cell(ana, "Perception")
    ana.tap("Répartir", ana.asks)
    unfold(ana, "Ajouter des powas")
    more(ana, "Cibles", within=ana.sheet.locator("#fold-extend"))
    tick(ana.sheet.locator("#recipients"), "Boulon")
    more(ana, "Qualité du récit")
    ana.assert_fits()
    ana.tap("Valider (+1 pouvoir)")
    expect(ana.sheet).to_contain_text("Pouvoir 3")
    assert [(truc["name"], truc["value"]) for truc in conteur["Boulon"]["trucs"]] == [("Projecteur", 2), ("Corde", 2)]

    ana.tap("Menu")
    ana.tap("Créer un personnage")
    ana.dialog.get_by_label("Nom").fill("Nova")
    ana.tap("Lancer les dix dés")
    ana.tap("Le mettre en jeu")
    expect(ana.sheet.locator("#benched")).to_have_count(0)
    ana.tap("Placer les addons de Nova")
    expect(ana.sheet).to_contain_text("10 dés à placer")
    ana.assert_fits()
    ana.tap("Le mettre en jeu")
    expect(ana.sheet.locator("#benched")).to_have_count(0)
