"""Each game's own forms, when the same thing is changed elsewhere while they are open."""

from playwright.sync_api import expect

from tests.browser.scholar_gestures import tool


def settle(screen, versions, choice):
    question = screen.page.get_by_role("alertdialog")
    expect(question.locator(".version")).to_have_text(versions)
    screen.assert_fits()
    with screen.page.expect_response(lambda response: response.url.endswith("/actions") and response.ok):
        screen.tap(choice, question)


def test_a_ttgc_skill_keeps_both_descriptions_and_the_other_s_price(device, server, party):
    table, skill = party("ttgc"), {"name": "Estoc", "stats": ["force"], "description": "Un coup."}
    table.ana.act("character", name="Léa")
    table.ana.act("technique", character="Léa", written=skill)
    ana = device("phone").sit(server, table.ana)
    ana.tap("Compétences", ana.sheet)
    ana.tap("Modifier Estoc")
    ana.dialog.get_by_text("Punchline et description").click()
    ana.dialog.get_by_label("Description").fill("Un coup.\nVif.")
    theirs = skill | {"description": "Un coup.\nLourd.", "pm_cost": 5}
    table.gm.act("technique", character="Léa", replaces="Estoc", written=theirs)
    ana.tap("Enregistrer", ana.dialog)
    settle(ana, ["Un coup. Lourd.", "Un coup. Vif."], "Garder les deux")
    (kept,) = table.ana["Léa"]["techniques"]
    assert (kept["description"], kept["pm_cost"]) == ("Un coup.\nLourd.\nVif.", 5)


def test_a_sixieme_line_offers_both_names_and_keeps_the_other_s_value(device, server, party):
    table = party("sixieme")
    table.ana.act("character", name="Léa", addons=[{"name": "Patience", "competence": "perception", "value": 2}])
    ana = device("phone").sit(server, table.ana)
    ana.sheet.locator("[data-pick*=kit]").first.click()
    ana.sheet.locator("[data-open^='game/thing']", has_text="Patience").click()
    ana.dialog.get_by_label("Nom").fill("Ruse")
    table.gm.act("amend", character="Léa", thing="Patience", name="Calme", value=4)
    ana.tap("Enregistrer", ana.dialog)
    settle(ana, ["Calme", "Ruse"], "Garder ma version")
    assert [(each["name"], each["value"]) for each in table.ana["Léa"]["addons"]] == [("Ruse", 4)]


def test_a_scholar_invention_clashes_with_what_a_push_brought_while_it_was_typed(device, server, party):
    table = party("scholar")
    table.gm.act("invent", own_weapon={"name": "Tromblon", "damage": 7})
    gm = device("laptop").sit(server, table.gm)
    tool(gm, "Atelier")
    weapon = gm.sheet.locator(".invention")
    weapon.locator("summary").first.click()
    weapon.get_by_label("Nom", exact=True).fill("Pétoire")
    table.gm.act("invent", own_weapon={"id": "Tromblon", "name": "Escopette", "damage": 9})
    expect(weapon.locator("summary").first).to_contain_text("Escopette")
    gm.tap("Enregistrer", weapon)
    settle(gm, ["Escopette", "Pétoire"], "Garder ma version")
    kept = table.gm["Pétoire"]
    assert (kept["name"], kept["damage"]) == ("Pétoire", 9)
    table.gm.act("invent", own_weapon={"id": "Pétoire", "name": "Mousquet", "damage": 9})
    expect(weapon.get_by_label("Nom", exact=True)).to_have_value("Mousquet")
