"""The end of an evening: its recap, and sheets to take home."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tablee.app import GAMES
from tablee.features.handouts.pictures import set_picture
from tablee.table.files import imaging
from tests.drawings import drawing
from tests.support import Seated


def follow(screen, name):
    screen.taps += 1
    screen.page.get_by_role("link", name=name).click()


def press(screen, name):
    """Reach a control with Tab alone, then press Enter."""
    for _ in range(40):
        screen.page.keyboard.press("Tab")
        if screen.page.evaluate("document.activeElement.textContent.trim()") == name:
            return screen.page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


def download(screen, name):
    with screen.page.expect_download() as started:
        press(screen, name)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_the_recap_is_two_taps_away_and_saves_without_secrets(device, server, party):
    table = party("sixieme")
    table.ana.act("character", name="Léa", pouvoir=6)
    table.gm.act("gauge", name="Zzzabur", paliers=[{"at": 5, "label": "Porte de derrière"}, {"at": 10}])
    table.ana.act("buy", character="Léa", successes=6, gauge="Zzzabur", fill=6)
    table.ana.act("test", character="Léa", competence="perception", bonus=7, dice=[7, 3])
    table.bob.act("character", name="Tom")
    table.bob.act("test", character="Tom", competence="perception", dice=[20], secret=True)
    ana, gm = device("phone").sit(server, table.ana), device("laptop").sit(server, table.gm)
    for screen in (ana, gm):
        screen.tap("Menu")
        follow(screen, "Bilan de la soirée")
        assert screen.taps == 2
        expect(screen.page.get_by_role("row", name="Pouvoir 6 0")).to_be_visible()
        expect(screen.page.locator("#paliers")).to_contain_text("Porte de derrière")
        expect(screen.page.get_by_role("img", name=re.compile("6 → 0, 7 → 1, 8 → 0"))).to_be_visible()
        screen.page.get_by_text("Et aussi").click()
        screen.assert_fits()
    expect(ana.page.locator(".feat b")).to_have_text(["Critique"])
    expect(gm.page.locator(".feat b")).to_have_text(["Critique", "Fumble"])

    gm.page.reload()
    press(gm, "Sans secrets")
    expect(gm.page.locator(".feat b")).to_have_text(["Critique"])
    name, saved = download(gm, "Enregistrer en Markdown")
    assert (name, b"Critique" in saved, b"Fumble" in saved) == ("friday-soiree-1-joueurs.md", True, False)
    follow(gm, "English")
    expect(gm.page.get_by_text("The players’ version")).to_be_visible()
    follow(gm, "Back to the table")
    gm.live()


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_prints_from_the_browser_and_downloads_as_a_pdf(device, server, host, game):
    links = host.demo(GAMES[game], "fr")
    token = host.join(links.invite, "Ana")
    seat = Seated(host.authenticate(links.table, token), token)
    with seat.session.look() as sight:
        hero = next(each for each in sight.outlines("character") if each.offered)
    seat.act("claim", character=hero.id)
    set_picture(seat.session, hero.id, imaging.prepare(drawing()))
    ana = device("phone").sit(server, seat)
    follow(ana, "Imprimer la fiche")
    expect(ana.page.locator(".paper .name")).to_contain_text(hero.name)
    expect(ana.page.get_by_role("img", name=hero.name)).to_have_js_property("naturalWidth", 60)
    ana.assert_fits()

    ana.page.evaluate("window.print = () => { document.body.dataset.printed = 'yes' }; 0")
    press(ana, "Imprimer")
    expect(ana.page.locator("body")).to_have_attribute("data-printed", "yes")
    for pdf in (ana.page.pdf(prefer_css_page_size=True), download(ana, "Télécharger le PDF")[1]):
        pages = PdfReader(BytesIO(pdf)).pages
        text = pages[0].extract_text()
        assert (len(pages), hero.name in text, "Ana" in text, "Télécharger" in text) == (2, True, True, False)

    follow(ana, "Fiche vierge")
    expect(ana.page.locator(".paper")).not_to_contain_text(hero.name)
    ana.assert_fits()
