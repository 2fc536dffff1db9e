"""The built app is tried as a GM would: on a screen, through its window, with a real browser."""

import os
import subprocess
import time
from pathlib import Path

from playwright.sync_api import expect

PROJECT = Path(__file__).parents[2]
PATIENCE = 180


def eventually(find):
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return found


class Desktop:
    """An X display, whose `xdg-open` notes what it is asked to open."""

    def __init__(self, folder, browser):
        self._opened, self._browser = folder / "opened", browser
        self._opened.touch()
        (stand_in := folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        stand_in.chmod(0o755)
        self.environment = {"PATH": f"{folder}:/usr/sbin:/usr/bin:/bin", "HOME": str(folder), "LANG": "fr_FR.UTF-8"}
        self.environment |= {
            name: value for name, value in os.environ.items() if name.startswith(("DISPLAY", "XAUTH", "TABLEE_"))
        }
        self.started = []

    @property
    def links(self):
        return self._opened.read_text().split()

    def start(self, *command):
        self.started.append(subprocess.Popen(command, env=self.environment, stdin=subprocess.DEVNULL))
        return self.started[-1]

    def link_after(self, do, *, again=False):
        """With `again`, it is done until it works: the window's button is disabled at first."""
        count = len(self.links)
        do()
        return eventually(lambda: self.links[count:] or (again and do()))[0]

    def visit(self, link):
        page = self._browser.new_context(locale="fr-FR").new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(link)
        return page

    def press(self, keys):
        find = ["xdotool", "search", "--onlyvisible", "--name", "^Tabl.*e$"]
        window = eventually(lambda: subprocess.run(find, capture_output=True, text=True).stdout.split())[0]
        subprocess.run(
            [
                "xdotool",
                "mousemove",
                "--window",
                window,
                "5",
                "5",
                "windowfocus",
                "--sync",
                window,
                "sleep",
                "0.5",
                "key",
                keys,
            ],
            check=True,
        )

    def quit(self, app):
        self.press("ctrl+q")
        assert app.wait(PATIENCE) == 0

    def play(self, link):
        """Create a table, roll, get odds and print. The last two are made by other processes."""
        page = self.visit(link)
        form = page.locator("form.new-table").first
        form.evaluate("form => form.closest('details')?.setAttribute('open', '')")
        form.locator("[name=name]").fill("Vendredi d’été")
        form.get_by_role("button").last.click()
        page.wait_for_selector("body.table")
        page.wait_for_load_state()
        api = f"{link.partition('/host/')[0]}/api/v1/tables/{page.locator('body').get_attribute('data-table')}"
        page.keyboard.press("Escape")
        page.locator(".composer [name=text]").fill("2d6+40")
        page.keyboard.press("Enter")
        expect(page.locator("#cards")).to_contain_text("2d6+40", timeout=PATIENCE * 1000)
        odds = page.request.post(f"{api}/odds", data={"action": "roll", "expression": "2d6"}, timeout=0)
        assert odds.json()["odds"]["7"] == "1/6"
        assert page.request.get(f"{api}/sheet.pdf", timeout=0).body().startswith(b"%PDF")
        page.context.close()

    def finds_the_table(self, link):
        return "Vendredi d’été" in self.visit(link).inner_text("main")
