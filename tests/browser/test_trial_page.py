import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.features.trial.arena import certain_duel


def ask_for(gm, fights):
    gm.page.get_by_text("Nombre de combats et dés").click()
    gm.page.get_by_label("Nombre de combats", exact=True).fill(str(fights))


@pytest.fixture
def gm(server, party, device):
    table = certain_duel(party("ttgc", options=["turn_order"]))
    screen = device("laptop").sit(server, table.gm)
    screen.scene.get_by_role("link", name="Essayer ce combat").click()
    return screen


def test_a_thousand_fights_are_two_taps_from_the_scene(gm):
    gm.tap("Jouer les combats")
    expect(gm.page.get_by_label("combats joués sur 1")).to_have_attribute("value", "1", timeout=120_000)
    expect(gm.page.locator("#chance")).to_contain_text("de 99,6 % à 100,0 %")
    expect(gm.page.locator("#falls .falls li")).to_have_text([re.compile(r"Léa\s+0\s%"), re.compile(r"Loup\s+100\s%")])
    expect(gm.page.locator("#length")).to_contain_text("3 tours d’ordinaire")


def test_by_keyboard_sides_are_changed_and_a_trial_is_started_then_stopped(gm):
    keys, status = gm.page.keyboard, gm.page.get_by_role("status")
    ask_for(gm, 10_000)
    gm.page.get_by_role("radiogroup", name="Léa").get_by_label("Groupe").press("ArrowRight")
    keys.press("Enter")
    expect(status).to_contain_text("Il faut au moins un personnage")
    gm.page.get_by_role("radiogroup", name="Loup").get_by_label("Ennemi").press("ArrowLeft")
    keys.press("Enter")
    expect(gm.page.locator("#chance")).to_contain_text("Presque perdu d’avance")
    keys.press("Tab")
    keys.press("Enter")
    expect(status).to_have_text("Essai arrêté.")
    expect(gm.page.locator("#chance")).to_be_visible()


@pytest.mark.parametrize("game", ["scholar", "ttgc"])
def test_a_demo_s_trial_fits_a_phone_and_is_accessible(server, host, device, game):
    links = host.demo(GAMES[game], "fr")
    gm = device("phone").visit(server, links.gm_path).live().visit(server, f"/t/{links.table}/trial")
    ask_for(gm, 4)
    gm.tap("Jouer les combats")
    expect(gm.page.get_by_role("status")).to_contain_text("Le groupe gagne")
    gm.assert_fits()
