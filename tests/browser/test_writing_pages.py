"""Links, secrets and drafts, from the GM's laptop to a player's phone."""

import re
from functools import partial

from playwright.sync_api import expect

from tablee.engine.asides import without_asides
from tests.browser.writing import edit_page, new_page, text_box
from tests.drawings import drawing


def saved(screen):
    expect(screen.sheet.get_by_role("status")).to_have_text("Enregistré")


def test_a_link_is_completed_and_followed_and_a_missing_page_is_made_from_its_link(device, server, party):
    table = party("ttgc")
    table.gm.act("handout", name="Le vieux Phare", text="Un mot.\n\n" * 60 + "## La cave\n\nHumide.")
    gm = device("laptop").sit(server, table.gm)
    box, keys = new_page(gm, "Le port"), gm.page.keyboard
    box.press_sequentially("Voir [[pha")
    expect(gm.page.get_by_role("listbox").get_by_role("option")).to_have_text(["Le vieux PharePage"])
    gm.assert_fits()
    keys.press("Enter")
    expect(box).to_have_value("Voir [[Le vieux Phare]]")
    keys.insert_text(", [[le vieux phare#La cave|sa cave]] et [[La crique]].")
    gm.sheet.get_by_role("link", name="sa cave").click()
    expect(gm.sheet.get_by_role("heading", name="La cave")).to_be_in_viewport()
    gm.sheet.get_by_role("link", name="Le port").click()
    gm.sheet.get_by_role("link", name="La crique").click()
    gm.tap("Créer la page")
    expect(text_box(gm)).to_be_focused()
    expect(gm.sheet.get_by_role("navigation", name="Citée dans")).to_contain_text("Le port")


def test_a_shown_page_keeps_its_draft_until_one_tap_and_gives_up_a_secret_in_one(device, server, party):
    table = party("scholar")
    table.gm.act("handout", name="Lettre", text="Venez. [[/r 2d6+3]]\n\n> [!secret]\n> Le pont est miné.")
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    table.gm.act("show_handout", handout="Lettre")
    ana.tap("Garder ouverte")
    box = edit_page(gm, "Lettre")
    box.press("Control+Home")
    gm.page.keyboard.type("Vite ! ")
    table.gm.act("say", text="Pendant ce temps")
    saved(gm)
    gm.page.reload()
    expect(gm.live().sheet.locator(".parchment")).to_contain_text("Vite")
    expect(ana.latest).to_contain_text("Pendant ce temps")
    assert [word for word in ("Vite", "miné") if word in ana.page.content()] == []

    gm.tap("Révéler")
    expect(ana.sheet).to_contain_text("Le pont est miné.")
    expect(ana.sheet).not_to_contain_text("Vite")
    gm.tap("Publier")
    expect(ana.sheet).to_contain_text("Vite")
    ana.tap("2d6+3", ana.sheet)
    expect(gm.card).to_contain_text("2d6+3")
    for screen in (gm, ana):
        screen.assert_fits()


def test_what_is_typed_offline_survives_a_reload_and_another_device_s_text(device, server, party):
    table = party("sixieme")
    table.gm.act("handout", name="Lettre", text="Bonjour.")
    gm = device("laptop").sit(server, table.gm)
    box = edit_page(gm, "Lettre")
    gm.page.route("**/actions", lambda route: route.abort())
    box.fill("Fuyez.")
    expect(gm.sheet.get_by_role("status")).to_contain_text("gardé sur cet appareil")
    table.gm.act("handout", handout="Lettre", name="Billet", text="Venez ce soir.")
    expect(gm.sheet.locator(".parchment")).to_have_text("Venez ce soir.")
    expect(box).to_have_value("Fuyez.")
    gm.page.reload()
    expect(box).to_have_value("Fuyez.")
    gm.page.unroute("**/actions")
    gm.tap("Garder les deux")
    expect(gm.sheet.locator(".parchment")).to_contain_text("Fuyez.")
    assert table.gm["Billet"]["text"] == "Venez ce soir.\nFuyez."
    table.gm.act("undo", preparation=True)
    expect(box).to_have_value("Venez ce soir.")


def test_a_player_writes_shows_renames_and_takes_home_a_page(device, server, party, tmp_path):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana, bob = (device("phone").sit(server, seat) for seat in (table.ana, table.bob))
    new_page(ana, "Enquête").fill("Le meunier ment.")
    saved(ana)
    ana.assert_fits()
    ana.tap("Terminé")
    ana.tap("Bob", ana.sheet)
    bob.tap("À lire")
    expect(bob.dialog).to_contain_text("Le meunier ment.")
    ana.tap("Renommer")
    ana.dialog.get_by_label("Titre").fill("Nos soupçons")
    ana.tap("Enregistrer")
    expect(bob.dialog).to_contain_text("Nos soupçons")

    ana.tap("Menu")
    with ana.page.expect_download() as download:
        ana.dialog.get_by_role("link", name="Emporter").click()
    download.value.save_as(file := tmp_path / "home.html")
    ana.page.goto(file.as_uri())
    expect(ana.page.locator("#pages")).to_contain_text("Le meunier ment.")
    expect(ana.page.locator(".paper")).to_contain_text("Léa")
    ana.assert_fits()


NOTE = "---\ntraître: Corbin\n---\nVenez.\n\n> [!secret]\n> Le pont\n> est miné."


def test_nothing_that_the_editor_inserts_brings_a_secret_into_the_open(device, server, party):
    table = party("scholar")
    table.gm.act("handout", name="Lettre", text=NOTE)
    gm = device("laptop").sit(server, table.gm)
    box = edit_page(gm, "Lettre")
    gm.page.keyboard.type("..")
    expect(box).to_have_value(NOTE + "..")

    def add_picture():
        picture = {"name": "a.png", "mimeType": "image/png", "buffer": drawing()}
        gm.sheet.locator("[type=file]").set_input_files(picture)
        expect(box).to_have_value(re.compile("picture:"))

    tools = [partial(gm.tap, tool, gm.sheet.get_by_role("toolbar")) for tool in ("Secret", "Dés")]
    for caret in (0, NOTE.index("> [!"), NOTE.index("pont")):
        for insert in (add_picture, *tools):
            box.fill(NOTE)
            box.evaluate("(box, caret) => box.setSelectionRange(caret, caret)", caret)
            insert()
            typed = box.input_value()
            assert len(typed) > len(NOTE)
            read = re.sub(r"!?\[.*[])]", "", without_asides(typed)).strip()
            assert read == "Venez.", typed
