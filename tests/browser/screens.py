"""One person's screen, used as they would use it."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.support import SITE

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")

_SERIOUS_FAULTS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html.slice(0, 160)} ${node.failureSummary}`))"""

_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("[data-panel], #cards, .asks, .content")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.id || box.className)"""


class Screen:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.errors = []
        self.dialog = page.locator("dialog:not(.asking)")
        self.sheet = page.locator("#sheet")
        self.scene = page.locator("#scene")
        self.asks = page.locator("#asks")
        self.latest = page.locator("#latest")
        self.card = page.locator(".card").first
        self._cut_off = False
        page.on("requestfailed", self._note_failure)
        page.on("pageerror", self._note_error)
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))

    def _note_failure(self, request):
        self._cut_off |= any(cause in request.failure for cause in ("ERR_CONNECTION", "ERR_EMPTY_RESPONSE"))

    def _note_error(self, error):
        """A test's server may stop while a map is still fetching its modules, which is no fault of the page's."""
        if not (self._cut_off and "Failed to fetch dynamically imported module" in str(error)):
            self.errors.append(error.stack or str(error))

    def visit(self, server, path):
        self.page.goto(f"http://{SITE}:{server.port}{path}")
        return self

    def tap(self, name, within=None):
        """Tap a button by its name, and count it."""
        if within is self.asks:
            self.answer(name)
            return
        self.taps += 1
        (within or self.page).get_by_role("button", name=name).first.click()

    def answer(self, name):
        """Tap an answer to what waits for me. Unfolding the line, where that is needed, counts as a tap."""
        button = self.asks.get_by_role("button", name=name).first
        self.asks.get_by_role("button", name=name, include_hidden=True).first.wait_for(state="attached")
        if not button.is_visible():
            self.unfold()
        self.taps += 1
        button.click()

    def unfold(self):
        """Show the whole of the line, if it is folded."""
        expect(self.page.locator("#asks > *, #turn").first).to_be_attached()
        if self.page.locator("#unfold[aria-expanded=false]").is_visible():
            self.taps += 1
            self.page.locator("#unfold").click()

    def confirm(self):
        """Say yes to the question that a destructive button asks."""
        self.taps += 1
        self.page.locator("dialog.asking [value=yes]").click()
        expect(self.page.locator("dialog.asking")).to_have_count(0)

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Votre prénom").fill(name)
        self.tap("M’asseoir")
        return self.live()

    def sit(self, server, seat):
        """Take a seat that the test already holds."""
        return self.visit(server, f"/gm/{seat.token}").live()

    def live(self):
        expect(self.page.locator("body[data-live]")).to_be_attached()
        return self

    def enter_dice(self, *faces):
        boxes = self.asks.locator("input.face")
        expect(boxes).to_have_count(len(faces))
        if not boxes.first.is_visible():
            self.unfold()
        for index, face in enumerate(faces):
            boxes.nth(index).fill(str(face))
        self.tap("Valider", self.asks)

    def too_wide(self):
        return self.page.evaluate(_TOO_WIDE)

    def assert_fits(self):
        """Nothing scrolls sideways, and everyone can use what shows."""
        assert self.too_wide() == []
        self.assert_accessible()

    def assert_accessible(self):
        """axe finds no serious fault, in dark or light. Without `make axe`, test_accessibility.py skips to say so."""
        if not AXE.exists():
            return
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        # More contrast takes away the patterns, over which axe would give no verdict.
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme, contrast="more")
            faults = self.page.evaluate(_SERIOUS_FAULTS)
            assert not faults, "\n".join([scheme, *faults])
