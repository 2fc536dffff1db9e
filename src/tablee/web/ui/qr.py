"""A link as a picture for a phone's camera."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, dark="#000", light="#fff", border=3))
