"""The pages before a table: home, joining, the manual and the design system."""

import pytest

from tablee.app import GAMES


def tour_home(album, device, server, host):
    screen = device("laptop").visit(server, f"/host/{host.host_token()}")
    album.take(screen, "entrance/first-start")
    screen.page.locator("form.new-table").scroll_into_view_if_needed()
    album.take(screen, "entrance/new-table")
    for game in GAMES.values():
        host.demo(game, "fr")
    album.take(screen.visit(server, "/"), "entrance/my-tables")
    stranger = device("phone")
    album.take(stranger.visit(server, "/"), "entrance/not-the-host")
    album.take(stranger.visit(server, "/join/lost"), "entrance/refusal")


@pytest.mark.parametrize("game", GAMES)
def tour_joining(album, device, server, demo, game):
    screen = device("phone").visit(server, f"/join/{demo(game).links.invite}")
    album.take(screen, f"{game}/join")
    screen.tap("Ana")
    screen.page.locator("[data-waiting]").wait_for()
    album.take(screen, f"{game}/knocking")


def tour_manual(album, device, server):
    screen = device("laptop")
    for name, path in {"contents": "", "search": "?q=sauvegarde", "play": "/play", "explore": "/explore"}.items():
        album.take(screen.visit(server, f"/manual{path}"), f"manual/{name}")


@pytest.mark.parametrize("game", ["", *GAMES])
def tour_design(album, device, server, game):
    album.take(device("laptop").visit(server, f"/design?game={game}"), f"{game or 'entrance'}/design")
