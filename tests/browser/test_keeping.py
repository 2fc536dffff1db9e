from playwright.sync_api import expect

from tablee.app import GAMES


def download(screen, name):
    with screen.page.expect_download() as started:
        screen.dialog.get_by_role("link", name=name).click()
    return started.value.path()


def test_files_go_out_and_come_back_through_the_screens(device, server, tmp_path):
    links = server.host.demo(GAMES["sixieme"], "fr")
    gm = device("laptop").visit(server, f"/host/{server.host.host_token()}").visit(server, links.gm_path).live()
    gm.tap("Menu")
    gm.tap("Exporter, importer")
    campaign, character = download(gm, "Exporter la campagne"), download(gm, "Boulon")
    gm.dialog.get_by_label("Importer du contenu").set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": b"\xe9t\xe9"}
    )
    expect(gm.page.get_by_role("alert")).to_contain_text("pas en UTF-8")
    gm.dialog.get_by_label("Importer un personnage").set_input_files(character)
    expect(gm.card).to_contain_text("Boulon 2 entre en scène")
    gm.visit(server, "/").page.get_by_label("Fichier").set_input_files(campaign)
    gm.tap("Importer")
    expect(gm.live().scene).to_contain_text("Boulon")
    assert links.table not in gm.page.url


def test_the_gm_renews_their_link_and_removes_a_seat(device, server, party):
    table = party("scholar")
    gm, other_tab, ana = (
        device(kind).sit(server, seat)
        for kind, seat in (("laptop", table.gm), ("phone", table.gm), ("phone", table.ana))
    )
    gm.tap("Menu")
    gm.tap("Places et liens")
    gm.tap("Changer le lien")
    gm.confirm()
    expect(gm.dialog.get_by_label("Lien du MJ")).to_be_visible()
    expect(other_tab.page.get_by_role("alert")).to_contain_text("n’ouvre pas cette table")
    gm.dialog.get_by_text("Ana", exact=True).click()
    gm.tap("Retirer sa place")
    gm.confirm()
    expect(gm.card).to_contain_text("Ana quitte la table")
    expect(ana.page.get_by_role("alert")).to_contain_text("n’ouvre pas cette table")
