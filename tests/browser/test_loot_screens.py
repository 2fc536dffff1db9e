"""Loot, from the library to a phone."""

import re

from playwright.sync_api import expect

from tests.browser.scholar_gestures import starting, taps, unfold
from tests.features.scenes.stagehand import seated, thing


def opens(gm, name):
    gm.page.locator("#library").get_by_role("button", name=name).first.click()


def test_the_gm_prepares_loot_and_two_phones_share_it(device, server, party):
    table = seated(party, "scholar")
    ring = {"name": "Anneau d’ombre", "summary": "Froid au toucher, même près du feu"}
    table.gm.act("invent", own_item=ring, hidden=True)
    table.gm.act("foes", name="Passeur", in_library=True)
    table.gm.act("prepare_scene", name="Crypte", cast=["Passeur"])
    gm = device("laptop").sit(server, table.gm)
    lea, milo = (device("phone").sit(server, seat) for seat in (table.ana, table.bob))

    opens(gm, "Anneau d’ombre")
    gm.page.get_by_label("Bonus").fill("2")
    gm.tap("Enregistrer", gm.sheet)
    opens(gm, "Crypte")
    kept = gm.page.locator("[id^=loot-edit]")
    kept.get_by_label("Ajouter un objet").fill("ann")
    gm.tap(starting("Anneau"), kept)
    kept.get_by_label("Ajouter une somme").fill("7")
    kept.get_by_label("Ajouter une somme").press("Enter")
    expect(kept.locator("li")).to_have_count(2)
    for part in ("Combat", "Poursuite", "Action longue"):
        gm.page.locator("[id^=plan-] > summary", has_text=part).click()
    gm.page.get_by_label("Qui fuit").select_option(label="Le groupe")
    expect(gm.page.locator("#plan-chase > summary")).to_contain_text("le groupe fuit")
    gm.page.get_by_role("group", name="Alliés du groupe").get_by_label("Passeur").check()
    table.gm.act("open_scene", scene="Crypte")
    gm.page.reload()
    gm.page.locator("""[data-pick*='"stage": ""'], [data-pick*='"stage": "scene"']""").first.click()
    expect(lea.page.locator("body")).not_to_contain_text("Anneau")
    gm.tap("Tout poser")

    expect(lea.scene.locator("#loot li")).to_have_count(2)
    lea.assert_fits()
    with taps(lea, 1):
        lea.tap(re.compile(r"Prendre\s: Anneau"), lea.scene)
    expect(milo.sheet.locator("#loot-to-take .spent")).to_contain_text("Léa")
    milo.page.locator('.tabs [data-show="sheet"]').click()
    milo.tap("Partager", milo.sheet)
    expect(gm.page.locator("#loot")).to_contain_text("1 PE")
    unfold(gm, "Donner, reprendre", gm.page.locator("#loot"))
    gm.assert_fits()
    assert thing(table.gm, "Léa").gear[0].bonus() == 2
    gm.tap("Reprendre à Léa")
    expect(milo.sheet.locator("#loot-to-take .spent")).to_have_count(0)
    assert (thing(table.gm, "Léa").gear, thing(table.gm, "Milo").cents) == ((), 300)
