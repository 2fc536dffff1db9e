"""Time, the Workshop, progress, goods and paper sheets, as people use them: each a second time too."""

import re

from playwright.sync_api import expect

from tests.browser.scholar_gestures import back, says, starting, tick, tool, unfold, visit

NO_REROLL = [{"topic": "scholar.topic.reroll_failure", "standing": "never"}]


def test_a_long_action_takes_its_options_once_and_its_time_waits_for_the_gm(device, server, party, dice):
    table = party("scholar")
    skills = [{"skill": "mecanique", "level": 2, "speciality": "moteurs"}]
    table.ana.act("character", name="Léa", skills=skills, gimmicks=[{"gimmick": "statut:la garde", "level": 3}])
    table.ana.act("preferences", habits=NO_REROLL)
    table.bob.act("character", name="Marc")
    table.gm.act("edit", document="Marc", values={"wounds": [{"severity": "serious"}], "destiny": 1})
    table.gm.act("task", name="Moteur", skill="mecanique", span="day", goal=50)
    gm, lea = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    task = lea.sheet.locator("[data-action='scholar.work']")
    dice.load(4, 4, 4, 4)
    tick(lea, "moteurs", task)
    unfold(lea, "Ajuster", task)
    lea.tap("+1", task.get_by_role("group", name="Manque d’outils"))
    # 2d6 + 3 + 2, +1 for the speciality, −1 for the tools: 5 or more.
    expect(task.get_by_role("button", name="Travailler")).to_contain_text("83 %")
    lea.assert_fits()
    lea.tap("Travailler", task)
    says(lea, "Réussite : 13")
    owed = gm.scene.locator("#time-owed")
    expect(owed).to_contain_text("Après 4 heures, Marc perd un point de Destin")
    expect(lea.page.locator("body")).not_to_contain_text("perd un point de Destin")
    lea.tap("Travailler", task)
    says(lea, "Réussite : 12")
    expect(owed).to_contain_text("Laisser passer 2 jours")
    gm.assert_fits()
    gm.tap("Ne pas compter", owed)
    expect(owed).to_have_count(0)
    gm.tap("Annuler", gm.card)
    table.gm.act("edit", document="Marc", values={"wounds": []})
    gm.tap("Laisser passer 2 jours", owed)
    expect(gm.scene).to_contain_text("Jour 3")
    expect(lea.sheet.locator("#effects")).to_have_count(0)
    unfold(lea, "Statut")
    expect(lea.sheet.locator(".grades")).to_contain_text("capitaine dans une armée, chanoine")


def test_the_gm_renames_then_removes_an_invention_and_keeps_the_settings(device, server, party):
    table = party("scholar", budget=30)
    table.gm.act("invent", own_weapon={"name": "Tromblon", "damage": 7}, own_skill={"name": "Tromblon"})
    table.ana.act("character", name="Léa", weapons=[{"weapon": "autre:Tromblon"}])
    gm, lea = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    visit(lea, "Équipement")
    tool(gm, "Atelier")
    weapon = gm.sheet.locator(".invention", has_text="Sur les fiches de : Léa")
    weapon.locator("summary").first.click()
    weapon.get_by_label("Nom", exact=True).fill("Pétoire")
    gm.assert_fits()
    gm.tap("Enregistrer", weapon)
    says(gm, "« Tromblon » devient « Pétoire »")
    expect(lea.sheet.locator("#belongings")).to_contain_text(re.compile(r"Pétoire\s*Dégâts \+?7"))
    gm.tap("Retirer Pétoire", weapon)
    gm.confirm()
    says(gm, "Reste tel quel sur les fiches de : Léa")
    expect(gm.sheet.locator(".invention")).to_have_count(1)
    expect(lea.sheet.locator("#belongings")).to_contain_text(re.compile(r"Pétoire\s*Dégâts \+?7"))

    tool(gm, "Réglages")
    gm.tap("Contemporain", gm.sheet)
    expect(gm.page.locator("dialog.asking")).to_contain_text("seraient perdus")
    gm.page.keyboard.press("Escape")
    assert table.gm["settings"]["budget"] == 30
    gm.tap("Contemporain", gm.sheet)
    gm.confirm()
    says(gm, "30 → 20")


