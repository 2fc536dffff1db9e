"""Scholar's dialogs and gear: the paper sheet, the pencils, and what is used from the equipment page."""

import re

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.scholar_gestures import back, says, starting, tick, tool, unfold, visit
from tests.browser.screens import SITE


def add_line(screen, rows, label, **values):
    box = screen.dialog.locator(f"[data-rows={rows}]")
    screen.tap("Ajouter", box)
    line = box.locator("[data-row]").last
    line.locator("select").first.select_option(label=label)
    for name, value in values.items():
        line.get_by_label(name).first.fill(value)
    return line


def save(screen):
    screen.assert_fits()
    screen.tap("Enregistrer", screen.dialog)
    expect(screen.dialog).to_be_hidden()


def test_a_paper_sheet_is_copied_then_corrected(device, server, party):
    table = party("scholar")
    table.gm.act("invent", own_weapon={"name": "Dard", "damage": 5})
    ana = device("phone").sit(server, table.ana)
    ana.tap("Saisir un personnage")
    ana.dialog.get_by_label("Nom", exact=True).fill("Inès")
    ana.dialog.get_by_label("Perception").fill("5")
    add_line(ana, "skills", "Sciences", Niveau="4", Sujet="Biologie", Spécialité="poisons")
    add_line(ana, "skills", "Vigilance", Niveau="2")
    add_line(ana, "gimmicks", "Magie (blanche)", Niveau="2")
    add_line(ana, "gimmicks", "Survivor", **{"Porte sur": "jungle"})
    add_line(ana, "weapons", "Dard")
    add_line(ana, "armours", "Casque")
    topics = add_line(ana, "gear", "Grimoire").get_by_label("Sujet")
    for index, spell in enumerate(("Guérison", "Aura")):
        topics.nth(index).select_option(label=spell)
    ana.assert_fits()
    ana.tap("Valider")
    expect(ana.sheet.locator("#signs")).to_contain_text(re.compile(r"Initiative\s*7"))
    for said in ("Sciences (Biologie)", "Magie (blanche)", "Survivor (jungle)", "Dard", "Casque"):
        expect(ana.sheet).to_contain_text(said)
    before = table.ana["Inès"]
    assert before["gear"][0]["topics"] == ["guerison", "aura"]

    ana.tap("Modifier la fiche")
    expect(ana.dialog.get_by_label("Concept")).to_be_visible()
    expect(ana.dialog.get_by_label("Points de Destin")).to_have_count(0)
    for part in ("Compétences", "Gimmicks", "Équipement"):
        unfold(ana, part, ana.dialog)
    added = {"skills": "Soigner", "gimmicks": "Chanceux", "weapons": "Bâton", "gear": "Sac"}
    for rows, label in added.items():
        add_line(ana, rows, label)
    save(ana)
    assert {rows: table.ana["Inès"][rows][:-1] for rows in added} == {rows: before[rows] for rows in added}
    expect(ana.sheet).to_contain_text("Chanceux")


def test_the_gm_s_pencils_set_any_value_and_lose_no_other(device, server, party, dice):
    table = party("scholar", era="cyber")
    pistol = {"weapon": "moyen_calibre", "nickname": "Lucie", "tech": "laser", "interfaced": True, "traits": ["far"]}
    table.ana.act("character", name="Léa", weapons=[pistol], gimmicks=[{"gimmick": "arme_fetiche"}])
    passing = {"wounds": [{"severity": "light", "age": 60}], "effects": [{"source": "gusts", "left": 90, "delay": 3}]}
    table.gm.act("edit", document="Léa", values=passing)
    table.gm.act("foes", name="Garde")
    before = table.gm["Léa"]
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Modifier la fiche")
    gm.dialog.get_by_label("Points de Destin").fill("1")
    add_line(gm, "wounds", "sérieuse").get_by_label("Localisation").select_option(label="tête")
    for part in ("Équipement", "Effets, munitions"):
        unfold(gm, part, gm.dialog)
    add_line(gm, "weapons", "Bâton")
    add_line(gm, "effects", "Phobie")
    add_line(gm, "magazines", "Lucie (laser)", **{"Coups tirés": "4"})
    save(gm)
    says(gm, "Points de Destin : 3 → 1")
    for said in ("Saigne", "Phobie", "2/6"):
        expect(gm.sheet).to_contain_text(said)
    lists = ("wounds", "effects", "weapons")
    assert [table.gm["Léa"][rows][:-1] for rows in lists] == [before[rows] for rows in lists]

    tool(gm, "Réglages")
    gm.tap(starting("Épuisement"), gm.sheet)
    says(gm, "Épuisement")
    gm.tap(starting("1 PE ="))
    gm.dialog.get_by_label("Monnaie").fill("€$")
    save(gm)
    expect(gm.sheet).to_contain_text("1 PE = 1000 €$")
    assert table.gm["settings"]["exhaustion"]

    dice.load(5, 5, 2, 2)
    table.gm.act("chase", entrants=[{"character": "Léa", "fleeing": True}, {"character": "Garde", "sample": "moto"}])
    gm.tap("Distance, couvert, terrain", gm.scene)
    tick(gm, "Surface glissante", gm.dialog)
    save(gm)
    expect(gm.scene.locator(".track")).to_contain_text("Surface glissante")
    gm.tap("Modifier Garde", gm.scene)
    add_line(gm, "dents", "dommages graves")
    save(gm)
    expect(gm.scene.locator("#vehicles .danger")).to_contain_text("−4")
    visit(gm, "Combat", gm.scene)
    gm.sheet.get_by_label("Rang · Garde").fill("20")
    gm.sheet.get_by_label("Position (m) · Léa").fill("35")
    gm.tap("Corriger les places")
    expect(gm.scene.locator("#order .who b")).to_have_text(["Garde", "Léa"])
    expect(gm.scene.locator(".track")).to_contain_text("35 m d’avance")
    gm.assert_fits()
    gm.tap("Sortir du combat · Garde")
    expect(gm.scene.locator("#order .who b")).to_have_text(["Léa"])

    gm.tap("Ajouter des", gm.scene.locator("#foes"))
    gm.dialog.get_by_label("Nom", exact=True).fill("Drone")
    gm.dialog.get_by_label("Combien").fill("2")
    gm.tap("Valider")
    gm.tap("Drone 2", gm.scene)
    gm.tap("Garder en bibliothèque")
    visit(gm, "PNJ", gm.scene)
    gm.tap("Modifier Drone", gm.sheet.locator("#models"))
    gm.tap("Organiser", gm.sheet)
    gm.tap("Mettre à la corbeille", gm.dialog)
    visit(gm, "PNJ", gm.scene)
    expect(gm.sheet.locator("#models")).not_to_contain_text("Drone")


