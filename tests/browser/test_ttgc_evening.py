"""An evening of edition 4 through the screens: three characters, a fight, three days on the road, a level."""

import json
import re

from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, middle
from tests.browser.ttgc_gestures import attack, expect_moves, open_page, play_until, take_up, use_tool

TALENTS = ("Rempart", "Pied léger", "Yeux de nuit", "Navigation astrale")


def exactly(name):
    return re.compile(f"^{re.escape(name)}$")


def fill(within, fields):
    for label, value in fields.items():
        within.get_by_label(label, exact=True).fill(str(value))


def submit(screen, name):
    screen.assert_fits()
    screen.tap(exactly(name), screen.dialog)
    expect(screen.dialog).to_be_hidden()


def back(screen):
    screen.assert_fits()
    screen.sheet.locator("article > header [data-pick]").click()
    expect(screen.sheet.locator("article[id^=page-]")).to_have_count(0)


def prepare(gm):
    gm.tap("Édition et extension")
    for rule in ("Endurance", "Damier", "Ordre du tour", "Inventaire"):
        gm.sheet.get_by_role("checkbox", name=re.compile(f"^{rule}")).check()
    gm.sheet.get_by_role("radio", name="Standard").check()
    gm.tap("Enregistrer")
    gm.tap("Univers de la table")
    gm.tap("Ajouter les exemples")
    gm.tap("Nouveau talent")
    fill(gm.dialog, {"Nom": "Rempart"})
    gm.tap("Bonus et malus", gm.dialog)
    fill(gm.dialog, {"Valeur": 10})
    gm.dialog.get_by_label("S’applique à").select_option(label="Parade")
    submit(gm, "Enregistrer")
    expect(gm.sheet).to_contain_text("Rempart")


def begin(player, name):
    player.tap("Créer un personnage")
    fill(player.dialog, {"Nom": name})
    expect(player.dialog.locator(".choice", has_text="Chevalier")).to_contain_text("Force 50 au moins")
    player.dialog.get_by_role("radio", name="Humain").check()
    submit(player, "Continuer")


def share_reserves(player, pv):
    for index in range(10):
        player.sheet.get_by_role("checkbox").nth(index).set_checked(index < 5)
    expect(player.sheet.locator(".figures dd").first).to_have_text(str(pv))
    player.assert_fits()
    player.tap("Continuer")


def finish(player, gm, name, dice):
    player.assert_fits()
    player.tap("Continuer")
    for talent in TALENTS:
        player.sheet.get_by_role("checkbox", name=talent).check()
    player.sheet.get_by_role("radio", name="Défensif").check()
    if name == "Alba":
        dice.load(37)
        player.tap("Lancer 1d100")
        expect(player.sheet.get_by_label("Argent")).to_have_value("37")
    player.assert_fits()
    player.tap("Soumettre au MJ")
    gm.tap(f"Examiner {name}")
    fill(gm.sheet, {"Intuition": 4})
    gm.tap("Approuver le personnage")
    expect(player.sheet.get_by_role("button", name="Modifier la fiche")).to_be_visible()


def create(gm, ana, bob, cleo, dice):
    begin(ana, "Alba")
    begin(bob, "Brann")
    dice.load(*[23] * 10, *[51] * 5, *[50] * 5)
    ana.tap("Lancer 10d100")
    expect(ana.sheet).to_contain_text("Total 230, hors de 250 à 750")
    ana.page.reload()
    share_reserves(ana.live(), 255)
    dice.load(86, 50, 40, 45, 61, 30, 60)
    ana.tap("Lancer 6d100")
    expect(ana.sheet).to_contain_text("à relancer : 86")
    ana.sheet.get_by_role("combobox", name="Agilité").select_option("61")
    expect(ana.sheet.get_by_role("combobox", name="Précision")).to_have_value("45")
    ana.sheet.get_by_role("spinbutton", name="Charisme").fill("-4")
    expect(ana.sheet).to_contain_text("Points à déplacer : 6 sur 10 · 4 à replacer")
    ana.sheet.get_by_role("spinbutton", name="Chance").fill("4")

    bob.tap("vrais dés", bob.sheet)
    bob.enter_dice(*[40] * 10)
    share_reserves(bob, 200)
    expect(bob.sheet).to_contain_text("Six d100")
    bob.tap("vrais dés", bob.sheet)
    bob.enter_dice(55, 50, 50, 60, 50, 50)

    cleo.tap("Saisir un personnage")
    fill(cleo.dialog, {"Nom": "Cyane", "Force": 48, "Esprit": 55})
    cleo.dialog.get_by_label("Fiche de l’édition 3").check()
    expect(cleo.dialog.get_by_label("Précision", exact=True)).to_be_hidden()
    submit(cleo, "Valider")
    cleo.tap("Convertir")
    dice.load(40, 60)
    cleo.tap("Lancer 2d100")
    cleo.sheet.get_by_role("spinbutton", name="Force").fill("-20")
    cleo.sheet.get_by_role("spinbutton", name="Esprit").fill("20")
    expect(cleo.sheet).to_contain_text("Points à déplacer : 0 sur 20")
    for player, name in ((ana, "Alba"), (bob, "Brann"), (cleo, "Cyane")):
        finish(player, gm, name, dice)
    for filled in (r"FP\s*−1", "1 / 24 slots", "Light 1", "Intuition 4"):
        expect(ana.sheet).to_contain_text(re.compile(filled))
    expect_moves(ana, 4)


