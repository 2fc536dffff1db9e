"""`make screenshots`: each `tour_` function visits some screens, and pictures them in `build/screenshots/`."""

import os
import re

import pytest

from tests.browser.conftest import browser, demo, device
from tests.screenshots.album import VIEWS, Album

__all__ = ["browser", "demo", "device"]


@pytest.fixture
def album(request):
    """`VIEWS=phone-light,laptop-dark` in the environment takes only those."""
    title = re.sub(r"\W+", "-", request.node.name.removeprefix("tour_")).strip("-")
    album = Album(title, os.environ.get("VIEWS", ",".join(VIEWS)).split(","))
    yield album
    album.write_contact_sheets()
