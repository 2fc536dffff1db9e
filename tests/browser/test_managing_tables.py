import pytest
from playwright.sync_api import expect

from tests.support import DRAGON


def home(device, server, kind):
    return device(kind).visit(server, f"/host/{server.host.host_token()}")


def test_the_gm_renames_from_the_menu_then_deletes_and_takes_it_back(device, server, party):
    table = party("sixieme")
    gm, ana = (device("phone").sit(server, seat) for seat in (table.gm, table.ana))
    gm.tap("Menu")
    gm.tap("Renommer, supprimer")
    gm.dialog.get_by_label("Nouveau nom").fill(DRAGON)
    gm.assert_fits()
    gm.dialog.get_by_role("button", name="Renommer").click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(DRAGON)
    gm.live().tap("Menu")
    gm.tap("Renommer, supprimer")
    gm.tap("Mettre à la corbeille")
    expect(gm.page.get_by_role("status")).to_contain_text("est à la corbeille")
    expect(ana.page.get_by_role("alert")).to_contain_text("n’ouvre pas cette table")
    gm.assert_fits()
    gm.tap("Annuler")
    expect(gm.page.get_by_role("link", name="Mener la partie")).to_be_visible()
    ana.page.reload()
    expect(ana.live().page.get_by_role("heading", level=1)).to_have_text(DRAGON)


def test_the_host_renames_deletes_and_erases_from_the_home_page(device, server, party):
    party("ttgc")
    laptop = home(device, server, "laptop")
    laptop.page.get_by_text("Renommer, supprimer").click()
    laptop.page.get_by_label("Nouveau nom").fill("<b>Samedi</b>")
    laptop.tap("Renommer")
    expect(laptop.page.get_by_role("heading", name="<b>Samedi</b>")).to_be_visible()
    laptop.page.get_by_text("Renommer, supprimer").click()
    laptop.tap("Mettre à la corbeille")
    laptop.page.get_by_text("Corbeille (1)").click()
    laptop.page.get_by_text("Effacer…").click()
    laptop.assert_fits()
    assert len(server.host.keeper.bin()) == 1
    laptop.tap("Effacer pour de bon")
    expect(laptop.page.get_by_text("Samedi")).to_have_count(0)
    assert (server.host.tables(), server.host.keeper.bin()) == ([], [])


@pytest.mark.parametrize("gap", [0, 60])
def test_a_double_click_on_a_demo_makes_one_table(device, server, gap):
    laptop = home(device, server, "laptop")
    demo = laptop.page.get_by_role("button", name="Sixième Monde")
    demo.evaluate("(button, gap) => { button.click(); setTimeout(() => button.click(), gap); }", gap)
    laptop.live()
    assert len(server.host.tables()) == 1
    laptop.page.go_back()
    laptop.tap("Sixième Monde")
    laptop.live()
    assert len(server.host.tables()) == 2
