"""Handouts and pictures, from the GM's laptop to the players' phones."""

import base64

from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen
from tests.browser.writing import new_page, text_box
from tests.drawings import drawing


def file(data, name="a.png"):
    return {"name": name, "mimeType": "image/png", "buffer": data}


def loaded(image, width):
    expect(image).to_have_js_property("naturalWidth", width)


def readers(gm, name):
    return gm.page.get_by_role("group", name=f"Montrer « {name} » à")


def test_a_letter_is_written_shown_to_one_player_in_one_tap_and_taken_back(device, server, party):
    table = party("scholar")
    gm = device("laptop").sit(server, table.gm)
    ana, bob = (device("phone").sit(server, seat) for seat in (table.ana, table.bob))
    new_page(gm, "La lettre").fill("Venez **seule** <b>ce soir</b>")
    gm.sheet.locator("[type=file]").set_input_files(file(drawing(size=(900, 300)), "the-traitor.png"))
    loaded(gm.sheet.locator(".parchment img"), 900)
    gm.assert_fits()

    gm.taps = 0
    gm.tap("Ana", readers(gm, "La lettre"))
    expect(ana.dialog.locator("strong")).to_have_text("seule")
    expect(ana.dialog).to_contain_text("<b>ce soir</b>")
    loaded(ana.dialog.locator("img"), 900)
    assert (gm.taps, ana.taps) == (1, 0)
    assert "traitor" not in ana.page.content()
    ana.assert_fits()
    gm.assert_fits()

    table.gm.act("handout", handout="La lettre", name="La lettre", text="Trop tard")
    expect(ana.dialog).to_contain_text("Trop tard")
    gm.tap("Ana", readers(gm, "La lettre"))
    expect(ana.dialog).to_be_hidden()
    table.gm.act("say", text="Suite")
    expect(bob.latest).to_contain_text("Suite")
    assert "lettre" not in bob.page.content()


def test_a_handout_waits_for_a_player_who_is_typing_or_away(device, server, party):
    table = party("sixieme")
    table.gm.act("handout", name="L’affiche", text="Recherché")
    ana = device("phone").sit(server, table.ana)
    ana.page.locator(".tabs").get_by_role("button", name="Notes").click()
    notes = ana.page.get_by_label("Mes notes")
    notes.fill("Le chef de gare")
    table.gm.act("show_handout", handout="L’affiche")
    banner = ana.page.get_by_role("button", name="À lire")
    expect(banner).to_be_visible()
    expect(notes).to_be_focused()
    ana.assert_fits()

    ana.page.reload()
    ana.live().tap("À lire")
    expect(ana.dialog).to_contain_text("Recherché")
    ana.page.reload()
    expect(ana.live().page.locator("#handouts")).to_contain_text("L’affiche")
    expect(banner).to_be_hidden()


def test_a_handout_is_written_and_shown_by_keyboard_with_a_pasted_picture(device, server, party):
    table = party("ttgc")
    gm = device("laptop").sit(server, table.gm)
    keys = gm.page.keyboard
    expect(new_page(gm, "Plan")).to_be_focused()
    keys.type("Le nord")
    text_box(gm).evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt())], "image.png"));
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        base64.b64encode(drawing()).decode(),
    )
    loaded(gm.sheet.locator(".parchment img"), 60)
    everyone = readers(gm, "Plan").get_by_role("button", name="Tous", exact=True)
    everyone.press("Space")
    expect(everyone).to_have_attribute("aria-pressed", "true")
    expect(everyone).to_be_focused()
    assert table.bob["Plan"]["text"].startswith("Le nord\n\n![Image](picture:")


def test_a_player_s_portrait_is_their_token_on_the_gm_s_map(device, server, party, tmp_path):
    table = party("ttgc", options=["grid"])
    table.ana.act("character", name="Léa")
    table.gm.act("fight", targets=["Léa"])
    ana, gm = device("phone").sit(server, table.ana), device("laptop").sit(server, table.gm)
    ana.tap("Portrait", ana.sheet)
    choice = ana.dialog.get_by_label("Choisir une image")
    for data, cause in ((b"<svg/>", "JPEG"), (bytes(20_000_001), "20 Mo")):
        (tmp_path / "a.png").write_bytes(data)
        choice.set_input_files(tmp_path / "a.png")
        expect(ana.page.get_by_role("alert")).to_contain_text(cause)
    ana.assert_fits()
    choice.set_input_files(file(drawing()))
    loaded(ana.sheet.locator(".avatar img"), 128)
    expect(ana.page.get_by_role("alert")).to_be_hidden()

    gm.tap("Gérer le combat")
    gm.tap("Fond de la grille")
    gm.dialog.get_by_label("Choisir une image").set_input_files(file(drawing("green", (400, 400))))
    for screen in (gm, ana):
        board = MapScreen(screen).ready()
        expect(board.token("Léa").locator("image")).to_be_attached()
        expect(board.view.locator('image[href*="/tiles/"]').first).to_be_attached()
        screen.assert_fits()


def test_a_player_enlarges_the_scene_s_picture(device, server, party):
    table = party("sixieme")
    gm, ana = device("phone").sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.tap("Image de la scène")
    gm.dialog.get_by_label("Choisir une image").set_input_files(file(drawing(size=(800, 600))))
    ana.page.locator(".tabs").get_by_role("button", name="Scène").click()
    ana.tap("Image de la scène")
    loaded(ana.dialog.locator("img"), 800)
    expect(ana.dialog.get_by_label("Choisir une image")).to_have_count(0)
    ana.assert_fits()
    gm.tap("Image de la scène")
    gm.tap("Retirer", gm.dialog)
    expect(ana.scene.locator("img")).to_have_count(0)
