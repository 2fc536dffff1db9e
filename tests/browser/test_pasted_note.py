from playwright.sync_api import expect

from tests.browser.writing import new_page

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
    new_page(gm, "Billet").fill(NOTE)
    expect(gm.sheet.locator(".comment")).to_contain_text("C’est un piège.")
    expect(gm.sheet.get_by_role("note")).to_contain_text("Trois hommes attendent.")
    expect(gm.sheet.locator(".properties")).to_contain_text("coupable: le meunier")
    expect(gm.sheet.locator(".gm-aside").filter(has_text="Venez ce soir.")).to_have_count(0)
    assert table.gm["Billet"]["text"] == NOTE.strip()
