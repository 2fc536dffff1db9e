"""Files named `try_*` need a built app, so `make try-app` and `make try-windows` run them, and `make test` does not."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.app.desktop import Desktop
from tests.browser.conftest import BROWSERS


@pytest.fixture
def desktop(tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS))), args=["--no-proxy-server"]
        )
        yield (opened := Desktop(tmp_path, browser))
    for process in opened.started:
        process.kill()
