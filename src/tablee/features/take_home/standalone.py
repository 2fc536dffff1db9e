"""Cut a page's HTML loose from the table: its pictures go into it, and what would need the server becomes text."""

import base64
import re
from collections.abc import Callable, Mapping

from markupsafe import Markup

from tablee.engine.written import PICTURE_ID
from tablee.table.files.checks import MEGABYTE

MOST_PICTURES = 40 * MEGABYTE

# The renderer escapes what people type, so these tags are all its own.
_ENLARGED = re.compile(r'<a href="/api/v1/[^<>]*>(<img [^<>]*>)</a>')
_PICTURE = re.compile(rf'<img src="/api/v1/tables/[^/"]+/pictures/({PICTURE_ID})" alt="([^"]*)"[^<>]*>')
_LINK = re.compile(r'<a href="#(?:thing-([^"]*))?" class="wikilink[^<>]*>(.*?)</a>', re.DOTALL)
_ROLL = re.compile(r"<button [^<>]*>(.*?)</button>", re.DOTALL)
_ICON = re.compile(r"<svg .*?</svg>")


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


class Standalone:
    def __init__(self, stored: Callable[[str], bytes | None], anchors: Mapping[str, str]) -> None:
        """`anchors` are the places in the file, by the id of their thing."""
        self._stored = stored
        self._anchors = anchors
        self._room = MOST_PICTURES
        self.pictures_left_out = 0

    def picture(self, id: str) -> str:
        """Its address, or nothing once the file has no more room."""
        data = self._stored(id) if self._room > 0 else None
        self._room -= len(data or b"")
        self.pictures_left_out += data is None and self._room <= 0
        return data_address("image/webp", data) if data else ""

    def _image(self, found: re.Match[str]) -> str:
        address = self.picture(found[1])
        return f'<img src="{address}" alt="{found[2]}">' if address else found[2]

    def _link(self, found: re.Match[str]) -> str:
        anchor = self._anchors.get(found[1])
        return f'<a class="wikilink" href="#{anchor}">{found[2]}</a>' if anchor else found[2]

    def html(self, drawn: str) -> Markup:
        drawn = _ROLL.sub(r'<span class="dice-link">\1</span>', _ICON.sub("", _ENLARGED.sub(r"\1", drawn)))
        return Markup(_PICTURE.sub(self._image, _LINK.sub(self._link, drawn)))
