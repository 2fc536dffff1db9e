"""Every `assert_fits` of the other browser tests also runs axe. Here: that it really does, and the shared screens."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.screens import AXE

pytestmark = pytest.mark.skipif(not AXE.exists(), reason="axe is not installed: run `make axe`")


def test_a_button_without_a_name_is_noticed(server, device):
    phone = device("phone").visit(server, "/odds")
    phone.page.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        phone.assert_accessible()


def test_the_way_in(server, host, party, device):
    laptop, phone = device("laptop"), device("phone")
    invite = party("scholar").links.invite_path
    for screen in (laptop, phone):
        for path in (f"/host/{host.host_token()}", invite, "/odds", "/odds/ttgc", "/docs", "/nowhere"):
            screen.visit(server, path).assert_fits()
    phone.visit(server, invite).tap("Ana")
    expect(phone.page.get_by_text("Le MJ va vous ouvrir")).to_be_visible()
    phone.assert_fits()


def test_every_tab_and_shared_dialog(server, host, device):
    links = host.create("Vendredi", GAMES["scholar"], demo="fr")
    phone = device("phone").visit(server, links.gm_path).live()
    for tab in ("Journal", "Scène", "Notes", "Fiche"):
        phone.tap(tab, phone.page.get_by_role("navigation").last)
        phone.assert_fits()
    for path in (["Inviter"], ["Menu"], ["Menu", "Places et liens"], ["Menu", "Exporter, importer"]):
        for name in path:
            phone.tap(name)
        expect(phone.dialog.get_by_role("heading", name=path[-1]).first).to_be_visible()
        phone.assert_fits()
        phone.tap("Fermer", phone.dialog)
