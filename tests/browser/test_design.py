"""The design system: its colours can be read, its typefaces load, and its parts explain themselves."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablee
from tablee.app import GAMES
from tablee.web.ui.icons import OUR_NAMES, icon_shapes
from tests.browser.screens import SITE

TEMPLATES = sorted(Path(tablee.__file__).parent.rglob("*.html"))
GROUNDS = ("page", "surface", "sunken", "accent-soft")
INKS = ("ink", "muted", "accent", "good", "great", "bad", "mana")
TYPEFACES = {"": "DM Serif Display", "ttgc": "Cinzel", "scholar": "Chakra Petch", "sixieme": "Lilita One"}

_PAINTED = """(swatches) => Object.fromEntries(swatches.map((swatch) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = getComputedStyle(swatch.firstElementChild).backgroundColor;
    canvas.fillRect(0, 0, 1, 1);
    return [swatch.dataset.colour, [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3)];
}))"""


def luminance(colour):
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (each / 255 for each in colour))
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(*colours):
    """As WCAG 2 defines it."""
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("game", ["", *GAMES])
def test_each_look_has_its_typeface_and_every_ink_reads_on_every_ground(device, server, game):
    screen = device("phone").visit(server, f"/design?game={game}")
    for scheme in ("light", "dark"):
        colours = screen.page.locator(f".specimen.in-{scheme} [data-colour]").evaluate_all(_PAINTED)
        assert (luminance(colours["page"]) > 0.5) == (scheme == "light")
        pairs = [(ink, ground, 4.5) for ink in INKS for ground in GROUNDS]
        pairs += [("on-accent", "accent", 4.5), ("on-accent", "bad", 4.5), ("edge", "surface", 3)]
        assert [(a, b) for a, b, least in pairs if contrast(colours[a], colours[b]) < least] == [], scheme
    loaded = "async () => [...await document.fonts.ready].filter((f) => f.status === 'loaded').map((f) => f.family)"
    assert {name.strip('"') for name in screen.page.evaluate(loaded)} == {"Figtree", TYPEFACES[game]}
    screen.assert_fits()


def test_a_figure_a_held_button_and_a_button_that_is_off_explain_themselves(browser, server):
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, locale="fr-FR") as context:
        page = context.new_page()
        page.goto(f"http://{SITE}:{server.port}/design")
        page.evaluate("addEventListener('click', () => (window.acted = true))")
        bubble, specimen = page.locator(".bubble"), page.locator(".specimen").first
        force = specimen.get_by_role("button", name="Force")

        specimen.get_by_role("progressbar", name="Hit points").tap(force=True)
        expect(bubble).to_have_text("Hit pointsAt 0, one falls.")
        box = bubble.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        page.keyboard.press("Escape")
        expect(bubble).to_be_empty()

        specimen.get_by_role("button", name="Off").tap(force=True)
        expect(bubble).to_have_text("A tap says why it is off.")

        specimen.get_by_role("button", name="Qu’est-ce que c’est").tap()
        force.tap()
        expect(bubble).to_contain_text("Hold a button")
        page.keyboard.press("Escape")

        force.dispatch_event("pointerdown", {"pointerType": "touch"})
        expect(bubble).to_contain_text("Hold a button")
        force.dispatch_event("click")
        assert not page.evaluate("window.acted")

        force.tap()
        expect(bubble).to_be_empty()
        assert page.evaluate("window.acted")


def test_every_icon_that_a_template_names_is_drawn():
    calls = r"""\b(?:icon|destination|vacant)\(["']([\w-]+)["'][,)]"""
    named = {name for file in TEMPLATES for name in re.findall(calls, file.read_text("utf-8"))}
    assert len(named) > 30
    assert [name for name in named | OUR_NAMES.keys() if not icon_shapes(name)] == []


def test_no_button_is_off_without_a_reason():
    """The exception is the hidden one that keeps Enter from sending a form."""
    buttons = (
        (file, tag) for file in TEMPLATES for tag in re.findall(r"<button\b[^\n]*?[^ -]>", file.read_text("utf-8"))
    )
    assert [f"{file.name}: {tag}" for file, tag in buttons if re.search(r"(?<!-)\bdisabled\b(?! hidden)", tag)] == []