def write_skill(player, fields, element=None):
    player.tap("Nouvelle attaque ou compétence")
    fill(player.dialog, fields)
    if element:
        player.dialog.get_by_text("Effets et éléments").click()
        player.dialog.get_by_role("checkbox", name=element, exact=True).check()
    submit(player, "Enregistrer")


def fight(gm, ana, bob, cleo, dice):
    damage = "Dégâts ou soins (nombre ou dés)"
    cleo.tap("Compétences")
    write_skill(cleo, {"Nom": "Lame d’eau", damage: 30, "Coût en PM": 20, "Portée": 9, "Recharge (tours)": 1}, "Eau")
    back(cleo)
    open_page(bob, "Sac")
    bob.tap("Ajouter un objet")
    fill(bob.dialog, {"Nom": "Cuirasse"})
    bob.dialog.get_by_label("Nature").select_option(label="Plastron et brassards")
    bob.dialog.get_by_text("Potion ou armure").click()
    fill(bob.dialog, {"Réduit les dégâts de": 5})
    submit(bob, "Ajouter")
    back(bob)
    gm.tap("Nouveaux ennemis")
    fill(gm.dialog, {"Nom": "Loup", "Combien": 3, "PV": 40, "Agilité": 60})
    submit(gm, "Ajouter")
    gm.tap("Nouveaux ennemis")
    fill(
        gm.dialog,
        {"Nom": "Braise", "PV": 777, "Agilité": 70, "Actions par tour": 2, "Portée": 9, "Son attaque": "Fouet"},
    )
    gm.dialog.get_by_text("Posture et éléments").click()
    gm.dialog.get_by_role("checkbox", name="Feu").check()
    submit(gm, "Ajouter")
    dice.load(3, 2, 5, 9, 13)
    gm.tap("Lancer un combat")
    submit(gm, "Commencer")
    order = gm.page.locator("#order li")
    expect(order.locator(".who b")).to_have_text(
        ["Braise", "Braise", "Alba", "Brann", "Loup 1", "Loup 2", "Loup 3", "Cyane"]
    )
    expect(order.locator(".place")).to_have_text(["70", "63", "61", "60", "60", "60", "60", "50"])
    gm.tap("Braise joue")

    gm.taps = bob.taps = 0
    dice.load(5, 30)
    take_up(gm, "Fouet")
    # Brann's best defence is an esquive at 70, which stops 1 + 10 × 11 + 39 × 69 of the 5,000 hits in 10,000.
    expect(gm.sheet.locator("form").get_by_role("button", name="Brann")).to_contain_text("22 %")
    gm.tap(re.compile("^Brann"), gm.sheet.locator("form"))
    expect(bob.asks).to_contain_text("il faut un critique, comme l’attaque")
    bob.tap("Parade", bob.asks)
    # His night eyes make five answers, which a phone's line unfolds first.
    assert (gm.taps, bob.taps) == (2, 2)
    for shown in ("5 ≤ 10 : critique", "Karma : 0 → −1", "Rempart +10", "Réussite, insuffisante face à ce critique"):
        expect(gm.card).to_contain_text(shown)
    gm.page.locator("#turn .primary").click()
    expect(gm.page.get_by_role("alert")).to_contain_text("Une question attend encore")
    gm.page.reload()
    gm.live()
    gm.asks.get_by_role("spinbutton").fill("45")
    gm.tap("Valider", gm.asks)
    expect(bob.sheet).to_contain_text("160 / 200")
    gm.tap("Annuler", gm.card)
    expect(bob.sheet.locator(".meter.life")).to_contain_text("200 / 200")

    ana.tap("Dark 1", ana.sheet)
    expect(ana.dialog).to_contain_text("le contre-coup est inévitable, et l’Apocalypse aussi")
    submit(ana, "Dépenser le point")
    for shown in (r"Karma\s*−10", r"FP\s*−3", r"FM\s*−3", "Revive disponible"):
        expect(ana.sheet).to_contain_text(re.compile(shown))

    # Brann's armour takes 5 off. Alba has no defence in Sépulcrale, but may strike back.
    dice.load(20)
    take_up(gm, "Fouet")
    gm.sheet.get_by_text("Plusieurs cibles").click()
    for name in ("Alba", "Brann"):
        gm.sheet.get_by_role("checkbox", name=name).check()
    gm.tap("Viser ces cibles")
    bob.tap("Encaisser", bob.asks)
    gm.asks.get_by_role("spinbutton").fill("30")
    gm.tap("Valider", gm.asks)
    expect(bob.sheet).to_contain_text("175 / 200")
    expect(ana.sheet).to_contain_text("225 / 255")
    expect(ana.sheet.get_by_role("button", name="Contre-attaque")).to_be_visible()

    dice.load(80)
    take_up(gm, "Fouet")
    gm.tap(re.compile("^Cyane"), gm.sheet.locator("form"))
    expect(gm.page.get_by_role("alert")).to_contain_text("Braise a déjà agi")
    gm.tap("Passer outre")
    expect(gm.card).to_contain_text("Le MJ passe outre une règle")
    play_until(gm, "Alba")
    board = MapScreen(ana).ready()
    board.drag(middle(*(int(board.token("Alba").get_attribute(f"data-{axis}")) for axis in "xy")), middle(4, 2))
    board.expect_at("Alba", 4, 2)
    ana.tap("À vous de jouer")
    dice.load(20, 1)
    attack(ana, "Attaque libre", "Loup 2")
    gm.asks.get_by_role("spinbutton").fill("10")
    gm.tap("Valider", gm.asks)
    gm.tap("Gérer le combat")
    expect(gm.sheet).to_contain_text("Loup 2 ne peut attaquer qu’Alba")
    for shown in (
        "Il faut 60 ou moins",
        "Le d100 fait 20",
        "Karma −10 : le d10 compte +1, score 21",
        "21 ≤ 60",
        "touché",
    ):
        expect(ana.card).to_contain_text(shown)
    ana.tap("J’ai fini")
    expect(gm.page.locator("#turn")).to_contain_text("Brann")

    play_until(gm, "Cyane")
    cleo.taps = 0
    dice.load(20)
    attack(cleo, "Lame d’eau", "Braise")
    expect(gm.card).to_contain_text("Braise subit 60 dégâts")
    expect(cleo.sheet).to_contain_text("230 / 250")
    assert cleo.taps == 2
    assert not re.search(r"\b(777|717)\b", cleo.page.locator("main").text_content())

    gm.tap("Dégâts ou soins")
    for wolf in (1, 2, 3):
        gm.dialog.get_by_role("checkbox", name=f"Loup {wolf}").check()
    fill(gm.dialog, {damage: 40})
    submit(gm, "Infliger")
    dice.load(3, 3, 2, 3)
    play_until(gm, "Tour 2")
    expect(cleo.sheet).to_contain_text("Recharge : 1 tour")
    play_until(gm, "Tour 3")
    expect(cleo.sheet).not_to_contain_text("Recharge")
    expect(ana.sheet).to_contain_text("225 / 255")
    play_until(gm, "Tour 4")
    for shown in ("127 / 255", r"FP\s*5", "Fatigue légère", "Coût en PV et PM doublé"):
        expect(ana.sheet).to_contain_text(re.compile(shown))
    for round, last, fp in ((4, "Alba", 5), (5, "Alba", 5), (6, "Cyane", 6)):
        play_until(gm, f"Tour {round}")
        expect(order.filter(has=gm.page.locator(".place .term")).last).to_contain_text(last)
        expect(ana.sheet).to_contain_text(re.compile(rf"FP\s*{fp}"))
    gm.tap("Terminer le combat")
    expect(ana.sheet).to_contain_text(re.compile(r"FP\s*7.*Fatigue modérée", re.DOTALL))


