"""The screens of a fight that the evening does not reach."""

import re

from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen


def skirmish(party, *options, **values):
    table = party("ttgc", options=["turn_order", *options])
    table.ana.act("character", name="Léa")
    table.gm.act("edit", document="Léa", values={"stats.agilite": 60, **values})
    table.gm.act("foes", name="Loup", agilite=40, weapon="Croc", amount="20", reach=9)
    table.gm.act("fight")
    return table


def test_a_final_skill_takes_its_punchline_and_the_gm_gives_its_figure(device, server, party, dice):
    table = skirmish(party, level=5)
    final = {"name": "Éclipse", "sort": "final", "amount": "40"}
    table.gm.act("technique", character="Léa", written=final, force=True)
    table.ana.act("point", character="Léa", point="dark")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    ana.tap("Éclipse", ana.sheet)
    ana.sheet.get_by_label("Punchline").fill("Que la nuit tombe.")
    ana.assert_fits()
    ana.tap(re.compile("^Loup"), ana.sheet)
    expect(gm.asks).to_contain_text("Léa inflige 40 dégâts d’ordinaire")
    expect(gm.asks.get_by_role("spinbutton")).to_have_value("60")
    gm.tap("Valider", gm.asks)
    for shown in ("Que la nuit tombe.", "Loup subit 60 dégâts", "Apocalypse"):
        expect(gm.card).to_contain_text(shown)


def test_a_situation_reaches_a_sprint_and_a_defence(device, server, party, dice):
    woods = {"name": "Sous-bois", "scope": "situation", "stat": "agilite", "value": 20}
    table = skirmish(party, "grid", "endurance", bonuses=[woods], fm=8)
    ana = device("phone").sit(server, table.ana)
    sprint = ana.sheet.get_by_role("button", name="Sprinter")
    expect(sprint).to_contain_text("60 %")
    ana.sheet.get_by_text("Options du sprint").click()
    ana.sheet.locator("[id^=effort]").get_by_role("checkbox", name="Sous-bois").check()
    expect(sprint).to_contain_text("79 %")
    expect(ana.sheet.get_by_role("button", name="concentrer")).to_contain_text("21 %")
    ana.assert_fits()
    dice.load(80)
    sprint.click()
    expect(ana.card).to_contain_text("6 cases")
    ana.tap("J’ai fini")
    expect(ana.page.locator("#turn")).to_contain_text("Loup")
    dice.load(30, 80)
    table.gm.act("use", character="Loup", technique="Croc", targets=["Léa"])
    expect(ana.asks).to_contain_text("Sous-bois")
    ana.assert_fits()
    ana.tap("Esquive · Sous-bois", ana.asks)
    expect(ana.card).to_contain_text("coup évité")


def test_the_next_fight_finds_the_same_board(device, server, party):
    table = skirmish(party, "grid")
    table.gm.act("board", width=12, height=10)
    table.gm.act("board", x=5, y=1)
    table.gm.act("end_fight")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Lancer un combat")
    gm.tap("Commencer", gm.dialog)
    board = MapScreen(gm).ready()
    board.expect_at("Léa", 5, 8)
    board.expect_at("Loup", 6, 1)


def test_tapping_a_foe_s_token_offers_the_attack_with_its_odds(device, server, party, dice):
    table = skirmish(party, "grid", **{"stats.force": 70})
    table.gm.act("technique", character="Léa", written={"name": "Épée", "stats": ["force"], "amount": "20", "reach": 1})
    table.gm.act("board", character="Loup", x=3, y=3)
    ana = device("phone").sit(server, table.ana)
    board = MapScreen(ana).ready()
    board.tap_token("Loup")
    expect(board.panel.get_by_role("button", name="Épée")).to_contain_text("hors de portée")
    table.ana.act("move", character="Léa", x=3, y=4)
    # 1 to 70, less the 66.
    expect(board.panel.get_by_role("button", name="Épée")).to_contain_text("69 %")
    ana.assert_fits()
    dice.load(30)
    ana.tap("Épée", board.panel)
    expect(ana.latest).to_contain_text("touché")
    assert table.gm["Loup"]["pv"] == 80
