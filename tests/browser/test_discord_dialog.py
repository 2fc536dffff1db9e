"""The dialog that ties a table to Discord."""

from playwright.sync_api import expect

from tablee.table.channel.doorway import Doorway, Visitor


def open_dialog(screen):
    screen.tap("Menu")
    screen.tap("Discord", screen.dialog)
    expect(screen.dialog.get_by_role("heading", name="Discord")).to_be_visible()
    screen.assert_fits()
    return screen.dialog


def code_from(screen, button):
    screen.tap(button, screen.dialog)
    code = screen.page.locator("#discord-code").input_value()
    screen.assert_fits()
    screen.tap("Fermer", screen.dialog)
    return code


def test_the_gm_binds_a_channel_and_a_player_links_their_seat(server, party, device, host):
    table, doorway = party("scholar"), Doorway(host)
    gm, ana = device("laptop").sit(server, table.gm), device("phone").sit(server, table.ana)
    expect(open_dialog(gm)).to_contain_text("Le bot n’est pas connecté")
    gm.tap("Fermer", gm.dialog)

    doorway.lease("this process", "1234", seconds=600)
    invitation = open_dialog(gm).get_by_role("link", name="Ajouter le bot").get_attribute("href")
    # View Channel, Send Messages, Embed Links, Send Messages in Threads.
    assert invitation.endswith(f"client_id=1234&scope=bot+applications.commands&permissions={0x4000004C00}")
    doorway.bind(Visitor("1", "Gaëlle", "9", "<i>vendredi"), code_from(gm, "Code pour lier un salon"), "fr")

    expect(open_dialog(ana)).to_contain_text("dans #<i>vendredi")
    visitor = Visitor("2", "ana_42", "9", "vendredi")
    doorway.link(visitor, code_from(ana, "Code pour relier ma place"))
    assert doorway.session(visitor).seat == table.ana.session.seat
    expect(open_dialog(ana)).not_to_contain_text("Gaëlle")

    expect(open_dialog(gm)).to_contain_text("ana_42")
    gm.tap("Délier", gm.dialog.locator(".tools", has_text="ana_42"))
    gm.confirm()
    expect(gm.dialog).not_to_contain_text("ana_42")
    gm.tap("Délier le salon", gm.dialog)
    gm.confirm()
    expect(gm.dialog).to_contain_text("Liez un salon")
