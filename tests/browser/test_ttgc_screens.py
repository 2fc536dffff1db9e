"""The screens that an evening of edition 4 does not reach."""

import re

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.map_gestures import MapScreen, middle
from tests.browser.ttgc_gestures import expect_moves, open_page


def test_edition_3_s_luck_and_destiny(device, server, party, dice):
    table = party("ttgc", edition="3", options=["destiny"])
    table.ana.act("character", name="Léa")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    dice.load(4, 5, 3)
    ana.tap("dé de chance", ana.sheet)
    expect(ana.sheet.get_by_role("button", name="Force")).to_contain_text("41 %")
    ana.assert_fits()
    ana.tap("Parcours")
    ana.sheet.get_by_label("Objectif personnel").fill("Rentrer")
    ana.tap("Proposer")
    gm.tap("Approuver", gm.asks)
    ana.tap("Accomplir son destin")
    expect(ana.latest).to_contain_text("Le destin sourit")


def test_the_gm_writes_trees_that_a_player_climbs(device, server, party, dice):
    table = party("ttgc", extension="ancient_fortress", skill_model="progressive")
    table.ana.act("character", name="Léa")
    table.gm.act("edit", document="Léa", values={"dna": 2, "skill_points": 2, "mutation_points": 90})
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.tap("Menu")
    gm.tap("Univers de la table")
    for kind in ("Nouvelle race", "Nouvelle classe", "Nouvelle affiliation", "Nouveau gène", "Nouvelle compétence"):
        gm.tap(kind)
        gm.dialog.get_by_label("Nom", exact=True).fill(f"Zêta {kind.split()[1]}")
        gm.assert_fits()
        gm.tap("Enregistrer")
        expect(gm.dialog).to_be_hidden()
    for page, node, button, result in (
        ("Gènes", "gène", "Activer", "X-O"),
        ("Compétences", "compétence", "Débloquer", "✓"),
    ):
        open_page(ana, page)
        ana.tap(f"Zêta {node}", ana.sheet)
        ana.tap(button, ana.sheet)
        expect(ana.sheet.locator(".node")).to_contain_text(result)
        ana.assert_fits()
        ana.tap("Retour")
    ana.tap("Parcours")
    ana.tap("Rejoindre Zêta")
    gm.tap("Retour")
    gm.tap("Parcours")
    gm.tap("Initier")
    expect(ana.sheet).to_contain_text("niveau 1 / 5")
    gm.tap("Retour")
    open_page(gm, "Gènes")
    dice.load(30, 4)
    gm.tap("Exposer")
    gm.tap("Thérapie génique")
    expect(ana.latest).to_contain_text("guérit")


def test_sealed_actions_aura_and_piloting(device, server, party, dice):
    table = party("ttgc", extension="xyord", options=["turn_order", "grid", "piloting", "inventory"])
    table.gm.act("define", race={"name": "Xyord", "has_aura": True})
    table.ana.act("character", name="Léa", race="Xyord")
    table.gm.act("foes", name="Garde")
    table.gm.act("fight", ties="simultaneous")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    ana.tap("Points d’aura", ana.sheet)
    ana.assert_fits()
    ana.tap("Ajouter", ana.dialog)
    dice.load(4)
    ana.tap("Aura contre Garde")
    expect(ana.latest).to_contain_text("Bonus retirés et −20")
    ana.tap("Pilotage")
    ana.tap("Véhicule lourd")
    expect(ana.latest).to_contain_text("Échec")
    board = MapScreen(ana).ready()
    board.drag(middle(3, 6), middle(3, 4))
    expect(ana.latest).to_contain_text("Léa a scellé son action")
    board.expect_at("Léa", 3, 6)
    ana.tap("Fiche", ana.page.locator(".tabs"))
    ana.tap("Retour")
    ana.sheet.get_by_label("Autre action").fill("Je sonne l’alarme")
    ana.tap("Sceller")
    gm.tap("Gérer le combat")
    expect(gm.sheet).to_contain_text("Léa a scellé son action")
    expect(ana.sheet.get_by_label("Autre action")).to_have_value("")
    for screen in (ana, gm):
        screen.assert_fits()
    gm.tap("Dévoiler et résoudre")
    expect(ana.card).to_contain_text("Je sonne l’alarme")
    board.ready().expect_at("Léa", 3, 4)
    drawing = MapScreen(gm).ready()
    drawing.choose("Murs, portes et lumières", "Case pleine")
    drawing.tap(middle(6, 4))
    expect(ana.page.locator(".map-blocks")).to_have_attribute("d", re.compile("^M6[ ,]4[^M]*$"))


