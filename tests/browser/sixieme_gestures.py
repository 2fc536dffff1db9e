"""What people do on Sixième Monde's screens, and the table that most tests do it at."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.support import Seated


@pytest.fixture
def seats(host):
    """The demo with no roll waiting and a pot of 7: the conteur, Ana as Capucine and Bob as Boulon."""
    links = host.demo(GAMES["sixieme"], "fr")
    tokens = links.gm_token, host.join(links.invite, "Ana"), host.join(links.invite, "Bob")
    gm, ana, bob = (Seated(host.authenticate(links.table, token), token) for token in tokens)
    gm.act("withdraw", call=next(each["id"] for each in gm.view["documents"] if each["kind"] == "call"))
    gm.act("edit", document="pot", values={"dice": 7})
    ana.act("claim", character="Capucine")
    bob.act("claim", character="Boulon")
    return gm, ana, bob


@pytest.fixture
def demo(seats, server, device):
    """The conteur on a laptop, Ana on a phone, and the conteur's seat."""
    gm, ana, _ = seats
    return device("laptop").sit(server, gm), device("phone").sit(server, ana), gm


@pytest.fixture
def phones(seats, server, device):
    """Ana and Bob on their phones, and the conteur's seat."""
    gm, ana, bob = seats
    return device("phone").sit(server, ana), device("phone").sit(server, bob), gm


def cell(screen, name):
    return screen.sheet.locator(".cell", has=screen.page.get_by_text(name, exact=True))


def tap_cell(screen, name):
    """One at zero is in a drawer, which takes a tap to open."""
    cell(screen, name).wait_for(state="attached")
    if not cell(screen, name).is_visible():
        screen.taps += 1
        unfold(screen, "Autres compétences")
    screen.taps += 1
    cell(screen, name).click()


def more(screen, label, times=1, within=None):
    for _ in range(times):
        screen.tap("+1", (within or screen.sheet).get_by_role("group", name=label, exact=True))


def tick(within, *names):
    for name in names:
        within.get_by_label(name).first.check()


def unfold(screen, title):
    screen.sheet.locator("summary", has_text=title).first.click()


def open_kit(screen):
    """It waits for the page, since the sheet's tiles bear the same names."""
    screen.tap("Affaires", screen.sheet)
    expect(screen.sheet.locator("#page-kit")).to_be_visible()


def set_up(screen, name):
    """Open one of the conteur's rarer tools."""
    screen.tap("Outils du MJ")
    screen.tap(name, screen.dialog)
    expect(screen.dialog.locator("form[data-action]")).to_be_visible()


def open_drawer(screen, title):
    screen.dialog.locator("summary", has_text=title).click()


def show(screen, tab):
    screen.tap(tab, screen.page.locator(".tabs"))
