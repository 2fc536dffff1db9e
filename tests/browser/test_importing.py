from playwright.sync_api import expect

from tests.features.exchange.porter import Porter

DROP = """([selector, name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  for (const type of ["dragover", "drop"]) {
    const event = new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(selector).dispatchEvent(event);
  }
}"""


def in_dialog(screen):
    return screen.page.locator("dialog[open]")


def open_from_the_menu(screen, button):
    screen.tap("Menu")
    in_dialog(screen).locator("[data-open=files]").click()
    screen.tap(button, in_dialog(screen))


def test_a_dropped_spreadsheet_is_corrected_imported_and_undone(server, party, device):
    table = party("sixieme")
    table.gm.act("new_folder", name="Bêtes")
    gm = device("laptop").sit(server, table.gm)
    dialog = in_dialog(gm)
    gm.page.evaluate(DROP, ["[data-path='Bêtes']", "pnj.csv", "Nom;Niveau;Seuil\nLoup;Minus;1\n<b>Ours;Amateur;2"])
    expect(dialog.locator(".fate.refused")).to_contain_text("Ligne 2")
    expect(dialog.locator("[data-confirm-import]")).to_be_disabled()
    gm.assert_accessible()
    gm.tap("Changer", dialog)
    dialog.locator("textarea").fill("Nom\tNiveau\tSeuil\nLoup\tBrutasse\t1\n<b>Ours\tAmateur\t2")
    gm.tap("Voir l’aperçu", dialog)
    expect(dialog.locator(".fate.added")).to_contain_text("<b>Ours")
    assert Porter(table).all("foe") == []
    dialog.locator("[data-confirm-import]").click()
    expect(dialog.locator(".notice")).to_contain_text("2 ajoutés")
    assert Porter(table).cells_of("foe")[1][-4] == "Bêtes"
    gm.tap("Annuler l’import", dialog)
    expect(dialog).to_have_count(0)
    assert Porter(table).all("foe") == []


def test_a_phone_exports_an_adventure_and_imports_it_and_a_folder_of_pages(server, party, device, tmp_path):
    source, target = party("ttgc"), party("ttgc")
    source.gm.act("prepare_scene", name="Le port", folder="Acte 1")
    gm = device("phone").sit(server, source.gm)
    dialog = in_dialog(gm)
    open_from_the_menu(gm, "Exporter…")
    gm.assert_fits()
    with gm.page.expect_download() as download:
        dialog.locator("[data-download=adventure]").click()
    assert download.value.suggested_filename == "acte-1.tablee.zip"
    download.value.save_as(tmp_path / "acte.zip")
    (tmp_path / "Notes/Lieux").mkdir(parents=True)
    (tmp_path / "Notes/Lieux/Le phare.md").write_text("Éteint.", "utf-8")
    gm.sit(server, target.gm)
    for field, path, name in (("file", "acte.zip", "Le port"), ("files", "Notes", "Le phare")):
        open_from_the_menu(gm, "Importer…")
        dialog.locator(f"[name={field}]").set_input_files(tmp_path / path)
        expect(dialog.locator(".fate.added")).to_contain_text(name)
        gm.assert_fits()
        dialog.locator("[data-confirm-import]").click()
        gm.tap("Terminé", dialog)
    assert (Porter(target)["Le port"].kind, Porter(target)["Le phare"].text) == ("prepared_scene", "Éteint.")
