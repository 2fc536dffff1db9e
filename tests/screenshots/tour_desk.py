"""The GM's screen, the scene, the library and the map."""

import pytest

from tablee.app import GAMES


@pytest.mark.parametrize("game", GAMES)
def tour_stage(album, device, server, demo, game):
    table = demo(game)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    album.take(gm, f"{game}/stage")
    gm.tap("Outils du MJ")
    gm.dialog.wait_for()
    album.take(gm, f"{game}/gm-tools")
