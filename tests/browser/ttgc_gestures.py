"""What people do again and again at a table of The Tale of Great Cosmos."""

import re

from playwright.sync_api import expect


def open_page(screen, name):
    """One of the pages under the sheet."""
    screen.tap(re.compile(f"^{name}"), screen.sheet.locator("#tiles"))


def use_tool(gm, name):
    gm.tap("Outils du MJ")
    gm.tap(name, gm.dialog)


def take_up(screen, skill):
    screen.tap(skill, screen.sheet.locator(".arsenal"))


def attack(screen, skill, target):
    take_up(screen, skill)
    screen.tap(re.compile(f"^{target}"), screen.sheet.locator("#page-use"))


def expect_moves(screen, squares):
    expect(screen.sheet.locator("#guard .figure", has_text="Déplacement").locator("dd")).to_have_text(str(squares))


def next_turn(gm):
    button = gm.page.locator("#turn .next")
    ended = button.get_attribute("data-send")
    button.click()
    expect(button).not_to_have_attribute("data-send", ended)
    expect(button).not_to_have_attribute("aria-busy", "true")


def play_until(gm, words):
    while words not in gm.page.locator("#turn").text_content():
        next_turn(gm)