def test_learning_offers_only_new_skills_at_their_price(device, server, party):
    table = party("scholar")
    skills = [{"skill": "acrobaties", "level": 3}, {"skill": "sciences:Biologie", "level": 3}]
    table.ana.act("character", name="Léa", skills=skills, xp=9)
    lea = device("phone").sit(server, table.ana)
    visit(lea, "Progression")
    form = lea.sheet.locator("[data-watch=new-skill]")
    expect(form.locator("option[value=acrobaties]")).to_have_count(0)
    form.get_by_role("combobox").select_option(label="Sciences")
    form.get_by_label("Sujet").fill("biologie")
    lea.tap("Apprendre · 1 XP")
    expect(lea.page.get_by_role("alert")).to_contain_text("déjà au niveau 3")
    form.get_by_label("Sujet").fill("Chimie")
    lea.assert_fits()
    lea.tap("Apprendre · 1 XP")
    says(lea, "Sciences (Chimie)")
    form.get_by_role("combobox").select_option(label="Histoire")
    expect(form.get_by_label("Sujet")).to_have_count(0)
    lea.tap("Apprendre · 1 XP")
    says(lea, "Histoire")
    assert table.ana["Léa"]["xp"] == 7


def test_goods_from_a_paper_sheet_are_sold_dropped_or_kept(device, server, party, dice):
    table = party("scholar")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    ana.tap("Saisir un personnage")
    ana.dialog.get_by_label("Nom", exact=True).fill("Léa")
    skills = ana.dialog.locator("[data-rows=skills]")
    skills.locator("[data-add-row]").click()
    skills.get_by_role("combobox").select_option("baratin")
    skills.get_by_label("Spécialité").fill("voitures")
    assert skills.get_by_label("Spécialité").evaluate("(field) => getComputedStyle(field).fontSize") == "16px"
    ana.dialog.locator("summary").last.click()
    ana.dialog.get_by_label("Épargne").fill("60")
    goods = ana.dialog.locator("[data-rows=holdings]")
    for good in ("studio", "scooter"):
        goods.locator("[data-add-row]").click()
        goods.get_by_role("combobox").last.select_option(good)
    ana.assert_fits()
    ana.dialog.locator("footer button").last.click()
    says(gm, "Épargne (PE) 60")

    visit(ana, "Équipement")
    expect(ana.sheet.get_by_role("button", name=starting("Vendre"))).to_have_count(1)
    ana.tap("Vendre")
    expect(gm.asks).to_contain_text("Si personne n’achète")
    table.gm.act("close", question=table.gm.questions[0]["question"])
    says(ana, "Pas de vente")
    tick(ana, "voitures")
    ana.assert_fits()
    ana.tap("Vendre")
    says(ana, "met en vente")
    dice.load(4, 4, 4, 4)
    table.gm.answer(amount=5)
    says(ana, "0 PE → 45 PE")
    ana.sheet.locator("#belongings .round").click()
    ana.confirm()
    expect(ana.sheet.locator("#belongings li")).to_have_count(0)


def test_the_gm_ticks_for_each_person_and_for_that_roll_only(device, server, party, dice):
    table = party("scholar")
    for seat, name in ((table.ana, "Léa"), (table.bob, "Marc")):
        seat.act("character", name=name, skills=[{"skill": "vigilance", "speciality": "la nuit"}])
    gm = device("laptop").sit(server, table.gm)
    tool(gm, "Tests de groupe")
    form = gm.sheet.locator("#group-test")
    lea = form.locator("fieldset", has=gm.page.locator("legend", has_text="Léa"))
    tick(gm, "la nuit", lea)
    # 2d6 + 3 + 1, then +1 or −1.
    expect(form.locator(".chip", has_text="Léa")).to_contain_text("83 %")
    expect(form.locator(".chip", has_text="Marc")).to_contain_text("58 %")
    gm.assert_fits()
    dice.load(3, 3, 3, 3)
    gm.tap("Lancer en secret")
    says(gm, "1 réussite sur 2")
    expect(lea.get_by_label("la nuit")).not_to_be_checked()
    back(gm)
