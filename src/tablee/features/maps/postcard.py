"""A map with its tokens in one small picture, to send where nothing can be tapped."""

from io import BytesIO

from PIL import ImageDraw, ImageFont

from tablee.features.maps.whole_picture import drawn
from tablee.names import fold
from tablee.table.session import Session

LONGEST_SIDE = 2_000
LARGEST_SQUARE = 64
_PARTY, _OTHERS, _INK = (42, 95, 193), (179, 38, 30), (255, 255, 255)


def _initials(name: str) -> str:
    """Without accents, which the built-in typeface lacks. "Loup 2" is "L2"."""
    first, *others = fold(name).split()
    return first[0].upper() + (others[-1][:2] if others and others[-1].isdecimal() else first[1:2])


def postcard(session: Session, id: str) -> bytes:
    with session.look() as sight:
        map = sight.map_named(id).map
    square = max(1, min(LARGEST_SQUARE, LONGEST_SIDE // max(map.columns, map.rows)))
    picture, view = drawn(session, id, square)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(max(8, square * 0.42))
    for token in view.tokens:
        if who := sight.outline(token.character):
            radius = token.size * square / 2
            middle = (token.x * square + radius, token.y * square + radius)
            pen.circle(middle, radius * 0.92, _OTHERS if who.npc else _PARTY, _INK, max(1, square // 24))
            pen.text(middle, _initials(who.name), _INK, font, "mm")
    file = BytesIO()
    picture.save(file, "JPEG", quality=85)
    return file.getvalue()
