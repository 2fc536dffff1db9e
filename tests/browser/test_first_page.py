import pytest

from tablee.app import GAMES
from tests.browser.screens import SITE

MOST_BYTES = 250_000


@pytest.mark.parametrize("game", GAMES)
def test_a_player_s_first_page_is_light_and_asks_no_other_host(server, host, device, game):
    links = host.create("Vendredi", GAMES[game], demo="fr")
    player = host.authenticate(links.table, token := host.join(links.invite, "Ana"))
    with player.look() as sight:
        hero = next(each for each in sight.outlines("character") if each.offered)
    player.act({"action": "claim", "character": hero.id})

    phone, requests, pushes = device("phone"), [], []
    phone.page.on("request", lambda request: requests.append(request))
    phone.page.on("websocket", lambda socket: socket.on("framereceived", lambda push: pushes.append(push)))
    phone.visit(server, f"/gm/{token}").live()
    phone.page.wait_for_load_state("networkidle")

    assert {request.url.split("/")[2] for request in requests} == {f"{SITE}:{server.port}"}
    sizes = [request.sizes() for request in requests if request.resource_type != "image"]
    over_http = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    weight = over_http + sum(len(push if isinstance(push, bytes) else push.encode()) for push in pushes)
    print(f"{game}: {over_http} bytes over HTTP, {weight} with the socket")
    assert pushes
    assert weight < MOST_BYTES
