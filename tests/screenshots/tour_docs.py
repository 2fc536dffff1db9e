"""The pictures of the manual, in both languages, and those of the README and the docs."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tablee.app import GAMES
from tablee.features.manual.book import folders
from tablee.locales import LANGUAGES
from tests.browser.map_gestures import MapScreen
from tests.browser.rolls import FACES, TESTS, switch_on_television
from tests.screenshots.album import FOLDER, ROOT
from tests.screenshots.tour_roll import kept
from tests.support import Party

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

IMAGES = ROOT / "docs" / "images"
GAP = 24
HEROES = {"ttgc": "Maëlle", "scholar": "Nour", "sixieme": "Capucine"}
SCENES = {"fr": "La maison du gardien", "en": "The keeper’s quarters"}


class Studio:
    """Demos and screens in one language."""

    def __init__(self, album, device, server, language):
        self._album, self._device, self._server, self.language = album, device, server, language

    def table(self, game):
        table = Party(self._server.host, game, {}, self._server.host.demo(GAMES[game], self.language))
        table.ana.act("claim", character=HEROES[game])
        return table

    def screen(self, kind, seat=None):
        screen = self._device(kind, self.language, fresh=True)
        return kept(screen.sit(self._server, seat)) if seat else screen

    def snap(self, screen):
        screen.page.wait_for_load_state("networkidle")
        screen.page.mouse.move(0, 0)
        with Image.open(self._album.snap(screen, FOLDER / f"docs/{id(screen)}.png")) as picture:
            return picture.convert("RGBA")

    def save(self, page, name, *pictures):
        save(folders()[page] / f"{name}.{self.language}.webp", *pictures)


def save(path, *pictures):
    """Side by side."""
    whole = Image.new("RGBA", (sum(each.width + GAP for each in pictures) - GAP, max(each.height for each in pictures)))
    left = 0
    for picture in pictures:
        whole.paste(picture, (left, (whole.height - picture.height) // 2))
        left += picture.width + GAP
    whole.save(path, quality=78)


@pytest.fixture
def studio(album, device, server, language):
    return Studio(album, device, server, language)


def tour_home_and_invite(studio, server, host, monkeypatch):
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    gm = studio.screen("laptop").visit(server, f"/host/{host.host_token()}")
    studio.save("install", "home", studio.snap(gm))
    gm.page.locator("button[name=game]").first.click()
    gm.live().page.locator(".bar [data-open=invite]").click()
    gm.dialog.locator("#room button.primary").click()
    expect(gm.dialog.locator("#room .qr")).to_be_visible()
    studio.save("invite", "invite", studio.snap(gm))


def tour_phones(studio, dice):
    firsts, results = {}, {}
    for game in GAMES:
        table = studio.table(game)
        ana = studio.screen("phone", table.ana)
        firsts[game] = studio.snap(ana)
        dice.load(*FACES[game]["great"])
        fields = {"competence": "perception"} if game == "sixieme" else TESTS[game]
        table.ana.act("test", character=HEROES[game], **fields)
        expect(ana.page.locator("#moment .die").first).to_be_visible()
        results[game] = studio.snap(ana)
        studio.save(game, "sheet", firsts[game], results[game])
    showcase = firsts["ttgc"], firsts["scholar"], results["sixieme"]
    studio.save("play", "phones", *showcase)
    if studio.language == "fr":
        save(IMAGES / "phones.webp", *showcase)


def tour_fight_and_recap(studio, device, server, dice):
    table = studio.table("ttgc")
    dice.load(*FACES["ttgc"]["great"])
    table.ana.act("test", character="Maëlle", **TESTS["ttgc"])
    gm = studio.screen("laptop", table.gm)
    MapScreen(gm).ready()
    studio.save("fight", "fight", stage := studio.snap(gm))
    studio.save("keep", "recap", studio.snap(gm.visit(server, f"/t/{table.links.table}/recap")))
    if studio.language == "fr":
        save(IMAGES / "gm.webp", stage)
        save(IMAGES / "television.webp", studio.snap(switch_on_television(device, server, table)))


def tour_scene_and_map(studio):
    table, scene = studio.table("ttgc"), SCENES[studio.language]
    gm = studio.screen("laptop", table.gm)
    gm.page.locator(".bar [data-pane=library]").click()
    gm.page.locator("#library").get_by_role("searchbox").fill(scene)
    gm.tap(scene, gm.page.locator("#library"))
    expect(gm.page.locator(".thing > header h2", has_text=scene)).to_be_visible()
    gm.page.locator("#library").get_by_role("searchbox").fill("")
    gm.page.evaluate("async (id) => (await import('/static/js/table.js')).pick({stage: id})", table.gm[scene]["id"])
    expect(gm.page.locator("#staged .thing")).to_be_visible()
    expect(gm.page.locator("#staged .victory.known")).to_be_visible(timeout=120_000)
    studio.save("prepare", "scene", studio.snap(gm))

    table.gm.act("open_scene", scene=scene)
    gm, ana = studio.screen("laptop", table.gm), studio.screen("phone", table.ana)
    gm.page.evaluate("async () => (await import('/static/js/table.js')).pick({stage: 'map'})")
    studio.save("explore", "map", *(studio.snap(MapScreen(each).ready().screen) for each in (gm, ana)))
