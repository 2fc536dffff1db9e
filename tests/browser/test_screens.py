import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.screens import SITE

# A word that explains itself takes taps around it, through its ::after.
AROUND_TERMS = """(terms) => terms.map((term) =>
    parseFloat(getComputedStyle(term, "::after").height) || term.getBoundingClientRect().height)"""


def test_a_push_keeps_what_is_being_typed(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana = device("laptop").sit(server, table.ana)
    ana.page.get_by_placeholder("Un mot").fill("Half a sent")
    ana.sheet.get_by_text("Options du jet").first.click()
    modifier = ana.sheet.get_by_role("spinbutton", name="Modificateur")
    modifier.fill("-20")
    expect(ana.sheet.get_by_role("button", name="Force")).to_contain_text("31 %")
    table.gm.act("edit", document="Léa", values={"stats.force": 70, "forced": "success"})
    expect(ana.sheet.get_by_role("button", name="Force")).to_contain_text("50 %")
    expect(modifier).to_be_focused()
    expect(modifier).to_have_value("-20")
    expect(ana.page.get_by_placeholder("Un mot")).to_have_value("Half a sent")


def test_a_phone_catches_up_and_a_lost_reply_rolls_once(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana = device("phone").sit(server, table.ana)
    ana.page.context.set_offline(True)
    expect(ana.page.get_by_role("status")).to_contain_text("Connexion perdue")
    table.bob.act("say", text="Tu dors ?")
    ana.page.context.set_offline(False)
    expect(ana.latest).to_contain_text("Tu dors ?")
    ana.page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = async (...sent) => { window.fetch = real; await real(...sent); throw new TypeError(); };
        }"""
    )
    ana.tap("Force", ana.sheet)
    expect(ana.latest).to_contain_text("Léa teste Force")
    expect(ana.page.locator("[aria-busy]")).to_have_count(0)
    assert table.gm.text.count("Léa tests") == 1


def test_a_returning_player_picks_their_seat_and_the_gm_confirms_in_one_tap(device, server, party):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    gm = device("laptop").sit(server, table.gm)
    ana = device("phone").visit(server, table.links.invite_path)
    ana.tap("Ana")
    expect(gm.asks).to_contain_text(ana.page.locator(".code").inner_text())
    gm.tap("Laisser entrer")
    expect(ana.sheet).to_contain_text("Léa")
    assert gm.taps == 1


def test_an_attack_asks_the_defender_and_marks_the_sheet(device, server, party, dice):
    table = party("scholar")
    table.bob.act("character", name="Marc", armours=[{"armour": "gilet"}], skills=[{"skill": "acrobaties", "level": 2}])
    table.gm.act("character", name="Sbire", npc=True, caracs={"dexterite": 4}, weapons=[{"weapon": "moyen_calibre"}])
    gm, bob = device("laptop").sit(server, table.gm), device("phone").sit(server, table.bob)
    dice.load(4, 5, 3, 3, 5, 4)
    gm.tap("Sbire", gm.scene)
    gm.tap(re.compile("^Marc"), gm.sheet)
    expect(bob.asks).to_contain_text("Une attaque à 13 touche Marc")
    bob.tap("Esquiver")
    expect(bob.latest).to_contain_text("Blessure superficielle (poitrine)")
    expect(bob.sheet.locator(".wound")).to_have_text("poitrine")
    assert (gm.taps, bob.taps) == (2, 1)


def test_a_blind_roll_is_revealed_from_its_card(device, server, party, dice):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    dice.load(66)
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_role("radio", name="Le MJ seul").check()
    ana.tap("Force", ana.sheet)
    expect(gm.card).to_contain_text("Échec super-critique")
    expect(ana.latest).to_contain_text("Léa teste Force")
    assert "Échec super-critique" not in ana.page.content()
    gm.tap("Révéler")
    expect(ana.latest).to_contain_text("Échec super-critique")


def test_the_gm_overrules_edits_and_undoes_back_to_here(device, server, party):
    table = party("ttgc")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Saisir un personnage")
    gm.dialog.get_by_label("Nom", exact=True).fill("Titan")
    gm.dialog.get_by_label("Force", exact=True).fill("120")
    gm.page.reload()
    gm.live().tap("Saisir un personnage")
    expect(gm.dialog.get_by_label("Nom", exact=True)).to_have_value("Titan")
    gm.tap("Valider")
    expect(gm.page.get_by_role("alert")).to_contain_text("de 20 à 80")
    gm.tap("Passer outre")
    gm.tap("Modifier la fiche")
    gm.dialog.get_by_label("PV", exact=True).fill("12")
    gm.tap("Enregistrer")
    expect(gm.card).to_contain_text("PV : 250 → 12")
    gm.tap("Annuler", gm.page.locator(".card", has_text="entre en scène"))
    expect(gm.page.get_by_role("alert")).to_contain_text("Le MJ modifie « Titan »")
    gm.tap("Annuler jusqu’ici")
    expect(gm.sheet).to_contain_text("La table est mise")


def test_chat_whispers_notes_and_preferences(device, server, party):
    table = party("scholar")
    ana = device("phone").sit(server, table.ana)
    ana.tap("Notes")
    ana.page.get_by_label("Mes notes").fill("La clé est sous le pot")
    ana.tap("Menu")
    ana.dialog.get_by_text("Mes préférences").click()
    with ana.page.expect_response(lambda response: "never" in (response.request.post_data or "")):
        ana.dialog.get_by_role("group", name="Se défendre").get_by_label("Jamais").check()
    ana.tap("Fermer", ana.dialog)
    ana.tap("Journal", ana.page.locator(".tabs"))
    ana.page.get_by_label("Chuchoter au MJ").check()
    ana.page.get_by_placeholder("Un mot").fill("2d1+3")
    ana.tap("Envoyer")
    expect(ana.card).to_contain_text("Total : 5")
    assert ("Total" in table.gm.text, "Total" in table.bob.text) == (True, False)
    assert {"topic": "scholar.topic.defend", "standing": "never"} in table.ana["Ana"]["habits"]
    ana.page.reload()
    expect(ana.page.get_by_label("Mes notes")).to_have_value("La clé est sous le pot")


@pytest.mark.parametrize("game", GAMES)
def test_a_demo_fits_a_phone_in_english_too(device, server, game):
    links = server.host.demo(GAMES[game], "en")
    phone = device("phone", "en-GB")
    phone.page.goto(f"http://{SITE}:{server.port}{links.invite_path}")
    phone.page.get_by_label("Your name").fill("W" * 80)
    phone.tap("Take a seat")
    phone.live().tap(re.compile("^Play "), phone.sheet)
    expect(phone.sheet.locator(".chance").first).to_contain_text("%")
    for tab in ("Sheet", "Journal", "Scene", "Notes"):
        phone.tap(tab, phone.page.locator(".tabs"))
        phone.assert_fits()
        heights = [button.bounding_box()["height"] for button in phone.page.locator("button:visible:not(.term)").all()]
        assert min(heights) >= 43
        terms = phone.page.locator(".term:visible")
        around = zip(terms.all_inner_texts(), terms.evaluate_all(AROUND_TERMS), strict=True)
        assert [(term, height) for term, height in around if height < 23] == []


def test_secrecy_stays_set_from_one_sheet_to_another(device, server, party):
    table = party("ttgc")
    for name in ("Léa", "Tom"):
        table.gm.act("character", name=name)
    gm = device("laptop").sit(server, table.gm)
    gm.sheet.get_by_text("Options du jet").first.click()
    gm.sheet.get_by_role("radio", name="Moi seulement").check()
    gm.tap("Tom", gm.scene)
    expect(gm.sheet.get_by_role("heading", name="Tom")).to_be_visible()
    gm.tap("Force", gm.sheet)
    expect(gm.card).to_contain_text("Tom teste Force")
    assert "Tom tests" not in table.ana.text


def test_notes_follow_a_seat_s_devices_and_are_never_lost(device, server, party):
    table = party("ttgc")
    first, second = (device("laptop").sit(server, table.ana) for _ in range(2))
    notes = [screen.page.locator(".notes textarea[name=text]") for screen in (first, second)]
    notes[0].fill("Le traître est Bob")
    expect(notes[1]).to_have_value("Le traître est Bob")
    second.page.context.set_offline(True)
    notes[1].fill("Ou Zoé")
    second.page.goto("about:blank")
    table.ana.act("notes", text="Ou Tom")
    second.page.context.set_offline(False)
    second.visit(server, f"/t/{table.links.table}")
    expect(second.page.get_by_role("alert")).to_contain_text("Ou Tom")
    expect(notes[1]).to_have_value("Ou Zoé")
    second.tap("Garder ma version")
    expect(notes[0]).to_have_value("Ou Zoé")


def test_an_edit_that_was_overtaken_keeps_its_draft(device, server, party):
    table = party("ttgc")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Décrire la scène")
    gm.dialog.get_by_label("Titre").fill("La crypte")
    table.gm.act("edit", document="scene", values={"heading": "La cave"})
    gm.tap("Enregistrer")
    expect(gm.page.get_by_role("alert")).to_contain_text("La cave")
    gm.tap("Garder ma version")
    expect(gm.scene).to_contain_text("La crypte")


def test_what_only_looks_like_dice_can_be_said_after_all(device, server, party):
    ana = device("laptop").sit(server, party("ttgc").ana)
    box = ana.page.get_by_placeholder("Un mot")
    box.fill("D20 ou d100 ?")
    box.press("Enter")
    ana.tap("Envoyer comme un message")
    expect(ana.card).to_contain_text("D20 ou d100 ?")
    expect(box).to_have_value("")
