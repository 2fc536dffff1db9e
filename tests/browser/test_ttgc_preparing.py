"""Items, a prepared fight and an asked roll, from their screens."""

from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen


def seated(party):
    table = party("ttgc", options=["grid", "turn_order", "inventory"])
    woods = {"name": "Sous-bois", "scope": "situation", "stat": "esprit", "value": 20}
    table.ana.act("character", name="Léa", stats={"agilite": 60, "esprit": 45}, bonuses=[woods])
    table.bob.act("character", name="Tom", stats={"agilite": 55, "esprit": 35})
    return table


def test_a_roll_is_asked_and_each_player_answers_in_one_tap(device, server, party, dice):
    table = seated(party)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    ana, bob = (device("phone").sit(server, seat) for seat in (table.ana, table.bob))
    gm.tap("Demander un jet")
    gm.dialog.get_by_role("checkbox", name="Esprit").check()
    gm.dialog.get_by_role("radio", name="−5").check()
    gm.dialog.get_by_label("Motif").fill("Remarquer l’embuscade")
    gm.tap("Demander", gm.dialog)
    roll = ana.asks.get_by_role("button", name="Lancer pour Léa")
    # 1 to 40, and the 42.
    expect(roll).to_contain_text("41 %")
    ana.unfold()
    ana.asks.get_by_role("checkbox", name="Sous-bois").check()
    expect(roll).to_contain_text("60 %")
    ana.assert_fits()
    dice.load(55)
    roll.click()
    expect(gm.asks).to_contain_text("Réussites : 1 sur 2")
    bob.unfold()
    bob.asks.get_by_role("checkbox", name="Vrais dés").check()
    bob.tap("Lancer pour Tom")
    bob.enter_dice(70)
    expect(gm.asks.locator(".answers li").last).to_contain_text("Échec")
    gm.tap("Clore", gm.asks)
    expect(gm.card).to_contain_text("Léa : Réussite")


def test_a_weapon_and_a_fight_are_prepared_then_played(device, server, party, dice):
    table = seated(party)
    for name in ("Loup", "Garde"):
        table.gm.act("foes", name=name, agilite=20 + len(name), amount="5", in_library=True)
    table.gm.act("prepare_scene", name="Embuscade", cast=["Loup", "Garde"])
    gm, ana = device("laptop", fresh=True).sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.page.locator('[data-open="library/new"]').click()
    gm.tap("Objet", gm.dialog)
    gm.dialog.get_by_label("Nom", exact=True).fill("Lame noire")
    gm.dialog.get_by_text("C’est une arme").click()
    gm.dialog.locator("[name=amount]").fill("2d10+5")
    gm.dialog.get_by_role("checkbox", name="Force").check()
    gm.tap("Enregistrer")
    gm.tap("Modifier")
    gm.dialog.get_by_label("Description").fill("Froide comme la nuit.")
    gm.tap("Enregistrer")
    expect(gm.page.locator("main")).to_contain_text("Froide comme la nuit.")
    assert "Lame noire" not in ana.page.content()
    table.gm.act("give_item", item="Lame noire", character="Léa")
    expect(ana.sheet.locator("#arsenal")).to_contain_text("Lame noire")

    gm.tap("Embuscade")
    ally = gm.page.get_by_role("group", name="Garde").get_by_role("button", name="Allié")
    ally.click()
    expect(ally).to_have_attribute("aria-pressed", "true")
    gm.tap("Prévoir un jet")
    gm.dialog.get_by_role("checkbox", name="Esprit").check()
    gm.tap("Garder dans la scène")
    expect(gm.page.locator(".roll-call")).to_contain_text("Esprit")
    table.gm.act("open_scene", scene="Embuscade")
    gm.page.get_by_role("button", name="Scène", exact=True).first.click()
    gm.tap("Lancer le combat")
    board = MapScreen(ana).ready()
    board.tap_token("Loup")
    expect(board.panel).to_contain_text("Lame noire")
    gm.scene.locator(".roll-call").get_by_role("button", name="Demander", exact=True).click()
    expect(ana.asks).to_contain_text("Esprit")
    gm.tap("Gérer le combat")
    expect(gm.sheet).to_contain_text("Voir la carte")
