"""From a map's file to a fight and a restart, with a GM on a laptop and two players on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, TouchedMap, bring_file, middle, new_map
from tests.browser.screens import SITE
from tests.features.maps import cellar
from tests.support import LiveServer, ServerProcess

GUNSLINGER = {"skills": [{"skill": "armes_de_poing", "level": 2}], "weapons": [{"weapon": "moyen_calibre"}]}
# The heroes' sheet, the foe's, the dice of a fight in which Alba plays first, and those of a blow that lands.
GAMES = {
    "ttgc": ({"stats": {"agilite": 70, "force": 60}}, {}, (), (20,)),
    "scholar": (GUNSLINGER, {"weapon": "moyen_calibre"}, (5, 6, 3, 4, 1, 2), (5, 6)),
}


def as_drawn(screen):
    """The tokens, the doors, what is in sight and what is remembered."""
    return screen.page.evaluate(
        """() => [...document.querySelectorAll("[data-token], [data-door], .map-fog")].map((each) =>
            each.outerHTML.replace(" selected", ""))"""
    )


@pytest.mark.parametrize("game", GAMES)
def test_two_phones_explore_an_imported_map_and_fight_what_they_find(host, party, dice, device, tmp_path, game):
    hero, foe, initiative, blow = GAMES[game]
    table = party(game, **({"options": ["grid", "turn_order"]} if game == "ttgc" else {}))
    table.ana.act("character", name="Alba", **hero)
    table.bob.act("character", name="Basile", **hero | ({"stats": {"agilite": 60}} if game == "ttgc" else {}))
    table.gm.act("foes", name="Goule", in_library=True, **foe)

    with LiveServer(host) as server:
        screen = device("laptop", fresh=True).sit(server, table.gm)
        new_map(screen)
        bring_file(screen, "Cellar.dd2vtt", cellar.universal_vtt())
        gm = MapScreen(screen).ready()
        screen.tap("Poser des pions")
        for name, square in {"Goule": (7, 2), "Poser le groupe": (1, 2)}.items():
            screen.tap(name, gm.panel)
            gm.tap(middle(*square))
        gm.expect_at("Basile", 2, 2)
        screen.tap("Fermer", gm.panel)
        screen.tap("Montrer", gm.board)
        screen.tap("Faire entrer", gm.board)
        gm.expect_at("Goule", 7, 2)

        ana, bob = (TouchedMap(device("phone").sit(server, seat)).ready() for seat in (table.ana, table.bob))
        bob.tap_token("Basile")
        bob.tap(middle(3, 1))
        ana.expect_at("Basile", 3, 1)
        ana.drag(middle(1, 2), middle(4, 2))
        for phone in (ana, bob):
            phone.expect_at("Alba", 4, 2)
            assert "Goule" not in phone.page.content()
            phone.pinch(middle(2, 3), 0.7)

        ana.tap((5.1, 2.5))
        # Each view may turn to what the door reveals, which must be over before a finger is aimed.
        for phone in (ana, bob):
            expect(phone.page.locator("[data-door].open")).to_have_count(1)
        ana.drag(middle(4, 2), middle(5, 2))
        ana.expect_at("Alba", 5, 2)
        bob.expect_at("Goule", 7, 2)

        dice.load(*initiative)
        table.gm.act("fight", **{"targets" if game == "ttgc" else "characters": ["Alba", "Basile", "Goule"]})
        expect(bob.token("Alba")).to_have_class(re.compile("playing"))
        expect(bob.token("Basile")).not_to_have_class(re.compile("playing"))
        expect(ana.token("Alba")).to_have_class(re.compile("playing"))
        ana.press(middle(5, 2))
        ana.slide(middle(6, 2))
        expect(ana.measure).to_contain_text("1 case · 1,5 m (sur")
        ana.release()
        for phone in (ana, bob):
            phone.expect_at("Alba", 6, 2)

        unhurt = bob.token("Goule").get_attribute("data-said")
        ana.tap_token("Goule")
        attack = ana.panel.get_by_role("button", name=re.compile(r"\d\s%")).first
        expect(attack).to_be_visible()
        ana.screen.assert_fits()
        dice.load(*blow)
        attack.click()
        if game == "ttgc":
            screen.asks.get_by_role("spinbutton").fill("30")
        screen.tap("Valider" if game == "ttgc" else "Encaisser", screen.asks)
        for each in (gm, ana, bob):
            expect(each.token("Goule")).not_to_have_attribute("data-said", unhurt)
        left = [as_drawn(each) for each in (gm, ana, bob)]

    with ServerProcess(tmp_path, "--public-url", f"http://{SITE}:{server.port}", port=server.port):
        for each, before in zip((gm, ana, bob), left, strict=True):
            each.page.reload()
            each.screen.live()
            assert as_drawn(each.ready()) == before
            expect(each.page.locator(".map-tiles image:not(.coming)").first).to_be_attached()
