"""The frame around a game: arrival, the line, the menu, free dice and asked rolls."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES, put_a_question, take_a_hero


@pytest.mark.parametrize("game", GAMES)
def tour_frame(album, device, server, demo, dice, game):
    table = demo(game)
    bob = device("phone").sit(server, table.bob)
    album.take(bob, f"{game}/frame-arrival")
    take_a_hero(table, game)
    ana = device("phone").sit(server, table.ana)
    album.take(ana, f"{game}/frame-my-turn")
    put_a_question(table, game, dice)
    expect(ana.asks.locator(".question").first).to_be_visible()
    album.take(ana, f"{game}/frame-question")
    ana.unfold()
    album.take(ana, f"{game}/frame-unfolded")
    ana.tap("Menu")
    expect(ana.dialog).to_be_visible()
    album.take(ana, f"{game}/frame-menu")


@pytest.mark.parametrize("game", ["ttgc", "scholar"])
def tour_asked_roll(album, device, server, demo, game):
    table = demo(game)
    table.ana.act("claim", character=HEROES[game])
    table.bob.act("claim", character={"ttgc": "Sacha", "scholar": "Gaspard"}[game])
    gm, ana = device("phone").sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.tap("Demander un jet")
    gm.dialog.get_by_label("Motif").fill("Repérer l’embuscade")
    if game == "ttgc":
        gm.dialog.get_by_label("Esprit").check()
    album.take(gm, f"{game}/frame-ask")
    gm.tap("Demander", gm.dialog)
    expect(ana.asks).to_contain_text("embuscade")
    album.take(ana, f"{game}/frame-asked")
    ana.answer("Lancer pour")
    expect(gm.asks).to_contain_text("Jets attendus")
    album.take(gm, f"{game}/frame-gathered")
    gm.tap(HEROES[game], gm.scene)
    expect(gm.sheet.locator(".hero")).to_contain_text(HEROES[game])
    album.take(gm, f"{game}/frame-gm-sheet")
    gm.tap("Menu")
    gm.dialog.get_by_text("Mes préférences").click()
    gm.dialog.locator(".language").scroll_into_view_if_needed()
    album.take(gm, f"{game}/frame-gm-menu")


def tour_small_things(album, device, server, demo, party):
    table = demo("scholar")
    bob = device("phone").sit(server, table.bob)
    bob.sheet.get_by_text("Voir sa fiche").first.click()
    bob.sheet.get_by_role("button", name="Jouer Nour").scroll_into_view_if_needed()
    album.take(bob, "scholar/frame-preview")
    bob.tap("Jouer Gaspard")
    table.gm.act("say", text="Le gardien vous a reconnu.", secret=True, to=["Bob"])
    expect(bob.page.locator("#new-whisper")).to_be_visible()
    album.take(bob, "scholar/frame-whisper")
    bob.tap("Menu")
    bob.tap("Lancer des dés")
    for name in ("Ajouter un d6", "Ajouter un d6", "+1"):
        bob.tap(name, bob.dialog)
    bob.dialog.get_by_label("Je lance de vrais dés").check()
    album.take(bob, "scholar/frame-dice")
    bob.tap("Lancer", bob.dialog.locator("footer"))
    expect(bob.asks.locator("input.face").first).to_be_visible()
    album.take(bob, "scholar/frame-typed-dice")
    album.take(device("phone").sit(server, party("ttgc").ana), "ttgc/frame-nobody-on-offer")