def test_gear_is_used_from_the_equipment_page(device, server, party, dice):
    table = party("scholar", era="space")
    gear = [{"item": key} for key in ("lampe", "pieges", "mallette_mystere", "cheval", "cellulaire_brouille")]
    table.ana.act("character", name="Léa", gear=gear, purse=20, weapons=[{"weapon": "derringer"}])
    table.bob.act("character", name="Marc")
    table.gm.act("foes", name="Garde")
    table.gm.act("edit", document="Léa", values={"magazines": [{"weapon": "derringer", "spent": 1, "jam": 2}]})
    for good in ("corvette", "fortune_1"):
        table.gm.act("buy", character="Léa", good=good, price=0)
    gm, lea = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    dice.load(4, 4, 5, 4, 1, 3, 3)
    for button, result in (("Désenrayer", "Réussite : 11"), ("Recharger", "recharge")):
        lea.tap(button)
        says(lea, result)
    visit(lea, "Équipement")
    for button, result in (
        ("Allumer", "Lampe allumée"),
        ("Refaire le plein", "20 PE → 19 PE"),
        ("Poser", "Réussite : 12"),
        ("Passer un détecteur", "sonne"),
        ("Ordinateur de bord", "19 PE → 13 PE"),
        ("Donner à Marc", "13 PE → 12 PE"),
        ("Retirer de l’épargne", "12 PE → 13 PE"),
        ("Faire combattre", "Cheval (Léa) entre en scène"),
    ):
        lea.tap(button, lea.sheet)
        says(lea, result)
    unfold(lea, "Ce que rapporte une vente")
    expect(lea.sheet.locator(".spread")).to_contain_text("120 % du prix")
    lea.assert_fits()
    visit(gm, "Équipement")
    gm.tap("Garde", gm.sheet.get_by_role("group", name="Qui tente de l’écouter"))
    says(gm, "Échec : 7")
    expect(lea.card).to_contain_text("entre en scène")
    back(lea)
    expect(lea.sheet.locator("#effects")).to_contain_text("Lampe allumée")


def test_the_demo_s_first_burst_is_in_view_on_a_phone_and_takes_only_a_keyboard(device, server, dice):
    links = server.host.demo(GAMES["scholar"], "fr")
    server.host.session(links.table).act(
        {"action": "preferences", "habits": [{"topic": "scholar.topic.defend", "standing": "never"}]}
    )
    ana = device("phone").join(f"http://{SITE}:{server.port}{links.invite_path}", "Ana")
    ana.tap("Jouer Nour")
    target = ana.sheet.get_by_role("button", name=starting("Sbire 1"))
    expect(target).to_be_in_viewport(ratio=1)
    keys = ana.page.keyboard

    def reach(control):
        for _ in range(100):
            if control.evaluate("(each) => each === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError("Tab never gets there")

    reach(ana.sheet.get_by_label("Simple"))
    for _ in range(3):
        keys.press("ArrowRight")
    expect(ana.sheet.get_by_label("Toucher aussi Sbire 2")).to_be_visible()
    reach(target)
    dice.load(4, 5, 4, 6, 5)
    keys.press("Enter")
    says(ana, "5 balles touchent sur 6")
    expect(ana.latest).to_contain_text("Blessure mortelle (tête)")
    reach(ana.page.get_by_role("button", name="Fin du tour"))
    keys.press("Space")
    expect(ana.page.locator("#turn")).to_contain_text("Gaspard joue")
