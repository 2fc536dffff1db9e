"""Each scene of the starter adventures, for the GM and for a player."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tablee.engine.staging import PreparedScene
from tests.browser.evenings import HEROES
from tests.browser.sixieme_gestures import show


@pytest.mark.parametrize("seat", ["gm", "player"])
@pytest.mark.parametrize("game", GAMES)
def tour_scenes(album, device, server, demo, game, seat):
    table = demo(game)
    table.ana.act("claim", character=HEROES[game])
    with table.gm.session.look() as sight:
        scenes = sight.all(PreparedScene)
    is_gm = seat == "gm"
    screen = device("laptop" if is_gm else "phone", fresh=True).sit(server, table.gm if is_gm else table.ana)
    for number, scene in enumerate(scenes, 1):
        table.gm.act("open_scene", scene=scene.id)
        expect(screen.scene.locator("#setting h2")).to_have_text(scene.name)
        if scene.map:
            expect(screen.page.locator(".map-board")).to_be_attached()
        if not is_gm:
            show(screen, "Scène")
        screen.page.wait_for_load_state("networkidle")
        album.take(screen, f"{game}/adventure-{number}-{seat}")
