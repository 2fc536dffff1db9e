"""From the app's first start to a player's first roll in a starter adventure."""

import pytest
from playwright.sync_api import expect

from tablee.features.desktop.background import Background, Running
from tablee.table.host import Location
from tests.app.desktop import eventually
from tests.browser.measures import in_view
from tests.support import free_port


@pytest.fixture
def app(tmp_path, monkeypatch):
    """What the app's window runs, on an empty data folder. 127.0.0.2 stands for the computer's Wi-Fi address."""
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    background = Background(Location.of(tmp_path / "first"), free_port(), "fr")
    background.start()
    assert isinstance(eventually(lambda: background.state), Running)
    yield background.state
    background.stop()


@pytest.mark.parametrize(
    ("adventure", "hero", "stat"),
    [
        ("Le phare des Cendres", "Maëlle", "Force"),
        ("Nuit blanche sur les docks", "Nour", "Athlétisme"),
        ("Le train de minuit", "Capucine", "Perception"),
    ],
)
def test_the_gm_takes_three_taps_and_the_player_four(app, device, adventure, hero, stat):
    gm, ana = device("laptop", fresh=True), device("phone")
    gm.page.goto(app.host_link())
    gm.tap(adventure)
    gm.live().tap("Inviter")
    gm.tap("Laisser entrer les téléphones", gm.dialog)
    expect(gm.dialog.get_by_role("img", name="QR code de l’invitation")).to_be_visible()

    ana.page.goto(gm.dialog.get_by_label("Ou envoyez ce lien").input_value())
    ana.taps += 1
    ana.page.get_by_label("Votre prénom").click()
    ana.page.keyboard.type("Ana")
    ana.tap("M’asseoir")
    ana.live().tap(f"Jouer {hero}")
    rolls = ana.sheet.locator("form.rolls")
    assert in_view(rolls.get_by_role("button", name=stat).first)
    ana.tap(stat, rolls)

    expect(ana.page.locator("#moment .die").first).to_be_visible()
    expect(gm.card).to_contain_text(hero)
    expect(gm.card).to_contain_text(stat)
    assert (gm.taps, ana.taps) == (3, 4)