def travel(gm, ana, bob, cleo, dice):
    open_page(cleo, "Sac")
    cleo.tap("Ajouter un objet")
    fill(cleo.dialog, {"Nom": "Lingot", "Quantité": 4, "Slots": 2})
    submit(cleo, "Ajouter")
    use_tool(gm, "Partager un butin")
    fill(gm.dialog, {"Somme (PO)": 15003})
    submit(gm, "Répartir")
    for shown in ("5001 PO", "Surcharge de 2 slots : Agilité −10"):
        expect(cleo.sheet).to_contain_text(shown)
    fill(cleo.sheet, {"Somme (PO)": 1})
    cleo.tap("Payer")
    cleo.sheet.get_by_text("Lingot ×4").click()
    cleo.assert_fits()
    cleo.tap("Donner à Brann")
    expect(cleo.sheet).to_contain_text("7 / 8")
    open_page(bob, "Sac")
    bob.sheet.get_by_text("Prendre dans un autre sac").click()
    bob.tap("Sac de Cyane")
    cleo.tap("Oui", cleo.asks)
    bob.tap("Lingot ×3", bob.asks)
    bob.tap("Valider", bob.asks)
    expect(bob.sheet).to_contain_text("Lingot ×4")
    back(bob)

    open_page(ana, "Sac")
    ana.tap("Ajouter un objet")
    fill(ana.dialog, {"Nom": "Fiole"})
    ana.dialog.get_by_text("Potion ou armure").click()
    ana.dialog.get_by_label("Effet sur la fatigue").select_option(label="Potion de soin")
    submit(ana, "Ajouter")
    ana.tap("Boire")
    expect(ana.card).to_contain_text("FP : 7 → 6")
    expect(ana.sheet).not_to_contain_text("Fiole")
    back(ana)
    open_page(ana, "Repos")
    for count in (1, 2, 3):
        ana.tap(re.compile("^Pause"), ana.sheet)
        expect(ana.sheet).to_contain_text(f"{count} / 3")
    expect(ana.sheet).to_contain_text("trois par jour au plus")
    back(ana)

    dice.load(6)
    bob.taps = 0
    bob.tap("Intuition")
    expect(gm.card).to_contain_text("Intuition fausse")
    expect(bob.latest).to_contain_text("pressentiment")
    assert (bob.taps, "fausse" in bob.page.content()) == (1, False)

    use_tool(gm, "Temps et repos")
    watch = gm.sheet.get_by_role("group", name="Brann")
    # Brann: 2 after the fight, +1 a day, −7 a night; then hunger and a sleepless night, twice.
    for day, forecast in ((1, "FP 2 → −3"), (2, "FP −3 → 3"), (3, "FP 3 → 10")):
        expect(gm.sheet).to_contain_text(f"Jour {day},")
        if day > 1:
            for box in gm.sheet.get_by_label("A mangé").all():
                box.uncheck()
            watch.get_by_label("Sommeil").select_option("0")
        expect(watch).to_contain_text(forecast)
        gm.sheet.locator("#next-day").click()
    expect(bob.sheet).to_contain_text("il faut 12 h de repos")


