"""Counted gestures on Scholar's screens."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def taps(screen, count):
    screen.taps = 0
    yield
    assert screen.taps == count


def tick(screen, label, within=None):
    screen.taps += 1
    (within or screen.sheet).get_by_label(label).first.check()


def unfold(screen, summary, within=None):
    screen.taps += 1
    (within or screen.sheet).locator("summary", has_text=summary).first.click()


def starting(text):
    return re.compile(f"^\\s*{re.escape(text)}")


def nudge(screen, **steps):
    for name, step in steps.items():
        for _ in range(abs(step)):
            screen.tap(re.compile(f"^{re.escape(name)}.* {'[+]' if step > 0 else '−'}1$"), screen.sheet)


def visit(screen, page, within=None):
    screen.tap(page, within)
    expect(screen.sheet.get_by_role("heading", name=page, exact=True).first).to_be_visible()


def tool(gm, page):
    """A page of the GM's that is not in the row of play tools."""
    gm.tap("Outils du MJ", gm.scene)
    gm.tap(starting(page), gm.dialog)
    expect(gm.sheet.get_by_role("heading", name=page, exact=True).first).to_be_visible()


def reserve_a_defence(screen):
    unfold(screen, "Déclarer")
    screen.tap("Défenses réservées +1")


def says(screen, text):
    expect(screen.card).to_contain_text(text)
    expect(screen.page.locator("[aria-busy]")).to_have_count(0)


def back(screen):
    screen.sheet.locator("header button").first.click()
    expect(screen.sheet.locator("#tests")).to_be_visible()