def press(screen, *keys):
    for key in keys:
        screen.page.keyboard.press(key)


def test_ties_are_settled_another_way_in_mid_fight(device, server, party):
    table = party("ttgc", options=["grid", "turn_order"])
    table.ana.act("character", name="Léa", stats={"agilite": 60})
    table.gm.act("fight")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Gérer le combat")
    gm.sheet.get_by_text("Égalités").click()
    gm.tap("Actions simultanées")
    expect(gm.sheet.locator("#ties summary")).to_contain_text("simultanées")
    assert table.gm["fight"]["ties"] == "simultaneous"


def test_sheets_content_and_containers_are_written_and_edited(device, server, party):
    table = party("ttgc", options=["inventory"])
    table.gm.act("sample")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    ana.tap("Saisir un personnage")
    ana.dialog.get_by_label("Nom", exact=True).fill("Léa")
    ana.dialog.get_by_role("radio", name="Offensif").check()
    ana.dialog.get_by_text("Karma, points").click()
    ana.dialog.get_by_label("Dark points").fill("3")
    ana.page.reload()
    ana.live().tap("Saisir un personnage")
    expect(ana.dialog.get_by_role("radio", name="Offensif")).to_be_checked()
    ana.tap("Valider")
    ana.tap("Modifier la fiche")
    ana.dialog.get_by_text("Talents", exact=True).click()
    ana.dialog.get_by_role("checkbox", name="Dos large").check()
    ana.assert_fits()
    ana.tap("Enregistrer")
    ana.tap("0 / 30 slots")
    ana.tap("Nouveau contenant")
    ana.dialog.get_by_label("Nom").fill("Ceinture")
    ana.tap("Enregistrer")
    ana.tap("Modifier Ceinture")
    ana.dialog.get_by_label("Slots").fill("3")
    ana.tap("Enregistrer")
    expect(ana.sheet).to_contain_text("Ceinture · 0 / 3")

    gm.tap("Menu")
    gm.tap("Univers de la table")
    gm.tap("Modifier Dos large")
    gm.dialog.get_by_label("Valeur").fill("100")
    gm.tap("Enregistrer")
    expect(ana.sheet).to_contain_text("0 / 40")
    gm.page.locator("#foes header button").click()
    gm.dialog.get_by_label("Nom", exact=True).fill("Titan")
    gm.dialog.get_by_label("Force", exact=True).fill("120")
    gm.tap("Valider")
    expect(gm.page.locator("#foes")).to_contain_text("Titan")
    assert [table.gm["Léa"][field] for field in ("posture", "light", "dark")] == ["offensive", 1, 3]


def enter(screen, name, within=None):
    """Press a button from the keyboard, and count it."""
    screen.taps += 1
    (within or screen.page).get_by_role("button", name=name).first.press("Enter")


def on_the_map(screen, name):
    """Choose someone in the list of what is in sight."""
    board = MapScreen(screen).ready()
    enter(screen, "Ce qui est en vue", board.board)
    enter(screen, name, board.panel)
    return board


