import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tablee.app import GAMES
from tests.browser.screens import SITE, Screen
from tests.support import Party

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first is the same engine without the windows around it, which cost more than our pages do."""
PATIENCE = 30_000
SIZES = {"phone": (360, 740), "laptop": (1440, 900), "tablet": (1024, 768), "upright": (768, 1024)}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    # A made-up name, since 127.0.0.1 is a secure context and a laptop on the Wi-Fi is not.
    rules = f"MAP {SITE} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server"]
    # Text is then as wide as on a phone, which does not fit its letters to whole pixels.
    arguments.append("--font-render-hinting=none")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def device(browser):
    """`device("phone")`, `device("laptop")` or a tablet: a browser of its own, which must log no script error.

    Unless it is `fresh`, a GM has left the sheet open beside the stage on it, and on a laptop the library too.
    """
    screens = []

    def new(kind, locale="fr-FR", *, fresh=False):
        width, height = SIZES[kind]
        context = browser.new_context(
            viewport={"width": width, "height": height}, locale=locale, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE)
        if not fresh:
            for pane in ("beside", "library") if kind == "laptop" else ("beside",):
                context.add_init_script(f"if (location.host) sessionStorage['pane.{pane}'] ??= 'open'")
        screens.append(Screen(context.new_page()))
        return screens[-1]

    yield new
    for screen in screens:
        screen.page.context.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def demo(host):
    """`demo("ttgc")`: its demo in French, at which Ana and Bob have sat and have no character yet."""
    return lambda game: Party(host, game, {}, host.demo(GAMES[game], "fr"))
