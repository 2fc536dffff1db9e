"""The pages before a table."""

import pytest

from tablee.app import GAMES


@pytest.mark.parametrize("game", ["", *GAMES])
def tour_design(album, device, server, game):
    screen = device("laptop").visit(server, f"/design?game={game}")
    album.take(screen, f"{game or 'entrance'}/design")


@pytest.mark.parametrize("game", GAMES)
def tour_first_look(album, device, server, demo, game):
    table = demo(game)
    ana = device("phone").sit(server, table.ana)
    album.take(ana, f"{game}/arrival")
    ana.tap("Jouer")
    ana.sheet.locator("article.sheet").wait_for()
    album.take(ana, f"{game}/first-sheet")
    album.take(device("laptop", fresh=True).sit(server, table.gm), f"{game}/first-stage")