def test_the_demo_s_first_minute_by_keyboard(device, server, host, dice):
    links = host.demo(GAMES["ttgc"], "fr")
    gm = device("laptop").visit(server, f"/gm/{links.gm_token}").live()
    ana = device("phone").visit(server, f"/gm/{host.join(links.invite, 'Ana')}").live()
    enter(ana, "Jouer Maëlle")
    ana.taps = 0
    dice.load(30)
    enter(ana, re.compile(r"^Force 74"))
    expect(ana.latest).to_contain_text("Réussite")
    assert ana.taps == 1
    enter(ana, "Light 3")
    dice.load(5)
    enter(ana, "Dépenser le point")
    expect(ana.sheet).to_contain_text("Illumination, tour 1 sur 3")
    ana.assert_fits()

    strikes = on_the_map(ana, "Loup de suie 1").panel.locator("#token-strikes button")
    expect(strikes.first).to_contain_text("Espadon")
    ana.assert_fits()
    dice.load(30, 1, *[1] * 6)
    strikes.nth(1).press("Enter")
    for told in ("Le phare ne s’éteint pas", "Loup de suie 1 subit 46 dégâts", "Maëlle quitte la posture Illumination"):
        expect(gm.card).to_contain_text(told)

    gm.page.locator("#turn .primary").focus()
    for name in ("Orphée", "Sacha", "Le Veilleur", "Loup de suie 2"):
        press(gm, "Enter")
        expect(gm.page.locator("#turn")).to_contain_text(name)
        expect(gm.page.locator("#turn [aria-busy]")).to_have_count(0)
    board = on_the_map(gm, "Loup de suie 2")
    press(gm, "ArrowLeft", "ArrowDown", "ArrowDown", "Enter")
    board.expect_at("Loup de suie 2", 4, 4)
    gm.assert_fits()
    gm.taps = ana.taps = 0
    dice.load(30, 8, 1)
    board.tap_token("Maëlle")
    gm.taps += 1
    enter(gm, "Morsure", board.panel)
    enter(ana, "Parade", ana.asks)
    expect(ana.latest).to_contain_text("Coup évité : Riposte possible")
    assert gm.taps + ana.taps == 3
    dice.load(30, 1, 1, 1, 1)
    enter(ana, "Fiche", ana.page.locator(".tabs"))
    enter(ana, "Riposte possible contre Loup de suie 2")
    enter(ana, "Espadon", ana.dialog)
    expect(gm.card).to_contain_text("Loup de suie 2 subit 13 dégâts")


def test_sprint_concentration_means_set_targets_and_level_5(device, server, party, dice):
    table = party("ttgc", options=["grid", "endurance"])
    table.ana.act("character", name="Léa", level=4, stats={"force": 55, "agilite": 60})
    table.gm.act("edit", document="Léa", values={"fm": 4, "actions": 2})
    table.gm.act("level", character="Léa", level=5)
    table.gm.answer(amount=2)
    ana = device("phone").sit(server, table.ana)
    dice.load(58, 58, 80, 30)
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_role("checkbox", name="Agilité").check()
    ana.tap(re.compile("^Force"))
    expect(ana.card).to_contain_text("58 > 57")
    ana.sheet.get_by_text("Test à valeur fixée").click()
    ana.sheet.get_by_role("spinbutton", name="Valeur fixée").fill("58")
    ana.tap("Faire un test")
    expect(ana.card).to_contain_text("58 ≤ 58")
    ana.tap("Passer au niveau 5")
    ana.sheet.get_by_role("spinbutton", name="Charisme").fill("-10")
    ana.sheet.get_by_role("spinbutton", name="Force").fill("10")
    expect(ana.sheet).to_contain_text("Points à déplacer : 0 sur 10")
    ana.assert_fits()
    ana.tap("Prendre le niveau")
    expect(ana.card).to_contain_text("Force : 55 → 65")
    table.gm.act("fight")
    ana.tap("Sprinter")
    expect_moves(ana, 6)
    ana.tap("Se concentrer")
    expect(ana.card).to_contain_text("sentira moins la fatigue")
