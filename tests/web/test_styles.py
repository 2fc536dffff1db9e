"""A page's stylesheets come as one file."""

import re
from pathlib import Path

import pytest

import tablee

SOURCE = Path(tablee.__file__).parent


def test_they_come_whole_in_order_and_once(server):
    visitor = server.client()
    (address,) = re.findall(r'<link rel="stylesheet" href="([^"]+)"', visitor.get("/design?game=scholar").text)
    reply = visitor.get(address)
    files = ("web/static/css/tokens.css", "games/scholar/screens/static/theme.css", "web/static/css/design.css")
    places = [reply.text.index((SOURCE / file).read_text("utf-8")) for file in files]
    assert places == sorted(places)
    assert visitor.get(address, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304
    assert visitor.get(f"{address},css/tokens").text == reply.text


@pytest.mark.parametrize("names", ["", "css/nothing", "css/tokens,../../features/take_home/home", "js/table"])
def test_only_served_stylesheets_can_be_named(server, names):
    assert server.client().get("/static/css/all.css", params={"of": names}).status_code == 404
