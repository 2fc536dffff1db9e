"""A page as the API gives it to a seat."""

import re
from urllib.parse import quote

from tests.support import LiveServer, Seated


def get(server: LiveServer, seat: Seated, name: str):
    return server.client(seat.token).get(f"/api/v1/tables/{seat.session.table}/pages/{quote(name)}")


def words(html: str) -> str:
    return " ".join(re.sub(r"<[^>]*>", "", html).split())
