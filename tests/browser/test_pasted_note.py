from playwright.sync_api import expect

NOTE = """---
coupable: le meunier
---
# Rendez-vous

Venez ce soir. %%C’est un piège.%%

> [!secret] Sous le pont
> Trois hommes attendent.
"""


def test_the_gm_sees_which_parts_of_a_pasted_note_players_do_not_get(device, server, party):
    table = party("ttgc")
    gm = device("laptop").visit(server, table.links.gm_path).live()
    gm.tap("Documents")
    gm.tap("Écrire un document")
    gm.dialog.get_by_label("Titre").fill("Billet")
    gm.dialog.get_by_label("Texte").fill(NOTE)
    preview = gm.dialog.get_by_label("Aperçu")
    expect(preview.locator("> p")).to_have_text("Venez ce soir.")
    expect(preview.get_by_role("note")).to_contain_text("Trois hommes attendent.")
    gm.tap("Enregistrer")
    expect(gm.dialog).to_be_hidden()
    assert table.gm["Billet"]["text"] == NOTE.strip()
