"""Whispers, voices, a second GM, random tables and the whole journal, from the screens."""

from playwright.sync_api import expect

from tests.table.seats.test_second_gm import notes


def type_and_send(screen, words):
    screen.page.keyboard.type(words)
    screen.page.keyboard.press("Enter")


def test_a_whisper_is_answered_and_an_npc_speaks_in_one_tap(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    for name in ("Morgane", "Garde", "Aubergiste", "Loup", "Corbeau", "Passeur"):
        table.gm.act("character", name=name, npc=True, hidden=name == "Passeur")
    gm, ana = device("laptop", fresh=True).sit(server, table.gm), device("phone").sit(server, table.ana)

    gm.tap("Parler en tant que Morgane")
    type_and_send(gm, "Qui va là ?")
    expect(ana.latest).to_contain_text("MorganeQui va là ?")
    gm.page.get_by_label("Parler en tant que quelqu’un d’autre").select_option(label="Passeur")
    gm.page.get_by_label("Chuchoter", exact=True).check()
    gm.page.locator(".listeners").get_by_label("Ana").check()
    type_and_send(gm, "Suis-moi.")
    expect(ana.latest).to_contain_text("Une voixSuis-moi.")
    assert "Suis-moi" not in table.bob.text
    gm.assert_fits()

    ana.taps = 0
    ana.tap("Répondre")
    type_and_send(ana, "J’arrive.")
    expect(gm.card).to_contain_text("J’arrive.")
    expect(ana.page.get_by_text("Le MJ voit tous les chuchotements.")).to_be_visible()
    assert (ana.taps, "arrive" in table.bob.text) == (1, False)
    ana.assert_fits()

    ana.page.get_by_label("Chuchoter au MJ").uncheck()
    ana.tap("Parler en tant que Léa")
    type_and_send(ana, "Bonsoir !")
    expect(gm.card).to_contain_text("Léa Ana")
    gm.tap("Reprendre ma voix")
    gm.page.get_by_label("Chuchoter", exact=True).uncheck()
    type_and_send(gm, "Pause.")
    expect(ana.card).to_contain_text("Pause.")
    assert [entry["text"] for entry in table.bob.journal[-2:]] == ["Léa: Bonsoir !", "GM: Pause."]


def test_a_second_gm_is_invited_writes_their_notes_and_is_removed(device, server, party):
    table = party("scholar")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Menu")
    gm.tap("Places et liens")
    gm.dialog.get_by_placeholder("Son nom").fill("Maël")
    gm.tap("Inviter", gm.dialog)
    gm.dialog.get_by_text("Afficher son lien").scroll_into_view_if_needed()
    gm.tap("Afficher son lien")
    link = gm.dialog.get_by_role("textbox", name="Le lien de Maël").input_value()
    mael = device("laptop").visit(server, link[link.index("/gm/") :]).live()
    expect(mael.page.locator("#heading")).to_contain_text("Maël")
    mael.page.get_by_placeholder("Un mot").fill("2d6")
    mael.page.keyboard.press("Enter")
    expect(gm.card).to_contain_text("Maël lance 2d6")
    table.host.session(table.links.table, "Maël").act({"action": "notes", "text": "Mes idées"})
    expect(mael.page.locator(".notes form textarea")).to_have_value("Mes idées")
    assert notes(table.gm) == []
    gm.tap("Retour", gm.dialog)
    gm.dialog.locator("[data-send*=dismiss_gm]").click()
    gm.confirm()
    expect(mael.page.locator("#heading")).to_have_count(0)


def test_a_random_table_is_typed_pasted_mended_drawn_and_shown(device, server, party, dice):
    table = party("sixieme")
    gm, ana = device("laptop", fresh=True).sit(server, table.gm), device("phone").sit(server, table.ana)
    gm.tap("Nouveau")
    gm.tap("Table aléatoire", gm.dialog)
    gm.dialog.get_by_label("Nom").fill("Rencontres")
    gm.tap("Créer", gm.dialog)
    editor = gm.page.locator(".row-editor")
    editor.get_by_label("Résultat").click()
    type_and_send(gm, "1d4 loups affamés")
    gm.page.keyboard.type("Un colporteur")
    editor.get_by_label("Poids", exact=True).first.fill("3")
    expect(editor.locator("li small")).to_have_text(["75,0 %", "25,0 %"])

    editor.get_by_label("Résultat").last.evaluate(
        """(box) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "5–6\\tLa pluie\\r\\n8. Un pont effondré\\r\\n");
            box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
        }"""
    )
    expect(gm.page.locator(".faults")).to_have_text("Aucune ligne pour 7.")
    gm.assert_fits()
    editor.get_by_label("Faces", exact=True).last.fill("7-8")
    gm.tap("Terminé", editor)
    expect(gm.page.locator(".chances tbody th")).to_have_text(["1–3", "4", "5–6", "7–8"])

    dice.load(2, 3)
    gm.tap("Tirer 1d8")
    expect(ana.latest).to_contain_text("3 loups affamés")
    assert "Rencontres" not in ana.page.content()
    gm.tap("Montrer aux joueurs", gm.page.locator(".random-table"))
    gm.tap("Modifier les lignes")
    editor.get_by_label("Résultat").last.fill("Un gué")
    ana.tap("Journal", ana.page.locator(".tabs"))
    ana.tap("Ouvrir « Rencontres »")
    expect(ana.page.locator(".chances")).to_contain_text("Un pont effondré")
    gm.tap("Publier", editor)
    expect(ana.page.locator(".chances")).to_contain_text("Un gué")
    dice.load(8)
    ana.tap("Tirer 1d8")
    expect(gm.card).to_contain_text("Un gué")
    ana.assert_fits()
    phone = device("phone").sit(server, table.gm)
    phone.tap("Journal", phone.page.locator(".tabs"))
    phone.tap("Ouvrir « Rencontres »")
    phone.tap("Modifier les lignes")
    phone.assert_fits()


def test_what_was_said_long_ago_is_found_from_the_search_box(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("test", character="Léa", stats=["force"])
    table.gm.act("say", text="Le mot de passe est « Clair de lune ».")
    for number in range(45):
        table.bob.act("say", text=f"Bavardage {number}")
    table.ana.act("say", text="La lune se lève.", character="Léa")
    for kind in ("phone", "laptop"):
        ana = device(kind).sit(server, table.ana)
        ana.tap("Chercher")
        ana.dialog.get_by_role("searchbox").fill("LUNE")
        ana.dialog.get_by_text("Clair de lune").wait_for()
        ana.tap("Clair de lune", ana.dialog)
        expect(ana.dialog.locator(".sought")).to_be_in_viewport()
        expect(ana.dialog.get_by_text("Bavardage 0")).to_be_visible()
        ana.assert_fits()
        ana.tap("Plus récent")
        expect(ana.dialog.get_by_text("Bavardage 44")).to_be_attached()
        ana.tap("Revenir aux résultats")
        expect(ana.dialog.locator(".card")).to_have_count(2)
        ana.dialog.get_by_label("Personnage").select_option(label="Léa")
        expect(ana.dialog.locator(".said")).to_have_text(["La lune se lève."])


def test_a_tablet_keeps_the_whisper_and_the_chat_box_in_view_under_an_open_sheet(device, server, party):
    table = party("ttgc")
    table.gm.act("foes", name="Garde", copies=2)
    table.ana.act("say", text="Je vole sa bourse.", secret=True)
    gm = device("tablet").sit(server, table.gm)
    gm.tap("Répondre")
    expect(gm.page.locator(".parts-played .avatar").last).to_have_attribute("data-initials", "G2")
    gm.tap("Parler en tant que Garde 2", gm.page.locator(".composer"))
    expect(gm.page.get_by_placeholder("Un mot")).to_be_in_viewport(ratio=1)
    expect(gm.card.get_by_text("Je vole sa bourse.")).to_be_in_viewport()