def level_up(gm, ana, dice):
    gm.tap("Alba", gm.scene)
    gm.tap("Accorder le niveau 2")
    ana.tap("Passer au niveau 2")
    ana.sheet.get_by_role("checkbox", name="Force").check()
    dice.load(20, 20, 4, 8, 9)
    ana.tap("Prendre le niveau")
    ana.tap(exactly("PV"), ana.asks)
    for shown in ("144 / 272", re.compile(r"Karma\s*−10"), "/ 32 slots"):
        expect(ana.sheet).to_contain_text(shown)
    expect(ana.sheet).not_to_contain_text("Passer au niveau")
    ana.tap("Compétences")
    for name in ("Taille", "Estoc"):
        write_skill(ana, {"Nom": name})
    expect(ana.sheet).to_contain_text("Actives 2 / 5")


def close_the_evening(gm, ana):
    gm.tap("Menu")
    gm.tap("Exporter, importer")
    with gm.page.expect_download() as started:
        gm.dialog.get_by_role("link", name="Alba").first.click()
    exported = json.loads(started.value.path().read_text("utf-8"))
    assert exported["character"]["body"]["max_pv"] == 272
    assert {*TALENTS, "Humain"} <= {each["body"]["name"] for each in exported["content"]}
    ana.tap("Menu")
    ana.page.get_by_role("link", name="Bilan de la soirée").click()
    expect(ana.page.get_by_role("row", name="Niveau 1 2")).to_be_visible()
    expect(ana.page.locator("main")).to_contain_text("d100")
    expect(ana.page.locator("main")).not_to_contain_text("777")
    ana.assert_fits()


def test_an_evening(device, server, party, dice):
    table = party("ttgc")
    gm = device("laptop").sit(server, table.gm)
    ana, bob, cleo = (device("phone").sit(server, seat) for seat in (table.ana, table.bob, table.join("Cléo")))
    prepare(gm)
    create(gm, ana, bob, cleo, dice)
    fight(gm, ana, bob, cleo, dice)
    travel(gm, ana, bob, cleo, dice)
    level_up(gm, ana, dice)
    close_the_evening(gm, ana)
    sheet = table.ana["Alba"]
    assert (sheet["level"], sheet["stats"]["force"], sheet["stats"]["chance"]) == (2, 80, 34)
