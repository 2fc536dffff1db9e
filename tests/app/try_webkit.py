"""A short evening at the built app, on a phone-sized WebKitGTK: the nearest thing to an iPhone that runs on Linux."""

import json
import os
import subprocess
from pathlib import Path

import httpx
import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.app.desktop import PROJECT

PICTURES = PROJECT / "build/screenshots/webkit"


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    serve = [PROJECT / "dist/Tablee/tablee", "serve", "--no-browser", "--json", "--data", data, "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        started = json.loads(server.stdout.readline())
        options = {"headers": {"Accept-Language": "fr"}, "follow_redirects": True, "trust_env": False, "timeout": 60}
        with httpx.Client(base_url=started["url"], **options) as client:
            client.get(started["host_link"])
            yield client
        server.terminate()


class Phone:
    def __init__(self, driver):
        self.driver = driver
        passing = (ElementClickInterceptedException, StaleElementReferenceException)
        self._wait = WebDriverWait(driver, 60, 0.1, passing)

    def find(self, selector, words=""):
        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and words in self._words(each)), None)

        try:
            return self._wait.until(shown)
        except TimeoutException:
            pytest.fail(f"No {selector} with “{words}” in:\n{self.ask('document.body.innerText')}")

    def _words(self, element):
        return element.get_property("textContent") + (element.get_dom_attribute("aria-label") or "")

    def tap(self, selector, words=""):
        self._wait.until(lambda _: self.find(selector, words).click() or True)

    def ask(self, script):
        return self.driver.execute_script(f"return {script}")


@pytest.fixture(scope="module")
def phone():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=direct | {"LANG": "C.UTF-8"})
    options.ignore_local_proxy_environment_variables()
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(360, 780)
        yield Phone(driver)


@pytest.mark.parametrize(
    ("game", "hero", "stat"),
    [("ttgc", "Maëlle", "Force"), ("scholar", "Nour", "Athlétisme"), ("sixieme", "Capucine", "Perception")],
)
def test_a_player_joins_rolls_talks_and_sees_the_gm_undo(gm, phone, game, hero, stat):
    api = gm.post("/demos", data={"game": game}).url.path.replace("/t/", "/api/v1/tables/")
    phone.driver.get(f"{gm.base_url}/language/fr?back=/join/{gm.get(api).json()['invite']}")
    phone.find("[name=name]").send_keys("Ana")
    phone.tap("button", "M’asseoir")
    phone.find("body[data-live]")
    phone.driver.execute_script("window.errors = []; addEventListener('error', (e) => errors.push(e.message))")
    phone.tap("#sheet button", f"Jouer {hero}")
    phone.tap("#sheet .rolls button[data-fields]", stat)
    phone.find("#moment .die")
    PICTURES.mkdir(parents=True, exist_ok=True)
    phone.driver.save_screenshot(PICTURES / f"{game}.png")
    assert phone.ask("document.documentElement.scrollWidth <= innerWidth")
    assert phone.ask("[...document.fonts].filter((face) => face.status === 'loaded').length") == 2

    phone.tap(".tabs [data-show=journal]")
    phone.find(".card", stat)
    phone.find(".composer [name=text]").send_keys("On y va")
    phone.tap(".composer button", "Envoyer")
    phone.find(".card", "On y va")
    assert "On y va" in gm.get(f"{api}/journal").text
    for _ in ("the words", "the roll"):
        gm.post(f"{api}/actions", json={"action": "undo"}).raise_for_status()
    phone.find(".card.undone", stat)

    phone.tap(".tabs [data-show=map]")
    phone.find("#map svg")
    phone.tap("[data-open=menu]")
    phone.find("dialog", "Manuel")
    assert phone.ask("errors") == []
